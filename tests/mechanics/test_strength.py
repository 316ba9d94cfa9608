"""Nothing that a child can reach snaps, or comes loose, as a small part."""

import math
from functools import cache, partial
from itertools import pairwise, product
from statistics import harmonic_mean

import numpy as np
import pytest

from gassy_mechanics import blocks, cow, frame, looks, rear, seats, sizes, springs
from gassy_mechanics.bought import M3, Nut, Servo
from gassy_mechanics.sizes import HALF, PRINT_ERROR, SMALL_PARTS_CYLINDER, Sizes
from gassy_mechanics.solids import (
    ANY,
    FAR,
    both_sides,
    box,
    grown,
    hexagon_z,
    rod_y,
    rod_z,
    triangles,
    turned,
    union,
)
from support.printed import ALL_BUILDS, BUILDS, CARRIED, CREEP_MPA, PROBES, Room, bent, overlaps

# A hard sideways push with a thumb, and what printed PLA bears across its layers.
PUSH_N, STRENGTH_MPA = 50, 35
SHEAR_MPA = STRENGTH_MPA / 2
SKIN_MM, STRIDE_MM = 1.2, 2.5
# A thumb cannot get a purchase on anything shorter.
STUB_MM = 4
# The least that the standard lets an M3 nut be across its flats.
SMALLEST_NUT = 5.32


def is_small(solid):
    """Whether it may fit the cylinder, whose floor slopes from 25 to 57 mm deep."""
    low, high = np.reshape(solid.bounding_box(), (2, 3))
    _, middle, longest = sorted(high - low)
    return middle < SMALL_PARTS_CYLINDER and longest < 57.1


def stress(shape, reach, skin_mm=SKIN_MM):
    """At a break of this shape, counting only its skin, when it is bent its weakest way."""
    skin = shape - grown(shape, -skin_mm)
    corners, faces = triangles(skin.extrude(1))
    tops = corners[faces][(corners[faces][:, :, 2] > 0.5).all(axis=1)][:, :, :2]
    a, b = tops[:, 1] - tops[:, 0], tops[:, 2] - tops[:, 0]
    areas = np.abs(a[:, 0] * b[:, 1] - a[:, 1] * b[:, 0]) / 2
    # The middles of a triangle's edges integrate a square exactly.
    spots = ((tops + np.roll(tops, 1, axis=1)) / 2).reshape(-1, 2)
    weights = np.repeat(areas / 3, 3)
    spots -= np.average(spots, axis=0, weights=weights)
    moments, ways = np.linalg.eigh((spots.T * weights) @ spots)
    return PUSH_N * reach * np.abs(spots @ ways[:, 0]).max() / moments[0]


def weak_ends(solid, held=None):
    """Each end that a push would snap off as a small part. What has `held` in it stays on."""
    weak = []
    for turn in ((0, 0, 0), (180, 0, 0), (90, 0, 0), (-90, 0, 0), (0, 90, 0), (0, -90, 0)):
        posed = solid.rotate(turn)
        first, last = posed.bounding_box()[2::3]
        held_z = -FAR if held is None else np.mean(held.rotate(turn).bounding_box()[2::3])
        worst = {}
        for z in np.arange(first + 0.37, last, STRIDE_MM):
            if z < held_z - STRIDE_MM:
                continue
            for end in posed.trim_by_plane((0, 0, 1), z).decompose():
                tip = triangles(end)[0]
                reach, root = tip[:, 2].max() - z, end.slice(z + 0.01)
                if reach > STUB_MM and root.area() > 1:
                    key = tuple(tip[tip[:, 2].argmax()].round())
                    # A thumb's force is spread over its last few mm.
                    mpa = stress(root, reach - 3)
                    if mpa > worst.get(key, (STRENGTH_MPA,))[0]:
                        worst[key] = mpa, end.rotate(np.negative(turn))
        weak += [end for _, end in worst.values() if is_small(end)]
    return weak


def weak_spans(solid):
    """Each length, joined at both ends, that a push would break out as a small part."""
    weak = []
    for turn, length in product(((0, 0, 0), (90, 0, 0), (0, 90, 0)), range(10, 57, 9)):
        posed = solid.rotate(turn)
        first, last = posed.bounding_box()[2::3]
        for z in np.arange(first + 0.37, last - length, STRIDE_MM):
            for span in filter(is_small, (posed ^ box(ANY, ANY, (z, z + length))).decompose()):
                # It must break at each end, and on both sides of its middle.
                breaks = [span.slice(z + length * at) for at in (0.001, 0.5, 0.5, 0.999)]
                mpa = (stress(each, length / 8) for each in breaks)
                if min(each.area() for each in breaks) > 1 and harmonic_mean(mpa) > STRENGTH_MPA:
                    weak.append(span.rotate(np.negative(turn)))
    return weak


