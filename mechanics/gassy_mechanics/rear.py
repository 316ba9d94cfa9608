"""The tail, the flap and its button, and the axle that each turns on. All are down and shut."""

from manifold3d import CrossSection, Manifold

from gassy_mechanics import blocks, seats, springs
from gassy_mechanics import sizes as s
from gassy_mechanics.blocks import KNUCKLE, built
from gassy_mechanics.bought import Nut
from gassy_mechanics.seats import AXLE, TAIL_DRUM, TAIL_LIFT, TAIL_THICK
from gassy_mechanics.sizes import HALF, Sizes
from gassy_mechanics.solids import (
    ANY,
    FAR,
    Spot,
    across,
    around,
    box,
    disc,
    grown,
    hexagon_z,
    hull,
    oval,
    polar,
    prism,
    rod_x,
    rod_y,
    rod_z,
    sector,
    smoothed,
    stroke,
    turned,
    union,
)

# With the tail up, its drum runs between these directions. The rest is cut away inside her.
DRUM = -90.0, 171.0
BUTTON_NUT_DEPTH = 6.6


def axle(at: Spot) -> Manifold:
    """It has eight sides, so that it prints lying down."""
    length = across(HALF + seats.AXLE_SUNK - 0.5)
    return rod_z(0, 0, length, AXLE, 8).rotate((90, 22.5, 0)).translate((at[0], 0, at[1]))


def bearing(d: Sizes) -> float:
    return AXLE + d.clearance


def _tail_shape() -> CrossSection:
    """Down, about its axle."""
    shank = stroke(
        [(10, -0.4), *(polar((22, -16), 15, a) for a in range(90, -1, -15)), (37, -40)], 9
    )
    tuft = (oval((37.5, -50), (11, 12)) + disc((41, -69), 8)).hull()
    drum = sector((0, 0), (0, TAIL_DRUM), (DRUM[0] - TAIL_LIFT, DRUM[1] - TAIL_LIFT))
    return drum + disc((0, 0), AXLE + 5) + smoothed(shank + tuft, 1, 6)


def finger(d: Sizes) -> Manifold:
    """The spring that presses the tail's switch."""
    spring, half = springs.TAIL_FINGER, TAIL_THICK / 2
    leaf = stroke([polar((0, 0), 9.6, DRUM[0] + 12), (-9, -8.4), seats.FINGER_TIP], spring.thick)
    leaf += disc(seats.FINGER_TIP, seats.FINGER_BALL)
    return prism(
        leaf.rotate(-TAIL_LIFT).translate(seats.tail_axle(d)), (-half, spring.width - half)
    )


def tail(d: Sizes) -> Manifold:
    """The drum fills its opening at every angle, so there is no gap to pinch in."""
    x, z = seats.tail_axle(d)
    solid = prism(_tail_shape(), across(TAIL_THICK / 2)) - rod_y(0, ANY, 0, bearing(d))
    return solid.translate((x, 0, z)) + finger(d)


def prong(d: Sizes, spare: float = 0) -> Manifold:
    """The frame's slot for it is too narrow for a finger."""
    radius, way = seats.prong(d)
    shape = sector(blocks.hinge(d), (radius, radius + seats.PRONG_THICK), (way, way + 36))
    return prism(grown(shape, spare), (blocks.cheek_y(d) - spare, HALF + spare - d.clearance))


def flap(d: Sizes) -> Manifold:
    (x, z), edge = blocks.hinge(d), HALF - d.clearance
    # This lug stops it before it can close on her rump.
    lug = prism(sector((x, z), (1, KNUCKLE + 2), (-45, -12)), (edge - 16, edge))
    knuckle = rod_y(x, across(edge), z, 2 * KNUCKLE)
    solid = union([built(blocks.flap(d)), knuckle, lug, prong(d)])
    screw = seats.button_screw(d)
    z_span = -BUTTON_NUT_DEPTH - Nut.LOCK_THICK - d.clearance, -BUTTON_NUT_DEPTH
    pocket = screw.place.put(hexagon_z(0, 0, z_span, Nut.FLATS + d.clearance).rotate((0, 0, 90)))
    # Its nut goes in from her right, out of the splats' way.
    pocket = hull(pocket, pocket.translate((0, 10, 0)))
    # It bears on the axle only at its ends, and a cone leads the axle into each.
    waist = rod_y(x, across(edge - 10), z, 2 * (KNUCKLE - s.THIN))
    hollow = hull(waist, rod_y(x, across(edge - 8), z, bearing(d)))
    holes = [rod_y(x, ANY, z, bearing(d)), hollow, screw.way(13), pocket]
    return solid - union(holes) - box(ANY, ANY, (-FAR, s.FLAP_BOTTOM))


def button(d: Sizes, shut: bool = True) -> Manifold:
    """Its short end turns into a slot in her right side, against the switches' spring."""
    screw, (y, z) = seats.button_screw(d), seats.BUTTON_AT
    face = d.chute_back + s.CLEARANCE + blocks.FLAP_THICK + 0.2
    x = face, face + seats.BUTTON_THICK
    bar = hull(rod_x(x, 0, 0, 13), rod_x(x, HALF + 2.6 - y - 4, 0, 8), rod_x(x, -10, 0, 13))
    bar = bar.rotate((0 if shut else 90, 0, 0)).translate((0, y, z))
    return bar - screw.way(4, sunk=4)


def keeper(d: Sizes) -> Manifold:
    x0, _, _, x1, _, _ = button(d).bounding_box()
    x = x0 - 2 * d.clearance, x1 + d.clearance / 2
    return box(x, (0, HALF + 3.2), around(seats.BUTTON_AT[1], 17))


def tail_at(d: Sizes, solid: Manifold, lift: float) -> Manifold:
    return turned(solid, seats.tail_axle(d), lift * TAIL_LIFT)
