"""Reading the small values in a scenario. Each raises ValueError with the cause."""

import re
from collections.abc import Iterable
from pathlib import PurePosixPath

from gassy import catalogue, checks, clips, faults, log_words
from gassy.board import GPIO_COUNT
from gassy_common.firmware import in_sounds
from gassy_common.names import did_you_mean
from gassy_sim.body.ear import describe
from gassy_sim.body.splats import COLOURS

_UNITS_MS = {"ms": 1, "s": 1000, "min": 60_000, "h": 3_600_000}
_AMOUNT = re.compile(r"(\d{1,10}(?:\.\d*)?|\.\d+) *([a-z%]*)", re.ASCII)
_SOUNDS = [*clips.FAMILIES, clips.GROAN, *dict(catalogue.SENTENCES), "noise"]
# The keys that an event has, by its kind or, in the log, by its first word.
_KEYS = {
    "sound": ("clip", "volume"),
    "silence": ("clip", "ms", "volume"),
    "pocket": ("load",),
    "player": ("bytes",),
    "flash": ("path",),
} | {f"log {word}": keys for word, keys in log_words.WORDS.items()}
_VALUES = {
    "part": [*checks.NAMES, "tail"],
    "result": [checks.OK, checks.FAIL, checks.SKIP, checks.UNTRIED],
    "level": ["ok", "low", "flat", "unknown"],
}
# Each kind of event, and the words that can follow it. A misspelt `never` would pass for ever.
EVENT_WORDS: dict[str, list[str] | None] = {
    "log": list(log_words.WORDS),
    "sound": _SOUNDS,
    "silence": _SOUNDS,
    "splat": list(COLOURS),
    "pocket": ["emptied"],
    "gate": ["rest", "drop", *(f"{percent}%" for percent in range(-15, 98))],
    "servo": ["on", "off", "stalled", "eased"],
    "led": ["on", "off"],
    "power": ["on", "off", "reset", "brown_out"],
    "player": ["on", "off", "heard"],
    "flash": ["write", "erase"],
    "console": None,
    "crash": None,
    "waived": None,
    "pin": None,
    "pixels": None,
    "i2c": None,
    "spi": None,
}


def one_of(text: str, names: Iterable[str], what: str) -> str:
    known = list(names)
    if text.lower() in known:
        return text.lower()
    listed = f" The choices: {', '.join(known)}." if len(known) < 50 else ""
    raise ValueError(f"{text[:40]!r} is not {what}.{did_you_mean(text, known)}{listed}")


def amount(text: str, unit: str, highest: float) -> float:
    """A number, with or without its unit."""
    found = _AMOUNT.fullmatch(text.lower())
    if not found or found[2] not in ("", unit.lower()) or float(found[1]) > highest:
        raise ValueError(f"{text!r} must be a number from 0 to {highest:g} {unit}".rstrip())
    return float(found[1])


def whole(text: str, highest: int = 10**9) -> int:
    if not re.fullmatch(r"\d{1,20}", text, re.ASCII) or int(text) > highest:
        raise ValueError(f"{text!r} must be a whole number from 0 to {highest}")
    return int(text)


def gpio(text: str) -> int:
    """`15` or `GP15`."""
    try:
        return whole(text.lower().removeprefix("gp"), GPIO_COUNT - 1)
    except ValueError:
        raise ValueError(f"{text[:40]!r} must be a GPIO from 0 to {GPIO_COUNT - 1}") from None


def hex_bytes(text: str) -> bytes:
    if not re.fullmatch("(0x)?([0-9a-f]{2})+", text):
        raise ValueError(f"{text[:40]!r} must be bytes in pairs of hex digits, such as 80af")
    return bytes.fromhex(text.removeprefix("0x"))


def i2c_address(text: str) -> int:
    if not re.fullmatch("(0x)?[0-7][0-9a-f]", text):
        raise ValueError(f"{text[:40]!r} must be an address in two hex digits, from 00 to 7f")
    return int(text, 16)


def duration_ms(text: str) -> float:
    found = _AMOUNT.fullmatch(text.lower())
    if not found or found[2] not in _UNITS_MS:
        raise ValueError(f"{text!r} must be a time with its unit, such as 20ms, 1.5s, 2min or 1h")
    return float(found[1]) * _UNITS_MS[found[2]]


def pattern(text: str, files: Iterable[str] = ()) -> str:
    """An event to look for, such as `log jam cause=wedged`. `files` may hold the user's clips."""
    kind, *rest = "=".join(part.strip() for part in text.split("=")).split() or [""]
    kind = one_of(kind, EVENT_WORDS, "a kind of event")
    if kind in ("pin", "pixels"):
        return _pin_pattern(kind, *rest)
    if kind in ("i2c", "spi") and rest:
        return _bus_pattern(kind, *map(str.lower, rest))
    if kind in ("crash", "waived") and rest:
        raise ValueError(f"nothing can follow {kind}")
    words = EVENT_WORDS[kind]
    added = [PurePosixPath(path).stem for path in files if in_sounds(path)]
    if words is _SOUNDS:
        words = list(dict.fromkeys([*_SOUNDS, *(describe(name).split()[0] for name in added)]))
    if rest and words:
        if kind == "gate" and rest[0].lower() in ("chute", "100%", "0%"):
            raise ValueError("the gate stops at rest, at drop, or at a place between, such as 25%")
        first = one_of(rest[0], words, f"a word that follows {kind}")
        rest = [first, *(_detail(kind, first, detail.lower(), added) for detail in rest[1:])]
    return " ".join([kind, *rest])


def _pin_pattern(kind: str, number: str = "", *states: str) -> str:
    if not number or (kind == "pin" and len(states) > 1):
        example = "pin 15 high" if kind == "pin" else "pixels 15 ff8000"
        raise ValueError(f"this event has the form `{example}`")
    for state in states:
        if kind == "pin":
            one_of(state, ("high", "low"), "a level")
        elif not re.fullmatch("[0-9a-fA-F]{6}", state):
            raise ValueError(f"{state[:40]!r} must be a colour in six hex digits, such as ff8000")
    return " ".join([kind, str(gpio(number)), *states]).lower()


def _bus_pattern(kind: str, device: str, *details: str) -> str:
    if kind == "i2c":
        found = [kind, f"{i2c_address(device):02x}"]
    else:
        found = [kind, device if device == "none" else str(gpio(device))]
    for detail in details:
        key, _, value = detail.partition("=")
        if (kind, detail) != ("i2c", "unanswered"):
            detail = (
                f"{one_of(key, ('write', 'read'), f'a key of {kind}')}={hex_bytes(value).hex()}"
            )
        found.append(detail)
    return " ".join(found)


def _detail(kind: str, word: str, detail: str, own_clips: list[str]) -> str:
    keys = _KEYS.get(f"{kind} {word}", _KEYS.get(kind, ()))
    if not keys:
        raise ValueError(f"nothing can follow {kind} {word}")
    key, _, value = detail.partition("=")
    if not value:
        raise ValueError(f"{detail!r} must have the form key=value")
    one_of(key, keys, f"a key of {kind} {word}")
    if key in _VALUES:
        one_of(value, _VALUES[key], f"a value of {key}")
    elif key == "cause" and word != "crash":
        one_of(value, [*faults.CAUSES, "earlier"], "a cause of a jam")
    elif key == "clip":
        names = dict.fromkeys([*catalogue.built_in(), *own_clips, "noise"])
        fitting = [name for name in names if word in ("check", describe(name).split()[0])]
        one_of(value, fitting, f"a clip of {word}")
    return detail
