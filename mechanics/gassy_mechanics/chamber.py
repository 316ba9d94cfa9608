"""The chamber, which is a carton of milk, with its lift, knob and lid."""

from manifold3d import CrossSection, Manifold

from gassy_mechanics import beams, blocks, seats
from gassy_mechanics import sizes as s
from gassy_mechanics.blocks import built
from gassy_mechanics.bought import M3, Nut
from gassy_mechanics.sizes import CHAMBER_TOP, THIN, Sizes
from gassy_mechanics.solids import (
    ANY,
    FAR,
    Spot,
    across,
    around,
    both_sides,
    box,
    grown,
    hull,
    merged,
    prism,
    rectangle,
    slab,
    smoothed,
    stroke,
    union,
)

KNOB_Y, KNOB_PROUD = (-23.0, -10.6), seats.KNOB_FLOOR + M3.head_tall
KNOB_NUT_DEPTH = seats.KNOB_FLOOR + 4.8
# The front wall ends at this height by the levers.
FRONT_WALL_ENDS = 4.0
# With the lift down.
KNOB_TOP, KEY_TOP = 6.0, 7.2
SPACER_SLOT_TOP = 24.0
STOP, STOP_TOP = 1.6, -10.0
SKIRT, CATCH_Z = 6.5, CHAMBER_TOP - 4.5
# Each letter's strokes, in a box 2 wide and 2 tall.
MILK: tuple[list[list[Spot]], ...] = (
    [[(0, 0), (0, 2), (1, 0.8), (2, 2), (2, 0)]],
    [[(0.8, 0), (0.8, 2)]],
    [[(-0.4, 2), (-0.4, 0), (1, 0)]],
    [[(-0.4, 0), (-0.4, 2)], [(1.2, 2), (-0.3, 1), (1.2, 0)]],
)


def _lettering(d: Sizes) -> Manifold:
    word = merged(
        stroke([(x * 4.2 + 10 * n - 17.5, z * 6.5 + 78) for x, z in line], 2.2)
        for n, letter in enumerate(MILK)
        for line in letter
    )
    return prism(word, (-0.5 - d.outside[1], 0.1 - d.outside[1]))


def outline(d: Sizes) -> CrossSection:
    """From above, with the knob, which lets it go in only one way round."""
    x, y = d.outside
    # With small splats, the knob stands out beyond the chamber's side.
    knob_y = min(-y, KNOB_Y[0]), KNOB_Y[1]
    return rectangle(across(x), across(y)) + rectangle((-x - KNOB_PROUD, 0.01 - x), knob_y)


def _between_fins(d: Sizes) -> Manifold:
    """The ribs are printed as fins, which is far quicker. A splat feels no difference, because it
    meets an end's rib only in the middle, and a side's fins are close together."""
    (x, y), top = d.inside, CHAMBER_TOP + 1
    beside = THIN / 2, blocks.RIBS[1] + 1
    # The front rib stays whole where it alone stiffens the wall between two slots.
    ends = [
        hull(
            box((way * (d.bore - 1), way * x), beside, (low + 5, top)),
            box((way * (d.bore - 1), way * d.bore), beside, (low, top)),
        )
        for way, low in ((-1, SPACER_SLOT_TOP), (1, s.STRIPPER + 3))
    ]
    sides = [box(around(at, 8.15), across(y), (s.LEAF_ROOT - 1, top)) for at in (-2.025, 7.025)]
    return union([both_sides(union(ends)), *sides])


