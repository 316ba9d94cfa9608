"""The MAX98357A amplifier: streams a clip from flash over I2S."""

import os
from array import array
from time import ticks_add, ticks_diff, ticks_ms

from framebuf import GS8, RGB565, FrameBuffer
from machine import I2S, Pin

from gassy import clips
from gassy.drivers.output import Output

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import BinaryIO

    from gassy.settings import Settings
    from gassy.timing import Steps, Ticks

# Out of 256, for volume 0 to 10: 3 dB a step.
GAINS = (0, 11, 16, 23, 32, 45, 64, 91, 128, 181, 256)

CHUNK_SAMPLES = 1024
CHUNK_MS = CHUNK_SAMPLES * 1000 // clips.RATE_HZ
# The sound that the ring holds. The first clip needs more: the firmware loads while it plays.
RING_MS = 160
FIRST_RING_MS = 384
# A sample spends up to this long in the DMA's buffers, which also covers the amplifier's waking.
LEAD_MS = 12
# MicroPython sends 32 samples only while its ring holds 64, so silence must push out the last.
PUSH_OUT = bytes(2 * 63)


class Amplifier:
    def __init__(self, settings: "Settings", volume: int) -> None:
        self.busy = self.playing = self.sounding = self.well_fed = False
        self._pins = settings.pins
        self._power = Output(settings.pins.get("sound_power"), "sound_power" in settings.inverted)
        self._i2s: I2S | None = None
        self._file: BinaryIO | None = None
        self._ends_ms = ticks_ms()
        self._ring_ms = 0
        # A blit through a palette is a table look-up at C speed: mu-law in, scaled PCM out.
        self._pcm = bytearray(2 * CHUNK_SAMPLES)
        # The blit runs from the left, so its output never overtakes an input in the second half.
        self._coded = memoryview(self._pcm)[CHUNK_SAMPLES:]
        self._coded_row = FrameBuffer(self._coded, CHUNK_SAMPLES, 1, GS8)
        self._pcm_row = FrameBuffer(self._pcm, CHUNK_SAMPLES, 1, RGB565)
        self.set_volume(volume)

    def set_volume(self, volume: int) -> None:
        self._silent = volume == 0
        self._palette = _mu_law_palette(GAINS[volume])

    def play(self, clip: str) -> None:
        self.stop()
        if self._silent:
            return
        # It takes 7 ms to wake, in which the clip can be found.
        self._power.set(True)
        self._ring_ms = RING_MS if self._ring_ms else FIRST_RING_MS
        self._i2s = I2S(
            0,
            sck=Pin(self._pins["i2s_bclk"]),
            ws=Pin(self._pins["i2s_lrc"]),
            sd=Pin(self._pins["i2s_din"]),
            mode=I2S.TX,
            bits=16,
            format=I2S.MONO,
            rate=clips.RATE_HZ,
            ibuf=2 * self._ring_ms * clips.RATE_HZ // 1000,
        )
        try:
            self._file = open(clips.path(clip), "rb")  # noqa: SIM115  # closed when it has played
        except OSError:
            self.stop()  # She plays on without it, and the self-test says so.
            return
        self._file.seek(clips.HEADER_BYTES)
        self.busy = self.playing = self.sounding = True
        self._ends_ms = ticks_ms()
        self.poll(self._ends_ms)

    def poll(self, now_ms: "Ticks") -> None:
        if self._i2s is None:
            return
        queued_ms = ticks_diff(self._ends_ms, now_ms)
        self.well_fed = queued_ms + CHUNK_MS >= self._ring_ms
        if self._file is None:
            if queued_ms < 0:
                self.stop()
        elif not self.well_fed:
            self._feed(ticks_add(now_ms, max(queued_ms, LEAD_MS)))
            self.well_fed = queued_ms > CHUNK_MS and self._file is not None

    def _feed(self, from_ms: "Ticks") -> None:
        # A write blocks only on a full ring, and now a chunk fits.
        count = self._file.readinto(self._coded)  # type: ignore[union-attr]
        self._pcm_row.blit(self._coded_row, 0, 0, -1, self._palette)
        self._i2s.write(memoryview(self._pcm)[: 2 * count])  # type: ignore[union-attr]
        self._ends_ms = ticks_add(from_ms, count * 1000 // clips.RATE_HZ)
        if count < CHUNK_SAMPLES:
            self._i2s.write(PUSH_OUT)  # type: ignore[union-attr]
            self._close_file()

    def stop(self) -> None:
        # Amplifier first: stopping the clocks under it can put DC on the speaker.
        self._power.set(False)
        if self._i2s is not None:
            self._i2s.deinit()
            self._i2s = None
        self._close_file()
        self.busy = self.playing = self.sounding = self.well_fed = False

    def off(self) -> None:
        self.stop()

    def check(self, wanted: list[str]) -> "Steps[tuple[str, str]]":
        """Nothing comes back from the amplifier, so only the clips can be checked."""
        for clip in wanted:
            yield 0
            try:
                whole = os.stat(clips.path(clip))[6] > clips.HEADER_BYTES
            except OSError:
                whole = False
            if not whole:
                return "file", clip
        return "unsensed", ""

    def _close_file(self) -> None:
        if self._file is not None:
            self._file.close()
            self._file = None


def _mu_law_palette(gain: int) -> FrameBuffer:
    levels = array("h", bytes(512))
    for code in range(128):
        level = (((((code & 15) << 3) + 132) << (code >> 4)) - 132) * gain >> 8
        # Mu-law stores its bits inverted.
        levels[255 - code] = level
        levels[127 - code] = -level
    return FrameBuffer(levels, 256, 1, RGB565)
