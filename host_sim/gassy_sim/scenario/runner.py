"""Playing a scenario on a toy."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from itertools import takewhile

from gassy_sim import taps
from gassy_sim.clock import MS, SECOND
from gassy_sim.events import Event
from gassy_sim.fake.processor import FakeProcessor
from gassy_sim.scenario import timeline
from gassy_sim.scenario.actions import WAITS, Action
from gassy_sim.scenario.model import Check, Do, Expect, Never, Repeat, Scenario, Step, patterns
from gassy_sim.scenario.state import gauge
from gassy_sim.scenario.waiving import WaivingReferee
from gassy_sim.toy import ProcessorKind, Toy

POLL_MS = 10
# On the chip a sound is recognised only once 32 ms of it have played, and is then dated back.
HINDSIGHT_MS = 50
MOST_QUOTED = 12
# After a missed deadline she plays on for at least this long, to see how late the event is.
OVERTIME_MS = 10_000


class Failure(Exception):
    def __init__(self, source: str, line: int, expected: str, happened: str) -> None:
        super().__init__(f"{source}:{line}: failed\n  expected: {expected}\n  happened: {happened}")


def make_toy(
    scenario: Scenario,
    processor: ProcessorKind = FakeProcessor,
    firmware: dict[str, bytes | None] | None = None,
    kind: type[Toy] = Toy,
) -> Toy:
    """`firmware` is a user's own, from `own_firmware.load`."""
    files = (firmware or {}) | scenario.files
    return kind(scenario.settings, scenario.parts, scenario.seed, files, processor)


