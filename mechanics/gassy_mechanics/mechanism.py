"""The deck, the gate and the arm, each in its place, with the gate at rest."""

from manifold3d import Manifold

from gassy_mechanics import beams, blocks, chamber, seats
from gassy_mechanics import sizes as s
from gassy_mechanics.blocks import built
from gassy_mechanics.bought import LEAD_THICK, Eye, Servo, Speaker, Switch
from gassy_mechanics.sizes import DECK_BOTTOM, FLOOR, HALF, THIN, TONGUE, Sizes
from gassy_mechanics.solids import (
    ANY,
    FAR,
    Spot,
    across,
    around,
    both_sides,
    box,
    disc,
    grown,
    hull,
    merged,
    polygon,
    prism,
    rectangle,
    rod_y,
    slab,
    smoothed,
    union,
)

# The top of the gate's front end, which the arm sweeps over.
GATE_LOW = FLOOR + s.DOVETAIL + 0.3
CROSSBAR, CROSSBAR_TOP = 2.5, -6.0
CLIP, CLIP_TALL, CLIP_WALL = 5.0, 5.0, 1.8
WEB = 1.2


def _dovetail(x: tuple[float, float], spare: float) -> Manifold:
    wide, narrow = TONGUE + s.DOVETAIL + 1.4 * spare, TONGUE + 1.4 * spare
    return hull(
        box(x, across(wide), (FLOOR, FLOOR + 0.3)), box(x, across(narrow), (FLOOR, GATE_LOW))
    )


def clips(d: Sizes) -> dict[str, Spot]:
    """x and y of each ring on the deck that holds leads on their way down to the board."""
    near, far = d.deck + CLIP / 2 + 0.5, d.socket[1] + THIN + CLIP / 2
    return {
        "front right": (-58, near),
        "front left": (-46, -near),
        "rear right": (14, far),
        "rear left": (14, -far),
    }


def _ring(d: Sizes) -> Manifold:
    """The chamber stands in it, between the seats of the stock beam."""
    (x, y), eyes = d.socket, beams.stock_eyes(d)
    socket = grown(chamber.outline(d), d.clearance)
    seat = eyes[0].put(beams.case(s.WALL + d.clearance / 2, (-beams.SET_BACK, Eye.DEPTH)))
    seat = hull(seat, seat.translate((0, 0, -FAR))) ^ box(ANY, ANY, (DECK_BOTTOM, FAR))
    solid = slab(grown(socket, 1.7), (DECK_BOTTOM, -2)) + both_sides(seat)
    cable = hull(box((-17, -14), (0.8, 6), across(2.4)), box((-17, -14), (3.4, 6), across(5)))
    holes = [
        slab(socket, (s.FOOT, FAR)),
        slab(grown(socket, -2), ANY),
        # The chamber finds its way in down these slopes.
        hull(box(across(x), across(y), (-4, 5)), box(across(x + 1.2), across(y), (-2, 5))),
        hull(box(across(x), across(y), (6, 7)), box(across(x), across(y + 2), (9, 10))),
        *(each.put(beams.case(d.clearance / 2, (0, FAR)) + cable) for each in eyes),
        *map(beams.aperture, eyes),
    ]
    return solid - union(holes)


def _track(d: Sizes) -> Manifold:
    """The gate's way, from her chest to the chute."""
    x, front = d.socket[0], d.chest + s.WALL + d.clearance
    low = DECK_BOTTOM, FLOOR
    crossbar = rectangle((front, front + CROSSBAR), across(HALF))
    crossbar += rectangle((front, front + 1.8 * CROSSBAR), across(d.deck))
    solid = union(
        [
            box((front, -x), across(d.deck), (DECK_BOTTOM, s.LEDGE)),
            slab(crossbar.hull(), (DECK_BOTTOM, CROSSBAR_TOP)),
            box((-x - 1, x + 1), across(TONGUE), low),
            box((x, d.edge), across(d.deck + 1.5), low),
            built(blocks.deck(d)),
        ]
    )
    lift_bar = slab(grown(built(blocks.lift(d)).project(), s.BAR_ROOM), (s.LIFT_BOTTOM - 0.7, FAR))
    knob = slab(grown(chamber.outline(d), d.clearance), (s.FOOT, FAR)) ^ box((-FAR, -x), ANY, ANY)
    return solid - lift_bar - knob


