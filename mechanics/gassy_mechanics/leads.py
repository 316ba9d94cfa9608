"""The route of each lead, from its part through its clips to its plug."""

from itertools import pairwise
from math import dist
from typing import NamedTuple

from manifold3d import Manifold

from gassy_common import circuit_board as board
from gassy_mechanics import beams, frame, mechanism, seats
from gassy_mechanics import sizes as s
from gassy_mechanics.bought import LEAD_THICK, Eye, Servo, Speaker, Switch
from gassy_mechanics.sizes import HALF, Sizes
from gassy_mechanics.solids import Place, Point, hull, union

# Leads run at this height between the deck and the board's plugs.
UNDER_DECK = s.DECK_BOTTOM - 4.5


class Lead(NamedTuple):
    plug: str
    # The middle of each clip that it passes through. Each is on its route.
    clips: list[Point]
    route: list[Point]

    @property
    def length(self) -> float:
        return sum(dist(a, b) for a, b in pairwise(self.route))

    def solid(self) -> Manifold:
        bead = Manifold.sphere(LEAD_THICK / 2, 8)
        return union(hull(bead.translate(a), bead.translate(b)) for a, b in pairwise(self.route))


def leads(d: Sizes) -> dict[str, Lead]:
    rings = {name: (x, y, s.DECK_BOTTOM + 2.5) for name, (x, y) in mechanism.clips(d).items()}
    notches = {name: (x, 2 - HALF, z) for name, ((x, z), _) in frame.notches(d).items()}
    clips = [*rings.values(), *notches.values()]

    def down(ring: str) -> list[Point]:
        x, y, _ = rings[ring]
        return [(x, y, -4), rings[ring], (x, y, UNDER_DECK)]

    def forward(notch: str) -> list[Point]:
        x, y, z = notches[notch]
        return [(x + 4, y, z), notches[notch], (x - 4, y, z)]

    def lugs(levers: seats.Levers) -> Point:
        x, z = levers.spot(0, Switch.LUGS - 2)
        return x, levers.rows[0], z

    def tail_of(eye: Place) -> Point:
        return eye.point((Eye.LED_FROM_END - Eye.LENGTH - 2, Eye.DEPTH / 2, 0))

    def lead(plug: str, *route: Point) -> Lead:
        _, _, x, y = board.PLUGS[plug]
        end = seats.on_board(d, (x, y, board.ABOVE - 6))
        return Lead(plug, [each for each in route if each in clips], [*route, end])

    right, left = (eye.point((-17, 2.6, 0)) for eye in beams.stock_eyes(d))
    receiver, emitter = map(tail_of, beams.drop_eyes(d))
    lane, hood = rings["rear left"], forward("hood")
    to_board = forward("board")
    from_rear = [*hood, (lane[0], lane[1], hood[0][2] - 8), *down("rear left"), *to_board]
    servo_x, bay = seats.servo_middle(d) + Servo.LENGTH / 2, forward("bay")[::-1]
    tail, flap = lugs(seats.tail_lever(d)), lugs(seats.flap_levers(d))
    speaker_x, speaker_z = seats.speaker_at(d)
    return {
        "servo": lead(
            "servo", (servo_x + 3, 27, d.shaft[1] - 2), (-58, 24, 0), *down("front right")
        ),
        "chamber's switches": lead(
            "chamber", lugs(seats.chamber_levers(d)), (-48, 16, 8), *down("front right")
        ),
        "speaker": lead(
            "speaker",
            (speaker_x + 8, Speaker.DEPTH - HALF - 3, speaker_z - 17),
            *down("front left"),
        ),
        "stock beam, right": lead(
            "stock_beam",
            right,
            (12, rings["rear right"][1], 2),
            *down("rear right")[:2],
            *((14, y, frame.TIE_TOP + 2) for y in (rings["rear right"][1], frame.TIE_Y - 3)),
            (8, 0, -22),
            *to_board,
        ),
        "stock beam, left": lead(
            "stock_beam", left, (12, lane[1], 2), *down("rear left"), *to_board
        ),
        "tail's switch": lead("tail", (tail[0], -10, d.hood + 4), *from_rear),
        "drop beam's emitter": lead(
            "drop_beam",
            emitter,
            (emitter[0] - 1, -19, -2),
            (d.chute_back + 1, -17, 14),
            (d.chute_back - 4, -22, d.hood + 5),
            *from_rear,
        ),
        "drop beam's receiver": lead("drop_beam", receiver, *to_board),
        "flap's switches": lead("flap", flap, (flap[0] - 8, 8, -28), *to_board),
        "cell holder": lead("cells", (bay[0][0] - 8, *bay[0][1:]), *bay, *to_board),
    }
