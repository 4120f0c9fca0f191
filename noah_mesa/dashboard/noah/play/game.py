"""A model, with what the dashboard remembers of it. Remembering never changes the game."""

from bisect import bisect_left
from collections import deque
from collections.abc import Callable, Collection, Iterable
from math import floor

import numpy as np

from noah_mesa.agents.checks import InputError
from noah_mesa.agents.compiler import Array
from noah_mesa.agents.geometry import Cell
from noah_mesa.agents.person import Person
from noah_mesa.agents.strategies import BUILT_IN
from noah_mesa.agents.strategy import Strategy
from noah_mesa.core.changes import CHANGE_LIST
from noah_mesa.core.declaration import Spec
from noah_mesa.core.errors import as_sentence
from noah_mesa.core.setup import Setup
from noah_mesa.core.simulation import Simulation
from noah_mesa.core.tables import Tables
from noah_mesa.dashboard.choose.choices import Choices
from noah_mesa.dashboard.noah.choose.world import scenario_in
from noah_mesa.dashboard.noah.play.ground import Ground
from noah_mesa.dashboard.noah.play.knowledge import Memory
from noah_mesa.dashboard.noah.play.moment import Laws, Moment, moment_of
from noah_mesa.dashboard.noah.play.steering import Order, Steering, run_folder
from noah_mesa.dashboard.noah.play.thoughts import NoteLog
from noah_mesa.dashboard.panels import set_by_model
from noah_mesa.dashboard.play.dice import SharedDice
from noah_mesa.dashboard.play.faults import explained
from noah_mesa.dashboard.play.history import History
from noah_mesa.dashboard.play.watchdog import CALLERS
from noah_mesa.dashboard.views.series import Curves, curves
from noah_mesa.model.model import NoahModel
from noah_mesa.model.outcomes import TURN_REPORTERS
from noah_mesa.model.parameters import values_in
from noah_mesa.model.spec import CLASSES
from noah_mesa.model.steering import Steered
from noah_mesa.model.what_ifs import WHAT_IFS

_TRAIL_POINTS = 30
_TRAIL_SHARE = 0.3  # of the map's width
_TRACK_ROWS = 200_000
MOST_ROWS = 500_000  # of notes, and of signals

CALLERS.add(Person._ask.__code__)  # all of a strategy's code runs under it


