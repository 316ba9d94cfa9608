"""Proving the switches and the drop beam, with nothing moving.

A hand changes one thing, and whichever pin changes with it, and changes back, is that thing's.
"""

from typing import Any, NamedTuple

from gassy.board import INPUT, SIGNALS
from gassy_tools.board.choosing import DOORS
from gassy_tools.setup.findings import Mend, called
from gassy_tools.setup.probe import Look, following
from gassy_tools.setup.session import Session

BEAMS = ("drop_beam", "stock_beam")
# No hand works these, and other steps prove them.
_NOT_BY_HAND = ("stock_beam", "usb_present", "busy")
# A prompt's name, and its text.
Prompt = tuple[str, str]


class Hands(NamedTuple):
    """How a hand disturbs an input, and puts it back."""

    disturb: Prompt
    restore: Prompt


_HANDS = {
    "flap": Hands(("open_flap", "Open the flap."), ("shut_flap", "Shut the flap.")),
    "chamber": Hands(
        ("remove_chamber", "Take the chamber out."), ("seat_chamber", "Put the chamber back.")
    ),
    "tail": Hands(
        ("lift_tail", "Lift her tail, and hold it up."), ("lower_tail", "Let her tail down.")
    ),
    "drop_beam": Hands(
        ("block_chute", "Push a strip of card up the chute, so that it blocks the beam."),
        ("clear_chute", "Take the card out."),
    ),
}
# For any other input in the firmware's table of signals.
_ANY_SWITCH = Hands(
    ("press_switch", "Press {part}, and keep it pressed."),
    ("release_switch", "Release {part}."),
)
_INVERTED_DOOR = (
    "If it is a switch to ground, moving its wire from NC to NO is safer, because a broken wire "
    "would read as a shut door."
)


class Seen(NamedTuple):
    gpio: int
    # Its level when pressed or dark. That is low, unless it is inverted.
    active: int
    # For a receiver: whether the emitters shine when they are switched off.
    backwards: bool = False


class Missed(NamedTuple):
    fault: str
    details: dict[str, Any]


def prove(session: Session) -> None:
    _prove_usb(session)
    seen: dict[str, Seen] = {}
    inputs = [name for name, signal in SIGNALS.items() if signal.direction == INPUT]
    others = [name for name in inputs if name not in (*_HANDS, *_NOT_BY_HAND)]
    for name in session.fitted(*_HANDS, *others):
        if found := _find(session, name, seen):
            seen[name] = found
    _mend_pins(session, seen)
    for name, found in seen.items():
        mend_polarity(session, name, found.active)
    if "drop_beam" in seen and seen["drop_beam"].backwards:
        session.offer("emitters", "inverted", Mend(flips=("emitters",)))
    for name, found in seen.items():
        if session.settings.pins[name] == found.gpio and name not in session.displaced:
            session.prove(name, f"{name.replace('_', ' ')}, on GP{found.gpio}")


def mend_polarity(session: Session, name: str, active: int) -> bool:
    """Returns whether her settings now agree that this is its level when pressed or dark."""
    if bool(active) == (name in session.settings.inverted):
        return True
    caution = _INVERTED_DOOR if name in DOORS and active else ""
    return session.offer(name, "inverted", Mend(flips=(name,)), caution)


def _prove_usb(session: Session) -> None:
    settings = session.settings
    if "usb_present" in settings.pins:
        level = session.look()[settings.pins["usb_present"]].unlit
        if bool(level) == ("usb_present" in settings.inverted):
            session.name("usb_present", "no_usb")


def _find(session: Session, name: str, seen: dict[str, Seen]) -> Seen | None:
    def look_after(prompt: str, text: str) -> Look:
        session.builder.do(prompt, text.format(part=called(name)), part=name)
        return session.look()

    hands = _HANDS.get(name, _ANY_SWITCH)
    while True:
        # Nothing has yet said how a switch of the user's own is to be left.
        before = session.look() if name in _HANDS else look_after(*hands.restore)
        looks = before, look_after(*hands.disturb), look_after(*hands.restore)
        judge = _judge_beam if name in BEAMS else _judge_switch
        found = judge(session, name, *looks)
        if isinstance(found, Seen) and any(found.gpio == each.gpio for each in seen.values()):
            found = Missed("crossed", {"pins": f"GP{found.gpio}"})
        if isinstance(found, Seen):
            return found
        question = "She did not sense that. If your hand did not slip, say no. Try again?"
        if not session.builder.agrees("retry", question, part=name):
            session.name(name, found.fault, **found.details)
            return None


def _judge_switch(
    session: Session, name: str, before: Look, during: Look, after: Look
) -> Seen | Missed:
    pins = session.settings.pins
    receivers = following(before) | following(during)
    moved = {gpio for gpio in before if before[gpio] == after[gpio] != during[gpio]} - receivers
    # An open door can let daylight at a receiver.
    beam_gpios = {pins[beam] for beam in session.fitted(*BEAMS)}
    moved = moved - beam_gpios or moved
    if len(moved) > 1:
        return Missed("crossed", {"pins": " and ".join(f"GP{gpio}" for gpio in sorted(moved))})
    if not moved:
        pressed = bool(after[pins[name]].unlit) == (name in session.settings.inverted)
        return Missed("shorted" if pressed else "dead", {})
    gpio = moved.pop()
    if name in DOORS and gpio in beam_gpios and len(receivers) < len(beam_gpios):
        return Missed("unsure", {"found": gpio})
    return Seen(gpio, (after if name in DOORS else during)[gpio].unlit)


def _judge_beam(
    session: Session, name: str, before: Look, during: Look, after: Look
) -> Seen | Missed:
    settings = session.settings
    own = settings.pins[name]
    blocked = following(before) & following(after) - following(during)
    if own in blocked or len(blocked) == 1:
        gpio = own if own in blocked else blocked.pop()
        return Seen(gpio, during[gpio].lit, backwards=after[gpio].lit == during[gpio].lit)
    if after[own].follows:
        return Missed("never_dark", {})
    dark = bool(after[own].lit) == (name in settings.inverted)
    return Missed("dark" if dark else "light", {})


def _mend_pins(session: Session, seen: dict[str, Seen]) -> None:
    named = session.settings.pins
    found = {name: each.gpio for name, each in seen.items()}
    # The one other receiver is the stock beam's, if the gate happens to be at rest.
    others = following(session.look()) - set(found.values())
    if "stock_beam" in named and "drop_beam" in seen and len(others) == 1:
        found["stock_beam"] = others.pop()
    owners = {gpio: name for name, gpio in named.items()}
    done = set()
    for name in seen:
        gpio = found[name]
        if gpio == named[name] or name in done:
            continue
        other = owners.get(gpio, "")
        if found.get(other) == named[name]:
            done.add(other)
            session.offer(name, "swapped", Mend({name: gpio, other: named[name]}), other=other)
        else:
            session.offer(name, "wrong_pin", Mend({name: gpio}), found=gpio)
