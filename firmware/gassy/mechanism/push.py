"""What the servo did in one push, going by its current.

Servos differ fourfold, so each level is a share of the surge with which this one starts. That is
close to its stall current.
"""

# A stall that she cannot sense ends within 300 ms, with the 45 that a servo takes to go limp.
PUSH_MS = 230
# Samples this far apart fall at every phase of the 20 ms frame, and so see its bursts.
SAMPLE_MS = 7
# Enough while current is plainly flowing.
SPARSE_SAMPLE_MS = 11
# The surge is over this long after it begins.
SURGE_MS = 70
# Idle samples in a row that show arrival. Bursts of current can fall between the fewer.
IDLE_SAMPLES = 4
BURSTY_IDLE_SAMPLES = 11

# No servo stalls on less.
LEAST_STALL_MA = 200
# An idle servo, the amplifier's share of the ground and noise together stay under this.
IDLE_MA = 95
# The amplifier and noise alone cannot shift a reading by this much.
STRAY_MA = 65
STALL_PERCENT = 80
RUNNING_PERCENT = 65
# A servo that is blocked near its goal drives for only part of each frame.
STRAIN_PERCENT = 50


class Push:
    def __init__(self, last: "Push | None" = None, longest_ms: int = PUSH_MS) -> None:
        """Even the slowest servo has arrived by `longest_ms`."""
        # These two are learnt of the servo, and are handed on from push to push.
        self.surge_ma: int = last.surge_ma if last else 0
        self.bursty: bool = last.bursty if last else False
        self.peak_ma = 0
        self.drew = self.arrived = False
        # For how long the current has now been as high as a stall's.
        self.high_ms = 0
        # Whether it then fell well below this push's own surge. An earlier one had other volts.
        self.ran_lightly = False
        self._longest_ms = longest_ms
        self._began_ms = self._free_ms = 0
        # These leave out the surge.
        self._samples = self._total_ma = self._most_ma = self._idle_samples = 0
        self._dipped = False

    def strained(self) -> bool:
        """Whether it worked harder, on average, than holding a load takes."""
        mean_ma = self._total_ma // max(1, self._samples)
        return 100 * (mean_ma - STRAY_MA) >= STRAIN_PERCENT * max(self.surge_ma, LEAST_STALL_MA)

    def note(self, elapsed_ms: int, ma: int) -> None:
        if ma > self.peak_ma:
            self.peak_ma, self.surge_ma = ma, max(ma, self.surge_ma)
        if not self.drew:
            self._began_ms = self._free_ms = elapsed_ms
            self.drew = ma >= IDLE_MA
            return
        if 100 * ma < STALL_PERCENT * self.surge_ma or ma < LEAST_STALL_MA:
            self._free_ms = elapsed_ms
        self.high_ms = elapsed_ms - self._free_ms
        if elapsed_ms - self._began_ms < SURGE_MS:
            return
        if not self._samples:
            self.ran_lightly = ma >= IDLE_MA and 100 * ma <= RUNNING_PERCENT * self.peak_ma
        self._samples += 1
        self._total_ma += ma
        if ma > self._most_ma:
            self._most_ma = ma
        # A small servo runs on little more than idle, so low current alone does not show arrival.
        if ma < IDLE_MA and (ma <= self._most_ma - IDLE_MA or elapsed_ms >= self._longest_ms):
            self._idle_samples += 1
            self.arrived = self._idle_samples >= (
                BURSTY_IDLE_SAMPLES if self.bursty else IDLE_SAMPLES
            )
            return
        # One sample may catch a steady current as it falls. Any current after that shows bursts.
        if self._dipped or self._idle_samples:
            self.bursty = True
        self._dipped, self._idle_samples = 4 * ma < 3 * self._most_ma, 0
