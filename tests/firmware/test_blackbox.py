"""Her traces, held to what the body did."""

import struct
from itertools import groupby, pairwise

import pytest

from gassy import record
from gassy_tools.twin import traces
from gassy_tools.twin.traces import PATH
from support.toys import BREADBOARD

POO = ("lift", "settle")
PEEK = ("open flap", "wait 200ms", "shut flap", "wait 1500ms", "settle")
MOST_BYTES = 2 * (2 + 2 * 540)


def saved(toy):
    return toy.processor.read_file(PATH)


def stored(toy):
    box = traces.read(saved(toy.do("settle")))
    assert box.note == ""
    return box.traces


def currents(trace):
    return [[sample.ma for sample in push.samples] for push in trace.pushes]


def words(*values):
    return struct.pack(f"<{len(values)}H", *values)


def made_up(lift, jam=0, length=6):
    """A trace of one push, whose samples make up the length."""
    push = [0xF002, 0, 100, *[0x7000] * (length - 9)] if length > 6 else []
    return words(length, jam, lift, *push, 0xF009, 7 * max(0, length - 9), 0)


HEAD = words(0x4247, 1)


def test_a_stroke_is_as_the_body_saw_it(awake):
    toy = awake(fall_ms=90, shadow_ms=12.3, cells_v=5.5, cells_ohm=0.5).do(*POO)
    (trace,) = stored(toy)
    assert (trace.jam, trace.lift, trace.stock, trace.splats) == (None, 1, "loaded", 1)
    out, home = trace.pushes
    assert [(each.percent, each.sounding, each.stalled) for each in trace.pushes] == [
        (100, True, False),
        (0, True, False),
    ]
    zero_ms = toy.times_ms("servo on")[0]

    def body(pattern):
        return pytest.approx([ms - zero_ms for ms in toy.times_ms(pattern)], abs=2)

    assert [out.start_ms, home.start_ms] == body("servo on")
    assert [out.end_ms, home.end_ms] == body("servo off")
    ((shadow_ms, length_ms),) = trace.shadows
    assert ([shadow_ms + length_ms], length_ms) == (body("splat"), 12.3)
    ((light_ms, length_ms),) = trace.lights
    assert ([light_ms + 17], length_ms) == (body("gate rest"), 60)
    assert 60 <= trace.end_ms - home.end_ms <= 62
    for push in trace.pushes:
        times = [push.start_ms, *(sample.ms for sample in push.samples)]
        assert {later - earlier for earlier, later in pairwise(times)} <= {7, 8, 11, 12}
        assert times[-1] == pytest.approx(push.end_ms, abs=1)
        currents = [sample.ma for sample in push.samples]
        assert [max(currents), currents[15], currents[-1]] == pytest.approx([700, 200, 8], abs=4)
    # The amplifier has not yet begun as the first push does.
    cells = [out.cells_mv, out.lowest_mv, home.cells_mv, home.lowest_mv]
    assert cells == pytest.approx([5470, 4990, 5410, 4990], abs=15)


def test_a_push_in_silence_is_marked_so(awake):
    (trace,) = stored(awake().do("fault clinging", *POO))
    assert (trace.pushes[0].sounding, trace.pushes[-1].sounding) == (True, False)


def test_each_push_has_its_own_lowest_voltage(awake):
    toy = awake(cells_v=5).do(*POO, "battery 6.4V", *POO)
    first, second = (trace.pushes[0].lowest_mv for trace in stored(toy))
    assert first < 4500 < 5500 < second


@pytest.mark.parametrize(
    ("fault", "jam", "places", "stalls"),
    [
        ("wedged", "wedged", [100, 25, 100, 25, 100, 0], [100] * 3),
        ("clinging", "stuck", [100, 65, 100, 65, 100, 0], []),
        ("blocked_chute", "chute", [], []),
        ("sunlight", "sensor", [], []),
    ],
)
def test_each_jam_is_saved_at_once_with_her_decision(awake, fault, jam, places, stalls):
    toy = awake().do(*POO, f"fault {fault}", *POO)
    good, failed = traces.read(saved(toy)).traces
    assert (good.jam, failed.jam, failed.lift, failed.splats) == (None, jam, 2, 0)
    assert [place for place, _ in groupby(push.percent for push in failed.pushes)] == places
    assert [push.percent for push in failed.pushes if push.stalled] == stalls
    assert failed.stock == ("dazzled" if fault == "sunlight" else "loaded")
    assert failed.shadows == failed.lights == []


