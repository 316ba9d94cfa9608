"""Her dimensions, which follow from the splat, the bought parts and the clearance.

x runs towards her tail, y to her right and z up. The origin is the middle of the underside of the
lowest splat.
"""

import math
from dataclasses import dataclass

from gassy.settings import Settings
from gassy_common import circuit_board
from gassy_common.errors import UserError
from gassy_mechanics.bought import Servo

SMALL_PARTS_CYLINDER = 31.7
DEFAULT_SPLAT = 35.0
# A smaller splat would fit the small-parts cylinder, and could choke a child. With a larger one
# her sides outgrow the bed.
SMALLEST_SPLAT, LARGEST_SPLAT = 32.0, 37.0
SPLATS = 16
SPLAT_THICK = 6.0
# An estimate for the recipe's foam, felt, foil and glue.
SPLAT_GRAMS_PER_CM3 = 0.16
THICKNESS_SPREAD = 0.1
THINNEST, THICKEST = SPLAT_THICK * (1 - THICKNESS_SPREAD), SPLAT_THICK * (1 + THICKNESS_SPREAD)

BED = 180.0
# How far any printed surface may lie from where it was drawn. Two may err towards each other.
PRINT_ERROR = 0.2
# The room that is left round a splat, and between parts unless the test piece shows otherwise.
CLEARANCE = 2 * PRINT_ERROR + 0.1
CLEARANCES = (0.3, 0.4, 0.5, 0.6, 0.7)
# Two wide lines of plastic, and two plain ones. A thicker wall takes a third, and far longer.
WALL, THIN = 1.1, 0.9
PLA_MPA, PLA_GRAMS_PER_CM3 = 3000.0, 1.24

# The frame is this wide on either side of her middle, and a side is screwed to each edge.
HALF, SIDE = 32.0, 4.4
BELLY = -61.0
HEIGHT = 164.0

# The gate runs in a dovetail in the deck, with a rib between its skids. The stack stands on the
# rib, and rocks on to the lift's ledges beside it.
DECK_BOTTOM, FLOOR, LEDGE = -13.6, -4.5, -1.5
RIB = 4.0
TONGUE, DOVETAIL = 8.5, 2.2
# The stack rocks as it comes off the tongue, and after a higher one a grippy stack stays tilted.
TONGUE_TOP = 3.8
# Behind its tip it rises, so that it lets the stack down as it goes home. From a level tongue,
# grippy splats would wedge under the overhang.
TONGUE_RISE, TONGUE_SLOPE = 0.6, 22.0
ARCH = 2 * CLEARANCE
# The gate goes this much further than it must at each end, for a servo that stops short.
SPARE_TRAVEL = 6.0
# And its stops are this much further again.
OVERTRAVEL = 2.5
PIN, PIN_LOWEST, CHEEK = 5.0, 2.5, 2.0

FOOT = -11.5
# The stripper lets the thickest splat out, and holds back the one on top of the thinnest.
STRIPPER = THICKEST + 2 * CLEARANCE
LEAD_IN = 0.9
# The wall opposite leans over the top edge of a splat that the tongue has dragged to it. If it
# leant less, a grippy one would stand there like a ladder. If it leant more, that one would wedge
# under it and hold back a weak servo. If it reached the next splat up, that would wedge.
DOORWAY = TONGUE_TOP + THINNEST - 1.2
OVERHANG, OVERHANG_TOP = 3.6, 15.4
# On either side of the overhang, the wall comes down to this height over the tongue.
LINTEL = 6.4
# From the stack's place to the chamber's end walls.
END_ROOM = 3.8
# The ends lean outwards by this much in all.
FLARE = 3.0
# The width and the height of the bevel on each side of the mouth.
BEVEL = 0.8, 6.0
# The lid's plug presses the stack flat, and leaves it no room to tilt as it is carried.
PLUG = 8.5
CHAMBER_TOP = SPLATS * THICKEST + PLUG + 0.5
# A splat that fell down the chamber could land on edge. So the stack stands on a lift, which is
# raised to the mouth for filling. These are its underside, ledges and posts when it is down.
LIFT_BOTTOM, LIFT_LEDGE, LIFT_TOP = -11.1, -0.7, 9.5
LIFT_TRAVEL = CHAMBER_TOP - 4.5 - LIFT_TOP
# Its two halves are joined by a bar under the tongue's path, through a slot with this much room.
BAR_ROOM = 0.8
# With the chamber out, its switches' levers stand nearly this far into its place.
LEVERS_REACH = 11.0
# A leaf spring hangs inside each side of the chamber, with a detent that holds the lowest splat in.
# A grippy splat rolls round one detent, so the other leaf has room to give for both.
LEAF_X, LEAF_ROOT, LEAF_ROOM, DETENT = (-4.0, 12.0), 72.0, 2.8, 1.2
LEAF_THICK = 1.3

