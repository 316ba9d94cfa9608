"""`gassy flash` and firmware that did not come with Gassy."""

import json
import re
import shutil
import zipfile
from pathlib import Path

import pytest

from gassy import settings
from gassy.settings import Settings
from gassy_common import firmware
from gassy_tools import image
from gassy_tools.image import manifest
from support.board import PORT, Disk, gassy

ROOT = Path(__file__).parents[3]
HERS = {"volume": 3, "rest_us": 1500}
COUNTERS = {"/state/counters.json": b'{"version": 1}'}
MODULE = "/gassy/clips.mpy"


def stock():
    return image.contents(firmware.board_files(Settings(HERS))) | COUNTERS


def released():
    """What 0.2.0's `gassy build` wrote, less the clips."""
    with zipfile.ZipFile(Path(__file__).with_name("board-0.2.0.zip")) as archive:
        return {f"/{name}": archive.read(name) for name in archive.namelist()}


@pytest.fixture
def copy():
    shutil.copytree(ROOT / "firmware", "mine", ignore=shutil.ignore_patterns("sounds"))
    with open("mine/gassy/clips.py", "a") as file:
        file.write("MINE = 1\n")
    Path("mine/lib").mkdir()
    Path("mine/lib/driver.py").write_text("x = 1\n")
    return "--firmware", "mine"


def flash(*words, typed=""):
    return gassy("flash", "--port", PORT, *words, typed=typed)


def stamp(board):
    return manifest.release(board.files()[manifest.PATH])


def test_a_copy_is_installed_and_she_keeps_her_calibration_and_counters(monkeypatch, copy):
    board = Disk(monkeypatch, stock())
    assert flash(*copy) == 0
    files = board.files()
    assert b"MINE" in files[MODULE]
    assert files["/lib/driver.py"] == b"x = 1\n"
    assert json.loads(files[settings.PATH])["settings"] == HERS
    assert files.items() >= COUNTERS.items()
    assert stamp(board) == f"a copy of {manifest.this_release()}"


def test_the_same_copy_again_needs_no_question_even_with_new_settings(monkeypatch, copy):
    Disk(monkeypatch, stock())
    flash(*copy)
    Path("gassy.toml").write_text("volume = 2")
    assert flash(*copy) == 0
    assert [path.name for path in Path("gassy-backup").iterdir()] == ["settings.toml"]


@pytest.mark.parametrize("typed", ["", "n"])
def test_a_copy_is_not_replaced_without_a_yes(monkeypatch, copy, typed, capsys):
    board = Disk(monkeypatch, stock())
    flash(*copy)
    before = board.files()
    assert flash(typed=typed) == 2
    assert board.files() == before
    assert "did not all come with Gassy: gassy/clips.mpy." in capsys.readouterr().out


def test_a_replaced_copy_comes_back_from_its_backup(monkeypatch, copy, capsys):
    board = Disk(monkeypatch, stock())
    flash(*copy)
    before = board.files()
    assert flash(typed="y") == 0
    assert board.files() == stock() | {"/lib/driver.py": b"x = 1\n"}
    assert (
        flash(*re.search("`gassy flash (--firmware) (.*)`", capsys.readouterr().out).groups()) == 0
    )
    assert board.files() == before


def test_a_file_that_a_copy_would_write_over_is_saved(monkeypatch, copy):
    Disk(monkeypatch, stock() | {"/lib/driver.py": b"theirs", "/lib/other.py": b"stays"})
    assert (flash(*copy), flash(*copy, "--yes")) == (2, 0)
    assert Path("gassy-backup/lib/driver.py").read_bytes() == b"theirs"


def test_a_change_of_her_latchs_pin_leaves_the_stamp_and_the_list(monkeypatch, copy):
    board = Disk(monkeypatch, stock())
    flash(*copy)
    monkeypatch.setattr("gassy_tools.board.service.require", lambda _: None)
    assert gassy("settings", "--port", PORT, "power_hold=20") == 0
    assert stamp(board).startswith("a copy of")
    assert flash(*copy) == 0


def test_the_released_firmware_is_replaced_with_no_question(monkeypatch):
    board = Disk(monkeypatch, released() | COUNTERS)
    assert flash() == 0
    assert board.files() == stock()
    assert not Path("gassy-backup").exists()


def test_a_copy_that_0_2_0_stamped_as_its_own_is_noticed_and_named(monkeypatch, capsys):
    monkeypatch.setattr(manifest, "this_release", lambda: "9.0.0")
    newer = {path: data + b"NEW = 1\n" for path, data in firmware.sources().items()}
    monkeypatch.setattr(firmware, "sources", lambda: newer)
    board = Disk(monkeypatch, released() | {MODULE: released()[MODULE] + b"edited"})
    assert (flash(), flash("--yes")) == (2, 0)
    assert stamp(board) == "9.0.0"
    assert flash("--firmware", "gassy-backup") == 0
    assert stamp(board) == "a copy of 0.2.0"
    assert "a copy of 0.2.0, not of this release, 9.0.0" in capsys.readouterr().out


def test_every_earlier_release_can_be_recognised():
    this, *earlier = re.findall(r"(?m)^## (\S+)", (ROOT / "CHANGELOG.md").read_text("utf-8"))
    assert list(manifest.earlier_releases()) == earlier[::-1]
    assert manifest.this_release() == this
