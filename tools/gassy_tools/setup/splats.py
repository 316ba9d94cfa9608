"""Trial splats: finding `drop_us`, and proving that both beams see each colour."""

from typing import NoReturn

from gassy.settings import MIN_TRAVEL_US
from gassy_tools.setup.findings import Mend
from gassy_tools.setup.gate import HIGHEST_US, LOWEST_US, STEP_US, Gate, within_range
from gassy_tools.setup.rest import Sweep, behind_the_tongue
from gassy_tools.setup.session import Stuck

# For a splat to fall through the beam.
FALL_MS = 500
FIRST_STEP_US = 210
# The pocket opens at about this share of the travel, so the drop is a little further.
OPENS_PERCENT = 90


def prove(gate: Gate, colours: list[str]) -> None:
    session = gate.session
    old = session.settings
    rest_us, drop_us = _find_ends(gate, colours[0])
    ends = Mend(values={"rest_us": rest_us, "drop_us": drop_us})
    for colour in colours:
        _load(gate, colour)
        if "slide" not in session.proved:
            _refuse_unstoppable_servo(gate, rest_us, drop_us, colour)
        _try_stroke(gate, rest_us, drop_us, colour)
        if "slide" not in session.proved:
            if (drop_us > rest_us) == (old.drop_us > old.rest_us):
                session.adopt(ends)
            elif not session.offer("servo", "mirrored", ends):
                raise Stuck
            session.store()
            session.prove("slide", f"gate, with rest_us = {rest_us} and drop_us = {drop_us}")
        session.prove(f"splat {colour}", f"the {colour} splat was seen")


