"""The drop beam, the stock beam, and the emitters that they share."""

from time import ticks_diff, ticks_us

from machine import Pin

from gassy.drivers import SPIKE_US
from gassy.drivers.output import Output
from gassy.timing import pause

TYPE_CHECKING = False
if TYPE_CHECKING:
    from _mpy_shed.time_mp import _TicksUs as TicksUs

    from gassy.settings import Settings
    from gassy.timing import Steps

SETTLE_MS = 3
# Well over a spike from the motor, and well under a flat splat's shadow.
SHORTEST_US = 700
# Spells closer than this are the ragged edge of one.
SAME_SPELL_US = 8000
# The first few spells are timed, for the black box.
TIMED_SPELLS = 3


class Receiver:
    """Counts the spells for which a beam was dark, or those for which it was light."""

    def __init__(self, settings: "Settings", name: str, counts_dark: bool) -> None:
        self._pin = Pin(settings.pins[name], Pin.IN, Pin.PULL_UP)
        self._dark_level = name in settings.inverted
        self._counted_level = self._dark_level == counts_dark
        self._began_us = self._left_us = self._ended_us = self._ignore_from_us = ticks_us()
        self._brief_began_us = self._began_us
        self._starts_us = [self._began_us] * TIMED_SPELLS
        self._ends_us = self._starts_us[:]
        self.restart()
        # Hard, because a flat splat's shadow is briefer than a tick or a collection.
        self._pin.irq(self._on_edge, hard=True)

    def dark(self) -> bool:
        return self._pin.value() == self._dark_level

    def restart(self) -> None:
        self._spells = self._ignore_us = self._brief_us = 0
        # The spells that each kind of `ignore` has left out.
        self.early = self.brief = 0
        self._within = self._resumed = False

    def ignore(self, ms: int, if_under_ms: int = 0) -> None:
        """Leave out the spells that begin within `ms`: all of them, or only the brief ones."""
        self._ignore_from_us, self._ignore_us = ticks_us(), ms * 1000
        self._brief_us = if_under_ms * 1000

    def spells(self) -> int:
        """Those that have come and gone."""
        return self._spells - (self._within and self._resumed)

    def timed(self) -> "list[tuple[TicksUs, int]]":
        """When each spell began, and its length in us. That is 0 for one that goes on."""
        spells = [
            (self._starts_us[n], ticks_diff(self._ends_us[n], self._starts_us[n]))
            for n in range(min(self._spells, TIMED_SPELLS))
        ]
        if self._within:
            spells.append((self._began_us, 0))
        return spells

    def _on_edge(self, pin: Pin) -> None:
        now_us = ticks_us()
        within = pin.value() == self._counted_level
        if within and not self._within:
            # A spike can split even the briefest shadow.
            if not 0 <= ticks_diff(now_us, self._left_us) < SPIKE_US:
                self._began_us = now_us
            self._resumed = self._spells > 0 and ticks_diff(now_us, self._ended_us) < SAME_SPELL_US
        elif self._within and not within:
            self._left_us = now_us
            if ticks_diff(now_us, self._began_us) >= SHORTEST_US:
                self._count(now_us)
        self._within = within

    def _count(self, now_us: "TicksUs") -> None:
        if 0 <= ticks_diff(self._began_us, self._ignore_from_us) < self._ignore_us:
            if not self._brief_us:
                self.early += 1
                return
            if ticks_diff(now_us, self._began_us) < self._brief_us:
                # Both halves of one that a spike has split began together.
                self.brief += self._began_us != self._brief_began_us
                self._brief_began_us = self._began_us
                return
        self._spells += not self._resumed
        self._ended_us = now_us
        if self._spells <= TIMED_SPELLS:
            self._ends_us[self._spells - 1] = now_us
            if not self._resumed:
                self._starts_us[self._spells - 1] = self._began_us


class Beams:
    def __init__(self, settings: "Settings") -> None:
        self._emitters = Output(settings.pins.get("emitters"), "emitters" in settings.inverted)
        self.drop = Receiver(settings, "drop_beam", counts_dark=True)
        fitted = "stock_beam" in settings.pins
        self.stock = Receiver(settings, "stock_beam", counts_dark=False) if fitted else None

    def shine(self, on: bool) -> "Steps[None]":
        self._emitters.set(on)
        yield from pause(SETTLE_MS)

    def restart(self) -> None:
        self.drop.restart()
        if self.stock:
            self.stock.restart()

    def park(self) -> None:
        self._emitters.set(False)
