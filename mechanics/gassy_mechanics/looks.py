"""Her sides, her head and her udder. Each takes its colours from changes of filament, by height."""

from manifold3d import CrossSection, Manifold

from gassy_mechanics import beams, blocks, frame, rear, seats
from gassy_mechanics import sizes as s
from gassy_mechanics.bought import Eye
from gassy_mechanics.sizes import BELLY, HALF, SIDE, Sizes
from gassy_mechanics.solids import (
    ANY,
    FAR,
    Spot,
    across,
    disc,
    grown,
    hull,
    merged,
    oval,
    polar,
    prism,
    rectangle,
    rod_x,
    rod_y,
    slab,
    smoothed,
    stroke,
    union,
)

# Her coat is three white layers, through which the black shows as patches, hooves and an outline.
COAT = 0.6
SIDE_COLOURS = (0, "black"), (SIDE - COAT, "white")
LEG, HOOF = 33.0, 12.0
EARS, FACE, EYES, MUZZLE = 6.2, 9.4, 10.0, 14.0
HEAD_SCALE = 0.92
HEAD_COLOURS = (0, "black"), (EARS, "white"), (FACE, "black"), (EYES, "pink")


def _legs(d: Sizes) -> list[float]:
    """x of the middle of each."""
    return [d.hooves[0] + LEG / 2 + 3, d.hooves[1] - LEG / 2 - 1]


def silhouette(d: Sizes) -> CrossSection:
    """Her legs are too wide to be small parts, should one ever break."""
    body = frame.outline(d)
    # It walls the whole of the chute.
    haunch = disc((d.ramp(s.RAMP_BOTTOM) - 2, s.RAMP_BOTTOM + 20), 46) + disc(
        (d.rump - 14, -46), 28
    )
    legs = []
    for x, lean in zip(_legs(d), (0, 7), strict=True):
        foot = rectangle((x - LEG / 2 - 3, x + LEG / 2 + 1), (d.ground, d.ground + 6))
        ankle = disc((x, d.ground + 22), LEG)
        legs += [(foot + ankle).hull(), (ankle + disc((x + lean, BELLY + 8), LEG + 1)).hull()]
    return smoothed(merged([body, (haunch + disc((d.rump - 14, 0), 28)).hull(), *legs]), 3, 6)


def _blob(*spots: tuple[float, float, float]) -> CrossSection:
    return smoothed(merged(disc((x, z), 2 * radius) for x, z, radius in spots), 3, 9)


def _patches(d: Sizes) -> CrossSection:
    x, z = seats.speaker_at(d)
    return merged(
        [
            _blob(
                (x, z, 24),
                (x - 12, z + 24, 17),
                (x + 4, z + 30, 12),
                (x + 17, z + 20, 15),
                (x + 10, z - 20, 11),
            ),
            _blob((34, 2, 17), (48, 20, 15), (52, -8, 12), (22, -12, 10), (72, 14, 14)),
            _blob((-22, -42, 12), (-8, -46, 11), (-28, -58, 12)),
            _blob((10, 56, 12), (23, 52, 9)),
            _blob((d.chest + 4, -30, 13), (d.chest + 16, -22, 8)),
            _blob((30, -55, 8), (38, -50, 6)),
            rectangle(ANY, (-FAR, d.ground + HOOF)),
        ]
    )


def side(d: Sizes, which: int) -> Manifold:
    """The right-hand one is 1, and the left-hand one -1."""
    shape, coat = silhouette(d), HALF + SIDE - COAT
    solid = union(
        [
            prism(shape, (HALF, coat)),
            # A wider outline would be printed solid underneath.
            prism(smoothed(grown(shape, -s.THIN) - _patches(d), 0.8), (HALF, HALF + SIDE)),
        ]
    )
    axles = (
        rod_y(x, (0, HALF + seats.AXLE_SUNK), z, rear.bearing(d))
        for x, z in (seats.tail_axle(d), blocks.hinge(d))
    )
    eye = beams.stock_eyes(d)[0].put(beams.case(2 * d.clearance, (0, Eye.DEPTH + d.clearance)))
    # The stock beam's pocket is about as deep as her side, so it lies under a slight swelling.
    x0, _, z0, x1, deepest, z1 = eye.bounding_box()
    swelling = smoothed(grown(rectangle((x0, x1), (z0, z1)), 3), 7)
    solid += prism(swelling, (HALF, max(deepest + s.WALL, HALF + SIDE)))
    solid -= union([*axles, eye])
    if which > 0:
        levers = seats.flap_levers(d)
        tips = levers.width[0] + levers.screw_length
        solid -= rear.keeper(d) + prism(frame.mounts_room(d), (0, tips + 0.8))
        solid -= prism(frame.mount_slots(d), (0, HALF + seats.AXLE_SUNK))
    else:
        x, z = seats.speaker_at(d)
        grille = merged(
            stroke([(x + n, z - half), (x + n, z + half)], 2.6)
            for n, half in ((-14, 9), (-7, 15), (0, 17), (7, 15), (14, 9))
        )
        keys = grown(frame.cap_keys(d), d.clearance)
        solid -= prism(grille, ANY) + prism(keys, (0, HALF + seats.AXLE_SUNK))
        solid = solid.mirror((0, 1, 0))
        solid -= union(each.way(SIDE, sunk=SIDE) for each in seats.clamp_screws(d))
    return solid - union(each.way(SIDE, sunk=SIDE) for each in seats.side_screws(d, which))


