"""Moving the gate. A move is a few pushes of one length, and ends with the servo unpowered.

Each raises Stopped if a door, flat cells or lost settings forbid it.
"""

from time import ticks_diff, ticks_ms

from gassy import blackbox
from gassy.cells import FLAT
from gassy.mechanism.interlock import Stopped
from gassy.mechanism.push import IDLE_MA, PUSH_MS, SAMPLE_MS, SPARSE_SAMPLE_MS, Push
from gassy.timing import TICK_MS, pause

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Callable

    from gassy.cells import Cells
    from gassy.drivers.beams import Receiver
    from gassy.drivers.servo import Servo
    from gassy.mechanism.interlock import Interlock
    from gassy.timing import Steps, Ticks
    from gassy.voice import Voice

# Places, in percent of the travel. The pocket loads below 10 and opens to the chute past 85.
REST = 0
NUDGE = 25
HALFWAY = 50
SHAKE = 65
DROP = 100

# How a move ends.
ARRIVED = "arrived"  # it drew current, and went idle or had all its pushes
UNSENSED = "unsensed"  # no current was seen: already there, unplugged, or no shunt
STALLED = "stalled"
UNFINISHED = "unfinished"  # the caller had had enough

TRIES = 3
# Enough for the slowest servo, creeping against a load.
PUSHES = 4
SLOWEST_TRAVEL_MS = 350
# For the places between the ends, which need not be met exactly.
ROUGH_PUSHES = 2
ROUGH_MS = 120
BREATHER_MS = 60
# A frame passes before the first pulse, and then the motor starts.
START_MS = 30
# A stall is a high current that lasts, across pushes, for longer than a surge can.
STALL_MS = 100
# Some servos run on nearly as much. Until she knows better, it must also outlast their travel,
# which takes this long with a load and worn cells.
SLOWEST_LOADED_MS = 500
TWITCH_MS = 100
POCKET_FILL_MS = 60
# No splat can reach the drop beam this soon after the gate leaves its rest.
TOO_SOON_MS = 60
# A loose lead drops out for less than this.
DROPOUT_MS = 5
MOST_BLIPS = 3
# The longest that a push waits for a moo or a poo, or its stroke would run out of time.
NOISE_MS = 1200


def _never() -> bool:
    return False


