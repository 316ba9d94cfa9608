"""Worn cells. The referee holds every one of these to three restarts running."""

import pytest

from gassy_sim.body.parts import CIRCUIT_BOARD

HALF_USED = {"cells_v": 5.2, "cells_ohm": 1.4}
NO_DIVIDER = {"battery": "none"}
POWER_CYCLE = ["battery out", "wait 1s", "battery in"]
# Longer than a restart, with its moo and its test of the cells.
TURN = ["lift", "wait 2500ms", "settle"]


def restarts(toy):
    return len(toy.seen("power brown_out"))


@pytest.mark.parametrize("pins", [{}, NO_DIVIDER], ids=["divider", "none"])
@pytest.mark.parametrize("ohm", [0.2, 0.9, 1.4, 2, 4])
@pytest.mark.parametrize("volts", [4.0, 4.3, 4.6, 5.2, 6.0, 6.6])
def test_on_any_cells_she_plays_or_asks_for_new_ones_and_switches_off(asleep, volts, ohm, pins):
    toy = asleep(cells_v=volts, cells_ohm=ohm, pins=pins).do(*TURN * 3).forget().do(*TURN * 2)
    if len(toy.seen("splat")) < 2:
        assert (toy.words("sound")[-1], toy.do("wait 2s").on) == ("battery_flat", False)
    else:
        assert restarts(toy) == 0


def test_a_half_used_set_plays_gently_with_no_restart_and_is_mentioned_once(asleep):
    toy = asleep(**HALF_USED).do("wake")
    assert toy.words("sound") == ["moo", "battery_low"]
    toy.forget().do(*TURN * 3)
    assert (restarts(toy), len(toy.seen("splat")), toy.words("sound")) == (0, 3, ["poo"] * 3)
    assert toy.times_ms("sound poo")[0] > toy.times_ms("gate rest")[0]


def test_weak_cells_are_tried_again_at_the_next_wake_without_a_restart(awake):
    toy = awake(idle_off_s=10, **HALF_USED).do(*TURN * 2, "wait 15s").forget().do(*TURN * 2)
    assert (restarts(toy), toy.words("sound")) == (0, ["moo", "battery_low", "poo"])


def test_new_cells_end_the_gentleness(awake):
    toy = awake(idle_off_s=10, **HALF_USED).do(*TURN * 2, "wait 15s", "battery new", *TURN)
    assert toy.forget().do(*TURN).times_ms("sound poo")[0] < 40


def test_cells_that_sag_deeply_are_spared_before_they_collapse(awake):
    toy = awake(cells_v=5.2, cells_ohm=1.25).do(*TURN * 2)
    assert (restarts(toy), len(toy.seen("splat"))) == (0, 2)
    assert toy.times_ms("sound poo")[0] > toy.times_ms("servo off")[1]


@pytest.mark.parametrize(
    ("ohm", "level"), [(0.8, "ok"), (1.15, "ok"), (1.35, "low"), (1.52, "flat")]
)
def test_the_level_follows_the_sag_under_the_servo(asleep, ohm, level):
    toy = asleep(cells_v=5.2, cells_ohm=ohm, volume=0).do("wake", *TURN)
    assert (restarts(toy), toy.seen("log battery")[-1].value("level")) == (0, level)


def test_on_usb_cells_that_collapse_under_the_servo_are_called_flat(asleep):
    toy = asleep(usb=True, cells_ohm=3).do("lift", "wait 8s", *TURN, "wait 5s")
    assert toy.seen("sound battery_flat")
    assert toy.seen("log jam") == []


def test_a_lead_that_twice_drops_out_under_the_servo_is_no_collapse(awake):
    toy = awake()
    for _ in range(2):
        toy.do("lift 30ms").until("servo on").do("fault divider_dead", "settle", "wait 3s")
        toy.do("fix divider_dead", "wait 3s", "settle")
    assert (toy.seen("sound battery_flat"), len(toy.seen("splat"))) == ([], 2)


def test_where_power_stays_cells_that_collapsed_are_tried_again_at_a_lift(awake):
    toy = awake(power="switch", cells_ohm=3).do(*TURN, "wait 3s")
    assert (restarts(toy), toy.words("log")[-1]) == (2, "off")
    assert len(toy.do("battery new", *TURN).seen("splat")) == 1