def chamber(d: Sizes) -> Manifold:
    (x, y), (end, _), root = d.inside, d.outside, s.LEAF_ROOT
    blade = d.bore, d.bore + s.LEAF_THICK
    leaf = built(blocks.leaf(d)) + box((-7, s.LEAF_X[1]), blade, (root - 0.1, root + 6))
    # The lift comes to rest on these.
    stops = [
        box(xs, (y - STOP, y + 0.1), (s.FOOT, STOP_TOP - 0.01)) for xs in ((-x, 6 - x), (x - 6, x))
    ]
    # They stiffen the foot, on either side of the leaf.
    ribs = [
        hull(box(xs, (d.bore + 0.5, y + 0.1), (s.FOOT, 14)), box(xs, (y, y + 0.1), (s.FOOT, 24)))
        for xs in (around(s.LEAF_X[0] - 1.6, 2), around(s.LEAF_X[1] + 1.7, 2.0))
    ]
    ribs.append(box((-11, s.LEAF_X[1] + 2.7), (y + THIN - s.WALL, y + 0.1), (s.FOOT, 24)))
    # The stock beam's hole cuts through the front one, so the rear wall comes down as a third.
    ribs.append(box((x, end), (d.bore + 0.5, y + 0.1), (s.FOOT, s.STRIPPER + s.LEAD_IN + 0.1)))
    # This backs the strip of wall that presses a lever, and stays outside a splat's curve.
    strip = s.TONGUE + 2 * s.CLEARANCE + 0.5, seats.spacer_y(d)[0]
    gusset = hull(
        box((-end, -x), strip, (0, SPACER_SLOT_TOP)),
        box((-end, 1.2 - x), strip, (0, 12)),
        box((-end, 3.2 - x), (strip[0] + 3, strip[1]), (0, 12)),
    )
    tube = built(blocks.chamber(d)) - _between_fins(d) + gusset
    solid = union([tube, both_sides(union([leaf, *stops, *ribs])), _lettering(d)])
    slot_y, (beam_x, beam_z) = around(-blocks.KNOB_Y, M3.clear), beams.stock(d)
    play = 2 * d.clearance
    spacer = seats.spacer_y(d)
    holes = [
        box((-FAR, -d.bore - 1), slot_y, (-FAR, KEY_TOP + s.LIFT_TRAVEL + 0.5)),
        # Between the slot and the gate's doorway, a strip of wall would snap off. The bevel leads
        # the lift's foam on to the rest.
        hull(
            box((-end - 1, 0.1 - x), (slot_y[0], 0), (-FAR, KEY_TOP - 1.8)),
            box((-x, 0.1 - x), (slot_y[0], 0), (-FAR, KEY_TOP)),
        ),
        box(around(beam_x, s.APERTURE + 1 + play), ANY, around(beam_z, s.APERTURE + 1 + play)),
        box((-FAR, -d.bore), (spacer[0] - play, spacer[1] + play), (-FAR, SPACER_SLOT_TOP)),
        # The wall ends just past the levers' tips, and so misses the switches' cases.
        box((-FAR, s.LEVERS_REACH - end), (0, FAR), (-FAR, FRONT_WALL_ENDS)),
        both_sides(box(across(4), (y - 1, FAR), around(CATCH_Z, 3.2))),
    ]
    return solid - union(holes)


def lift(d: Sizes) -> Manifold:
    x, y = (half - d.clearance for half in d.inside)
    low = s.LIFT_BOTTOM, s.LIFT_LEDGE - 0.5
    rear = both_sides(box((s.LEAF_X[1] + 3.2, x), (s.TONGUE + 2, y), low))
    front = box((0.9 - x, 10 - x), (-y, -s.TONGUE - 2), low)
    screw = seats.knob_screw(d)
    slot = screw.nut_slot(KNOB_NUT_DEPTH, -90, d.clearance, Nut.LOCK_THICK, long=y)
    rebates = both_sides(box(ANY, (y - STOP, FAR), (-FAR, STOP_TOP)))
    return union([built(blocks.lift(d)), rear, front]) - screw.way(12.4) - slot - rebates


def knob(d: Sizes) -> Manifold:
    """Its key runs in the chamber's slot."""
    screw, end = seats.knob_screw(d), d.outside[0]
    x, low = (-end - KNOB_PROUD, -end - 0.01), screw.place.at[2] - 5
    key = box((x[1] - 1, s.WALL - end), around(-blocks.KNOB_Y, M3.clear - 0.8), (1, KEY_TOP))
    grip = box((-FAR, x[0] + 1), ANY, around(KNOB_TOP - 3.5, 1.6))
    return box(x, KNOB_Y, (low, KNOB_TOP)) + key - grip - screw.way(4, sunk=4)


def catches(d: Sizes) -> Manifold:
    """In the lid. They spring the chamber's sides in, and click into two slots."""
    y = d.outside[1]
    root = box(across(3), (y + 0.4, y + 1), around(CATCH_Z, 3))
    one = hull(root, box(across(3), (y - 0.6, y + 1), around(CATCH_Z, 0.8)))
    return both_sides(one)


def lid(d: Sizes) -> Manifold:
    (x, y), top = d.outside, CHAMBER_TOP + 0.01
    inside = rectangle(across(x + d.clearance), across(y + d.clearance / 2))
    cap = slab(grown(inside, s.WALL), (top - SKIRT, top + 0.95)) - slab(inside, (0, top))
    plug = smoothed(rectangle(across(d.radius - 4), across(d.radius - 4)), 5)
    solid = union([cap, slab(plug, (top - s.PLUG, top + 0.1)), catches(d)])
    # The plug is open, as a window on the stack.
    return solid - slab(grown(plug, -THIN), ANY)
