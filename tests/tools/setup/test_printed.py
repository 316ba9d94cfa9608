"""Set-up on the printed mechanism, whose stock beam clears long before its pocket loads."""

from functools import partial

import pytest

pytest.importorskip("mujoco")

from gassy_mechanics.sizes import Sizes
from gassy_sim.physics.toy import PhysicsToy
from gassy_sim.physics.trial import draw_toy
from support.board import PORT
from support.builder import assert_works, her_settings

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
def test_it_finds_the_ends_that_she_was_designed_for(miswired, seed, splat_mm, mistake):
    build, parts = draw_toy(seed, Sizes(splat_mm))
    body = partial(PhysicsToy, build=build)
    builder = miswired(mistake, parts=parts.model_dump(exclude_unset=True), seed=seed, body=body)
    assert builder.set_up(PORT) == 0
    found, (rest_us, drop_us) = her_settings(builder.toy), builder.toy.servo.ends_us
    shares = [(us - rest_us) / (drop_us - rest_us) for us in (found.rest_us, found.drop_us)]
    assert shares == pytest.approx([0, 1], abs=0.08)
    assert_works(builder.toy)
