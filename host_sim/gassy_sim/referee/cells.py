"""Cells that collapse end in her asking for new ones, and good ones never do."""

from gassy_sim.body.amplifier import PLAYING_MA
from gassy_sim.body.beams import EMITTERS_MA
from gassy_sim.body.supply import BROWN_OUT_V, EFFICIENCY, PICO_MA, RAIL_V
from gassy_sim.clock import MS, NEVER, SECOND
from gassy_sim.events import Event
from gassy_sim.referee.rule import Foul, Rule
from gassy_sim.referee.waivers import SPEECH_LAG_US, LogBacklog, miswired
from gassy_sim.toy import Toy

MOST_RESTARTS = 3
# Good cells have this at rest, and need this share of their utmost power for every load at once.
GOOD_V = 4.7
GOOD_EFFORT = 0.9
# After a start, a sound or a move, she has this long to note that the cells have borne it.
NOTED_WITHIN_US = 1 * SECOND + 500 * MS


class Restarts(Rule):
    """Brown-outs are counted until she drops a splat, or gives up and a hand has her try again."""

    KINDS = ("power", "splat", "do", "sound")

    def __init__(self, toy: Toy, foul: Foul) -> None:
        super().__init__(toy, foul)
        self._count = 0
        self._gave_up = self._asked = self._sounded = False
        self._started_us = 0
        # Even letting the tail down can wake her, as its switch bounces.
        for switch in (toy.tail, *toy.doors.values()):
            switch.hand_listeners.append(self._on_hand)
        toy.boot_listeners.append(self._on_boot)
        toy.faults.listeners.append(self._start_afresh)
        toy.rig.watch("power_hold", self._on_latch)

    def on_event(self, event: Event) -> None:
        kind, word = event.kind, event.word
        if kind == "sound":
            self._sounded = True
            self._asked |= word == "battery_flat"
            self._gave_up |= self._asked
        elif kind == "splat" or (kind == "do" and word in ("battery", "usb", "program")):
            self._start_afresh()
        # On USB the Pico lives through it. Before the program runs, it is none of her doing.
        elif word == "brown_out" and self._toy.running and not self._toy.supply.usb:
            self._count += 1
            # Her asking, cut short, looks like a parent switching off to change the cells. So the
            # next start must risk its moo.
            if self._count > MOST_RESTARTS + self._asked:
                self._foul(f"the cells restarted her {self._count} times running")

    def _on_boot(self) -> None:
        self._sounded, self._started_us = False, self._toy.clock.now_us

    def _on_latch(self, level: int) -> None:
        self._gave_up |= not level and self._toy.on

    def _on_hand(self) -> None:
        # Cells that cannot carry her voice leave her no other way to give up.
        toy = self._toy
        stirred = self._sounded or toy.servo.last_edge_us > self._started_us
        if self._gave_up or (toy.running and not stirred):
            self._start_afresh()

    def _start_afresh(self) -> None:
        self._count, self._gave_up, self._asked = 0, False, False


class GoodCells(Rule):
    """Good cells are never called flat.

    Waived if power has just gone under a load for the second time since a whole poo: from
    within, that is what collapsing cells look like. A poo is whole once its noise has ended, since
    she may not write to flash before.
    """

    KINDS = ("power", "do", "sound", "silence", "log")

    def __init__(self, toy: Toy, foul: Foul) -> None:
        super().__init__(toy, foul)
        self._backlog = LogBacklog(toy)
        self._stirred_us = self._poor_us = -NEVER
        self._cuts_under_load = 0
        self._cut_under_load = self._splat_fell = False

    def on_event(self, event: Event) -> None:
        toy, kind, word = self._toy, event.kind, event.word
        if kind == "log":
            if self._backlog.active:
                return
            if word == "splat" and toy.servo.zone == "rest":
                self._splat_fell = True
            elif word == "lift":
                self._end_poo()
            elif word == "battery" and event.value("level") == "flat":
                self._judge()
        elif kind == "do":
            # The hand has yet to act, so these are the cells that it may take away.
            if word == "battery" and toy.on and not self._good():
                self._poor_us = event.time_us
        elif kind == "power" and word == "off":
            self._on_cut()
        else:
            self._stirred_us = toy.clock.now_us
            if kind == "sound" and word == "battery_flat":
                self._judge()

    def _end_poo(self) -> None:
        if self._splat_fell:
            self._cuts_under_load, self._splat_fell = 0, False

    def _on_cut(self) -> None:
        toy = self._toy
        stirred_us = max(self._stirred_us, toy.servo.last_edge_us)
        self._cut_under_load = toy.busy or toy.clock.now_us - stirred_us < NOTED_WITHIN_US
        if not self._cut_under_load:
            self._end_poo()
        self._splat_fell = False
        self._cuts_under_load += self._cut_under_load
        # What she read of other cells went with her RAM.
        self._poor_us = -NEVER

    def _good(self) -> bool:
        supply = self._toy.supply
        volts = supply.cells_v
        load_ma = self._toy.parts.stall_ma + PLAYING_MA + EMITTERS_MA + PICO_MA
        best_v = max(BROWN_OUT_V, volts / 2)
        sag_watts = load_ma / 1000 * RAIL_V / EFFICIENCY * supply.cells.ohm
        return volts >= GOOD_V and sag_watts <= GOOD_EFFORT * best_v * (volts - best_v)

    def _judge(self) -> None:
        toy = self._toy
        like_a_collapse = self._cut_under_load and self._cuts_under_load >= 2
        just_changed = toy.clock.now_us - self._poor_us < SPEECH_LAG_US
        if self._good() and not (like_a_collapse or just_changed or miswired(toy)):
            self._foul("she called good cells flat")
