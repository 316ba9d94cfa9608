"""The board's own file, against the firmware's pins, the body's table and the laws of copper."""

import os
import subprocess
from collections import defaultdict
from itertools import combinations
from pathlib import Path
from zipfile import ZipFile

import pytest

from gassy.board import SIGNALS
from gassy.settings import Settings
from gassy_common import circuit_board as size
from hardware.pcb import BOARD, GERBERS, NETLIST, ROOT, SHEET, readback
from hardware.pcb.readback import every, numbers
from support import copper
from support.pico import HEADER_PIN
from support.spice import SHUNT_MILLIOHM, board_file, placed

# The pad at the other end of each signal's track.
LEADS_TO = {
    "tail": "D1.2",
    "chamber": "D4.2",
    "flap": "D5.2",
    "drop_beam": "J6.3",
    "stock_beam": "J7.3",
    "emitters": "R17.1",
    "i2s_lrc": "U3.1",
    "i2s_bclk": "U3.2",
    "i2s_din": "U3.3",
    "uart_tx": "R21.2",
    "uart_rx": "U5.3",
    "busy": "U5.16",
    "sound_power": "R18.1",
    "servo": "R14.1",
    "servo_power": "Q4.1",
    "power_hold": "R4.2",
    "battery": "R7.1",
    "servo_current": "R16.1",
}
ON_THE_PICO = {"usb_present", "led"}
DEBIAN_PYTHON = Path("/usr/bin/python3")
needs_kicad = pytest.mark.skipif(
    not Path("/usr/lib/python3/dist-packages/pcbnew.py").exists(),
    reason="Debian's KiCad is not installed",
)


def pad(name, parts=None):
    part, number = name.split(".")
    return (parts or placed())[part].pads[int(number) - 1]


def miswired(parts):
    return [
        name
        for name in sorted(SIGNALS.keys() - ON_THE_PICO)
        if pad(f"U1.{HEADER_PIN[SIGNALS[name].gpio]}", parts).net != pad(LEADS_TO[name], parts).net
    ]


def on_board(x, y):
    edge = [
        line for line in every(board_file(), "gr_line") if ["Edge.Cuts"] in every(line, "layer")
    ]
    xs, ys = zip(*(numbers(line, "start") for line in edge), strict=True)
    assert (max(xs) - min(xs), max(ys) - min(ys)) == (size.LENGTH, size.WIDTH)
    return x - min(xs), max(ys) - y


def test_each_signal_is_at_the_picos_pad_that_the_firmware_uses():
    assert miswired(placed()) == []


def test_that_test_fails_for_a_swapped_pad():
    assert miswired(placed(("U1", 14, 15))) == ["i2s_bclk", "i2s_lrc"]
    assert miswired(placed(("U5", 2, 3))) == ["uart_rx"]


def test_a_module_whose_supply_is_swapped_gives_no_netlist():
    with pytest.raises(ValueError, match="U3 has"):
        readback.netlist(placed(("U3", 6, 7)))


def test_the_default_settings_describe_it():
    default, parts = Settings({}), placed()
    ohms = [float(parts[name].value.replace("k", "e3")) for name in ("R7", "R8", "R15")]
    assert ohms == [default.divider_top_ohm, default.divider_bottom_ohm, SHUNT_MILLIOHM / 1000]
    fitted = {name: each.gpio for name, each in SIGNALS.items() if each.sound != "dfplayer"}
    assert (default.pins, list(default.inverted)) == (fitted, [])


def test_the_pico_lies_face_up_with_its_usb_where_the_body_expects():
    # From above, its pins run anticlockwise from the one on the USB socket's left.
    (x, y), (x20, y20), (x40, y40) = (on_board(*pad(f"U1.{n}")[1:]) for n in (1, 20, 40))
    assert (x20 - x, y20 - y, x40 - x, y40 - y) == pytest.approx((48.26, 0, 0, 17.78), abs=1e-3)
    assert (x - 1.37 - 1.3, (y + y40) / 2) == pytest.approx(size.USB[:2], abs=0.01)


def test_the_holes_and_plugs_are_where_the_body_expects_and_the_rails_are_bare():
    parts = placed()
    middles = {}
    for name, part in parts.items():
        xs, ys = zip(*(on_board(each.x, each.y) for each in part.pads), strict=True)
        middles[name] = round((min(xs) + max(xs)) / 2, 2), round((min(ys) + max(ys)) / 2, 2)
        assert size.RAIL + 1.25 < min(xs) <= max(xs) < size.LENGTH - size.RAIL - 1.25, name
    assert sorted(at for name, at in middles.items() if name[0] == "H") == sorted(size.HOLES)
    plugs = {part.value: (len(part.pads), *middles[n]) for n, part in parts.items() if n[0] == "J"}
    assert plugs == {job: plug[1:] for job, plug in size.PLUGS.items()}


