"""The manual's recipe for a new sensor, followed in a copy of the firmware."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parent.parent
USER = """
import json
import pytest
from gassy.settings import Settings
from gassy_sim.body.switch import Switch
from gassy_sim.toy import Toy
from gassy_tools.board import doctor, link
from gassy_tools.board.service import Service
from support.board import Plugged

# Toys that are already built keep their pins.
Settings({"board": "rp2040_zero"}), Settings({"pins": {"flap": 15}})
toy = Toy(Settings({"pins": {"hatch": 15}}))
hatch = Switch(toy.rig, "hatch", pressed=True)
Plugged(pytest.MonkeyPatch(), toy)
seen = []
with link.connect("stand-in") as connected:
    for pressed in (True, False):
        hatch.press(pressed)
        results = {each["part"]: each["result"] for each in doctor.examine(connected)["checks"]}
        seen.append((Service(connected).watch({})["hatch"], results["hatch"]))
print(json.dumps(seen))
"""


def test_the_new_switch_is_watched_and_checked_and_takes_no_pin_unasked(tmp_path):
    manual = "".join(path.read_text("utf-8") for path in (ROOT / "docs").glob("*.md"))
    shutil.copytree(ROOT / "firmware", tmp_path / "firmware")

    def add(name, line_start, before, imports=""):
        path = tmp_path / "firmware/gassy" / name
        (line,) = re.findall(rf"^ *({re.escape(line_start)}.*)$", manual, re.MULTILINE)
        source = path.read_text("utf-8")
        assert source.count(before) == 1
        path.write_text(source.replace(before, f"\n{line}{before}") + imports, "utf-8")

    add("board.py", '"hatch": Signal', "\n}\n\n_BARE")
    add("checks.py", 'Part("hatch"', "\n)\nNAMES")
    add("selftest.py", 'Check("hatch"', "\n    ]\n", "from gassy.drivers.level import is_high\n")
    paths = os.pathsep.join(map(str, (tmp_path / "firmware", ROOT / "tests", *sys.path)))
    done = subprocess.run(
        [sys.executable, "-c", USER],
        env=os.environ | {"PYTHONPATH": paths},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    assert json.loads(done.stdout.splitlines()[-1]) == [["shut", "ok"], ["open", "fail"]]
