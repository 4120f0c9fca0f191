"""A simulation, with what the dashboard remembers of it. Remembering never changes the run."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from noah_mesa.core.declaration import Charts, Spec
from noah_mesa.core.errors import as_sentence
from noah_mesa.core.recorder import Column
from noah_mesa.core.scene import Marks, Raster, Scene
from noah_mesa.core.setup import Setup
from noah_mesa.core.simulation import Simulation
from noah_mesa.core.things import fingerprint_of, is_plain
from noah_mesa.dashboard.choose.choices import Choices
from noah_mesa.dashboard.limits import STEPS
from noah_mesa.dashboard.panels import reporters_for, set_by_model
from noah_mesa.dashboard.play.dice import SharedDice
from noah_mesa.dashboard.play.faults import explained
from noah_mesa.dashboard.play.history import History


@dataclass(frozen=True, eq=False)
class Moment:
    turn: int
    scene: Scene

    @property
    def fingerprint(self) -> str:
        return fingerprint_of(self.scene)

    @property
    def size(self) -> int:
        """In bytes, roughly."""
        layers = [layer for board in self.scene.boards for layer in board.layers]
        numbers = sum(np.size(one.values) for one in layers if isinstance(one, Marks | Raster))
        points = sum(len(getattr(one, "points", ())) for one in layers)
        facts = sum(len(one.ids) * (1 + len(one.facts)) for one in self.scene.things)
        return 500 + 300 * len(layers) + 8 * numbers + 40 * points + 16 * facts


class Game:
    script = None

    def __init__(self, choices: Choices, setup: Callable[[], Setup]) -> None:
        """`setup` loads the code, which may fail."""
        self.choices, self.steps, self.failure, self.turn = choices, choices.steps or STEPS, "", 0
        self.simulation: Simulation | None = None
        self.declared = Spec()
        self.charts: Charts = []
        self.reporters: dict[str, str] = {}  # of ours, for a model that has none
        self.notices: list[str] = []
        self._now, self.dice = Moment(0, Scene([])), SharedDice(choices.seed)
        try:
            loaded = setup()
            self.dice.call(self._start, loaded, loaded.arguments())
        except (Exception, SystemExit) as error:  # tell the page, or it would just seem frozen
            self.failure = explained(error)
        self.history: History[Moment] = History(self.steps)
        self.history.add(self._now)

    @property
    def over(self) -> bool:
        return bool(self.failure) or self.has_stopped or self.turn >= self.steps

    @property
    def has_stopped(self) -> bool:
        return not (self.simulation and self.simulation.model.running)

    @property
    def tables(self) -> Mapping[str, pd.DataFrame]:
        return self.simulation.tables() if self.simulation else {}

    def follow(self, script: None) -> None:
        """Nobody steers in it."""

    def watch(self, steps: Iterable[int]) -> None:
        if self.simulation:
            self.simulation.schedule.watch(steps)
            self.dice.call(self.simulation.schedule.make_due)

    def look_again(self) -> None:
        self._now = replace(self._now, turn=-1)
        self.history.retake(self.at(self.turn))

    def agrees_with(self, other: "Game", turn: int) -> bool:
        """A model may have no agents, and only numbers."""
        ours, theirs = ((one.at(turn).fingerprint, one.reported(turn)) for one in (self, other))
        repeats = self.simulation.spec.repeats if self.simulation else bool
        names = [name for name, value in ours[1].items() if is_plain(value) and repeats(name)]
        return ours[0] == theirs[0] and all(str(ours[1][n]) == str(theirs[1].get(n)) for n in names)

    def cell_at(self, x: float, y: float) -> object:
        return self.simulation and self.simulation.cell_at(x, y)

    def reported(self, turn: int) -> dict[str, Any]:
        """The latest that was collected by then."""
        columns = self.columns().items()
        rows = ((name, values, bisect_right(turns, turn)) for name, (turns, values) in columns)
        return {name: values[count - 1] for name, values, count in rows if count}

    def columns(self) -> dict[str, Column]:
        return self.simulation.recorder.columns() if self.simulation else {}

    def step(self) -> None:
        if not self.over:
            try:
                self.dice.call(self._play)
            except (Exception, SystemExit) as error:
                self.failure = explained(error)

    def at(self, turn: int) -> Moment:
        """The present, or the nearest that it has to an earlier step."""
        if turn < self.turn:
            return self.history.at(turn)
        if self._now.turn < self.turn and self.simulation and not self.failure:
            try:
                self._now = Moment(self.turn, self.simulation.scene())
            except Exception as error:
                self.failure = explained(error)
        return self._now

    def _start(self, setup: Setup, values: dict[str, object]) -> None:
        self.declared, self.steps = setup.spec.declared, setup.spec.length(values) or STEPS
        self.notices = list(map(as_sentence, setup.spec.model.remarks if setup.spec.model else ()))
        simulation = setup.spec.start(values, self.choices.seed)
        self.notices += set_by_model(simulation.passed_on())
        self.reporters = reporters_for(simulation)
        simulation.record(model_reporters=simulation.numbers())
        self.simulation, self.charts = simulation, simulation.charts()
        simulation.schedule.watch(one.step for one in self.choices.changes)
        simulation.schedule.make_due()
        self._now = Moment(0, simulation.scene())

    def _play(self) -> None:
        assert self.simulation
        self.simulation.step()
        self.turn += 1
        if not self.over:
            self.simulation.schedule.make_due()
        if self.history.wants(self.turn):
            self._now = Moment(self.turn, self.simulation.scene())
            self.history.add(self._now)
        if self.over:
            self.simulation.finish()
