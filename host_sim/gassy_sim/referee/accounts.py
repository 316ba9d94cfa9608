"""Her log against what the body saw."""

from dataclasses import dataclass, field

from gassy_sim.body.faults import Kind
from gassy_sim.clock import MS, NEVER, Alarm
from gassy_sim.events import Event
from gassy_sim.referee.rule import Foul, Rule
from gassy_sim.referee.waivers import LOG_LAG_US, HoldUps, LogBacklog, is_well_made
from gassy_sim.toy import Toy

_MEDDLING = ("fill", "battery", "program", "pause")
# Her log stands still while she writes to flash, and has caught up this long after an erase began.
_WRITE_US = 80 * MS


@dataclass
class _Look:
    """One spell with the emitters on."""

    loaded: bool
    over: bool = False
    landed: int = 0
    said: list[Event] = field(default_factory=list)


class Accounts(Rule):
    """The log tells what really happened. Waived for faulty beams, meddling or a gap in the log."""

    KINDS = ("log", "power", "do", "splat", "flash")

    def __init__(self, toy: Toy, foul: Foul) -> None:
        super().__init__(toy, foul)
        self._hold_ups = HoldUps(toy)
        self._backlog = LogBacklog(toy)
        self._look: _Look | None = None
        self._last_look_us = self._wrote_us = -NEVER
        self._jammed = False
        self.poos_judged = 0
        self._verdict = Alarm(toy.clock)
        toy.rig.watch("emitters", self._on_emitters)
        toy.faults.listeners.append(self._meddle)
        for door in toy.doors.values():
            door.listeners.append(self._meddle)

    def on_event(self, event: Event) -> None:
        if event.kind == "log" and event.word in ("jam", "cleared", "boot"):
            repeated, self._jammed = self._jammed, event.word == "jam"
            if repeated:
                return
        if event.kind == "flash":
            self._wrote_us = event.time_us
        elif event.kind == "power" or (event.kind == "do" and event.word in _MEDDLING):
            self._meddle()
        elif look := self._look:
            if event.kind == "log":
                if event.word == "lift" and not look.over:
                    # The lines before it were an earlier lift's, which a save held up.
                    look.said.clear()
                look.said.append(event)
            elif event.kind == "splat" and not look.over:
                look.landed += 1

    def _meddle(self) -> None:
        self._look = None

    def _on_emitters(self, level: int) -> None:
        toy = self._toy
        if not level:
            self._last_look_us = toy.clock.now_us
            if self._look:
                self._look.over = True
                self._verdict.set(LOG_LAG_US, self._judge)
            return
        self._verdict.cancel()
        self._look = None
        # Two looks close together cannot be told apart in the log.
        legible = not self._backlog.active and toy.clock.now_us - self._last_look_us >= LOG_LAG_US
        seeing = not toy.faults.any_of(Kind.BEAM) and not self._hold_ups.active
        still = not toy.splats.falling and not toy.splats.filling and toy.servo.zone == "rest"
        if legible and seeing and still:
            self._look = _Look(loaded=bool(toy.splats.pocket))

    def _judge(self) -> None:
        if (left_us := self._wrote_us + _WRITE_US - self._toy.clock.now_us) > 0:
            self._verdict.set(left_us, self._judge)
            return
        look, self._look = self._look, None
        if look is None:
            return
        self.poos_judged += any(each.word == "poo" for each in look.said)
        if foul := self._find_foul(look):
            self._foul(foul)

    def _find_foul(self, look: _Look) -> str:
        toy = self._toy
        splats = toy.splats
        in_chute = len(splats.falling) + len(splats.piled)
        if splats.put_in != splats.held + in_chute + splats.table.total():
            return "a splat has gone missing"
        logged = sum(int(each.value("count")) for each in look.said if each.word == "splat")
        words = {each.word for each in look.said}
        causes = {each.value("cause") for each in look.said if each.word == "jam"}
        sees_stock = "stock_beam" in toy.rig.pins
        if logged != look.landed:
            return f"{look.landed} splats passed the beam, and the log says {logged}"
        if "empty" in words and look.loaded and sees_stock:
            return "she said empty with a splat in the pocket"
        if "stuck" in causes and "poo" in words and not look.loaded:
            return "she said jammed with nothing in the pocket"
        # She may blame flat cells, or on USB, cells that she cannot find.
        levels = {each.value("level") for each in look.said if each.word == "battery"}
        maybe_usb = toy.supply.usb or "usb_present" not in toy.rig.pins
        blames_cells = "flat" in levels or ("unknown" in levels and maybe_usb)
        explained = logged or words & {"jam", "empty"} or blames_cells
        if "poo" in words and look.loaded and not explained:
            return "a loaded poo ended with neither a splat nor a jam"
        well_made = is_well_made(toy) and toy.supply.rail
        # A door whose switch is stuck still cuts the servo when it is open.
        well_made = well_made and all(door.pressed for door in toy.doors.values())
        if causes and well_made and not toy.faults.any_of(Kind.OBSTRUCTION, Kind.LIKE_A_JAM):
            return "she said jammed with nothing wrong"
        return ""