def places(solids):
    return [np.round(each.bounding_box()).tolist() for each in solids]


def holders(d):
    """Each part that is small already, and what keeps it on."""
    return {
        "knob": seats.knob_screw(d).solid(),
        "button": seats.button_screw(d).solid(),
        "rump-cap": rear.axle(seats.tail_axle(d)) ^ frame.rump_cap(d).hull(),
        "arrow": seats.arrow_screw().solid(),
    }


OUTSIDE = (
    *("left-side", "right-side", "head", "tail", "flap", "button", "rump-cap", "battery-door"),
    *("spinner", "arrow", "boots"),
)


@pytest.mark.parametrize(
    ("name", "d"),
    [(name, Sizes()) for name in OUTSIDE] + [(name, d) for name in CARRIED for d in BUILDS],
    ids=str,
)
def test_nothing_that_a_child_can_reach_snaps_off_as_a_small_part(name, d):
    solid, held = cow.parts(d)[name].solid, holders(d).get(name)
    if name == "tail":
        # Its finger is tried with her insides.
        solid -= rear.finger(d)
    assert not is_small(solid) or held is not None
    assert places(weak_ends(solid.simplify(0.1), held if is_small(solid) else None)) == []
    if name == "chamber":
        # Its leaves bend until they lie on its wall.
        solid -= both_sides(blocks.built(blocks.leaf(d)))
    assert places(weak_spans(solid.simplify(0.1))) == []


def test_a_push_on_a_hoof_does_not_break_her_leg():
    d = Sizes()
    side = cow.parts(d)["left-side"].solid
    for z in np.linspace(d.ground + 15, sizes.BELLY - 15, 4):
        legs = side.slice(z).decompose()
        assert len(legs) == 2
        # Her sides lie flat on the bed, so their faces are only three layers thick.
        assert max(stress(leg, z - d.ground, skin_mm=0.6) for leg in legs) < STRENGTH_MPA, z


def test_that_search_finds_a_thin_teat():
    assert weak_ends(box((0, 40), (0, 40), (0, 5)) + box((18, 23), (18, 23), (0, 25)))


def test_that_search_finds_a_thin_bridge():
    plate = box((0, 60), (0, 60), (0, 1.1))
    assert weak_spans(plate - box((6, 54), (7, 45), ANY))
    assert not weak_spans(plate)


@cache
def weak_insides(d):
    solids = {name: part.solid for name, part in cow.parts(d).items() if name in cow.assembled(d)}
    levers = seats.chamber_levers(d)
    screws = union(each.solid() for each in levers.screws())
    held = {"spacer": screws, "arm": seats.horn_screw(d).solid()}
    # The spacer is clamped between the switches.
    solids["spacer"] += levers.cases().hull()
    inside = solids.keys() - {*OUTSIDE, *CARRIED} | {"tail"}
    solids = {name: solids[name].simplify(0.1) for name in inside}
    weak = {n: weak_ends(each, held.get(n)) + weak_spans(each) for n, each in solids.items()}
    # Those screws' spring has a stop, which is tried below.
    weak["frame"] = [end for end in weak["frame"] if end.min_gap(screws, 1) > 0.5]
    return weak


@pytest.mark.parametrize(
    ("d", "without", "flap", "tail"),
    [(d, CARRIED, at, at) for d in BUILDS for at in (0, 1)] + [(Sizes(), (), 1, 0.5)],
    ids=str,
)
def test_no_probe_reaches_anything_inside_her_that_would_snap(d, without, flap, tail):
    weak = dict(weak_insides(d))
    # So it does not matter where these are in their travel.
    assert places(weak["gate"] + weak["arm"]) == []
    weak["tail"] = [rear.tail_at(d, end, tail) for end in weak["tail"]]
    ends = [end for some in weak.values() for end in some]
    # The board's parts are drawn as one block, but a finger can pass between them.
    room = Room(d, (*without, "board"), flap=flap, tail=tail)
    for probe in PROBES.values():
        reached = partial(room.reached_by, probe)
        assert not reached(union(ends)), next(filter(reached, ends)).bounding_box()
    assert room.reached_by(PROBES["B"], cow.parts(d)["deck"].solid)


