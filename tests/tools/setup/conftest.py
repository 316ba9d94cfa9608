import pytest
from serial.tools import list_ports

from gassy.board import BUS_OUT, OUTPUT, SIGNALS
from gassy.settings import Settings
from gassy_sim import miswirings
from gassy_sim.body.parts import Parts
from gassy_sim.referee import Referee
from gassy_sim.toy import Toy
from support.board import Plugged, shorten_clips
from support.builder import Builder


@pytest.fixture(autouse=True)
def computer(tmp_path, monkeypatch):
    """An empty folder, on a computer with nothing plugged in: no test may find a real board."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(list_ports, "comports", list)
    shorten_clips(monkeypatch)


@pytest.fixture
def miswired(monkeypatch):
    """Makes a builder with a toy. Whatever a test does, only her named outputs are driven."""
    made = []

    def make(*names, given=None, parts=None, seed=0, files=None, body=Toy, **answers):
        settings = Settings({"poo_chance": 100} | (given or {}))
        wiring, parts, faults = miswirings.build(names, settings, Parts(**parts or {}))
        toy = body(settings, parts, seed, files, wiring=wiring)
        for fault in faults:
            toy.faults.add(fault)
        board = Plugged(monkeypatch, toy)
        toy.wait(1000)
        toy.settle()
        builder = Builder(toy, **answers)
        builder.board = board
        made.append((toy, Referee(toy)))
        return builder

    yield make
    for toy, referee in made:
        with toy:
            pins = toy.settings.pins
            outputs = {pins[name] for name in pins if SIGNALS[name].direction in (OUTPUT, BUS_OUT)}
            assert {gpio for gpio, driven in toy.wires.claimed.items() if driven} <= outputs
            # Nothing can cut short the stall of a servo that holds and has no switch.
            unstoppable = toy.parts.servo_holds and "servo_power" not in toy.rig.pins
            assert not toy.servo.stalled if unstoppable else "stall" not in referee.broken