def test_lifts_that_only_repeat_a_jam_add_nothing(awake):
    assert len(stored(awake().do("fault wedged", *POO * 3))) == 1


def test_moos_rests_and_an_empty_pocket_leave_no_trace(awake):
    toys = awake(poo_chance=0, max_moos=0), awake(splats=0)
    assert [saved(toy.do(*POO, *PEEK, "wait 61s")) for toy in toys] == [None, None]


def test_the_self_tests_moves_and_later_doors_spoil_no_trace(awake):
    toy = awake(splats=1).do(*POO, *PEEK, "hold", "settle", *POO, "fill", *PEEK, *POO)
    # Her last splat's stroke ends with a shake.
    places = [[push.percent for push in trace.pushes] for trace in stored(toy)]
    assert places == [[100, 0, 25, 0], [100, 0]]


def test_a_stroke_that_she_calls_empty_is_no_failure(awake):
    (trace,) = stored(awake(splats=0, pins={"stock_beam": "none"}).do(*POO))
    assert (trace.jam, trace.splats, trace.stock) == (None, 0, "unfitted")


def test_a_wedge_in_the_shake_of_an_empty_pocket_is_kept(awake):
    toy = awake(splats=0).do("lift 20ms").until("gate 25%").do("fault seized", "settle")
    (trace,) = stored(toy)
    assert (trace.jam, trace.stock, trace.pushes[0].percent) == ("wedged", "empty", 25)


def test_a_wedge_on_the_way_to_rest_is_kept_only_when_it_is_news(awake):
    toy = awake().do("lift").until("gate drop").do("open flap", "fault wedged", "wait 1s")
    toy.do("shut flap", "wait 1s", "settle", *PEEK)
    assert len(toy.seen("log jam")) == 2
    stroke, rest = stored(toy)
    assert (stroke.jam, rest.jam, rest.stock) == (None, "wedged", None)
    assert {push.percent for push in rest.pushes} == {0}


@pytest.mark.parametrize("door", ["flap", "chamber"])
def test_a_door_is_noted_as_it_opens_and_once_it_is_steadily_shut(awake, door):
    toy = awake().do("lift", f"fault {door}_blip 5ms", "settle")
    ((opened, shut),) = [trace.doors for trace in stored(toy)]
    assert (opened.door, opened.opened, shut.door, shut.opened) == (door, True, door, False)
    assert opened.ms == pytest.approx(100 - toy.times_ms("servo on")[0], abs=8)
    assert 50 <= shut.ms - opened.ms <= 75


def test_two_shadows_and_a_light_that_stays_are_each_noted(awake):
    (trace,) = stored(awake(splats=2).do("fault doubled", *POO))
    first, second = trace.shadows
    assert (first.length_ms, second.length_ms, trace.splats) == (30, 30, 2)
    assert second.start_ms - first.start_ms == pytest.approx(45, abs=1)
    # The gate ends the first, as she shakes the empty pocket.
    assert [light.length_ms is None for light in trace.lights] == [False, True]


def flicker(toy, dark_ms, light_ms, times):
    for _ in range(times):
        toy.do("fault drop_beam_dead", f"wait {dark_ms}ms", "fix all", f"wait {light_ms}ms")
    return toy.do("settle")


def test_a_ragged_shadow_is_one(awake):
    (trace,) = stored(flicker(awake(fall_ms=9000).do("lift"), 2, 3, times=3))
    assert [shadow.length_ms for shadow in trace.shadows] == [12]


def test_only_the_first_three_shadows_are_timed(awake):
    (trace,) = stored(flicker(awake(fall_ms=9000).do("lift"), 2, 10, times=5))
    starts = [shadow.start_ms for shadow in trace.shadows]
    assert ([ms - starts[0] for ms in starts], trace.splats) == ([0, 12, 24], 5)


