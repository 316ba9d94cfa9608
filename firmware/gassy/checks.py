"""The self-test's table: each part, what can be found of it, and which fault that is."""

from gassy.faults import CAUSES, FAULTS

OK = "ok"
FAIL = "fail"
SKIP = "skip"
# A verdict: no fault was found, but no splat was seen to fall.
UNTRIED = "untried"


class Part:
    """`fails` names the fault for each finding that is one. `skips` prove nothing.

    Any other finding is a pass. `key` is the finding's name in the log. Of several faults she
    begins with the lowest `rank`, since it may explain the others: a loose plug jams the gate.

    A builder can mend what a parent need not hear of. So for the doctor `doubts` fail too, each
    with its fault if it has one, and a pass is a skip if a dead part would read `alike`.
    """

    def __init__(
        self,
        name: str,
        rank: int,
        fails: dict[str, str],
        skips: str = "",
        key: str = "reason",
        doubts: "dict[str, str] | None" = None,
        alike: bool = False,
    ) -> None:
        self.name = name
        self.rank = rank
        self.fails = fails
        self.skips = skips.split()
        self.key = key
        self.doubts = doubts or {}
        self.alike = alike

    def judge(self, finding: str, for_builder: bool = False) -> tuple[str, str]:
        """The result, and the name of the fault, if any."""
        if finding in self.fails:
            return FAIL, self.fails[finding]
        if for_builder and finding in self.doubts:
            return FAIL, self.doubts[finding]
        return SKIP if finding in self.skips or (for_builder and self.alike) else OK, ""


# The LED blinks a part's place here, from 1, so add new ones at the end.
PARTS = (
    Part(
        "battery",
        1,
        {"low": "battery_low", "flat": "battery_flat"},
        "unknown",
        key="level",
        doubts={"impossible": ""},
    ),
    Part("chamber", 2, {"open": "chamber"}, "unfitted", alike=True),
    Part("flap", 3, {"open": "flap"}, "unfitted", alike=True),
    Part(
        "stock",
        8,
        {
            "empty": "empty",
            "sensor": "stock_sensor",
            "dark": "stock_sensor",
            "nothing_fell": "fresh",
        },
        "unfitted not_at_rest",
        alike=True,
    ),
    Part("drop_beam", 6, {"chute": "chute", "sensor": "sensor"}),
    Part(
        "servo",
        5,
        {"stalled": "wedged", "no_current": "servo", "still": "servo", "unlinked": "under_chamber"},
        "unsensed forbidden sensor unproved",
        doubts={"unproved": "servo", "sensor": ""},
    ),
    Part(
        "gate",
        7,
        {cause: cause for cause in CAUSES},
        "earlier untried",
        key="cause",
        doubts={"earlier": ""},
    ),
    Part("sound", 9, {"file": "sound", "card": "sound", "module": "sound"}, "unsensed silent"),
    Part("settings", 4, {"unreadable": "settings"}),
)
NAMES = [part.name for part in PARTS]
# Only the doctor checks this, since a hold begins with it up. It explains no other fault.
TAIL = Part("tail", 10, {}, doubts={"up": ""}, alike=True)


class Check:
    """What was found of one part. With no finding, it is a plain pass.

    A builder is told `exactly`, where she knows more than a parent or the log needs.
    """

    def __init__(self, name: str, finding: str = "", exactly: str = "", **measured: object) -> None:
        self.blinks = NAMES.index(name) + 1
        self.part = part = PARTS[self.blinks - 1]
        self.exactly = exactly or finding
        self.result, self.fault = part.judge(finding)
        self.sentence = FAULTS[self.fault].first if self.fault else ""
        self.measured = measured
        if finding:
            measured[part.key] = finding


def failures(checks: list[Check]) -> list[Check]:
    """Those that failed, beginning with the one to mend first."""
    return sorted([each for each in checks if each.fault], key=lambda each: each.part.rank)
