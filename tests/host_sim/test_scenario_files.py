"""Reading scenario files, and judging their expectations."""

import re

import pytest

from gassy_common.errors import UserError
from gassy_sim.scenario import reader, timeline, writer
from gassy_sim.scenario.runner import Failure, Runner, make_toy

POO = "settings: {poo_chance: 100}\nsteps:\n"
BOMB = "a: &a [x, x, x, x, x, x, x, x, x]\n" + "".join(
    f"{new}: &{new} [{', '.join([f'*{old}'] * 9)}]\n"
    for old, new in zip("abcdefgh", "bcdefghi", strict=True)
)


def play(scenario):
    scenario = reader.parse(scenario, "s.yaml") if isinstance(scenario, str) else scenario
    with make_toy(scenario) as toy:
        runner = Runner(scenario, toy)
        runner.play()
    return list(timeline.lines(runner.history))


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("", 1, "needs 'steps:'"),
        ("title: x\nsteps:\n", 2, "needs 'steps:'"),
        ("- lift\n", 1, "put the line 'steps:'"),
        ("just words", 1, "must be lines of the form"),
        ("steps: lift", 1, "must be a list"),
        ("step:\n  - lift", 1, "Did you mean steps?"),
        ("version: 2\nnovelty: 1", 1, "newer Gassy"),
        ("steps:\n\t- lift", 2, "spaces, not tabs"),
        ("steps:\n  - lift\n  - [wait", 3, "not valid YAML"),
        ("steps:\n  - lift\n\x00", 3, "not valid YAML"),
        ("steps:\n  - lift\n  - lfit", 3, "Did you mean lift?"),
        ("steps:\n  -\n", 2, "is not a step"),
        ("steps:\n  - wait: 5", 2, "a time with its unit"),
        ("steps:\n  - wait: -1s", 2, "a time with its unit"),
        ("steps:\n  - wait: 1,5s", 2, "a time with its unit"),
        ("steps:\n  - wait: {a: b}", 2, "takes one value"),
        ("steps:\n  - settle: 1s", 2, "takes no value"),
        ("steps:\n  - lift: 1s\n    wait: 1s", 3, "lack its '- '"),
        ("steps:\n  - wait: 1s\n    wait: 2s", 3, "given twice"),
        ("steps:\n  - fault: wedge", 2, "Did you mean wedged?"),
        ("steps:\n  - fault: wedged 120%", 2, "from 0 to 100 %"),
        ("steps:\n  - fault: sunlight 3", 2, "takes no amount"),
        ("steps:\n  - fill: 17", 2, "from 0 to 16"),
        ("steps:\n  - fill: [brown, blue]", 2, "is not a colour"),
        ("steps:\n  - never: log jamm", 2, "Did you mean jam?"),
        ("steps:\n  - never: log jam wedged", 2, "key=value"),
        ("steps:\n  - never: log jam couse=stuck", 2, "Did you mean cause?"),
        ("steps:\n  - never: log jam cause=wegded", 2, "Did you mean wedged?"),
        ("steps:\n  - expect: splat\n    withn: 1s", 3, "Did you mean within?"),
        ("steps:\n  - check:\n      table: 1\n      gait: rest", 4, "Did you mean gate?"),
        ("steps:\n  - check:", 2, "needs something to check"),
        ("steps:\n  - repeat: 3", 2, "needs 'steps:'"),
        ("steps: [lift]\nsettings:\n  hold_s: 3\n  volume: 11", 4, "volume = 11: must be"),
        ("steps: [lift]\nsettings:\n  pins:\n    flap: 2", 4, "GP2 is taken by tail"),
        ("steps: [lift]\nparts:\n  travel_ms: fast", 3, "travel_ms: Input should be a valid"),
        ("steps: [lift]\nparts:\n  rest_us: 1900", 2, "at least 300 apart"),
        ("steps: [lift]\nfiles:\n  main.py: pass", 3, "not a data file of hers"),
        ("steps: [lift]\nfiles: {/sounds/mo1.au: missing}", 2, "Did you mean /sounds/moo1.au?"),
        ("steps:\n  - fault: wedged 0.6", 2, "write 60% or 0.6%"),
        ("steps:\n  - never: log splat cause=stuck", 2, "not a key of log splat"),
        ("steps:\n  - never: log empty count=1", 2, "nothing can follow log empty"),
        ("steps:\n  - never: sound poo clip=moo1", 2, "not a clip of poo"),
        ("steps:\n  - never: sound moo clip=moo9", 2, "not a clip of moo"),
        ("steps:\n  - never: log poo clip=pooo1", 2, "Did you mean poo1?"),
        ("steps:\n  - never: gate chute", 2, "at drop"),
        ("steps:\n  - never: splat\n    within: 1s", 3, "takes 'for'"),
        ("steps:\n  - expect: splat\n  - within: 1s", 3, "Remove its '- '"),
        ("steps:\n  - expect: splat\n    after: 2s\n    within: 1s", 4, "more than 2000 ms"),
        ("steps:\n  - wait: 49h", 2, "limit of 48 simulated hours"),
        ("steps:\n  - repeat: 999\n    steps: [{repeat: 999, steps: [note]}]", 2, "100,000 steps"),
        ("steps: &loop [*loop]", 1, "nested too deeply"),
        pytest.param(BOMB, 1, "limit of 500,000 items", id="bomb"),
    ],
)
def test_a_faulty_file_gets_its_line_and_the_cause(text, line, cause):
    with pytest.raises(UserError) as caught:
        reader.parse(text, "s.yaml")
    assert str(caught.value).startswith(f"s.yaml:{line}: ")
    assert cause in str(caught.value)


