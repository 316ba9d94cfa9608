"""What fits, what moves, what the beams see and what presses each switch."""

from itertools import combinations, product

import numpy as np
import pytest
from trimesh import Trimesh

from gassy_mechanics import (
    beams,
    blocks,
    cow,
    fits,
    frame,
    game,
    looks,
    rear,
    seats,
    sizes,
    springs,
)
from gassy_mechanics.bought import Switch
from gassy_mechanics.sizes import PRINT_ERROR, Sizes
from gassy_mechanics.solids import hull, polar, rod_z, triangles, turned, union
from gassy_mechanics.springs import STIFFNESS
from support.printed import AJAR, ALL_BUILDS, BUILDS, CREEP_MPA, bent, overlaps


@pytest.mark.parametrize("d", ALL_BUILDS, ids=str)
def test_nothing_collides_along_any_travel(d):
    # Where a door is drawn over its switches, their mount bends.
    sprung = {
        ("chamber", "chamber's switches"),
        ("flap", "flap's switches"),
        ("tail", "tail's switch"),
    }
    over = sizes.OVERTRAVEL / d.travel
    poses = [
        {"gate": -over + (1 + 2 * over) * at, "tail": at, "flap": at} for at in np.linspace(0, 1, 9)
    ]
    poses += [{"gate": 0.5, "chamber_mm": mm} for mm in (0, 3, 8, 15, 30, 60)]
    hits = {}
    for pose in poses:
        solids = cow.assembled(d, **pose)
        for a, b in set(combinations(solids, 2)) - sprung:
            if where := overlaps(solids[a], {b: solids[b]}):
                hits[a, b] = pose, where
    assert hits == {}


@pytest.mark.parametrize("error", [-PRINT_ERROR, PRINT_ERROR])
def test_a_print_may_be_thin_as_well_as_fat(error):
    corners = blocks.swollen(blocks.block((0, 4), (0, 5), (0, 6)), error)
    assert np.ptp(corners, axis=0) == pytest.approx(np.add((4, 5, 6), 2 * error))


@pytest.mark.parametrize("d", ALL_BUILDS, ids=str)
def test_no_pocket_breaks_through_her_side(d):
    assert looks.side(d, 1).genus() == len(seats.bosses(d))


def test_the_spinners_arrow_balances_on_its_screw():
    mesh = Trimesh(*triangles(game.arrow()))
    assert mesh.center_mass[:2] == pytest.approx((0, 0), abs=0.5)


def test_the_lift_runs_the_whole_height_of_the_chamber():
    d = Sizes()
    for at in np.linspace(0, 1, 12):
        solids = cow.assembled(d, lift=at)
        moving = union(
            [
                solids["lift"],
                solids["knob"],
                seats.knob_screw(d).solid().translate((0, 0, at * sizes.LIFT_TRAVEL)),
            ]
        )
        assert overlaps(moving, {"chamber": solids["chamber"]}) == {}, at


@pytest.mark.parametrize("d", BUILDS, ids=str)
def test_nothing_that_the_physics_lacks_is_in_a_splats_way_out(d):
    way = hull(*(cow.splat(d, x, 0.05, sizes.THICKEST) for x in (-3, d.edge)))
    way = hull(*(way.translate((0, y, 0)) for y in (-sizes.DETENT, sizes.DETENT)))
    leaf = blocks.leaf(d)
    known = [*blocks.chamber(d), *leaf, *map(blocks.mirrored, leaf), *blocks.lift(d)]
    way -= blocks.built([*known, *blocks.frame(d), *blocks.tongue(d)])
    assert overlaps(way, cow.assembled(d)) == {}


@pytest.mark.parametrize("d", BUILDS, ids=str)
def test_the_chamber_goes_in_only_the_right_way_round(d):
    solids = cow.assembled(d, chamber_mm=30)
    whole = union(solids[name] for name in ("chamber", "knob", "lid"))
    for turn in ((0, 0, 90), (0, 0, 180), (0, 0, 270)):
        path = (whole.rotate(turn).translate((0, 0, mm)) for mm in range(0, 40, 4))
        assert any(overlaps(each, {"frame": solids["frame"]}) for each in path), turn


