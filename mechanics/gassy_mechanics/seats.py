"""Where each bought part and each screw sits, and the room that it takes."""

import math
from typing import NamedTuple

from manifold3d import Manifold

from gassy_common import circuit_board as board
from gassy_mechanics import beams, blocks, game, springs
from gassy_mechanics import sizes as s
from gassy_mechanics.bought import CELL_HOLDER, M2, M3, Nut, Servo, Speaker, Switch, Thread
from gassy_mechanics.sizes import HALF, SIDE, WALL, Sizes
from gassy_mechanics.solids import (
    Place,
    Point,
    Span,
    Spot,
    across,
    around,
    both_sides,
    box,
    hexagon_z,
    polar,
    polygon,
    prism,
    rod_y,
    rod_z,
    slab,
    union,
)

# The turns that point a screw, which unturned goes down.
DOWN, UP, RIGHT, LEFT, BACK = (0, 0, 0), (180, 0, 0), (90, 0, 0), (-90, 0, 0), (0, -90, 0)
SERVO_BOTTOM_Y = HALF - 1
# The arm lies to the left of the gate's fork, with the servo's horn let into its right face.
HORN_Y, ARM_THICK = SERVO_BOTTOM_Y - Servo.HORN_TOP, 6.6
ARM_Y = HORN_Y + Servo.HORN_THICK - ARM_THICK, HORN_Y + Servo.HORN_THICK
BOARD_FACE = -36.2
BAY_TOP = s.BELLY + CELL_HOLDER[2] + 0.7
DOOR_THICK, DOOR_SCREW_Y = 2.4, -8.0
HEAD_SCREWS = (-13.0, 26.0), (13.0, 26.0)
HEAD_BEHIND_SCREW = 4.0
# The side lies this thick under a screw's head.
SIDE_UNDER_HEAD = SIDE - M3.head_tall - 0.2
AXLE, AXLE_SUNK = 6.0, 3.2
TAIL_THICK, TAIL_DRUM, TAIL_LIFT = 14.0, 21.0, 45.0
RUMP_ROUNDING = 26.0
# With the tail up: the ball at the end of its finger, from the axle, and its diameter.
FINGER_TIP, FINGER_BALL = (-24.0, -3.5), 3.6
PRONG_THICK = 3.4
SPACER_THICK, CLAMP_THICK = 2.0, 4.6
# A post on the speaker's clamp stands this far from the arm, which then cannot leave its shaft.
POST_GAP = 1.0
# The knob lies this thick under its screw's head. Any more, and its notch would admit a 5 mm rod.
KNOB_FLOOR = 1.2
# A nut is pushed between two ridges, which are this far apart.
NUT_GATE = 4.8
BUTTON_AT, BUTTON_THICK = (25.0, s.FLAP_BOTTOM + 7), 4.6


class Screw(NamedTuple):
    thread: Thread
    length: float
    # Of the underside of its head.
    place: Place

    @property
    def name(self) -> str:
        return f"{self.thread.name} x {self.length:g} pan-head screw"

    def solid(self) -> Manifold:
        """With only the core of its thread."""
        head = rod_z(0, 0, (0.01, self.thread.head_tall), self.thread.head - 0.4)
        return self.place.put(head + rod_z(0, 0, (-self.length, 1), self.thread.pilot - 0.2))

    def driver(self) -> Manifold:
        return self.place.put(rod_z(0, 0, (self.thread.head_tall, 100), self.thread.driver))

    def pilot(self) -> Manifold:
        return self.place.put(rod_z(0, 0, (-self.length - 0.6, 0), self.thread.pilot))

    def way(self, depth: float, sunk: float = 0) -> Manifold:
        """A hole that it passes through freely, and one for its head."""
        hole = rod_z(0, 0, (-depth, 1), self.thread.clear)
        return self.place.put(hole + rod_z(0, 0, (0, sunk + 0.01), self.thread.head + 0.6))

    def nut(self, depth: float, thick: float = Nut.THICK, degrees: float = 0) -> Manifold:
        nut = hexagon_z(0, 0, (-depth - thick, -depth), Nut.FLATS).rotate((0, 0, degrees))
        return self.place.put(nut - rod_z(0, 0, across(40), M3.clear))

    def nut_slot(
        self,
        depth: float,
        degrees: float,
        clearance: float,
        thick: float = Nut.THICK,
        long: float = 7,
    ) -> Manifold:
        """Open on one side, where two ridges keep a plain nut in when it has no screw."""
        z, snug = (-depth - thick - clearance / 2, -depth + 0.05), Nut.FLATS + clearance / 2
        slot = hexagon_z(0, 0, z, snug) + box((0, long), around(0, snug), z)
        if thick == Nut.THICK:
            ridge = polygon([(2, snug / 2 + 0.1), (2.5, NUT_GATE / 2), (4, snug / 2 + 0.1)])
            slot -= both_sides(slab(ridge, around(sum(z) / 2, 1)))
        return self.place.put(slot.rotate((0, 0, degrees)))