class Runner:
    def __init__(self, scenario: Scenario, toy: Toy) -> None:
        self.history: list[Event] = []
        # Told of each step as it begins, nested ones too.
        self.step_listeners: list[Callable[[Step], None]] = []
        self._scenario = scenario
        self._toy = toy
        self.referee = WaivingReferee(toy, scenario.waived)
        self._line = 1
        # Expectations look at what has happened since the last action began.
        self._mark = self._mark_us = 0
        self._action_ms = 0.0
        self._matched = -1
        # Each `never` stands until the next action.
        self._bans: list[Never] = []
        # For each pattern counted since the start: how far it has been read, and its matches.
        self._totals: dict[str, tuple[int, list[int]]] = defaultdict(lambda: (0, []))
        toy.events.listeners.append(self.history.append)
        named = {int(each.split()[1]) for each in patterns(scenario.steps) if each[:4] == "pin "}
        if any(each.startswith("flash") for each in patterns(scenario.steps)):
            _ = toy.fake  # The chip reports no writes, so there a `never` would always pass.
        taps.tap(toy, named, self.history.append)

    def play(self) -> None:
        """Raises Failure at the first expectation missed or rule broken."""
        steps = self._scenario.steps
        # A driver looks for its device as she starts.
        devices = list(takewhile(lambda s: isinstance(s, Do) and s.action.verb == "attach", steps))
        self._play(devices)
        if self._scenario.starts_awake:
            self._toy.wake()
            self._check_rules()
            self._set_mark()
        self._play(steps[len(devices) :])
        if self._bans:
            # Or the run could end just before what must never happen.
            self._toy.settle()
            self._check_bans()
        self._toy.outlast_a_hang()
        self._check_rules()

    def _play(self, steps: Iterable[Step]) -> None:
        for step in steps:
            self._line = step.line
            for listener in self.step_listeners:
                listener(step)
            if isinstance(step, Do):
                self._do(step.action)
            elif isinstance(step, Expect):
                self._expect(step)
            elif isinstance(step, Never):
                self._bans.append(step)
                self._toy.wait(step.for_ms)
            elif isinstance(step, Check):
                found = str(gauge(step.gauge).read(self._toy))
                if found != step.value:
                    self._fail(f"{step.gauge}: {step.value}", f"{step.gauge}: {found}")
            else:
                self._repeat(step)
            self._check_rules()
            self._check_bans()

    def _do(self, action: Action) -> None:
        if action.verb in (*WAITS, "note"):
            action.apply(self._toy)
        else:
            self._set_mark()
            action.apply(self._toy)
            self._action_ms = (self._toy.clock.now_us - self._mark_us) / MS

    def _repeat(self, step: Repeat) -> None:
        for _ in range(step.times):
            first = len(self.history)
            self._play(step.steps)
            if step.until and self._find(step.until, first):
                return
        if step.until:
            self._line = step.line
            self._fail(f"{step.until} within {step.times} repeats", self._recent(step.until))

    def _set_mark(self) -> None:
        self._mark, self._mark_us = len(self.history), self._toy.clock.now_us
        self._matched = self._mark - 1
        self._bans.clear()

    def _find(self, pattern: str, first: int) -> list[int]:
        history = self.history
        if first:
            return [n for n in range(first, len(history)) if history[n].matches(pattern)]
        read, found = self._totals[pattern]
        found += [n for n in range(read, len(history)) if history[n].matches(pattern)]
        self._totals[pattern] = len(history), found
        return found

    def _expect(self, step: Expect) -> None:
        toy = self._toy
        first = 0 if step.since_start else self._matched + 1 if step.in_order else self._mark
        deadline_ms = step.deadline_ms(self._action_ms)
        start_us, end_us = (self._mark_us + ms * MS for ms in (step.after_ms, deadline_ms))
        last_look_us = end_us + HINDSIGHT_MS * MS * step.pattern.startswith("sound")
        if step.count is not None and step.within_ms:
            toy.wait(max(0, last_look_us - toy.clock.now_us) / MS)
        wanted = 1 if step.count is None else step.count
        found = self._await(step.pattern, first, wanted, last_look_us)
        self._check_rules()
        missed = len(found) < wanted
        if missed:
            overtime_us = max(OVERTIME_MS, deadline_ms) * MS
            found = self._await(step.pattern, first, wanted, toy.clock.now_us + overtime_us)
        times_us = [self.history[n].time_us for n in found[:wanted]]
        happened = ""
        if len(found) < wanted:
            waited_s = (toy.clock.now_us - self._mark_us) / SECOND
            happened = f"{len(found)} of them, even after {waited_s:.0f} s"
        elif times_us and step.after_ms and min(times_us) < start_us:
            happened = f"it came {(start_us - min(times_us)) / MS:g} ms early"
        elif times_us and max(times_us) > end_us and (missed or step.within_ms or not step.count):
            happened = f"it came {(max(times_us) - end_us) / MS:g} ms late"
        elif step.count not in (None, len(found)):
            happened = f"{len(found)} of them"
        if happened:
            self._fail(_describe(step, deadline_ms), f"{happened}. {self._recent(step.pattern)}")
        if found:
            self._matched = found[0]

    def _await(self, pattern: str, first: int, wanted: int, until_us: float) -> list[int]:
        found = list(self._find(pattern, first))
        while self._toy.clock.now_us < until_us and len(found) < wanted:
            read = len(self.history)
            self._toy.wait(POLL_MS)
            found += [n for n in range(read, len(self.history)) if self.history[n].matches(pattern)]
        return found

    def _check_bans(self) -> None:
        for ban in self._bans:
            if found := self._find(ban.pattern, 0 if ban.since_start else self._mark):
                self._line = ban.line
                expected = f"no {ban.pattern}" + ", since the start" * ban.since_start
                first = self.history[found[0]]
                happened = (
                    f"{len(found)} of them, first at {first.time_us / SECOND:.3f} s: "
                    f"{timeline.shorten(str(first))}\n  {self._recent(ban.pattern)}"
                )
                self._fail(expected, happened)

    def _recent(self, pattern: str) -> str:
        kinds = (pattern.split()[0], "log", "sound", "splat", "crash", "console")
        events = [each for each in self.history[self._mark :] if each.kind in kinds]
        lines = [
            f"\n    +{(each.time_us - self._mark_us) / SECOND:.3f} s  {timeline.shorten(str(each))}"
            for each in events[-MOST_QUOTED:]
        ]
        return "Since the last action:" + ("".join(lines) or " nothing")

    def _check_rules(self) -> None:
        if complaint := self.referee.complaint():
            self._fail("no safety rule broken", complaint)

    def _fail(self, expected: str, happened: str) -> None:
        raise Failure(self._scenario.source, self._line, expected, happened)


def _describe(step: Expect, deadline_ms: float) -> str:
    text = step.pattern if step.count is None else f"exactly {step.count} of {step.pattern}"
    if step.in_order:
        text += ", after the last match"
    if step.after_ms:
        text += f", no sooner than {step.after_ms:g} ms"
    if step.within_ms or step.count is None:
        text += f", within {deadline_ms:g} ms of the last action"
    return text + (", since the start" if step.since_start else "")
