"""Every surface that a splat can touch, as convex blocks.

The printed parts are built up from these, and the physics collides these, so the two cannot differ.
"""

import math
from collections.abc import Iterable
from itertools import product

from manifold3d import Manifold

from gassy_mechanics import sizes as s
from gassy_mechanics.sizes import CLEARANCE, FOOT, HALF, THIN, Sizes
from gassy_mechanics.solids import Point, Span, Spot, across, union

# Its corners.
Block = tuple[Point, ...]
# The ribs on the chamber's end walls, which are all that the stack touches there.
RIBS = across(7.0)
FORK_Y = 1.3, 6.3
# The knob is screwed to the end of the lift's left ledge.
KNOB_Y = 16.0
FLAP_THICK, KNUCKLE = 2.0, 5.5


def block(x: Span, y: Span, z: Span) -> Block:
    return tuple(product(x, y, z))


def wedge(spots: Iterable[Spot], y: Span) -> Block:
    """From its outline in x and z."""
    return tuple((x, each, z) for x, z in spots for each in y)


def mirrored(one: Block) -> Block:
    return tuple((x, -y, z) for x, y, z in one)


def pair(x: Span, y: Span, z: Span) -> list[Block]:
    """One on each side of her."""
    return [block(x, y, z), mirrored(block(x, y, z))]


def swollen(one: Block, by: float) -> Block:
    """With each corner moved outwards, as by a printer that lays too much plastic, or inwards."""
    middle = [(min(axis) + max(axis)) / 2 for axis in zip(*one, strict=True)]

    def moved(corner: Point) -> Point:
        x, y, z = (a + by * math.copysign(1, a - b) for a, b in zip(corner, middle, strict=True))
        return x, y, z

    return tuple(map(moved, one))


def built(some: Iterable[Block]) -> Manifold:
    # Ends that are equal on paper may differ in their last digit, and must still fuse.
    return union(Manifold.hull_points(swollen(each, 0.002)) for each in some)


def chamber(d: Sizes) -> list[Block]:
    """A tube with an open foot. The stack rocks forward and back as the tongue leaves it, and
    between upright walls a tall one would stay tilted. So the ribs lean outwards."""
    (x, y), (end, side), top = d.inside, d.outside, s.CHAMBER_TOP
    mouth = d.bore + s.FLARE
    # Against an upright wall a grippy splat would stand like a ladder as the tongue left it.
    overhang = [
        (-d.bore - s.OVERHANG, s.DOORWAY),
        (-d.bore, s.OVERHANG_TOP),
        (-mouth, top - 1),
        (-x, top),
    ]
    # The stripper's edge guides back a splat that the tongue has jolted upwards.
    stripper = [(x - 0.6, s.STRIPPER), (d.bore, s.STRIPPER + s.LEAD_IN), (mouth, top - 1), (x, top)]
    doorway, root = s.TONGUE + 2 * CLEARANCE, s.LEAF_ROOT
    # On a blunter bevel a grippy splat would hang by one edge, and a thumb would press it upright.
    bevel = (d.bore, top - s.BEVEL[1]), (d.bore + s.BEVEL[0], top)
    side_wall = [(d.bore, root), *bevel, (side, top), (side, root)]
    cheek = tuple((each, b, z) for each in (-7, s.LEAF_X[1]) for b, z in side_wall)
    return [
        wedge([*overhang, (-end, top), (-end, s.DOORWAY)], RIBS),
        wedge([*stripper, (end, top), (end, s.STRIPPER + s.LEAD_IN)], RIBS),
        *pair((-end, -x), (RIBS[1], side), (s.LINTEL, top)),
        *pair((-end, -x), (doorway, side), (FOOT, s.LINTEL)),
        block((x, end), across(side), (s.STRIPPER + s.LEAD_IN, top)),
        *pair(across(end), (y, side), (FOOT, top)),
        cheek,
        mirrored(cheek),
    ]


