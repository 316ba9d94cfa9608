"""How she goes together. The manual's steps and pictures, and a test, are made from this list."""

from functools import cache
from typing import NamedTuple

from manifold3d import Manifold

from gassy_mechanics import blocks, chamber, cow, frame, game, rear, seats
from gassy_mechanics.bought import Nut, Servo
from gassy_mechanics.seats import Screw
from gassy_mechanics.sizes import Sizes
from gassy_mechanics.solids import Point, polar, union

# Where a part starts from, as an offset from its place.
LEFT, RIGHT, ABOVE, BELOW = (0, -80, 0), (0, 30, 0), (0, 0, 140), (0, 0, -35)
AHEAD, BEHIND = (-30, 0, 0), (30, 0, 0)


class Move(NamedTuple):
    # Whatever has already been joined to this part comes with it.
    part: str
    # The corners of its path, as offsets. It ends in its place.
    path: tuple[Point, ...]
    # Springs that it bends on its way.
    bends: tuple[str, ...] = ()
    # It goes in swung open by so many degrees about the flap's hinge, and is then shut.
    swung: float = 0


class Step(NamedTuple):
    text: str
    # With all that has been joined to it.
    onto: str
    moves: tuple[Move, ...]
    screws: tuple[Screw, ...] = ()
    # The picture's bearing and height, in degrees.
    view: tuple[float, float] = (-72, 14)


def _go(part: str, *path: Point, bends: tuple[str, ...] = ()) -> Move:
    return Move(part, path, bends)


def nuts(d: Sizes) -> dict[str, tuple[Manifold, Point]]:
    """Each, and where it starts from."""
    found = {}
    for n, (screw, (_, free)) in enumerate(
        zip(seats.side_screws(d, -1), seats.bosses(d), strict=True)
    ):
        x, z = polar((0, 0), 7, free)
        found[f"nut {n}"] = screw.nut(frame.NUT_DEPTH, degrees=free), (x, 0.0, z)
    for n, screw in enumerate(seats.door_screws(d)):
        found[f"nut {5 + n}"] = screw.nut(frame.DOOR_NUT_DEPTH, degrees=90), (0, -10, 0)
        found[f"lock nut {n}"] = screw.nut(seats.DOOR_THICK + 0.5, Nut.LOCK_THICK), (0, 0, 15)
    found["lock nut 2"] = (
        seats.button_screw(d).nut(rear.BUTTON_NUT_DEPTH, Nut.LOCK_THICK, 90),
        RIGHT,
    )
    knob = seats.knob_screw(d).nut(chamber.KNOB_NUT_DEPTH, Nut.LOCK_THICK, 90)
    found["lock nut 4"] = knob, (0, -15, 0)
    depth = game.HUB_TOP + game.ARROW_THICK - game.SCREW_SUNK + 0.3
    found["lock nut 3"] = seats.arrow_screw().nut(depth, Nut.LOCK_THICK), (0, 0, 32)
    return found


@cache
def pieces(d: Sizes) -> dict[str, Manifold]:
    """Each as it is fitted: the tail up, and the button open."""
    solids = cow.assembled(d, tail=1) | {"button": rear.button(d, shut=False)}
    solids |= {name: cow.parts(d)[name].solid for name in ("spinner", "arrow")}
    return solids | {name: solid for name, (solid, _) in nuts(d).items()}


def springs(d: Sizes) -> dict[str, Manifold]:
    """The room that each takes when it is not bent."""
    leaf, whole = blocks.built(blocks.leaf(d)), pieces(d)
    return {
        "leaves": union([leaf, leaf.mirror((0, 1, 0))]),
        "catches": chamber.catches(d),
        "finger": rear.tail_at(d, rear.finger(d), 1),
        **{name: whole[name] for name in ("chamber's switches", "flap's switches")},
    }


