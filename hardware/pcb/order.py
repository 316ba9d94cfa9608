"""The one list to order from, as a CSV file and a page: `python -m hardware.pcb.order`."""

import csv
import io
from collections import Counter, defaultdict
from typing import NamedTuple

from gassy_common.circuit_board import PLUGS, SWITCHES_AT_A_DOOR
from gassy_mechanics.shopping import SUPPLIES
from hardware.pcb import GERBERS, HARDWARE, ROOT
from hardware.pcb.circuit import FITTED

CSV, PAGE = HARDWARE / "parts.csv", ROOT / "docs" / "parts.md"
# Where a number was found: in its maker's own documents, in other people's lists, or nowhere.
# A family's numbers follow one pattern, of which at least one was found in such a list.
MAKER, OTHERS, FAMILY, NOWHERE = "maker", "others", "family", "nowhere"


class Item(NamedTuple):
    what: str
    maker: str
    number: str
    usd: float
    found: str


class Line(NamedTuple):
    quantity: int
    item: Item
    use: str


def _resistor(value: str) -> Item:
    number = value.rstrip("kM")
    unit = value.removeprefix(number)
    whole, _, tenths = number.partition(".")
    code = f"MFR-25FBF52-{whole}{unit.upper() or 'R'}{tenths}"
    return Item(f"{number} {unit}Ω, 1%", "Yageo", code, 0.1, FAMILY)


_BY_VALUE = {
    "Pico": Item("Pico H, with pins", "Raspberry Pi", "SC0917", 5, OTHERS),
    "S7V8F5": Item("S7V8F5 converter", "Pololu", "2123", 10, OTHERS),
    "MAX98357A": Item("MAX98357A amplifier", "Adafruit", "3006", 6, MAKER),
    "MIC29150": Item("5 V regulator", "Microchip", "MIC29150-5.0WT", 3, NOWHERE),
    "SUP70101EL": Item("MOSFET", "Vishay", "SUP70101EL-GE3", 4, OTHERS),
    "TP2104": Item("MOSFET", "Microchip", "TP2104N3-G", 0.8, OTHERS),
    "TN0702": Item("MOSFET", "Microchip", "TN0702N3-G", 1.5, MAKER),
    "2N3904": Item("Transistor", "onsemi", "2N3904BU", 0.3, OTHERS),
    "2N3906": Item("Transistor", "onsemi", "2N3906BU", 0.3, OTHERS),
    "1N4148": Item("Diode", "Vishay", "1N4148-TAP", 0.1, OTHERS),
    "1N4001": Item("Diode", "Vishay", "1N4001-E3/54", 0.2, FAMILY),
    "2A": Item("2 A slow fuse, TR5", "Littelfuse", "37212000001", 1, NOWHERE),
    "0.47": Item("0.47 Ω, 1 W", "Yageo", "KNP100JR-73-0R47", 0.5, NOWHERE),
    "22n": Item("22 nF film", "WIMA", "MKS2C022201A00KSSD", 0.4, FAMILY),
    "47n": Item("47 nF film", "WIMA", "MKS2C024701A00KSSD", 0.4, FAMILY),
    "100n": Item("100 nF film", "WIMA", "MKS2C031001A00KSSD", 0.4, OTHERS),
    "680n": Item("680 nF film", "WIMA", "MKS2C036801E00KSSD", 0.8, FAMILY),
    "22u": Item("22 µF, 25 V", "Panasonic", "ECA-1EM220", 0.3, OTHERS),
    "220u": Item("220 µF, 10 V", "Panasonic", "EEU-FR1A221", 0.4, OTHERS),
}
# Each series' socket, housing and ready-crimped lead.
_JST = {
    "PH": ("B{}B-PH-K-S(LF)(SN)", "PHR-{}", "ASPHSPH24K305"),
    "XH": ("B{}B-XH-A(LF)(SN)", "XHP-{}", "ASXHSXH22K305"),
}
_HEADERS = ((2, 20, "U1"), (1, 4, "U2"), (1, 7, "U3"))
_OFF_THE_BOARD = (
    Line(1, Item("Servo, not the digital one", "TowerPro", "SG90 Analog", 5, OTHERS), "Gate"),
    Line(2 * SWITCHES_AT_A_DOOR, Item("Switch", "Omron", "SS-01GL", 2.5, NOWHERE), "Doors"),
    Line(1, Item("Switch with a light spring", "Omron", "SS-01GL-F", 3, NOWHERE), "Tail"),
    Line(2, Item("Break-beam pair, 3 mm", "Adafruit", "2167", 3, OTHERS), "Beams"),
    Line(1, Item("K 50 speaker, 8 Ω", "Visaton", "2901", 6, NOWHERE), "Sound"),
    Line(1, Item("Holder with leads", "Keystone", "2478", 2.5, OTHERS), "Cells"),
    Line(4, Item("AA alkaline cell", "", "", 0.7, ""), "Cells"),
    Line(1, Item("Heat-shrink sleeving, 2 mm, 1 m", "", "", 1, ""), "Leads"),
    Line(1, Item("Micro-USB data cable", "Adafruit", "592", 3, OTHERS), "Flashing"),
)


