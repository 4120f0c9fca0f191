"""The code that a page may play: the strategies to choose from, and a changed game."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from agents.checks import CodeError, InputError, unknown
from agents.strategies import BUILT_IN
from noah_mesa.core.code import Code
from noah_mesa.core.parameters import Parameter, settings_of
from noah_mesa.core.spec import Spec, Values, spec_of
from noah_mesa.dashboard.choose.source import ModelSource, Source
from noah_mesa.model.parameters import STRATEGY


class StrategyMenu:
    """The built-in ones, and those given at launch. The browser only ever picks a name of these."""

    def __init__(
        self, own: Mapping[str, object], spec: Spec | None = None, values: Values | None = None
    ) -> None:
        """`values` are those that a changed game was started with, its classes among them."""
        given = {name: name for name in BUILT_IN} | dict(own)
        self._sources = {
            name: one if isinstance(one, Source) else Source(STRATEGY, one)
            for name, one in given.items()
        }
        self.names = list(given)
        self.model, self._values = ModelSource(spec or spec_of()), values or {}
        self.classes = {n: one for n, one in self._values.items() if isinstance(one, Source)}

    @property
    def loads(self) -> int:
        return self.model.loads + sum(source.loads for source in self._sources.values())

    @property
    def edits(self) -> int:
        sources = [*self._sources.values(), *self.classes.values()]
        return self.model.edits + sum(source.edits for source in sources)

    @property
    def is_changed(self) -> bool:
        return bool(self.model.spec.model or self.classes)

    def checked(self, name: object) -> str:
        if name not in self.names:
            raise InputError("strategy", unknown("a strategy of this dashboard", name, self.names))
        return str(name)

    def load(self, name: str) -> Code:
        """Afresh, so that an edit counts."""
        return replace(self._sources[self.checked(name)].load(self.model.spec.model), name=name)

    def load_classes(self) -> dict[str, Code]:
        return {name: one.load(self.model.spec.model) for name, one in self.classes.items()}

    def latest(self, name: str) -> Code | None:
        """It is None for a file that has never loaded."""
        code = self._sources[self.checked(name)].latest()
        return code and replace(code, name=name)

    def settings(self, name: str) -> dict[str, Parameter]:
        try:
            return settings_of(code) if (code := self.latest(name)) else {}
        except (InputError, CodeError):  # its game will say what is wrong
            return {}

    def first(self, parameter: Parameter) -> Any:
        return self._values.get(parameter.name, parameter.default)