@pytest.mark.parametrize("d", BUILDS, ids=str)
def test_the_chambers_switches_meet_a_stop_before_their_spring_snaps(d):
    levers, spring, side = seats.chamber_levers(d), springs.CHAMBER_MOUNT, looks.side(d, 1)
    screws = union(each.solid() for each in levers.screws())

    def stopped(mm):
        return (bent(levers, frame.chamber_mount(d), mm)(screws) ^ side).volume() > 0.01

    snaps_mm = STRENGTH_MPA / spring.mpa(1)
    assert stopped(snaps_mm)
    assert stopped(-snaps_mm)
    # They are free wherever the chamber may bend it, which is never so far that it would creep.
    assert not any(map(stopped, np.linspace(-2 * PRINT_ERROR, CREEP_MPA / spring.mpa(1), 8)))


@pytest.mark.parametrize("d", BUILDS, ids=str)
def test_no_strip_of_the_chambers_wall_stands_alone_beside_the_knobs_slot(d):
    # Such a strip may be too long for the search for spans, and still snap into small parts.
    solid = cow.parts(d)["chamber"].solid
    alone = [
        z
        for z in np.arange(sizes.FOOT + 0.3, sizes.CHAMBER_TOP, 0.5)
        for x0, y0, x1, y1 in (piece.bounds() for piece in solid.slice(z).decompose())
        if x0 < -d.inside[0] and max(x1 - x0, y1 - y0) < 10
    ]
    assert max(alone, default=0) - min(alone, default=0) < STUB_MM


def test_the_knobs_floor_bears_a_pull_on_its_screw():
    d = Sizes()
    under_head = rod_z(0, 0, (-3, 0), M3.head) - rod_z(0, 0, ANY, M3.clear + 0.2)
    knob = cow.parts(d)["knob"]
    floor = seats.knob_screw(d).place.put(under_head) ^ knob.solid
    thick = floor.volume() / under_head.volume() * 3
    # It is printed on edge, as a wall. Lying flat, its first layers would be laid over air.
    assert np.ptp(floor.rotate(knob.lying).bounding_box()[2::3]) > M3.head - 0.5
    # The knob levers on its end, which triples a pull at its other end.
    assert 3 * PUSH_N / (math.pi * M3.head * thick) < SHEAR_MPA / 2


@pytest.mark.parametrize("d", ALL_BUILDS, ids=str)
def test_the_arm_its_horn_and_its_screw_cannot_leave_the_shaft_even_if_the_screw_strips(d):
    clamp, screw = cow.parts(d)["speaker-clamp"].solid, seats.horn_screw(d)
    # The arm's face, the servo's seat, the frame's edge and the post's end.
    error = 4 * PRINT_ERROR

    def stopped(solid, mm):
        return (solid.translate((0, -mm, 0)) ^ clamp).volume() > 0.01

    for at in np.linspace(0, 1, 5):
        arm = cow.assembled(d, gate=at)["arm"]
        assert not stopped(arm, error)
        # At the hub, so that no tilt gets past it. The horn keeps a third of its spline.
        hub = arm ^ rod_y(d.shaft[0], ANY, d.shaft[1], Servo.HORN_HUB)
        assert stopped(hub, Servo.SPLINE * 2 / 3 - error)
    # Its head is still sunk in the arm.
    assert stopped(screw.solid(), screw.place.at[1] - seats.ARM_Y[0])


@pytest.mark.parametrize("d", BUILDS, ids=str)
def test_the_speakers_clamp_stays_on_under_a_push_on_its_post(d):
    clamp, side = (cow.parts(d)[name].solid for name in ("speaker-clamp", "left-side"))
    screws = seats.clamp_screws(d)
    # The post levers on the nearest edge of its foot.
    foot = clamp.bounding_box()[5] - screws[0].place.at[2]
    screw_n = PUSH_N * np.ptp(clamp.bounding_box()[1::3]) / foot
    for screw in screws:
        x, _, z = screw.place.at
        thread = screw.place.put(rod_z(0, 0, (-screw.length, 0), 3)) - screw.pilot()
        engaged = (thread ^ clamp).volume() / thread.volume() * screw.length
        assert screw_n / (math.pi * 3 * engaged / 2) < SHEAR_MPA
        collar = rod_y(x, ANY, z, M3.head) ^ side
        assert screw_n / (math.pi * M3.head * np.ptp(collar.bounding_box()[1::3])) < SHEAR_MPA


