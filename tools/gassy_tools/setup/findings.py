"""A fault that a set-up has found, and the change of settings that mends it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from gassy.settings import Settings
from gassy_common.remedies import FAULTS

_PARTS = {
    "drop_beam": "the drop beam's receiver",
    "stock_beam": "the stock beam's receiver",
    "emitters": "the emitters' switch",
    "servo_power": "the servo's power switch",
    "sound_power": "the sound module's power switch",
    "power_hold": "the power latch",
    "busy": "the DFPlayer's BUSY wire",
    "led": "the LED",
    "battery": "the cells' divider",
    "servo_current": "the servo's shunt",
}


@dataclass(frozen=True)
class Mend:
    pins: Mapping[str, int | str] = field(default_factory=dict)
    # Signals to turn over.
    flips: tuple[str, ...] = ()
    values: Mapping[str, int] = field(default_factory=dict)

    def onto(self, given: Mapping[str, Any]) -> dict[str, Any]:
        mended = {**given, **self.values}
        if self.pins:
            mended["pins"] = {**given.get("pins", {}), **self.pins}
        if self.flips:
            inverted = {name.lower() for name in given.get("inverted", [])}
            mended["inverted"] = sorted(inverted ^ set(self.flips))
        return mended

    def words(self, settings: Settings) -> list[str]:
        """As `gassy settings` takes them."""
        words = [f"pins.{name}={gpio}" for name, gpio in self.pins.items()]
        if self.flips:
            words.append("inverted=" + ",".join(self.onto(settings.given)["inverted"]))
        return words + [f"{key}={value}" for key, value in self.values.items()]


@dataclass
class Finding:
    part: str
    fault: str
    text: str
    mend: list[str] = field(default_factory=list)
    mended: bool = False


def called(part: str) -> str:
    return _PARTS.get(part, f"the {part.replace('_', ' ')}'s switch")


def describe(part: str, fault: str, settings: Settings, **details: Any) -> str:
    if "other" in details:
        details["other"] = called(details["other"])
    sign = FAULTS[fault].sign.format(part=called(part), gpio=settings.pins.get(part), **details)
    return f"{sign[0].upper()}{sign[1:]} {FAULTS[fault].remedy.format_map(settings.pins)}".rstrip()
