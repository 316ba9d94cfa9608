"""The wiring picture agrees with the pin table, and with a toy's settings."""

import re
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

from gassy.board import INPUT, SIGNALS, Signal
from gassy.settings import Settings
from gassy_common import settings_file
from gassy_tools import wiring
from support.pico import HEADER_PIN

ROOT = Path(__file__).parents[2]
PICTURE = ROOT / wiring.PICTURE


def words(element):
    return [text.text for text in element.findall(".//{*}text")]


def wired(svg):
    """Each wire's name, with the number and label of the pad on which its line starts."""
    root = ElementTree.fromstring(svg)
    pads, found = {}, {}
    for pad in root.findall("{*}g[@class='pad']"):
        circle = pad.find("{*}circle")
        pads[circle.get("cx"), circle.get("cy")] = words(pad)
    for wire in root.findall("{*}g[@class='wire']"):
        line = wire.find("{*}line")
        number, label = pads[line.get("x1"), line.get("y1")]
        found[words(wire)[0].partition(":")[0]] = (int(number or 0), label)
    return found


def test_the_committed_picture_is_current():
    assert PICTURE.read_text(encoding="utf-8") == wiring.draw(), "python -m gassy_tools.wiring"


def test_every_signal_is_at_its_header_pin():
    expected = {"supply": (39, "VSYS"), "ground": (38, "GND"), "3.3 V out": (36, "3V3")}
    footnote = words(ElementTree.parse(PICTURE))[-1]
    for name, signal in SIGNALS.items():
        if signal.gpio in HEADER_PIN:
            expected[name] = (HEADER_PIN[signal.gpio], f"GP{signal.gpio}")
        else:
            assert f"{name} (GP{signal.gpio})" in footnote
    assert wired(PICTURE.read_bytes()) == expected


@pytest.mark.parametrize(("gpio", "pin"), [(0, 1), (15, 20), (21, 27), (28, 34)])
def test_the_picture_follows_the_pin_table(monkeypatch, gpio, pin):
    monkeypatch.setattr(SIGNALS["tail"], "gpio", gpio)
    assert wired(wiring.draw())["tail"] == (pin, f"GP{gpio}")


@pytest.mark.parametrize("board", ["pico_w", "rp2040_zero", "custom"])
def test_a_toys_own_picture_follows_her_settings(board):
    pins = {"tail": 21, "flap": "none"} | ({} if board == "pico_w" else {"battery": 29})
    hers = Settings({"board": board, "pins": pins, "inverted": ["tail", "servo_power"]})
    svg = wiring.draw(hers)
    drawn = {name: label for name, (_, label) in wired(svg).items() if name in SIGNALS}
    assert drawn == {name: f"GP{gpio}" for name, gpio in hers.pins.items()}
    assert "tail switch; high = fully lifted" in svg
    assert "servo power; low = on" in svg


@pytest.mark.parametrize("file", ["simple", "breadboard", "rp2040_zero/simple"])
def test_the_simple_builds_picture_names_only_its_own_parts(file):
    svg = wiring.draw(settings_file.load(ROOT / "hardware" / f"{file}.toml"))
    netlist = (ROOT / "hardware" / "simple-parts.cir").read_text(encoding="utf-8")
    named = set(re.findall(r"\b[RCDMQ]\d+", " ".join(filter(None, words(ElementTree.XML(svg))))))
    assert {"R14"} < named <= set(re.findall(r"^\w+", netlist, re.MULTILINE))
    assert ("red wire" in svg) == ("zero" in file)


def test_the_command_writes_the_picture_or_says_why_not(tmp_path):
    command = [sys.executable, "-m", "gassy_tools.wiring"]
    refused = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert refused.returncode == 1
    assert refused.stderr.startswith("cannot write")
    (tmp_path / wiring.PICTURE).parent.mkdir(parents=True)
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    assert (tmp_path / wiring.PICTURE).read_bytes() == wiring.draw().encode()


def test_a_new_signal_is_drawn_with_no_entry_of_its_own(monkeypatch):
    monkeypatch.setitem(SIGNALS, "nose", Signal(18, INPUT, "nose switch"))
    assert "nose: nose switch" in wiring.draw()
