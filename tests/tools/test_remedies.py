"""The one table of remedies has a row for all that can be found, and no other."""

import ast
import re
from pathlib import Path

from gassy.board import SIGNALS
from gassy.checks import PARTS, TAIL
from gassy.settings import Settings
from gassy_common.remedies import FAULTS
from gassy_tools import setup

MANUAL = Path(__file__).parents[2] / "docs/setup.md"
# The calls by which set-up names a fault, and which argument that is.
NAMING = {"name": 1, "offer": 1, "give_up": 1, "Missed": 0}
WITH_A_SIGN = {name for name, fault in FAULTS.items() if fault.sign}


def named_by_set_up():
    for path in Path(setup.__file__).parent.glob("*.py"):
        for call in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(call, ast.Call):
                place = NAMING.get(ast.unparse(call.func).rpartition(".")[2])
                if place is not None:
                    yield from re.findall(r"'(\w+)'", ast.unparse(call.args[place]))


def test_the_rows_checks_are_exactly_the_findings_that_can_fail():
    failing = {
        f"{part.name}:{finding}"
        for part in (*PARTS, TAIL)
        for finding in (*part.fails, *part.doubts)
    }
    cured = {check for fault in FAULTS.values() if fault.remedy for check in fault.checks.split()}
    assert cured == failing


def test_the_rows_with_a_sign_are_exactly_those_that_set_up_names():
    assert set(named_by_set_up()) == WITH_A_SIGN


def test_the_manual_lists_exactly_those():
    cells = re.findall(r"^\| (`.*?) \|", MANUAL.read_text("utf-8").split("\n## ")[2], re.MULTILINE)
    assert set(re.findall(r"\w+", " ".join(cells[1:]))) == WITH_A_SIGN


def test_no_row_is_unused_and_no_remedy_stands_twice():
    assert [name for name, fault in FAULTS.items() if not (fault.sign or fault.checks)] == []
    remedies = [fault.remedy for fault in FAULTS.values() if fault.remedy]
    assert len(set(remedies)) == len(remedies)


def test_a_remedy_names_only_pins_that_every_toy_has():
    pins = {name: gpio for name, gpio in Settings({}).pins.items() if not SIGNALS[name].optional}
    for fault in FAULTS.values():
        assert "{" not in fault.remedy.format_map(pins)
