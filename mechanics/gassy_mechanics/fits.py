"""The test piece, which is printed first, with one axle."""

from manifold3d import Manifold

from gassy_common import circuit_board
from gassy_mechanics import seats
from gassy_mechanics import sizes as s
from gassy_mechanics.bought import M2, M3, Eye, Nut, Servo
from gassy_mechanics.sizes import Sizes
from gassy_mechanics.solids import (
    ANY,
    FAR,
    around,
    disc,
    grown,
    hexagon_z,
    merged,
    rectangle,
    slab,
    union,
)

THICK, PITCH = 3.0, 11.0
# A hole that the axle only just falls through has no room to spare, and parts need this much.
RUNNING = 0.2


def axle_hole(clearance: float) -> float:
    return seats.AXLE + 2 * (clearance - RUNNING)


def piece(d: Sizes) -> Manifold:
    """A row of holes for the axle, a seat for each bought part, and a gauge for the splats."""
    gap, snug = d.clearance, d.clearance / 2
    row = [(PITCH * n, each) for n, each in enumerate(s.CLEARANCES)]
    bearings = merged(disc((x, 0), axle_hole(each)) for x, each in row)
    # One notch for 0.3 mm, and one more for each tenth.
    tally = merged(
        rectangle(around(x + 1.8 * (k - n / 2), 0.9), (-FAR, -5.2))
        for n, (x, _) in enumerate(row)
        for k in range(n + 1)
    )
    horn = (
        disc((31, 23), Servo.HORN_HUB + snug) + disc((16 + Servo.HORN_REACH + 13, 23), 4 + snug)
    ).hull()
    seats_ = merged(
        [
            rectangle((-3, Servo.LENGTH + gap - 3), (7, 7 + Servo.WIDTH + gap)),
            rectangle((24, 24 + Eye.LENGTH + gap), (6.5, 6.5 + Eye.WIDTH + gap)),
            rectangle((-FAR, 6), around(24, circuit_board.THICK + gap)),
            horn,
            disc((11, 24), M2.pilot),
            disc((49, 11), M3.pilot),
        ]
    )
    nut = hexagon_z(20, 25, ANY, Nut.FLATS + snug)
    # A splat enters the notch, but not to its end.
    notch = rectangle((64, FAR), around(0, s.THICKEST)) + rectangle(
        (54, FAR), around(0, s.THINNEST)
    )
    ring = disc((25, 29 + d.radius + 1), d.splat)
    plate = rectangle((-6, 74), (-6.5, 6.5)) + rectangle((-6, 53), (0, 31))
    template = slab(grown(ring, 3) - ring, (0, 1.6))
    return (
        union([slab(plate - ring - bearings - tally - seats_ - notch, (0, THICK)), template]) - nut
    )
