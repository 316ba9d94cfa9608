"""The spinner and the boots. Each lies about its own origin, as it is printed."""

from manifold3d import Manifold

from gassy_mechanics.blocks import Block, block
from gassy_mechanics.bought import M3
from gassy_mechanics.sizes import WALL
from gassy_mechanics.solids import (
    ANY,
    FAR,
    across,
    both_sides,
    disc,
    grown,
    hull,
    merged,
    oval,
    polar,
    polygon,
    rectangle,
    rod_z,
    slab,
    smoothed,
    stroke,
    union,
)

COLOURS = ("red", "blue", "green", "purple")
DIAL, DIAL_THICK, MARKS_AT = 60.0, 1.0, 21.5
# Each colour is two layers, and a mark rises as far as its own colour.
STEP = 0.4
SPINNER_COLOURS = ((0, "white"), *((DIAL_THICK + n * STEP, c) for n, c in enumerate(COLOURS)))
HUB_TOP, ARROW_THICK, SCREW_SUNK = 5.0, 4.6, 2.4
BOOT_LENGTH, BOOTS_WIDTH, BOOT_TALL, TOE_TALL, SHAFT = 35.0, 34.0, 20.0, 7.0, 17.0
# From her hind hooves to the boots' heels. They stand with their backs to her.
BOOTS_BEHIND = 70.0


def spinner() -> Manifold:
    """A spot for each colour, a cross for a miss, and rings of every colour for anyone."""
    at = [polar((0, 0), MARKS_AT, 60 * n) for n in range(6)]
    cross = stroke([(-4, -4), (4, 4)], 2.5) + stroke([(-4, 4), (4, -4)], 2.5)
    lines = merged(stroke([(0, 0), polar((0, 0), DIAL / 2 - 1, 30 + 60 * n)], 1) for n in range(6))
    marks = [(disc(at[n], 12) + disc(at[5], 14.5 - 3.5 * n), n) for n in range(len(COLOURS))]
    marks.append((cross.rotate(60).translate(at[4]) + lines, 0))
    raised = (slab(shape, (0, DIAL_THICK + (n + 1) * STEP)) for shape, n in marks)
    hub = hull(rod_z(0, 0, (0, 4.2), 13), rod_z(0, 0, (0, HUB_TOP), 7))
    sunk = rod_z(0, 0, (-1, SCREW_SUNK), M3.head + 0.6)
    dial = union([rod_z(0, 0, (0, DIAL_THICK), DIAL), hub, *raised])
    return dial - sunk - rod_z(0, 0, ANY, M3.clear)


def arrow() -> Manifold:
    """Its round end is as heavy as its point, so that it favours no sector on a sloping table."""
    point = polygon([(35, 0), (11, 11), (11, -11)])
    shape = smoothed(point + rectangle((-17, 13), across(6)) + disc((-18.5, 0), 18), 2.5, 2)
    return slab(shape, (HUB_TOP, HUB_TOP + ARROW_THICK)) - rod_z(0, 0, ANY, M3.clear + 0.2)


def boots() -> Manifold:
    """A pair, joined, with the heels at x = 0. Their soles are flat, to take hook tape."""
    y, r = BOOTS_WIDTH / 4 - 0.4, SHAFT / 2
    leg = oval((r, y), (r, y + 0.8))
    sole = (leg + oval((BOOT_LENGTH - 9, y), (9, y + 0.8))).hull()
    foot = hull(slab(sole, (0, TOE_TALL - 3)), slab(grown(sole, -2), (0, TOE_TALL)))
    cuff = hull(
        slab(leg, (BOOT_TALL - 2, BOOT_TALL)), slab(grown(leg, 0.8), (BOOT_TALL - 1.2, BOOT_TALL))
    )
    inside = slab(grown(leg, -WALL), (TOE_TALL, FAR))
    return both_sides(union([slab(leg, (0, BOOT_TALL)), foot, cuff])) - both_sides(inside)


def boot_blocks() -> list[Block]:
    width = across(BOOTS_WIDTH / 2)
    return [block((0, SHAFT), width, (0, BOOT_TALL)), block((0, BOOT_LENGTH), width, (0, TOE_TALL))]
