"""The manual's steps are carried out: each part, screw and screwdriver goes along its path."""

import math
from collections import Counter
from itertools import pairwise

import numpy as np
import pytest

from gassy_mechanics import assembly, blocks, cow, leads, seats, shopping, sizes
from gassy_mechanics.bought import LEAD_LENGTH
from gassy_mechanics.sizes import Sizes
from gassy_mechanics.solids import rod_y, turned, union
from support.printed import ALL_BUILDS, BUILDS, overlaps

STRIDE_MM, STRIDE_DEGREES = 1.5, 3


def poses(d, move, solid):
    def swung(degrees):
        return turned(solid, blocks.hinge(d), degrees)

    for start, end in pairwise([*move.path, (0, 0, 0)]):
        for offset in np.linspace(start, end, 2 + int(math.dist(start, end) / STRIDE_MM)):
            yield swung(move.swung).translate(offset)
    yield from map(swung, np.arange(move.swung, 0, -STRIDE_DEGREES))


def carry_out(d, steps):
    """Returns what collided, and the sub-assemblies that are left at the end."""
    solids, springs = dict(assembly.pieces(d)), assembly.springs(d)
    groups = {name: {name} for name in solids}
    hits, screws = {}, {}
    for number, step in enumerate(steps, 1):
        for move in step.moves:
            moving, fixed = groups[move.part], groups[step.onto]
            bent = union(springs[name] for name in move.bends)
            # A spring is either on what stands still, or on what moves.
            still = {name: solids[name] - bent for name in fixed}
            body = union(solids[name] for name in moving)
            if bent.volume() and (bent - body).volume() < 0.5 * bent.volume():
                still, body = {name: solids[name] for name in fixed}, body - bent
            for pose in poses(d, move, body):
                for name, where in overlaps(pose, still).items():
                    hits.setdefault((number, move.part, name), where)
            fixed |= moving
            groups.update(dict.fromkeys(moving, fixed))
        # A screw that came with a sub-assembly is driven home now.
        joined = groups[step.onto]
        for screw in [*step.screws, *(screws[n] for n in joined if n in screws and n in moving)]:
            name = f"{screw.name} at {np.round(screw.place.at)}"
            others = {n: solids[n] for n in joined if n != name}
            for other, where in overlaps(screw.solid() + screw.driver(), others).items():
                hits[number, name, other] = where
            solids[name], screws[name], groups[name] = screw.solid(), screw, joined
            joined.add(name)
    return hits, {frozenset(group) for group in groups.values()}


@pytest.mark.parametrize("d", ALL_BUILDS, ids=str)
def test_she_goes_together_by_the_steps(d):
    hits, left = carry_out(d, assembly.steps(d))
    assert hits == {}
    # The cow and the spinner.
    assert len(left) == 2


def test_steps_in_the_wrong_order_collide():
    d = Sizes()
    steps = assembly.steps(d)
    deck = next(n for n, step in enumerate(steps) if step.moves[0].part == "deck")
    early = [steps[1], next(step for step in steps if step.moves[0].part == "left-side")]
    hits, _ = carry_out(d, [*early, steps[deck]])
    assert (3, "deck", "left-side") in hits


def test_the_shopping_list_has_the_steps_fasteners():
    d = Sizes()
    own = seats.servo_screws(d)
    used = Counter(
        each.name for step in assembly.steps(d) for each in step.screws if each not in own
    )
    used.update(f"M3 {name.rpartition(' ')[0]}" for name in assembly.nuts(d))
    assert used == {each.name: each.quantity for each in shopping.FASTENERS}


def test_a_screw_that_is_used_again_goes_through_a_nut():
    d = Sizes()
    nuts = [solid.hull() for name, (solid, _) in assembly.nuts(d).items() if "lock" not in name]
    for screw in [*seats.side_screws(d, -1), *seats.door_screws(d)]:
        engaged = (screw.solid() ^ union(nuts)).volume() / rod_y(0, (0, 1), 0, 2.4).volume()
        assert engaged == pytest.approx(2.4, abs=0.1)


@pytest.mark.parametrize("d", BUILDS, ids=str)
def test_each_lead_has_a_clear_route_through_a_clip(d):
    routes = leads.leads(d)
    assert set(routes) == set(seats.bought(d)) - {"board"}
    moved = [cow.assembled(d, at, at, at, lift=at / 3) for at in np.linspace(0, 1, 6)]
    # The board's room includes its leads, and the cell holder's includes the bay's corner.
    solids = {name: union(each[name] for each in moved) for name in moved[0] if name != "board"}
    hits = {}
    for name, lead in routes.items():
        assert lead.clips, name
        assert lead.length < LEAD_LENGTH - sizes.HALF, name
        others = {other: solid for other, solid in solids.items() if other != name}
        hits |= {(name, other): where for other, where in overlaps(lead.solid(), others).items()}
    assert hits == {}