def _find_ends(gate: Gate, colour: str) -> tuple[int, int]:
    session = gate.session
    settings = session.settings
    if "stock_beam" in settings.pins:
        session.builder.tell("note", "Looking for the gate's rest position...")
        rest = Sweep(gate).find_rest()
        home_us = rest.pulse_us
        gate.go(rest.edge_us or home_us)
        _load(gate, colour)
        if rest.edge_us and not _seen_in_pocket(gate, rest.edge_us):
            home_us = behind_the_tongue(gate, rest.edge_us, rest.directions[0])
        tries = [(home_us, HIGHEST_US if way > 0 else LOWEST_US) for way in rest.directions]
    else:
        # Nothing shows where rest is, but a splat that falls shows that it loaded there.
        ends = settings.rest_us, settings.drop_us
        tries = [(one, other + (other - one) // 4) for one, other in (ends, ends[::-1])]
        home_us = settings.rest_us
        gate.go(home_us)
        _load(gate, colour)
    loaded = _seen_in_pocket(gate, home_us)
    session.builder.tell("note", "Looking for the drop position...")
    travel_us = abs(settings.drop_us - settings.rest_us)
    stalls: list[int] = []
    for rest_us, limit_us in tries:
        start = gate.go(rest_us, FALL_MS if stalls else 0)
        if start.shadows and stalls:
            # It loaded against an end stop.
            gate.give_up("slide", "blocked", pulse_us=stalls[0])
        if start.stalled:
            stalls.append(rest_us)
            continue
        way = 1 if limit_us > rest_us else -1
        limit_us = within_range(limit_us)
        # Already now, because it would creep on between steps, and drop the splat unwatched.
        _refuse_unstoppable_servo(gate, rest_us, within_range(rest_us + way * travel_us), colour)
        for pulse_us in range(rest_us + way * FIRST_STEP_US, limit_us + way, way * STEP_US):
            stop = gate.go(pulse_us, FALL_MS)
            if stop.shadows:
                _confirm_fall(gate, rest_us, colour, loaded)
                drop_us = _past_the_opening(gate, rest_us, pulse_us)
                gate.go(rest_us)
                return rest_us, drop_us
            if stop.stalled:
                # After a full travel that is only the end stop, and the splat is to blame.
                if abs(pulse_us - rest_us) < travel_us:
                    stalls.append(pulse_us)
                break
    gate.go(home_us)
    _explain(gate, colour, loaded, stalls[0] if stalls and loaded is not False else None)


def _refuse_unstoppable_servo(gate: Gate, rest_us: int, drop_us: int, colour: str) -> None:
    """Only a servo that holds, and has power that nothing cuts, drops a splat at a flick."""
    if gate.flick(rest_us, drop_us):
        _confirm_fall(gate, rest_us, colour, loaded=None)
        gate.give_up("servo", "keeps_pushing")


def _past_the_opening(gate: Gate, rest_us: int, opens_us: int) -> int:
    way = 1 if opens_us > rest_us else -1
    opens_at_us = abs(opens_us - rest_us)
    room_us = HIGHEST_US - rest_us if way > 0 else rest_us - LOWEST_US
    wanted_us = min(room_us, max(MIN_TRAVEL_US, opens_at_us * 100 // OPENS_PERCENT))
    for travel_us in range(wanted_us, max(opens_at_us, MIN_TRAVEL_US) - 1, -STEP_US // 2):
        if not gate.go(rest_us + way * travel_us).stalled:
            return rest_us + way * travel_us
    gate.go(rest_us)
    if opens_at_us < MIN_TRAVEL_US:
        gate.give_up("slide", "short_travel", least_us=MIN_TRAVEL_US)
    gate.give_up("slide", "blocked", pulse_us=opens_us)


def _try_stroke(gate: Gate, rest_us: int, drop_us: int, colour: str) -> None:
    answer = gate.stroke(rest_us, drop_us)
    loaded = {"loaded": True, "empty": False}.get(answer["stock"])
    count = answer["count"]
    if answer["jam"] == "sensor":
        gate.give_up("drop_beam", "light")
    if answer["stock"] == "dazzled":
        gate.give_up("stock_beam", "light")
    if answer["jam"] == "chute":
        gate.give_up("splats", "not_dropping", colour=colour)
    if answer["jam"] == "wedged" or answer["outcome"] == "stalled":
        gate.give_up("slide", "blocked", pulse_us=drop_us if answer["stock"] else rest_us)
    if loaded is False:
        # She makes no stroke for a pocket that looks empty.
        count = gate.go(drop_us, FALL_MS).shadows
        gate.go(rest_us)
    if not count:
        _explain(gate, colour, loaded, None)
    _confirm_fall(gate, rest_us, colour, loaded)


def _load(gate: Gate, colour: str) -> None:
    text = f"Load one {colour} splat, and put the chamber back."
    gate.session.builder.do("load_splat", text, colour=colour)
    gate.emptied = False


def _seen_in_pocket(gate: Gate, rest_us: int) -> bool | None:
    """None with no stock beam."""
    gpio = gate.session.settings.pins.get("stock_beam")
    return None if gpio is None else not gate.go(rest_us).look[gpio].follows


def _confirm_fall(gate: Gate, rest_us: int, colour: str, loaded: bool | None) -> None:
    """A shadow alone proves nothing. The pocket has emptied too, or the builder saw the splat."""
    still_in = _seen_in_pocket(gate, rest_us)
    if (still_in or not loaded) and not gate.saw_it_fall(colour):
        gate.give_up("drop_beam", "unsteady")
    if loaded is False:
        gate.give_up("stock_beam", "light_leak", place="pocket", colour=colour)


def _explain(gate: Gate, colour: str, loaded: bool | None, stall_us: int | None) -> NoReturn:
    """There was no shadow."""
    if gate.saw_it_fall(colour):
        if loaded:
            gate.give_up("drop_beam", "light_leak", place="chute", colour=colour)
        beams = "the drop beam" if loaded is None else "the stock beam and the drop beam"
        gate.give_up("splats", "see_through", beams=beams, colour=colour)
    if stall_us:
        gate.give_up("slide", "blocked", pulse_us=stall_us)
    gate.give_up("splats", "not_dropping" if loaded else "not_loading", colour=colour)
