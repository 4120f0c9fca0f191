"""A run of any Mesa model, whose moments are read from its space."""

from typing import Any

from noah_mesa.core.errors import is_finite
from noah_mesa.core.recorder import collector_of
from noah_mesa.core.spec import Spec
from noah_mesa.dashboard.any_model.choices import Choices
from noah_mesa.dashboard.any_model.moment import Moment, moment_of
from noah_mesa.dashboard.any_model.space import Space
from noah_mesa.dashboard.choose.source import ModelSource
from noah_mesa.dashboard.play.recording import Recording

_MESAS_OWN = ("steps", "time", "agent_id_counter")


class Game(Recording[Moment]):
    choices: Choices

    def __init__(self, choices: Choices, source: ModelSource) -> None:
        self._source = source
        self.reporters: dict[str, str] = {}
        self.space: Space | None = None
        super().__init__(choices, choices.steps, Moment.empty())

    def load(self) -> None:
        self.spec = self._source.load()

    def build(self) -> None:
        spec = self.spec
        values = {name: value for name, value in self.choices.values.items() if name in spec.own}
        self.model = model = spec.build(values, self.choices.seed)
        self.reporters = numbers_of(model, spec)
        spec.record(model, model_reporters=self.reporters)
        self.space = Space(model)

    def moment(self) -> Moment:
        assert self.space
        return moment_of(self.model, self.space, self.turn)


def numbers_of(model: Any, spec: Spec) -> dict[str, str]:
    """For a model that reports nothing: reporters of its attributes that are numbers."""
    if collector_of(model).model_reporters:
        return {}
    names = [name for name, value in vars(model).items() if is_finite(value) and name[0] != "_"]
    return {
        n: n for n in names if n not in (*spec.parameters, *_MESAS_OWN) and not spec.is_taken(n)
    }
