"""The servo hurts neither a child nor itself."""

from gassy_sim.clock import MS, NEVER, Alarm
from gassy_sim.events import Event
from gassy_sim.referee.lifts import SPIKE_US
from gassy_sim.referee.rule import Foul, Rule
from gassy_sim.referee.waivers import HoldUps
from gassy_sim.toy import Toy

FINGERS_US = 40 * MS
HANDS_CLEAR_US = 500 * MS
STALL_US = 300 * MS
RUN_ON_US = 100 * MS
# With no power switch, the first sign that she has started the servo can be a frame late.
FRAME_US = 21 * MS


class Fingers(Rule):
    """No power and no pulse with fingers inside. Waived while the program is held up."""

    def __init__(self, toy: Toy, foul: Foul) -> None:
        super().__init__(toy, foul)
        self._hold_ups = HoldUps(toy)
        self._doors = [door for door in toy.doors.values() if door.name in toy.rig.pins]
        self._open = False
        self._opened_us = self._shut_us = self._driven_us = -NEVER
        self._last_opened_us = -NEVER
        # When a door shut before each of the last openings that were as brief as a spike.
        self._shut_before_us: list[int] = []
        self._longer_than_a_spike = Alarm(toy.clock)
        for door in self._doors:
            door.listeners.append(self._on_door)
        toy.rig.watch("servo", self._on_drive)
        toy.rig.watch("servo_power", self._on_drive)

    def _on_door(self) -> None:
        now_us = self._toy.clock.now_us
        if all(door.conducts for door in self._doors):
            self._longer_than_a_spike.cancel()
            if self._open:
                brief = now_us - self._last_opened_us < SPIKE_US
                self._shut_before_us = [*self._shut_before_us, self._shut_us] if brief else []
                self._open, self._shut_us = False, now_us
        elif self._open or self._longer_than_a_spike.pending:
            return
        elif now_us - self._driven_us < RUN_ON_US:
            self._longer_than_a_spike.set(SPIKE_US, lambda: self._on_opening(now_us))
        else:
            self._on_opening(now_us)

    def _on_opening(self, opened_us: int) -> None:
        clock = self._toy.clock
        self._open, self._last_opened_us = True, opened_us
        if opened_us - self._shut_us > HANDS_CLEAR_US:
            self._opened_us = opened_us
            clock.after(opened_us + FINGERS_US + 1 - clock.now_us, self._check_power)

    def _check_power(self) -> None:
        if "servo_power" in self._toy.rig.pins:
            self._on_drive(self._toy.rig.is_on("servo_power"))

    def _on_drive(self, level: int) -> None:
        toy = self._toy
        now_us = toy.clock.now_us
        self._driven_us = now_us
        if "servo_power" not in toy.rig.pins:
            while self._shut_before_us and now_us - self._shut_us <= FRAME_US:
                self._shut_us = self._shut_before_us.pop()
        if not level or now_us - self._opened_us <= FINGERS_US or self._hold_ups.active:
            return
        if self._open:
            self._foul("the servo was driven with fingers inside")
        elif now_us - self._shut_us < HANDS_CLEAR_US:
            self._foul("the servo was driven before hands were clear")


class Stall(Rule):
    """No long stall. Waived while the program is held up."""

    KINDS = ("servo",)

    def __init__(self, toy: Toy, foul: Foul) -> None:
        super().__init__(toy, foul)
        self._hold_ups = HoldUps(toy)
        self._stall = Alarm(toy.clock)

    def on_event(self, event: Event) -> None:
        if event.word == "stalled":
            self._stall.set(STALL_US, self._on_long_stall)
        elif event.word == "eased":
            self._stall.cancel()

    def _on_long_stall(self) -> None:
        toy = self._toy
        if self._hold_ups.active:
            return
        if "servo_power" not in toy.rig.pins and toy.parts.servo_holds:
            self._foul("a stalled servo holds, and she has no servo_power to stop it")
        else:
            self._foul("a stalled servo was driven for over 300 ms")
