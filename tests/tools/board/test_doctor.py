import json
from itertools import pairwise

import pytest

from gassy import catalogue, record
from gassy.faults import CAUSES, FAULTS
from gassy.settings import Settings
from gassy_common import __version__, firmware
from gassy_sim.body.parts import Parts
from gassy_sim.referee import Referee
from gassy_sim.toy import Toy
from gassy_tools.image import manifest
from support.board import PORT, SERIAL, Plugged, gassy, unexpected

SAYS = dict(catalogue.SENTENCES)


@pytest.fixture
def plug(monkeypatch):
    """Whatever a test does, no splat falls, no rule is broken, and she is left running."""
    made = []

    def plug(given=None, files=None, **parts):
        toy = Toy(Settings(given or {}), Parts(**parts), files=files)
        made.append((Plugged(monkeypatch, toy), Referee(toy)))
        return made[-1][0]

    yield plug
    for board, referee in made:
        with board.toy as toy:
            assert (toy.splats.table.total(), unexpected(referee), board.restarts) == (0, [], 1)


@pytest.fixture
def doctor(capsys):
    def doctor(*words, status):
        assert gassy("doctor", "--port", PORT, *words) == status
        said = capsys.readouterr()
        return json.loads(said.out) if words == ("--json",) else said.out + said.err

    return doctor


def check(report, part):
    return next(each for each in report["checks"] if each["part"] == part)


def counters_file(**changes):
    stored = {"version": 1, "counts": dict.fromkeys(record.COUNTERS, 7), "last_crash": ""}
    return {record.PATH: json.dumps(stored | changes).encode()}


def test_a_sound_toy_passes_with_her_measurements_and_says_testing(plug, doctor):
    heard = []
    files = counters_file() | manifest.file(firmware.sources())
    plug({"volume": 4}, files).toy.events.listeners.append(heard.append)
    report = doctor("--json", status=0)
    assert len({each["part"] for each in report["checks"]}) == 10
    assert report["not_checked"] == ["chamber", "flap", "stock", "sound", "tail"]
    assert (report["serial"], report["firmware"]) == (SERIAL, __version__)
    assert (report["settings"]["volume"], report["settings"]["pins"]["tail"]) == (4, 2)
    assert 5800 < check(report, "battery")["measured"]["mv"] <= 6000
    assert 600 < check(report, "servo")["measured"]["peak_ma"] <= 700
    assert (report["verdict"], report["record"], report["counters"]["wakes"]) == ("ok", "ok", 8)
    assert any(event.matches("sound testing") for event in heard)


@pytest.mark.parametrize(
    ("fault", "part", "sentence"),
    [
        ("flap_dead", "flap", "flap"),
        ("chamber_dead", "chamber", "chamber"),
        ("blocked_chute", "drop_beam", "chute"),
        ("drop_beam_stuck", "drop_beam", "drop_sensor"),
        ("stock_beam_stuck", "stock", "stock_sensor"),
        ("servo_unplugged", "servo", "servo"),
        ("seized", "servo", "jammed"),
    ],
)
def test_a_fault_fails_with_her_own_remedy_and_a_hint(plug, doctor, fault, part, sentence):
    plug().toy.faults.add(fault)
    report = doctor("--json", status=1)
    assert (report["verdict"], report["mend_first"]) == ("fail", part)
    assert check(report, part)["remedy"] == SAYS[sentence]
    assert check(report, part)["hint"]


@pytest.mark.parametrize(
    ("built", "sentence"),
    [
        ({"splats": 0}, "empty"),
        ({"cells_v": 4.3}, "battery_low"),
        ({"cells_v": 3.9}, "battery_flat"),
        ({"files": {"/settings.json": b"{"}}, "settings"),
        ({"files": {"/sounds/groan.au": None}}, "sound"),
        ({"cells_v": 0}, "servo"),
    ],
)
def test_the_printed_report_says_what_to_do(plug, doctor, built, sentence):
    plug(**built)
    said = doctor(status=1)
    assert SAYS[sentence] in said
    assert said.splitlines()[-1].startswith("FAIL. Begin with")


@pytest.mark.parametrize(
    ("fault", "finding"),
    [
        (None, "played a clip"),
        ("player_missing", "does not answer"),
        ("player_no_card", "its card"),
    ],
)
def test_a_dfplayer_is_waited_for(plug, doctor, fault, finding):
    toy = plug({"sound": "dfplayer"}).toy
    if fault:
        toy.faults.add(fault)
    assert finding in check(doctor("--json", status=1 if fault else 0), "sound")["finding"]


def test_a_pass_names_what_was_not_checked(plug, doctor):
    plug({"pins": dict.fromkeys(("flap", "battery", "servo_current"), "none")}, counters_file())
    assert doctor(status=0).splitlines()[-3:] == [
        "Not checked: battery, chamber, flap, stock, servo, sound, tail.",
        "`gassy setup` proves those that need a hand or an ear.",
        "PASS.",
    ]


def test_a_toy_that_has_never_dropped_a_splat_does_not_pass(plug, doctor):
    plug()
    said = doctor(status=0)
    assert "PASS" not in said
    assert said.splitlines()[-1].startswith("No fault found")


