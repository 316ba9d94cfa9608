"""Her answer to a lift, and putting the gate in order first. A door ends either, by Stopped."""

from gassy import faults
from gassy.blackbox import STOCK, STOCKS
from gassy.cells import FLAT, LEAST_MV
from gassy.faults import FAULTS
from gassy.mechanism.dispenser import EMPTY, LOADED, is_too_late
from gassy.mechanism.gate import STALLED
from gassy.play.draw import Draw
from gassy.restarts import NONE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from gassy.assembly import Assembly
    from gassy.mechanism.dispenser import Stroke
    from gassy.play.memory import Memory
    from gassy.timing import Steps, Ticks

# These mean only that nothing fell, as nothing would if the servo had no power.
_NOTHING_FELL = (faults.STUCK, faults.UNDRIVEN, faults.MAYBE_EMPTY)


class Answers:
    def __init__(self, toy: "Assembly", memory: "Memory") -> None:
        self._toy = toy
        self._memory = memory
        self._draw = Draw(toy.settings.poo_chance, toy.settings.max_moos)

    def needs_tidying(self) -> bool:
        """After a visit by hands, and after a start or a change of cells."""
        toy = self._toy
        return toy.interlock.visited or (not toy.cells.tested and toy.gate.can_move())

    def tidy(self) -> "Steps[None]":
        """Once hands are clear: clear any jam, test new cells, and bring the gate to rest."""
        toy = self._toy
        yield from toy.interlock.settle()
        if not self.needs_tidying():
            return
        toy.advice.note_doors_shut()
        if toy.interlock.visited:
            toy.interlock.visited = False
            toy.advice.note_visit()
        if toy.gate.can_move() and not toy.cells.tested:
            yield from self._test_cells()
        if toy.gate.can_move():
            yield from self._rest_gate()

    def answer(self, lift_ms: "Ticks", certain: bool) -> "Steps[Stroke | None]":
        """Returns the stroke, if she made one. A `certain` poo skips the draw."""
        toy, advice = self._toy, self._toy.advice
        if not toy.interlock.safe or self.needs_tidying():
            yield from self.tidy()
            if advice.to_say:
                return None
        if not toy.gate.can_move():
            if toy.cells.level != FLAT:
                toy.voice.noise("moo")
            return None
        jam = advice.jam
        if jam:
            if jam.cause in faults.IN_THE_BEAM:
                still = (yield from toy.dispenser.glance()).fault
            elif advice.can_feel_the_cure(jam):
                still = jam.name
            else:
                # Only trying can tell her whether it has been cleared.
                still, certain = "", True
            if still:
                advice.report_jam(still)
                return None
            advice.clear_jam()
        if certain or self._draw.is_poo():
            return (yield from self._poo(lift_ms))
        if self._memory.restarts.voice_mark != NONE:
            yield from self._memory.mark_voice()
        toy.voice.noise("moo")
        return None

    def _test_cells(self) -> "Steps[None]":
        toy, restarts = self._toy, self._memory.restarts
        restarts.trusted = False
        yield from toy.until_quiet()
        yield from self._memory.mark_servo()
        # With the emitters on, as they are in a stroke.
        yield from toy.beams.shine(True)
        yield from toy.gate.twitch()
        toy.beams.park()
        yield from toy.until_quiet()
        toy.cells.judge(at_once=True)
        toy.cells.tested = True
        if toy.cells.strong():
            restarts.trust()

    def _rest_gate(self) -> "Steps[None]":
        toy = self._toy
        toy.box.begin()
        if (yield from toy.gate.rest()) == STALLED:
            # The stroke in which she met this wedge shows more than each later try to rest.
            if toy.record.last_jam.name != faults.WEDGED:
                self._keep_trace(faults.WEDGED)
            toy.advice.report_jam(faults.WEDGED)
        toy.box.recording = False

    def _poo(self, lift_ms: "Ticks") -> "Steps[Stroke | None]":
        toy, stroke = self._toy, None
        if not self._memory.restarts.trusted:
            yield from self._memory.mark_servo()
        if not toy.gate.at_rest:
            yield from self._rest_gate()
            if not toy.gate.at_rest:
                return None
        if not toy.interlock.safe:
            # A door has opened while the pocket filled.
            yield from toy.gate.wait_turn()
        if is_too_late(lift_ms):
            raise toy.interlock.blame_rattle(lift_ms)
        sight = yield from toy.dispenser.look()
        fault, empty = sight.fault, sight.stock == EMPTY
        # Weak cells get the stroke first, and its noise after it.
        noise_after = toy.cells.weak and not empty
        if not fault and not noise_after:
            toy.voice.noise("moo" if empty else "poo")
        toy.box.begin()
        toy.box.note(STOCK, STOCKS.index(sight.stock))
        if empty and not fault:
            toy.log.event("empty")
            if (yield from toy.dispenser.shake_stack()) == STALLED:
                fault = faults.WEDGED
        elif not fault:
            stroke = yield from toy.dispenser.stroke(lift_ms, sight.stock == LOADED)
            if noise_after:
                yield from toy.until_quiet()
                toy.voice.noise("poo")
            fault = self._count(stroke)
        if fault or stroke:
            self._keep_trace(fault, stroke.count if stroke else 0)
        if fault in _NOTHING_FELL and toy.cells.sapping:
            toy.advice.report_sapped(fault)
        elif fault:
            toy.advice.report_jam(fault)
        yield from toy.beams.shine(False)
        if stroke and stroke.stopped:
            raise stroke.stopped
        return stroke

    def _count(self, stroke: "Stroke") -> str:
        """Returns the stroke's fault, if that is a jam."""
        toy = self._toy
        if stroke.count:
            self._memory.restarts.trust()
            toy.record.add("splats", stroke.count)
            toy.log.event("splat", count=stroke.count)
            toy.advice.note_splat(despite=stroke.stopped.args if stroke.stopped else ())
        if stroke.fault == faults.EMPTY_OR_STUCK:
            toy.log.event("empty")
            return ""
        if stroke.fault in _NOTHING_FELL:
            toy.cells.judge(at_once=True)
            if toy.cells.level == FLAT:
                return ""
            if toy.cells.mv < LEAST_MV and not toy.gate.shunt_sees_it and toy.may_be_on_usb():
                toy.log.event("battery", level=toy.cells.level, mv=toy.cells.mv)
                toy.advice.give([faults.MAYBE_UNPOWERED])
                return ""
        return stroke.fault

    def _keep_trace(self, fault: str, splats: int = 0) -> None:
        cause = FAULTS[fault].cause if fault else None
        self._toy.box.keep(cause, splats, self._toy.record.counts["lifts"])
