"""A whole simulated toy: the body, a processor, and the firmware on it."""

import re
from collections.abc import Callable
from typing import Self

from gassy.settings import Settings
from gassy_common import firmware
from gassy_common.errors import UserError
from gassy_sim.body.amplifier import Amplifier
from gassy_sim.body.beams import Beams
from gassy_sim.body.continuous_servo import ContinuousServo
from gassy_sim.body.dfplayer import DfPlayer
from gassy_sim.body.faults import Kind
from gassy_sim.body.ideal_servo import IdealServo
from gassy_sim.body.motor_servo import MotorServo
from gassy_sim.body.parts import Parts
from gassy_sim.body.rig import Rig
from gassy_sim.body.servo import Servo
from gassy_sim.body.slide import Slide
from gassy_sim.body.spikes import Spikes
from gassy_sim.body.splats import QuickSplats, Splats
from gassy_sim.body.supply import Supply
from gassy_sim.body.switch import Switch
from gassy_sim.clock import MS, SECOND, Alarm, Clock
from gassy_sim.events import Event
from gassy_sim.fake.processor import FakeProcessor
from gassy_sim.wires import Host, Processor, Wires

ProcessorKind = Callable[[Wires, dict[str, bytes], int], Processor]

LIFT_MS = 100
# Longer than any gap within one answer, and than the tail needs to count again.
STILL_MS = 250
# By then even a silent toy on the chip has loaded, and has begun to twitch the gate.
WAKING_MS = 1400
# Just over her watchdog's time.
LONGEST_HANG_MS = 3100
LONGEST_SETTLE_MS = 60_000
LED_MA = 2
MEAN_PAUSE_GAP_US = 400 * MS
LONGEST_LINE = 1000
_SERVOS: dict[str, type[IdealServo]] = {"ideal": IdealServo, "continuous": ContinuousServo}
_NEWLINE, _SPACE = b"\n "
_LOG_LINE = re.compile(r"\d+ ([a-z].*)")
_PLACE = re.compile(r'File "([^"]*)", line (\d+).*')


class NeedsFake(UserError):
    """Asked of the emulated chip, which cannot do it."""