def light(eyes, solids):
    """Whether a rod as wide as the worst hole passes from one lens to the other."""
    ends = (each.put(rod_z(0, 0, (2.1, 2.2), 2).rotate((90, 0, 0))) for each in eyes)
    return (hull(*ends) ^ union(solids)).volume() < 0.01


@pytest.mark.parametrize("d", BUILDS, ids=str)
def test_each_beam_is_clear_until_a_splat_is_in_it(d):
    solids = list(cow.assembled(d).values())
    assert light(beams.stock_eyes(d), solids)
    assert light(beams.drop_eyes(d), solids)
    for x in (-3, 0, 3):
        assert not light(beams.stock_eyes(d), [cow.splat(d, x, thick=sizes.THINNEST)])


@pytest.mark.parametrize("d", BUILDS, ids=str)
def test_each_beam_has_twice_the_light_that_it_needs(d):
    solids = cow.assembled(d)
    for eyes, part in ((beams.stock_eyes(d), "deck"), (beams.drop_eyes(d), "frame")):
        ends = (
            each.put(rod_z(0, 0, (2.1, 2.2), sizes.APERTURE).rotate((90, 0, 0))) for each in eyes
        )
        assert overlaps(hull(*ends), {name: solids[name] for name in (part, "chamber")}) == {}
        # The chamber's play is in its holes' size already.
        assert beams.light_to_spare(eyes, sizes.APERTURE - 2 * PRINT_ERROR) > 2


def doors(d):
    """Each door's switches, their mount, how its presser moves to them, and its worst slack.

    The slack is every surface's error and all the play, between the mount and the presser.
    """
    radius, way = seats.prong(d)
    x, z = polar((0, 0), 1, way - 90)
    return {
        # Mount, ramp, the deck's end and its ring, and the chamber's back and front.
        "chamber": (
            seats.chamber_levers(d),
            frame.chamber_mount(d),
            springs.CHAMBER_MOUNT,
            (-1, 0, 0),
            6 * PRINT_ERROR + d.clearance + 0.4,
        ),
        # Mount and prong, and the button's two faces and its slot, at two thirds of the radius.
        "flap": (
            seats.flap_levers(d),
            frame.flap_mount(d),
            springs.FLAP_MOUNT,
            (x, 0, z),
            2 * PRINT_ERROR
            + (3 * PRINT_ERROR + d.clearance / 2)
            * radius
            / (blocks.hinge(d)[1] - seats.BUTTON_AT[1]),
        ),
    }


def give(levers, mount, presser):
    """How far the mount must bend for the presser to clear its switches, with their levers flat."""
    return next(
        mm
        for mm in np.arange(0, 7, 0.1)
        if (bent(levers, mount, mm)(levers.solid()) ^ presser).volume() < 0.01
    )


@pytest.mark.parametrize("door", ["chamber", "flap"])
@pytest.mark.parametrize("d", BUILDS, ids=str)
def test_a_shut_door_closes_both_switches_by_their_tips_however_she_is_printed(d, door):
    levers, mount, spring, way, slack = doors(d)[door]
    solids = cow.assembled(d)
    # The switches' own spring takes up the play, so only errors can bring the door nearer.
    for nearer in (-slack, -slack / 3, slack / 3):
        presser = solids[door].translate(np.multiply(way, nearer))
        mm = give(levers, mount, presser)
        turn = bent(levers, mount, mm)
        closing = Switch.SURELY_CLOSED - Switch.PRESSED
        assert STIFFNESS[0] * spring.n_per_mm * (mm + closing) > 2 * Switch.FORCE, nearer
        assert spring.mpa(mm) < CREEP_MPA, nearer
        tips = turn(levers.levers(Switch.SURELY_CLOSED + 0.3, (Switch.TIP - 2, Switch.TIP)))
        assert all((tip ^ presser).volume() > 0 for tip in tips.decompose()), nearer
        assert (turn(levers.levers(Switch.PRESSED, (Switch.HINGE, 2))) ^ presser).is_empty(), nearer
        # And the bent mount has room.
        fixed = solids["frame"] - frame.mounts(d)
        assert overlaps(turn(levers.solid()), {"frame": fixed, "deck": solids["deck"]}) == {}


