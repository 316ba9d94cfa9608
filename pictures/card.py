"""The parent's card, from the steps in docs/playing.md. `python -m pictures.card` redraws it."""

import base64
import re
import textwrap
from collections.abc import Iterator
from html import escape
from pathlib import Path
from typing import NamedTuple

from PIL import Image

DOCS = Path(__file__).parent.parent / "docs"
CARD = DOCS / "card.svg"
# In mm, which fit inside a printer's margins on both A4 and Letter paper.
WIDTH, HEIGHT = 186, 252
TOP, TEXT_LEFT, LEADING = 14, 88, 4.3
LINE_CHARACTERS = 56


class Label(NamedTuple):
    words: str
    # The point that it names and where it stands, in shares of the picture's width and height.
    point: tuple[float, float]
    place: tuple[float, float]


class Row(NamedTuple):
    heading: str
    height: float
    # Each is docs/images/card-NAME.png.
    pictures: dict[str, tuple[Label, ...]]


def _on_the_tail(words: str) -> tuple[Label, ...]:
    return (Label(words, (0.92, 0.43), (1.2, 0.2)),)


ROWS = (
    Row("Play", 36, {"tail": _on_the_tail("tail")}),
    Row(
        "Refill her",
        44,
        {"chamber": (), "filling": (Label("knob", (0.85, 0.86), (0.62, 0.93)),)},
    ),
    Row(
        "Clear a jam",
        52,
        {
            "flap": (
                Label("button", (0.4, 0.73), (0.47, 0.93)),
                Label("flap", (0.9, 0.6), (0.95, 0.86)),
            )
        },
    ),
    Row("Change her volume", 36, {"chamber": (Label("3 times", (0.92, 0.66), (1.4, 0.5)),)}),
    Row("Change her batteries", 34, {"cells": (Label("screw", (0.57, 0.86), (1.1, 0.8)),)}),
    Row("Test her", 34, {"tail": _on_the_tail("hold 5 s")}),
)


def steps(heading: str) -> list[str]:
    page = (DOCS / "playing.md").read_text(encoding="utf-8")
    section = page.split(f"\n## {heading}\n")[1].split("\n## ")[0]
    return re.findall(r"^\d\. (.*)", section, re.MULTILINE)


def _text(x: float, y: float, words: str, style: str = "") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" {style}>{escape(words, quote=False)}</text>'


def _label(label: Label, left: float, top: float, width: float, height: float) -> Iterator[str]:
    (x0, y0), (x, y) = ((left + a * width, top + b * height) for a, b in label[1:])
    half = len(label.words) + 1.5
    ink = 'stroke="#d9600a" stroke-width="0.5"'
    yield f'<path d="M{x0:.1f} {y0:.1f}L{x:.1f} {y:.1f}" {ink}/>'
    box = f'x="{x - half:.1f}" y="{y - 2.6:.1f}" width="{2 * half}" height="5.2" rx="2.6"'
    yield f'<rect {box} fill="white" {ink}/>'
    yield _text(x, y + 1.2, label.words, 'text-anchor="middle" font-weight="bold"')


def _pictures(row: Row, top: float) -> list[str]:
    """Side by side at one height, with the labels on top of them all."""
    paths = [DOCS / "images" / f"card-{name}.png" for name in row.pictures]
    shapes = []
    for path in paths:
        with Image.open(path) as image:
            shapes.append(image.width / image.height)
    room = TEXT_LEFT - 3
    height = min(row.height - 2, room / sum(shapes))
    left, top = (room - height * sum(shapes)) / 2, top + (row.height - height) / 2
    images, labels = [], []
    for path, shape, named in zip(paths, shapes, row.pictures.values(), strict=True):
        width, data = height * shape, base64.b64encode(path.read_bytes()).decode()
        box = f'x="{left:.1f}" y="{top:.1f}" width="{width:.1f}" height="{height:.1f}"'
        images.append(f'<image {box} href="data:image/png;base64,{data}"/>')
        labels += [piece for each in named for piece in _label(each, left, top, width, height)]
        left += width
    return images + labels


def _words(row: Row, top: float) -> Iterator[str]:
    y = top + 6.5
    yield _text(TEXT_LEFT, y, row.heading, 'font-size="5" font-weight="bold"')
    for number, step in enumerate(steps(row.heading), 1):
        y += 0.8
        yield _text(TEXT_LEFT, y + LEADING, str(number), 'font-weight="bold" fill="#d9600a"')
        for line in textwrap.wrap(step, LINE_CHARACTERS):
            y += LEADING
            yield _text(TEXT_LEFT + 4, y, line)
    if y > top + row.height - 1.5:
        raise ValueError(f"the steps of {row.heading!r} overflow their row")


def drawn() -> str:
    pieces = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}mm" height="{HEIGHT}mm"',
        f' viewBox="0 0 {WIDTH} {HEIGHT}" font-family="Helvetica, Arial, sans-serif"',
        ' font-size="3.3"><rect width="100%" height="100%" fill="white"/>',
        _text(2, 10, "Gassy the Cow", 'font-size="9" font-weight="bold"'),
        _text(TEXT_LEFT, 9, "Splats can choke. Not for children under 3.", 'font-weight="bold"'),
    ]
    top: float = TOP
    for row in ROWS:
        pieces.append(f'<path d="M2 {top}H{WIDTH - 2}" stroke="#999" stroke-width="0.2"/>')
        pieces += [*_pictures(row, top), *_words(row, top)]
        top += row.height
    return "\n".join([*pieces, "</svg>\n"])


if __name__ == "__main__":
    CARD.write_text(drawn(), encoding="utf-8", newline="\n")