class Game:
    def __init__(self, choices: Choices, setup: Callable[[], Setup]) -> None:
        self.choices = choices
        self.failure = ""
        self.notices: list[str] = []
        self.reporters: dict[str, str] = {}
        self.declared = Spec()
        self.is_changed, self.dice = False, SharedDice(choices.seed)
        self.simulation: Simulation | None = None
        self._is_ours = True  # all of its code
        self.model = model = self._new_model(setup)
        self.people = list(model.scheduler.people)
        self.charts = [person.strategy.briefing.chart for person in self.people]
        self.first_rain = model.turns - model.rules.rain_warning  # the turn
        self.history: History[Moment] = History(model.turns)
        self.ground = Ground(model.rules)
        self.memory = Memory(model, self.people)
        self.steering = Steering(model)

        length = _TRAIL_SHARE * model.rules.map_size / model.rules.speed
        self._trail_every = max(1, round(length / _TRAIL_POINTS))
        self._rows = np.array([person.walker_row for person in self.people], int)
        self._positions = self._positions_now()
        self._trails = deque([self._positions], _TRAIL_POINTS)
        self._note_log = NoteLog(self.people, self._positions)
        self._enrolled = len(model.grid.walkers.people)
        self._lookers, self._laws = 0, Laws.of(model)
        self.y_down = bool(self._laws.backdrop and self._laws.backdrop.y_down)
        self._now: Moment | None = None
        self.history.add(self.at(0))

    @property
    def over(self) -> bool:
        return not self.model.running or bool(self.failure)

    @property
    def turn(self) -> int:
        return self.model.turn

    @property
    def steered(self) -> Steered | None:
        return self.steering.steered

    @property
    def repeats(self) -> bool:
        """From its seed and its changes alone."""
        return not self.steering.orders

    @property
    def tables(self) -> Tables:
        return self.model.tables

    def own_curves(self, turn: int, also: Collection[str] = ()) -> Curves:
        """Of a changed game's own reporters, before this turn, and as its table of turns has it."""
        ours, own = self.model.game_collector.model_vars, self.model.own_collector
        usual = {*TURN_REPORTERS, *(name for one in WHAT_IFS for name in one.shares)}
        usual -= {*also}
        sources = [(ours["turn"], {name: one for name, one in ours.items() if name not in usual})]
        if own:
            theirs = own.theirs.model_vars.items()
            sources.append((own.turns, {f"{n}_own" if n in ours else n: one for n, one in theirs}))
        found: Curves = {}
        for turns, columns in sources:
            for name, points in curves(turns, columns, bisect_left(turns, turn)).items():
                found[name] = [point for point in dict(points).items() if point[0] >= 0]
            if not turn:  # so that the chart has its place from the start
                found |= {name: [] for name in columns}
        return found

    def step(self) -> None:
        model, turn = self.model, self.model.turn
        if self.over:
            return
        self.steering.begin_turn()
        try:
            if self.simulation and not self._is_ours:
                self.dice.call(self.simulation.step)
                told = map(as_sentence, self.simulation.notices_of_seeds)
                self.notices = list(dict.fromkeys([*self.notices, *told]))
            else:  # ours never draws from the shared dice, and lending those takes time
                model.step()
            if model.turn == turn and model.running:
                raise InputError("step", "played no turn. Have it call super().step()")
        except (Exception, SystemExit) as error:  # tell the page, or it would just seem frozen
            self.failure = explained(error)
            return
        self.steering.end_turn()
        self.ground.look_from(self._positions, self._laws.rules.sight, turn)
        self._note_log.add(turn, self._positions, model.grid.walkers.stirred)
        self._positions, self._now = self._positions_now(), None
        self.memory.add(turn, self._positions)
        self._close_full_tables(turn)
        if model.turn % self._trail_every == 0:
            self._trails.append(self._positions)
        self._lookers = len(self.people)
        if model.running and self.simulation and self.simulation.schedule.is_due:
            self._make_due_changes()
            self._positions = self._positions_now()
        self._take_in()
        if self.history.wants(model.turn):
            self.history.add(self.at(model.turn))

    def at(self, turn: int) -> Moment:
        """The present, or the nearest that the history has to an earlier turn."""
        if turn < self.model.turn:
            return self.history.at(turn)
        if self._now is None:
            trails = [*self._trails, self._positions]
            people = self.people, self._lookers, self.charts
            self._now = moment_of(self.model, self._laws, *people, trails, self._note_log)
        return self._now

    def share(self, column: str, turn: int) -> float | None:
        """One that a what-if measures, before this turn is played. It is None while that is off."""
        found = self.model.game_collector.model_vars[column][turn - 1] if turn else None
        return None if found is None else float(found)

    def steer(self, helper: int | None) -> None:
        self.steering.take(helper)

    @property
    def script(self) -> dict[int, Order]:
        return self.steering.orders

    def follow(self, script: dict[int, Order] | None) -> None:
        self.steering.follow(script)

    def watch(self, steps: Iterable[int]) -> None:
        if self.simulation:
            self.simulation.schedule.watch(steps)
            self._make_due_changes()

    def look_again(self) -> None:
        self._positions, self._now = self._positions_now(), None
        self._take_in()
        self.history.retake(self.at(self.turn))

    def agrees_with(self, other: "Game", turn: int) -> bool:
        return self.at(turn).fingerprint == other.at(turn).fingerprint

    def cell_at(self, x: float, y: float) -> Cell:
        """Its map sends km."""
        return floor(x), floor(y)

    def archive(self) -> Callable[[], bytes]:
        """What makes a zipped run folder of the game so far. That takes a while."""
        places = self.turn, [one.position for one in self.model.helpers]
        orders, seed = dict(self.steering.orders), self.choices.seed
        made = {CHANGE_LIST.name: self.simulation and self.simulation.schedule.lines}
        return lambda: run_folder(self._setup().changed(made), seed, orders, *places)

    def _new_model(self, setup: Callable[[], Setup]) -> NoahModel:
        scenario, seed = scenario_in(self.choices), self.choices.seed
        try:
            loaded = setup()
            self._setup = setup
            self.declared, values = loaded.spec.declared, loaded.arguments()
            self.is_changed = bool(loaded.spec.model or values.keys() & {*CLASSES})
            simulation = self.dice.call(loaded.spec.start, values, seed)
            model: NoahModel = simulation.model
            self._is_ours = not self.is_changed and values["strategy"].make in BUILT_IN.values()
            every = scenario.track_interval(_TRACK_ROWS)
            simulation.record(track_every=every, keep_tables=simulation.tables_on_request())
            simulation.schedule.watch(one.step for one in self.choices.changes)
            self.dice.call(simulation.schedule.make_due)
        except (Exception, SystemExit) as error:
            self.failure = explained(error)
            # The world can still be looked at while the code is mended.
            return NoahModel(scenario=scenario, strategy=Strategy, seed=seed)
        self.simulation = simulation
        played, asked = values_in(model.scenario), values_in(scenario)
        own = {name: played[name] for name in asked if asked[name] not in (None, played[name])}
        self.notices = set_by_model(own | simulation.passed_on())
        return model

    def _make_due_changes(self) -> None:
        assert self.simulation
        try:
            self.dice.call(self.simulation.schedule.make_due)
        except (Exception, SystemExit) as error:
            self.failure = explained(error)

    def _take_in(self) -> None:
        """New rules and new helpers, which a change or a changed game may have brought."""
        model = self.model
        if model.rules is not self._laws.rules:
            self._laws = Laws.of(model)
            self.charts = [person.strategy.briefing.chart for person in self.people]
        if not (new := model.grid.walkers.people[self._enrolled :]):
            return
        self.people += new
        self._enrolled += len(new)
        self.charts += [person.strategy.briefing.chart for person in new]
        self._rows = np.array([person.walker_row for person in self.people], int)
        self._positions = self._positions_now()
        starts = self._positions[-len(new) :]
        self._trails = deque((np.vstack([one, starts]) for one in self._trails), _TRAIL_POINTS)
        self.memory.take_in()
        self._note_log.take_in(model.turn - 1, self._positions)

    def _positions_now(self) -> Array:
        column = self.model.grid.walkers.column
        return np.array((column("x"), column("y"))).T.take(self._rows, axis=0)

    def _close_full_tables(self, turn: int) -> None:
        """Nobody has asked for these, so their size must not end the game."""
        for name, transcript in self.model.game_collector.transcripts.items():
            if transcript.is_open and transcript.rows > MOST_ROWS:
                transcript.is_open = False
                notice = f"The table of {name} is full, so its download ends with turn {turn:,}."
                self.notices = [*self.notices, notice]
