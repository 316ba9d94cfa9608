"""The leads of the log, the speaker and the table, each kept short."""

import base64
from collections import deque
from typing import Any

from gassy import catalogue, clips
from gassy_common import remedies
from gassy_sim.bench.feed import Feed
from gassy_sim.body import ear
from gassy_sim.body.amplifier import Amplifier
from gassy_sim.body.dfplayer import FULL_VOLUME
from gassy_sim.body.splats import COLOURS
from gassy_sim.events import Event
from gassy_sim.scenario import timeline
from gassy_sim.toy import Toy

MOST_LINES = 300
MOST_CHUNKS = 64
MOST_ON_TABLE = 9
LONGEST_LINE = 400
# An assumption: the module's datasheet does not give the size of its steps.
PLAYER_STEP_DB = 1
# Details to a timeline, but things to measure from here.
_ALSO_LOGGED = ("servo on", "servo off")
# What an earlier self-test found says nothing after these.
_AFRESH = ("log selftest", "power on", "power reset", "power brown_out")
_NOISES = {"moo": "Moo!", "poo": "Pfffrrrt!", clips.GROAN: "Nnngh..."}
CAPTIONS = _NOISES | dict(catalogue.SENTENCES)


class Probe:
    """Attach before the toy runs."""

    def __init__(self, toy: Toy) -> None:
        self.log: Feed[tuple[int, str, str]] = Feed(MOST_LINES)
        self.audio: Feed[dict[str, Any]] = Feed(MOST_CHUNKS)
        # The newest splats on the table: how many landed before, the colour, and when.
        self.landed: deque[tuple[int, str, int]] = deque(maxlen=MOST_ON_TABLE)
        self.caption = ""
        # Each part's result in her latest self-test, as she logged it, until it is out of date.
        self.checks: dict[str, str] = {}
        # What a builder would do about each of those.
        self.remedies: dict[str, str] = {}
        self._judged = False
        # The kinds of event that the log is to leave out.
        self.unlogged: set[str] = set()
        self._toy = toy
        if isinstance(toy.speaker, Amplifier):
            toy.speaker.sample_listeners.append(self._on_samples)
        toy.events.listeners.append(self._on_event)

    def _on_samples(self, pcm: bytes, start_us: int) -> None:
        self.audio.add({"us": start_us, "pcm": base64.b64encode(pcm).decode()})

    def _on_event(self, event: Event) -> None:
        if event.matches("do fill") and (colours := sum(map(event.text.count, COLOURS))):
            # Their order would give a game away.
            event = event._replace(text=f"fill {colours}")
        logged = any(timeline.lines([event])) or any(map(event.matches, _ALSO_LOGGED))
        if logged and event.kind not in self.unlogged:
            self.log.add((event.time_us, event.kind, event.text[:LONGEST_LINE]))
        self._note_checks(event)
        if event.kind in ("sound", "silence"):
            self._on_sound(event)
        elif event.kind == "splat":
            self.landed.append((self._toy.splats.table.total() - 1, event.text, event.time_us))

    def _note_checks(self, event: Event) -> None:
        if event.matches("log check"):
            part = event.value("part")
            finding = event.value("reason") or event.value("cause") or event.value("level")
            self.checks[part] = event.value("result")
            self.remedies[part] = remedies.for_check(part, finding, self._toy.settings.pins)
        elif event.matches("log verdict"):
            self._judged = True
        elif event.matches("log battery") or event.matches("do battery"):
            self.checks.pop("battery", None)
        elif any(map(event.matches, _AFRESH)) or (self._judged and event.matches("do tail up")):
            self.checks, self._judged = {}, False

    def _on_sound(self, event: Event) -> None:
        if event.kind == "silence":
            self.caption = ""
            self.audio.add({"us": event.time_us, "pcm": ""})
            return
        self.caption = CAPTIONS.get(event.word, "(noise)")
        # A DFPlayer plays from its own card, so no samples pass over a wire.
        if not isinstance(self._toy.speaker, Amplifier):
            below_db = (FULL_VOLUME - int(event.value("volume"))) * PLAYER_STEP_DB
            pcm = self._samples_of(event.value("clip"), gain=10 ** (-below_db / 20))
            self._on_samples(pcm, event.time_us)

    def _samples_of(self, clip: str, gain: float) -> bytes:
        clip_file = self._toy.processor.read_file(clips.path(clip)) or b""
        return bytes((gain * ear.decode(clip_file[clips.HEADER_BYTES :])).astype("<i2"))
