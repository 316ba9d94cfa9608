"""A waiver excuses what it must, and hides no bug."""

import pytest

from gassy_sim.body.dfplayer import PLAY
from gassy_sim.body.dfplayer_port import BAUD, frame
from gassy_tools.board import link
from support.board import PORT, Plugged, unexpected
from support.planted import planted
from support.toys import Watched

CRASH = "the program crashed or hung by itself"
NO_PROGRAM = {"/boot.py": b"", "/main.py": b""}


def crashing_draw():
    return planted("play/draw", "        return poo", "        return missing")


@pytest.mark.parametrize("pause", ["5ms", "100ms", "2s"])
def test_an_earlier_pause_does_not_excuse_a_crash(pause):
    with Watched(files=crashing_draw()) as toy:
        toy.do("wake", f"pause {pause}", "wait 3s", "lift", "wait 1s")
    assert toy.referee.broken == {"crash"}


def test_a_crash_straight_after_a_short_pause_is_caught():
    with Watched(files=crashing_draw()) as toy:
        toy.do("wake", "pause 50ms", "lift", "wait 1s")
    assert toy.referee.broken == {"crash"}


@pytest.mark.parametrize(
    "steps", [["program crash"], ["program hang"], ["pause 4s"], ["pause 2500ms", "program crash"]]
)
def test_a_cause_from_outside_excuses_one_restart(steps):
    with Watched(files=crashing_draw(), power="switch") as toy:
        toy.do("wait 4s", *steps, "wait 8s")
        assert (len(toy.seen("power reset")), toy.referee.broken) == (1, set())
        toy.do("lift", "wait 1s")
    assert toy.referee.broken == {"crash"}


@pytest.mark.parametrize(
    ("bug", "holds", "broken"), [(True, False, True), (False, False, False), (False, True, True)]
)
def test_with_no_power_switch_the_pulses_must_still_stop_in_a_stall(bug, holds, broken):
    files = planted("drivers/servo", "self._pwm.duty_ns(0)", "pass") if bug else None
    with Watched(files=files, pins={"servo_power": "none"}, servo_holds=holds) as toy:
        toy.do("wake", "fault seized", "lift", "wait 3s")
    assert toy.seen("servo stalled")
    assert ("stall" in toy.referee.broken) == broken


@pytest.mark.parametrize("bug", [False, True])
def test_the_tools_tests_excuse_only_the_restart_that_a_tool_asks_for(monkeypatch, bug):
    with Watched(files=crashing_draw() if bug else None) as toy:
        board = Plugged(monkeypatch, toy)
        toy.do("wait 3s", "lift", "wait 3s", "settle")
        with link.connect(PORT):
            pass
    assert board.restarts == 1
    assert unexpected(toy.referee) == [CRASH] * bug


def test_a_clip_at_the_dfplayers_starting_volume_is_a_foul():
    with Watched(files=NO_PROGRAM, sound="dfplayer", volume=6, power="switch") as toy:
        toy.wait(500)
        toy.wires.drive(toy.rig.pins["sound_power"], 1)
        toy.wait(6000)
        toy.wires.uart_write(toy.rig.pins["uart_tx"], frame(PLAY, 0x0101), BAUD)
        toy.wait(400)
    assert unexpected(toy.referee) == ["moo1 played at 30, above the cap of 16"]


def test_tx_left_high_without_power_is_a_foul():
    with Watched(files=NO_PROGRAM, sound="dfplayer", power="switch") as toy:
        toy.wait(500)
        for signal in ("sound_power", "uart_tx"):
            toy.wires.drive(toy.rig.pins[signal], 1)
        toy.wait(10)
        assert not toy.referee.fouls
        toy.wires.drive(toy.rig.pins["sound_power"], 0)
        toy.wait(10)
    assert unexpected(toy.referee) == ["TX fed the DFPlayer while it was switched off"]


@pytest.mark.parametrize("pins", [{}, {"servo_power": "none"}], ids=["switch", "none"])
@pytest.mark.parametrize(
    ("open_ms", "broken"),
    [([0.2], set()), ([0.2] * 3, set()), ([0.6], {"fingers"}), ([0.6, 0.2], {"fingers"})],
)
def test_only_an_opening_as_brief_as_a_spike_is_excused_as_the_servo_starts(pins, open_ms, broken):
    heedless = planted("mechanism/interlock", "            self.safe = False\n", "")
    with Watched(files=heedless, pins=pins, bounce_ms=0) as toy:
        toy.do("wake", "lift 16ms")
        for ms in open_ms:
            toy.do("open flap", f"wait {ms}ms", "shut flap", "wait 0.5ms")
        toy.do("wait 1s")
    assert toy.referee.broken == broken


def test_a_brief_opening_long_before_she_starts_the_servo_is_not_excused():
    heedless = planted("mechanism/interlock", "            self.safe = False\n", "")
    with Watched(files=heedless, pins={"servo_power": "none"}, bounce_ms=0) as toy:
        toy.do("wake", "open flap", "wait 0.2ms", "shut flap", "wait 100ms", "lift", "wait 1s")
    assert toy.referee.broken == {"fingers"}