def test_a_shadow_too_long_to_count_in_tenths_is_given_as_the_longest(awake):
    toy = awake(fall_ms=60_000).do("lift", "fault drop_beam_dead")
    for _ in range(3):
        toy.do("pause 2500ms", "wait 2505ms")
    (trace,) = stored(toy.do("fix all", "settle"))
    assert [shadow.length_ms for shadow in trace.shadows] == [6553.5]


@pytest.mark.parametrize("pause_ms", range(12, 24))
def test_a_late_sample_keeps_its_time_and_so_do_those_after_it(awake, pause_ms):
    (trace,) = stored(awake().do("lift", f"pause {pause_ms}ms", "settle"))
    out = trace.pushes[0]
    gaps = [later.ms - earlier.ms for earlier, later in pairwise(out.samples)]
    assert pause_ms - 1 <= max(gaps) <= pause_ms + 11
    assert out.samples[-1].ms == pytest.approx(out.end_ms, abs=1)
    assert out.samples[gaps.index(max(gaps)) + 1].ma == pytest.approx(200, abs=4)


def test_a_breadboard_with_nothing_optional_still_has_its_beam_and_its_pushes(awake):
    (trace,) = stored(awake(pins=BREADBOARD).do(*POO))
    assert {sample.ma for push in trace.pushes for sample in push.samples} == {0}
    assert (len(trace.shadows), trace.lights, trace.pushes[0].cells_mv) == (1, [], 0)


def test_the_oldest_go_first_and_the_last_failure_stays(awake):
    toy = awake().do(*POO, "fault sunlight", *POO, "fix all", *POO, "fault wedged", *POO)
    kept = stored(toy.do("fix all", *PEEK, *POO * 13))
    lifts = [trace.lift for trace in kept]
    assert [trace.jam for trace in kept] == ["wedged"] + [None] * (len(kept) - 1)
    assert lifts == [4, *range(lifts[1], 18)]
    assert len(kept) >= 9
    assert MOST_BYTES - 200 < len(saved(toy)) <= MOST_BYTES


@pytest.mark.parametrize("spare", [*range(12), *range(12, 100, 11)])
def test_however_full_it_is_a_new_stroke_is_whole(awake, spare):
    old = HEAD + made_up(7, jam=1, length=540) + made_up(8, length=540 - spare)
    kept = stored(awake(files={PATH: old}).do(*POO))
    roomy = HEAD + made_up(7, jam=1) + made_up(8)
    fresh = stored(awake(files={PATH: roomy}).do(*POO))[-1]
    assert (kept[0].lift, len(kept[0].pushes[0].samples)) == (7, 531)
    assert (currents(kept[-1]), kept[-1].shadows) == (currents(fresh), fresh.shadows)


def test_a_long_trace_loses_its_later_samples_and_keeps_its_pushes(awake):
    toy = awake(servo="analogue", servo_load=0.15).do("fault clinging", *POO)
    (trace,) = stored(toy)
    assert len(trace.pushes) == len(toy.seen("servo on")) > 15
    cut = [push.cut_short for push in trace.pushes]
    assert cut == sorted(cut)
    assert 8 <= cut.count(False) < len(cut)


def test_an_endless_trace_still_has_room_for_its_beams_and_its_end(awake):
    toy = awake(servo="analogue", servo_load=0.15).do("fault clinging", "lift", "wait 3800ms")
    for _ in range(18):
        toy.do("fault flap_blip", "wait 75ms")
    for _ in range(3):
        toy.do("fault drop_beam_dead", "fault stock_beam_stuck", "wait 5ms", "fix all", "wait 9ms")
    (trace,) = stored(toy.do("fault drop_beam_dead", "fault stock_beam_stuck", "settle"))
    assert 2 * 540 <= len(saved(toy)) <= 2 * 542
    assert (trace.splats, len(trace.shadows), len(trace.lights), trace.jam) == (3, 4, 4, None)


