"""A trial of any other built-in model, played through its spec."""

import time
from pkgutil import resolve_name
from typing import Any

from noah_mesa.core.code import Code
from noah_mesa.core.errors import is_finite
from noah_mesa.core.scene import Marks
from noah_mesa.core.setup import Setup
from noah_mesa.teaching.game import Game
from noah_mesa.teaching.trials import SEED, SpecTrial

_IDLE = "Your class has no act() of its own, so it does nothing. Is the method called act?"


class SpecGame(Game):
    trial: SpecTrial

    @property
    def length(self) -> int:
        return self.spec.length(self.trial.values) or 1

    def baseline_seconds(self) -> float:
        """Its run may end early. And where it hardly lives, another strategy may well thrive."""
        model, started = self._built(self.spec.baseline), time.thread_time()
        self.spec.play(model, None)
        return max(0.25, (time.thread_time() - started) / model.steps * self.length)

    def play(self, strategy: Code) -> None:
        parameter: Any = self.spec.parameters["strategy"]
        if strategy.make.act is resolve_name(parameter.base).act:
            self.record.idleness = _IDLE
        model = self._built(strategy)
        while model.running and self.turn < self.length:
            self.spec.play(model, 1)
            with self.stopwatch.paused():
                trace = self._hash_of_turn(model)
            self.end_turn(model, trace)
            self.turn += 1
        if is_finite(value := self.spec.measure(model).get(str(self.spec.goal))):
            self.record.result = f"{self.spec.goal} {value:,}"

    def _built(self, strategy: object) -> Any:
        values = Setup(self.spec).changed(self.trial.values | {"strategy": strategy}).arguments()
        model = self.spec.build(values, SEED)
        self.spec.record(model)
        return model

    def _hash_of_turn(self, model: Any) -> int:
        scene = self.spec.scene(model)
        assert scene
        marks = [one for one in scene.boards[0].layers if isinstance(one, Marks)]
        return hash(
            (*((*one.points, *one.values) for one in marks), *(g.value for g in scene.gauges))
        )
