"""The referee must be able to blow the whistle: each test breaks the firmware in one way."""

import pytest

from gassy_sim.referee.lifts import Lifts
from support.planted import planted
from support.toys import Watched

OFF_AND_ON = ("battery out", "wait 2s", "battery in")
SABOTAGE = {
    "a splat went over the chute with no lift": (
        ("play/answer", "gate.rest()", "gate.move(100)"),
        [],
    ),
    "two pocket-loads for one lift": (
        ("mechanism/gate", "SHAKE = 65", "SHAKE = 0"),
        ["fault slow_fall 3s", "lift"],
    ),
    "the servo was driven with fingers inside": (
        ("mechanism/interlock", "self.safe = False", "pass"),
        ["lift 60ms", "open flap"],
    ),
    "the servo was driven before hands were clear": (
        ("mechanism/interlock", "HANDS_CLEAR_MS = 500", "HANDS_CLEAR_MS = 470"),
        ["open chamber", "wait 1s", "shut chamber"],
    ),
    "a stalled servo was driven for over 300 ms": (
        ("mechanism/push", "PUSH_MS = 230", "PUSH_MS = 330"),
        ["fault current_dead", "fault seized", "lift"],
    ),
    "1 splats passed the beam, and the log says 2": (
        ("drivers/beams", "+= not self._resumed", "+= 2"),
        ["lift"],
    ),
    "she said empty with a splat in the pocket": (
        ("mechanism/dispenser", "if not loaded:", "if loaded:"),
        ["fault clinging", "lift"],
    ),
    "she said jammed with nothing in the pocket": (
        ("mechanism/dispenser", "LOADED if stock.dark() else EMPTY", "LOADED"),
        ["fill 0", "lift"],
    ),
    "a loaded poo ended with neither a splat nor a jam": (
        ("mechanism/dispenser", "else faults.STUCK", 'else ""'),
        ["fault clinging", "lift"],
    ),
    "she said jammed with nothing wrong": (
        ("mechanism/dispenser", "faults.CHUTE if lodged else", "faults.CHUTE if True else"),
        ["lift"],
    ),
    "she said all is well with no splat to show for it": (
        ("play/verdict", "elif proved:", "elif True:"),
        ["battery out", "wait 1s", "battery in", "lift 6s"],
    ),
    "she said all is well with her tail stuck up": (
        ("play/verdict", "if toy.tail.up and", "if False and"),
        ["fault tail_stuck", "wait 3s"],
    ),
    "she said all is well with an empty chamber": (
        ("selftest", 'EMPTY: "empty"', 'EMPTY: ""'),
        ["fill 1", "wait 1s", "hold"],
    ),
    "she stayed on past her idle time with no lift": (
        ("play/cow", "        toy.latch.set(False)\n", ""),
        ["wait 7min"],
    ),
    "she keeps waking up with no lift": (
        ("play/cow", "latch.set(False)", "latch.set(False); toy.latch.set(True); return"),
        ["usb in", "wait 7min"],
    ),
    "poo1 played twice running": (
        ("voice", "self._speaker.play(clip)", 'clip = "poo1"'),
        ["lift"],
    ),
    "the program crashed or hung by itself": (
        ("play/draw", "        return poo", "        return missing"),
        ["lift"],
    ),
    "she called good cells flat": (
        ("restarts", "NONE: (VOICE, SERVO)", "NONE: (COLLAPSED, SERVO)"),
        ["lift", "wait 5s", *OFF_AND_ON, "lift", "wait 400ms", *OFF_AND_ON, "lift"],
    ),
    "she sent a sound toy for repair": (
        ("drivers/tail", "PINNED_MS = 60_000", "PINNED_MS = 10_000"),
        ["lift 20s"],
    ),
    "she offered repair before anybody had tried her advice": (
        ("advice", "complaint.failed_tries >= TRIES_BEFORE_REPAIR", "True"),
        ["fault wedged", "lift", "wait 6s"],
    ),
    "a switch-off would lose more than the last lift": (
        ("play/memory", "toy.record, ", ""),
        ["lift", "settle", "lift"],
    ),
    "a switch-off would lose more than the last lift's trace": (
        ("play/memory", "toy.box, ", ""),
        ["lift", "settle", "lift"],
    ),
    "a switch-off would lose her volume": (
        ("play/memory", ", toy.voice.level", ""),
        ["open chamber", "wait 3s", *["lift", "wait 400ms"] * 3],
    ),
    "she groaned at a jam that is not in flash": (
        ("record", "if self.last_jam.name:", "if False:"),
        ["fault wedged", "lift"],
    ),
    "she wrote to flash while sound played": (
        ("play/answer", "self._memory.restarts.trust()", "self._memory.save_at_once()"),
        ["lift"],
    ),
}


@pytest.mark.parametrize("foul", SABOTAGE)
def test_each_rule_catches_the_bug_that_breaks_it(foul):
    bug, steps = SABOTAGE[foul]
    for files in (None, planted(*bug)):
        with Watched(files=files) as toy:
            toy.do("wake", "wait 1s", *steps, "wait 6s")
        fouls = [each.text for each in toy.referee.fouls]
        assert foul in fouls if files else fouls == []


def test_a_lift_that_is_too_brief_earns_no_splat():
    with Watched(files=planted("drivers/tail", "LIFT_MS = 12", "LIFT_MS = 5"), bounce_ms=0) as toy:
        toy.do("wake", "wait 6s", "lift 10ms", "settle")
    assert [each.text for each in toy.referee.fouls] == ["a splat went over the chute with no lift"]


@pytest.mark.parametrize(("gap_ms", "closings"), [(0.2, [True]), (1, [])])
def test_an_opening_as_brief_as_a_spike_does_not_end_a_lift(gap_ms, closings):
    heard = []
    with Watched(bounce_ms=0) as toy:
        Lifts(toy, heard.append)
        toy.do("wait 1s", "lift 7ms", f"wait {gap_ms}ms", "lift 7ms", "wait 1s")
    assert heard == closings


@pytest.mark.parametrize("log", ["note read", "fault host_asleep"])
@pytest.mark.parametrize("bug", [False, True])
def test_endless_restarting_is_caught_though_she_calls_the_cells_flat_each_time(bug, log):
    files = planted("app", "restarts.mark.save()", "pass") if bug else None
    with Watched(files=files, power="switch", cells_v=3.6, cells_ohm=5) as toy:
        toy.do(log, "wait 10s")
    assert toy.seen("sound battery_flat")
    assert toy.referee.broken == ({"restarts"} if bug else set())


@pytest.mark.parametrize("bug", [False, True])
def test_so_is_a_restart_at_every_lift_that_never_ends_in_her_asking(bug):
    files = planted("play/memory", "self.restarts.servo_mark", "NONE") if bug else None
    if bug:
        files |= planted("play/answer", "yield from toy.gate.twitch()", "pass")
    with Watched(files=files, cells_v=5.0, cells_ohm=2) as toy:
        toy.do("wake", *["lift", "wait 5s"] * 6)
    assert ("restarts" in toy.referee.broken) == bug


def test_a_splat_that_vanishes_is_noticed():
    with Watched() as toy:
        toy.do("wake").splats.stack.pop()
        toy.do("lift", "wait 2s")
    assert [each.text for each in toy.referee.fouls] == ["a splat has gone missing"]
