"""A trial of any other built-in model, played through its spec."""

import time
from pkgutil import resolve_name
from typing import Any

from noah_mesa.core.code import Code
from noah_mesa.core.errors import is_finite
from noah_mesa.core.scene import Marks, Scene
from noah_mesa.core.setup import Setup
from noah_mesa.core.simulation import Simulation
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
        simulation, started = self._started(self.spec.declared.baseline), time.thread_time()
        simulation.play()
        return max(0.25, (time.thread_time() - started) / simulation.played * self.length)

    def play(self, strategy: Code) -> None:
        parameter: Any = self.spec.parameters["strategy"]
        if strategy.make.act is resolve_name(parameter.base).act:
            self.record.idleness = _IDLE
        simulation, goal = self._started(strategy), str(self.spec.declared.goal)
        while simulation.model.running and self.turn < self.length:
            simulation.step()
            with self.stopwatch.paused():
                trace = self._hash_of_turn(simulation.scene())
            self.end_turn(simulation.model, trace)
            self.turn += 1
        if is_finite(value := simulation.outcomes().get(goal)):
            self.record.result = f"{goal} {value:,}"

    def _started(self, strategy: object) -> Simulation:
        values = Setup(self.spec).changed(self.trial.values | {"strategy": strategy}).arguments()
        return self.spec.simulation(self.spec, values, SEED, seeds_shared_dice=False)

    def _hash_of_turn(self, scene: Scene) -> int:
        marks = [one for one in scene.boards[0].layers if isinstance(one, Marks)]
        return hash(
            (*((*one.points, *one.values) for one in marks), *(g.value for g in scene.gauges))
        )
