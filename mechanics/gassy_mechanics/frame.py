"""The frame: her outline from chest to rump, and the walls and seats within.

It is printed lying on its right edge, so every seat grows from that edge or leans out of a wall,
and everything goes in from the left.
"""

import math

from manifold3d import CrossSection, Manifold

from gassy_common import circuit_board as board
from gassy_mechanics import beams, blocks, chamber, mechanism, rear, seats, springs
from gassy_mechanics.blocks import KNUCKLE, built
from gassy_mechanics.bought import M2, M3, Eye, Servo, Switch
from gassy_mechanics.seats import BAY_TOP, Levers
from gassy_mechanics.sizes import (
    BELLY,
    DECK_BOTTOM,
    HALF,
    RAMP_BOTTOM,
    RAMP_DEGREES,
    THIN,
    WALL,
    Sizes,
)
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
    polar,
    polygon,
    prism,
    rectangle,
    rod_y,
    sector,
    slab,
    stroke,
    union,
)

WIDTH = across(HALF)
BOSS, BOSS_DEEP, NUT_DEPTH = 8.4, 5.8, seats.SIDE_UNDER_HEAD + 2.2
LIP = 2.4
# Too shallow for a finger.
NOTCH_DEEP = 5.0
# A lead slides in with the deck, between it and the tie.
TIE_TOP, TIE_Y = DECK_BOTTOM - 4, 10.0
# The furthest that the chamber, however it is printed, pushes its levers' tips.
MOUNT_TRAVEL = 5.0
DOOR_NUT_DEPTH = seats.DOOR_THICK + 6.2


def outline(d: Sizes) -> CrossSection:
    big = seats.RUMP_ROUNDING
    corners = [
        disc((d.chest + 15, d.spine - 15), 30),
        disc((d.chest + 18, BELLY + 18), 36),
        disc((d.rump - big, d.spine - big), 2 * big),
        disc((d.rump - big, BELLY + big), 2 * big),
    ]
    return merged(corners).hull()


def notches(d: Sizes) -> dict[str, tuple[Spot, float]]:
    """The middle and height of each notch in a wall's left edge. Her side shuts leads in them."""
    back = seats.bay(d)[1] + THIN / 2
    return {
        "hood": ((d.socket[0] + THIN / 2, d.hood + 6), 5),
        "bay": ((back, BAY_TOP - 6), 4),
        # It runs up to the deck, because a strip of wall above it would snap off.
        "board": ((back, seats.BOARD_FACE + 12), 16),
    }


def _skin(d: Sizes) -> Manifold:
    """It ends at the ramp, and above the flap."""
    (x, z), back = blocks.hinge(d), d.chute_back
    exit_ = polygon(
        [(d.ramp(-30) - 1, -30), (d.ramp(-80) - 1, -80), (FAR, -80), (FAR, z + 9), (x, z + 9)]
    )
    skin = outline(d) - grown(outline(d), -WALL) - exit_
    floor = stroke([(back + THIN / 2, z + 5), (x, z + 6.7), (d.rump - 0.8, z + 9.4)], THIN)
    socket = rectangle((d.socket[0], d.socket[0] + THIN), (d.hood, d.spine - 1))
    front, rear_wall = seats.bay(d)
    bay = rectangle((front - THIN, rear_wall + THIN), (BELLY, BAY_TOP + THIN))
    bay += rectangle((rear_wall, rear_wall + THIN), (BELLY, TIE_TOP))
    bay_hole = rectangle((front, rear_wall), (-FAR, BAY_TOP))
    shape = merged([skin, floor, socket, bay]) - bay_hole
    # The physics needs a thicker ramp than she does.
    thick = WALL / math.sin(math.radians(RAMP_DEGREES))
    spare = polygon(
        [(d.ramp(z) - x, z) for x, z in ((thick, -4), (thick, -FAR), (5, -FAR), (5, -4))]
    )
    # The cell holder needs no more of a roof than this.
    open_ = box((front - 2, rear_wall), (-FAR, -14), (BELLY + WALL, 0))
    open_ += box((front + 11, rear_wall - 11), (-FAR, HALF - 9), (BELLY + WALL, 0))
    walls = prism(shape, WIDTH) - open_ + (built(blocks.frame(d)) - prism(spare, ANY))
    # A hand that goes for a splat meets this, and not a sharp edge.
    way = 90 - RAMP_DEGREES
    middle = polar((d.ramp(RAMP_BOTTOM), RAMP_BOTTOM), -LIP, way)
    walls += prism(sector(middle, (LIP - WALL, LIP), (way - 170, way + 20)), WIDTH)
    return (walls ^ box(ANY, WIDTH, ANY)) - rod_y(x, ANY, z, 2 * (KNUCKLE + d.clearance))


