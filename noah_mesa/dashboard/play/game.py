"""A model, with what the dashboard remembers of it. Remembering never changes the game."""

import logging
from collections import deque
from itertools import chain

import numpy as np

from agents.checks import InputError
from agents.strategy import Strategy, StrategyError
from noah_mesa.dashboard.choose.choices import Choices
from noah_mesa.dashboard.choose.menu import StrategyMenu
from noah_mesa.dashboard.play.faults import explained
from noah_mesa.dashboard.play.ground import Ground
from noah_mesa.dashboard.play.history import History
from noah_mesa.dashboard.play.knowledge import Memory
from noah_mesa.dashboard.play.moment import Moment, moment_of
from noah_mesa.dashboard.play.steering import Steered
from noah_mesa.model.compiled import Array
from noah_mesa.model.model import NoahModel
from noah_mesa.model.summary import shares

_TRAIL_POINTS = 30
_TRAIL_SHARE = 0.3  # of the map's width
_TRACK_ROWS = 200_000


class Game:
    def __init__(self, choices: Choices, menu: StrategyMenu) -> None:
        self.choices = choices
        self.failure = ""
        self.model = model = self._new_model(menu)
        self.people = list(model.scheduler.people)
        self.first_rain = model.turns - model.rules.rain_warning  # the turn
        self.history = History(model.turns)
        self.ground = Ground(model.rules)
        self.memory = Memory(model, self.people)
        self.steered: Steered | None = None
        self.repeats = True

        length = _TRAIL_SHARE * model.rules.map_size / model.rules.speed
        self._trail_every = max(1, round(length / _TRAIL_POINTS))
        self._positions = self._positions_now()
        self._trails = deque([self._positions], _TRAIL_POINTS)
        self._now: Moment | None = None
        self._first_shares = shares(model)
        self.history.add(self.at(0))

    @property
    def over(self) -> bool:
        return self.model.flooded or bool(self.failure)

    def step(self) -> None:
        model, turn = self.model, self.model.turn
        if self.over:
            return
        try:
            model.step()
        except Exception as error:  # tell the page, or it would just seem frozen
            self._fail(error)
            return
        if self.steered:
            self.repeats = False
            self.steered.end_turn()
        self.ground.look_from(self._positions, turn)
        self.memory.add(turn)
        self._positions, self._now = self._positions_now(), None
        if model.turn % self._trail_every == 0:
            self._trails.append(self._positions)
        if self.history.wants(model.turn):
            self.history.add(self.at(model.turn))

    def at(self, turn: int) -> Moment:
        """The present, or the nearest that the history has to an earlier turn."""
        if turn < self.model.turn:
            return self.history.at(turn)
        if self._now is None:
            self._now = moment_of(self.model, self.people, [*self._trails, self._positions])
        return self._now

    def share(self, column: str, turn: int) -> float:
        """One that a what-if measures, before this turn is played."""
        if turn == 0:
            return self._first_shares[column]
        return float(self.model.game_collector.model_vars[column][turn - 1])

    def steer(self, helper: int | None) -> None:
        if self.steered:
            self.steered.hand_back()
        chosen = [one for one in self.model.helpers if one.id == helper]
        self.steered = Steered(chosen[0]) if chosen else None

    def _new_model(self, menu: StrategyMenu) -> NoahModel:
        choices = self.choices
        try:
            strategy = menu.load(choices.strategy).make
            known = menu.settings(choices.strategy)  # an edit may have removed one
            return NoahModel(
                scenario=choices.scenario,
                strategy=strategy,
                settings={name: value for name, value in choices.settings.items() if name in known},
                seed=choices.seed,
                track_every=choices.scenario.track_interval(_TRACK_ROWS),
            )
        except (InputError, StrategyError) as error:
            self._fail(error)
            # The world can still be looked at while the strategy is mended.
            return NoahModel(scenario=choices.scenario, strategy=Strategy, seed=choices.seed)

    def _fail(self, error: Exception) -> None:
        if not isinstance(error, InputError | StrategyError):
            logging.getLogger(__name__).error("the game broke off", exc_info=error)
        self.failure = explained(error) or type(error).__name__

    def _positions_now(self) -> Array:
        points = chain.from_iterable([person.position for person in self.people])
        return np.fromiter(points, float).reshape(-1, 2)
