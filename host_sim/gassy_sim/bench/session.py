"""The bench itself: one toy, its pace, and the scenario or game that is playing on it."""

from contextlib import ExitStack
from dataclasses import replace

from greenlet import greenlet

from gassy_common.errors import UserError
from gassy_games import names
from gassy_games.gassy import GassyGame
from gassy_games.turns import GameError
from gassy_sim.bench import messages
from gassy_sim.bench.advice import OBSTRUCTIONS
from gassy_sim.bench.cable import Cable
from gassy_sim.bench.game import BenchGame
from gassy_sim.bench.hands import PROP, Hands
from gassy_sim.bench.lanes import Lanes
from gassy_sim.bench.live import LiveToy
from gassy_sim.bench.probe import Probe
from gassy_sim.bench.setup import Setup
from gassy_sim.bench.show import Show
from gassy_sim.bench.signs import Signs
from gassy_sim.chip.serial_port import SerialPort
from gassy_sim.clock import MS, SECOND
from gassy_sim.game_cow import check_settings
from gassy_sim.referee import Referee
from gassy_sim.scenario import reader
from gassy_sim.scenario.model import Scenario

STEP_MS = 10


class Bench:
    def __init__(self, setup: Setup, serial: SerialPort | None = None) -> None:
        self.speed = 1.0
        self.paused = False
        # What the user chose. A scenario brings its own, and leaves this as it was.
        self.chosen = setup
        self._serial = serial
        self._cleanup = ExitStack()
        self._start_again(setup)

    def _start_again(self, setup: Setup) -> None:
        self._new_toy(setup)
        self.chosen = setup
        self._games = 0
        Referee(self.toy)

    def _new_toy(self, setup: Setup) -> None:
        # First, so that the old toy is kept if this one is refused.
        toy = LiveToy(setup)
        self.close()
        self.toy = self._cleanup.enter_context(toy)
        self.probe = Probe(toy)
        self.lanes = Lanes(toy)
        self.signs = Signs(toy)
        self.cable = Cable(self._serial, toy) if self._serial else None
        self.table: BenchGame | None = None
        # The scenario that is playing, or that last played.
        self.show: Show | None = None
        self.hands = Hands(toy, self.signs)
        self._script: greenlet | None = None
        # As actions, so that the log and the recording have them.
        for fault in setup.built().faults:
            toy.do("fault", fault)

    def close(self) -> None:
        self._cleanup.close()

    @property
    def showing(self) -> bool:
        return self.show is not None and self.show.state == "playing"

    @property
    def playing(self) -> BenchGame | None:
        """The game, until it is won."""
        return self.table if self.table and not self.table.game.winners else None

    def pass_time(self, real_s: float) -> None:
        self.toy.advance(0 if self.paused else round(real_s * self.speed * SECOND))

    def serve_tool(self) -> None:
        if not self.cable:
            return
        self.cable.exchange()
        if self.cable.in_use:
            self.signs.met_tool = True
            self.toy.recording.stop("when a tool connected, as no scenario can hold what it does")
            # The rules are for her own program, under the settings that she was made with.
            self.probe.unlogged = {"foul", "console"}
        else:
            self.probe.unlogged.discard("console")

    def handle(self, message: messages.Message, page: object = None) -> None:
        """Raises UserError, with nothing changed, if it cannot be done."""
        try:
            self._handle(message, page)
        except (ValueError, GameError) as error:
            raise UserError(str(error)) from None

    def watch(self, scenario: Scenario) -> None:
        """Play a scenario on a new toy."""
        self._new_toy(self.chosen.for_scenario(scenario))
        self.paused = False
        self.show = Show(scenario, self.toy)
        self._script = self.toy.start(self.show.play)

    def forget_verdict(self) -> None:
        if not self.showing:
            self.show = None

    def saved(self, title: str = "") -> str:
        """The recording, as a scenario."""
        # A replay's expectations let all that is due happen first.
        self.toy.advance(0)
        return self.toy.recording.scenario(title)

    def let_go(self, page: object) -> None:
        self.hands.let_go(page, stepping=self.paused)

    def _handle(self, message: messages.Message, page: object) -> None:
        if isinstance(message, messages.Pace):
            self.speed, self.paused = message.speed, message.paused
        elif isinstance(message, messages.Restart):
            self._start_again(self.chosen.changed(message))
        elif message.type == "step":
            self.paused = True
            self.toy.advance(STEP_MS * MS)
        elif message.type == "tour":
            self.watch(reader.load(reader.TOUR))
        elif message.type == "stop":
            self._stop()
        elif message.type == "let_go":
            self.let_go(page)
        elif message.type == "unprop":
            self.let_go(PROP)
        elif self.showing:
            raise UserError("a scenario is playing. Stop it to take over.")
        elif isinstance(message, messages.Do):
            self._do(message.verb, message.value.strip())
        elif isinstance(message, messages.Play):
            self._start_game(message)
        elif isinstance(message, messages.Answer):
            if not self.table:
                raise UserError("no game is being played")
            self.table.answer(message.asked, message.choice)
        elif message.type == "unjam":
            self._unjam()
        else:
            self._take_tail(message.type, page)

    def _do(self, verb: str, value: str) -> None:
        if self.cable and verb == "program" and value.lower() != "ctrl-c":
            raise UserError("the emulated chip cannot be made to crash or hang")
        self.toy.do(verb, value)

    def _take_tail(self, how: str, page: object) -> None:
        if self.playing:
            if how == "hold":
                raise UserError("Her self-test drops a splat, so end the game first.")
            if self.playing.allows_lift():
                # However long a player holds it, so that no turn becomes a self-test.
                self.hands.take_turn()
        elif how == "grab":
            self.hands.grab(page)
        elif how == "prop":
            self.hands.grab(PROP)
        elif how == "hold":
            self.hands.hold()
        else:
            self.hands.lift()

    def _unjam(self) -> None:
        if self.toy.doors["flap"].pressed:
            raise UserError("open the flap first")
        for name in OBSTRUCTIONS:
            if name in self.toy.faults.active:
                self.toy.do("fix", name)

    def _start_game(self, message: messages.Play) -> None:
        chosen = self.chosen
        players = [names.visible(seat.name) for seat in message.players]
        check_settings(chosen.settings)
        seed = (chosen.seed + self._games) % 2**64
        game = GassyGame(players, seed)
        if self.toy.setup is not chosen:
            # With the first game's seed, she would moo and poo as she did in that.
            self._start_again(replace(chosen, seed=seed))
        self._stop()
        self.hands.take_away()
        self._games += 1
        bots = [seat.bot for seat in message.players]
        self.table = BenchGame(self.toy, self.signs, game, bots, seed)
        self._script = self.toy.start(self.table.play)

    def _stop(self) -> None:
        self.toy.cancel(self._script)
        self.table = self.show = None