def _bosses(d: Sizes) -> Manifold:
    solids = []
    inside = prism(grown(outline(d), -0.4), WIDTH)
    for at, free in seats.bosses(d):
        wall = polar(at, -4.6, free)
        shape = (
            disc(at, BOSS) + stroke([polar(wall, 3, free + 90), polar(wall, 3, free - 90)], 1)
        ).hull()
        left = hull(
            prism(shape, (-HALF, BOSS_DEEP - HALF)),
            prism(shape - disc(polar(at, 20, free), 48), (-HALF, BOSS_DEEP + 6 - HALF)),
        )
        # With no nut to hold, this one is four lines of plastic round its hole.
        right = disc(at, M3.pilot + 4 * THIN) + stroke([at, wall], 3 * THIN)
        # Its bracket is two cheeks, on which the nut lies.
        left -= prism(
            stroke([polar(at, -1.4, free), polar(at, 9, free)], 4.4), (BOSS_DEEP - HALF - 1.4, 0)
        )
        solids += [left, prism(right, (HALF - BOSS_DEEP, HALF))]
    x = d.chest + 1
    for y, z in seats.HEAD_SCREWS:
        pad = box((x, x + 7.6), around(y, 7), around(z, 7))
        solids.append(hull(pad, box((x, x + 0.5), (y, y + 11), around(z, 7))))
    # Her head is a handle, so a rib takes its pull. The gate's way in leaves no room for another.
    y = seats.HEAD_SCREWS[1][0]
    root = box((x - 0.5, x), around(y + 14, 3), (mechanism.CROSSBAR_TOP + 1, d.spine))
    solids.append(hull(root, box((x + 13, x + 13.1), around(y + 1, 3), (20, d.spine))))
    for screw in seats.door_screws(d):
        x, y, _ = screw.place.at
        pad = box(around(x, 10.4), around(y, 10), (BELLY, BELLY + 10.4))
        bracket = hull(pad, box(around(x, 10.4), (y, y + 15), (BELLY, BELLY + 1)))
        solids.append(bracket - box(around(x, 10.4 - 2 * WALL), (y + 5, FAR), ANY))
    return union(solids) ^ inside


def _shelves(d: Sizes) -> Manifold:
    """The grooves for the board and the deck."""
    front, back, gap = d.chest + WALL - 0.1, seats.bay(d)[1] + 0.1, d.clearance / 2
    under, over = seats.BOARD_FACE - board.THICK - gap, seats.BOARD_FACE + gap
    ends = (front, seats.board_corner(d)[0] + 1.5), (back - d.clearance / 2 - 1.6, back)
    shapes = [rectangle(x, z) for x in ends for z in ((under - THIN, under), (over, over + THIN))]
    low = DECK_BOTTOM - WALL, DECK_BOTTOM
    shapes += [
        rectangle((front, seats.board_corner(d)[0] + board.RAIL), low),
        rectangle((d.edge - 3, d.ramp(low[1]) - 0.5), low),
    ]
    top = mechanism.CROSSBAR_TOP + gap
    hold = box((front, front + 4), (d.deck + 1, HALF), (top, top + WALL))
    # It steers the chamber's foot past the hinges of its switches' levers.
    x, root = -d.socket[0], d.spine - 0.5
    wedge = polygon([(x, 31), (x, root), (x - 5.2, root), (x - WALL, 31)])
    guide = prism(wedge, (d.socket[1] - 5, HALF))
    # The chamber's switches push the deck against the ramp, and this holds the ramp.
    span = back, d.ramp(TIE_TOP) - 0.5
    tie = box(span, (TIE_Y, HALF), (TIE_TOP - WALL, TIE_TOP))
    tie += box(span, (HALF - WALL, HALF), (TIE_TOP - 6, TIE_TOP))
    return union([prism(merged(shapes), WIDTH), hold, guide, tie])


def _socket_ribs(d: Sizes) -> Manifold:
    """Beside the socket her back is two strips, which a thumb would break out."""
    x, y, top = d.socket[0], d.socket[1], d.spine - 0.5
    strip = box((-x - 14, x + THIN), (y, HALF), (top - 0.4, top))
    return both_sides(hull(strip, box((-x - 4, x + THIN), (HALF - THIN, HALF), (top - 5.4, top))))


def _servo_posts(d: Sizes) -> Manifold:
    middle, z = seats.servo_middle(d), d.shaft[1]
    height = z - 4, d.spine - 0.5
    y, length = seats.FLANGE_Y[1], Servo.FLANGE_LENGTH + 1
    # They lean out of her spine, and leave room behind them for its lead.
    posts = hull(
        box(around(middle, length), (y, y + 5.6), height),
        box(around(middle, length), (y, y + 13), (d.spine - 1, d.spine - 0.5)),
    )
    return posts - box(around(middle, Servo.LENGTH + d.clearance), ANY, ANY)


