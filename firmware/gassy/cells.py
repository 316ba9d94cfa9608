"""The cells' level, by their voltage at rest and by their sag under the servo."""

from gassy.drivers.meter import Meter

TYPE_CHECKING = False
if TYPE_CHECKING:
    from gassy.log_words import Logger
    from gassy.settings import Settings

UNKNOWN = "unknown"
OK = "ok"
LOW = "low"
FLAT = "flat"

# chemistry: (low, flat)
LIMITS_MV = {"alkaline": (4400, 4000), "nimh": (4600, 4300)}
# Outside this there is no divider, or there are no cells.
LEAST_MV, MOST_MV = 2000, 7500
# Tired cells recover a little at rest. That is no reason to trust them again.
HYSTERESIS_MV = 200
# The converter stops below this.
BROWN_OUT_MV = 2700
# A servo that runs straight from the cells loses a fifth of its force when they sag to this.
SAPPING_MV = 4200

# Effort is the power that the cells are giving, in percent of the most that they can give.
# These are for the servo alone. The speaker and a braking motor can each add a third.
STRONG_EFFORT = 45
WEAK_EFFORT = 70
LOW_EFFORT = 82
FLAT_EFFORT = 97
WEAK_EFFORT_WITH_SOUND = 80


def effort(rest_mv: int, loaded_mv: int) -> int:
    """Through any resistance, power goes as the voltage times its sag."""
    best_mv = max(BROWN_OUT_MV, rest_mv // 2)
    if loaded_mv <= best_mv:
        return 100
    return loaded_mv * max(0, rest_mv - loaded_mv) // (best_mv * (rest_mv - best_mv) // 100 + 1)


class Cells:
    def __init__(self, settings: "Settings", log: "Logger") -> None:
        self.log = log
        self.level = self._last_reading = UNKNOWN
        self.mv = 0
        # Whether `mv` is a voltage that cells can have.
        self.measured = False
        # Just before the last push, and the lowest that was read during it.
        self.unloaded_mv = self.lowest_mv = 0
        gpio = settings.pins.get("battery")
        self._meter = None if gpio is None else Meter(gpio)
        self._divider_permille = settings.divider_permille
        self._low_mv, self._flat_mv = LIMITS_MV[settings.battery]
        self.forget()

    def forget(self) -> None:
        """These may be other cells."""
        # Whether a twitch of the gate has loaded them.
        self.tested = False
        # Too weak to feed the servo and the speaker together.
        self.weak = False
        # They have sagged so far that the servo may be short of force.
        self.sapping = False
        self._effort = 0
        self._lost_last_reading = False

    def note_collapse(self) -> None:
        self._effort = 100

    def strong(self) -> bool:
        return self.measured and self._effort < STRONG_EFFORT

    def judge(self, at_once: bool = False) -> bool:
        """Call with the servo off. A change takes two readings. Returns whether there was one."""
        self.mv = mv = self._read_mv()
        if self.measured != (LEAST_MV <= mv <= MOST_MV):
            # On USB she outlives her cells' going and coming.
            self.measured, self.tested = not self.measured, False
        reading = self._classify(mv)
        changed = reading != self.level and (at_once or reading == self._last_reading)
        self._last_reading = reading
        if changed:
            self.level = reading
            self.log.event("battery", level=reading, mv=mv)
        return changed

    def begin_push(self) -> None:
        self.unloaded_mv = self.lowest_mv = self._read_mv()

    def sample_push(self) -> None:
        if LEAST_MV <= self.unloaded_mv <= MOST_MV:
            self.lowest_mv = min(self.lowest_mv, self._read_mv())

    def end_push(self, with_sound: bool) -> None:
        had_reading = LEAST_MV <= self.unloaded_mv <= MOST_MV
        lost_it = had_reading and self.lowest_mv < LEAST_MV
        # USB may keep her alive through a collapse, which comes and goes with each push. The
        # on/off switch and a loose lead keep no such time.
        if lost_it and self._lost_last_reading:
            self.note_collapse()
        self._lost_last_reading = lost_it
        if lost_it or not had_reading:
            return
        self.sapping = self.sapping or self.lowest_mv < SAPPING_MV
        percent = effort(self.unloaded_mv, self.lowest_mv)
        if percent >= (WEAK_EFFORT_WITH_SOUND if with_sound else WEAK_EFFORT):
            self.weak = True
        if not with_sound and percent > self._effort:
            self._effort = percent

    def _read_mv(self) -> int:
        return self._meter.read_mv() * self._divider_permille // 1000 if self._meter else 0

    def _classify(self, mv: int) -> str:
        if self._effort >= FLAT_EFFORT:
            return FLAT
        if not self.measured:
            return UNKNOWN
        flat = self.level == FLAT
        if mv < self._flat_mv + HYSTERESIS_MV * flat:
            return FLAT
        tired = mv < self._low_mv + HYSTERESIS_MV * (flat or self.level == LOW)
        return LOW if tired or self._effort >= LOW_EFFORT else OK
