"""Finding `rest_us`: the stock beam shines through the empty pocket only near there."""

from typing import NamedTuple

from gassy_tools.setup.findings import Mend
from gassy_tools.setup.gate import HIGHEST_US, LOWEST_US, STEP_US, Gate, Stop, within_range
from gassy_tools.setup.inputs import mend_polarity
from gassy_tools.setup.probe import following
from gassy_tools.setup.session import Stuck

# The beam may stay clear right up to an end stop, which she cannot feel without a shunt. So the
# sweep goes only this far past the beam's edge, and rest is then this far inside that edge.
WIDEST_US = 180
INSIDE_US = 60
# The printed gate uncovers the beam this long before its rest, while it still holds up the stack.
TONGUE_US = 235
# How far past her present positions the first sweep of each side goes.
NEAR_US = 90


class Rest(NamedTuple):
    pulse_us: int
    # The ways that the drop may lie, as +1 or -1, the likelier first.
    directions: list[int]
    # Where the gate has only just uncovered the beam, if that is on one side only.
    edge_us: int | None = None


class _Edge(NamedTuple):
    last_clear_us: int
    # Whether the beam is dark beyond it, and not merely out of reach.
    dark: bool


class Sweep:
    def __init__(self, gate: Gate) -> None:
        self._gate = gate
        self._session = session = gate.session
        self._stops: dict[int, Stop] = {}
        pins = session.settings.pins
        self._others = {gpio for name, gpio in pins.items() if name in session.proved}

    def find_rest(self) -> Rest:
        gate, settings = self._gate, self._session.settings
        dropwards = 1 if settings.drop_us > settings.rest_us else -1
        clear_us = self._first_clear(dropwards)
        way = dropwards if (gate.middle_us - clear_us) * dropwards >= 0 else -dropwards
        near = self._edge(clear_us, way)
        far = self._edge(clear_us, -way, near.last_clear_us - way * WIDEST_US if near.dark else 0)
        if not near.dark:
            near, far, way = far, near, -way
        if not near.dark:
            self._refuse_if_blocked()
            gate.give_up("servo", "arm_off")
        self._prove_beam(clear_us, near.last_clear_us + way * STEP_US)
        middle_us = (near.last_clear_us + far.last_clear_us) // 2
        if far.dark:
            return Rest(middle_us, [way, -way])
        inside_us = min(INSIDE_US - STEP_US // 2, abs(near.last_clear_us - middle_us))
        return Rest(near.last_clear_us - way * inside_us, [way], self._go_to_edge(near, way))

    def _go_to_edge(self, near: _Edge, way: int) -> int:
        """From the dark side, as in play, because a servo stops short."""
        for steps in range(4, -4, -1):
            pulse_us = within_range(near.last_clear_us + way * steps * STEP_US)
            if following(self._gate.go(pulse_us).look) - self._others:
                break
        return pulse_us

    def _at(self, pulse_us: int) -> Stop:
        if pulse_us not in self._stops:
            self._stops[pulse_us] = self._gate.go(pulse_us)
        return self._stops[pulse_us]

    def _receivers(self, pulse_us: int) -> set[int]:
        return following(self._at(pulse_us).look) - self._others

    def _first_clear(self, dropwards: int) -> int:
        """Outwards from the middle, so that a stall is always the end of a side."""
        gate, settings = self._gate, self._session.settings
        if self._at(gate.middle_us).stalled:
            gate.give_up("slide", "blocked", pulse_us=gate.middle_us)
        for reach_us in (abs(settings.rest_us - gate.middle_us) + NEAR_US, HIGHEST_US):
            for way in (-dropwards, dropwards):
                for distance_us in range(0, reach_us + 1, STEP_US):
                    pulse_us = gate.middle_us + way * distance_us
                    if not LOWEST_US <= pulse_us <= HIGHEST_US:
                        break
                    if self._at(pulse_us).stalled:
                        break
                    if self._receivers(pulse_us):
                        return pulse_us
        level = self._at(gate.middle_us).look[settings.pins["stock_beam"]].lit
        if bool(level) != ("stock_beam" in settings.inverted):
            gate.give_up("stock_beam", "light")
        self._refuse_if_blocked()
        gate.give_up("stock_beam", "not_at_rest")

    def _edge(self, clear_us: int, way: int, limit_us: int = 0) -> _Edge:
        limit_us = within_range(limit_us or way * HIGHEST_US)
        for pulse_us in range(clear_us + way * STEP_US, limit_us + way, way * STEP_US):
            if self._at(pulse_us).stalled:
                break
            if not self._receivers(pulse_us):
                return _Edge(clear_us, dark=True)
            clear_us = pulse_us
        return _Edge(clear_us, dark=False)

    def _refuse_if_blocked(self) -> None:
        """If it had less room than her settings expect, that is the likelier fault."""
        settings, middle_us = self._session.settings, self._gate.middle_us
        free = [pulse_us for pulse_us, stop in self._stops.items() if not stop.stalled]
        stalls = self._stops.keys() - free
        if stalls and max(free) - min(free) < abs(settings.drop_us - settings.rest_us):
            nearest_us = min(stalls, key=lambda pulse_us: abs(pulse_us - middle_us))
            self._gate.give_up("slide", "blocked", pulse_us=nearest_us)

    def _prove_beam(self, clear_us: int, dark_us: int) -> None:
        session = self._session
        receivers, own = self._receivers(clear_us), session.settings.pins["stock_beam"]
        gpio = own if own in receivers else min(receivers)
        if (gpio != own or "stock_beam" in session.displaced) and not session.offer(
            "stock_beam", "wrong_pin", Mend({"stock_beam": gpio}), found=gpio
        ):
            raise Stuck
        if not mend_polarity(session, "stock_beam", self._at(dark_us).look[gpio].lit):
            raise Stuck
        session.prove("stock_beam", f"stock beam, on GP{gpio}")


def behind_the_tongue(gate: Gate, edge_us: int, way: int) -> int:
    """The rest of a gate that loads no splat at the beam's edge. `way` is towards the drop."""
    for depth_us in range(TONGUE_US, 0, -STEP_US):
        rest_us = within_range(edge_us - way * depth_us)
        if not gate.go(rest_us).stalled:
            break
    return rest_us