RAMP_DEGREES, RAMP_BOTTOM = 72.0, -70.0
FLAP_BOTTOM = -55.5
APERTURE = 3.0


@dataclass(frozen=True)
class Sizes:
    splat: float = DEFAULT_SPLAT
    clearance: float = CLEARANCE

    def __post_init__(self) -> None:
        if not SMALLEST_SPLAT <= self.splat <= LARGEST_SPLAT:
            raise UserError(
                f"a splat of {self.splat:g} mm cannot work. "
                f"Choose from {SMALLEST_SPLAT:g} to {LARGEST_SPLAT:g} mm."
            )
        if not CLEARANCES[0] <= self.clearance <= CLEARANCES[-1]:
            raise UserError(
                f"a clearance of {self.clearance:g} mm cannot work. "
                f"Choose from {CLEARANCES[0]:g} to {CLEARANCES[-1]:g} mm, as the test piece shows."
            )

    @property
    def radius(self) -> float:
        return self.splat / 2

    @property
    def bore(self) -> float:
        """Half the width that the stack has. A splat fits it at any slant, so none wedges."""
        return math.hypot(self.splat, THICKEST) / 2 + CLEARANCE + PRINT_ERROR

    @property
    def inside(self) -> tuple[float, float]:
        """Half the length and half the width of the chamber's inside."""
        return self.bore + END_ROOM, self.bore + LEAF_THICK + LEAF_ROOM + 0.4

    @property
    def outside(self) -> tuple[float, float]:
        return self.inside[0] + THIN, self.inside[1] + THIN

    @property
    def socket(self) -> tuple[float, float]:
        return self.outside[0] + self.clearance, self.outside[1] + self.clearance

    @property
    def deck(self) -> float:
        """Half the deck's width, except under the chamber, where it is the tongue's."""
        return TONGUE + DOVETAIL + self.clearance + 2

    @property
    def lift_bar(self) -> tuple[float, float]:
        """At its middle. Any further back, a splat's heel would catch in the slot."""
        return -0.6, self.radius - 8.5

    @property
    def kerb(self) -> float:
        """Clear of a splat that the tongue holds in the middle, or a grippy one would jam."""
        return max(18.2, self.radius + 0.7)

    @property
    def edge(self) -> float:
        """Where the deck ends. A splat must still have its heel there as it tips."""
        return self.radius + self.bore - 1

    @property
    def tongue_tip(self) -> float:
        """With the gate at rest, as are `fork` and `gate_front`."""
        # A weak servo stops shortest on the way home, so that end has what the bed leaves over.
        left_over = min(2.8, 1.4 * (LARGEST_SPLAT - self.splat))
        return -self.bore - END_ROOM / 2 - SPARE_TRAVEL - left_over

    @property
    def travel(self) -> float:
        return self.inside[0] + SPARE_TRAVEL - self.tongue_tip

    @property
    def fork(self) -> float:
        """The middle of the slot that the arm's pin drives."""
        return -self.outside[0] - 0.7 - OVERTRAVEL - self.travel - CHEEK - PIN / 2

    @property
    def gate_front(self) -> float:
        return self.fork - PIN / 2 - CLEARANCE - CHEEK

    @property
    def swing(self) -> float:
        """The arm's angle either side of straight down, in radians, at the default pulses."""
        defaults = Settings({})
        return math.radians((defaults.drop_us - defaults.rest_us) * Servo.DEGREES_PER_US / 2)

    @property
    def arm(self) -> float:
        """From the servo's shaft to the pin, which has a clearance to take up at each end."""
        return (self.travel / 2 + CLEARANCE) / math.sin(self.swing)

    @property
    def shaft(self) -> tuple[float, float]:
        return self.fork + self.travel / 2, PIN_LOWEST + self.arm

    @property
    def hood(self) -> float:
        """The roof over the drop. Under a low one, the tongue could pinch a tipping splat."""
        return math.hypot(self.radius, THICKEST) + 2

    @property
    def chute_back(self) -> float:
        """The tongue cannot pin a splat against it. Nor can a splat fly off the deck lying flat."""
        return self.tongue_tip + self.travel + self.splat + 2.6

    def ramp(self, z: float) -> float:
        """x of the chute's sloping floor."""
        return self.edge + (-2 - z) / math.tan(math.radians(RAMP_DEGREES))

    @property
    def chest(self) -> float:
        """The outside of the frame, as are `rump` and `spine`. It always has room for the board."""
        return min(self.gate_front - OVERTRAVEL - WALL, -circuit_board.LENGTH - 3.5)

    @property
    def rump(self) -> float:
        return self.chute_back + 13.7

    @property
    def spine(self) -> float:
        return max(self.shaft[1] + Servo.WIDTH / 2 + 1.5 + WALL, 59)

    @property
    def ground(self) -> float:
        return self.spine + 1 - HEIGHT

    @property
    def hooves(self) -> tuple[float, float]:
        """The front of her front hooves, and the back of her hind ones."""
        return self.chest, self.edge + 14
