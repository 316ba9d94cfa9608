"""Proving the latch, the moo, the divider and the LED, with nothing moving."""

from itertools import combinations
from typing import Any

from gassy.board import BOARDS, NOT_FITTED
from gassy.settings import allowed_gpios
from gassy_common import remedies
from gassy_tools.board.doctor import worded
from gassy_tools.setup.findings import Mend
from gassy_tools.setup.inputs import mend_polarity
from gassy_tools.setup.session import Session

# For a toy that is set to be silent.
TEST_VOLUME = 3
# Over this, the divider gives too much, and not too little.
_MOST_MV = 7500


def prove(session: Session) -> bool:
    """Returns whether she may have the power to move the gate."""
    heard, answer = _moo(session, ())
    suspects = session.fitted("sound_power", *(["power_hold"] * (answer["level"] == "unknown")))
    for flips in [each for size in (1, 2) for each in combinations(suspects, size)]:
        if not heard:
            heard, flipped = _moo(session, flips)
            if heard:
                answer = flipped
                agreed = [session.offer(name, "inverted", Mend(flips=(name,))) for name in flips]
                if not all(agreed):
                    return False
    if "battery" in session.settings.pins:
        if answer["level"] == "unknown":
            answer |= _find_divider(session)
        if not _judge_cells(session, answer, heard):
            return False
    _judge_sound(session, answer, heard)
    return True


def prove_led(session: Session) -> None:
    settings, builder = session.settings, session.builder
    kept, _ = BOARDS[settings.board]
    # The board's own cannot be miswired.
    if "led" not in settings.pins or settings.pins["led"] in kept:
        return
    lit = builder.agrees("led_lit", "Is her LED lit now?")
    builder.tell("note", "Watch her LED.")
    session.probe.ask("blink()")
    if not builder.agrees("led_blinked", "Did it blink?"):
        session.name("led", "unconnected")
    elif lit:
        session.offer("led", "inverted", Mend(flips=("led",)))
    session.prove("led", "LED")


def other_meter_gpios(session: Session, name: str, instead_of: str = "") -> list[int]:
    """The analogue pins that are free, or that the signal `instead_of` has."""
    settings = session.settings
    taken = {gpio for signal, gpio in settings.pins.items() if signal != instead_of}
    kept, _ = BOARDS["pico_w" if settings.board == "custom" else settings.board]
    return [gpio for gpio in allowed_gpios(name, settings.board) if gpio not in {*taken, *kept}]


def _moo(session: Session, flips: tuple[str, ...]) -> tuple[bool, Any]:
    settings = session.settings
    busy_gpio = settings.pins.get("busy")
    # The driver must not go by a BUSY that is not yet proved.
    pins = {} if busy_gpio is None else {"busy": NOT_FITTED}
    trial = session.mended(Mend(pins, flips, {"volume": settings.volume or TEST_VOLUME}))
    again = f" again, with {' and '.join(flips)} the other way up" if flips else ""
    session.builder.tell("note", f"Listen. In a few seconds she will moo{again}.")
    [answer] = session.probe.trying(trial, f"moo({busy_gpio})")
    return session.builder.agrees("heard_moo", "Did you hear her moo?"), answer


def _find_divider(session: Session) -> Any:
    for gpio in other_meter_gpios(session, "battery", instead_of="servo_current"):
        mend = Mend({"battery": gpio})
        [answer] = session.probe.trying(session.mended(mend), "cells()")
        # An open pin can drift up to what flat cells would give.
        if answer["level"] in ("ok", "low"):
            session.offer("battery", "wrong_pin", mend, found=gpio)
            return answer
    return {}


def _judge_cells(session: Session, answer: Any, heard: bool) -> bool:
    level, volts = answer["level"], answer["mv"] / 1000
    if level == "ok":
        session.measured["cells_mv"] = answer["mv"]
        session.prove("battery", f"cells, at {volts:.1f} V")
    elif level != "unknown":
        session.name("battery", "low_cells", level=f"{level}, at {volts:.1f} V")
    elif answer["mv"] > _MOST_MV:
        session.name("battery", "high_cells", volts=volts)
    elif heard:
        session.offer("battery", "no_divider", Mend({"battery": NOT_FITTED}))
    else:
        session.name("battery", "no_power")
    return not any(each.part == "battery" for each in session.faults)


def _judge_sound(session: Session, answer: Any, heard: bool) -> None:
    if remedy := remedies.for_check("sound", answer["sound"], session.settings.pins):
        finding = worded("sound", answer["sound"])
        session.name("sound", "sound_fault", finding=finding, remedy=remedy)
    elif not heard:
        session.name("sound", "silent")
    else:
        session.prove("sound", "sound")
        if "busy" in session.settings.pins:
            # Quiet, playing, and quiet again.
            if len(answer["busy"]) < 3:
                session.name("busy", "unconnected")
            elif mend_polarity(session, "busy", answer["busy"][-2]):
                session.prove("busy", "the DFPlayer's BUSY wire")