class Levers(NamedTuple):
    """Switches side by side. Unturned, they lie along x with their levers on top."""

    place: Place
    # y of the middle of each, from left to right.
    rows: tuple[float, ...]
    screw_length: float

    @property
    def _local_rows(self) -> list[float]:
        return [-y if self.place.turn[0] else y for y in self.rows]

    @property
    def width(self) -> Span:
        return self.rows[0] - Switch.THICK / 2, self.rows[-1] + Switch.THICK / 2

    def cases(self) -> Manifold:
        """With their lugs, and wires soldered to those."""
        x, z = across(Switch.LENGTH / 2), (Switch.LUGS, Switch.TOP)
        cases = union(box(x, around(y, Switch.THICK - 0.02), z) for y in self._local_rows)
        return self.place.put(cases - self.holes())

    def holes(self) -> Manifold:
        return union(rod_y(x, across(50), 0, M2.clear) for x in across(Switch.HOLES_APART / 2))

    def levers(self, tip: float, reach: Span = (Switch.HINGE, Switch.TIP)) -> Manifold:
        """A length of each lever, when its tip is at this height."""
        slope = (tip - Switch.HINGE_TOP) / (Switch.TIP - Switch.HINGE)
        tops = [(x, Switch.HINGE_TOP + slope * (x - Switch.HINGE)) for x in reach]
        shape = polygon([*tops, *((x, z - 0.3) for x, z in tops[::-1])])
        return self.place.put(
            union(prism(shape, around(y, Switch.LEVER_WIDTH)) for y in self._local_rows)
        )

    def solid(self) -> Manifold:
        return self.cases() + self.levers(Switch.PRESSED)

    def spot(self, x: float, z: float) -> Spot:
        return self.place.point((x, 0, z))[::2]

    def screws(self) -> list[Screw]:
        spots = (self.spot(x, 0) for x in across(Switch.HOLES_APART / 2))
        return [Screw(M2, self.screw_length, Place((x, self.width[0], z), RIGHT)) for x, z in spots]


def _levers(
    tip: Spot, facing: float, rows: tuple[float, ...], screw_length: float, flipped: bool = False
) -> Levers:
    """Placed by where the levers' tips are when pressed, and the direction that they face."""
    turn = 180 * flipped, 90 - facing + 180 * flipped, 0
    x, _, z = Place((0, 0, 0), turn).point((Switch.TIP, 0, Switch.PRESSED))
    return Levers(Place((tip[0] - x, 0, tip[1] - z), turn), rows, screw_length)


def chamber_levers(d: Sizes) -> Levers:
    """The chamber's front wall slides down them. They lean, so that it touches only their tips."""
    tip = -d.outside[0] + springs.CHAMBER_MOUNT.bent, 5.8
    return _levers(tip, 18, (12.8, 12.8 + Switch.THICK + SPACER_THICK), 25)


def spacer_y(d: Sizes) -> Span:
    return around(sum(chamber_levers(d).rows) / 2, SPACER_THICK)


