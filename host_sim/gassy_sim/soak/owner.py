"""An owner who knows only what she says, and does only that, with one fault in the toy."""

from enum import StrEnum
from random import Random
from typing import Any, NamedTuple

from gassy_sim.body.faults import Kind, of_kind
from gassy_sim.events import Event
from gassy_sim.scenario import actions
from gassy_sim.toy import Toy

MOST_ROUNDS = 3
# At the lowest poo_chance drawn, this many moos running is a chance of 1 in 10^7.
PATIENCE_LIFTS = 75
# With this many rude noises and no splat, they hold her tail.
PATIENCE_POOS = 2
SPLATS_WITH_NO_COMPLAINT = 3
# Longer than she is ever silent in the middle of an answer.
LISTEN_MS = 1500
# Having heard "Testing", they listen this many more times for its result.
TEST_LISTENS = 6
# They spend longer than any play on a remedy that she cannot feel, or on a tail that does nothing.
FIDDLE = "70s"
# Not a fault of the body's, but an owner meets it like one.
WORN_CELLS = "worn cells"


class Ending(StrEnum):
    WORKS = "works"
    REPAIR = "told to repair"
    # With no working tail she cannot know that anybody is there.
    LIFELESS = "no sign of life"
    STRANDED = "stranded"
    NEEDLESS_REPAIR = "told to have a sound toy repaired"


BAD_ENDINGS = (Ending.STRANDED, Ending.NEEDLESS_REPAIR)


class Remedy(NamedTuple):
    door: str
    # The faults that following it can cure.
    cures: tuple[str, ...] = ()
    step: str = ""


_IN_THE_WAY = tuple(of_kind(Kind.OBSTRUCTION))
_OLD_SPLATS = ("clinging", "slow_fall", "doubled", "bridged")
REMEDIES = {
    "jammed": Remedy("flap", _IN_THE_WAY),
    "chute": Remedy("flap", ("blocked_chute",)),
    "lenses": Remedy("flap", ("blocked_chute",)),
    "under_chamber": Remedy("chamber", ("wedged", "seized", "bridged")),
    "empty": Remedy("chamber", _OLD_SPLATS, "fill 16"),
    "fresh": Remedy("chamber", _OLD_SPLATS, "fill 16"),
    "flap": Remedy("flap"),
    "chamber": Remedy("chamber"),
    "drop_sensor": Remedy("", ("sunlight",)),
    "stock_sensor": Remedy("", ("sunlight",)),
    "servo": Remedy("", ("servo_unplugged",)),
    "battery_low": Remedy("", step="battery new"),
    "battery_flat": Remedy("", step="battery new"),
}
_SLOW = ("flap", "chamber", "drop_sensor", "stock_sensor", "servo")
# An update needs whoever built her, as a repair does.
_FOR_THE_BUILDER = ("repair", "sound", "settings")
# She can play on with these, or else an owner who is told what to do can cure them.
_NO_REPAIR = {
    *("loose_beam", "flap_blip", "chamber_blip", *of_kind(Kind.HOST)),
    *(fault for remedy in REMEDIES.values() for fault in remedy.cures),
}
# Without one of these she may be unable to tell what is wrong.
_SENSES = ("stock_beam", "servo_current")