@pytest.mark.parametrize("door", ["chamber", "flap"])
@pytest.mark.parametrize("d", ALL_BUILDS, ids=str)
def test_a_door_cannot_slip_sideways_off_either_lever(d, door):
    levers, _, spring, way, _ = doors(d)[door]
    tips = levers.levers(Switch.SURELY_CLOSED, (Switch.TIP - 2, Switch.TIP))
    # The chamber has play in the deck, and the deck between her sides.
    play = d.clearance * {"chamber": 2, "flap": 1}[door] + 2 * PRINT_ERROR
    for tip, y in product(tips.decompose(), (-play, play)):
        presser = cow.parts(d)[door].solid.translate((0, y, 0))
        path = hull(tip, tip.translate(np.multiply(way, spring.bent)))
        assert np.ptp((path ^ presser).bounding_box()[1::3]) > Switch.LEVER_WIDTH / 4, y


@pytest.mark.parametrize("door", ["chamber", "flap"])
@pytest.mark.parametrize("d", BUILDS, ids=str)
def test_a_door_that_is_ajar_opens_both_switches_however_she_is_printed(d, door):
    levers, _, _, way, slack = doors(d)[door]
    solids = cow.assembled(d, **AJAR)
    for part in {"chamber": ("chamber", "lift", "knob"), "flap": ("flap",)}[door]:
        presser = solids[part].translate(np.multiply(way, slack / 3))
        assert (levers.levers(Switch.SURELY_OPEN) ^ presser).is_empty(), part
        assert (levers.cases() ^ presser).is_empty(), part


@pytest.mark.parametrize("d", BUILDS, ids=str)
def test_the_tail_closes_its_switch_only_at_the_top_however_she_is_printed(d):
    levers, spring = seats.tail_lever(d), springs.TAIL_FINGER
    # The stop and the drum's end are nearer the axle than the tip is, as is the axle's play.
    lever = -seats.FINGER_TIP[0] / (seats.TAIL_DRUM - 2)
    slack = 2 * PRINT_ERROR * (1 + lever) + (d.clearance + 4 * PRINT_ERROR) * (lever - 1)
    tip = levers.spot(Switch.TIP, Switch.PRESSED)[1]
    for error, side in product((-slack, slack), (-d.clearance, d.clearance)):
        up, half = (
            cow.assembled(d, tail=at)["tail"].translate((0, side, error)) for at in (1, 0.6)
        )
        pressed = up ^ hull(levers.levers(Switch.FREE), levers.cases())
        x0, _, low, x1, _, _ = (
            pressed ^ levers.cases().translate((0, 0, Switch.SURELY_CLOSED - Switch.TOP))
        ).bounding_box()
        mm = tip + Switch.SURELY_CLOSED - Switch.PRESSED - low
        assert STIFFNESS[0] * spring.n_per_mm * mm > Switch.LIGHT_FORCE
        assert spring.mpa(mm) < 2 * CREEP_MPA
        assert levers.spot(Switch.TIP - 3, 0)[0] < (x0 + x1) / 2 < levers.spot(Switch.TIP, 0)[0]
        assert (half ^ levers.levers(Switch.SURELY_OPEN)).is_empty()


def test_the_tail_and_the_flap_each_stop_just_past_their_travel():
    d = Sizes()
    solids = cow.assembled(d)
    walls = {"frame": solids["frame"]}
    for at in (-0.08, 1.08):
        assert overlaps(rear.tail_at(d, solids["tail"] - rear.finger(d), at), walls), at
    assert overlaps(turned(solids["flap"], blocks.hinge(d), 95), walls)


def test_the_test_piece_shows_each_clearance_that_the_command_takes():
    d = Sizes()
    piece = fits.piece(d)
    for n, clearance in enumerate(sizes.CLEARANCES):
        # A printer that leaves no room in this hole leaves the parts just enough.
        lost = clearance - fits.RUNNING
        for extra, passes in ((-0.1, True), (0.1, False)):
            axle = rod_z(fits.PITCH * n, 0, (-1, 9), seats.AXLE + 2 * lost + extra)
            assert ((piece ^ axle).volume() < 0.01) == passes, clearance