def test_only_the_doors_or_the_beams_can_change_sockets_and_their_supplies_stay_put():
    alike = {
        (a, b) for a, b in combinations(size.PLUGS, 2) if size.PLUGS[a][:2] == size.PLUGS[b][:2]
    }
    assert alike == {("chamber", "flap"), ("drop_beam", "stock_beam")}
    nets = {part.value: [each.net for each in part.pads] for part in placed().values()}
    differ = [(a, b) for a, b in zip(nets["drop_beam"], nets["stock_beam"], strict=True) if a != b]
    assert differ == [("gp7", "gp8")]


def test_tracks_carry_twice_the_fuses_current():
    # IPC-2221, for 35 um of outer copper that may warm by 20 degrees.
    amps = 2 * float(placed()["F1"].value.removesuffix("A"))
    least_mm = (amps / 0.048 / 20**0.44) ** (1 / 0.725) * 0.0254**2 / 0.035
    heavy = defaultdict(list)
    for name, part in placed().items():
        if name in {"J1", "F1", "M11", "M1", "M8", "M7", "U4", "J5", "R15", "C7", "C8", "U2"}:
            # Not a gate, nor the servo's signal.
            for each in part.pads[name[0] == "M" or name == "J5" :]:
                heavy[each.net].append(each)
    nets = heavy.keys() - {"", "gnd", "v5"}
    assert len(nets) == 8
    assert [net for net in nets if not copper.joined(board_file(), heavy[net], least_mm)] == []
    assert not copper.joined(board_file(), heavy["switched"], 2 * least_mm)


def test_the_ground_keeps_the_amplifiers_current_out_of_the_shunts_reading():
    ground = copper.Ground(board_file(), placed())
    # The ADC reads the shunt over the Pico's AGND. 5 V into 8 ohms is the amplifier's peak.
    shunt, adc = pad("R15.2"), pad("U1.33")
    for module in ("U3.6", "U5.7"):
        for source in ("U2.3", "J1.2"):
            at_shunt, at_adc = ground.volts_per_amp(pad(module), pad(source), shunt, adc)
            error_mv = abs(at_shunt - at_adc) * 5000 / 8
            print(f"\n{module} to {source}: {error_mv:.2f} mV", end=" ")
            assert error_mv < 2
    (ohms,) = ground.volts_per_amp(shunt, pad("J1.2"), shunt)
    print(f"\nfrom the shunt to the cells: {ohms * 1000:.1f} milliohms", end=" ")
    assert ohms < 0.01


def test_the_netlist_beside_the_bench_is_the_boards():
    assert NETLIST.read_text(encoding="utf-8") == readback.netlist(placed()), "make board"


def in_kicad(*arguments):
    return subprocess.run(
        [DEBIAN_PYTHON, "-B", *arguments],
        cwd=ROOT,
        env=os.environ | {"PYTHONPATH": "common"},
        capture_output=True,
        text=True,
        timeout=300,
    )


def unzipped(path):
    with ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


@pytest.mark.outside
@needs_kicad
def test_the_files_are_what_the_code_makes_and_kicad_finds_no_fault(tmp_path):
    made = in_kicad("-m", "hardware.pcb", tmp_path)
    assert made.returncode == 0, made.stderr
    files = (BOARD, BOARD.with_suffix(".kicad_pro"), SHEET)
    stale = [f.name for f in files if f.read_bytes() != (tmp_path / f.name).read_bytes()]
    assert stale == [], "make board"
    assert unzipped(GERBERS) == unzipped(tmp_path / GERBERS.name), "make board"


@pytest.mark.outside
@needs_kicad
def test_kicad_finds_a_swapped_pad(tmp_path):
    text = BOARD.read_text(encoding="utf-8")
    number = {name: number for number, name in every(board_file(), "net")}
    header, body = text.split("(footprint ", 1)
    a, b = (f'(net {number[name]} "{name}")' for name in ("gp10", "gp11"))
    body = body.replace(a, "\0", 1).replace(b, a, 1).replace("\0", b)
    (tmp_path / BOARD.name).write_text(f"{header}(footprint {body}", encoding="utf-8")
    script = "import sys; from hardware.pcb import plot; print(plot.problems(sys.argv[1]))"
    assert "[unconnected_items]" in in_kicad("-c", script, tmp_path / BOARD.name).stdout