def _plate(levers: Levers) -> CrossSection:
    return stroke([levers.spot(x, 0) for x in across(Switch.HOLES_APART / 2)], 5)


def chamber_mount(d: Sizes) -> tuple[Spot, Spot]:
    """The root and the end of its spring."""
    (x, z), spring = seats.chamber_levers(d).spot(-Switch.LENGTH / 2 - 2, -3), springs.CHAMBER_MOUNT
    return (x, z + spring.length), (x, z)


def flap_mount(d: Sizes) -> tuple[Spot, Spot]:
    levers, start = seats.flap_levers(d), -Switch.LENGTH / 2 - 2
    return levers.spot(start - springs.FLAP_MOUNT.length, 0), levers.spot(start, 0)


def mounts(d: Sizes) -> Manifold:
    solids = []
    room = grown(outline(d), -0.4) - rectangle(seats.bay(d), (-FAR, BAY_TOP))
    for levers, (root, end), spring, anchor in (
        (seats.chamber_levers(d), chamber_mount(d), springs.CHAMBER_MOUNT, (0, 10)),
        (seats.flap_levers(d), flap_mount(d), springs.FLAP_MOUNT, (-6, -4)),
    ):
        y, plate = (HALF - spring.width, HALF), _plate(levers)
        foot = stroke([root, (root[0] + anchor[0], root[1] + anchor[1])], 3.4)
        solids += [
            prism((stroke([root, end], spring.thick) + foot) ^ room, y),
            prism((plate + disc(end, spring.thick)).hull(), (levers.width[1], HALF)),
        ]
    levers, at = seats.tail_lever(d), seats.tail_axle(d)
    plate = _plate(levers)
    web = stroke([levers.spot(0, 0), (levers.spot(0, 0)[0], d.hood + 0.6)], WALL)
    top, blade = levers.width[1], stroke([levers.spot(x, 0) for x in (-6, 6)], THIN)
    seat = hull(prism(plate, (top, top + 6.4)), prism(blade, (top, top + 9)))
    pillar = seat, prism(blade + web, (top, HALF))
    # The drum's two ends meet this, with the tail up and with it down.
    ends = rear.DRUM[1], rear.DRUM[0] - seats.TAIL_LIFT + 360
    stop = sector(at, (18.7, seats.TAIL_DRUM - 0.5), ends)
    x, z = polar(at, 19, ends[1] - 24)
    stop += stroke([(x, z), (x, d.hood + 1)], 1.8)
    solids += [*pillar, prism(stop, (1, HALF))]
    return union(solids)


def _bearing(d: Sizes) -> CrossSection:
    """For the tail's axle, on a stalk from her rump."""
    at = seats.tail_axle(d)
    ring = disc(at, rear.bearing(d) + 2 * WALL) + stroke([at, polar(at, 4.4, 20)], 2.5)
    return ring - disc(at, rear.bearing(d))


def _tail_lug(d: Sizes) -> Manifold:
    """Beside the tail, where the axle would break under a pull."""
    at, y = seats.tail_axle(d), seats.TAIL_THICK / 2 + d.clearance
    root = stroke([polar(at, 5.4, 20 + way) for way in across(30)], 0.8) ^ outline(d)
    lug = hull(prism(_bearing(d) + root, (y, y + 3)), prism(root, (y, y + 10)))
    return lug - rod_y(at[0], ANY, at[1], rear.bearing(d))


def mounts_room(d: Sizes) -> CrossSection:
    """What her right side must stand clear of, so that each door's spring and screws are free."""
    return merged(
        stroke([*mount, *(each.place.at[::2] for each in levers.screws())], 10)
        for mount, levers in (
            (chamber_mount(d), seats.chamber_levers(d)),
            (flap_mount(d), seats.flap_levers(d)),
        )
    ) ^ grown(outline(d), -3)


def mount_slots(d: Sizes) -> CrossSection:
    """In her right side. The chamber's switches' screws end in them, so that a finger in the
    empty socket cannot bend their spring until it snaps."""
    (x, root), (_, end) = chamber_mount(d)
    pivot = x, root + (end - root) / 3
    tip = seats.chamber_levers(d).spot(Switch.TIP, Switch.PRESSED)
    swing = math.degrees(MOUNT_TRAVEL / (pivot[1] - tip[1]))
    slots = []
    for screw in seats.chamber_levers(d).screws():
        at = screw.place.at[::2]
        way = math.degrees(math.atan2(at[1] - pivot[1], at[0] - pivot[0]))
        ends = [polar(pivot, math.dist(at, pivot), way - turn) for turn in (0, swing)]
        slots.append(stroke(ends, M2.clear + 1.2))
    return merged(slots)


