"""What the service commands answer. Their safety with no computer is in test_service.py."""

import pytest

from gassy import record
from support.board import Plugged, unexpected
from support.toys import Watched


@pytest.fixture
def plug(monkeypatch):
    """Makes a board at its REPL, long enough for the latch to have let go."""
    toys = []

    def plug(**given):
        toys.append(toy := Watched(**given))
        board = Plugged(monkeypatch, toy)
        board.enter_raw_repl(True, 0)
        toy.wait(2000)
        board.exec("from gassy import service, service_setup")
        board.exec(f"toy = service_setup.Probe({toy.settings.given}, True)")
        toy.forget()
        return board

    yield plug
    for toy in toys:
        toy.processor.stop()
        assert unexpected(toy.referee, "no lift") == []


def test_each_answer_is_of_its_own_command_alone(plug):
    board = plug()
    first = board.eval("toy.self_test()")["checks"]
    assert "checks" not in board.eval("toy.step(1100, False, 0)")
    second = board.eval("toy.self_test()")["checks"]
    assert len(first) == len(second) == 10


@pytest.mark.parametrize("command", ["self_test()", "step(1500, False, 0)", "stroke(1100, 1900)"])
def test_cells_that_have_gone_flat_since_the_last_command_move_nothing(plug, command):
    board = plug(cells_ohm=0)
    board.exec("toy.step(1100, False, 0)")
    board.toy.do("battery 3.9").forget()
    board.exec("toy." + command)
    assert board.toy.seen("servo") == []


def test_a_stroke_with_the_flap_open_claims_nothing(plug):
    board = plug()
    board.toy.do("open flap")
    answer = board.eval("toy.stroke(1100, 1900)")
    assert [answer[key] for key in ("outcome", "jam", "stock", "count")] == ["forbidden", "", "", 0]


def test_a_slide_that_cannot_come_to_rest_is_a_jam_before_the_test_begins(plug):
    board = plug()
    board.exec("toy.step(1500, False, 0)")
    board.toy.do("fault wedged 20")
    checks = board.eval("toy.self_test()")["checks"]
    assert ("gate", "wedged", "fail", "jammed", {"cause": "wedged"}) in checks


@pytest.mark.parametrize(
    ("fault", "row", "verdict", "first"),
    [
        ("tail_dead", ("gate", "untried", "skip"), "untried", None),
        ("divider_dead", ("battery", "impossible", "fail"), "fail", "battery"),
        ("tail_stuck", ("tail", "up", "fail"), "fail", "tail"),
    ],
)
def test_the_findings_and_the_verdict_are_her_own(plug, fault, row, verdict, first):
    board = plug()
    board.toy.faults.add(fault)
    answer = board.eval("toy.self_test()")
    assert row in [check[:3] for check in answer["checks"]]
    assert (answer["verdict"], answer["mend_first"]) == (verdict, first)


def test_watching_waits_for_a_change_and_sees_the_briefest_shadow(plug):
    board = plug()
    toy = board.toy
    known = board.eval("toy.watch({})")
    doors = {"chamber": "shut", "flap": "shut"}
    assert known == {"tail": "down", "drop_beam": "clear", "stock_beam": "dark"} | doors
    toy.clock.after(1_500_000, lambda: toy.faults.add("drop_beam_dead"))
    toy.clock.after(1_501_500, lambda: toy.faults.remove("drop_beam_dead"))
    assert board.eval(f"toy.watch({known})") == known | {"drop_beam": "dark"}


def test_a_dfplayer_is_switched_off_after_a_command(plug):
    board = plug(sound="dfplayer")
    board.exec("toy.self_test()")
    assert board.toy.seen("sound testing")
    assert not board.toy.rig.is_on("sound_power")


def test_a_command_that_cannot_end_is_given_up(plug):
    board = plug()
    board.exec("toy._prepare = lambda *ends: service.pause(40_000)")
    with pytest.raises(Exception, match="did not end"):
        board.exec("toy.step(1500, False, 0)")
    assert not board.toy.rig.is_on("power_hold")


def test_a_newer_record_is_not_called_damaged(plug):
    history = plug(files={record.PATH: b'{"version": 2}'}).eval("service.history()")
    assert (history["newer"], history["damaged"]) == (True, False)


def test_an_unplugged_servo_shows_no_current(plug):
    board = plug()
    board.toy.do("fault servo_unplugged")
    answer = board.eval("toy.step(1500, False, 0)")
    assert (answer["outcome"], answer["peak_ma"]) == ("unsensed", 0)


def test_a_dfplayer_that_ctrl_c_cut_off_starts_afresh_for_the_next_command(plug):
    board = plug(sound="dfplayer")
    toy = board.toy
    toy.clock.after(2_000_000, toy.processor.interrupt)
    with pytest.raises(KeyboardInterrupt):
        board.exec("toy.self_test()")
    assert toy.seen("player on")
    assert ("sound", "", "ok", "", {}) in board.eval("toy.self_test()")["checks"]
