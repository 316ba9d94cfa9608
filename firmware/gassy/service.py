"""What `gassy doctor` runs from the REPL. Play never imports this.

Every command ends by itself, with the servo unpowered and the latch let go, and prints nothing
meanwhile. So it does not matter when the computer goes away.
"""

import os
from time import ticks_diff, ticks_ms

from gassy import faults, flash, selftest, settings
from gassy.assembly import Assembly
from gassy.board import INPUT, SIGNALS
from gassy.cells import FLAT, Cells
from gassy.checks import FAIL, OK, TAIL, UNTRIED
from gassy.drivers import watchdog
from gassy.drivers.level import is_high
from gassy.drivers.log import Log
from gassy.mechanism.dispenser import EMPTY
from gassy.mechanism.gate import STALLED
from gassy.mechanism.interlock import Stopped
from gassy.record import DAMAGED_PATH, Record
from gassy.timing import TICK_MS, advance, pause
from gassy.voice import Voice

TYPE_CHECKING = False
if TYPE_CHECKING:
    from gassy.timing import Steps, Ticks

# Of the commands and their answers. The tools refuse a board that has another.
VERSION = 5
# The outcome of a move that a door, flat cells or lost settings have stopped.
FORBIDDEN = "forbidden"
# For the converter to start from cold, and the battery divider to follow.
POWER_UP_MS = 100
WATCH_MS = 2000
# The slowest command is a self-test that waits for a DFPlayer.
LONGEST_MS = 25_000


def history() -> dict[str, object]:
    record = Record()
    return {
        "counts": record.counts,
        "last_crash": record.last_crash,
        "failure": record.last_jam.name or None,
        "newer": record.newer,
        "damaged": record.damaged,
        # Stopping her saves the counters, which puts a damaged file aside.
        "set_aside": _exists(DAMAGED_PATH),
    }


def _note_splats(count: int, mended: bool) -> None:
    """A trial's splat proves as much as one in play."""
    record = Record()
    record.add("splats", count)
    if mended:
        record.remember(record.last_jam, "", 0)
    record.save()


def _exists(path: str) -> bool:
    try:
        os.stat(path)
    except OSError:
        return False
    return True