def prong(d: Sizes) -> tuple[float, float]:
    """The flap's prong is an arc about its hinge: its inner radius, and its tip's direction."""
    (x, z), low = blocks.hinge(d), s.FLAP_BOTTOM + 3.6
    run, rise = d.ramp(low) - x, low - z
    return math.hypot(run, rise) - 0.6, math.degrees(math.atan2(rise, run)) + 360 - 28


def flap_levers(d: Sizes) -> Levers:
    """Under the ramp, where the flap's prong reaches them through a slot."""
    radius, way = prong(d)
    early = math.degrees(springs.FLAP_MOUNT.bent / radius)
    tip = polar(blocks.hinge(d), radius + 0.6, way + early)
    # The prong is no wider than the cheek, and must not slip off the first lever's edge.
    first = blocks.cheek_y(d) + 0.3
    return _levers(tip, way + 90, (first, first + Switch.THICK), 16, flipped=True)


def tail_axle(d: Sizes) -> Spot:
    return polar((d.rump - RUMP_ROUNDING, d.spine - RUMP_ROUNDING), RUMP_ROUNDING - 6, 20)


def tail_lever(d: Sizes) -> Levers:
    x, z = tail_axle(d)
    height = z + FINGER_TIP[1] - FINGER_BALL / 2 + springs.TAIL_FINGER.bent
    return _levers((x + FINGER_TIP[0] + 1.6, height), 90, (-3.7,), 12)


def servo_middle(d: Sizes) -> float:
    return d.shaft[0] + Servo.SHAFT_FROM_END - Servo.LENGTH / 2


def _servo_y(low: float, high: float) -> Span:
    return SERVO_BOTTOM_Y - high, SERVO_BOTTOM_Y - low


FLANGE_Y = _servo_y(Servo.FLANGE_BOTTOM, Servo.FLANGE_TOP)
SERVO_LEAD_Y = _servo_y(*Servo.LEAD_HEIGHTS)


def servo_screws(d: Sizes) -> list[Screw]:
    xs = around(servo_middle(d), Servo.HOLES_APART)
    return [Screw(M2, 8, Place((x, FLANGE_Y[0], d.shaft[1]), RIGHT)) for x in xs]


def servo(d: Sizes) -> Manifold:
    (x, z), middle = d.shaft, servo_middle(d)
    height = around(z, Servo.WIDTH)
    solid = union(
        [
            box(around(middle, Servo.LENGTH), _servo_y(0, Servo.CASE_TOP), height),
            box(around(middle, Servo.FLANGE_LENGTH), FLANGE_Y, height),
            box((x, middle + Servo.LENGTH / 2 + 3), SERVO_LEAD_Y, around(z, Servo.LEAD_WIDTH)),
            rod_y(x, _servo_y(1, Servo.GEARS_TOP), z, 2 * Servo.SHAFT_FROM_END - 0.1),
            rod_y(x, _servo_y(1, Servo.GEARS_TOP + Servo.SPLINE), z, 4.8),
        ]
    )
    return solid - union(each.pilot() for each in (*servo_screws(d), horn_screw(d)))


def horn_screw(d: Sizes) -> Screw:
    """It clamps the arm on to the horn, and the horn on to the shaft."""
    return Screw(M2, 6, Place((d.shaft[0], HORN_Y - 1, d.shaft[1]), RIGHT))


def board_corner(d: Sizes) -> Point:
    """Its USB socket faces out through her chest."""
    return d.chest + WALL + d.clearance / 2, -board.WIDTH / 2, BOARD_FACE


def on_board(d: Sizes, at: Point) -> Point:
    return Place(board_corner(d)).point(at)


def circuit_board(d: Sizes) -> Manifold:
    y = 0, board.WIDTH
    bare = box((0, board.LENGTH), y, (-board.THICK, 0))
    parts = box(
        (board.RAIL, board.LENGTH - board.RAIL), y, (-board.THICK - board.BELOW, board.ABOVE)
    )
    x, middle, z = board.USB
    usb = box((x, 3), around(middle, 8), around(z, 3))
    return union([bare, parts, usb]).translate(board_corner(d))


