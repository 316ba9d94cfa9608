"""The printed mechanism's proof. Run it as `python -m benchmarks.physics [FIRST_SEED [LOG]]`.

With a log, a run that was stopped carries on from where it had got to.
"""

import dataclasses
import json
import sys
from pathlib import Path
from random import Random
from typing import Any

import numpy as np

from gassy_mechanics.sizes import SPLATS, Sizes
from gassy_sim.physics.build import FRICTION
from gassy_sim.physics.filling import fill
from gassy_sim.physics.limits import opens_and_loads
from gassy_sim.physics.trial import Stroke, draw_toy, empty_chamber

CHAMBERS = 63
# The design was adjusted on seeds below this.
FIRST_SEED = 12_000
# Every so many builds are also moved slowly.
SLOW_EVERY = 8


def one_chamber(seed: int, friction: float) -> dict[str, Any]:
    build, parts = draw_toy(seed, Sizes())
    build = dataclasses.replace(build, friction=friction)
    rng = Random(seed)
    full, part = fill(build, rng), fill(build, rng, rng.randint(1, 6))
    strokes, fouls = empty_chamber(build, parts, seed, full.poses)
    return {
        "seed": seed,
        "friction": friction,
        "fills": [[len(each.poses), *each[1:]] for each in (full, part)],
        "strokes": [dataclasses.asdict(each) for each in strokes],
        "fouls": [str(each) for each in fouls],
        "slow": opens_and_loads(build) if seed % SLOW_EVERY == 0 else (None, None),
    }


def _span(name: str, values: list[float], unit: str) -> None:
    low, middle, high = np.percentile(values, (0, 50, 100))
    print(f"{name}: {low:.0f} to {high:.0f} {unit}, median {middle:.0f} ({len(values)} seen)")


def report(chambers: list[dict[str, Any]]) -> None:
    strokes = [Stroke(**each) for chamber in chambers for each in chamber["strokes"]]
    fills = np.array([each for chamber in chambers for each in chamber["fills"]])
    names = "splats put in", "poked in", "on edge", "fell out", "fell out with the lift down"
    for name, total in zip(names, fills.sum(axis=0), strict=True):
        print(f"{name}: {total}")
    print(f"strokes: {len(strokes)}")
    print(f"dropped exactly one: {sum(each.dropped == 1 for each in strokes)}")
    print(f"dropped more: {sum(each.dropped > 1 for each in strokes)}")
    print(f"jammed on the way home: {sum(not each.home for each in strokes)}")
    print(f"reported truly: {sum(each.truthful for each in strokes)}")
    runs = zip([Stroke(), *strokes], strokes, [*strokes[1:], Stroke()], strict=False)
    # After a second failure running, it is a hand that clears her.
    empties = [
        (each, then.dropped == 1 and not before.complaints)
        for before, each, then in runs
        if each.said_empty
    ]
    print(f"said empty, though she held splats: {len(empties)}")
    print(f"  with none lying in the pocket: {sum(not each.loaded for each, _ in empties)}")
    print(f"  her shake then loaded one: {sum(each.reloaded for each, _ in empties)}")
    print(f"  the next lift dropped one, with no help: {sum(cured for _, cured in empties)}")
    print(f"came to rest behind her: {sum(each.behind for each in strokes)}")
    print(f"referee's fouls: {sum(len(chamber['fouls']) for chamber in chambers)}")
    _span("from the first push to the beam", [each.first for each in strokes if each.first], "ms")
    _span("fall", [each.fall for each in strokes if each.fall is not None], "ms")
    _span("shadow", [ms for each in strokes for ms in each.shadows], "ms")
    made = [each for chamber in chambers for each in chamber["strokes"][: SPLATS - 1]]
    lights = [max(each["lights"], default=0) for each in made if each["dropped"]]
    _span("light as the pocket comes home", lights, "ms")
    for n, name in enumerate(("opens", "loads")):
        _span(name, [100 * each["slow"][n] for each in chambers if each["slow"][n]], "%")


def main(first_seed: int, log: Path | None) -> None:
    lines = log.read_text().splitlines() if log and log.exists() else []
    chambers = [json.loads(line) for line in lines]
    # Evenly over the range, with both its ends. The hardest comes first.
    frictions = np.linspace(*FRICTION[::-1], CHAMBERS).tolist()
    for seed, friction in list(enumerate(frictions, first_seed))[len(chambers) :]:
        chambers.append(chamber := one_chamber(seed, friction))
        if log:
            with log.open("a") as file:
                print(json.dumps(chamber), file=file)
        strokes = (Stroke(**each) for each in chamber["strokes"])
        odd = [
            each for each in strokes if each.dropped != 1 or each.complaints or not each.truthful
        ]
        heading = f"{seed}: friction {friction:.2f}, fills {chamber['fills']}"
        print(heading, *odd, *chamber["fouls"], sep="\n  ", flush=True)
    report(chambers)


if __name__ == "__main__":
    given = sys.argv[1:]
    main(int(given[0]) if given else FIRST_SEED, Path(given[1]) if given[1:] else None)
