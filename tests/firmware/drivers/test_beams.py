"""Shadows on the drop beam, to the microsecond."""

import pytest

from support.bare import Bare

DARK, LIGHT = 0, 1


def lit():
    bare = Bare()
    beams = bare.driver("beams").Beams(bare.settings)
    bare.wait(1)
    return bare, beams


def after(*spells_ms):
    """The drop beam once it has been dark, light, dark... for these times, and changed again."""
    bare, beams = lit()
    for n, ms in enumerate([*spells_ms, 0]):
        bare.set("drop_beam", LIGHT if n % 2 else DARK, ms)
    return beams.drop


@pytest.mark.parametrize(("dark_ms", "splats"), [(0.699, 0), (0.7, 1)])
def test_a_splat_is_a_shadow_of_at_least_0_7_ms(dark_ms, splats):
    assert after(dark_ms).spells() == splats


@pytest.mark.parametrize(("light_ms", "splats"), [(0, 1), (0.2, 1), (0.299, 1), (0.3, 0)])
def test_a_spike_does_not_split_a_brief_shadow_into_two_that_are_too_short(light_ms, splats):
    assert after(0.5, light_ms, 0.5).spells() == splats


@pytest.mark.parametrize(("light_ms", "splats"), [(7.999, 1), (8, 2)])
def test_shadows_under_8_ms_apart_are_one_ragged_splat(light_ms, splats):
    assert after(30, light_ms, 30).spells() == splats


@pytest.mark.parametrize(("light_ms", "splats"), [(2, 0), (50, 1)])
def test_a_splat_whose_ragged_edge_stays_in_the_beam_has_not_gone(light_ms, splats):
    assert after(30, light_ms).spells() == splats


def test_the_first_three_shadows_are_timed_and_one_that_goes_on_has_no_length():
    drop = after(10, 20, 11, 20, 12, 20, 13, 20)
    assert drop.spells() == 4
    assert drop.timed() == [(1000, 10_000), (31_000, 11_000), (62_000, 12_000), (127_000, 0)]


def test_a_shadow_that_began_before_the_stroke_is_no_splat():
    bare, beams = lit()
    bare.set("drop_beam", DARK, 30)
    beams.restart()
    bare.set("drop_beam", LIGHT)
    assert beams.drop.spells() == 0


def test_the_beams_get_their_2_ms_to_settle_and_parking_puts_them_out():
    bare, beams = lit()
    edges = bare.edges("emitters")
    bare.finish(beams.shine(True))
    beams.park()
    (on_ms, _), (off_ms, _) = edges
    assert 2 <= off_ms - on_ms < 5


def test_a_glitch_while_interrupts_are_off_does_not_lose_the_shadow_that_it_falls_in():
    bare, beams = lit()
    bare.set("drop_beam", DARK, 1)
    were_off = bare.core.disable_interrupts()
    bare.set("drop_beam", LIGHT, 0.1)
    bare.set("drop_beam", DARK)
    bare.core.restore_interrupts(were_off)
    bare.wait(0.4)
    bare.set("drop_beam", LIGHT)
    assert beams.drop.spells() == 1


def test_a_spike_does_not_make_two_dropouts_of_one():
    bare, beams = lit()
    beams.drop.ignore(30, if_under_ms=5)
    for n, ms in enumerate([0.8, 0.2, 0.5, 10]):
        bare.set("drop_beam", LIGHT if n % 2 else DARK, ms)
    assert (beams.drop.brief, beams.drop.spells()) == (1, 0)
