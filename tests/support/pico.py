"""A Pico's header, worked out apart from the tables that the tests check."""

# Up to GP22, every fifth pin from 3 is ground.
_SIGNAL_PINS = [pin for pin in range(1, 30) if pin % 5 != 3]
# By GP number.
HEADER_PIN = dict(enumerate(_SIGNAL_PINS)) | {26: 31, 27: 32, 28: 34}