def deck(d: Sizes) -> Manifold:
    clip_z = DECK_BOTTOM, DECK_BOTTOM + CLIP_TALL
    bores = [
        disc((x, y), CLIP) + rectangle(around(x, LEAD_THICK - 0.6), (y, 2 * y))
        for x, y in clips(d).values()
    ]
    # With the frame's tie, it keeps a finger in the empty socket from the thin parts in her belly.
    web = box((seats.bay(d)[1], d.edge), (-FAR, 0), (DECK_BOTTOM, DECK_BOTTOM + WEB))
    rings = merged(disc(at, CLIP + 2 * CLIP_WALL) for at in clips(d).values())
    rings -= grown(chamber.outline(d), d.clearance)
    solid = union([_ring(d), _track(d), web, slab(rings, clip_z)])
    solid -= slab(merged(bores), clip_z)
    channel = box((-FAR, -d.inside[0]), across(TONGUE + d.clearance), (FLOOR, FAR))
    channel += _dovetail((-FAR, 1 - d.socket[0]), d.clearance)
    channel += box(ANY, (s.RIB / 2 + 0.01, TONGUE + d.clearance), (FLOOR, FAR))
    return (solid - both_sides(channel)) ^ box(ANY, across(HALF - d.clearance), ANY)


def gate(d: Sizes) -> Manifold:
    """Its front end runs in the deck's dovetail, and stops against the rib."""
    front = d.gate_front
    stop = -d.inside[0] - d.travel - s.OVERTRAVEL
    base = _dovetail((front, min(stop, -d.socket[0] - d.travel - s.OVERTRAVEL)), 0)
    floor = box((front, stop), across(TONGUE), (FLOOR, GATE_LOW))
    skid = box((front, d.fork + 10), (s.RIB / 2 + 2 * s.CLEARANCE, TONGUE), (FLOOR, GATE_LOW))
    # Wider than the pin needs, because a jam bends them across their layers.
    posts = built(blocks.fork(d)).translate((0, TONGUE - blocks.FORK_Y[1] - 0.1, 0))
    # Beyond the pin's end a wall joins them, or a finger could snap either off.
    posts += posts.hull() ^ box(ANY, (TONGUE - 0.1 - s.WALL, FAR), ANY)
    height = FLOOR, s.TONGUE_TOP + s.TONGUE_RISE
    brace = box((2 * d.fork - front - 0.1, d.fork + 10), across(TONGUE), height)
    solid = union(
        [built(blocks.tongue(d) + blocks.fork(d)), base, floor, both_sides(skid), brace, posts]
    )
    return solid - box((stop, FAR), across(s.RIB / 2 + 2 * s.CLEARANCE), (-FAR, s.ARCH - 0.01))


def arm(d: Sizes) -> Manifold:
    """Hanging straight down, with room for the servo's single horn."""
    (x, z), y, tip = d.shaft, seats.ARM_Y, s.PIN_LOWEST
    # A finger in the empty socket can hook it. It is widest below the shaft, to clear her spine.
    blade = hull(rod_y(x, y, z - 3.6, 19.8), rod_y(x, y, tip, s.PIN + 1.6))
    recess, snug = (y[1] - Servo.HORN_THICK, FAR), d.clearance / 2
    horn = hull(
        rod_y(x, recess, z, Servo.HORN_HUB + snug),
        rod_y(x, recess, z - Servo.HORN_REACH + 2, 4 + snug),
    )
    pin = rod_y(x, (y[0], blocks.FORK_Y[1]), tip, s.PIN)
    return blade + pin - horn - seats.horn_screw(d).way(4, sunk=seats.ARM_THICK)


def spacer(d: Sizes) -> Manifold:
    """It stands between the chamber's two levers, so that no finger can press both."""
    levers = seats.chamber_levers(d)
    ends, top = Switch.LENGTH / 2, Switch.SURELY_OPEN + 1.4
    corners = (-ends, -3), (ends, -3), (ends, top), (5, top), (-ends, 7)
    plate = prism(
        smoothed(polygon(corners), 1), around(sum(seats.spacer_y(d)) / 2, seats.SPACER_THICK)
    )
    return levers.place.put(plate - levers.holes())


def speaker_clamp(d: Sizes) -> Manifold:
    """A ring for the speaker's rim, with a post that shuts in the arm, its horn and its screw."""
    at, y = seats.speaker_at(d), (-HALF, seats.CLAMP_THICK - HALF)
    screws = seats.clamp_screws(d)
    top, bottom = (disc(each.place.at[::2], 8.6) for each in screws)
    ears = merged((each + disc(at, 24)).hull() for each in (top, bottom))
    ring = prism(disc(at, Speaker.DIAMETER + d.clearance + 5.2) + ears, y)
    end = seats.ARM_Y[0] - seats.POST_GAP
    post = hull(prism(top, y), prism(disc(d.shaft, 6.6), (end - 1, end)))
    # It covers its screw's point.
    boss = prism(bottom, (-HALF, screws[1].place.at[1] + screws[1].length + 0.2))
    # The lip is bevelled, because it is printed over air.
    rim = Speaker.RIM - HALF
    seat = hull(
        prism(disc(at, Speaker.DIAMETER + d.clearance), (-FAR, rim)),
        prism(disc(at, Speaker.CONE + 0.8), (-FAR, rim + 1.2)),
    )
    seat += prism(disc(at, Speaker.CONE + 0.8), (-FAR, y[1] + 0.1))
    return union([ring, post, boss]) - seat - union(each.pilot() for each in screws)