def bearings(axle, solid):
    """y of the middle of each length of the axle that the solid goes right round."""
    x0, y0, z0, x1, y1, z1 = axle.bounding_box()
    near = solid ^ rod_y((x0 + x1) / 2, (y0, y1), (z0 + z1) / 2, seats.AXLE + 2.4)
    return [np.mean(each.bounding_box()[1::3]) for each in near.decompose() if each.genus() > 0]


@pytest.mark.parametrize(
    ("name", "pulled"),
    [("tail's axle", "tail"), ("tail's axle", "rump-cap"), ("flap's axle", "flap")],
)
@pytest.mark.parametrize("d", BUILDS, ids=str)
def test_an_axle_bears_a_pull_on_what_it_carries(d, name, pulled):
    solids = cow.assembled(d)
    axle = solids[name]
    held = sorted(
        y for each in ("frame", "left-side", "right-side") for y in bearings(axle, solids[each])
    )
    for y in bearings(axle, solids[pulled]):
        ((left, right),) = [span for span in pairwise(held) if span[0] < y < span[1]]
        lever = (y - left) * (right - y) / (right - left)
        assert stress(axle.rotate((90, 0, 0)).slice(y), lever) < STRENGTH_MPA
    assert bearings(axle, solids[pulled])
    # Slid right over, it is still in both her sides.
    assert 2 * axle.bounding_box()[4] - (HALF + seats.AXLE_SUNK) > HALF + 2


@pytest.mark.parametrize("d", BUILDS, ids=str)
def test_the_rumps_cap_cannot_turn_on_the_axle(d):
    solids = cow.assembled(d)
    for degrees in (-8, 8):
        cap = turned(solids["rump-cap"], seats.tail_axle(d), degrees)
        assert overlaps(cap, {"left-side": solids["left-side"]})


@pytest.mark.parametrize("d", BUILDS, ids=str)
def test_her_heads_mounting_bears_a_pull_on_her_horns(d):
    solids, screws = cow.assembled(d), seats.head_screws(d)
    (chin, horns), at = solids["head"].bounding_box()[2::3], screws[0].place.at[2]
    # Her head levers on its chin, and the screws hold it back.
    screws_n = PUSH_N * (horns - chin) / (at - chin)
    loads = (at, screws_n), (chin, PUSH_N - screws_n)
    for screw in screws:
        thread = screw.place.put(rod_z(0, 0, (-screw.length, 0), 3)) - screw.pilot()
        engaged = (thread ^ solids["frame"]).volume() / thread.volume() * screw.length
        # Either could take it all, on the half of the plastic that lies between its threads.
        assert screws_n / (math.pi * 3 * engaged / 2) < SHEAR_MPA
        collar = screw.place.put(rod_z(0, 0, (-FAR, 0), M3.head)) ^ solids["head"]
        assert screws_n / (math.pi * M3.head * np.ptp(collar.bounding_box()[::3])) < SHEAR_MPA
    # Only the ribbed half of her chest counts, as a beam from the deck to the curve of her back.
    chest = solids["frame"] ^ box((-FAR, d.chest + 15), (0, HALF), ANY)
    low, high = sizes.FLOOR - 2, d.spine
    for z in np.arange(chin, d.spine - 15, STRIDE_MM):
        n_mm = sum(n * (min(z, a) - low) * (high - max(z, a)) / (high - low) for a, n in loads)
        section = max(chest.slice(z).decompose(), key=lambda each: each.area())
        assert stress(section, abs(n_mm) / PUSH_N) < STRENGTH_MPA, z


@pytest.mark.parametrize("d", BUILDS, ids=str)
def test_a_nut_with_no_screw_cannot_slide_out_of_its_slot(d):
    solid = cow.parts(d)["frame"].solid
    slots = [(screw, frame.DOOR_NUT_DEPTH, 90) for screw in seats.door_screws(d)]
    for screw, (_, way) in zip(seats.side_screws(d, -1), seats.bosses(d), strict=True):
        slots.append((screw, frame.NUT_DEPTH, way))

    def caught(screw, depth, way, flats, out):
        nut = hexagon_z(out, 0, (-depth - Nut.THICK, -depth), flats).rotate((0, 0, way))
        return (screw.place.put(nut) ^ solid).volume() > 0.001

    for slot in slots:
        assert not caught(*slot, Nut.FLATS, 0)
        # The smallest nut in the thinnest print is stopped while a screw can still find it.
        assert caught(*slot, SMALLEST_NUT - 2 * PRINT_ERROR, 1.2)
