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

KNOB_Y, KNOB_PROUD = (-22.0, -11.6), 3.6
KNOB_NUT_DEPTH = 6.0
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
    left = prism(word, (-0.5 - d.outside[1], 0.1 - d.outside[1]))
    return left + left.rotate((0, 0, 180))


def outline(d: Sizes) -> CrossSection:
    """From above, with the knob, which lets it go in only one way round."""
    x, y = d.outside
    return rectangle(across(x), across(y)) + rectangle((-x - KNOB_PROUD, 0), (-y, KNOB_Y[1]))


def _between_fins(d: Sizes) -> Manifold:
    """The ribs are printed as rows of fins, too close for a splat to feel. That is far quicker."""
    (x, y), top = d.inside, CHAMBER_TOP + 1
    ends = [box(across(x), around(at, 5.65), (s.STRIPPER + 4, top)) for at in (-3.275, 3.275)]
    sides = [box(around(at, 8.15), across(y), (s.LEAF_ROOT - 1, top)) for at in (-2.025, 7.025)]
    return union([*(each - box(across(d.bore - 1), ANY, ANY) for each in ends), *sides])


def chamber(d: Sizes) -> Manifold:
    (x, y), (end, _), root = d.inside, d.outside, s.LEAF_ROOT
    blade = d.bore, d.bore + s.LEAF_THICK
    leaf = built(blocks.leaf(d)) + box((-7, s.LEAF_X[1]), blade, (root - 0.1, root + 6))
    # The lift comes to rest on these.
    stops = [
        hull(box(xs, (y - 0.01, y + 0.1), (s.FOOT, s.LIFT_BOTTOM)), box(xs, (y - 1.6, y), low))
        for xs in ((-x, 6 - x), (x - 6, x))
        for low in [(s.FOOT, s.LIFT_BOTTOM - 0.01)]
    ]
    # They stiffen the foot, on either side of the leaf.
    ribs = [
        hull(box(xs, (d.bore + 1.1, y + 0.1), (s.FOOT, 14)), box(xs, (y, y + 0.1), (s.FOOT, 24)))
        for xs in (around(s.LEAF_X[0] - 1.6, 2), around(s.LEAF_X[1] + 1.7, 2.0))
    ]
    ribs.append(box((-11, x - 6.2), (y + THIN - s.WALL, y + 0.1), (s.FOOT, 24)))
    tube = built(blocks.chamber(d)) - _between_fins(d)
    solid = union([tube, both_sides(union([leaf, *stops, *ribs])), _lettering(d)])
    (_, slot_y, low), (beam_x, beam_z) = seats.knob_screw(d).place.at, beams.stock(d)
    play = 2 * d.clearance
    spacer = seats.spacer_y(d)
    holes = [
        box((-FAR, -d.bore - 1), around(slot_y, M3.clear), (low - 2.2, low + s.LIFT_TRAVEL + 6.5)),
        box(around(beam_x, s.APERTURE + 1 + play), ANY, around(beam_z, s.APERTURE + 1 + play)),
        box((-FAR, -d.bore), (spacer[0] - play, spacer[1] + play), (-FAR, 24)),
        # The wall ends just past the levers' tips, and so misses the switches' cases.
        box((-FAR, s.LEVERS_REACH - end), (0, FAR), (-FAR, 4)),
        both_sides(box(across(4), (y - 1, FAR), around(CATCH_Z, 3.2))),
    ]
    return solid - union(holes)


def lift(d: Sizes) -> Manifold:
    x, y = (half - d.clearance for half in d.inside)
    low = s.LIFT_BOTTOM, s.LIFT_LEDGE - 0.5
    rear = both_sides(box((x - 5, x), (s.TONGUE + 2, y), low))
    front = box((0.9 - x, 10 - x), (-y, -s.TONGUE - 2), low)
    # A thumb meets the posts at the mouth, so each has a buttress, where no splat goes.
    behind, ahead = (
        hull(box(xs, (-y, 8.5 - y), low), box(xs, (-y, 2 - y), (0, s.LIFT_TOP)))
        for xs in ((x - 2, x), (0.9 - x, 2.9 - x))
    )
    screw = seats.knob_screw(d)
    slot = screw.nut_slot(KNOB_NUT_DEPTH, -90, d.clearance, Nut.LOCK_THICK, long=y)
    return (
        union([built(blocks.lift(d)), rear, front, both_sides(behind), ahead])
        - screw.way(12.6)
        - slot
    )


def knob(d: Sizes) -> Manifold:
    """Its key runs in the chamber's slot."""
    screw, end = seats.knob_screw(d), d.outside[0]
    x, low = (-end - KNOB_PROUD, -end - 0.01), screw.place.at[2] - 5
    solid = box(x, KNOB_Y, (low, low + 26))
    key = box((x[1] - 1, s.WALL - end), around(-blocks.KNOB_Y, M3.clear - 0.8), (low + 8, low + 11))
    grips = (box((-FAR, x[0] + 1), ANY, around(low + z, 1.6)) for z in (13, 17, 21))
    return solid + key - union(grips) - screw.way(4, sunk=4)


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
    return union([cap, slab(plug - grown(plug, -THIN), (top - s.PLUG, top + 0.1)), catches(d)])
