"""The bench as plain data, for one page to draw."""

from typing import Any

from gassy import clips, settings
from gassy_games import gassy as rules
from gassy_games import turns
from gassy_sim.bench import recording
from gassy_sim.bench.advice import Advice, advise, held_s, is_obstructed
from gassy_sim.bench.feed import Feed
from gassy_sim.bench.lanes import MOST_EDGES
from gassy_sim.bench.messages import SPEEDS
from gassy_sim.bench.probe import MOST_LINES, Probe
from gassy_sim.bench.session import STEP_MS, Bench
from gassy_sim.bench.signs import TRIAL
from gassy_sim.body.faults import FAULTS
from gassy_sim.body.parts import CHAMBER_SPLATS, Parts
from gassy_sim.miswirings import MISWIRINGS

# The ring is left this far short of full until she takes the hold.
ALMOST = 0.95
# A part with no default of its own follows a setting.
_PARTS = {
    name: field
    for name, field in Parts.model_json_schema()["properties"].items()
    if field["default"] is not None
}
# All that the page builds its controls from.
CATALOGUE = {
    "faults": {name: fault._asdict() for name, fault in FAULTS.items()},
    "parts": _PARTS,
    "miswirings": {name: each.meaning for name, each in MISWIRINGS.items()},
    "numbers": settings.NUMBERS,
    "choices": settings.CHOICES,
    "speeds": SPEEDS,
    "step_ms": STEP_MS,
    "rate_hz": clips.RATE_HZ,
    "chamber_splats": CHAMBER_SPLATS,
    "most_lines": MOST_LINES,
    "most_edges": MOST_EDGES,
    "most_actions": recording.MOST_ACTIONS,
    "most_minutes": recording.MOST_MINUTES,
    "splat_names": rules.SPLAT_NAMES,
    "sectors": rules.SECTORS,
    "boots": rules.COLOURS,
    "bot_names": turns.BOT_NAMES,
    "longest_name": turns.LONGEST_NAME,
}


class Viewer:
    """Remembers how much one page has been told."""

    def __init__(self, bench: Bench) -> None:
        self._bench = bench
        self._probe: Probe | None = None
        self._places: dict[Feed[Any], int] = {}

    def frame(self) -> dict[str, Any]:
        bench = self._bench
        toy, probe = bench.toy, bench.probe
        frame: dict[str, Any] = {}
        if probe is not self._probe:
            # A new page, or a new toy: all the history that is kept, but no old sound.
            self._probe, self._places = probe, {probe.audio: probe.audio.count}
            frame["setup"] = _setup(bench)
        audio = self._news(probe.audio)
        return frame | {
            "now_us": toy.clock.now_us,
            "speed": bench.speed,
            "paused": bench.paused,
            "cow": _cow(bench),
            "advice": _advice(bench)._asdict(),
            "recording": {"actions": toy.recording.actions, "stopped": toy.recording.stopped},
            "show": bench.show and bench.show.view(),
            "game": bench.table and bench.table.view(),
            "log": self._news(probe.log),
            "lanes": {name: self._news(lane) for name, lane in bench.lanes.edges.items()},
            "audio": audio if bench.speed <= 1 and not bench.paused else [],
        }

    def _news(self, feed: Feed[Any]) -> list[Any]:
        news = feed.since(self._places.get(feed, 0))
        self._places[feed] = feed.count
        return news


def _setup(bench: Bench) -> dict[str, Any]:
    chosen, keys = bench.chosen, [*settings.NUMBERS, *settings.CHOICES]
    return {
        "seed": str(chosen.seed),
        "settings": {key: getattr(chosen.settings, key) for key in keys},
        "parts": chosen.parts.model_dump(include=set(_PARTS)),
        "miswirings": chosen.miswirings,
        "from_scenario": bench.toy.setup is not chosen,
        "replay": chosen.replay,
        "serial": bench.cable and bench.cable.url,
        "lanes": {name: label._asdict() for name, label in bench.lanes.labels.items()},
    }


def _advice(bench: Bench) -> Advice:
    """The advice about her, unless something else has charge of her just now."""
    if bench.paused:
        waiting = " The lift counts once her time moves." * bench.toy.tail.pressed
        return Advice(f"Paused.{waiting}")
    if bench.showing:
        return Advice("A scenario is playing.")
    if bench.cable and bench.cable.in_use:
        return Advice("A tool is connected. Do here whatever it asks of your hands.")
    table = bench.playing
    if table and table.refilling:
        return Advice("The bench is refilling her.")
    advice = advise(bench.toy, bench.signs, in_game=bool(table))
    if table and bench.signs.said == TRIAL:
        return Advice("Wait for her self-test to end.", trouble=True)
    if table and not (advice.trouble or bench.signs.testing):
        if not table.wants_lift:
            return Advice("A game is on.")
        # To a player, a lift that will not count is trouble too.
        return advice._replace(trouble=not bench.toy.on)
    return advice


def _cow(bench: Bench) -> dict[str, Any]:
    toy, probe, signs = bench.toy, bench.probe, bench.signs
    now_us, splats, pins = toy.clock.now_us, toy.splats, toy.rig.pins
    taken = signs.hold_taken and toy.tail.pressed
    return {
        "on": toy.on,
        "tail": toy.tail.pressed,
        "propped": bench.hands.propped,
        "hold": 1 if taken else ALMOST * min(1, held_s(toy, signs) / toy.settings.hold_s),
        "open": {name: not door.pressed for name, door in toy.doors.items()},
        "slide": toy.servo.position,
        "stalled": toy.servo.stalled,
        "stack": splats.stack,
        "pocket": splats.pocket,
        # Each with its progress: 1 is at the drop beam.
        "falling": [
            (each.colour, (now_us - each.left_us) / max(1, each.reaches_beam_us - each.left_us))
            for each in splats.falling
        ],
        "piled": splats.piled[-CHAMBER_SPLATS:],
        "landed": list(probe.landed),
        "tally": bench.table.tally if bench.table else splats.table,
        "shining": toy.beams.shining,
        "light": {name: toy.rig.is_high(name) for name in ("drop_beam", "stock_beam")},
        "led": "led" in pins and toy.rig.is_on("led"),
        "caption": probe.caption,
        "jammed": signs.jammed,
        "checks": probe.checks,
        "remedies": {part: probe.remedies[part] for part in probe.checks},
        "faults": toy.faults.active,
        "obstructed": is_obstructed(toy),
        "cells_v": toy.supply.cells_v,
        "usb": toy.supply.usb,
    }