def steps(d: Sizes) -> list[Step]:
    nut = {name: _go(name, start) for name, (_, start) in nuts(d).items()}
    over_gate = (4.5, -80, 6), (4.5, 0, 6), (3.5, 0, 1)
    return [
        Step(
            "Push a lock nut into the lift, with its nylon away from the hole. Glue an 8 mm "
            "square of the splats' foam over the hole, and pierce it.",
            "lift",
            (nut["lock nut 4"],),
            view=(-140, 20),
        ),
        Step(
            "Slide the lift down the chamber. Screw on the knob until the lift slides but holds "
            "up 100 g. Tighten it if the lift ever sinks. Press on the lid.",
            "chamber",
            (
                _go("lift", ABOVE, bends=("leaves",)),
                _go("knob", AHEAD),
                _go("lid", (0, 0, 45), bends=("catches",)),
            ),
            (seats.knob_screw(d),),
            (-140, 20),
        ),
        Step(
            "Push seven nuts past the ridges in the frame's slots, with a screwdriver. "
            "Screw on her right side.",
            "frame",
            (*(nut[f"nut {n}"] for n in range(7)), _go("right-side", RIGHT)),
            tuple(seats.side_screws(d, 1)),
        ),
        Step(
            "Lay her on that side. Slide the servo up between its posts, shaft to the rear and "
            "lead behind the rear post, and fit its own screws. Fit "
            "the tail's switch, the -F, with its lever up and its tip forward. Stack the flap's "
            "pair, with their levers down and their tips to the rear.",
            "frame",
            (
                _go("servo", (0, -80, -7), (0, 0, -7)),
                _go("tail's switch", LEFT),
                _go("flap's switches", (1, -80, -3), (1, 0, -3)),
            ),
            (*seats.servo_screws(d), *seats.tail_lever(d).screws(), *seats.flap_levers(d).screws()),
        ),
        Step(
            "Slide in the drop beam, with its receiver in the front seat, until each lens is at "
            "its hole. Fix both with hot glue.",
            "frame",
            (_go("drop beam's receiver", LEFT), _go("drop beam's emitter", LEFT)),
        ),
        Step(
            "Slide the gate into the deck, where it must run when you tilt it. Push in the stock "
            "beam, either way round and with no glue, its leads to the rear.",
            "deck",
            (
                _go("gate", (-90, 0, 0)),
                _go("stock beam, right", RIGHT),
                _go("stock beam, left", (0, -30, 0)),
            ),
            view=(-120, 35),
        ),
        Step(
            "Press the servo's lead into the deck's far front clip, and the far stock lead into "
            "the far rear one. Slide the deck in, with both trailing under it, and pull them taut.",
            "frame",
            (_go("deck", LEFT),),
        ),
        Step(
            "Put the spacer between the chamber's switches, with its point between their levers' "
            "tips.",
            "chamber's switches",
            (_go("spacer", (20, 0, 0)),),
            view=(-30, 20),
        ),
        Step(
            "Lift those over the gate and screw them in, tips down. Clip their lead beside the "
            "servo's.",
            "frame",
            (_go("chamber's switches", *over_gate),),
            tuple(seats.chamber_levers(d).screws()),
        ),
        Step(
            "Push a lock nut into the flap, nylon inwards. Screw on the button, just loose enough "
            "to turn.",
            "flap",
            (nut["lock nut 2"], _go("button", BEHIND)),
            (seats.button_screw(d),),
            (35, 15),
        ),
        Step(
            "Put in the flap, the tail and the rump's cap, and push the axles home. Both flap "
            "switches must click as it shuts. The tail must click only at the top, and fall by "
            "itself. If not, look for a switch that is backwards, or a burr.",
            "frame",
            (
                Move("flap", (LEFT,), ("flap's switches",), swung=60),
                _go("flap's axle", LEFT),
                _go("tail", LEFT, bends=("finger",)),
                _go("rump-cap", LEFT),
                _go("tail's axle", LEFT),
            ),
        ),
        Step(
            "Put strips of foam pad on the bay's three ledges, and stick in the empty cell holder, "
            "its leads to the rear. Press every other lead into its clips, taut beside the "
            "chamber's place. Plug them into the board, lying beside her.",
            "frame",
            (_go("cell holder", BELOW),),
        ),
        Step(
            "Push in the chamber: both switches must click. Put in the cells, and do the door "
            "check. Lift her tail, so that the servo rests, and take out a cell. Lay the single "
            "horn in the arm. With the pin in the gate's fork, push it on at the tooth that "
            "brings the gate nearest her chest without touching. Screw it on.",
            "frame",
            (
                _go("chamber", ABOVE, bends=("chamber's switches",)),
                _go("arm", (0, -60, 0), (0, -Servo.SPLINE, 0)),
            ),
            (seats.horn_screw(d),),
        ),
        Step(
            "Hot-glue the converter, amplifier and Pico to their sockets, or a child could pull "
            "one out. Slide the board into its grooves, USB forward, and tie up the slack behind "
            "it. Put the cell back, and run `gassy setup`.",
            "frame",
            (_go("board", LEFT),),
        ),
        Step(
            "Clamp the speaker inside her left side, with scraps of foam if it rattles. The post "
            "goes at the top, and keeps the arm on: file it only if it rubs.",
            "left-side",
            (_go("speaker", RIGHT), _go("speaker-clamp", (0, 50, 0))),
            tuple(seats.clamp_screws(d)),
            (25, 15),
        ),
        Step(
            "Seat her left side on the axles and the cap, with the speaker's lead clear of the "
            "arm, and screw it on. Screw on her head through its nostrils.",
            "frame",
            (_go("left-side", LEFT), _go("head", AHEAD)),
            (*seats.side_screws(d, -1), *seats.head_screws(d)),
            (-125, 12),
        ),
        Step(
            "Put two screws through the battery door. Run a lock nut up each until it nearly "
            "meets the door, so that they turn freely and cannot fall out.",
            "battery-door",
            (nut["lock nut 0"], nut["lock nut 1"]),
            tuple(seats.door_screws(d)),
            (-70, 25),
        ),
        Step("Screw on the battery door.", "frame", (_go("battery-door", BELOW),), view=(-72, -25)),
        Step(
            "Screw the arrow loosely to the spinner from below, with a lock nut on top. Stick "
            "hook tape on the boots' soles, and trim it.",
            "spinner",
            (_go("arrow", (0, 0, 20)), nut["lock nut 3"]),
            (seats.arrow_screw(),),
            (-70, 40),
        ),
    ]
