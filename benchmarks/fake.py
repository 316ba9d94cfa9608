"""The firmware on the fake processor: its timing, odds and energy, and the simulator's speed."""

import gc
import time
import tracemalloc
from collections import Counter
from collections.abc import Iterator

from benchmarks import cells
from benchmarks.figure import Figure
from benchmarks.lifts import ALWAYS_POO, LIFTS, Delays, timed_poo, top_up, worst
from gassy.settings import Settings
from gassy_sim.body import amplifier, beams, supply
from gassy_sim.body.parts import Parts
from gassy_sim.events import Event
from gassy_sim.toy import LIFT_MS, Toy

TARGETS = Delays(sound=40, splat=400, rest=800)
DRAWS = 100_000
# The briefest lift that counts, and a little over the briefest rest between two.
FLICK_MS, REARM_MS = 20, 210
# No rude noise is over by then, from the end of its lift.
SHORTEST_POO_MS = 600
FEW_LIFTS = 300
ROUNDS = 3
DAY_MS = 24 * 3600_000


def measure() -> Iterator[Figure]:
    with Toy(ALWAYS_POO) as toy:
        toy.wake()
        yield from worst([timed_poo(toy, number) for number in range(LIFTS)], TARGETS)
    yield from energy()
    yield from cells.measure()
    yield from speed()
    yield from odds(DRAWS)


def implied_percent(settings: Settings) -> float:
    """One poo in each run, and a run reaches its nth lift only after n - 1 moos by chance."""
    moo_chance = 1 - settings.poo_chance / 100
    return 100 / sum(moo_chance**moos for moos in range(settings.max_moos + 1))


def odds(draws: int) -> Iterator[Figure]:
    # Silent, so that a moo takes no time to sit through.
    with Toy(Settings({"volume": 0}), Parts(bounce_ms=0)) as toy:
        toy.wake()
        logged = _count_log(toy)
        while logged["lift"] < draws:
            top_up(toy)
            toy.lift(FLICK_MS)
            toy.wait(REARM_MS)
            while toy.busy:
                toy.wait(LIFT_MS)
        percent = 100 * toy.splats.table.total() / draws
    implied = implied_percent(toy.settings)
    yield Figure(f"Splats in {draws:,} draws", percent, "%", digits=2)
    yield Figure(
        f"Off the {implied:.2f}% that the settings imply", abs(percent - implied), "points", 1, 2
    )


def speed() -> Iterator[Figure]:
    # In turns, and the best of each, since whatever else the computer does can only add time.
    rounds = [(cpu_s(FEW_LIFTS), cpu_s(10 * FEW_LIFTS)) for _ in range(ROUNDS)]
    few_s, many_s = map(min, zip(*rounds, strict=True))
    yield Figure("Confirmed splats per second of CPU time", 10 * FEW_LIFTS / many_s)
    yield Figure("Ten times the lifts: time", many_s / few_s, "x", 12, 1)
    growth = _held_bytes(10 * FEW_LIFTS) / _held_bytes(FEW_LIFTS)
    yield Figure("Ten times the lifts: memory held", growth, "x", 1.1, 2)


def cpu_s(lifts: int) -> float:
    with Toy(ALWAYS_POO) as toy:
        toy.wake()
        start_s = time.process_time()
        _confirm_splats(toy, lifts)
        return time.process_time() - start_s


def energy() -> Iterator[Figure]:
    """Every lift is a poo, which costs more than a moo."""
    with Toy(ALWAYS_POO) as toy:
        cells.play_a_game(toy)
        game_mah = toy.supply.used_mah
        yield Figure(f"{LIFTS} poos in 5 minutes, then idling until off", game_mah, "mAh", 8, 2)
        toy.wait(DAY_MS)
        yield Figure("Drawn in the next 24 hours", toy.supply.used_mah - game_mah, "mAh", 0, 2)


def currents() -> str:
    """What the energy estimate rests on."""
    parts = Parts()
    return (
        f"Energy assumes, at {supply.RAIL_V:g} V: Pico {supply.PICO_MA} mA; amplifier "
        f"{amplifier.IDLE_MA} idle, {amplifier.PLAYING_MA} playing; emitters {beams.EMITTERS_MA};\n"
        f"servo {parts.idle_ma:g} idle, {parts.moving_ma:g} moving, {parts.stall_ma:g} starting; "
        f"{supply.EFFICIENCY:.0%} conversion from {parts.cells_v:g} V cells; no leakage."
    )


def _count_log(toy: Toy) -> Counter[str]:
    logged: Counter[str] = Counter()

    def count(event: Event) -> None:
        if event.kind == "log":
            logged[event.word] += 1

    toy.events.listeners.append(count)
    return logged


def _confirm_splats(toy: Toy, lifts: int) -> None:
    """Whole poos, sound and all: each lands on the table, and is logged by the firmware."""
    logged = _count_log(toy)
    for _ in range(lifts):
        top_up(toy)
        toy.lift()
        toy.wait(SHORTEST_POO_MS)
        while toy.busy:
            toy.wait(LIFT_MS)
    if not logged["splat"] == toy.splats.table.total() == lifts:
        raise RuntimeError(f"{lifts} lifts gave {logged['splat']} confirmed splats")


def _held_bytes(lifts: int) -> int:
    tracemalloc.start()
    try:
        with Toy(ALWAYS_POO) as toy:
            toy.wake()
            _confirm_splats(toy, lifts)
            # This also empties CPython's free lists, which would count as growth.
            gc.collect()
            return tracemalloc.get_traced_memory()[0]
    finally:
        tracemalloc.stop()
