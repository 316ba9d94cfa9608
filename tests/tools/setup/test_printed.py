"""Set-up on the printed mechanism, whose stock beam clears long before its pocket loads."""

from functools import partial

import pytest

pytest.importorskip("mujoco")

from gassy_mechanics.sizes import SPARE_TRAVEL, Sizes
from gassy_sim.physics.toy import PhysicsToy
from gassy_sim.physics.trial import draw_toy
from support.board import PORT

pytestmark = pytest.mark.outside


@pytest.mark.parametrize(
    ("seed", "splat_mm", "mistake"),
    [
        (0, 35, "arm_a_tooth_out"),
        (1, 35, "servo_mirrored"),
        (2, 37, "arm_a_tooth_back"),
        (3, 32, "arm_a_tooth_out"),
        (4, 35, "arm_a_tooth_back"),
    ],
)
def test_the_gate_then_reaches_both_its_ends(miswired, seed, splat_mm, mistake):
    build, parts = draw_toy(seed, Sizes(splat_mm))
    body = partial(PhysicsToy, build=build)
    builder = miswired(mistake, parts=parts.model_dump(exclude_unset=True), seed=seed, body=body)
    assert builder.set_up(PORT) == 0
    toy, places_mm = builder.toy, []
    toy.servo.tick_listeners.append(lambda: places_mm.append(toy.world.slide_mm))
    toy.splats.fill(["brown", "yellow"])
    toy.wait(1500)
    toy.settle()
    before = toy.splats.table.total()
    toy.lift()
    toy.settle()
    assert (toy.splats.table.total() - before, toy.splats.pocket) == (1, ["yellow"])
    assert toy.world.slide_mm < SPARE_TRAVEL
    assert max(places_mm) > build.sizes.travel - SPARE_TRAVEL