class Gate:
    def __init__(
        self,
        servo: "Servo",
        interlock: "Interlock",
        cells: "Cells",
        voice: "Voice",
        drop_beam: "Receiver",
        box: blackbox.BlackBox,
    ) -> None:
        self.at_rest = False
        # Of the last move.
        self.peak_ma = 0
        # Whether current was seen when the gate last surely had somewhere to go.
        self.shunt_sees_it = False
        self._servo = servo
        self._interlock = interlock
        self._cells = cells
        self._voice = voice
        self._drop_beam = drop_beam
        self._box = box
        self._rest_us = self._travel_us = 0
        self._last_push = Push()
        self._runs_lightly = False
        # When the last push ended, if the motor may then have been straining or running.
        self._strained_ms: Ticks | None = None
        # Where the last move left it, if that is known.
        self._percent: int | None = None

    def calibrate(self, rest_us: int, drop_us: int) -> None:
        """Until it knows its two ends, the gate does not move."""
        self._rest_us, self._travel_us = rest_us, drop_us - rest_us
        self.at_rest, self._percent = False, None

    def can_move(self) -> bool:
        """Whether it will, once the doors allow."""
        return self._rest_us > 0 and self._cells.level != FLAT

    def move(
        self, percent: int, enough: "Callable[[], bool]" = _never, after_stall: bool = False
    ) -> "Steps[str]":
        """No push begins once `enough` is true."""
        to_an_end = percent in (REST, DROP)
        distance = self._distance_to(percent)
        longest_ms = SLOWEST_TRAVEL_MS * distance // 100 + START_MS if to_an_end else ROUGH_MS
        blind_pushes = self._blind_pushes(percent)
        self.peak_ma = high_ms = 0
        for made in range(1, 1 + (PUSHES if to_an_end else ROUGH_PUSHES)):
            at_full_drive = self.at_rest and percent == DROP
            sure = self._runs_lightly or after_stall
            stall_ms = STALL_MS + (0 if sure else SLOWEST_LOADED_MS * distance // 100)
            push = yield from self._push(percent, enough, longest_ms, stall_ms - high_ms)
            if push is None:
                return UNFINISHED
            if at_full_drive and push.ran_lightly:
                self._runs_lightly, stall_ms = True, STALL_MS
            longest_ms -= PUSH_MS - START_MS
            high_ms += push.high_ms
            sensed = self.peak_ma >= IDLE_MA
            # Even the slowest servo is only holding its load by the last push.
            stalled = high_ms >= stall_ms or (made == PUSHES and push.strained())
            if stalled or push.arrived or (not push.drew and (sensed or made >= blind_pushes)):
                break
        if sensed or percent == DROP:
            self.shunt_sees_it = sensed
        if stalled:
            # If that was a mistake, it is not made twice.
            self._runs_lightly = False
            self._box.note(blackbox.STALL)
            return STALLED
        self._percent = percent
        return ARRIVED if sensed else UNSENSED

    def rest(self, tries: int = TRIES, after_stall: bool = False) -> "Steps[str]":
        """Never backs off between tries: the pocket may already have loaded."""
        for made in range(tries):
            outcome = yield from self.move(REST, after_stall=after_stall or made > 0)
            if outcome != STALLED:
                yield from pause(POCKET_FILL_MS)
                self.at_rest = True
                break
        return outcome

    def twitch(self) -> "Steps[None]":
        """Load the cells with a surge, wherever the gate is, and learn the height of that."""
        self._runs_lightly = False
        for percent in (NUDGE, REST):
            self.peak_ma = 0
            yield from self._push(percent, twitch=True)
        # It is now near its rest, if it was before. If not, a working shunt will show it moving.
        self.shunt_sees_it, self._percent = self.peak_ma >= IDLE_MA, REST

    def wait_turn(self) -> "Steps[None]":
        if not self.can_move():
            raise Stopped
        # Weak cells can feed the servo or the speaker, but not both.
        start_ms = ticks_ms()
        while self._cells.weak and self._voice.audible():
            if ticks_diff(ticks_ms(), start_ms) >= NOISE_MS:
                self._voice.cut_noise()
            yield TICK_MS
        if self._strained_ms is not None:
            yield from pause(BREATHER_MS - abs(ticks_diff(ticks_ms(), self._strained_ms)))
        if not self._interlock.safe:
            yield from self._interlock.settle()
        self._interlock.refuse_visit()

    def _distance_to(self, percent: int) -> int:
        """A hand may have moved a gate that was left there, so that counts as the whole way."""
        return 100 if self._percent is None else abs(percent - self._percent) or 100

    def _blind_pushes(self, percent: int) -> int:
        """How many to make if they draw no current. With a working shunt, it is there already."""
        if self.shunt_sees_it:
            return 1 if self._percent == percent else ROUGH_PUSHES
        return PUSHES if self._distance_to(percent) > 50 else ROUGH_PUSHES

    def _push(
        self,
        percent: int,
        enough: "Callable[[], bool]" = _never,
        longest_ms: int = PUSH_MS,
        most_high_ms: int = PUSH_MS,
        twitch: bool = False,
    ) -> "Steps[Push | None]":
        """One whole push, begun again after each blip of a door. None if there was `enough`."""
        servo, cells, box, first_ms = self._servo, self._cells, self._box, ticks_ms()
        for _ in range(1 + MOST_BLIPS):
            yield from self.wait_turn()
            if enough():
                return None
            push = self._last_push = Push(self._last_push, longest_ms)
            sounding = self._voice.audible()
            self._mind_the_beam()
            self.at_rest, self._percent = False, None
            cells.begin_push()
            servo.drive(self._rest_us + self._travel_us * percent // 100)
            box.note(blackbox.CELLS, cells.unloaded_mv)
            box.note(blackbox.PUSH, percent + 256 * sounding)
            yield from self._follow(push, most_high_ms, twitch)
            servo.off()
            cells.end_push(sounding)
            box.note(blackbox.OFF, cells.lowest_mv)
            # With no power switch, a slight stall that passed for arrival would run into the next.
            # Between the ends it may still be running, and a reversal then draws more than a stall.
            eased = push.arrived and servo.has_switch and percent in (REST, DROP)
            self._strained_ms = None if eased else ticks_ms()
            if self._interlock.safe:
                self.peak_ma = max(self.peak_ma, push.peak_ma)
                return push
        raise self._interlock.blame_rattle(first_ms)

    def _mind_the_beam(self) -> None:
        """A shadow that comes too soon is a loose lead, which each start of the motor may shake."""
        if self.at_rest:
            self._drop_beam.ignore(TOO_SOON_MS)
        elif self._drop_beam.early:
            self._drop_beam.ignore(START_MS, if_under_ms=DROPOUT_MS)

    def _follow(self, push: Push, most_high_ms: int, twitch: bool) -> "Steps[None]":
        servo, interlock, box = self._servo, self._interlock, self._box
        start_ms = ticks_ms()
        # A twitch is there to measure the surge, so it must not miss the briefest.
        wait_ms, end_ms = (1, TWITCH_MS) if twitch else (SAMPLE_MS, PUSH_MS)
        while True:
            yield wait_ms
            if not interlock.safe:
                return
            elapsed_ms = ticks_diff(ticks_ms(), start_ms)
            ma = servo.current_ma()
            # The cells sag most at the peak. With no current to show it, any moment may be that.
            peaking = ma > push.peak_ma and ma >= IDLE_MA
            if twitch or peaking or (elapsed_ms > START_MS and not push.drew):
                self._cells.sample_push()
            push.note(elapsed_ms, ma)
            box.sample(elapsed_ms, ma)
            if not twitch:
                wait_ms = SAMPLE_MS if ma < IDLE_MA else SPARSE_SAMPLE_MS
            if push.arrived or push.high_ms >= most_high_ms or elapsed_ms + wait_ms > end_ms:
                return
