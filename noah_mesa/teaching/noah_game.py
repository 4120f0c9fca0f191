"""A trial of Noah's game, which also looks for stranded helpers and for promises to rest."""

import time
from typing import Any

from noah_mesa.agents.helper import Helper
from noah_mesa.agents.strategies.greedy import Greedy
from noah_mesa.core.code import Code
from noah_mesa.model.model import NoahModel
from noah_mesa.teaching import faults
from noah_mesa.teaching.game import Game
from noah_mesa.teaching.trials import SEED, NoahTrial

_BASELINE_HELPER_TURNS = 600
_HELPERS_WATCHED = 2
_IDLE = "No helper ever moved. Is the method called move, and does it return a point?"


class _Restless(Greedy):
    """It is asked in every turn, as a student's strategy is."""


class NoahGame(Game):
    trial: NoahTrial
    contract = ("__init__", "signal", "move", "choose", "rules_changed")

    @property
    def length(self) -> int:
        return self.trial.turns

    def baseline_seconds(self) -> float:
        """Judged by its opening."""
        model = NoahModel(scenario=self.trial.scenario, strategy=_Restless, seed=SEED)
        turns, started = _BASELINE_HELPER_TURNS // self.trial.helpers, time.thread_time()
        for _ in range(turns):
            model.step()
        return (time.thread_time() - started) / turns * self.length

    def play(self, strategy: Code) -> None:
        given: dict[str, Any] = {"strategy": strategy}
        if not self.rests:
            given["helper_class"] = self._watched_helper()
        model = NoahModel(scenario=self.trial.scenario, seed=SEED, **given)
        helpers = list(model.helpers)
        people = model.scheduler.people
        self.record.makes_promises = any(one.strategy.makes_promises() for one in people)
        for turn in range(self.trial.opening or model.turns):
            self.turn = turn
            model.step()
            self.end_turn(model, _hash_of_turn(model, helpers))
        if not any(helper.distance for helper in helpers):
            self.record.idleness = _IDLE
        if model.flooded:
            self.record.result = f"scored {model.score:,} of {self.trial.best_score:,}"
        if model.stranded:
            self.record.faults.append(faults.stranding(model))

    def _watched_helper(self) -> type:
        """It looks between one person and the next, since a note may be gone by the turn's end."""

        def look(model: Any, helper: int) -> None:
            if helper <= _HELPERS_WATCHED:
                self.look(model)

        class Watched(Helper):
            def __init__(self, model: Any, briefing: Any, *more: Any) -> None:
                look(model, briefing.id)
                super().__init__(model, briefing, *more)

            def signal(self) -> None:
                look(self.model, self.id)
                super().signal()

            def step(self) -> None:
                look(self.model, self.id)
                super().step()

        return Watched


def _hash_of_turn(model: NoahModel, helpers: list[Any]) -> int:
    flocks = tuple(animal.number for helper in helpers for animal in helper.flock)
    return hash((tuple(h.position for h in helpers), flocks, tuple(model.signals.values())))