class Toy:
    """She begins switched off, unless her parts say that power is always on.

    `files` replace those of a newly flashed board; None removes one. `wiring` describes how she is
    really built, if that is not what her `settings` say: her pins and their polarity, her sound
    module, shunt and divider, and the ends of her slide.
    """

    def __init__(
        self,
        settings: Settings | None = None,
        parts: Parts | None = None,
        seed: int = 0,
        files: dict[str, bytes | None] | None = None,
        processor: ProcessorKind = FakeProcessor,
        wiring: Settings | None = None,
    ) -> None:
        self.settings = settings = settings or Settings({})
        wiring = wiring or settings
        parts = parts or Parts()
        if "power_hold" not in wiring.pins:
            parts = parts.model_copy(update={"power": "switch"})
        self.parts = parts
        self.clock = Clock()
        self.wires = Wires(self.clock)
        on_board = firmware.board_files(settings, files)
        self._has_own_code = any(path.endswith(".py") for path in files or ())

        self.rig = rig = Rig(self.wires, wiring, parts, seed)
        self.events = rig.events
        self.faults = rig.faults
        self.tail = Switch(rig, "tail", pressed=False)
        self.doors = {name: Switch(rig, name, pressed=True) for name in ("chamber", "flap")}
        self.supply = Supply(rig, self.tail)
        ends_us = parts.rest_us or wiring.rest_us, parts.drop_us or wiring.drop_us
        self.slide = Slide(rig)
        self.servo, self.splats = self._mechanism(ends_us)
        self.spikes = Spikes(rig, self.servo)
        self.beams = Beams(rig, self.supply, self.splats, self.servo)
        self.speaker = (
            DfPlayer(rig, self.supply, on_board)
            if wiring.sound == "dfplayer"
            else Amplifier(rig, self.supply, on_board)
        )

        # Whether the Pico has power.
        self.on = False
        self.processor = processor(self.wires, on_board, seed)
        self._booting = Alarm(self.clock)
        self._console = b""
        self._stirred_us = 0
        # Told the length of each hold-up, in us.
        self.hold_up_listeners: list[Callable[[int], None]] = []
        self.boot_listeners: list[Callable[[], None]] = []
        self._connect()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        """Ends the program, which would otherwise keep the whole toy in memory."""
        self.processor.stop()

    @property
    def fake(self) -> FakeProcessor:
        if not isinstance(self.processor, FakeProcessor):
            raise NeedsFake(
                "pauses, crashes, hangs, a preset clock and flash events need the fake processor"
            )
        return self.processor

    @property
    def running(self) -> bool:
        return self.on and not self._booting.pending

    @property
    def busy(self) -> bool:
        """Starting, sounding, moving or looking."""
        if isinstance(self.speaker, DfPlayer) and self.speaker.busy:
            return True
        return bool(
            self._booting.pending or self.speaker.clip or self.servo.driven or self.beams.shining
        )

    def wait(self, ms: float) -> None:
        self.processor.run_until(self.clock.now_us + round(ms * MS))

    def lift(self, ms: float = LIFT_MS) -> None:
        self.tail.press(True)
        self.wait(ms)
        self.tail.press(False)

    def hold_up(self, us: int) -> None:
        """Stop the program, but not its hard interrupts, as a collection or a hang does."""
        if self.fake.core:
            self.fake.core.freeze(us)
            for listener in self.hold_up_listeners:
                listener(us)

    def settle(self) -> None:
        """Wait until she has been still and quiet for a moment, and will take another lift."""
        self._stirred_us = self.clock.now_us
        give_up_us = self.clock.now_us + LONGEST_SETTLE_MS * MS
        while self.clock.now_us < give_up_us:
            stirred_us = max(self._stirred_us, self.servo.last_edge_us)
            left_ms = STILL_MS - (self.clock.now_us - stirred_us) / MS
            if left_ms <= 0 and not self.busy:
                return
            self.wait(left_ms if left_ms > 0 else STILL_MS)

    def outlast_a_hang(self) -> None:
        """For the end of a run. A hang in a user's code shows only when the watchdog ends it."""
        if self._has_own_code:
            self.wait(LONGEST_HANG_MS)

    def wake(self) -> None:
        """Flick the tail, and wait out the waking moo."""
        self.lift()
        self.wait(self.parts.boot_ms + WAKING_MS)
        # She takes no lift during her moo, even if a dead speaker gives no sign of it.
        give_up_us = self.clock.now_us + LONGEST_SETTLE_MS * MS
        while isinstance(self.speaker, Amplifier) and self.speaker.unheard:
            if self.clock.now_us >= give_up_us:
                break
            self.wait(STILL_MS)
        self.settle()

    def _mechanism(self, ends_us: tuple[int, int]) -> tuple[Servo, Splats]:
        kind = _SERVOS.get(self.parts.servo, MotorServo)
        servo = kind(self.rig, self.supply, list(self.doors.values()), self.slide, ends_us)
        return servo, QuickSplats(self.rig, self.slide, self.doors["chamber"])

    def _connect(self) -> None:
        self.wires.on_console = self._on_console
        self.wires.on_reset = self._on_reset
        self.supply.listeners.append(self._on_power)
        self.faults.listeners.append(self._on_faults)
        self.events.listeners.append(self._on_event)
        self.rig.watch("emitters", self._stir)
        self.rig.watch("led", self._on_led)
        self.rig.sounding = lambda: bool(self.speaker.clip)
        if isinstance(self.processor, FakeProcessor):
            self.processor.flash.listeners.append(self._on_flash)
        if self.parts.first_tick_ms:
            self.fake.first_tick_ms = self.parts.first_tick_ms
        if self.parts.pause_ms:
            self._pause_at_random()
        # Once listeners have had the chance to attach.
        self.clock.after(0, lambda: self.supply.set_usb(self.supply.usb or self.parts.usb))
        self.clock.after(0, self.supply.update)

    def _on_event(self, event: Event) -> None:
        # A door that rattles of itself would keep `settle` waiting for ever.
        faults = self.faults
        if event.kind != "flash" and not (
            faults.active and event.word in ("open", "shut") and faults.any_of(Kind.LOOSE_DOOR)
        ):
            self._stirred_us = self.clock.now_us

    def _stir(self, _: object) -> None:
        self._stirred_us = self.clock.now_us

    def _on_power(self) -> None:
        on = self.supply.rail or self.supply.usb
        if on == self.on:
            return
        self.on = on
        self.events.emit("power", "on" if on else "off")
        if on:
            self._boot(cold=True)
        else:
            self._booting.cancel()
            self.processor.stop()
            self.wires.release()

    def _on_reset(self) -> None:
        self.events.emit("power", "reset")
        self._boot(cold=False)

    def _boot(self, cold: bool) -> None:
        self._console = b""
        for listener in self.boot_listeners:
            listener()
        self._booting.set(self.parts.boot_ms * MS, lambda: self.processor.start(cold))

    def _on_faults(self) -> None:
        self.wires.set_host(Host.given(self.faults.active))

    def _on_flash(self, deed: str, path: str) -> None:
        self.events.emit("flash", f"{deed} path={path}")

    def _on_led(self, level: int) -> None:
        self.supply.draw("led", LED_MA * level)
        self.events.emit("led", "on" if level else "off")

    def _on_console(self, data: bytes) -> None:
        self._console += data
        # The log comes a byte at a time, and a number is much quicker to look for than bytes.
        if len(self._console) > LONGEST_LINE:
            self._console += b"\n"
        elif _NEWLINE not in data and (_SPACE not in data or self._console[-4:] != b">>> "):
            return
        *lines, self._console = self._console.split(b"\n")
        for line in lines:
            text = line.decode(errors="replace").strip()
            # Ctrl-C can end her in the middle of a line.
            if "Traceback (" not in text and (logged := _LOG_LINE.fullmatch(text)):
                self.events.emit("log", logged[1])
                if logged[1].startswith("crash "):
                    self._explain_crash()
            elif text:
                self.events.emit("console", text)
        if self._console.endswith(b">>> "):
            self._console = b""
            self.events.emit("console", "prompt")

    def _explain_crash(self) -> None:
        """Her log gives only the kind of error."""
        trace = self.processor.last_traceback().strip()
        if places := list(_PLACE.finditer(trace)):
            place = places[-1]
            message = " ".join(trace[place.end() :].split())
            self.events.emit("crash", f"{place[1]}:{place[2]}: {message}")

    def _pause_at_random(self) -> None:
        rng = self.rig.random("pauses")

        def pause() -> None:
            self.hold_up(round(rng.uniform(0, self.parts.pause_ms * MS)))
            # Never back to back: a collection leaves the heap with room.
            self.clock.after(SECOND / 10 + rng.expovariate(1 / MEAN_PAUSE_GAP_US), pause)

        pause()
