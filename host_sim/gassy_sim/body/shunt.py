"""The shunt under the servo, and the filter between it and the ADC."""

from math import exp

from gassy_sim.clock import MS, NEVER, Clock

FILTER_US = 2.0 * MS
# After a step, a few billionths of it are left by then.
SETTLED_US = 40 * MS


class Shunt:
    def __init__(self, clock: Clock, milliohm: int) -> None:
        self._volts_per_ma = milliohm / 1e6
        self._clock = clock
        # The filter's output is a steady part, one that fades with the motor, and its own lag.
        self._steady_ma = self._fading_ma = self._lag_ma = 0.0
        self._fade_us = 1.0
        self._since_us = self._settled_us = 0
        self._sampled_v, self._sampled_us = 0.0, 0

    def carry(self, steady_ma: float, extra_ma: float = 0.0, fade_us: float = 1.0) -> None:
        """From now the current is `steady_ma + extra_ma * exp(-t / fade_us)`."""
        output_ma = self._output_ma()
        # The solution divides by the difference between the two time constants.
        if -0.5 < fade_us - FILTER_US < 0.5:
            fade_us += 1
        self._fade_us = fade_us
        self._steady_ma = steady_ma
        self._fading_ma = extra_ma * fade_us / (fade_us - FILTER_US)
        self._lag_ma = output_ma - steady_ma - self._fading_ma
        self._since_us = now_us = self._clock.now_us
        self._settled_us = NEVER if extra_ma else now_us + SETTLED_US

    def volts(self) -> float:
        # Several samples are often taken at one instant, and the filter's output cannot jump.
        now_us = self._clock.now_us
        if self._sampled_us != now_us and self._sampled_us < self._settled_us:
            self._sampled_us = now_us
            self._sampled_v = self._output_ma() * self._volts_per_ma
        return self._sampled_v

    def _output_ma(self) -> float:
        ago_us = self._since_us - self._clock.now_us
        ma = self._steady_ma + self._lag_ma * exp(ago_us / FILTER_US)
        return ma + self._fading_ma * exp(ago_us / self._fade_us) if self._fading_ma else ma