def bay(d: Sizes) -> Span:
    """The inside of the cells' bay, from front to back."""
    back = board_corner(d)[0] + board.LENGTH + d.clearance / 2
    return back - CELL_HOLDER[0] - 2, back


def cell_holder(d: Sizes) -> Manifold:
    length, width, tall = CELL_HOLDER
    return box(around(sum(bay(d)) / 2, length), around(1.5, width), (BAY_TOP - tall, BAY_TOP))


def door_screws(d: Sizes) -> list[Screw]:
    xs = bay(d)[0] - 6, bay(d)[1] + 6
    return [Screw(M3, 12, Place((x, DOOR_SCREW_Y, s.BELLY - DOOR_THICK), UP)) for x in xs]


def speaker_at(d: Sizes) -> Spot:
    return d.chest + 40, 24.0


def speaker(d: Sizes) -> Manifold:
    """It faces out through her left side."""
    x, z = speaker_at(d)
    rim = rod_y(x, (-HALF, Speaker.RIM - HALF), z, Speaker.DIAMETER)
    return rim + rod_y(x, (1 - HALF, Speaker.DEPTH - HALF), z, Speaker.MAGNET)


def clamp_screws(d: Sizes) -> list[Screw]:
    """They go in through her side. The first holds the post, opposite the servo's shaft."""
    at, radius = speaker_at(d), Speaker.DIAMETER / 2 + 3.4
    way = math.degrees(math.acos((d.shaft[0] - at[0]) / radius))
    spots = (polar(at, radius, way + turn) for turn in (0, 180))
    return [Screw(M3, 8, Place((x, -HALF - SIDE_UNDER_HEAD, z), RIGHT)) for x, z in spots]


def head_screws(d: Sizes) -> list[Screw]:
    """They go in through her nostrils."""
    x = d.chest - HEAD_BEHIND_SCREW
    return [Screw(M3, 12, Place((x, y, z), BACK)) for y, z in HEAD_SCREWS]


def bosses(d: Sizes) -> list[tuple[Spot, float]]:
    """Where a side is screwed on, and the direction in which the boss is free of its wall."""
    inset = WALL + 3.5
    return [
        (polar((d.chest + 15, d.spine - 15), 15 - inset, 135), -45),
        (polar((d.chest + 18, s.BELLY + 18), 18 - inset, 225), 45),
        ((d.socket[0] + inset + 1, d.spine - inset), -90),
        ((d.rump - inset, 9), 180),
        ((bay(d)[1] + 20, s.BELLY + inset), 90),
    ]


def side_screws(d: Sizes, side: int) -> list[Screw]:
    y = side * (HALF + SIDE_UNDER_HEAD)
    way = LEFT if side > 0 else RIGHT
    return [Screw(M3, 8, Place((x, y, z), way)) for (x, z), _ in bosses(d)]


def knob_screw(d: Sizes) -> Screw:
    return Screw(M3, 12, Place((-d.outside[0] - KNOB_FLOOR, -blocks.KNOB_Y, -5), BACK))


def button_screw(d: Sizes) -> Screw:
    x = d.chute_back + s.CLEARANCE + blocks.FLAP_THICK + BUTTON_THICK - M3.head_tall + 0.2
    return Screw(M3, 12, Place((x, *BUTTON_AT), (0, 90, 0)))


def arrow_screw() -> Screw:
    return Screw(M3, 12, Place((0, 0, game.SCREW_SUNK), UP))


def bought(d: Sizes) -> dict[str, Manifold]:
    stock, drop = beams.stock_eyes(d), beams.drop_eyes(d)
    return {
        "servo": servo(d),
        "board": circuit_board(d),
        "cell holder": cell_holder(d),
        "speaker": speaker(d),
        "stock beam, right": beams.eye(stock[0]),
        "stock beam, left": beams.eye(stock[1]),
        "drop beam's receiver": beams.eye(drop[0]),
        "drop beam's emitter": beams.eye(drop[1]),
        "chamber's switches": chamber_levers(d).solid(),
        "flap's switches": flap_levers(d).solid(),
        "tail's switch": tail_lever(d).solid(),
    }