def leaf(d: Sizes) -> list[Block]:
    """The right-hand one, and its detent. A grippy splat would lock against a blunter flank."""
    blade, nip, end = (d.bore, d.bore + s.LEAF_THICK), d.radius - s.DETENT, s.LEAF_X[1]
    detent = [(a, nip, z) for a in (end - 1, end) for z in (0.5, 4)]
    detent += [(a, b, z) for a in (end - 8, end) for b in blade for z in (-3, 11)]
    return [block(s.LEAF_X, blade, (-3, s.LEAF_ROOT)), tuple(detent)]


def lift(d: Sizes) -> list[Block]:
    """Its ledges, their bar, and the posts that guide it in the chamber, when it is down."""
    x, y = (half - d.clearance for half in d.inside)
    low, start = s.LIFT_BOTTOM, s.LEAF_X[1] + 3.2
    # A thumb meets the posts at the mouth, so each is as thick at its root as a splat allows.
    levels = (d.bore + 0.1, low), (d.bore + 0.1, s.LIFT_LEDGE), (d.bore + 1.8, s.LIFT_TOP)
    post = tuple((a, b, z) for a in (start, x) for inner, z in levels for b in (inner, y))
    ledge = s.TONGUE + 2 * CLEARANCE, d.radius - s.DETENT - 0.6
    # The bar's ends are swept back, to pass the tongue's tips if it has stopped halfway.
    bar, middle = (low, s.FLOOR - 2 * CLEARANCE), s.RIB / 2 + s.BAR_ROOM
    swept = d.lift_bar[0] + 3.2, s.LEAF_X[1] + 0.2
    bend = (*product(d.lift_bar, [middle], bar), *product(swept, [middle + 3], bar))
    return [
        # This one stops short of the chamber's switches, and the other of a scrap of foam.
        block((s.LEVERS_REACH - d.outside[0], x), ledge, (low, s.LIFT_LEDGE)),
        block((0.9 - x, x), (-ledge[1], -ledge[0]), (low, s.LIFT_LEDGE)),
        block(d.lift_bar, across(middle), bar),
        bend,
        mirrored(bend),
        *pair(swept, (middle + 3, ledge[1]), bar),
        post,
        mirrored(post),
        tuple((-a, -b, z) for a, b, z in post),
    ]


def lid(d: Sizes) -> list[Block]:
    top = s.CHAMBER_TOP
    plug = across(d.radius - 4)
    return [
        block(across(d.outside[0]), across(d.outside[1]), (top, top + s.WALL)),
        block(plug, plug, (top - s.PLUG, top)),
    ]


def tongue(d: Sizes) -> list[Block]:
    """It pushes with two horns. Off a flat tip, a grippy splat would roll sideways and jam."""
    skids, tip = (s.RIB / 2 + 2 * CLEARANCE, s.TONGUE), d.tongue_tip
    length = d.fork + 9, tip - 1.5
    high = s.TONGUE_TOP + s.TONGUE_RISE
    top = (length[0], high), (length[1] - s.TONGUE_SLOPE, high), (length[1], s.TONGUE_TOP)
    plan = [(tip - 2, 5), (tip + 1.8, s.TONGUE - 0.9), (tip + 1.8, s.TONGUE), (tip - 2, s.TONGUE)]
    # They are undercut. A push on its heel would hold down a splat that should tip.
    levels = (s.FLOOR, 2.7), (0, 2.7), (2.9, 0), (3.6, 0)
    horn = tuple((x - back, y, z) for x, y in plan for z, back in levels)
    return [
        wedge([*((x, s.ARCH) for x in length), *top], across(s.TONGUE)),
        *pair(length, skids, (s.FLOOR, s.ARCH)),
        horn,
        mirrored(horn),
    ]


def fork(d: Sizes) -> list[Block]:
    """It stands on the gate, and the arm's pin rides up and down in it."""
    slot = s.PIN / 2 + d.clearance
    height = s.FLOOR, s.PIN_LOWEST + d.arm * (1 - math.cos(d.swing)) + s.PIN + 1
    return [
        block((d.gate_front, d.fork - slot), FORK_Y, height),
        block((d.fork + slot, 2 * d.fork - d.gate_front), FORK_Y, height),
    ]


