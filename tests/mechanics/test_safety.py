"""In a child's hands: fingers, pinches and tipping."""

import numpy as np
import pytest

from gassy_mechanics import blocks, cow, frame, seats, sizes, springs
from gassy_mechanics.bought import Switch
from gassy_mechanics.sizes import Sizes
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
from support.printed import AJAR, CARRIED, PROBES, Room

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


def test_with_the_flap_wide_open_or_the_chamber_out_a_finger_can_reach_a_jam():
    assert reached(Sizes(), flap=1)
    assert reached(Sizes(), without=CARRIED) == list(PROBES)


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
