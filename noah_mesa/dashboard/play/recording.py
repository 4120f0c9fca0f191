"""A model that is played through its spec, with what the dashboard remembers of it.

Remembering never changes the run.
"""

from collections.abc import Mapping
from typing import Any, Generic

from noah_mesa.core.spec import Spec
from noah_mesa.dashboard.play.dice import SharedDice
from noah_mesa.dashboard.play.faults import explained
from noah_mesa.dashboard.play.history import History, Moment
from noah_mesa.dashboard.views.series import MOST_CURVES, Curves, curves


class Recording(Generic[Moment]):
    """A subclass must give `load`, `build` and `moment`."""

    spec: Spec

    def __init__(self, choices: Any, steps: int, empty: Moment) -> None:
        """`empty` is shown if the model cannot be built."""
        self.choices, self.steps, self.failure, self.turn = choices, steps, "", 0
        self.history: History[Moment] = History(steps)
        self.model: Any = None
        self._now, self._dice = empty, SharedDice(choices.seed)
        self._reported: dict[str, list[Any]] = {}  # a value for each step, from 0
        try:
            self.load()
            self._dice.call(self._start)
        except (Exception, SystemExit) as error:  # tell the page, or it would just seem frozen
            self.failure, self.model = explained(error), None
        self.history.add(self._now)

    def load(self) -> None:
        """Read the code afresh, and set `spec`."""
        raise NotImplementedError

    def build(self) -> None:
        """Set `model`, and have the spec record it."""
        raise NotImplementedError

    def moment(self) -> Moment:
        """The model's present state, copied out of it."""
        raise NotImplementedError

    @property
    def over(self) -> bool:
        return bool(self.failure) or not self.model.running or self.turn >= self.steps

    @property
    def tables(self) -> Mapping[str, Any]:
        return self.spec.tables(self.model) if self.model else {}

    def step(self) -> None:
        if self.over:
            return
        try:
            self._dice.call(self._play)
        except (Exception, SystemExit) as error:
            self.failure = explained(error)

    def at(self, turn: int) -> Moment:
        """The present, or the nearest that the history has to an earlier step."""
        if turn < self.turn:
            return self.history.at(turn)
        if self._now.turn < self.turn:
            self._now = self.moment()
        return self._now

    def curves(self, turn: int, most: int = MOST_CURVES) -> Curves:
        return curves(range(self.turn + 1), self._reported, min(turn, self.turn) + 1, most)

    def reported(self, turn: int) -> dict[str, Any]:
        """The latest that was collected by then."""
        rows = range(min(turn, self.turn), -1, -1)
        return {
            name: next((values[row] for row in rows if values[row] is not None), None)
            for name, values in self._reported.items()
        }

    def _start(self) -> None:
        self.build()
        self._now = self.moment()
        self._report(0)

    def _play(self) -> None:
        self.spec.play(self.model, steps=1)
        self._report(self.turn + 1)
        self.turn += 1
        if self.history.wants(self.turn):
            self.history.add(self.at(self.turn))

    def _report(self, turn: int) -> None:
        """From what the model has collected. To call its reporters once more might change it."""
        for step, values in self.model.noah_recorder.collected_since(max(0, turn - 1)).items():
            for name, value in values.items():
                column = self._reported.setdefault(name, [])
                column += [None] * (turn + 1 - len(column))
                column[step] = value
        for column in self._reported.values():
            column += [None] * (turn + 1 - len(column))
