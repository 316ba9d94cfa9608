"""The table of printed parts, and how the moving ones move."""

import math
from functools import cache
from typing import NamedTuple

from manifold3d import Manifold

from gassy_mechanics import blocks, chamber, fits, frame, game, looks, mechanism, rear, seats
from gassy_mechanics import sizes as s
from gassy_mechanics.sizes import Sizes
from gassy_mechanics.solids import Point, rod_z, turned

# The folders, in the order to print them.
TEST, MECHANISM, BODY, GAME = "1-test", "2-mechanism", "3-body", "4-game"
FLAP_OPENS_DEGREES = 70.0
# The turns that lay a part on the bed.
UPRIGHT, UPSIDE_DOWN = (0, 0, 0), (180, 0, 0)
FRONT_DOWN, BACK_DOWN = (0, -90, 0), (0, 90, 0)
RIGHT_DOWN, LEFT_DOWN = (-90, 0, 0), (90, 0, 0)
# Each filament, and the height above the bed from which it is used.
Colours = tuple[tuple[float, str], ...]
BLACK, WHITE, PINK = (((0.0, colour),) for colour in ("black", "white", "pink"))
CARTON = (0.0, "blue"), (18.0, "white"), (42.0, "blue")


class Part(NamedTuple):
    folder: str
    solid: Manifold
    colours: Colours
    lying: Point = UPRIGHT
    copies: int = 1

    def on_bed(self) -> Manifold:
        solid = self.solid.rotate(self.lying)
        x0, y0, z0, x1, y1, _ = solid.bounding_box()
        return solid.translate(((s.BED - x0 - x1) / 2, (s.BED - y0 - y1) / 2, -z0))


@cache
def parts(d: Sizes) -> dict[str, Part]:
    """What the beams pass through is black, because pale plastic lets infrared by."""
    return {
        "test-piece": Part(TEST, fits.piece(d), BLACK),
        "axle": Part(TEST, rear.axle(blocks.hinge(d)), BLACK, copies=2),
        "frame": Part(MECHANISM, frame.frame(d), BLACK, RIGHT_DOWN),
        "rump-cap": Part(MECHANISM, frame.rump_cap(d), BLACK, RIGHT_DOWN),
        "deck": Part(MECHANISM, mechanism.deck(d), BLACK),
        "gate": Part(MECHANISM, mechanism.gate(d), BLACK),
        "arm": Part(MECHANISM, mechanism.arm(d), BLACK, LEFT_DOWN),
        "spacer": Part(MECHANISM, mechanism.spacer(d), BLACK, LEFT_DOWN),
        "chamber": Part(MECHANISM, chamber.chamber(d), CARTON, UPSIDE_DOWN),
        "lift": Part(MECHANISM, chamber.lift(d), WHITE),
        "knob": Part(MECHANISM, chamber.knob(d), ((0, "red"),), LEFT_DOWN),
        "lid": Part(MECHANISM, chamber.lid(d), ((0, "red"),), UPSIDE_DOWN),
        "flap": Part(MECHANISM, rear.flap(d), PINK, RIGHT_DOWN),
        "button": Part(MECHANISM, rear.button(d), WHITE, FRONT_DOWN),
        "right-side": Part(BODY, looks.side(d, 1), looks.SIDE_COLOURS, LEFT_DOWN),
        "left-side": Part(BODY, looks.side(d, -1), looks.SIDE_COLOURS, RIGHT_DOWN),
        "head": Part(BODY, looks.head(d), looks.HEAD_COLOURS, BACK_DOWN),
        "tail": Part(BODY, rear.tail(d), WHITE, LEFT_DOWN),
        "battery-door": Part(BODY, looks.battery_door(d), PINK, UPSIDE_DOWN),
        "speaker-clamp": Part(BODY, mechanism.speaker_clamp(d), BLACK, LEFT_DOWN),
        "spinner": Part(GAME, game.spinner(), game.SPINNER_COLOURS),
        "arrow": Part(GAME, game.arrow(), BLACK),
        "boots": Part(GAME, game.boots(), ((0, "each player's"),), copies=len(game.COLOURS)),
    }


@cache
def _at_rest(d: Sizes) -> dict[str, Manifold]:
    solids = {
        name: part.solid for name, part in parts(d).items() if part.folder in (MECHANISM, BODY)
    }
    axles = {"flap's axle": blocks.hinge(d), "tail's axle": seats.tail_axle(d)}
    return solids | {name: rear.axle(at) for name, at in axles.items()} | seats.bought(d)


def splat(d: Sizes, x: float = 0, z: float = 0, thick: float = s.SPLAT_THICK) -> Manifold:
    return rod_z(x, 0, (z, z + thick), d.splat)


def assembled(
    d: Sizes,
    gate: float = 0,
    tail: float = 0,
    flap: float = 0,
    chamber_mm: float = 0,
    lift: float = 0,
) -> dict[str, Manifold]:
    """The whole cow, bought parts too. All but `chamber_mm` run from 0, at rest, to 1."""
    solids = dict(_at_rest(d))
    along = gate * d.travel
    # The pin bears on whichever side of the fork it last pushed.
    pin = along - d.travel / 2 + d.clearance * (2 * min(max(gate, 0), 1) - 1) * 0.95
    solids["gate"] = solids["gate"].translate((along, 0, 0))
    solids["arm"] = turned(solids["arm"], d.shaft, math.degrees(math.asin(pin / d.arm)))
    solids["tail"] = rear.tail_at(d, solids["tail"], tail)
    if flap:
        solids["button"] = rear.button(d, shut=False)
    for name in ("flap", "button"):
        solids[name] = turned(solids[name], blocks.hinge(d), flap * FLAP_OPENS_DEGREES)
    for name in ("chamber", "lid", "lift", "knob"):
        raised = lift * s.LIFT_TRAVEL * (name in ("lift", "knob"))
        solids[name] = solids[name].translate((0, 0, chamber_mm + raised))
    return solids
