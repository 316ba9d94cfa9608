"""How a set-up ended: as a record, in words, and as a row of a batch's report."""

import csv
import io
from dataclasses import asdict
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from gassy_common import __version__, output
from gassy_common.errors import UserError
from gassy_common.text_file import read_text
from gassy_tools.board import changes
from gassy_tools.setup.session import Session

# Of the report's rows.
VERSION = 1
COLUMNS = (
    *("serial", "verdict", "faults", "mended", "rest_us", "drop_us", "cells_mv", "peak_ma"),
    *("finished", "gassy", "version"),
)
# A spreadsheet may save it with a byte-order mark, or with quotes.
REPORT = output.Kind(
    "a report of gassy setup",
    rb"(\xef\xbb\xbf)?" + ",".join(f'"?{name}"?' for name in COLUMNS).encode() + rb"(,|\r|\n|\Z)",
)
_LOCK_S = 10


def of(session: Session, serial: str, finished: bool) -> dict[str, Any]:
    """A pass takes a splat that fell, no fault left, and settings that are all stored."""
    passed = "slide" in session.proved and not session.faults and not session.displaced
    stored = [line.strip() for line in changes.between(session.first, session.stored).values()]
    return {
        "serial": serial,
        "verdict": "stopped" if not finished else "ok" if passed else "fail",
        "findings": [asdict(each) for each in session.findings],
        "proved": session.proved,
        "measured": session.measured,
        "stored": None if session.storing else stored,
        "settings": None if session.storing else changes.in_full(session.stored),
    }


def in_words(result: dict[str, Any]) -> str:
    stored = result["stored"]
    if stored is None:
        lines = [
            "She was saving, and has her old settings or the new. `gassy settings` shows them."
        ]
    elif stored:
        lines = ["Saved on the board:", *(f"  {line}" for line in stored)]
    else:
        lines = ["Her settings were not changed."]
    if result["verdict"] == "ok":
        return "\n".join([*lines, "PASS. Fill her chamber, and she is ready."])
    if faults := [each["text"] for each in result["findings"] if not each["mended"]]:
        lines += ["Unplug her and take out her cells, then mend this:"]
        lines += [f"- {text}" for text in faults]
    word = "FAIL" if result["verdict"] == "fail" else "STOPPED"
    lines.append(f"{word}. Let nobody play with her until `gassy setup` passes.")
    return "\n".join(lines)


def check_report(path: Path) -> None:
    """Refuses now what `add_row` would refuse."""
    _rows(path)


def add_row(path: Path, result: dict[str, Any]) -> None:
    """It takes the place of that serial number's row. Columns that the user has added are kept."""
    row = _row(result)
    target = path.resolve()
    try:
        # Several jigs may share one report.
        with output.reporting(path), FileLock(target.with_name(f".{target.name}.lock"), _LOCK_S):
            rows = _rows(path)
            hers = next((each for each in rows if each[:1] == row[:1]), None)
            if hers is None:
                rows.append(row)
            else:
                hers[: len(row)] = row
            text = io.StringIO()
            csv.writer(text).writerows(rows)
            output.write(path, text.getvalue(), REPORT)
    except Timeout:
        raise UserError(f"cannot write {path}: another set-up keeps it locked") from None


def _rows(path: Path) -> list[list[str]]:
    output.check(path, REPORT)
    text = read_text(path) if path.exists() else ""
    try:
        return list(csv.reader(io.StringIO(text), strict=True)) or [list(COLUMNS)]
    except csv.Error as error:
        raise UserError(f"{path}: not valid CSV: {error}") from None


def _row(result: dict[str, Any]) -> list[str]:
    def named(mended: bool) -> str:
        found = [each for each in result["findings"] if each["mended"] == mended]
        return " ".join(f"{each['part']}:{each['fault']}" for each in found)

    values = result["measured"] | {
        "serial": result["serial"],
        "verdict": result["verdict"],
        "faults": named(mended=False),
        "mended": named(mended=True),
        "finished": datetime.now(UTC).isoformat(timespec="seconds"),
        "gassy": __version__,
        "version": VERSION,
    }
    if "slide" in result["proved"] and result["settings"]:
        values |= {key: result["settings"][key] for key in changes.CALIBRATION}
    return [str(values.get(column, "")) for column in COLUMNS]
