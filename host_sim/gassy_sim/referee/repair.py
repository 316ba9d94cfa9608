"""Only a toy that needs it is sent for repair."""

from functools import partial

from gassy_sim.body.faults import Kind, of_kind
from gassy_sim.body.switch import Switch
from gassy_sim.clock import NEVER, SECOND
from gassy_sim.events import Event
from gassy_sim.referee.flash import COUNTERS
from gassy_sim.referee.rule import Foul, Rule
from gassy_sim.referee.waivers import LogBacklog, is_well_made, miswired
from gassy_sim.toy import Toy

# The longest that a child holds the tail up, or takes over a refill.
LONGEST_PLAY_US = {"tail": 30 * SECOND, "chamber": 60 * SECOND, "flap": 60 * SECOND}
# She may offer repair at the third time of asking for a refill.
REFILLS = 2
# Where she cannot feel a remedy being tried, only time for it shows that it may have been.
TRY_US = 30 * SECOND
# What a parent can cure with no door opened, and with one.
_UNFELT = {"sunlight", "servo_unplugged"}
_CURABLE = {*_UNFELT, *of_kind(Kind.OBSTRUCTION)}
_HARMLESS = {"loose_beam", *of_kind(Kind.HOST)}


class Repair(Rule):
    """She offers repair only for a fault, or for what she cannot tell from one.

    All that she may go by has happened since the last splat that she saw. The rule `accounts`
    holds her to seeing them.
    """

    KINDS = ("log", "sound", "power", "do")

    def __init__(self, toy: Toy, foul: Foul) -> None:
        super().__init__(toy, foul)
        self._backlog = LogBacklog(toy)
        self._switches = [toy.tail, *toy.doors.values()]
        # When a hand last moved each.
        self._moved_us = dict.fromkeys(LONGEST_PLAY_US, 0)
        self._faults: set[str] = set()
        # When a fault came or she ran empty. Nothing before that can be a try.
        self._trouble_us = NEVER
        self._outlasted_play = self._ran_empty = self._no_cells = False
        # The times that she felt the chamber put back, and that anything at all may have been done.
        self._refills = 0
        # A toy that comes with a record may have been tried before.
        self._tries = int(toy.processor.read_file(COUNTERS) is not None)
        pins = toy.rig.pins
        self._feels_doors = all(name in pins for name in toy.doors)
        self._feels_refills = "chamber" in pins and "stock_beam" in pins
        for switch in self._switches:
            switch.hand_listeners.append(partial(self._on_hand, switch))
        toy.faults.listeners.append(self._on_faults)

    def on_event(self, event: Event) -> None:
        if event.kind == "log":
            # A line that has waited for the host may be older than her present trouble.
            if event.word != "splat" or self._backlog.active:
                return
            self._faults.clear()
            self._trouble_us = NEVER
            self._outlasted_play = self._ran_empty = self._no_cells = False
            self._refills = self._tries = 0
            self._on_faults()
        elif event.kind == "sound":
            if event.word == "repair":
                self._judge()
        else:
            self._note_wants()
            if event.kind == "power" and event.word != "off":
                self._note_try()

    def _on_faults(self) -> None:
        self._faults.update(self._toy.faults.active)
        self._note_wants()

    def _note_try(self) -> None:
        # A switch-off can lose the last splat, and so leave her an older jam.
        remembered = b'"failure"' in (self._toy.processor.read_file(COUNTERS) or b"")
        self._tries += remembered or self._trouble_us != NEVER

    def _note_wants(self) -> None:
        toy = self._toy
        can_load = toy.splats.stack and toy.doors["chamber"].pressed
        self._ran_empty |= not (toy.splats.pocket or can_load)
        if self._trouble_us == NEVER and (self._ran_empty or self._faults & _CURABLE):
            self._trouble_us = toy.clock.now_us
        # With no divider, cells that fail on USB are like a motor that is unplugged.
        self._no_cells |= toy.supply.usb and not toy.supply.rail and "battery" not in toy.rig.pins

    def _is_wrong(self, switch: Switch) -> bool:
        return switch.pressed == (switch.name == "tail")

    def _has_lasted(self, switch: Switch) -> bool:
        lasted_us = self._toy.clock.now_us - self._moved_us[switch.name]
        return lasted_us > LONGEST_PLAY_US[switch.name]

    def _on_hand(self, switch: Switch) -> None:
        if not self._is_wrong(switch):
            self._outlasted_play |= self._has_lasted(switch)
            if switch.name != "tail":
                self._note_try()
            self._refills += switch.name == "chamber"
        self._moved_us[switch.name] = self._toy.clock.now_us

    def _judge(self) -> None:
        toy = self._toy
        self._note_wants()
        outlasted = any(self._is_wrong(each) and self._has_lasted(each) for each in self._switches)
        broken = self._faults - _CURABLE - _HARMLESS
        well_made = is_well_made(toy) and not miswired(toy)
        if broken or outlasted or self._outlasted_play or self._no_cells or not well_made:
            return
        tries = self._tries
        if self._faults & _UNFELT or not self._feels_doors:
            tries += max(0, toy.clock.now_us - self._trouble_us) // TRY_US
        refills = self._refills if self._feels_refills else tries
        if self._faults & _CURABLE:
            if not tries:
                self._foul("she offered repair before anybody had tried her advice")
        elif not (self._ran_empty and refills >= REFILLS):
            self._foul("she sent a sound toy for repair")
