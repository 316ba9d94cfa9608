"""Other people's programs on the simulator: devices on a bus, and programs that run away."""

from pathlib import Path
from textwrap import dedent

import pytest

from gassy_sim.watched import Strict
from support import board
from support.chip import chip

START = "start: off\nparts: {usb: true}\nsteps:\n"
# As displays' drivers are written: a subclass of FrameBuffer, whose picture goes out in one write.
DISPLAY = """
    import framebuf
    from machine import I2C, SPI, Pin
    class Display(framebuf.FrameBuffer):
        def __init__(self, i2c):
            self.i2c, self.buffer, self._width = i2c, bytearray(128), "its own"
            super().__init__(self.buffer, 128, 8, framebuf.MONO_VLSB)
            i2c.writeto(0x3C, b"\\x80\\xaf")
        def show(self):
            self.i2c.writevto(0x3C, [b"@", self.buffer])
    i2c = I2C(0, sda=Pin(20), scl=Pin(21))
    display = Display(i2c)
    display.text("Moo", 0, 0)
    display.show()
    print("sensor", i2c.readfrom_mem(0x68, 0x75, 1)[0])
    select, spi = Pin(17, Pin.OUT, value=0), SPI(0, sck=Pin(18), mosi=Pin(19), miso=Pin(16))
    spi.write(b"\\x9f")
    print("memory", spi.read(2)[1])
    select.on()
"""
DEVICES = """
    - attach: i2c 3c sda=20 scl=21
    - attach: i2c 0x68 sda=GP20 scl=21 75=2A
    - attach: spi 17 9f=ef40
    - expect: i2c 3C write=80AF
    - then: console sensor 42
    - then: console memory 64
    - expect: spi 17 write=9f0000 read=00ef40
"""


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def play(main, steps, *options):
        Path("main.py").write_text(dedent(main))
        Path("s.yaml").write_text(START + dedent(steps))
        return board.gassy("run", "s.yaml", "--firmware", ".", *options), *capsys.readouterr()

    return play


@pytest.fixture(params=["fake", pytest.param("chip", marks=pytest.mark.chip_full)])
def processor(request):
    return ["--chip"] if request.param == "chip" and chip() else []


def test_a_displays_driver_runs_against_attached_devices(run, processor):
    status, out, err = run(DISPLAY, DEVICES, "-v", *processor)
    assert (status, err) == (0, "")
    assert "... (129 bytes)" in out


def test_a_device_on_other_pins_does_not_answer(run):
    steps = "- attach: i2c 3c sda=0 scl=1\n- expect: i2c 3c unanswered\n- then: console prompt"
    assert run(DISPLAY, steps)[0] == 0


def test_a_test_can_answer_with_a_function():
    heard = []
    with Strict({"/main.py": dedent(DISPLAY).encode()}, usb=True) as toy:
        toy.attach("i2c 3c sda=20 scl=21", heard.append)
        toy.attach("i2c 68 sda=20 scl=21", lambda sent: bytes(byte + 1 for byte in sent))
        toy.until("console sensor 118")
    assert [len(data) for data in heard] == [0, 2, 129]
    assert any(heard[2][1:25])
    assert not any(heard[2][25:])


def test_a_scenario_can_send_a_pulse_to_be_timed(run):
    main = "from machine import *\nprint('us', round(time_pulse_us(Pin(20, Pin.IN), 1), -1))"
    steps = "- wait: 400ms\n- drive: 20 high\n- wait: 0.58ms\n- drive: 20 low\n"
    assert run(main, steps + "- expect: console us 580")[::2] == (0, "")


@pytest.mark.parametrize(
    ("step", "message"),
    [
        ("attach: i2c 3c", "a device has the form"),
        ("attach: uart 1", "is not a bus"),
        ("attach: spi", "must be a GPIO"),
        ("attach: i2c 60x sda=1 scl=2", "must be an address"),
        ("attach: i2c 3c sda=1 scl=1", "two different pins"),
        ("attach: spi 17 9f", "pairs of hex digits"),
        ("attach: spi 17 000102030405060708=01", "at most 8 bytes"),
        ("never: i2c 3c wrote=01", "Did you mean write?"),
        ("never: i2c 3c write=1", "pairs of hex digits"),
        ("never: spi 31", "must be a GPIO"),
    ],
)
def test_a_faulty_device_or_event_is_refused(run, step, message):
    status, _, err = run("", f"- {step}")
    assert status == 2
    assert message in err


@pytest.mark.parametrize(
    "leak",
    [
        "kept = []\nwhile True: kept.append(bytearray(100))",
        "text = 'a'\nwhile True: text += text",
        "def f():\n kept = {}\n for n in range(10**12): kept[n] = n\nf()",
        "class A: kept = []\nfrom machine import Timer\n"
        "def tick(_): A.kept.append(bytes(5000))\nTimer(period=10, callback=tick)",
    ],
    ids=["list", "doubling", "local", "timer"],
)
def test_a_leak_is_stopped_and_fails_the_scenario(run, leak):
    status, out, err = run(leak, "- wait: 3s")
    assert status == 1
    assert "MemoryError" in out
    assert "ran out of memory" in err


def test_garbage_is_no_leak(run):
    main = "kept = bytes(100_000)\nfor n in range(500): passing = bytes(50_000)\nprint('done')"
    assert run(main, "- expect: console done")[0] == 0


@pytest.mark.parametrize(
    "loop", ["print('x')", "print('x' * 99, end='')", "print('x'); time.sleep_ms(100)"]
)
def test_printing_for_ever_is_stopped_and_fails_the_scenario(run, loop):
    status, out, err = run(f"import time\nwhile True: {loop}", "- wait: 1h")
    assert status == 1
    assert "2,000 lines with no pause" in err
    assert len(out.splitlines()) < 2100


def test_a_hang_fails_a_scenario_that_ends_before_the_watchdog_bites(run):
    status, _, err = run(
        "import machine\nmachine.WDT(timeout=3000)\nwhile True: pass", "- wait: 1s"
    )
    assert (status, "The watchdog ended a hang" in err) == (1, True)


def test_a_line_each_second_may_go_on(run):
    assert run("import time\nwhile True: print('x'); time.sleep(1)", "- wait: 1h")[0] == 0


PIO = """
    import rp2
    from machine import Pin
    @rp2.asm_pio(set_init=rp2.PIO.OUT_LOW)
    def blink():
        set(pins, 1)
    rp2.StateMachine(0, blink, set_base=Pin(15)).active(1)
"""


def test_the_fake_does_not_send_a_pio_program_to_the_chip(run):
    assert "the emulated chip cannot run a PIO program either" in run(PIO, "- wait: 1s")[1]


@pytest.mark.chip_full
@pytest.mark.parametrize(
    ("main", "what"),
    [(PIO, "a PIO program"), ("import _thread\n_thread.start_new_thread(print, ())", "a thread")],
    ids=["pio", "thread"],
)
def test_what_the_chip_cannot_run_is_named(run, main, what):
    chip()
    status, _, err = run(main, "- wait: 2s", "--chip")
    assert status == 2
    assert f"cannot run {what}" in err
