"""The test piece, which is printed first, with one axle."""

from manifold3d import CrossSection, Manifold

from gassy_common import circuit_board
from gassy_mechanics import seats
from gassy_mechanics import sizes as s
from gassy_mechanics.bought import M2, M3, Eye, Nut, Servo
from gassy_mechanics.sizes import Sizes
from gassy_mechanics.solids import (
    ANY,
    FAR,
    Spot,
    around,
    disc,
    grown,
    hexagon_z,
    merged,
    rectangle,
    slab,
    union,
)

THICK, PITCH = 2.0, 11.0
# A hole that the axle only just falls through has no room to spare, and parts need this much.
RUNNING = 0.2


def axle_hole(clearance: float) -> float:
    return seats.AXLE + 2 * (clearance - RUNNING)


def spots(d: Sizes) -> dict[str, Spot]:
    """The middle of each hole that something is tried in."""
    gap = d.clearance
    return {
        "servo": ((Servo.LENGTH + gap) / 2 - 3, 7 + (Servo.WIDTH + gap) / 2),
        "beam": (24 + (Eye.LENGTH + gap) / 2, 6.5 + (Eye.WIDTH + gap) / 2),
        "board's edge": (0, 24),
        "M2 screw": (11, 24),
        "M3 nut": (20, 25),
        "horn": (31, 23),
        "M3 screw": (49, 11),
        "splat's thickness": (64, 0),
        "splat's template": (25, 30 + d.radius),
    }


def _seat(middle: Spot, length: float, width: float) -> CrossSection:
    return rectangle(around(middle[0], length), around(middle[1], width))


def piece(d: Sizes) -> Manifold:
    """A row of holes for the axle, a seat for each bought part, and a gauge for the splats."""
    gap, snug, at = d.clearance, d.clearance / 2, spots(d)
    row = [(PITCH * n, each) for n, each in enumerate(s.CLEARANCES)]
    bearings = merged(disc((x, 0), axle_hole(each)) for x, each in row)
    # One notch for 0.3 mm, and one more for each tenth.
    tally = merged(
        rectangle(around(x + 1.8 * (k - n / 2), 0.9), (-FAR, -5.2))
        for n, (x, _) in enumerate(row)
        for k in range(n + 1)
    )
    x, y = at["horn"]
    horn = disc((x, y), Servo.HORN_HUB + snug) + disc((x + Servo.HORN_REACH - 2, y), 4 + snug)
    seats_ = merged(
        [
            _seat(at["servo"], Servo.LENGTH + gap, Servo.WIDTH + gap),
            _seat(at["beam"], Eye.LENGTH + gap, Eye.WIDTH + gap),
            _seat(at["board's edge"], 12.2, circuit_board.THICK + gap),
            horn.hull(),
            disc(at["M2 screw"], M2.pilot),
            disc(at["M3 screw"], M3.pilot),
        ]
    )
    nut = hexagon_z(*at["M3 nut"], ANY, Nut.FLATS + snug)
    # A splat enters the notch, but not to its end.
    x, y = at["splat's thickness"]
    notch = rectangle((x, FAR), around(y, s.THICKEST)) + _seat((x, y), 20, s.THINNEST)
    ring = disc(at["splat's template"], d.splat)
    plate = rectangle((-6, 74), (-6.5, 6.5)) + rectangle((-6, 53), (0, 31))
    template = slab(grown(ring, 3) - ring, (0, 1.2))
    return (
        union([slab(plate - ring - bearings - tally - seats_ - notch, (0, THICK)), template]) - nut
    )
