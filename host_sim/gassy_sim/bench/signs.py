"""What someone who watches her and listens would know."""

from enum import Enum, auto

from gassy import catalogue, clips
from gassy.faults import FAULTS
from gassy_sim.body.faults import Kind
from gassy_sim.clock import SECOND
from gassy_sim.events import Event
from gassy_sim.toy import Toy

TESTING, TRIAL, UNTRIED = "testing", "trial", "untried"
LOW, FLAT = "battery_low", "battery_flat"
# Not a sentence: her power failed under a load, or before she had woken.
FALTERED = "faltered"
SENTENCES = dict(catalogue.SENTENCES)
_COMPLAINTS = {clips.GROAN, *(said for each in FAULTS.values() for said in (each.first, each.then))}
# When she cannot be heard, these lines of her log stand in for sounds.
_SUBTITLES = {
    "log moo": "moo",
    "log poo": "poo",
    "log jam": clips.GROAN,
    "log selftest": TESTING,
    "log battery level=flat": FLAT,
}
# Longer than any lull in her self-test.
_LULL_US = 2 * SECOND


class Answer(Enum):
    """What has come of a lift so far."""

    AWAITED = auto()
    MOO = auto()
    # She set about a poo or had none to drop, and no splat has landed.
    MISS = auto()
    SPLAT = auto()
    # It drew nothing: it woke her, or a door was open.
    VOID = auto()


class Signs:
    """Attach before the toy runs."""

    def __init__(self, toy: Toy) -> None:
        # Her latest sound since the tail rose.
        self.said = ""
        # Her first complaint since she last played, or since a door was shut.
        self.complaint = ""
        # LOW, FLAT or FALTERED, until her cells are changed.
        self.power = ""
        # "stopped" at the prompt, "hung", or "" while her program runs.
        self.halt = ""
        self.answer = Answer.VOID
        self.tail_rose_us = 0
        # Whether a self-test has begun since the tail rose.
        self.hold_taken = False
        # Whether a tool has had the chance to change her settings.
        self.met_tool = False
        self._toy = toy
        self._woken = False
        # Whether what she does now is the last lift's doing.
        self._answering = False
        self._stirred_us = 0
        toy.events.listeners.append(self._on_event)
        toy.slide.zone_listeners.append(self._on_gate)

    @property
    def mute(self) -> bool:
        toy = self._toy
        return not toy.settings.volume or toy.faults.any_of(Kind.SPEAKER, Kind.DFPLAYER)

    @property
    def jammed(self) -> bool:
        return self.complaint == clips.GROAN

    @property
    def testing(self) -> bool:
        lull_us = self._toy.clock.now_us - self._stirred_us
        return self.said == TESTING and (self._toy.busy or lull_us < _LULL_US)

    def _on_event(self, event: Event) -> None:
        if event.kind in ("servo", "silence"):
            self._stirred_us = event.time_us
        elif event.kind == "sound":
            self._hear(event.word)
        elif event.kind == "log" and self.mute:
            for pattern in filter(event.matches, _SUBTITLES):
                self._hear(_SUBTITLES[pattern])
        elif event.kind == "splat":
            self.answer, self._answering = Answer.SPLAT, False
            # Low cells go on playing, and she says so only once.
            self.power = LOW if self.power == LOW else ""
        elif event.kind == "power":
            self._on_power(event.word)
        elif event.kind == "do":
            self._on_hand(event)
        elif event.matches("console prompt"):
            self.halt = "stopped"

    def _hear(self, sound: str) -> None:
        self.said, self.halt, self._woken = sound, "", True
        self._stirred_us = self._toy.clock.now_us
        if sound in clips.FAMILIES:
            self.complaint = ""
            if self._answering and self.answer == Answer.AWAITED:
                drawn = sound == "moo" and self._toy.splats.pocket
                self.answer = Answer.MOO if drawn else Answer.MISS
        elif sound == TESTING:
            self.complaint, self.hold_taken, self._answering = "", True, False
        elif sound in (LOW, FLAT):
            self.power = sound
        elif sound in _COMPLAINTS:
            self.complaint = self.complaint or sound

    def _on_gate(self) -> None:
        # She moos too when she cannot see the splat in her pocket, but then she shakes the stack.
        if self._answering and self._toy.slide.zone != "rest":
            self.answer = Answer.MISS

    def _on_power(self, change: str) -> None:
        if change == "brown_out" or (change == "off" and not self._woken):
            self.power = FLAT if self.power == FLAT else FALTERED
        self.said = self.halt = ""
        self._woken = self._answering = False

    def _on_hand(self, event: Event) -> None:
        toy = self._toy
        if event.matches("do tail up"):
            self.tail_rose_us, self.hold_taken = event.time_us, False
            self._answering = self._woken and all(door.pressed for door in toy.doors.values())
            self.answer = Answer.AWAITED if self._answering else Answer.VOID
            # She takes no lift while she makes her checks.
            self.said = TESTING if self.testing else ""
        elif event.word in ("shut", "fill"):
            self.complaint, self._answering = "", False
            self.answer = Answer.VOID if self.answer == Answer.MISS else self.answer
        elif event.word == "battery":
            self.power = ""
        elif event.matches("do program hang") and toy.running:
            self.halt = self.halt or "hung"
        elif event.matches("do program ctrl-c") and toy.running:
            self.halt = "stopped"