class Owner:
    def __init__(self, toy: Toy, rng: Random) -> None:
        # All that they did, as a scenario's steps.
        self.steps: list[Any] = []
        # What she told them, round by round.
        self.advice: list[list[str]] = []
        self._toy = toy
        self._heard: list[str] = []
        # A fault that comes and goes starts the count again, since she rightly forgets it.
        self._rounds_at_last_splat = 0
        # Some owners miss what is in the way at the first try, or at every one.
        self._misses = rng.choice((0, 0, 1, MOST_ROUNDS))
        # Some switch her off before they reach in. Some do so once, at any instant of an answer.
        self._careful = rng.random() < 0.4
        self._lifts_to_switch_off = rng.choice((-1, rng.randint(1, 8)))
        self._woke_no_more = False
        self._rng = rng
        toy.events.listeners.append(self._listen)

    def cope_with(self, fault: str) -> Ending:
        if fault != WORN_CELLS:
            self._do("battery", "new")
        self._do("wake")
        self._hear_her_out()
        if fault != WORN_CELLS:
            self._heard.clear()
            self._do("fault", fault)
        while len(self.advice) < MOST_ROUNDS + self._rounds_at_last_splat:
            if self._play():
                return Ending.WORKS
            told = self._ask()
            self.advice.append(told)
            self._follow(told)
            if any(sentence in _FOR_THE_BUILDER for sentence in told):
                return Ending.WORKS if self._play() else self._repair(fault)
        if self._play():
            return Ending.WORKS
        # A stuck tail cannot wake a toy with a latch, any more than a dead one can.
        faults = self._toy.faults.active
        no_tail = "tail_dead" in faults or ("tail_stuck" in faults and self._woke_no_more)
        return Ending.LIFELESS if no_tail and not any(self.advice) else Ending.STRANDED

    def _repair(self, fault: str) -> Ending:
        curable = fault == WORN_CELLS or fault.split()[0] in _NO_REPAIR
        knows = all(sense in self._toy.rig.pins for sense in _SENSES)
        missed = self._misses >= MOST_ROUNDS
        return Ending.NEEDLESS_REPAIR if curable and knows and not missed else Ending.REPAIR

    def _ask(self) -> list[str]:
        """What she has to say. If that is nothing, they do as the box says, and then wait."""
        if not self._told():
            self._hold_her_tail()
        if not self._told():
            self._do("wait", FIDDLE)
            self._hear_her_out()
        told, self._heard = self._told(), []
        return told

    def _listen(self, event: Event) -> None:
        if event.kind == "sound":
            self._heard.append(event.word)

    def _told(self) -> list[str]:
        advice = (name for name in self._heard if name in REMEDIES or name in _FOR_THE_BUILDER)
        return list(dict.fromkeys(advice))

    def _do(self, verb: str, value: str = "") -> None:
        self.steps.append({verb: value} if value else verb)
        actions.parse(verb, value).apply(self._toy)

    def _hear_her_out(self) -> None:
        heard = -1
        while heard != len(self._heard):
            heard = len(self._heard)
            self._do("wait", f"{LISTEN_MS}ms")
            self._do("settle")

    def _play(self) -> bool:
        """Whether splats fall. They stop to listen as soon as she has something to say."""
        table, splats, blanks, moos = self._toy.splats.table, 0, 0, 0
        while (
            splats < SPLATS_WITH_NO_COMPLAINT and blanks < PATIENCE_POOS and moos < PATIENCE_LIFTS
        ):
            landed, poos = table.total(), self._heard.count("poo")
            self._lift()
            if table.total() > landed and not self._told():
                self._rounds_at_last_splat = min(len(self.advice), 3 * MOST_ROUNDS)
            if table.total() > landed:
                splats, blanks, moos = splats + 1, 0, 0
            elif self._heard.count("poo") > poos:
                blanks += 1
            else:
                moos += 1
            if self._told():
                self._hear_her_out()
                return False
        return splats == SPLATS_WITH_NO_COMPLAINT

    def _lift(self) -> None:
        self._do("lift")
        self._lifts_to_switch_off -= 1
        if not self._lifts_to_switch_off:
            heard = len(self._heard)
            self._do("wait", f"{self._rng.uniform(0, self._rng.choice((500, 5000))):.3f}ms")
            self._do("battery", "out")
            # They did not hear her out.
            del self._heard[heard:]
            self._do("wait", "2s")
            self._switch_on()
        self._do("settle")

    def _switch_on(self) -> None:
        self._do("battery", "in")
        if not self._toy.on:
            self._do("wake")
        self._hear_her_out()
        self._woke_no_more = not self._toy.on

    def _hold_her_tail(self) -> None:
        """The one thing that the box tells them."""
        self._do("hold")
        self._hear_her_out()
        for _ in range(TEST_LISTENS):
            if self._heard[-1:] == ["testing"]:
                self._hear_her_out()
        if "trial" in self._heard:
            self._do("lift")
            self._hear_her_out()

    def _follow(self, told: list[str]) -> None:
        remedies = [REMEDIES[sentence] for sentence in told if sentence in REMEDIES]
        if not told and self._toy.supply.cells.used > 0.5:
            # The manual's advice for no sign of life. They know that these cells are old.
            remedies = [REMEDIES["battery_flat"]]
        off = self._careful and any(remedy.cures or remedy.step for remedy in remedies)
        if off:
            self._do("battery", "out")
        for remedy in remedies:
            self._try(remedy)
        if off:
            self._switch_on()
        self._hear_her_out()
        feels_doors = all(door in self._toy.rig.pins for door in self._toy.doors)
        if any(name in _SLOW or (name in REMEDIES and not feels_doors) for name in told):
            self._do("wait", FIDDLE)

    def _try(self, remedy: Remedy) -> None:
        heard = len(self._heard)
        if remedy.door:
            self._do("open", remedy.door)
        self._do("wait", "1s")
        for fault in remedy.cures:
            # Nobody can refill her and leave the stack as it hung.
            refilled = remedy.step and fault == "bridged"
            if fault in self._toy.faults.active and (refilled or len(self.advice) > self._misses):
                self._do("fix", fault)
        if remedy.step:
            self._do(*remedy.step.split())
        if remedy.door:
            self._do("shut", remedy.door)
            # If she has asked for that meanwhile, it is done, and is no new round.
            self._heard[heard:] = [name for name in self._heard[heard:] if name != remedy.door]
