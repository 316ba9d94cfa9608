"""In a child's hands: fingers, pinches, small parts and tipping."""

import numpy as np
import pytest

from gassy_mechanics import blocks, cow, frame, rear, seats, sizes, springs
from gassy_mechanics.bought import Switch
from gassy_mechanics.sizes import SMALL_PARTS_CYLINDER, Sizes
from gassy_mechanics.solids import (
    ANY,
    FAR,
    across,
    ball,
    box,
    grown,
    prism,
    rectangle,
    rod_y,
    triangles,
    union,
)
from support.printed import AJAR, PROBES, Room

# A hard sideways push with a thumb, and what printed PLA bears across its layers.
PUSH_N, STRENGTH_MPA = 50, 35
SKIN_MM = 1.2
# Four cells in their holder, the speaker, the board and the servo, in grams.
BOUGHT_GRAMS = {"cell holder": 105, "speaker": 45, "board": 50, "servo": 10}
# The least that the slicer makes of a part's solid weight.
PRINTED_SHARE = 0.3


def reached(d, **pose):
    room = Room(d, **pose)
    return [name for name, probe in PROBES.items() if room.reached_by(probe)]


@pytest.mark.parametrize("splat", [sizes.SMALLEST_SPLAT, sizes.LARGEST_SPLAT])
def test_no_probe_reaches_the_gate_until_a_door_has_opened_its_switches(splat):
    assert reached(Sizes(splat, sizes.CLEARANCES[-1]), tail=0.5, **AJAR) == []


def test_with_the_flap_wide_open_a_finger_can_reach_a_jam():
    assert reached(Sizes(), flap=1)


def test_no_fingertip_can_press_both_of_the_chambers_levers():
    d = Sizes()
    levers, spacer = seats.chamber_levers(d), cow.parts(d)["spacer"].solid
    radius = PROBES["B"].finger / 2
    for along in np.linspace(Switch.HINGE + 8, Switch.TIP, 4):
        # Any fingertip that touches both lies across the gap, at their height.
        height = levers.spot(along, Switch.SURELY_OPEN + radius - 0.8)
        finger = ball((height[0], sum(levers.rows) / 2, height[1]), (radius,) * 3)
        assert not (finger ^ spacer).is_empty(), along


def test_the_tail_leaves_no_gap_of_5_to_12_mm():
    d = Sizes()
    x, z = seats.tail_axle(d)
    drum = rod_y(x, ANY, z, 2 * seats.TAIL_DRUM + 0.2)
    for at in np.linspace(0, 1, 7):
        solids = cow.assembled(d, tail=at)
        body = union(
            solids[name]
            for name in ("frame", "rump-cap", "left-side", "right-side", "flap", "button")
        )
        outside = solids["tail"] - drum - box((-FAR, x), ANY, ANY)
        assert outside.min_gap(body, 13) >= 12, at
        # No 5 mm ball can lie in the opening beside the drum, or at either end of it.
        band = frame.outline(d) - grown(frame.outline(d), -sizes.WALL)
        opening = prism(band, (-20, 20)) ^ rod_y(x, ANY, z, 60)
        gaps = opening - body - solids["tail"]
        assert grown(gaps.rotate((90, 0, 0)).slice(0), -2.5).is_empty(), at
        assert grown(gaps.slice(z), -2.5).is_empty(), at


def test_the_flaps_hinge_and_the_chambers_socket_admit_no_5_mm_rod():
    d = Sizes(clearance=sizes.CLEARANCES[-1])
    x, z = blocks.hinge(d)
    for at in np.linspace(0, 1, 5):
        solids = cow.assembled(d, flap=at)
        assert solids["flap"].min_gap(solids["frame"] ^ rod_y(x, ANY, z, 20), 6) < 1
        assert solids["flap"].min_gap(solids["left-side"], 6) < 1
    top = union(cow.assembled(d)[name] for name in ("frame", "chamber")).slice(d.spine - 1)
    top ^= rectangle(across(d.socket[0] + 8), ANY)
    # Of the holes in her back, only the chamber's inside is wider.
    assert len(grown(top.hull() - top, -2.5).decompose()) == 1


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


def weak_ends(solid):
    """Each end that a push would snap off, at its weakest place, as a small part."""
    weak = {}
    for turn in ((0, 0, 0), (180, 0, 0), (90, 0, 0), (-90, 0, 0), (0, 90, 0), (0, -90, 0)):
        posed = solid.rotate(turn)
        worst = {}
        for z in np.arange(posed.bounding_box()[2] + 0.37, posed.bounding_box()[5], 2.5):
            for end in posed.trim_by_plane((0, 0, 1), z).decompose():
                tip = triangles(end)[0]
                reach, root = tip[:, 2].max() - z, end.slice(z + 0.01)
                if reach > 4 and root.area() > 1:
                    key = tuple(tip[tip[:, 2].argmax()].round())
                    # A thumb's force is spread over its last few mm.
                    found = stress(root, reach - 3), is_small(end), round(z)
                    worst[key] = max(worst.get(key, found), found)
        weak |= {(turn, key): at for key, at in worst.items() if at[0] > STRENGTH_MPA and at[1]}
    return weak


OUTSIDE = (
    "left-side",
    "head",
    "tail",
    "flap",
    "battery-door",
    "chamber",
    "lid",
    "spinner",
    "arrow",
    "boots",
)


@pytest.mark.parametrize("name", OUTSIDE)
def test_nothing_that_a_child_can_reach_snaps_off_as_a_small_part(name):
    d = Sizes()
    solid = cow.parts(d)[name].solid
    if name == "tail":
        solid -= rear.finger(d)
    assert not is_small(solid) or name == "arrow"
    assert weak_ends(solid.simplify(0.1)) == {}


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


def test_her_tail_clicks_with_a_small_share_of_the_force_that_would_tip_her():
    d = Sizes()
    solids = cow.assembled(d, tail=1)
    loads = {}
    for name, solid in solids.items():
        middle = np.average(triangles(solid.refine_to_length(6))[0], axis=0)
        printed = solid.volume() / 1000 * sizes.PLA_GRAMS_PER_CM3 * (name in cow.parts(d))
        share = 1 if name == "tail" else PRINTED_SHARE
        loads[name] = BOUGHT_GRAMS.get(name, printed * share) * 0.00981, middle
    (x, _), tip = seats.tail_axle(d), triangles(solids["tail"])[0][:, 0].max() - 10
    weight, middle = loads["tail"]
    finger, lever = springs.TAIL_FINGER, -seats.FINGER_TIP[0]
    click_n, stop_n = (
        (pressing_n * lever + weight * (middle[0] - x)) / (tip - x)
        for pressing_n in (Switch.LIGHT_FORCE, springs.STIFFNESS[1] * finger.n_per_mm * finger.bent)
    )
    tips_n = sum(n * (at[0] - d.hooves[0]) for n, at in loads.values()) / (tip - d.hooves[0])
    assert click_n < tips_n / 6
    assert stop_n < tips_n / 2
    # And its own weight brings it down.
    assert middle[0] - x > 3 * seats.AXLE / 2
