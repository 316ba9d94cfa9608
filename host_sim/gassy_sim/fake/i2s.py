"""`machine.I2S`, for blocking writes of 16-bit mono."""

from typing import Any, ClassVar

from gassy_sim.clock import SECOND
from gassy_sim.fake.gpio import Pin

# The DMA plays one block while the other waits, and refills each from the ring as it ends.
BLOCK_SAMPLES = 32
_BLOCK_BYTES = 2 * BLOCK_SAMPLES


class I2S:
    RX, TX = 0, 1
    MONO, STEREO = 0, 1

    _pin_class: ClassVar[type[Pin]]

    def __init__(
        self,
        number: int,
        *,
        sck: Any,
        ws: Any,
        sd: Any,
        mode: int,
        bits: int,
        format: int,
        rate: int,
        ibuf: int,
    ) -> None:
        if number not in (0, 1):
            raise ValueError("invalid id")
        bclk, lrc, din = (self._pin_class(pin)._gpio for pin in (sck, ws, sd))
        for valid, name in (
            (lrc == bclk + 1, "ws (must be sck+1)"),
            (mode in (self.RX, self.TX), "mode"),
            (bits in (16, 32), "bits"),
            (format in (self.MONO, self.STEREO), "format"),
            (ibuf > 0, "ibuf"),
        ):
            if not valid:
                raise ValueError(f"invalid {name}")
        if (mode, bits, format) != (self.TX, 16, self.MONO):
            raise NotImplementedError("the fake's I2S only sends 16-bit mono")
        self._core = self._pin_class._core
        for gpio in (bclk, lrc, din):
            self._core.wires.claim(gpio, output=True)
        self._sample_us = SECOND / rate
        self._ring_us = ibuf // 2 * self._sample_us
        self._start_us = self._core.clock.now_us
        self._ends_us = 0.0
        self._held = b""
        self._running = True
        if self._core.wires.i2s:
            self._core.wires.i2s.i2s_started(bclk, lrc, din, rate)

    def write(self, buffer: Any) -> int:
        # A block leaves the ring only while the ring holds two, so the last samples stay behind.
        ring = self._held + buffer
        written = len(ring) - len(self._held)
        blocks = len(ring) // _BLOCK_BYTES
        leaving = (blocks - 1) * _BLOCK_BYTES if blocks else 0
        pcm, self._held = ring[:leaving], ring[leaving:]
        core = self._core
        now_us = core.clock.now_us
        block_us = BLOCK_SAMPLES * self._sample_us
        first_free_us = now_us - (now_us - self._start_us) % block_us + 2 * block_us
        start_us = self._ends_us if self._ends_us > first_free_us else first_free_us
        self._ends_us = start_us + leaving // 2 * self._sample_us
        if pcm and self._running and core.wires.i2s:
            core.wires.i2s.i2s_samples(pcm, round(start_us))
        overflow_us = self._ends_us - first_free_us - self._ring_us
        if overflow_us > 0:
            core.pass_time(round(overflow_us))
        return written

    def deinit(self) -> None:
        if self._running and self._core.wires.i2s:
            self._core.wires.i2s.i2s_stopped()
        self._running = False
