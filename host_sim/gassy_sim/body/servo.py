"""What every servo has: power, pulses, a current and an arm. How it moves is its kind's affair."""

from abc import ABC, abstractmethod
from collections.abc import Callable

from gassy_sim.body.rig import Rig
from gassy_sim.body.shunt import Shunt
from gassy_sim.body.slide import Slide
from gassy_sim.body.supply import Supply
from gassy_sim.body.switch import Switch
from gassy_sim.clock import MS, Alarm

SHORTEST_PULSE_US, LONGEST_PULSE_US = 400, 2600
# Unless it holds, a servo goes limp this long after its last pulse.
LIMP_US = 45 * MS


class Servo(ABC):
    def __init__(
        self, rig: Rig, supply: Supply, doors: list[Switch], slide: Slide, ends_us: tuple[int, int]
    ) -> None:
        self.powered = False
        self.current_ma = 0.0
        # Blocked while it is being driven at the obstacle.
        self.stalled = False
        # The pulses at which the slide is truly at rest and at the drop.
        self.ends_us = ends_us
        self.last_edge_us = 0
        # Its stall torque and current, and its free speed and running current, as shares of those
        # at 5 V. They follow the cells from one move to the next.
        self.force = self.pace = 1.0
        self.slide = slide
        self.zone_listeners = slide.zone_listeners
        self.current_listeners: list[Callable[[], None]] = []
        self._rig = rig
        self._clock = rig.clock
        self._parts = rig.parts
        self._supply = supply
        self._shunt = Shunt(rig.clock, rig.wiring.shunt_milliohm)
        self._doors = [door for door in doors if door.name in rig.pins]
        self._rest_us, self._travel_us = ends_us[0], ends_us[1] - ends_us[0]
        self._target: float | None = None
        self._rose_us = 0
        self._limp = Alarm(rig.clock)
        slide.arm = self._arm
        rig.watch("servo", self._on_signal)
        rig.watch("servo_power", lambda _: self._on_power())
        rig.faults.listeners.append(self._on_faults)
        for listeners in (supply.listeners, *(door.listeners for door in doors)):
            listeners.append(self._on_power)
        if rig.parts.doors_cut_servo:
            for door in self._doors:
                door.twin_listeners.append(self._on_power)
        rig.offer_volts("servo_current", "current", self._shunt.volts)

    @property
    def position(self) -> float:
        return self.slide.position

    @property
    def zone(self) -> str:
        return self.slide.zone

    @property
    def driven(self) -> bool:
        return self._target is not None

    @property
    @abstractmethod
    def running(self) -> bool:
        """Whether the motor is being given current, steadily or in bursts."""

    @abstractmethod
    def _arm(self) -> float:
        """Where the arm is now, on the slide's scale."""

    @abstractmethod
    def _turn_by_hand(self, position: float) -> None: ...

    @abstractmethod
    def _on_pulse(self, target: float) -> None: ...

    @abstractmethod
    def _plan(self) -> None:
        """Something may have changed: carry on from here."""

    def _set_strength(self, force: float, pace: float) -> None:
        self.force, self.pace = force, pace

    def _on_faults(self) -> None:
        slide = self.slide
        if "arm_off" in self._rig.faults.active:
            slide.moved(slide.position)
            slide.left_at = slide.position
        elif slide.left_at is not None:
            # Whoever puts the arm back turns it to meet the slide.
            self._turn_by_hand(slide.left_at)
            slide.left_at = None
        self._on_power()

    def _on_power(self) -> None:
        rig = self._rig
        # The doors' switches are in series with the power switch, whatever the program does.
        switched_on = "servo_power" not in rig.pins or (
            rig.is_on("servo_power") and all(door.conducts for door in self._doors)
        )
        if self._parts.doors_cut_servo:
            switched_on = switched_on and all(door.twin_conducts for door in self._doors)
        powered = switched_on and self._supply.rail and "servo_unplugged" not in rig.faults.active
        if powered != self.powered:
            self.powered = powered
            self._target = None
            rig.events.emit("servo", "on" if powered else "off")
        self._plan()

    def _on_signal(self, level: int) -> None:
        self.last_edge_us = now_us = self._clock.now_us
        if level:
            self._rose_us = now_us
            return
        width_us = now_us - self._rose_us
        if self.powered and SHORTEST_PULSE_US <= width_us <= LONGEST_PULSE_US:
            if not self._limp.pending and not self._parts.servo_holds:
                self._limp.set(LIMP_US, self._go_limp)
            if not self.driven and self._parts.servo_supply == "cells":
                share = self._supply.servo_share
                self._set_strength(share(self._parts.stall_ma), share(self._parts.moving_ma))
            self._on_pulse((width_us - self._rest_us) / self._travel_us)

    def _go_limp(self) -> None:
        left_us = self._rose_us + LIMP_US - self._clock.now_us
        if left_us > 0:
            self._limp.set(left_us, self._go_limp)
        elif self.driven:
            self._target = None
            self._plan()

    def _set_stalled(self, stalled: bool) -> None:
        if stalled != self.stalled:
            self.stalled = stalled
            self._rig.events.emit("servo", "stalled" if stalled else "eased")

    def _draw(self, ma: float) -> None:
        self.current_ma = ma
        self._supply.draw("servo", ma)
        for listener in self.current_listeners:
            listener()
