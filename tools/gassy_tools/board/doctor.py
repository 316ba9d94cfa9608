"""The doctor's report of what she found, and the live view of the switches and beams."""

import json
import textwrap
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from gassy.board import SIGNALS
from gassy.catalogue import SENTENCES
from gassy.checks import FAIL, OK, SKIP, UNTRIED
from gassy.record import COUNTERS, DAMAGED_PATH
from gassy.settings import Settings
from gassy_common import remedies
from gassy_tools.board import changes, extras
from gassy_tools.board.files import BoardFiles
from gassy_tools.board.link import RawRepl, printable
from gassy_tools.board.service import Service
from gassy_tools.image import manifest

# Of the JSON.
VERSION = 2

RECORD_NOTES = {
    "damaged": "Her counters file is damaged. She starts a new one at her next save.",
    "newer": "Her counters file is from a newer firmware. It is left alone, and cannot be shown.",
    "restarted": f"An earlier counters file was damaged, and is kept as {DAMAGED_PATH}. "
    "These counts began after it.",
}
# For each `part:finding` that does not speak for itself. A plain pass has no finding.
WORDING = {
    "battery:ok": "",
    "battery:unknown": "no reading",
    "battery:impossible": "no cells could give this",
    "chamber:": "reads seated, as a shorted switch would too",
    "chamber:open": "reads out, as a dead switch would too",
    "flap:": "reads shut, as a shorted switch would too",
    "flap:open": "reads open, as a dead switch would too",
    "stock:": "reads loaded, as a dead beam would too",
    "stock:empty": "no splat is seen in the pocket",
    "stock:sensor": "light with its emitter off",
    "stock:not_at_rest": "the gate is not at rest",
    "drop_beam:": "dark unlit, clear lit",
    "drop_beam:chute": "dark with its emitter on",
    "drop_beam:sensor": "light with its emitter off",
    "servo:": "moved",
    "servo:no_current": "drew no current",
    "servo:unproved": "no current was measured, so it has no power or its shunt is dead",
    "servo:sensor": "its current reads wrongly",
    "servo:unsensed": "its current is not measured",
    "servo:forbidden": "kept still by an open door, flat cells or lost settings",
    "gate:": "no jam",
    "gate:wedged": "cannot reach its rest position",
    "gate:earlier": "no splat has fallen since her last jam",
    "gate:untried": "no jam, but she is not known to have dropped a splat",
    "sound:": "played a clip",
    "sound:file": "a clip is missing",
    "sound:card": "the DFPlayer cannot read its card",
    "sound:module": "the DFPlayer does not answer",
    "sound:unsensed": 'cannot be sensed, but unless `volume` is 0 she said "Testing"',
    "sound:silent": "`volume` is 0",
    "settings:": "readable",
    "tail:down": "reads down, as a dead switch would too",
    "tail:up": "reads up, as a shorted or inverted switch would too",
}


def examine(link: RawRepl) -> dict[str, Any]:
    service, files = Service(link), BoardFiles(link)
    settings = files.read_settings()
    history = service.history()
    found = service.self_test()
    record = _record_state(history)
    readable = record in ("ok", "restarted")
    checks = [_row(check, settings or Settings({})) for check in found["checks"]]
    return {
        "version": VERSION,
        "serial": link.identity.serial,
        "firmware": manifest.release(files.read_if_there(manifest.PATH)),
        "micropython": link.identity.micropython,
        "settings": changes.in_full(settings) if settings else None,
        "verdict": found["verdict"],
        "mend_first": found["mend_first"],
        "checks": checks,
        "not_checked": [check["part"] for check in checks if check["result"] == SKIP],
        "failure": history["failure"],
        "record": record,
        "counters": {name: history["counts"].get(name, 0) for name in COUNTERS}
        if readable
        else None,
        "last_crash": history["last_crash"] or None,
        "extras": extras.read_extras(files),
    }


def in_words(report: dict[str, Any]) -> Iterator[str]:
    for check in report["checks"]:
        result = "FAIL" if check["result"] == "fail" else check["result"]
        yield f"{check['part']:<10} {result:<5} {described(check)}".rstrip()
        for advice in filter(None, (check["remedy"], check["hint"])):
            yield textwrap.indent(textwrap.fill(advice, 80, break_on_hyphens=False), " " * 17)
    yield ""
    if report["record"] != "ok":
        yield RECORD_NOTES[report["record"]]
    if report["counters"]:
        yield "Counters: " + ", ".join(f"{name} {n}" for name, n in report["counters"].items())
        crash = report["last_crash"]
        yield "Last crash:" + ("\n" + textwrap.indent(printable(crash), "  ") if crash else " none")
    yield from extras.troubles(report["extras"])
    yield ""
    if report["not_checked"]:
        yield f"Not checked: {', '.join(report['not_checked'])}."
        yield "`gassy setup` proves those that need a hand or an ear."
    yield verdict(report)


def verdict(report: dict[str, Any]) -> str:
    return {
        FAIL: f"FAIL. Begin with: {report['mend_first']}.",
        UNTRIED: "No fault found, but she is not known to have dropped a splat.",
        OK: "PASS.",
    }[report["verdict"]]


def watch(service: Service, as_json: bool) -> None:
    """A line for each change, until Ctrl-C."""
    known: dict[str, str] = {}
    if not as_json:
        print("Work each switch and break each beam. Nothing will move. Ctrl-C ends this.")
        print("A beam that is `dazzled` reads light with its emitter off: sunlight, or unplugged.")
    with suppress(KeyboardInterrupt):
        while True:
            seen = service.watch(known)
            if seen != known:
                known = {name: seen[name] for name in SIGNALS if name in seen}
                row = "  ".join(f"{name} {state:<7}" for name, state in known.items())
                print(json.dumps(known) if as_json else row.rstrip(), flush=True)


def worded(part: str, finding: str) -> str:
    plain = "not fitted" if finding == "unfitted" else finding.replace("_", " ")
    return WORDING.get(f"{part}:{finding}", plain)


def _row(check: tuple[str, str, str, str, dict[str, Any]], settings: Settings) -> dict[str, Any]:
    part, finding, result, sentence, measured = check
    mute = any(fault.mutes for fault in remedies.suspects(part, finding))
    return {
        "part": part,
        "result": result,
        "finding": worded(part, finding),
        "measured": dict(sorted(measured.items())),
        "remedy": None if mute else dict(SENTENCES).get(sentence),
        "hint": remedies.for_check(part, finding, settings.pins) or None,
    }


def described(check: dict[str, Any]) -> str:
    shown = [check["finding"]]
    for key, value in check["measured"].items():
        if key == "mv":
            shown.append(f"{value / 1000:.2f} V")
        elif key == "peak_ma":
            shown.append(f"peak {value} mA")
        elif key not in ("reason", "level", "cause"):
            shown.append(f"{key} {value}")
    return ", ".join(filter(None, shown))


def _record_state(history: dict[str, Any]) -> str:
    for state in ("newer", "damaged"):
        if history[state]:
            return state
    return "restarted" if history["set_aside"] else "ok"
