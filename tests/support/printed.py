"""Measuring the printed cow: what collides, and where a child's finger can go."""

import math
from typing import NamedTuple

import numpy as np
from scipy import ndimage

from gassy_mechanics import cow, seats, sizes
from gassy_mechanics.bought import Switch
from gassy_mechanics.sizes import Sizes
from gassy_mechanics.solids import ANY, FAR, box, turned, union

# The usual one, and the two ends of what `gassy print` takes.
BUILDS = (
    Sizes(),
    Sizes(sizes.SMALLEST_SPLAT, sizes.CLEARANCES[-1]),
    Sizes(sizes.LARGEST_SPLAT, sizes.CLEARANCES[0]),
)
# With the other two corners, for what depends on the splat and the clearance together.
ALL_BUILDS = (
    *BUILDS,
    Sizes(sizes.SMALLEST_SPLAT, sizes.CLEARANCES[0]),
    Sizes(sizes.LARGEST_SPLAT, sizes.CLEARANCES[-1]),
)
# By here, both doors' switches are surely open.
AJAR = {"chamber_mm": 20, "flap": 0.2}
CARRIED = ("chamber", "lid", "lift", "knob")
# Faces that touch share a sliver of up to this many cubic mm.
SLIVER = 1.5
CELL_MM = 1.5
# A third of PLA's strength, for what is bent all day.
CREEP_MPA = 18


def overlaps(solid, others):
    """Where it cuts into each of them."""
    low, high = np.reshape(solid.bounding_box(), (2, 3))
    found = {}
    for name, other in others.items():
        other_low, other_high = np.reshape(other.bounding_box(), (2, 3))
        near = (low < other_high - 0.01).all() and (other_low < high - 0.01).all()
        if near and (shared := solid ^ other).volume() > SLIVER:
            found[name] = np.round(shared.bounding_box(), 1).tolist()
    return found


def bent(levers, mount, mm):
    """Turns a solid as the mount turns when its levers' tips are pushed this far."""
    root, end = np.array(mount)
    pivot = root + (end - root) / 3
    tip = np.array(levers.spot(Switch.TIP, Switch.PRESSED))
    facing = np.array(levers.spot(Switch.TIP, Switch.PRESSED + 1)) - tip
    arm = tip - pivot
    degrees = -math.degrees(mm / (arm[0] * facing[1] - arm[1] * facing[0]))
    return lambda solid: turned(solid, tuple(pivot), degrees)


class Probe(NamedTuple):
    finger: float
    length: float
    collar: float


# The toy standards' jointed probes, for children up to and over three years.
PROBES = {"A": Probe(5.6, 44.0, 25.9), "B": Probe(8.6, 57.9, 38.4)}
# Where a collar fits an opening, a probe goes in by this many times its narrower side.
PROBE_REACH = 2.25


class Room:
    """The space in and round her, in small cells. Her head, lid, splats and wiring are left out.

    A finger is a ball that may take any path, however crooked, so it goes further than a real one.
    """

    def __init__(self, d, without=(), **pose):
        top = sizes.CHAMBER_TOP + pose.get("chamber_mm", 0)
        self._axes = [
            np.arange(d.chest - 24, d.rump + 42, CELL_MM),
            np.arange(-sizes.HALF - 28, sizes.HALF + 28, CELL_MM) + 0.1,
            np.arange(sizes.RAMP_BOTTOM - 42, top + 42, CELL_MM),
        ]
        solids = cow.assembled(d, **pose)
        left_out = ("gate", "arm", "head", "lid", "cell holder", "speaker", *without)
        bare_board = solids["board"] ^ box(ANY, ANY, (-FAR, seats.BOARD_FACE))
        walls = [solids[name] for name in solids if name not in left_out]
        self._solid = self._cells(union([*walls, bare_board]))
        self._room_mm = _distance_to(self._solid)
        places = [cow.assembled(d, gate) for gate in np.linspace(-0.04, 1.04, 9)]
        self._danger = self._cells(union(each[n] for each in places for n in ("gate", "arm")))
        # The one opening that a collar may enter. There the standards limit the whole depth.
        x, y, z = np.meshgrid(*self._axes, indexing="ij", sparse=True)
        self._mouth = (abs(x) < d.inside[0]) & (abs(y) < d.inside[1]) & (abs(z - top + 3) <= 0.75)
        self._mouth_mm = 2 * d.bore
        self._capped_mm = _distance_to(self._solid | self._mouth)

    def _cells(self, solid):
        xs, ys, zs = self._axes
        cells = np.zeros((len(xs), len(ys), len(zs)), dtype=bool)
        low, high = solid.bounding_box()[2::3]
        for layer, z in enumerate(zs):
            if not low <= z <= high:
                continue
            # Grown, so that no thin wall slips between two cells.
            shape = (solid.slice(z - 0.4) + solid.slice(z + 0.4)).offset(0.35)
            # Along each row, every edge that is passed turns outside to inside, or back.
            flips = np.zeros((len(xs) + 1, len(ys)), dtype=int)
            for a in shape.to_polygons():
                b = np.roll(a, 1, axis=0)
                edge, row = np.nonzero((a[:, 1:] > ys) != (b[:, 1:] > ys))
                a, b = a[edge], b[edge]
                x = a[:, 0] + (ys[row] - a[:, 1]) * (b[:, 0] - a[:, 0]) / (b[:, 1] - a[:, 1])
                np.add.at(flips, (np.searchsorted(xs, x), row), 1)
            cells[:, :, layer] = flips.cumsum(axis=0)[:-1] % 2
        return cells

    def reached_by(self, probe, solid=None):
        """Whether it can touch that, or else the gate or the arm anywhere along their travel."""
        regions, _ = ndimage.label(self._capped_mm >= probe.collar / 2)
        collar = _distance_to(regions == regions[0, 0, -1]) <= probe.collar / 2
        starts = (collar, probe.length), (self._mouth, PROBE_REACH * self._mouth_mm - CELL_MM)
        free = self._room_mm >= probe.finger / 2
        # A finger stops at a solid that is in the room, so the next cell counts as touching it.
        target, near = (self._danger, 0) if solid is None else (self._cells(solid), CELL_MM)
        danger = _distance_to(target) <= probe.finger / 2 + near
        for cells, reach in starts:
            steps = math.ceil((reach - probe.finger / 2) / CELL_MM)
            if (
                ndimage.binary_dilation(cells & free, np.ones((3, 3, 3)), steps, free) & danger
            ).any():
                return True
        return False


def _distance_to(cells):
    """To the surface, which lies half a cell nearer than the middle of a solid cell."""
    return ndimage.distance_transform_edt(~cells, CELL_MM) - CELL_MM / 2
