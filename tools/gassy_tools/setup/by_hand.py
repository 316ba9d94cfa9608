"""Set-up's manual step, `gassy calibrate`: finding the gate's two ends, a key at a time."""

from collections.abc import Iterator

from gassy.settings import MIN_TRAVEL_US
from gassy_common.errors import UserError
from gassy_tools.board.choosing import DOORS
from gassy_tools.setup.findings import describe
from gassy_tools.setup.gate import HIGHEST_US, LOWEST_US
from gassy_tools.setup.probe import look_of
from gassy_tools.setup.session import Session

STEPS_US = {"-": -10, "+": 10, "<": -50, ">": 50}
ENDS = {"r": "rest_us", "d": "drop_us"}
KEYS = ("y", "n", *ENDS, *STEPS_US, "t", "s", "q", "?")

_HELP = """\
  r      go to rest, where the pocket lies under the stack
  d      go to the drop, where it lies over the chute
  - +    move by 10 us (or left and right)
  < >    move by 50 us (or down and up)
  t      try a stroke: put in one splat first
  s      save and finish
  q      finish without saving"""
_FLAT = "Not moved: the cells are flat. Change them."
_DOOR_OPEN = "Stopped for fingers: put the chamber in and shut the flap."


def find_ends(session: Session, keys: Iterator[str]) -> dict[str, int] | None:
    """rest_us and drop_us, or None if they are not to be saved."""
    print("Take every splat out, of the pocket too. Put the chamber back, and shut the flap.")
    if len(session.fitted(*DOORS)) < len(DOORS):
        print("She lacks a door switch, so nothing stops the gate for fingers. Keep them out.")
    print("Press y when she is empty. The gate will move.", flush=True)
    if (key := next(keys, None)) == "y":
        session.allow_moves()
        search = _Search(session)
        print(_HELP, search.press("r"), sep="\n", flush=True)
        while (key := next(keys, None)) not in ("q", None):
            if key == "s" and not search.objection():
                if search.dropped_with != search.ends:
                    print("No splat has been dropped with these positions yet.")
                return search.ends
            print(search.press(key), flush=True)
    if key is None:
        raise UserError("the input ended, and nothing was saved. End it with s to save, or q.")
    return None


class _Search:
    def __init__(self, session: Session) -> None:
        self.ends = {name: getattr(session.settings, name) for name in ENDS.values()}
        self.dropped_with: dict[str, int] = {}
        self._session = session
        self._end = "rest_us"
        self._at_us = session.settings.rest_us
        self._stalled: set[str] = set()
        # What was last seen to be wrong with an end at some pulse, or with a pair of them.
        self._wrong: dict[frozenset[tuple[str, int]], str] = {}

    def press(self, key: str) -> str:
        if key == "s":
            return f"Not saved: {self.objection()}"
        if key == "t":
            return self._unusable() or self._try_stroke()
        if key in ENDS or key in STEPS_US:
            self._end = ENDS.get(key, self._end)
            said = self._jog(self._end, self.ends[self._end] + STEPS_US.get(key, 0))
            return f"{self._end} = {self.ends[self._end]}  {said}".rstrip()
        return _HELP

    def objection(self) -> str:
        for where, why in self._wrong.items():
            if why and where <= self.ends.items() and self.dropped_with != self.ends:
                return self._unusable() or f"{why} Move it, or show with t that a splat falls."
        return self._unusable()

    def _unusable(self) -> str:
        if self._stalled:
            return f"The gate stalls at {' and '.join(sorted(self._stalled))}. Back it off."
        if abs(self.ends["drop_us"] - self.ends["rest_us"]) < MIN_TRAVEL_US:
            return f"rest_us and drop_us must be at least {MIN_TRAVEL_US} apart."
        return ""

    def _jog(self, end: str, pulse_us: int) -> str:
        if not LOWEST_US <= pulse_us <= HIGHEST_US:
            return "Not moved: that is past the servo's range. Refit its arm a few teeth round."
        answer = self._session.probe.ask(f"step({pulse_us}, False, 0)")
        if answer["outcome"] == "forbidden":
            return _FLAT if answer["flat"] else _DOOR_OPEN
        far = abs(pulse_us - self._at_us) >= MIN_TRAVEL_US
        self.ends[end] = self._at_us = pulse_us
        self._stalled.discard(end)
        if answer["outcome"] == "stalled":
            self._stalled.add(end)
            return f"STALLED at {answer['peak_ma']} mA: it is against something. Back it off."
        if far and answer["sensed"] and answer["outcome"] == "unsensed":
            return "The servo drew no current. It needs the cells, even on USB."
        settings = self._session.settings
        beam = look_of(answer).get(settings.pins.get("stock_beam", -1))
        # In sunlight it shows nothing.
        if beam is None or beam.unlit != ("stock_beam" in settings.inverted):
            return ""
        clear = beam.follows
        seen = f"The stock beam {'sees through the pocket' if clear else 'is blocked'} at {end}."
        self._wrong[frozenset({(end, pulse_us)})] = "" if clear == (end == "rest_us") else seen
        return seen

    def _try_stroke(self) -> str:
        answer = self._session.probe.ask("stroke({rest_us}, {drop_us})".format(**self.ends))
        # A stroke ends at rest, so that is the end that a jog now adjusts.
        self._end, self._at_us, self.dropped_with = "rest_us", self.ends["rest_us"], {}
        if answer["outcome"] == "forbidden":
            return _FLAT if answer["flat"] else _DOOR_OPEN
        if answer["outcome"] == "stalled" or answer["jam"] == "wedged":
            wrong = "The gate stalled in a stroke. Clear its way, or keep off its end stops."
        elif answer["jam"] in ("chute", "sensor"):
            fault = "dark" if answer["jam"] == "chute" else "light"
            return describe("drop_beam", fault, self._session.settings)
        elif answer["stock"] == "empty":
            return "The pocket is empty. Put in one splat. If there is one, adjust rest_us."
        elif not answer["count"]:
            wrong = "Nothing fell in a stroke. If the pocket has a splat, adjust drop_us."
        else:
            self.dropped_with = dict(self.ends)
            self._wrong |= {where: "" for where in self._wrong if where <= self.ends.items()}
            fell = "One splat" if answer["count"] == 1 else f"{answer['count']} splats"
            return f"{fell} fell, and the gate is back at rest. Press s to save."
        self._wrong[frozenset(self.ends.items())] = wrong
        return wrong
