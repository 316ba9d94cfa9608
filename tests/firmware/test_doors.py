"""The flap and the chamber. The referee holds each of these to its rule on fingers too."""

import pytest


@pytest.mark.parametrize("door", ["flap", "chamber"])
@pytest.mark.parametrize("after_ms", range(0, 600, 45))
def test_a_door_that_opens_in_a_stroke_is_no_jam_and_loses_no_splat(awake, door, after_ms):
    toy = awake().do("lift 20ms", f"wait {after_ms}ms", f"open {door}", "settle")
    assert toy.seen("log jam") == []
    assert len(toy.seen("log splat")) == len(toy.seen("splat"))
    toy.forget().do(f"shut {door}", "settle", "wait 1s")
    assert 500 <= toy.times_ms("servo on")[0] <= 530
    assert (toy.servo.zone, toy.words("log")) == ("rest", ["shut"])


def test_a_door_that_opens_while_she_waits_ends_the_stroke(awake):
    toy = awake().do("fault clinging", "lift", "wait 400ms", "open flap", "wait 50ms", "shut flap")
    toy.forget().do("wait 5s")
    assert (toy.seen("log jam"), toy.words("gate")) == ([], ["rest"])


def test_fingers_in_the_chute_are_no_jam(awake):
    toy = awake().do("lift", "open flap", "fault blocked_chute", "settle")
    assert toy.seen("log jam") == []


def test_the_gate_waits_for_both_doors(awake):
    toy = awake().do("open flap", "open chamber", "wait 1s", "shut chamber", "wait 1s")
    assert (toy.seen("servo"), toy.words("log")) == ([], ["open", "open", "shut"])
    toy.do("open chamber", "wait 100ms", "shut flap", "wait 30ms").forget().do("shut chamber")
    assert 500 <= toy.do("wait 1s").times_ms("servo on")[0] <= 530


def test_the_briefest_opening_counts(awake):
    toy = awake(bounce_ms=0).do("lift 60ms", "open flap", "wait 1ms", "shut flap").forget()
    assert toy.do("wait 400ms").words("log") == ["open", "shut"]
    assert toy.servo.zone == "between"


def test_a_rattling_door_is_logged_once(awake):
    toy = awake().do(*["open flap", "wait 10ms", "shut flap", "wait 30ms"] * 5, "wait 1s")
    assert [event.text for event in toy.seen("log")] == ["open part=flap", "shut part=flap"]


def test_she_takes_a_lift_soon_after_a_refill(awake):
    toy = awake().do("open chamber", "wait 1s", "shut chamber", "wait 850ms", "lift", "settle")
    assert len(toy.seen("splat")) == 1


def test_waking_with_the_flap_open_she_says_so_and_moves_nothing(asleep):
    toy = asleep().do("open flap", "wake")
    assert (toy.words("sound"), toy.seen("servo")) == (["moo", "flap"], [])


def blip(door="flap", ms=2):
    return [f"open {door}", f"wait {ms}ms", f"shut {door}"]


@pytest.mark.parametrize("door", ["flap", "chamber"])
def test_a_lift_with_a_door_open_names_it_and_offers_repair_only_after_two_minutes(awake, door):
    toy = awake().do(f"open {door}", *["lift", "wait 10s"] * 12)
    assert (toy.words("sound"), toy.seen("servo")) == ([door] * 12, [])
    assert toy.forget().do("wait 20s", "lift", "settle").words("sound") == [door, "repair"]


@pytest.mark.parametrize("after_ms", [0, 30, 200, 480, 520, 700])
@pytest.mark.parametrize(("poo_chance", "sound"), [(100, "poo"), (0, "moo")])
def test_a_lift_just_after_a_door_shuts_waits_and_is_drawn(awake, after_ms, poo_chance, sound):
    toy = awake(poo_chance=poo_chance).do("open flap", "wait 1s", "shut flap", f"wait {after_ms}ms")
    toy.do("lift", "wait 3s")
    assert (toy.words("sound"), len(toy.seen("splat"))) == ([sound], sound == "poo")


@pytest.mark.parametrize("after_ms", range(0, 600, 35))
@pytest.mark.parametrize("servo", ["ideal", "analogue"])
def test_a_blip_anywhere_in_a_stroke_loses_no_poo(awake, after_ms, servo):
    toy = awake(servo=servo).do("lift 20ms", f"wait {after_ms}ms", *blip(), "wait 4s")
    assert (len(toy.seen("splat")), len(toy.seen("log splat count=1"))) == (1, 1)
    assert (toy.seen("log jam"), toy.servo.zone, toy.words("sound")) == ([], "rest", ["poo"])


@pytest.mark.parametrize(("open_ms", "cleared"), [(1, 0), (20, 0), (50, 1)])
def test_only_an_opening_that_could_let_a_hand_in_clears_a_jam(awake, open_ms, cleared):
    toy = awake().do("fault wedged", "lift", "settle").forget().do(*blip(ms=open_ms), "wait 2s")
    assert (len(toy.seen("log cleared")), bool(toy.seen("servo on"))) == (cleared, cleared)


