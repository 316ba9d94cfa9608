"""Simple solids, placed by their ends and middles, and the flat shapes that some are made from."""

import math
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from manifold3d import CrossSection, Manifold, OpType
from numpy.typing import NDArray
from trimesh.transformations import euler_matrix

Span = tuple[float, float]
# On a flat shape.
Spot = tuple[float, float]
Point = tuple[float, float, float]
# Further than any part reaches.
FAR = 400.0
ANY = -FAR, FAR


class Place(NamedTuple):
    at: Point
    # Degrees about x, then y, then z.
    turn: Point = (0, 0, 0)

    def put(self, solid: Manifold) -> Manifold:
        return solid.rotate(self.turn).translate(self.at)

    def point(self, local: Point) -> Point:
        turning = euler_matrix(*np.radians(self.turn))  # type: ignore[no-untyped-call]
        x, y, z = turning[:3, :3] @ local + self.at
        return float(x), float(y), float(z)


def across(half: float) -> Span:
    return -half, half


def around(middle: float, size: float) -> Span:
    return middle - size / 2, middle + size / 2


def polar(middle: Spot, radius: float, degrees: float) -> Spot:
    angle = math.radians(degrees)
    return middle[0] + radius * math.cos(angle), middle[1] + radius * math.sin(angle)


def union(solids: Iterable[Manifold]) -> Manifold:
    return Manifold.batch_boolean(list(solids), OpType.Add)


def hull(*solids: Manifold) -> Manifold:
    return Manifold.batch_hull(solids)


def box(x: Span, y: Span, z: Span) -> Manifold:
    size = [abs(high - low) for low, high in (x, y, z)]
    return Manifold.cube(size).translate((min(x), min(y), min(z)))


def _sides(diameter: float) -> int:
    return 12 if diameter < 3 else 24 if diameter < 16 else 64


def rod_z(x: float, y: float, z: Span, diameter: float, sides: int = 0) -> Manifold:
    rod = Manifold.cylinder(abs(z[1] - z[0]), diameter / 2, quality=sides or _sides(diameter))
    return rod.translate((x, y, min(z)))


def hexagon_z(x: float, y: float, z: Span, flats: float) -> Manifold:
    """Its flats are this far apart, and face along y."""
    return rod_z(x, y, z, flats / math.cos(math.pi / 6), 6)


def rod_y(x: float, y: Span, z: float, diameter: float, sides: int = 0) -> Manifold:
    return rod_z(x, -z, y, diameter, sides).rotate((-90, 0, 0))


def rod_x(x: Span, y: float, z: float, diameter: float, sides: int = 0) -> Manifold:
    return rod_z(-z, y, x, diameter, sides).rotate((0, 90, 0))


def ball(middle: Point, radii: Point) -> Manifold:
    return Manifold.sphere(1, 48 if max(radii) > 12 else 20).scale(radii).translate(middle)


def both_sides(solid: Manifold) -> Manifold:
    return solid + solid.mirror((0, 1, 0))


def turned(solid: Manifold, pivot: Spot, degrees: float) -> Manifold:
    """About an axis across her, at (x, z). A positive turn lifts what lies behind the axis."""
    x, z = pivot
    return solid.translate((-x, 0, -z)).rotate((0, -degrees, 0)).translate((x, 0, z))


def disc(middle: Spot, diameter: float) -> CrossSection:
    return CrossSection.circle(diameter / 2, _sides(diameter)).translate(middle)


def oval(middle: Spot, radii: Spot, degrees: float = 0) -> CrossSection:
    return CrossSection.circle(1, 48).scale(radii).rotate(degrees).translate(middle)


def rectangle(a: Span, b: Span) -> CrossSection:
    return CrossSection.square((abs(a[1] - a[0]), abs(b[1] - b[0]))).translate((min(a), min(b)))


def polygon(corners: Sequence[Spot]) -> CrossSection:
    return CrossSection([list(corners)]) + CrossSection([list(corners)[::-1]])


def merged(shapes: Iterable[CrossSection]) -> CrossSection:
    return CrossSection.batch_boolean(list(shapes), OpType.Add)


def stroke(spots: Sequence[Spot], width: float) -> CrossSection:
    return merged((disc(a, width) + disc(b, width)).hull() for a, b in pairwise(spots))


def sector(middle: Spot, radii: Span, degrees: Span) -> CrossSection:
    angles = np.linspace(*degrees, 2 + int(abs(degrees[1] - degrees[0]) / 4)).tolist()
    outer = [polar(middle, radii[1], each) for each in angles]
    return polygon(outer + [polar(middle, radii[0], each) for each in angles[::-1]])


def grown(shape: CrossSection, by: float) -> CrossSection:
    return shape.offset(by, quality=48).simplify(0.01)


def smoothed(shape: CrossSection, outer: float, inner: float = 0) -> CrossSection:
    """With its outer and inner corners rounded to these radii."""
    return grown(grown(grown(shape, inner), -inner - outer), outer)


def slab(shape: CrossSection, z: Span) -> Manifold:
    return shape.extrude(abs(z[1] - z[0])).translate((0, 0, min(z)))


def prism(shape: CrossSection, y: Span) -> Manifold:
    """From a shape in x and z, as she is seen from her left."""
    return slab(shape, (-y[1], -y[0])).rotate((90, 0, 0))


def triangles(solid: Manifold) -> tuple[NDArray[np.float64], NDArray[np.int64]]:
    """Its corners, and each face's three."""
    mesh = solid.to_mesh64()
    return np.array(mesh.vert_properties[:, :3]), np.array(mesh.tri_verts, dtype=np.int64)
