"""The drawings and the parts lists agree with the netlists and the settings."""

import csv
import re
from xml.etree import ElementTree

import pytest

from gassy_common import settings_file
from hardware.pcb import order
from hardware.pcb.circuit import DFPLAYER, SPARE_LED
from support.pico import HEADER_PIN
from support.spice import HARDWARE

DOCS = HARDWARE.parent / "docs"
UNITS = {"Meg": " M", "k": " k", "n": " n", "u": " µ", "": " "}


def parts(netlist):
    """As {"R1": "2.2 MΩ", "D1": "1N4148"}."""
    found = {}
    text = (HARDWARE / f"{netlist}.cir").read_text(encoding="utf-8")
    for name, value in re.findall(r"^([RCDMQ]\d+) .* (\S+)$", text, re.MULTILINE):
        if name[0] in "RC":
            number, unit = re.search(r"([\d.]+)(Meg|k|n|u|)", value).groups()
            value = number + UNITS[unit] + {"R": "Ω", "C": "F"}[name[0]]
        found[name] = value
    return found


def words(*sheets):
    trees = [ElementTree.parse(DOCS / "images" / f"{sheet}.svg") for sheet in sheets]
    return "\n".join(text.text for tree in trees for text in tree.findall(".//{*}text"))


@pytest.mark.parametrize(
    ("sheets", "netlist"),
    [(["simple"], "simple-parts"), (["latch", "interlock", "modules"], "circuit")],
)
def test_the_drawings_show_the_netlists_parts_and_values(sheets, netlist):
    shown = re.findall(r"^([RCDMQ]\d+)\s(.+)$", words(*sheets), re.MULTILINE)
    spare = {part.name for part in SPARE_LED}
    assert dict(shown) == {name: it for name, it in parts(netlist).items() if name not in spare}


def test_the_list_to_order_from_is_current():
    remedy = "python -m hardware.pcb.order"
    assert order.CSV.read_text(encoding="utf-8") == order.as_csv(), remedy
    assert order.PAGE.read_text(encoding="utf-8") == order.as_page(), remedy


def test_it_buys_each_part_that_the_guide_solders():
    with order.CSV.open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    bought = {name: row["Part"] + row["Part number"] for row in rows for name in row["For"].split()}
    left_out = {part.name for part in (*DFPLAYER, *SPARE_LED)}
    for name, value in parts("circuit").items():
        assert value in bought[name] if name not in left_out else name not in bought


def test_the_simple_picture_has_each_fitted_signal_at_its_header_pin():
    pins = settings_file.load(HARDWARE / "simple.toml").pins
    on_the_header = set(pins.values()) & set(HEADER_PIN) - {pins.get("power_hold")}
    tags = re.findall(r"pin (\d+): GP(\d+)", words("simple"))
    drawn = {int(gpio): int(pin) for pin, gpio in tags}
    assert drawn == {gpio: HEADER_PIN[gpio] for gpio in on_the_header}
