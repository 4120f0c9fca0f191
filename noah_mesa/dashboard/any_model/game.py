"""Any Mesa model, with what the dashboard remembers of it. Remembering never changes the run."""

from collections.abc import Mapping
from typing import Any

from noah_mesa.core.errors import is_finite
from noah_mesa.core.recorder import collector_of
from noah_mesa.core.spec import Spec
from noah_mesa.dashboard.any_model.choices import Choices
from noah_mesa.dashboard.any_model.moment import Moment, moment_of
from noah_mesa.dashboard.any_model.space import Space
from noah_mesa.dashboard.choose.source import ModelSource
from noah_mesa.dashboard.play.dice import SharedDice
from noah_mesa.dashboard.play.faults import explained
from noah_mesa.dashboard.play.history import History
from noah_mesa.dashboard.views.series import Curves, curves

_MESAS_OWN = ("steps", "time", "agent_id_counter")


class Game:
    def __init__(self, choices: Choices, source: ModelSource) -> None:
        self.choices, self.failure, self.turn = choices, "", 0
        self.history: History[Moment] = History(choices.steps)
        self.model: Any = None
        self.reporters: dict[str, str] = {}
        self.space: Space | None = None
        self._now, self._dice = Moment.empty(), SharedDice(choices.seed)
        self._reported: dict[str, list[Any]] = {}  # a value for each step, from 0
        try:
            self._spec = source.load()
            self._dice.call(self._build)
        except (Exception, SystemExit) as error:  # tell the page, or it would just seem frozen
            self.failure, self.model = explained(error), None
        self.history.add(self._now)

    @property
    def over(self) -> bool:
        return bool(self.failure) or not self.model.running or self.turn >= self.choices.steps

    @property
    def tables(self) -> Mapping[str, Any]:
        return self._spec.tables(self.model) if self.model else {}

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
        if self._now.turn < self.turn and self.space:
            self._now = moment_of(self.model, self.space, self.turn)
        return self._now

    def curves(self, turn: int) -> Curves:
        return curves(range(self.turn + 1), self._reported, min(turn, self.turn) + 1)

    def reported(self, turn: int) -> dict[str, Any]:
        """The latest that was collected by then."""
        rows = range(min(turn, self.turn), -1, -1)
        return {
            name: next((values[row] for row in rows if values[row] is not None), None)
            for name, values in self._reported.items()
        }

    def _build(self) -> None:
        spec = self._spec
        values = {name: value for name, value in self.choices.values.items() if name in spec.own}
        self.model = model = spec.build(values, self.choices.seed)
        self.reporters = numbers_of(model, spec)
        spec.record(model, model_reporters=self.reporters)
        self.space = Space(model)
        self._now = moment_of(model, self.space, 0)
        self._report(0)

    def _play(self) -> None:
        self._spec.play(self.model, steps=1)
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


def numbers_of(model: Any, spec: Spec) -> dict[str, str]:
    """For a model that reports nothing: reporters of its attributes that are numbers."""
    if collector_of(model).model_reporters:
        return {}
    names = [name for name, value in vars(model).items() if is_finite(value) and name[0] != "_"]
    return {
        n: n for n in names if n not in (*spec.parameters, *_MESAS_OWN) and not spec.is_taken(n)
    }