def _mirrored(shape: CrossSection) -> CrossSection:
    return shape + shape.scale((-1, 1))


def _cushion(shape: CrossSection, top: float, rounding: float) -> Manifold:
    """A convex shape, with its top edge rounded off. A shallower slope would be printed solid."""
    rings = [polar((0, 0), rounding, degrees) for degrees in (0, 20, 40, 55)]
    return hull(
        *(slab(grown(shape, out - rounding), (0, top - rings[-1][1] + up)) for out, up in rings)
    )


def head(d: Sizes) -> Manifold:
    """It is drawn face up, about the point between her nostrils."""
    skull = (oval((0, 34), (28, 25)) + oval((0, 13), (30, 18))).hull()
    muzzle = oval((0, -2), (34, 21))
    ear = (oval((41, 37), (14, 9.5), -18) + disc((24, 42), 18)).hull()
    horn = (disc((15, 51), 17) + disc((22, 64), 8)).hull()
    eye: Spot = 12.4, 30.5
    pupils = _mirrored(oval(eye, (6, 7.8)))
    glints = merged(disc((x + 1.4, eye[1] + 2.8), 4.4) for x in across(eye[0]))
    patch = _blob((-14, 32.5, 12.5), (-18.5, 42, 9.5)) - oval((-eye[0], eye[1]), (8.4, 10.2))
    forelock = _blob((-2, 52, 5.4), (4.4, 50.5, 5.4), (1, 46.5, 3.4))
    marks = (pupils - glints + patch + forelock) ^ grown(skull, -2.4)
    smile = stroke([polar((0, 11), 24, degrees) for degrees in range(234, 307, 4)], 2.2)
    solid = union(
        [
            _cushion(skull, FACE, 4),
            slab(marks, (1, EYES)),
            _cushion(muzzle, MUZZLE, 7) - slab(smile, (MUZZLE - 1.6, FAR)),
            *(_cushion(each, EARS, 2) for each in _mirrored(ear).decompose()),
            *(_cushion(each, FACE, 3) for each in _mirrored(horn).decompose()),
        ]
    ) - slab(_mirrored(oval((42, 36.7), (9, 5), -18)), (EARS - 1, FAR))
    solid = solid.scale((HEAD_SCALE, HEAD_SCALE, 1))
    solid = solid.rotate((90, 0, -90)).translate((d.chest, 0, seats.HEAD_SCREWS[0][1]))
    for screw in seats.head_screws(d):
        _, y, z = screw.place.at
        nostril = hull(*(rod_x((-FAR, d.chest - MUZZLE + 1.6), y, z + n, 7.6) for n in (-1, 1)))
        solid -= screw.way(6, sunk=FAR) + nostril
    return solid


def battery_door(d: Sizes) -> Manifold:
    """Her udder. Its teats are too squat to snap."""
    screws, z = seats.door_screws(d), BELLY - seats.DOOR_THICK
    (front, back), width = seats.bay(d), across(HALF - d.clearance)
    plate = rectangle((front - 1.5, back + 1.5), width)
    plate += stroke([each.place.at[:2] for each in screws], 12)
    x = back - 27
    udder = _cushion(disc((0, 0), 44), 7, 8)
    teats = (_cushion(disc((a, b), 13.4), 12.4, 4) for a in across(8.4) for b in across(8.4))
    hanging = union([udder, *teats]).rotate((180, 0, 0)).translate((x, 0, z + 0.1))
    solid = slab(smoothed(plate, 2, 3), (z, BELLY)) + hanging
    return solid - union(each.way(4, sunk=20) for each in screws)