@pytest.mark.parametrize("pins", [{}, NO_DIVIDER], ids=["divider", "none"])
def test_cells_that_cannot_even_carry_her_voice_end_in_silence(asleep, pins):
    toy = asleep(cells_v=5.0, cells_ohm=10, pins=pins).do("lift", "wait 20s")
    assert (restarts(toy), toy.on) == (2, False)


@pytest.mark.parametrize("pins", [{}, NO_DIVIDER], ids=["divider", "none"])
def test_a_plain_switch_is_no_reason_to_doubt_good_cells(awake, pins):
    toy = awake(power="switch", pins=pins).do(*TURN, *POWER_CYCLE, "wait 3s").forget().do(*TURN)
    assert (toy.words("sound"), toy.times_ms("sound")[0] < 40) == (["poo"], True)


def test_a_child_who_flicks_the_switch_is_not_told_that_the_cells_are_flat(asleep):
    toy = asleep(power="switch").do(*["wait 500ms", *POWER_CYCLE] * 5, "wait 3s", *TURN)
    assert (toy.seen("sound battery_flat"), len(toy.seen("splat"))) == ([], 1)


def test_the_cells_are_tried_once_an_open_door_is_shut(awake):
    toy = awake(**HALF_USED).do(*POWER_CYCLE, "open flap", "wake").forget()
    toy.do("shut flap", "wait 3s", "settle", *TURN)
    assert (restarts(toy), toy.words("sound")) == (0, ["battery_low", "poo"])


def test_a_hang_while_she_tries_the_cells_is_not_taken_for_their_collapse(awake):
    toy = awake().do(*POWER_CYCLE, "lift").until("servo on").do("program hang", "wait 8s")
    assert toy.seen("sound battery_flat") == []


def test_a_dfplayer_that_a_lift_cuts_short_is_given_time_to_stop(asleep):
    toy = asleep(sound="dfplayer", player="gd3200b", **HALF_USED).do("lift")
    toy.until("sound battery_low", 40_000).forget().do("lift", "wait 3s")
    assert toy.times_ms("servo on")[0] > toy.times_ms("silence battery_low")[0]


def test_a_stuck_tail_does_not_try_collapsed_cells_for_ever(awake):
    toy = awake(power="switch", cells_ohm=3).do("fault tail_stuck", "wait 120s")
    assert (restarts(toy), toy.words("log")[-1]) == (2, "off")


def test_unmeasured_cells_that_die_in_play_still_restart_her_only_three_times(awake):
    toy = awake(pins=NO_DIVIDER, cells_v=6.6, cells_ohm=4, stall_ma=200, moving_ma=100).do(*TURN)
    assert (len(toy.seen("splat")), restarts(toy)) == (1, 0)
    assert restarts(toy.do("battery 3.9", "lift", "wait 10s")) == 3


def test_a_long_noise_does_not_hold_up_a_stroke_on_cells_that_turn_out_weak(awake):
    long_poos = {f"/sounds/poo{n}.au": bytes(24 + 5 * 16_000) for n in range(1, 5)}
    toy = awake(cells_v=5.2, cells_ohm=1.25, travel_ms=350, servo="digital", files=long_poos)
    assert (len(toy.do(*TURN).seen("splat")), toy.seen("log jam")) == (1, [])


@pytest.mark.parametrize("volts", [4.85, 4.9, 4.93, 4.96, 5.0, 5.1])
def test_cells_that_bear_a_twitch_but_not_a_stroke_are_asked_for_too(awake, volts):
    braking = {"servo": "digital", "stall_ma": 1200, "moving_ma": 660, "travel_ms": 120}
    toy = awake(pins=NO_DIVIDER, surge_ms=60, **braking).do(*TURN, f"battery {volts}", *TURN * 4)
    assert toy.seen("sound battery_flat") or len(toy.seen("splat")) > 2


RUNNING_ON = {"pins": {"servo_power": "none"}, "cells_v": 6.3, "cells_ohm": 3.3}


def test_with_no_power_switch_she_lets_a_stalled_motor_stop_before_she_speaks(awake):
    toy = awake(stall_ma=410, moving_ma=65, **RUNNING_ON).do(*TURN * 2).forget()
    toy.do("lift").until("pocket emptied").do("fault wedged", "wait 10s")
    assert (restarts(toy), toy.words("sound")) == (0, ["poo", "groan", "jammed"])