def test_it_outlives_sleep_and_is_added_to(awake):
    toy = awake(idle_off_s=10).do(*POO, "wait 12s")
    first = saved(toy)
    assert saved(toy.do("wake", *POO, "wait 12s")).startswith(first)
    assert [trace.lift for trace in traces.read(saved(toy)).traces] == [1, 2]
    assert toy.fake.flash.names_in("/traces") == ["strokes.bin"]


def test_the_number_of_its_lift_wraps(awake):
    counts = dict.fromkeys(record.COUNTERS, 3 * 65_536 - 2)
    counters = f'{{"version": 1, "last_crash": "", "counts": {counts}}}'.replace("'", '"')
    toy = awake(files={record.PATH: counters.encode()}).do(*POO * 2)
    assert [trace.lift for trace in stored(toy)] == [65_535, 0]


@pytest.mark.parametrize("stop", ["ctrl-c", "crash"])
def test_stopping_her_saves_the_whole_traces_and_not_the_open_one(awake, stop):
    toy = awake().do(*POO, "lift", f"program {stop}", "wait 500ms")
    box = traces.read(saved(toy))
    assert ([trace.lift for trace in box.traces], box.note) == ([1], "")


def test_it_is_written_after_each_stroke_and_only_if_there_is_news(awake):
    toy = awake().do(*POO)
    assert saved(toy)
    toy.forget().do("open flap", *POO)
    assert {event.value("path") for event in toy.seen("flash")} == {record.PATH}


def test_a_power_cut_at_any_point_leaves_the_old_traces_or_the_new(awake):
    found = set()
    for after_ms in range(0, 160, 4):
        toy = awake(files={PATH: HEAD + made_up(9, length=300)}).do("lift").until("silence poo")
        toy.wait(after_ms)
        box = traces.read(saved(toy.do("battery out", "wait 1s")))
        found.add((*(trace.lift for trace in box.traces), box.note))
    assert found == {(9, ""), (9, 1, "")}


@pytest.mark.parametrize(
    ("damaged", "lifts"),
    [
        (b"", [1]),
        (HEAD[:3], [1]),
        (b"\xff" * 5000, [1]),
        (words(0x4248, 1) + made_up(9), [1]),
        (words(0x4247, 0) + made_up(9), [1]),
        (HEAD + made_up(9)[:-1], [1]),
        (HEAD + made_up(9, length=541), [1]),
        (HEAD + made_up(9) + words(0, 0, 0), [9, 1]),
        (HEAD + made_up(9) + words(2, 0), [9, 1]),
        (HEAD + made_up(9) + made_up(8)[:-2], [9, 1]),
        (HEAD + made_up(9, length=540) * 2 + made_up(8), [9, 1]),
    ],
    ids=range(11),
)
def test_of_a_damaged_file_she_keeps_what_is_whole_and_plays_on(awake, damaged, lifts):
    toy = awake(files={PATH: damaged}).do(*POO)
    assert ([trace.lift for trace in stored(toy)], len(toy.seen("splat"))) == (lifts, 1)


@pytest.mark.parametrize("newer", [words(0x4247, 2), words(0x4247, 2) + made_up(9)], ids=len)
def test_a_newer_firmwares_file_is_left_alone(awake, newer):
    toy = awake(files={PATH: newer}).do(*POO * 15, "wait 61s")
    assert (saved(toy), len(toy.seen("splat"))) == (newer, 15)


@pytest.mark.parametrize("obstacle", ["/traces", PATH + "/inside"])
def test_something_else_in_its_place_never_stops_play(awake, obstacle):
    toy = awake(files={obstacle: b"?"}).do(*POO, "wait 61s", *POO)
    assert (len(toy.seen("splat")), toy.seen("log crash")) == (2, [])
    assert toy.processor.read_file(record.PATH)
    toy.excuse("lift's trace")


def test_a_full_flash_keeps_the_old_traces_and_is_not_tried_again_and_again(awake):
    old = HEAD + made_up(9)
    toy = awake(files={PATH: old})
    toy.fake.flash.full = True
    assert saved(toy.do(*POO, "wait 61s")) == old
    toy.fake.flash.full = False
    assert saved(toy.do("wait 61s")) == old
    assert [trace.lift for trace in stored(toy.do(*POO))] == [9, 1, 2]