def test_switches_that_only_a_hand_could_test_are_not_called_ok(plug, doctor):
    toy = plug().toy
    for fault in ("tail_dead", "flap_stuck", "chamber_stuck", "stock_beam_dead"):
        toy.faults.add(fault)
    report = doctor("--json", status=0)
    assert report["verdict"] == "untried"
    assert {"tail", "flap", "chamber", "stock", "gate"} <= set(report["not_checked"])


@pytest.mark.parametrize(
    ("fault", "part"),
    [
        ("divider_dead", "battery"),
        ("divider_stuck", "battery"),
        ("current_dead", "servo"),
        ("current_stuck", "servo"),
        ("servo_unplugged", "servo"),
        ("tail_stuck", "tail"),
    ],
)
def test_an_impossible_reading_from_a_fitted_part_fails(plug, doctor, fault, part):
    plug(files=counters_file()).toy.faults.add(fault)
    report = doctor("--json", status=1)
    assert report["mend_first"] == part
    assert check(report, part)["hint"]


@pytest.mark.parametrize("cause", CAUSES)
def test_a_failure_that_she_remembers_fails(plug, doctor, cause):
    plug(files=counters_file(failure=[cause, 0]))
    report = doctor("--json", status=1)
    assert (report["mend_first"], report["failure"]) == ("gate", cause)
    assert check(report, "gate")["remedy"] == SAYS[FAULTS[cause].first]


def test_a_toy_that_has_just_said_she_is_stuck_fails(plug, doctor):
    toy = plug({"poo_chance": 100}, counters_file()).toy
    toy.faults.add("clinging")
    toy.wait(1000)
    toy.lift()
    toy.settle()
    assert doctor("--json", status=1)["failure"] == "stuck"


def test_the_counters_and_the_last_crash_are_shown_as_text(plug, doctor):
    plug(files=counters_file(last_crash="[bold]ValueError\x1b[2J\nline two"))
    said = doctor(status=0)
    assert "wakes 8, lifts 7" in said
    assert "  [bold]ValueError\\x1b[2J\n  line two" in said


def test_a_newer_counters_file_is_reported_and_left_alone(plug, doctor):
    files = counters_file(version=2)
    board = plug(files=files)
    said = doctor(status=0)
    assert "newer firmware" in said
    assert "wakes" not in said
    assert board.toy.processor.read_file(record.PATH) == files[record.PATH]


@pytest.mark.parametrize("state", ["restarted", "damaged"])
def test_a_damaged_counters_file_is_reported(plug, doctor, state):
    toy = plug(files={record.PATH: b"{"}).toy
    toy.wait(5000)
    if state == "damaged":
        # Since her last save, so she has not yet put it aside.
        toy.fake.flash.files[record.PATH] = b"{"
    report = doctor("--json", status=0)
    assert report["record"] == state
    assert (report["counters"] is None) == (state == "damaged")


@pytest.mark.parametrize("missing", ["/gassy/service.py", "/boot.py"])
def test_old_or_half_updated_firmware_is_not_tested(plug, doctor, missing):
    plug(files={missing: None})
    assert "Run `gassy flash`" in doctor(status=2)


def test_firmware_that_gives_no_verdict_of_its_own_is_not_tested(plug, doctor):
    plug(files={"/gassy/service.py": b"VERSION = 4"})
    assert "Run `gassy flash`" in doctor(status=2)


def test_an_error_on_the_board_is_shown_and_she_is_restarted(plug, doctor):
    plug().on_command = lambda code: code.replace("toy.self_test()", "1 // 0")
    assert "ZeroDivisionError" in doctor(status=2)


def test_watch_shows_each_change_once_and_a_lift_moves_nothing(plug, doctor):
    board = plug({"poo_chance": 100}, splats=0)
    toy, moves = board.toy, []
    toy.rig.watch("servo", moves.append)
    hands = [
        lambda: toy.tail.press(True),
        lambda: toy.tail.press(False),
        lambda: toy.doors["flap"].press(False),
        lambda: (toy.faults.add("blocked_chute"), toy.clock.after(1500, brief_shadow_ends)),
        lambda: toy.faults.add("stock_beam_stuck"),
    ]

    def brief_shadow_ends():
        toy.faults.remove("blocked_chute")

    def ctrl_c(code):
        if "watch" in code and toy.clock.now_us > start_us + 9_000_000:
            raise KeyboardInterrupt

    start_us = toy.clock.now_us
    for number, hand in enumerate(hands, 1):
        toy.clock.after((number + 1) * 700_000, hand)
    board.on_command = ctrl_c
    rows = [json.loads(line) for line in doctor("--watch", "--json", status=0).splitlines()]
    assert [dict(b.items() - a.items()) for a, b in pairwise(rows)] == [
        {"tail": "up"},
        {"tail": "down"},
        {"flap": "open"},
        {"drop_beam": "dark"},
        {"drop_beam": "clear"},
        {"stock_beam": "dazzled"},
    ]
    assert moves == []
