"""The sizes of the parts that are bought. None was measured: they are makers' figures, or slack."""

from typing import NamedTuple


class Thread(NamedTuple):
    name: str
    # The hole that a screw cuts its own thread in, and the hole that it passes through.
    pilot: float
    clear: float
    head: float
    head_tall: float
    driver: float


M2 = Thread("M2", pilot=1.7, clear=2.4, head=4.0, head_tall=1.6, driver=3.0)
M3 = Thread("M3", pilot=2.6, clear=3.4, head=6.0, head_tall=2.4, driver=5.0)


class Nut:
    """For M3."""

    FLATS, THICK, LOCK_THICK = 5.5, 2.4, 4.0


class Servo:
    """An SG90. Heights are from the bottom of its case."""

    LENGTH, WIDTH = 22.8, 12.4
    SHAFT_FROM_END = 5.9
    FLANGE_LENGTH, HOLES_APART = 32.3, 27.8
    FLANGE_BOTTOM, FLANGE_TOP, CASE_TOP, GEARS_TOP, HORN_TOP = 15.9, 18.4, 22.7, 26.7, 32.0
    # Its ribbon leaves the end that is nearer the shaft.
    LEAD_HEIGHTS, LEAD_WIDTH = (3.5, 5.5), 3.6
    HORN_HUB, HORN_REACH, HORN_THICK, SPLINE = 7.2, 17.0, 1.5, 3.0
    # Half a turn between pulses of 500 and 2500 us.
    DEGREES_PER_US = 0.09


class Switch:
    """An Omron SS with a hinge lever. Heights are from the line through its two holes."""

    LENGTH, THICK, LEVER_WIDTH = 19.8, 6.4, 3.6
    TOP, BOTTOM, LUGS = 7.3, -2.9, -7.0
    HOLES_APART = 9.5
    # Along the body, from its middle.
    HINGE, TIP = -7.0, 7.5
    HINGE_TOP = 8.8
    # The lever's tip: where it lies free, and where any such switch is surely open, or closed.
    FREE, SURELY_OPEN, SURELY_CLOSED = 13.6, 10.4, 8.0
    PRESSED = 7.6
    # The most that it takes to close an SS-01GL, and an SS-01GL-F, in newtons.
    FORCE, LIGHT_FORCE = 0.49, 0.16


class Eye:
    """Either half of an Adafruit 2167 break beam."""

    LENGTH, WIDTH, DEPTH = 20.0, 10.0, 8.0
    LED, LED_PROUD, LED_FROM_END = 3.0, 2.0, 5.0
    # It reaches this far on 5 V. On 3.3 V the emitter has half the current.
    RANGE, LIGHT_SHARE = 250.0, 0.5


class Speaker:
    """A Visaton K 50."""

    DIAMETER, CONE, DEPTH, RIM, MAGNET = 50.0, 46.0, 18.0, 3.0, 32.0


# With its cells in, and the pads that stick it down.
CELL_HOLDER = (64.0, 59.0, 18.0)
# The thickest lead as a bundle, and the longest.
LEAD_THICK, LEAD_LENGTH = 3.0, 280.0
