"""The pictures of the printed cow, and docs/assembly.md. `python -m pictures.cow` redraws them."""

from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from random import Random

import numpy as np
from manifold3d import Manifold
from PIL import Image, ImageDraw, ImageFont
from scipy.spatial.transform import Rotation

from gassy.settings import Settings
from gassy_common import circuit_board
from gassy_mechanics import assembly, cow, fits, game, leads, rear, seats
from gassy_mechanics import sizes as s
from gassy_mechanics.bought import Switch
from gassy_mechanics.sizes import Sizes
from gassy_mechanics.solids import ANY, FAR, Point, ball, box, hull, rod_z, triangles, turned, union
from gassy_sim.body.parts import Parts
from gassy_sim.physics.build import Build
from gassy_sim.physics.table import Table
from gassy_sim.physics.toy import PhysicsToy
from pictures import render
from pictures.manual import assembly_page
from pictures.render import Camera, Thing

IMAGES = Path("docs/images")
# Drawn this many times too large, then shrunk, for smooth edges.
OVERSAMPLE = 2
HIDDEN = ("deck", "gate", "arm", "spacer", "speaker-clamp", "axle")
CHAMBER = ("chamber", "lift", "knob", "lid")
# Each label's words, the point that it names, and where it stands, in pixels from that point.
Labels = Sequence[tuple[str, Point, tuple[int, int]]]
Things = dict[str, list[Thing]]


def as_printed(part: cow.Part) -> list[Thing]:
    """In its place, and cut into its bands of colour."""
    lying = part.solid.rotate(part.lying)
    bed = lying.bounding_box()[2] + 0.01
    tops = [height for height, _ in part.colours[1:]] + [FAR]
    return [
        Thing(
            (lying ^ box(ANY, ANY, (bed + (low or -1), bed + high))).rotate(
                np.negative(part.lying)
            ),
            colour,
        )
        for (low, colour), high in zip(part.colours, tops, strict=True)
    ]


def moved(things: Sequence[Thing], by: Point, degrees: float = 0) -> list[Thing]:
    return [Thing(solid.rotate((0, 0, degrees)).translate(by), colour) for solid, colour in things]


def outside(d: Sizes, tail: float = 0, flap: float = 0) -> Things:
    posed = cow.assembled(d, tail=tail, flap=flap)
    things = {
        name: as_printed(part)
        if len(part.colours) > 1
        else [Thing(posed[name], part.colours[0][1])]
        for name, part in cow.parts(d).items()
        if name in posed and name not in HIDDEN
    }
    screws = [*seats.side_screws(d, -1), *seats.side_screws(d, 1), *seats.door_screws(d)]
    screws += seats.clamp_screws(d)
    return things | {"screws": [Thing(union(each.solid() for each in screws), "silver")]}


def arrow(start: Point, end: Point) -> Thing:
    way = np.subtract(end, start)
    length = float(np.linalg.norm(way))
    point = hull(
        rod_z(0, 0, (length - 10, length - 9.9), 10), rod_z(0, 0, (length - 1, length), 0.2)
    )
    turn = Rotation.align_vectors([way], [(0, 0, 1)])[0].as_matrix()
    solid = rod_z(0, 0, (0, length - 9), 4) + point
    return Thing(solid.transform(np.column_stack([turn, start])), "orange")


def picture(
    things: Things, view: tuple[float, float], width: int, labels: Labels = (), margin: float = 0.05
) -> Image.Image:
    shown = [thing for some in things.values() for thing in some if not thing.solid.is_empty()]
    camera = Camera(shown, *view, width * OVERSAMPLE, margin)
    image = Image.fromarray(render.draw(shown, camera))
    pen, font = ImageDraw.Draw(image), ImageFont.load_default(17 * OVERSAMPLE)
    taken: list[tuple[float, float, float]] = []
    for words, point, offset in labels:
        at = camera.project(np.array(point))[:2]
        x, y = (at + np.multiply(offset, OVERSAMPLE)).tolist()
        half = pen.textlength(words, font) / 2 + 16
        x, y = min(max(x, half), image.width - half), min(max(y, 30), image.height - 30)
        if any(abs(x - a) < half + other and abs(y - b) < 50 for a, b, other in taken):
            y = 2 * at[1] - y
        taken.append((x, y, half))
        pen.line([x, y, *at.tolist()], fill="black", width=OVERSAMPLE)
        left, top, right, bottom = pen.textbbox((x, y), words, font, anchor="mm")
        pen.rounded_rectangle((left - 12, top - 9, right + 12, bottom + 9), 12, "white", "black", 2)
        pen.text((x, y), words, "black", font, anchor="mm")
    return image.reduce(OVERSAMPLE)