def test_unmeasured_cells_that_cannot_move_the_gate_are_asked_for_with_no_second_lift(asleep):
    toy = asleep(pins=NO_DIVIDER, cells_v=4.2, cells_ohm=4).do("lift", "wait 10s")
    assert (restarts(toy), toy.words("sound")) == (2, ["moo", "moo", "battery_flat"])


@pytest.mark.parametrize(("used", "blamed"), [(0, False), (0.8, True)])
def test_when_nothing_falls_she_also_blames_cells_that_sap_the_servo(awake, used, blamed):
    toy = awake(cells="alkaline", cells_used=used, stall_ma=300, moving_ma=165, **CIRCUIT_BOARD)
    said = toy.do("fault clinging", "lift", "settle").words("sound")
    assert said == ["poo", "groan", "jammed"] + ["battery_low"] * blamed


@pytest.mark.parametrize("ohm", [3.96, 3.98, 4.0, 4.02, 4.04])
def test_cells_that_carry_her_moo_but_not_her_verdict_do_not_restart_her_for_ever(asleep, ohm):
    toy = asleep(pins=NO_DIVIDER, cells_v=4.0, cells_ohm=ohm, hold_s=2, **CIRCUIT_BOARD)
    assert restarts(toy.do("open flap", "tail up", "wait 50s")) <= 3


def test_hangs_that_leave_her_off_are_not_taken_for_a_collapse(awake):
    toy = awake(pins=NO_DIVIDER).do(*["lift", "program hang", "wait 8s"] * 3, "wait 5s", "wake")
    toy.do("lift", *POWER_CYCLE, "wake")
    assert toy.seen("sound battery_flat") == []


def test_a_poo_is_saved_as_carried_before_the_self_test_that_follows_it(awake):
    toy = awake(pins=NO_DIVIDER, hold_s=2).do("lift", *POWER_CYCLE, "wake", "fault slow_fall 2s")
    toy.do("tail up").until("sound testing").do("tail down", *POWER_CYCLE, "wake")
    assert toy.seen("sound battery_flat") == []


def test_a_jam_that_sapped_cells_may_have_caused_leads_to_repair_only_on_new_ones(awake):
    toy = awake(cells="alkaline", cells_used=0.8, **CIRCUIT_BOARD).do("fault clinging")
    a_try = ["lift", "settle", "open flap", "wait 1s", "shut flap", "wait 1s", "settle"]
    assert "repair" not in toy.do(*a_try * 4).words("sound")
    toy.do("battery out", "wait 2s", "battery new", "wake")
    assert "repair" in toy.do(*a_try * 3).words("sound")


def test_a_heavy_servo_does_not_seem_to_stall_when_her_cells_get_stronger(awake):
    heavy = {"servo": "digital", "stall_ma": 1200, "moving_ma": 660, "servo_load": 0.15}
    toy = awake(travel_ms=350, surge_ms=10, **heavy, **CIRCUIT_BOARD)
    toy.do("battery 4.25", *TURN * 2, "battery new", *TURN * 2)
    assert (len(toy.seen("splat")), toy.seen("log jam")) == (4, [])


def test_cells_that_fail_under_a_poo_and_then_under_a_moo_restart_her_only_three_times(awake):
    by_turns = {"poo_chance": 1, "max_moos": 1}
    toy = awake(pins=NO_DIVIDER, cells_v=5.0, cells_ohm=4, **by_turns, **CIRCUIT_BOARD)
    assert restarts(toy.do(*TURN * 2, "wait 3s")) == 1
    assert restarts(toy.do("battery 3.4", "lift", "wait 10s")) == 3


def test_a_stroke_that_drops_nothing_does_not_begin_her_restarts_afresh(awake):
    toy = awake(pins=NO_DIVIDER | {"stock_beam": "none"}, splats=0, cells_ohm=4, **CIRCUIT_BOARD)
    for _ in range(2):
        toy.do("battery 6.6", *TURN, "battery 5.0", *TURN)
    assert (restarts(toy), toy.words("sound")[-1]) == (2, "battery_flat")