def deck(d: Sizes) -> list[Block]:
    """With its very tip on the rib, a tilted splat cannot be held up by the stack's weight."""
    start, low = d.socket[0], s.DECK_BOTTOM
    # Off the rib alone, a splat would slew as it tipped.
    rail = [(start, low), (start, s.LEDGE), (start + 3, 0), (d.edge, 0), (d.edge, low)]
    right = wedge(rail, (s.TONGUE + d.clearance, d.deck + 1.5))
    ribs = (-d.inside[0], d.lift_bar[0] - s.BAR_ROOM), (d.lift_bar[1] + s.BAR_ROOM, d.edge)
    return [*(block(x, across(s.RIB / 2), (low, 0)) for x in ribs), right, mirrored(right)]


def hinge(d: Sizes) -> Spot:
    return d.chute_back + CLEARANCE + KNUCKLE, -23.5


def kerb(d: Sizes) -> Block:
    """It keeps a splat off the flap's cheek, which would send it rolling away to her left."""
    back, low = d.chute_back, s.FLAP_BOTTOM + 13
    spots = [
        (d.edge + 2, 7),
        (back - 2.4, 7),
        (back, -2),
        (back, hinge(d)[1] + 4),
        (d.ramp(low) - 0.5, low),
        (d.edge + 0.8, -5),
    ]
    lead_in = [(d.edge - 4, y, z) for y in (d.kerb + 3, HALF) for z in (0, 7)]
    return (*wedge(spots, (d.kerb, HALF)), *lead_in)


def frame(d: Sizes) -> list[Block]:
    """The chute. Where its walls are further apart than 25 mm, a splat that lay across it could
    stick like a plug. So the edge tips each one on to the ramp before it can."""
    width, back, low = across(HALF), d.chute_back, s.RAMP_BOTTOM
    lean, stop = back - 0.3 * (d.hood + 2), d.edge + 0.4
    ramp = [(d.ramp(-5), -5), (d.ramp(low), low), (d.ramp(low) - 2, low)]
    return [
        # It is straight, because a grippy splat would stop at any bend.
        wedge([*ramp, (stop, s.DECK_BOTTOM - 1), (stop, -5)], width),
        kerb(d),
        block((d.socket[0], lean + THIN), width, (d.hood, d.hood + THIN)),
        # It leans, or a splat that touched it would wedge as it began to tip.
        wedge([(back, -2), (back + THIN, -2), (lean + THIN, d.hood), (lean, d.hood)], width),
        block((back, back + THIN), width, (hinge(d)[1] + 4.5, 0)),
    ]


def cheek_y(d: Sizes) -> float:
    """The flap's cheek carries the prong that presses its switches."""
    return d.kerb + 0.7


def flap(d: Sizes) -> list[Block]:
    """It stands back from the wall above it, so that it offers no ledge."""
    x, top, edge = d.chute_back + CLEARANCE, hinge(d)[1], HALF - d.clearance
    low = s.FLAP_BOTTOM
    gap = 2 * CLEARANCE
    spots = (
        (x + 1, top),
        (x - 0.5, top + 1),
        (d.ramp(low + 10) + gap, low + 10),
        (d.ramp(low) + gap, low),
    )
    cheek = wedge([*spots, (x + 1, low)], (cheek_y(d), edge))
    return [block((x, x + FLAP_THICK), across(edge), (low, top)), cheek]


def sides(d: Sizes) -> list[Block]:
    """Her hind legs, and her flanks beside the chute."""
    y = HALF, HALF + s.SIDE
    return [
        *pair((0, d.rump), y, (s.BELLY, d.hood)),
        *pair((d.hooves[1] - 36, d.hooves[1]), y, (d.ground, s.BELLY)),
    ]