def test_notepad_and_loose_typing_read_like_a_clean_file(tmp_path):
    clean = POO + "  - lift\n  - wait: 1.5s\n  - expect: log splat count=1\n"
    loose = (
        "Settings: {poo_chance: '100'}\nSTEPS:\n- Lift\n- wait 1.5 S\n- Expect: Log Splat count = 1"
    )
    path = tmp_path / "s.yaml"
    path.write_bytes(b"\xef\xbb\xbf" + loose.replace("\n", " \r\n").encode())
    assert play(reader.load(path)) == play(clean)


@pytest.mark.parametrize(
    ("steps", "expected"),
    [
        ("expect: sound moo", "sound moo, within 5100 ms"),
        ("expect: splat\n    within: 200ms", "splat, within 200 ms"),
        ("expect: splat\n    after: 1s", "no sooner than 1000 ms"),
        ("expect: splat\n    count: 2\n    within: 2s", "exactly 2 of splat"),
        ("never: splat", "no splat"),
        ("expect: gate\n    count: 1\n    within: 2s", "exactly 1 of gate"),
        ("never: sound poo", "no sound poo"),
        ("never: splat\n    for: 1s", "no splat"),
        ("never: sound moo\n    since: start", "no sound moo, since the start"),
        ("check: {table: 1}", "table: 1\n  happened: table: 0"),
        ("repeat: 2\n    until: log jam\n    steps: [lift]", "log jam within 2 repeats"),
    ],
)
def test_an_expectation_that_is_missed_says_where_and_what(steps, expected):
    with pytest.raises(Failure) as caught:
        play(f"{POO}  - lift\n  - {steps}")
    assert str(caught.value).startswith("s.yaml:4: failed\n  expected: ")
    assert expected in str(caught.value)


def test_never_shows_the_event_though_it_came_before_the_last_action():
    with pytest.raises(Failure, match=r"1 of them, first at [\d.]+ s: splat \w+"):
        play(POO + "  [lift, settle, open flap, {never: splat, since: start}]")


def test_never_holds_from_the_last_action_to_the_next():
    for steps in ("wait 2s, {never: splat, for: 100ms}", "never splat, wait 2s, open flap"):
        with pytest.raises(Failure, match="no splat"):
            play(f"{POO}  [lift, {steps}]")
    play(f"{POO}  [lift 10ms, never splat, wait 1s, lift, expect splat]")


def test_a_count_is_waited_for_and_after_moves_the_default_deadline():
    play(POO + "  [lift, {expect: splat, count: 1}, {check: {saved_lifts: 0}}]")
    play(POO + "  [hold 7s, {expect: sound all_well, after: 5.5s}]")


@pytest.mark.parametrize("ruin", ["parts: {drop_us: 2200}", "parts: {fall_ms: 9000}"])
def test_a_jam_on_a_badly_made_toy_is_no_broken_rule(ruin):
    play(f"{ruin}\n{POO}  [lift, expect log jam, settle]")


def test_then_keeps_order():
    play(POO + "  - lift\n  - expect: sound poo\n  - then: splat")
    with pytest.raises(Failure, match="after the last match"):
        play(POO + "  - lift\n  - expect: splat\n  - then: sound poo")


def test_an_expectation_looks_back_only_to_the_last_action():
    with pytest.raises(Failure, match="nothing"):
        play(POO + "  - lift\n  - settle\n  - fix: all\n  - expect: splat")


def test_a_broken_safety_rule_fails_a_scenario_that_expects_nothing():
    with pytest.raises(Failure, match="over the chute with no lift"):
        play("parts: {rest_us: 1900, drop_us: 1100, power: switch}\nstart: off\nsteps: [wait 2s]")


def test_what_is_written_reads_back():
    data = {"title": "a: b # c", "start": "off", "steps": ["wake", {"note": "on"}, {"fill": 3}]}
    scenario = reader.parse(writer.dump(data), "s.yaml")
    assert (scenario.title, scenario.starts_awake) == ("a: b # c", False)
    assert [step.action[:2] for step in scenario.steps] == [
        ("wake", ""),
        ("note", "on"),
        ("fill", "3"),
    ]


@pytest.mark.parametrize(
    ("option", "limit_ms", "verdict"), [("within: 50ms", 50, "late"), ("after: 2s", 2000, "early")]
)
def test_an_event_at_the_wrong_time_is_said_to_be_so_much_out(option, limit_ms, verdict):
    text = f"settings: {{poo_chance: 100}}\nsteps:\n- lift\n- expect: pocket emptied\n  {option}"
    scenario = reader.parse(text, "s.yaml")
    with make_toy(scenario) as toy, pytest.raises(Failure) as caught:
        Runner(scenario, toy).play()
    came = re.search(r"it came ([\d.]+) ms (late|early)", str(caught.value))
    at_s = re.search(r"\+([\d.]+) s  pocket emptied", str(caught.value))
    assert came[2] == verdict
    assert float(came[1]) == pytest.approx(abs(float(at_s[1]) * 1000 - limit_ms), abs=1)
