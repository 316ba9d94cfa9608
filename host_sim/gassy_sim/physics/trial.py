"""Emptying one chamber with the real firmware, and what was seen of each stroke."""

from dataclasses import dataclass, field
from random import Random

from gassy.settings import Settings
from gassy_mechanics.sizes import SPLATS, Sizes
from gassy_sim.body.parts import TOLERANCES, Parts
from gassy_sim.body.slide import OPENS_ABOVE
from gassy_sim.clock import MS
from gassy_sim.events import Event
from gassy_sim.physics.build import Build, draw_build
from gassy_sim.physics.model import Floats
from gassy_sim.physics.table import Table
from gassy_sim.physics.toy import PhysicsToy
from gassy_sim.referee import Referee


@dataclass
class Stroke:
    """One lift of the tail, with splats in her. Times are in ms."""

    dropped: int = 0
    # Of those, how many came to rest behind her.
    behind: int = 0
    # Whether the gate got back to its rest.
    home: bool = True
    # Her own account: the splats that she counted, and any `jam` or `empty`.
    counted: int = 0
    complaints: list[str] = field(default_factory=list)
    # Whether a splat lay flat in the pocket as the tail went up, and once she had done.
    loaded: bool = True
    reloaded: bool = True
    # From the servo's first push to the drop beam's going dark.
    first: float | None = None
    # From the arm's passing the quick body's opening to the drop beam's going dark.
    fall: float | None = None
    shadows: list[float] = field(default_factory=list)
    # The stock beam's spells of light that ended, as the next splat dropped in.
    lights: list[float] = field(default_factory=list)

    @property
    def said_empty(self) -> bool:
        return "log empty" in self.complaints

    @property
    def truthful(self) -> bool:
        """She holds splats, so `empty` misleads, even if they hang above an empty pocket."""
        failed = not self.dropped or not self.home
        return (
            self.counted == self.dropped and bool(self.complaints) == failed and not self.said_empty
        )


class _Watcher:
    def __init__(self, toy: PhysicsToy) -> None:
        self.stroke = Stroke()
        self._toy = toy
        self._clear = toy.splats.beams_clear()
        self._pushed_ms: float | None = None
        self._opened_ms = self._dark_ms = self._light_ms = 0.0
        toy.events.listeners.append(self._on_event)
        toy.splats.listeners.append(self._on_beams)
        toy.servo.current_listeners.append(self._on_current)
        toy.slide.zone_listeners.append(self._on_zone)

    def _on_event(self, event: Event) -> None:
        if event.kind == "splat":
            self.stroke.dropped += 1
        elif event.kind == "log" and event.word == "splat":
            self.stroke.counted += int(event.value("count"))
        elif event.kind == "log" and event.word in ("jam", "empty"):
            self.stroke.complaints.append(str(event))

    def begin(self) -> Stroke:
        self.stroke, self._pushed_ms = Stroke(), None
        return self.stroke

    def _on_current(self) -> None:
        if self._pushed_ms is None and self._toy.servo.running:
            self._pushed_ms = self._toy.clock.now_us / MS

    def _on_zone(self) -> None:
        if self._toy.slide.position > OPENS_ABOVE:
            self._opened_ms = self._toy.clock.now_us / MS

    def _on_beams(self) -> None:
        now_ms, stroke = self._toy.clock.now_us / MS, self.stroke
        (drop_was, stock_was), (drop, stock) = self._clear, self._toy.splats.beams_clear()
        self._clear = drop, stock
        if drop_was and not drop:
            self._dark_ms = now_ms
            if stroke.first is None and self._pushed_ms is not None:
                stroke.first = now_ms - self._pushed_ms
            if self._toy.slide.zone == "chute" and stroke.fall is None:
                stroke.fall = now_ms - self._opened_ms
        elif drop and not drop_was:
            stroke.shadows.append(now_ms - self._dark_ms)
        if stock and not stock_was:
            self._light_ms = now_ms
        elif stock_was and not stock:
            stroke.lights.append(now_ms - self._light_ms)


def draw_toy(seed: int, sizes: Sizes) -> tuple[Build, Parts]:
    rng = Random(f"physics {seed}")
    build = draw_build(rng, sizes)
    servo = rng.choice(("analogue", "digital"))
    travel_ms = rng.uniform(*TOLERANCES["travel_ms"])
    return build, Parts.model_validate({"servo": servo, "travel_ms": travel_ms})


def empty_chamber(
    build: Build, parts: Parts, seed: int, poses: Floats | None = None
) -> tuple[list[Stroke], list[Event]]:
    """Returns the strokes and the referee's fouls.

    After `empty`, a child just lifts again. A hand clears a jam, or a second failure running.
    """
    strokes: list[Stroke] = []
    with PhysicsToy(Settings({"poo_chance": 100}), parts, seed, build=build) as toy:
        referee, watcher = Referee(toy), _Watcher(toy)
        splats, table = toy.physics_splats, Table(build)
        if poses is not None:
            splats.lay(poses)
        toy.wake()
        while toy.splats.held and len(strokes) < 2 * SPLATS:
            stroke = watcher.begin()
            stroke.loaded = bool(splats.pocket)
            toy.lift()
            toy.settle()
            stroke.reloaded = bool(splats.pocket)
            stroke.home = build.sizes.tongue_tip + toy.world.slide_mm < -build.sizes.radius
            while splats.flights:
                stroke.behind += table.is_behind_her(table.rest(*splats.flights.pop()))
            again = bool(strokes and strokes[-1].complaints)
            strokes.append(stroke)
            watcher.begin()
            if stroke.complaints and (again or not stroke.said_empty):
                _restack(toy)
    return strokes, referee.fouls


def _restack(toy: PhysicsToy) -> None:
    for door in toy.doors.values():
        door.press(False)
    toy.wait(1000)
    toy.splats.fill(toy.splats.pocket + toy.splats.stack)
    for door in toy.doors.values():
        door.press(True)
    toy.wait(1500)
    toy.settle()
