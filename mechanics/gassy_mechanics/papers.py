"""The parts list, the splats' recipe and their cutting sheet."""

from gassy_mechanics import cow, shopping
from gassy_mechanics import sizes as s
from gassy_mechanics.sizes import Sizes

MARK = "Written by gassy print"


def colours(part: cow.Part) -> str:
    (_, first), *changes = part.colours
    return ", ".join([first, *(f"{colour} above {height:g} mm" for height, colour in changes)])


PARTS = """\
# Gassy, for splats of {d.splat:g} mm and a clearance of {d.clearance:g} mm

Nobody has printed her yet, so print folder 1 first. Gassy's manual says what to try on it
(docs/printing.md), and has the assembly (docs/assembly.md) and the electronics (docs/build.md).

## To print

Use PLA, layers of 0.2 mm, 3 walls, 10% infill, no supports and no skirt. Each file lies as it
should be printed. Give the chamber, the flap and the rump's cap a brim. Change the filament at the
heights that are given. The frame and the deck must be black, because pale plastic lets infrared
through.

| File | Copies | Colour |
|---|---|---|
{printed}

## To buy, beside the electronics

| Count | What | For |
|---|---|---|
{bought}

## Splats

1. Glue up three sheets with fabric glue, each of 1 mm felt, 2 mm black craft foam, kitchen foil,
   2 mm black foam and 1 mm felt. Use brown felt on both faces of one, yellow on the next, and
   golden brown on the last. Let them dry under a book.
2. Cut {s.SPLATS} discs of {d.splat:g} mm, by the test piece's ring or splats.svg: ten brown poos,
   five yellow wees and one golden mega poo. Keep their edges square and dry.
3. Each must be from {s.THINNEST:g} to {s.THICKEST:g} mm thick: it enters the test piece's long
   notch, and does not reach the end.
"""


def parts_list(d: Sizes) -> str:
    printed = (
        f"| {part.folder}/{name} | {part.copies} | {colours(part)} |"
        for name, part in cow.parts(d).items()
    )
    bought = (f"| {each.quantity} | {each.name} | {each.use} |" for each in shopping.SUPPLIES)
    return PARTS.format(d=d, s=s, printed="\n".join(printed), bought="\n".join(bought))


def cutting_sheet(d: Sizes) -> str:
    """An SVG at full size, which fits both A4 and Letter paper."""
    pitch = d.splat + 4
    discs = [
        f'<circle cx="{pitch * (n % 4 + 0.5):g}" cy="{pitch * (n // 4 + 0.5):g}" r="{d.radius:g}"/>'
        for n in range(s.SPLATS)
    ]
    foot = 4 * pitch + 6
    lines = [
        '<svg xmlns="http://www.w3.org/2000/svg" width="180mm" height="200mm"',
        ' viewBox="0 0 180 200">',
        '<g fill="none" stroke="black" stroke-width="0.2">',
        *discs,
        f'<path d="M2 {foot:g}v2h100v-2"/>',
        "</g>",
        f'<text x="2" y="{foot + 8:g}" font-family="sans-serif" font-size="4">',
        f"Splats of {d.splat:g} mm. Print at full size: the line above is 100 mm.</text>",
        "</svg>",
    ]
    return "\n".join(lines) + "\n"
