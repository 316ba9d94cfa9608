"""The real firmware against the printed mechanism."""

import dataclasses
import math
from pathlib import Path
from random import Random

import pytest
import typer

pytest.importorskip("mujoco")

from gassy.settings import Settings
from gassy_common.circuit_board import LEAST_SERVO_FORCE
from gassy_common.errors import UserError
from gassy_mechanics import sizes
from gassy_mechanics.sizes import Sizes
from gassy_sim.body.parts import TOLERANCES, Parts
from gassy_sim.physics.build import FRICTION, Build
from gassy_sim.physics.filling import fill
from gassy_sim.physics.limits import opens_and_loads
from gassy_sim.physics.servo import STALL_NM
from gassy_sim.physics.toy import SCRIPTED_FAULTS, PhysicsToy
from gassy_sim.physics.trial import Stroke, draw_toy, empty_chamber
from gassy_sim.physics.world import World
from gassy_tools.commands import run

SCENARIOS = Path(__file__).parents[2] / "scenarios"


def make(splats=3, build=None):
    return PhysicsToy(Settings({"poo_chance": 100}), Parts(splats=splats), build=build)


def logged(toy):
    heard = []
    toy.events.listeners.append(lambda event: event.kind == "log" and heard.append(str(event)))
    return heard


def poo(toy):
    toy.lift()
    toy.settle()


def test_a_chamber_that_a_child_has_filled_drops_one_at_a_time_behind_her():
    build, parts = draw_toy(3, Sizes())
    build = dataclasses.replace(build, friction=0.6)
    filled = fill(build, Random(3))
    assert (filled.on_edge, filled.fell_out, filled.spilt) == (0, 0, 0)
    strokes, fouls = empty_chamber(build, parts, 3, filled.poses)
    assert [(each.dropped, each.counted, each.complaints) for each in strokes] == [(1, 1, [])] * 16
    assert sum(each.behind for each in strokes) >= 15
    # She disbelieves a shadow that comes sooner.
    assert min(each.first for each in strokes) > 60
    assert fouls == []
    # She takes a stock beam that shows no light as the pocket comes home for a dead one.
    assert all(max(each.lights) >= 2 for each in strokes[:-1])
    low, high = TOLERANCES["shadow_ms"]
    assert all(low <= ms <= high for each in strokes for ms in each.shadows)


def test_empty_is_no_true_report_from_a_cow_that_holds_splats():
    assert not Stroke(complaints=["log empty"], loaded=False).truthful
    assert Stroke(complaints=["log jam cause=wedged"]).truthful


@pytest.mark.parametrize("friction", [0.2, 0.6])
@pytest.mark.parametrize("count", [1, 4])
def test_a_few_splats_lie_flat_and_stay_in_when_the_chamber_is_waved_about(friction, count):
    filled = fill(Build(friction=friction), Random(count), count)
    assert (filled.on_edge, filled.fell_out, filled.spilt) == (0, 0, 0)


@pytest.mark.parametrize("seed", [101, 104, 3002])
def test_a_weak_servo_brings_the_gate_home_under_a_full_stack_of_the_grippiest_splats(seed):
    build, parts = draw_toy(seed, Sizes())
    build = dataclasses.replace(build, friction=FRICTION[1], force=LEAST_SERVO_FORCE)
    with PhysicsToy(Settings({"poo_chance": 100}), parts, seed, build=build) as toy:
        heard = logged(toy)
        toy.wake()
        poo(toy)
        assert not any("jam" in line for line in heard)
        assert (toy.splats.table.total(), len(toy.splats.pocket)) == (1, 1)


@pytest.mark.parametrize(
    ("seed", "splat_mm"), [(105, 35), (106, 35), (122, 35), (311, 32), (304, 37)]
)
def test_the_last_few_of_the_grippiest_splats_neither_hang_nor_jam(seed, splat_mm):
    build, parts = draw_toy(seed, Sizes(splat_mm))
    build = dataclasses.replace(build, friction=FRICTION[1])
    strokes, _ = empty_chamber(build, parts.model_copy(update={"splats": 4}), seed)
    assert [(each.dropped, each.counted, each.complaints) for each in strokes] == [(1, 1, [])] * 4


@pytest.mark.parametrize("arm", ["on", "off"])
@pytest.mark.parametrize("pins", [{}, {"servo_current": "none"}], ids=["shunt", "none"])
def test_an_empty_cow_blames_her_servo_only_if_its_arm_is_off(arm, pins):
    parts, build = Parts(splats=0, travel_ms=350), Build(force=LEAST_SERVO_FORCE)
    with PhysicsToy(Settings({"pins": pins}), parts, build=build) as toy:
        heard = logged(toy)
        toy.wake()
        if arm == "off":
            toy.faults.add("arm_off")
        toy.tail.press(True)
        toy.wait(9000)
        assert f"log verdict result=fail part={'stock' if arm == 'on' else 'servo'}" in heard


