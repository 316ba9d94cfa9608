import pytest
from vcd.reader import TokenKind, tokenize

from gassy_common import __version__, firmware
from gassy_sim.soak import campaign
from support import board
from support.planted import planted


@pytest.fixture
def gassy(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    return lambda *words: (board.gassy(*words), *capsys.readouterr())


def test_the_tour_shows_the_whole_job_in_order(gassy):
    status, out, _ = gassy("run")
    assert status == 0
    for text in ("sound   moo", "splat   ", "log     empty", "fill 16", "jam cause=wedged",
                 "I'm stuck", "part=gate result=fail", "cleared", "splat count=1"):  # fmt: skip
        assert text in out
        out = out.partition(text)[2]


def test_the_tour_holds_for_any_seed_and_a_seed_repeats(gassy):
    runs = [gassy("run", "--seed", str(seed)) for seed in (*range(12), 0)]
    assert [status for status, _, _ in runs] == [0] * 13
    assert runs[0] == runs[-1] != runs[1]


def test_a_failure_gives_the_place_and_a_non_zero_exit(gassy, tmp_path):
    (tmp_path / "a.yaml").write_text(
        "settings: {poo_chance: 0}\nsteps:\n  - lift\n  - expect: splat\n"
    )
    (tmp_path / "b.yaml").write_text("steps: [lift]")
    status, out, err = gassy("run", "a.yaml", "b.yaml")
    assert (status, out.splitlines()[-1]) == (1, "1 passed, 1 failed")
    assert err.startswith("a.yaml:4: failed\n  expected: splat")
    assert "sound moo" in err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["nowhere.yaml"], "nowhere.yaml: No such file"),
        (["."], "Is a directory"),
        (["--vcd", "no/such.vcd"], "there is no such folder"),
        (["--vcd", "."], "is not a VCD trace"),
    ],
)
def test_bad_arguments_get_a_message(gassy, arguments, message):
    status, _, err = gassy("run", *arguments)
    assert (status, message in err) == (2, True)


def test_the_version(gassy):
    assert gassy("--version") == (0, f"gassy {__version__}\n", "")


def test_the_vcd_holds_the_pins(gassy, tmp_path):
    (tmp_path / "a.yaml").write_text("settings: {poo_chance: 100}\nsteps: [lift, settle]")
    assert gassy("run", "a.yaml", "--vcd", "a.vcd")[0] == 0
    names, changes, now_us = {}, [], 0
    with (tmp_path / "a.vcd").open("rb") as file:
        for token in tokenize(file):
            if token.kind is TokenKind.VAR:
                names[token.data.id_code] = token.data.reference
            elif token.kind is TokenKind.CHANGE_TIME:
                now_us = token.data
            elif token.kind is TokenKind.CHANGE_SCALAR:
                changes.append((names[token.data.id_code], now_us))
    servo_us = [time_us for name, time_us in changes if name == "servo"][1:]
    widths_us = {fall - rise for rise, fall in zip(servo_us[::2], servo_us[1::2], strict=True)}
    assert (min(widths_us), max(widths_us)) == (1100, 1900)
    assert {"tail", "drop_beam", "stock_beam", "servo_power", "sounding", "servo_ma"} <= {
        *names.values()
    }


def test_a_few_thousand_lifts_break_no_rule(gassy):
    status, out, _ = gassy("soak", "--lifts", "6000", "--seed", "1")
    assert (status, out.splitlines()[-1]) == (0, "No rule was broken.")
    totals = out.partition("\n\n")[0].splitlines()[1:]
    counts = [int(line.split()[0].replace(",", "")) for line in totals]
    assert counts[0] >= 6000
    assert all(counts), "the campaign reached every kind of event"
    assert "The accounts rule could judge" in out
    assert "works" in out.partition("She first said")[2]


def test_a_soak_failure_prints_its_seed_and_replays_from_its_file(gassy, monkeypatch, tmp_path):
    sources = firmware.sources()
    careless = planted("mechanism/interlock", "self.safe = False", "pass")
    monkeypatch.setattr(firmware, "sources", lambda: sources | careless)
    # Other processes would not have the patch.
    monkeypatch.setattr(campaign, "run", lambda *plan: map(campaign.live, campaign.plan(*plan)))
    status, out, _ = gassy("soak", "--lifts", "2000", "--seed", "5")
    assert (status, "Failed with seed 5" in out) == (1, True)
    (path,) = tmp_path.glob("soak-*.yaml")
    assert f"gassy run {path.name}" in out
    status, _, err = gassy("run", path.name)
    assert status == 1
    assert err.partition("\n")[2] in out
    status, out, _ = gassy("soak", "--lifts", "1000", "--seed", "5", "--keep-going")
    failed = out.count("Replay it with")
    assert (status, out.splitlines()[-1]) == (1, f"{failed} of 4 toys failed.")
    assert len(list(tmp_path.glob("soak-*.yaml"))) == failed > 1
