"""The doctor's report as one page, which has no script and fetches nothing."""

from collections.abc import Iterable, Iterator, Mapping
from html import escape
from pathlib import Path
from typing import Any

from gassy.settings import Settings
from gassy_common import output
from gassy_tools.board import doctor
from gassy_tools.board.link import printable
from gassy_tools.twin import plot
from gassy_tools.twin.figures import Figures
from gassy_tools.twin.stroke import onset_ms
from gassy_tools.twin.traces import Box, Trace

OPENING = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="generator" content="gassy doctor">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Gassy: the doctor's report</title>
"""
KIND = output.Kind(
    "a report that the doctor wrote",
    rb'<!doctype html>.{0,80}<meta name="generator" content="gassy doctor">',
)
HOW_TO_READ = (
    "A healthy move starts with a surge of current, runs on much less, and ends near nothing. "
    "Against a wedge, the current climbs back to the surge's height and stays there. "
    "A bar under Cells runs from their voltage before a push down to its lowest."
)


def page(found: dict[str, Any], box: Box, settings: Settings, figures: Figures) -> str:
    """`found` is from `doctor.examine`."""
    style = Path(__file__).with_name("report.css").read_text(encoding="utf-8")
    body = "\n".join(_sections(found, box, settings, figures))
    return f"{OPENING}<style>\n{style}</style>\n{body}\n</html>\n"


def _tag(name: str, text: object, style: str = "") -> str:
    """All text comes through here, so that nothing from the board is taken for markup."""
    opening = f'{name} class="{escape(style)}"' if style else name
    return f"<{opening}>{escape(printable(str(text)))}</{name}>"


def _table(rows: Mapping[str, object], columns: bool = True) -> str:
    body = "".join(f"<tr>{_tag('th', key)}{_tag('td', value)}</tr>" for key, value in rows.items())
    return f'<div class="{"columns" * columns}"><table>{body}</table></div>'


def _sections(
    found: dict[str, Any], box: Box, settings: Settings, figures: Figures
) -> Iterator[str]:
    yield _tag("h1", "The doctor's report")
    names = {"Board": "serial", "Gassy": "firmware", "MicroPython": "micropython"}
    about = [f"{name} {found[key] or 'unknown'}" for name, key in names.items()]
    yield _tag("p", ", ".join(about), "aside")
    yield _tag("p", doctor.verdict(found), f"verdict {found['verdict']}")

    samples = (sample for trace in box.traces for push in trace.pushes for sample in push.samples)
    most_ma = max((sample.ma for sample in samples), default=0)
    failure = box.last_failure
    if box.note:
        yield _tag("p", box.note)
    if failure:
        yield _tag("h2", "Her last failure")
        since = sum(each.splats for each in box.traces[box.traces.index(failure) + 1 :])
        if since:
            yield _tag("p", "She has dropped a splat since.")
        yield _figure(failure, most_ma, settings)

    yield _tag("h2", "Checks")
    yield f"<table>{''.join(map(_check, found['checks']))}</table>"

    if others := [trace for trace in reversed(box.traces) if trace is not failure]:
        yield _tag("h2", "Her last strokes, the newest first")
        yield _tag("p", HOW_TO_READ, "aside")
        yield from (_figure(trace, most_ma, settings) for trace in others)
    if box.traces:
        yield _tag("h2", "Her parts, as her traces show them")
        yield _table({name: _plain(value) for name, value in figures.parts.items()})
        for name, reason in figures.left_out.items():
            yield _tag("p", f"{name} is not measured: {reason}.", "aside")

    yield _tag("h2", "Counters")
    if found["record"] != "ok":
        yield _tag("p", doctor.RECORD_NOTES[found["record"]])
    yield _table(found["counters"] or {})
    if found["last_crash"]:
        yield _tag("h3", "Her last crash") + _tag("pre", found["last_crash"])
    yield _tag("h2", "Settings")
    if found["settings"]:
        yield _table(dict(_flat(found["settings"])))
    else:
        yield _tag("p", "Her settings are missing or unreadable.")


def _plain(value: object) -> str:
    if isinstance(value, list):
        return ", ".join(map(str, value)) or "none"
    return f"{value:g}" if isinstance(value, float) else str(value)


def _flat(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flat(value, f"{prefix}{key}.")
        else:
            yield prefix + key, _plain(value)


def _check(check: dict[str, Any]) -> str:
    lines = filter(None, (doctor.described(check), check["remedy"], check["hint"]))
    details = "".join(_tag("div", line) for line in lines)
    result = _tag("td", check["result"], check["result"])
    return f"<tr>{_tag('th', check['part'])}{result}<td>{details}</td></tr>"


def _figure(trace: Trace, most_ma: int, settings: Settings) -> str:
    title = _tag("h3", f"Lift {trace.lift}: {plot.decision(trace)}", "fail" if trace.jam else "")
    caption = _tag("figcaption", " ".join(_story(trace, settings.pins)))
    picture = plot.draw(trace, most_ma, settings.pins)
    return f'<figure class="{"jam" if trace.jam else ""}">{title}{caption}{picture}</figure>'


def _story(trace: Trace, fitted: Iterable[str]) -> Iterator[str]:
    """What she sensed, and no more."""
    if stalls := [push for push in trace.pushes if push.stalled]:
        way = "to the chute" if stalls[0].percent == 100 else "back"
        times = {1: "once", 2: "twice"}.get(len(stalls), f"{len(stalls)} times")
        yield f"The servo stalled {times}, first on the way {way}: something stopped the gate."
        if "servo_current" in fitted:
            yield "The dashed line is the current that she takes for a stall, if it lasts."
    elif trace.pushes and "servo_current" in fitted and not any(map(onset_ms, trace.pushes)):
        yield "The servo drew no current: it, or her shunt, is not connected."
    elif trace.jam == "stuck":
        yield "She felt no stall, and nothing passed the drop beam."
    if trace.jam == "chute":
        yield "The drop beam stayed dark."
    if trace.jam == "sensor":
        yield "The drop beam read light with its emitter off, so she could not see a splat fall."
    if trace.doors:
        yield "A door's switch opened, which stops the servo."