class Service:
    """Lasts from one command to the next, so that the interlock knows of doors moved between."""

    def __init__(self, trial: "tuple[settings.Settings, bool] | None" = None) -> None:
        """`trial` stands in for her stored settings, and says whether the gate may move."""
        chosen, readable = trial or settings.load()
        # Her log is never sent, and this record is never saved.
        log = Log()
        cells, voice = Cells(chosen, log), Voice(chosen, log, flash.state_names())
        self._toy = Assembly(chosen, readable, cells, voice, Record(), log)
        self._answer: dict[str, object] = {}

    def self_test(self) -> dict[str, object]:
        """Her checks as a builder should hear them, her verdict, and the part to mend first."""
        return self._run(self._self_test())

    def stroke(self, rest_us: int, drop_us: int) -> dict[str, object]:
        return self._run(self._stroke(rest_us, drop_us))

    def watch(self, known: dict[str, object]) -> dict[str, object]:
        """The switches and beams, as soon as they differ from `known`, or after WATCH_MS."""
        return self._run(self._watch(known))

    def _run(self, job: "Steps[None]") -> dict[str, object]:
        toy = self._toy
        self._answer = {}
        start_ms = ticks_ms()

        def step(now_ms: "Ticks") -> "int | None":
            if ticks_diff(now_ms, start_ms) >= LONGEST_MS:
                raise RuntimeError("the command did not end")
            return advance(job)

        try:
            dog = watchdog.arm()
            toy.latch.set(True)
            toy.run(step, dog, logging=False)
            return self._answer
        finally:
            toy.park()
            toy.latch.set(False)
            watchdog.disarm()

    def _prepare(self, rest_us: int, drop_us: int) -> "Steps[None]":
        """Wait for power and for hands to be clear, and give the gate these ends."""
        toy = self._toy
        yield from pause(POWER_UP_MS)
        try:
            yield from toy.interlock.settle()
            toy.interlock.visited = False
        except Stopped:
            pass  # So is each move.
        toy.cells.judge(at_once=True)
        # With no settings, the servo's very pin is a guess.
        if toy.settings_readable:
            toy.gate.calibrate(rest_us, drop_us)

    def _move(self, move: "Steps[str]") -> "Steps[str]":
        toy = self._toy
        try:
            outcome = yield from move
        except Stopped:
            outcome = FORBIDDEN
        self._answer["outcome"] = outcome
        self._answer["flat"] = toy.cells.level == FLAT
        self._answer["sensed"] = toy.servo.senses_current
        self._answer["peak_ma"] = toy.gate.peak_ma
        return outcome

    def _self_test(self) -> "Steps[None]":
        toy = self._toy
        yield from self._prepare(toy.settings.rest_us, toy.settings.drop_us)
        if (yield from self._move(toy.gate.rest())) == STALLED:
            toy.advice.note_jam(faults.WEDGED)
        checks = yield from selftest.examine(toy, splat_fell=False)
        found = [(each.part, each.exactly, each.measured) for each in checks]
        found.append((TAIL, "up" if toy.tail.up else "down", {}))
        rows, failed = [], []
        for part, finding, measured in found:
            result, fault = part.judge(finding, for_builder=True)
            if finding == "earlier":
                fault = toy.record.last_jam.name
            sentence = faults.FAULTS[fault].first if fault else ""
            rows.append((part.name, finding, result, sentence, measured))
            if result == FAIL:
                failed.append((part.rank, part.name))
        untried = any(each.exactly == UNTRIED for each in checks)
        self._answer["checks"] = rows
        self._answer["verdict"] = FAIL if failed else UNTRIED if untried else OK
        self._answer["mend_first"] = min(failed)[1] if failed else None

    def _stroke(self, rest_us: int, drop_us: int) -> "Steps[None]":
        toy = self._toy
        yield from self._prepare(rest_us, drop_us)
        yield from self._move(toy.gate.rest())
        fault, stock, count = "", "", 0
        if toy.gate.at_rest:
            sight = yield from toy.dispenser.look()
            fault, stock = sight.fault, sight.stock
            if not fault and stock != EMPTY:
                stroke = yield from toy.dispenser.stroke(ticks_ms(), loaded=True)
                fault, count = stroke.fault, stroke.count
                self._answer["peak_ma"] = toy.gate.peak_ma
                if stroke.stopped:
                    self._answer["outcome"] = FORBIDDEN
                if count:
                    yield from toy.until_quiet()
                    _note_splats(count, mended=not fault)
        jam = faults.FAULTS[fault].cause if fault else ""
        self._answer.update({"jam": jam, "stock": stock, "count": count})
        self._answer["early"] = toy.beams.drop.early

    def _watch(self, known: dict[str, object]) -> "Steps[None]":
        toy, beams, seen = self._toy, self._toy.beams, self._answer
        yield from beams.shine(False)
        drop, stock = beams.drop, beams.stock
        drop_unlit, stock_unlit = drop.dark(), stock is not None and stock.dark()
        yield from beams.shine(True)
        drop.restart()
        start_ms = ticks_ms()
        # The table's plain switches, which include any that a builder has added.
        switches = [name for name in toy.settings.pins if _is_a_plain_switch(name)]
        while True:
            seen["tail"] = "up" if toy.tail.up else "down"
            for name in switches:
                seen[name] = "open" if is_high(toy.settings, name) else "shut"
            for door in toy.doors:
                seen[door.name] = "open" if door.open else "shut"
            seen["drop_beam"] = _beam(drop_unlit, drop.dark() or drop.spells() > 0)
            if stock:
                seen["stock_beam"] = _beam(stock_unlit, stock.dark())
            if seen != known or ticks_diff(ticks_ms(), start_ms) >= WATCH_MS:
                return
            yield TICK_MS


def _is_a_plain_switch(name: str) -> bool:
    others = ("tail", "drop_beam", "stock_beam", "usb_present", "busy")
    return SIGNALS[name].direction == INPUT and name not in others


def _beam(dark_unlit: bool, dark_lit: bool) -> str:
    if not dark_unlit:
        return "dazzled"
    return "dark" if dark_lit else "clear"
