"""What she makes of one mishap that comes on top of another, or at an awkward moment."""

import json

import pytest

from gassy import clips

POO = ("lift", "settle")
PEEK = ("open flap", "wait 200ms", "shut flap", "wait 1500ms", "settle")
COUNTERS = "/state/counters.json"


def said(toy, *steps):
    return toy.forget().do(*steps).words("sound")


@pytest.mark.parametrize("servo", ["ideal", "analogue", "digital"])
def test_a_drop_out_of_the_beam_as_the_motor_starts_is_no_splat(awake, servo):
    toy = awake(servo=servo).do("fault loose_beam", *POO, "fault clinging", *POO)
    assert [event.text for event in toy.seen("log splat")] == ["splat count=1"]
    assert toy.seen("log jam cause=stuck")


@pytest.mark.parametrize("fall_ms", range(200, 212, 3))
def test_a_loose_lead_does_not_hide_the_second_of_two_flat_splats(awake, fall_ms):
    toy = awake(shadow_ms=1.5, fall_ms=fall_ms).do("fault loose_beam", "fault doubled", *POO)
    assert [event.text for event in toy.seen("log splat")] == ["splat count=2"]


@pytest.mark.parametrize(
    ("servo", "fault", "released_ms"),
    [
        ("ideal", "wedged", 318),
        ("ideal", "seized", 410),
        ("analogue", "wedged", 373),
        ("analogue", "seized", 1544),
        ("digital", "wedged", 371),
        ("digital", "seized", 836),
    ],
)
def test_a_jam_strains_the_servo_little_longer_than_in_0_2_0(awake, servo, fault, released_ms):
    toy = awake(servo=servo).do(*POO, f"fault {fault}").forget().do(*POO)
    strained_ms = sum(toy.times_ms("servo eased")) - sum(toy.times_ms("servo stalled"))
    assert 0 < strained_ms <= 1.5 * released_ms + 100


def test_a_door_that_is_opened_in_mid_stroke_is_no_jam_to_advise_on(awake):
    heard = said(awake(), "lift 60ms", "open flap", "wait 5s")
    assert heard in (["poo"], ["poo", "flap"])


def test_a_door_whose_blips_cut_the_self_test_short_is_named(awake):
    toy = awake(poo_chance=0).do("tail up").until("sound testing").do("tail down")
    blips = ["fault flap_blip 5ms", "wait 300ms"] * 20
    heard = said(toy, *blips, "lift", *blips, "settle")
    assert ("flap" in heard, "all_well" in heard) == (True, False)


def test_a_splat_with_a_jam_behind_it_is_no_proof_that_she_works(awake):
    toy = awake().do("tail up").until("splat").do("fault wedged", "wait 6s", "tail down", "settle")
    assert (bool(toy.seen("log verdict result=fail")), toy.seen("sound all_well")) == (True, [])


def test_a_chute_that_cleared_by_itself_is_no_sign_that_her_advice_failed(awake):
    toy = awake().do("fault blocked_chute", *POO, "fix all", *POO)
    assert said(toy, "fault blocked_chute", *POO) == ["groan", "chute"]


def test_a_failed_test_gives_the_other_advice_for_a_jam_that_has_come_back(awake):
    toy = awake().do("fault wedged", *POO, *PEEK, *POO)
    assert said(toy, "hold", "settle")[-2:] == ["testing", "under_chamber"]


def test_with_no_door_switches_only_time_counts_as_a_try(awake):
    toy = awake(pins={"flap": "none", "chamber": "none"}).do("fault clinging")
    assert "repair" not in said(toy, *POO * 3)
    toy = awake(pins={"flap": "none", "chamber": "none"}).do("fault clinging")
    rounds = [said(toy, "wait 70s", *POO)[2:] for _ in range(3)]
    assert (rounds[0], rounds[1][-1], rounds[2][-1]) == (["jammed"], "fresh", "repair")


def test_lost_settings_are_never_a_matter_for_repair(awake):
    toy = awake(files={"/settings.json": b"?"}, waive="repeat")
    heard = said(toy, *["hold", "settle"] * 4)
    assert (heard.count("settings"), "repair" in heard) == (4, False)


def test_a_dead_stock_beam_makes_her_ask_for_fresh_splats_only_when_nothing_falls(awake):
    toy = awake(splats=1).do("fault stock_beam_dead")
    assert [said(toy, *POO) for _ in range(2)] == [["poo"], ["poo", "groan", "fresh"]]


def test_a_stock_beam_that_was_dead_is_trusted_again_once_it_sees_light(awake):
    toy = awake().do("fault stock_beam_dead", *POO, "fix all", *POO)
    assert said(toy, "hold", "settle")[-1] == "all_well"


def test_a_divider_that_comes_back_in_mid_push_shows_no_sag(awake):
    toy = awake().do("fault divider_stuck", "wait 2s", "lift 40ms", "fix all", "settle", "wait 2s")
    assert said(toy, *POO) == ["poo"]
    assert toy.times_ms("sound poo")[0] < 40


def test_a_waking_that_outlasts_her_idle_time_still_leaves_time_for_a_lift(asleep):
    moo = bytes(clips.HEADER_BYTES) + bytes(range(256)) * (13 * clips.RATE_HZ // 256)
    toy = asleep(idle_off_s=10, files={clips.path(f"moo{n}"): moo for n in range(1, 5)})
    toy.do("lift").until("silence moo").do("wait 2500ms", *POO)
    assert (len(toy.seen("power on")), len(toy.seen("splat"))) == (1, 1)


def test_a_log_line_keeps_its_details_in_the_manuals_order(awake):
    toy = awake().do("fault clinging", *POO, "hold", "settle", "battery 4.3V", "wait 2s")
    assert "check part=gate result=fail cause=stuck" in [each.text for each in toy.seen("log")]
    assert toy.seen("log battery")[-1].text.startswith("battery level=low mv=")


@pytest.mark.parametrize("advice", [["flap", "2"], [7, 2]])
def test_stored_advice_that_makes_no_sense_is_put_aside_as_damage(awake, advice):
    record = json.loads(awake(idle_off_s=10).do("wait 15s").processor.read_file(COUNTERS))
    damaged = json.dumps(record | {"advice": advice}).encode()
    toy = awake(idle_off_s=10, files={COUNTERS: damaged}).do(*POO, "wait 15s")
    assert toy.processor.read_file("/state/counters.damaged") == damaged
    assert len(toy.seen("splat")) == 1