def test_a_door_that_never_stops_rattling_is_named(awake):
    toy = awake().do("fault chamber_rattle 100ms", "wait 1s", "lift", "wait 4s")
    assert (toy.words("sound"), toy.seen("servo on")) == (["chamber"], [])


def test_a_door_that_starts_to_rattle_in_a_stroke_is_named_and_is_no_jam(awake):
    toy = awake().do("lift 40ms", "fault flap_rattle 50ms", "wait 12s")
    assert (toy.words("sound"), toy.seen("log jam")) == (["poo", "flap"], [])
    assert toy.do("fix all", "wait 1s", "lift", "settle").seen("splat")


def test_a_door_that_is_worked_for_ever_does_not_keep_her_awake(awake):
    toy = awake(idle_off_s=10).do("lift 150ms", "fault seized")
    toy.do(*["open flap", "wait 200ms", "shut flap", "wait 700ms"] * 90)
    assert (toy.on, len(toy.seen("log off"))) == (False, 1)


@pytest.mark.parametrize("seed", range(6))
def test_spikes_open_no_door_and_count_no_splat(awake, seed):
    toy = awake(seed=seed, spike_us=200, shadow_ms=1.5).do(*["lift", "settle"] * 8)
    assert toy.words("log") == ["lift", "poo", "splat"] * 8
    assert len(toy.seen("log splat count=1")) == 8
    assert toy.do("fault clinging", "lift", "settle").seen("log jam cause=stuck")


@pytest.mark.parametrize("after_ms", range(0, 60, 6))
def test_a_blip_that_a_save_hides_still_gets_its_half_second(awake, after_ms):
    toy = awake(idle_off_s=10, power="switch", bounce_ms=0).forget().do("lift")
    toy.do(f"wait {9900 + after_ms * 3}ms", *blip()).forget().do("wait 200ms", "lift", "wait 2s")
    assert toy.times_ms("servo on")[0] >= 500


def test_a_door_that_shuts_when_she_asks_never_leads_to_repair(awake):
    ajar = ["open flap", "wait 1s", "lift", "settle", "shut flap", "wait 2s"]
    assert awake(poo_chance=0).do(*ajar * 4).words("sound") == ["flap"] * 4


def test_a_lift_that_doors_have_held_up_for_too_long_names_the_door(awake):
    toy = awake(pins={"servo_current": "none"}).do("lift 100ms", "open flap", "wait 1s")
    toy.do("shut flap", "wait 10ms").forget().do("lift", *["wait 600ms", *blip()] * 7, "wait 6s")
    assert (toy.words("sound")[-1], toy.seen("splat"), toy.seen("log jam")) == ("flap", [], [])


def test_the_briefest_opening_as_she_starts_is_no_spike(asleep):
    toy = asleep(bounce_ms=0, volume=0).do("lift").until("log moo").do("wait 30ms", *blip(ms=0.1))
    assert toy.forget().do("wait 1s").times_ms("servo on")[0] >= 500


@pytest.mark.parametrize("seed", range(16))
def test_a_door_that_opens_while_she_writes_to_flash_stops_the_poo_before_its_noise(awake, seed):
    toy = awake(seed=seed, pins={"battery": "none"}).do("tail up").until("flash write")
    assert toy.do("open flap", "tail down", "settle").words("sound") in (["flap"], ["poo", "flap"])
    assert toy.seen("splat") == []


@pytest.mark.parametrize(("rattles", "heard"), [(2, "poo"), (3, "flap")])
def test_she_makes_no_rude_noise_once_it_is_too_late_for_its_splat(awake, rattles, heard):
    toy = awake(pins={"servo_current": "none"}).do("lift 100ms", "open flap", "wait 1s")
    rattle = ["wait 800ms", "fault flap_rattle 100ms", "wait 600ms", "fix all"]
    toy.do("shut flap", "wait 10ms").forget().do("lift", *rattle * rattles, "wait 9s")
    assert (toy.words("sound"), len(toy.seen("splat"))) == ([heard], heard == "poo")


def test_opening_a_door_that_rattles_is_a_try_and_does_not_start_her_count_again(awake):
    toy = awake().do("fault flap_rattle 100ms", "wait 1s")
    for _ in range(3):
        toy.forget().do("lift", "wait 6s")
        heard = toy.words("sound")
        toy.do("fix all", "open flap", "lift", "settle", "shut flap", "wait 2s", "settle")
        toy.do("fault flap_rattle 100ms", "wait 1s")
    assert heard == ["flap", "repair"]


def test_a_splat_does_not_show_that_the_rattle_which_ended_its_stroke_is_mended(awake):
    toy = awake()
    for _ in range(3):
        toy.forget().do("lift").until("splat").do("fault flap_rattle 100ms", "wait 8s")
        heard = toy.words("sound")
        toy.do("fix all", "open flap", "wait 1s", "shut flap", "wait 2s", "settle")
    assert heard == ["poo", "flap", "repair"]