def test_she_keeps_her_splats_when_she_is_stood_on_her_tail():
    with make(build=Build(tilt=75, friction=0.2)) as toy:
        toy.wait(500)
        assert toy.splats.held == 3


@pytest.mark.parametrize("splat", [sizes.SMALLEST_SPLAT, sizes.LARGEST_SPLAT])
def test_the_other_sizes_drop_their_splats_in_order(splat):
    with make(build=Build(Sizes(splat))) as toy:
        fell = []
        toy.events.listeners.append(lambda event: event.kind == "splat" and fell.append(event.word))
        toy.splats.fill(["golden", "brown", "yellow"])
        toy.wake()
        for count in (1, 2, 3):
            poo(toy)
            assert fell == ["golden", "brown", "yellow"][:count]


def test_a_nudge_cannot_reload_the_pocket_and_the_ends_have_travel_to_spare():
    opens, loads = opens_and_loads(Build())
    assert 0.7 < opens < 0.95
    # The firmware backs off to 25%, and counts on that loading nothing.
    assert 0.05 < loads < 0.2


def test_nothing_falls_from_a_cow_that_is_upside_down_and_she_says_so():
    with make(build=Build(tilt=120, bearing=90)) as toy:
        heard = logged(toy)
        toy.wake()
        poo(toy)
        assert toy.splats.table.total() == 0
        assert not any("splat" in line for line in heard)
        assert any(line.split()[1] in ("jam", "empty") for line in heard)


def test_a_splat_too_thick_for_the_stripper_stalls_the_servo():
    with make(build=Build(thicknesses=(9.5,) * sizes.SPLATS)) as toy:
        heard = logged(toy)
        toy.wake()
        poo(toy)
        assert "log jam cause=wedged" in heard
        assert toy.splats.held == 3


def test_the_servo_cannot_beat_a_load_beyond_its_torque():
    def travel(load_nm):
        world = World(Build(), Random(0))
        world.fit_motor(0.0003, 0.015, load_nm)
        for _ in range(100):
            world.tick(STALL_NM)
        return world.slide_mm

    assert travel(1.1 * STALL_NM) < 1 < 10 < travel(0.1 * STALL_NM)


def test_the_chamber_leaves_with_every_splat_and_brings_them_back():
    with make() as toy:
        toy.wake()
        order = toy.splats.pocket + toy.splats.stack
        toy.doors["chamber"].press(False)
        assert (toy.splats.stack, toy.splats.beams_clear()) == (order, (True, True))
        toy.doors["chamber"].press(True)
        toy.wait(200)
        assert (toy.splats.pocket, toy.splats.beams_clear()) == (order[:1], (True, False))


def test_a_slide_without_its_arm_stays_put_until_the_arm_is_back():
    with make() as toy:
        toy.wake()
        toy.faults.add("arm_off")
        poo(toy)
        assert math.isclose(toy.world.slide_mm, 0, abs_tol=2)
        toy.doors["flap"].press(False)
        toy.faults.remove("arm_off")
        toy.wait(1000)
        toy.doors["flap"].press(True)
        toy.wait(1500)
        toy.settle()
        poo(toy)
        assert toy.splats.table.total() == 1


def test_the_world_stands_still_while_she_waits(monkeypatch):
    with make() as toy:
        toy.wake()
        monkeypatch.setattr(World, "tick", lambda *_: pytest.fail("it stepped"))
        toy.wait(5000)
        assert toy.splats.held == 3


@pytest.mark.parametrize("name", ["jam_chute", "jam_sensor", "empty_and_refill", "selftest_ok"])
def test_gassy_run_plays_scenarios_in_physics(name, capsys):
    with pytest.raises(typer.Exit):
        run.command([SCENARIOS / f"{name}.yaml"], physics=True)
    assert "1 passed, 0 failed" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("name", "text"),
    [(name, f"steps: [fault: {name}]") for name in SCRIPTED_FAULTS]
    + [("fall_ms", "parts: {fall_ms: 90}\nsteps: [lift]")],
)
def test_what_it_cannot_model_is_refused_by_name(tmp_path, name, text):
    path = tmp_path / "mine.yaml"
    path.write_text(f"title: Mine\n{text}\n")
    with pytest.raises(UserError, match=rf"mine\.yaml: .*{name}"):
        run.command([path], physics=True)