def lines() -> list[Line]:
    names: dict[Item, list[str]] = defaultdict(list)
    leads: Counter[Item] = Counter()
    for part in sorted(FITTED, key=lambda part: (part.name[0], int(part.name[1:]))):
        if plug := PLUGS.get(part.value):
            socket, housing, lead = (code.format(plug.ways) for code in _JST[plug.series])
            names[Item("Socket", "JST", socket, 0.2, FAMILY)].append(part.name)
            names[Item("Plug", "JST", housing, 0.1, FAMILY)].append(part.name)
            wires = sum(net != "-" for net in part.nets.split())
            leads[Item("Crimped lead, 305 mm", "JST", lead, 0.7, OTHERS)] += wires
        elif part.value != "wires":
            names[_BY_VALUE.get(part.value) or _resistor(part.value)].append(part.name)
    return [
        Line(1, Item("Circuit board, five of them", "", "", 12, ""), GERBERS.name),
        *(Line(len(used), item, " ".join(used)) for item, used in names.items()),
        *(
            Line(count, Item("Header socket", "Sullins", f"PPTC{ways:02}1LFBN-RC", 1, FAMILY), use)
            for count, ways, use in _HEADERS
        ),
        *(Line(count, item, "Plugs") for item, count in leads.items()),
        *_OFF_THE_BOARD,
        *(
            Line(count, Item(name, "", "", usd / count, ""), use)
            for count, name, use, usd in SUPPLIES
        ),
    ]


def as_csv() -> str:
    text = io.StringIO()
    table = csv.writer(text, lineterminator="\n")
    table.writerow(
        ["Quantity", "Manufacturer", "Part number", "Part", "For", "Estimated USD", "Number found"]
    )
    for count, item, use in lines():
        usd = f"{count * item.usd:.2f}"
        table.writerow([count, item.maker, item.number, item.what, use, usd, item.found])
    # With this mark, a spreadsheet reads Ω and µ rightly.
    return "\N{BYTE ORDER MARK}" + text.getvalue()


def as_page() -> str:
    total = sum(count * item.usd for count, item, _ in lines())
    _board, *bought = lines()
    numbered = [
        f"| {count} | {item.what} | {item.maker} {item.number}{'†' * (item.found == NOWHERE)} |"
        for count, item, _ in bought
        if item.number
    ]
    others = [f"| {count} | {item.what} |" for count, item, _ in bought if not item.number]
    return f"""# Parts

With [her circuit board](build.md#order), this is the whole toy, for **an estimated \
US${round(total, -1):.0f}** before tax and postage, with filament priced by the gram.

## From an electronics distributor

Upload [`parts.csv`](../hardware/parts.csv) to a distributor such as DigiKey or Mouser, which \
matches the lines that have a part number. The servo may have to come from a hobby shop.

Most makers' pages could not be consulted, so compare the shop's description with ours. The file's \
last column says where each number was found: in the `maker`'s documents, in lists by `others`, or \
only as the pattern of a `family`. A † marks one that was found `nowhere`.

| Count | Part | Maker's number |
|---|---|---|
{chr(10).join(numbered)}

## From hardware, craft and filament shops

| Count | Part |
|---|---|
{chr(10).join(others)}
"""


if __name__ == "__main__":
    CSV.write_text(as_csv(), encoding="utf-8", newline="\n")
    PAGE.write_text(as_page(), encoding="utf-8", newline="\n")
