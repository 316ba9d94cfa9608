"""One stroke of the gate, judged by the beams."""

from time import ticks_diff, ticks_ms

from gassy import faults
from gassy.mechanism.gate import DROP, NUDGE, SHAKE, STALLED, TRIES, UNFINISHED, UNSENSED, Gate
from gassy.mechanism.interlock import Stopped
from gassy.timing import TICK_MS, pause

TYPE_CHECKING = False
if TYPE_CHECKING:
    from gassy.drivers.beams import Beams
    from gassy.mechanism.interlock import Interlock
    from gassy.timing import Steps, Ticks

# What the stock beam says.
LOADED = "loaded"
EMPTY = "empty"
DAZZLED = "dazzled"
UNFITTED = "unfitted"

# How long into the stroke each try stops waiting for its splat.
WAIT_UNTIL_MS = (1000, 2200, 4000)
# With no current to go by, the way home takes long enough to cover the last of that wait.
BLIND_WAIT_UNTIL_MS = 3500
# Later than this after the lift, nobody expects a splat, so no push towards the chute begins.
LAST_PUSH_MS = 4400
# Long enough for a splat that is already falling freely to pass.
FALL_MS = 300
LONGEST_SHADOW_MS = 200
# Of two splats that fall together, the second has reached the beam this long after the first.
PAIR_MS = 30


def is_too_late(lift_ms: "Ticks") -> bool:
    return ticks_diff(ticks_ms(), lift_ms) >= LAST_PUSH_MS


class Sight:
    """What the beams show: the drop beam's fault, if any, and the stock."""

    def __init__(self, fault: str, stock: str) -> None:
        self.fault = fault
        self.stock = stock


class Stroke:
    """How many splats passed, and the fault or the door that spoilt the stroke, if one did."""

    def __init__(self, count: int, fault: str, stopped: "Stopped | None" = None) -> None:
        self.count = count
        self.fault = fault
        self.stopped = stopped


class Dispenser:
    def __init__(self, gate: Gate, beams: "Beams", interlock: "Interlock", has_shunt: bool) -> None:
        # A working stock beam sees light as the emptied pocket comes home. The last did not.
        self.stock_blind = False
        self._gate = gate
        self._beams = beams
        self._interlock = interlock
        self._has_shunt = has_shunt

    def look(self) -> "Steps[Sight]":
        """Test both beams, and leave the emitters on."""
        beams, stock = self._beams, self._beams.stock
        drop_dazzled = not beams.drop.dark()
        stock_dazzled = stock is not None and not stock.dark()
        yield from beams.shine(True)
        if stock is None:
            seen = UNFITTED
        else:
            seen = DAZZLED if stock_dazzled else LOADED if stock.dark() else EMPTY
        if seen == EMPTY:
            self.stock_blind = False
        if drop_dazzled:
            return Sight(faults.SENSOR, seen)
        blocked = yield from self._stays_dark()
        return Sight(faults.CHUTE if blocked else "", seen)

    def glance(self) -> "Steps[Sight]":
        """As `look`, with the emitters off afterwards."""
        seen = yield from self.look()
        yield from self._beams.shine(False)
        return seen

    def shake_stack(self) -> "Steps[str]":
        """One small shake, for splats that hang above the pocket. Returns how the gate got home."""
        yield from self._gate.move(NUDGE)
        return (yield from self._gate.rest(TRIES - 1))

    def stroke(self, lift_ms: "Ticks", loaded: bool) -> "Steps[Stroke]":
        """Needs the gate at rest and the emitters on. `loaded` is whether she has seen a splat."""
        drop, stock = self._beams.drop, self._beams.stock
        self._beams.restart()
        try:
            tries = yield from self._try_to_drop(lift_ms)
            stalled = tries[-1:] == [STALLED]
            home = yield from self._gate.rest(max(1, TRIES - len(tries)), stalled)
            if loaded and drop.spells() and self._gate.at_rest and stock and not stock.dark():
                # Or a stack that is leaning above the beam would cost the next lift its poo.
                home = yield from self.shake_stack()
            lodged = yield from self._stays_dark()
            self._interlock.refuse_visit()
        except Stopped as stopped:
            # A splat that is already falling still counts.
            yield from pause(FALL_MS)
            yield from self._stays_dark()
            return Stroke(drop.spells(), "", stopped)
        # A lead that the motor shakes drops out again and again. A lone dropout was the splat.
        count = drop.spells() or int(drop.brief == 1)
        if stock and count and self._gate.at_rest:
            self.stock_blind = stock.dark() and not stock.spells()
        if home == STALLED or (stalled and not count):
            return Stroke(count, faults.WEDGED)
        if lodged or count:
            return Stroke(count, faults.CHUTE if lodged else "")
        if not tries:
            return Stroke(0, "", self._interlock.blame_rattle(lift_ms))
        return Stroke(0, self._why_nothing_fell(tries, loaded))

    def _why_nothing_fell(self, tries: list[str], loaded: bool) -> str:
        if not loaded:
            return faults.EMPTY_OR_STUCK
        if self._has_shunt and all(outcome == UNSENSED for outcome in tries):
            return faults.UNDRIVEN
        return faults.MAYBE_EMPTY if self.stock_blind else faults.STUCK

    def _try_to_drop(self, lift_ms: "Ticks") -> "Steps[list[str]]":
        """Until a splat has passed, or it is too late. Returns how each finished try ended."""
        gate, drop, start_ms = self._gate, self._beams.drop, ticks_ms()
        tries: list[str] = []

        def enough() -> bool:
            return drop.spells() > 0 or is_too_late(lift_ms)

        for wait_ms in WAIT_UNTIL_MS:
            stalled = tries[-1:] == [STALLED]
            # A later try first backs off, but never so far that the pocket could load again.
            for percent in (NUDGE if stalled else SHAKE, DROP) if tries else (DROP,):
                outcome = yield from gate.move(percent, enough, stalled)
                if outcome in (STALLED, UNFINISHED):
                    break
            if outcome != UNFINISHED:
                tries.append(outcome)
            if outcome == UNSENSED:
                wait_ms = min(wait_ms, BLIND_WAIT_UNTIL_MS)
            else:
                yield from self._watch(ticks_ms(), FALL_MS)
            if tries[-1:] != [STALLED]:
                yield from self._watch(start_ms, wait_ms)
            if drop.spells():
                break
        if drop.early:
            # The motor's next start may shake the loose lead, and so hide the second of a pair.
            yield from pause(PAIR_MS)
        return tries

    def _watch(self, from_ms: "Ticks", for_ms: int) -> "Steps[None]":
        """Or until a shadow has come and gone."""
        while not self._beams.drop.spells() and ticks_diff(ticks_ms(), from_ms) < for_ms:
            self._interlock.refuse_visit()
            yield TICK_MS

    def _stays_dark(self) -> "Steps[bool]":
        start_ms = ticks_ms()
        while self._beams.drop.dark():
            if ticks_diff(ticks_ms(), start_ms) >= LONGEST_SHADOW_MS:
                return True
            yield TICK_MS
        return False