def in_a_row(images: Sequence[Image.Image]) -> Image.Image:
    height = max(each.height for each in images)
    row = Image.new("RGB", (sum(each.width for each in images), height), render.PAPER)
    left = 0
    for each in images:
        row.paste(each, (left, (height - each.height) // 2))
        left += each.width
    return row


@cache
def fallen_splat(d: Sizes) -> list[Thing]:
    """Where the physics leaves one."""
    with PhysicsToy(Settings({"poo_chance": 100}), Parts(splats=2)) as toy:
        toy.wake()
        toy.lift()
        toy.settle()
        pose = Table(Build(d)).rest(*toy.physics_splats.flights[0])
    turn = Rotation.from_quat(np.roll(pose[3:], -1)).as_matrix()
    solid = cow.splat(d, z=-s.SPLAT_THICK / 2).transform(np.column_stack([turn, pose[:3] * 1000]))
    return [Thing(solid, "brown")]


def boots(colour: str, at: Point, degrees: float) -> list[Thing]:
    return moved([Thing(game.boots(), colour)], at, degrees)


def portrait(d: Sizes) -> Image.Image:
    parts, z = cow.parts(d), d.ground
    her = outside(d, tail=1) | {"splat": fallen_splat(d)}
    her["boots"] = boots("red", (d.hooves[1] + game.BOOTS_BEHIND, 0, z), 0)
    spinner = as_printed(parts["spinner"]) + moved(as_printed(parts["arrow"]), (0, 0, 0), 50)
    others = {
        colour: boots(colour, (-160 + 10 * n, 55 - 50 * n, z), 200 + 25 * n)
        for n, colour in enumerate(game.COLOURS[1:])
    }
    front = her | others | {"spinner": moved(spinner, (10, -125, z))}
    return in_a_row([picture(front, (-128, 16), 760), picture(her, (-38, 12), 520)])


def stroke(d: Sizes) -> Image.Image:
    """With her left side off, and the chamber cut open."""
    solids = cow.assembled(d, gate=0.75)
    colours = {"frame": "silver", "deck": "slate", "gate": "orange", "arm": "red", "servo": "blue"}
    colours |= {"board": "green", "cell holder": "gold", "flap": "pink", "battery-door": "pink"}
    colours |= dict.fromkeys(("chamber", "lift", "tail", "button"), "white") | {"lid": "red"}
    half = box(ANY, (0, FAR), ANY)
    things = {
        name: [
            Thing(solid ^ half if name in (*CHAMBER, "deck") else solid, colours.get(name, "black"))
        ]
        for name, solid in solids.items()
        if not any(word in name for word in ("side", "head", "speaker", "left", "cap", "knob"))
    }
    mix = Random(4).sample(["brown"] * 6 + ["yellow"] * 3 + ["tan"], 10)
    stack = [
        Thing(cow.splat(d, z=s.TONGUE_TOP + s.TONGUE_RISE + 6 * n) ^ half, mix[n])
        for n in range(10)
    ]
    lowest = Thing(cow.splat(d, d.tongue_tip + 0.75 * d.travel + d.radius) ^ half, "brown")
    labels: Labels = (
        ("chamber", (-d.outside[0], 0, 90), (-90, -20)),
        ("servo", (d.shaft[0] - 12, 8, d.shaft[1]), (-50, -80)),
        ("gate", (-20, -8, 2), (-190, -50)),
        ("stock beam", (-9.5, 0, 2), (-150, 90)),
        ("drop beam", (d.edge + 2, -15, -21), (-45, 45)),
        ("chute", (d.edge + 20, 0, -20), (20, -75)),
        ("flap", (d.chute_back + 2, -32, -38), (60, 85)),
    )
    return picture(things | {"splats": [*stack, lowest]}, (-90, 3), 800, labels)


def fitting(d: Sizes) -> Image.Image:
    """The test piece, from above."""
    offsets = {
        "servo": (0, 0),
        "beam": (0, 0),
        "board's edge": (-60, 40),
        "M2 screw": (-130, -70),
        "M3 nut": (-150, -115),
        "horn": (150, -65),
        "M3 screw": (95, -35),
        "splat's thickness": (20, 75),
        "splat's template": (0, 0),
    }
    labels = [(name, (*at, fits.THICK), offsets[name]) for name, at in fits.spots(d).items()]
    for n in (0, len(s.CLEARANCES) - 1):
        labels.append((f"axle, {s.CLEARANCES[n]:g}", (fits.PITCH * n, 0, fits.THICK), (-30, 75)))
    return picture({"piece": [Thing(fits.piece(d), "silver")]}, (-90, 80), 720, labels, 0.2)


def card_tail(d: Sizes) -> Image.Image:
    x, z = seats.tail_axle(d)
    extras = {"arrow": [arrow((x + 62, 0, z - 70), (x + 80, 0, z - 38))], "splat": fallen_splat(d)}
    return picture(outside(d, tail=1) | extras, (-55, 10), 480)


def card_chamber(d: Sizes) -> Image.Image:
    things = outside(d)
    things |= {name: moved(things[name], (0, 0, 85)) for name in CHAMBER}
    return picture(things | {"arrow": [arrow((50, 0, 90), (50, 0, 160))]}, (-128, 12), 400)


def card_filling(d: Sizes) -> Image.Image:
    whole, top, x = outside(d), s.CHAMBER_TOP, -d.outside[0] - 12

    def panel(lift_mm: float, lid_mm: float, *extras: Thing) -> Image.Image:
        things = {
            "chamber": whole["chamber"],
            "lift": moved(whole["lift"] + whole["knob"], (0, 0, lift_mm)),
            "lid": moved(whole["lid"], (0, 0, lid_mm)) if lid_mm >= 0 else [],
            # Too small to see, it keeps the panels to one scale.
            "corners": [
                Thing(ball(at, (0.01,) * 3), "white")
                for at in ((-45, 30, top + 50), (30, -35, -12))
            ],
        }
        return picture(things | {"extras": list(extras)}, (-150, 22), 210)

    inside, next_one = cow.splat(d, z=top - 11), cow.splat(d, z=top + 12)
    return in_a_row(
        [
            panel(s.LIFT_TRAVEL, 30, arrow((x, -16, 20), (x, -16, 80))),
            panel(
                60,
                -1,
                Thing(inside, "yellow"),
                Thing(next_one, "brown"),
                arrow((0, 0, top + 50), (0, 0, top + 21)),
            ),
            panel(0, 0, arrow((x, -16, 90), (x, -16, 30))),
        ]
    )


def card_flap(d: Sizes) -> Image.Image:
    shut = picture(outside(d, tail=1), (-25, 4), 330)
    lodged = turned(cow.splat(d, d.edge + 17, -28), (d.edge + 17, -25), -65)
    things = outside(d, tail=1, flap=1) | {"splat": [Thing(lodged, "brown")]}
    return in_a_row([shut, picture(things, (-25, -10), 330)])


def card_cells(d: Sizes) -> Image.Image:
    things = outside(d)
    screws = union(each.solid() for each in seats.door_screws(d))
    things["screws"] = [Thing(things["screws"][0].solid - screws, "silver")]
    things["battery-door"] = moved([*things["battery-door"], Thing(screws, "silver")], (0, 0, -125))
    middle, z = sum(seats.bay(d)) / 2, seats.BAY_TOP - 10
    cells = (
        rod_z(0, 0, (-25, 25), 14).rotate((90, 0, 0)).translate((middle + 15 * n - 22.5, 0, z))
        for n in range(4)
    )
    things["cells"] = [Thing(union(cells), "gold")]
    return picture(
        things | {"arrow": [arrow((middle, 0, -125), (middle, 0, -165))]}, (-112, -48), 440
    )


def label(words: str, solid: Manifold, camera: Camera) -> tuple[str, Point, tuple[int, int]]:
    """It names a point on the solid's near side, and stands outwards from the picture's middle."""
    corners = triangles(solid.refine_to_length(3))[0]
    seen = camera.project(corners)
    near = np.flatnonzero(seen[:, 2] >= np.percentile(seen[:, 2], 70))
    best = near[np.linalg.norm(seen[near] - np.median(seen[near], axis=0), axis=1).argmin()]
    x, y, z = corners[best]
    right, down = np.sign(seen[best, :2] - np.divide(camera.size, 2))
    return words, (x, y, z), (int(45 * right), int(62 * down))


def steps(d: Sizes) -> list[Image.Image]:
    """What is being fitted is in colour, part of the way along its path."""
    solids = assembly.pieces(d) | {
        "tail": cow.assembled(d)["tail"],
        "button": rear.button(d, False),
    }
    # A builder sees each lever standing free, and that is how to tell which way a switch goes.
    for name, levers in (
        ("tail's switch", seats.tail_lever(d)),
        ("flap's switches", seats.flap_levers(d)),
        ("chamber's switches", seats.chamber_levers(d)),
    ):
        free = (levers.levers(Switch.FREE).translate((n, 0, n)) for n in (-0.2, 0, 0.2))
        solids[name] = union([levers.cases(), *free])
    groups: dict[str, list[Manifold]] = {name: [solid] for name, solid in solids.items()}
    images = []
    for step in assembly.steps(d):
        things = {"so far": [Thing(each, "white") for each in groups[step.onto]]}
        colours = iter(("orange", "blue", "green", "purple", "pink", "gold") * 2)
        lead = np.zeros(3)
        named = {}
        for move in step.moves:
            start = np.array(move.path[0])
            shift = start * min(
                1, (0.9 if start[2] > 100 else 0.55) if np.abs(start).max() > 50 else 1
            )
            lead = shift if np.linalg.norm(shift) > np.linalg.norm(lead) else lead
            colour = "red" if "nut" in move.part else next(colours)
            things[move.part] = moved(
                [Thing(each, colour) for each in groups[move.part]], tuple(shift)
            )
            if len(step.moves) > 1 and not ("nut" in move.part or "axle" in move.part):
                named[move.part] = solids[move.part].translate(shift)
            groups[step.onto] = groups[step.onto] + groups[move.part]
        for n, screw in enumerate(step.screws):
            back = np.subtract(screw.place.point((0, 0, 1)), screw.place.at)
            out = max(0, back @ lead) + screw.length + 14
            things[f"screw {n}"] = [Thing(screw.solid().translate(back * out), "red")]
        camera = Camera(things["so far"], *step.view, 100, 0)
        labels = [label(name, solid, camera) for name, solid in named.items()]
        width, margin = (400, 0.14) if labels else (300, 0.05)
        if len(groups[step.onto]) > 8:
            width, margin = 560, 0.05
        images.append(picture(things, step.view, width, labels, margin))
    return images


def wiring(d: Sizes) -> Image.Image:
    solids = cow.assembled(d)
    left_out = ("left-side", "head", "speaker", "speaker-clamp", "board", *CHAMBER)
    things = {
        name: [Thing(solid, "white")] for name, solid in solids.items() if name not in left_out
    }
    x, y, z = seats.board_corner(d)
    things["board"] = [Thing(box((x, x + circuit_board.LENGTH), (y, -y), (z - 1.6, z)), "green")]
    colours = ("red", "blue", "orange", "purple", "brown") * 2
    routes: Mapping[str, leads.Lead] = leads.leads(d)
    things["leads"] = [
        Thing(lead.solid(), c) for lead, c in zip(routes.values(), colours, strict=True)
    ]
    offsets = (
        (20, -45),
        (60, -70),
        (-50, -25),
        (70, -45),
        (-80, 22),
        (20, -60),
        (70, 30),
        (90, 75),
        (20, 110),
        (-70, 60),
    )
    labels = [
        (name, lead.route[0], at) for (name, lead), at in zip(routes.items(), offsets, strict=True)
    ]
    return picture(things, (-84, 14), 900, labels)


PICTURES = {
    "printed-cow": portrait,
    "printed-stroke": stroke,
    "printed-leads": wiring,
    "printed-test-piece": fitting,
    "card-tail": card_tail,
    "card-chamber": card_chamber,
    "card-filling": card_filling,
    "card-flap": card_flap,
    "card-cells": card_cells,
}


def save(image: Image.Image, name: str) -> None:
    image.quantize(256, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE).save(
        IMAGES / f"{name}.png", optimize=True
    )


def main() -> None:
    d = Sizes()
    for name, draw in PICTURES.items():
        save(draw(d), name)
    for number, image in enumerate(steps(d), 1):
        save(image, f"step-{number}")
    Path("docs/assembly.md").write_text(assembly_page(), encoding="utf-8")


if __name__ == "__main__":
    main()