def _eye_seats(d: Sizes) -> Manifold:
    """Each is a sleeve, open to the left, that leans out of the chute's wall."""
    sleeves = []
    for place in beams.drop_eyes(d):
        sleeve = place.put(beams.case(THIN + d.clearance / 2, (-2.9, 8 + d.clearance + THIN)))
        root = place.put(beams.case(THIN + d.clearance / 2, (-2.9, -2))).translate((0, 9, 0))
        # Its bracket is two cheeks.
        between = place.put(
            box((-FAR, Eye.LED_FROM_END), ANY, across(Eye.WIDTH / 2 + d.clearance / 2))
        ).translate((0, 20 + d.clearance + THIN, 0))
        between ^= box(ANY, (Eye.LED_FROM_END + d.clearance + THIN, FAR), ANY)
        sleeves.append((hull(sleeve, root) - between) ^ box(ANY, (-7, HALF), ANY))
    ramp_side = polygon(
        [
            (d.ramp(0) - 0.5, 0),
            (d.ramp(-60) - 0.5, -60),
            (d.chute_back + 0.2, -60),
            (d.chute_back + 0.2, 0),
        ]
    )
    return (union(sleeves) - prism(ramp_side, ANY)) ^ prism(outline(d), ANY)


def _holes(d: Sizes) -> Manifold:
    (x, z), half = seats.tail_axle(d), seats.TAIL_THICK / 2 + d.clearance
    window = disc((x, z), 2 * (seats.TAIL_DRUM + d.clearance)) - grown(outline(d), -WALL - 1)
    _, usb_y, usb_z = seats.on_board(d, board.USB)
    _, led_y, _ = seats.on_board(d, board.LED)
    usb = (
        (led_y - 2, usb_y + board.USB_PLUG_WIDTH / 2 + 1),
        around(usb_z, board.USB_PLUG_HEIGHT + 2),
    )
    holes = [
        slab(grown(chamber.outline(d), d.clearance), (d.spine - WALL - 1, FAR)),
        prism(window, (-FAR, half)),
        box((-FAR, d.chest + WALL + 0.1), *usb),
        rear.prong(d, spare=0.8),
        *(beams.channel(each, d.clearance) for each in beams.drop_eyes(d)),
        *(beams.aperture(each) for each in beams.drop_eyes(d)),
    ]
    for (at_x, at_z), tall in notches(d).values():
        holes.append(box(around(at_x, 5), (-FAR, NOTCH_DEEP - HALF), around(at_z, tall)))
    pilots = [*seats.side_screws(d, 1), *seats.head_screws(d), *seats.servo_screws(d)]
    for levers in (seats.chamber_levers(d), seats.flap_levers(d), seats.tail_lever(d)):
        pilots += levers.screws()
    holes += [each.pilot() for each in pilots]
    for screw, (_, free) in zip(seats.side_screws(d, -1), seats.bosses(d), strict=True):
        holes += [screw.way(8.6), screw.nut_slot(NUT_DEPTH, free, d.clearance)]
    for screw in seats.door_screws(d):
        # The lock nut that keeps the screw in the door has room to turn.
        x, y, _ = screw.place.at
        lock = box(around(x, 7.8), around(y, 7.8), (BELLY - 1, BELLY + 4.8))
        holes += [screw.way(13), lock, screw.nut_slot(DOOR_NUT_DEPTH, 90, d.clearance)]
    return union(holes)


def _cap(d: Sizes) -> tuple[CrossSection, CrossSection]:
    """Its skin, and the brace between that skin's ends, without which they would snap off."""
    window = disc(seats.tail_axle(d), 2 * seats.TAIL_DRUM + d.clearance)
    skin = (outline(d) - grown(outline(d), -WALL)) ^ window
    whole = (skin + _bearing(d)).hull()
    return skin, (whole - grown(whole, -WALL)) ^ grown(outline(d), 0.1 - WALL)


def cap_keys(d: Sizes) -> CrossSection:
    """Two lengths of the brace run on into her left side, or the cap would turn on the axle."""
    at = seats.tail_axle(d)
    return _cap(d)[1] ^ (disc(at, 29) - disc(at, 13))


def rump_cap(d: Sizes) -> Manifold:
    """It closes the rump to the left of the tail, where the frame could not bridge a curve."""
    y = -HALF, -seats.TAIL_THICK / 2 - d.clearance
    keys = prism(cap_keys(d), (0.6 - HALF - seats.AXLE_SUNK, 1 - HALF))
    return prism(merged([*_cap(d), _bearing(d)]), y) + keys


def frame(d: Sizes) -> Manifold:
    solids = [each(d) for each in (_skin, _bosses, _shelves, _servo_posts, mounts, _eye_seats)]
    return union([*solids, _socket_ribs(d), _tail_lug(d)]) - _holes(d)
