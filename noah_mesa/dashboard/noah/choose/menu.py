"""The code that a page may play: the strategies to choose from, and a changed game."""

from collections.abc import Mapping
from typing import Any, cast

from noah_mesa.core.code import Code
from noah_mesa.core.parameters import Parameter
from noah_mesa.core.spec import BoundSpec, Values, spec_of
from noah_mesa.dashboard.choose.menu import Menu
from noah_mesa.dashboard.choose.source import Source
from noah_mesa.model.parameters import STRATEGY
from noah_mesa.model.spec import NoahSpec


class StrategyMenu(Menu):
    def __init__(
        self, own: Mapping[str, object], spec: BoundSpec | None = None, values: Values | None = None
    ) -> None:
        """`values` are those that a changed game was started with, its classes among them."""
        super().__init__(STRATEGY, own, spec or spec_of())
        self._values = values or {}
        self.classes = {n: one for n, one in self._values.items() if isinstance(one, Source)}

    @property
    def spec(self) -> NoahSpec:
        return cast(NoahSpec, self.model.spec)

    @property
    def edits(self) -> int:
        return super().edits + sum(source.edits for source in self.classes.values())

    @property
    def is_changed(self) -> bool:
        return bool(self.model.spec.model or self.classes)

    def load_classes(self) -> dict[str, Code]:
        return {name: one.load(self.model.spec.model) for name, one in self.classes.items()}

    def first(self, parameter: Parameter) -> Any:
        return self._values.get(parameter.name, parameter.default)
