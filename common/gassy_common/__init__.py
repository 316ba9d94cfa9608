"""What the simulator and the tools share: errors, file readers, and the flash and its images."""

# Not read from the install, whose number stays as it was when a clone is updated.
__version__ = "0.3.0"
