"""The strategies that a page may play. The browser only ever picks a name of these."""

from collections.abc import Mapping
from dataclasses import replace

from noah_mesa.core.code import Code, CodeParameter, code_file, split_file_and_class, with_class
from noah_mesa.core.errors import CodeError, InputError, StrategyError, unknown
from noah_mesa.core.parameters import Parameter, settings_of
from noah_mesa.core.setup import Setup
from noah_mesa.core.spec import BoundSpec
from noah_mesa.dashboard.choose.controls import BEYOND_THE_SLIDER
from noah_mesa.dashboard.choose.source import ModelSource, Source


class Menu:
    """The built-in ones, and those given at launch. A model with no strategies has an empty one."""

    def __init__(
        self, parameter: CodeParameter | None, own: Mapping[str, object], spec: BoundSpec
    ) -> None:
        given = {name: name for name in parameter.built_in} | dict(own) if parameter else {}
        self._sources = {
            name: one if isinstance(one, Source) else Source(parameter, one)
            for name, one in given.items()
            if parameter
        }
        self.names = list(given)
        self.model = ModelSource(spec)
        self.beyond_the_slider = BEYOND_THE_SLIDER

    @property
    def loads(self) -> int:
        return self.model.loads + sum(source.loads for source in self._sources.values())

    @property
    def edits(self) -> int:
        return self.model.edits + sum(source.edits for source in self._sources.values())

    def checked(self, name: object) -> str:
        if name not in self.names:
            raise InputError("strategy", unknown("a strategy of this dashboard", name, self.names))
        return str(name)

    def load(self, name: str) -> Code:
        """Afresh, so that an edit counts."""
        return replace(self._sources[self.checked(name)].load(self.model.spec.model), name=name)

    def latest(self, name: str) -> Code | None:
        """It is None for a file that has never loaded."""
        code = self._sources[self.checked(name)].latest()
        return code and replace(code, name=name)

    def settings(self, name: str) -> dict[str, Parameter]:
        try:
            return settings_of(code) if (code := self.latest(name)) else {}
        except (InputError, CodeError):  # its game will say what is wrong
            return {}

    def all_settings(self) -> list[Parameter]:
        return [one for name in self.names for one in self.settings(name).values()]


def strategy_of(setup: Setup, parameter: CodeParameter) -> tuple[str, dict[str, Source]]:
    """The name of the one given at launch, and its source if it is not a built-in one."""
    given, by_file = setup.get(setup.strategy or parameter), "strategy" in setup.from_file
    setup.require_trusted(parameter, given, by_file)
    if by_file and isinstance(given, str) and (file := code_file(given, setup.folder)):
        given = with_class(str(file), split_file_and_class(given)[1])
    try:
        code = parameter.load(given, beside=setup.spec.model)
    except StrategyError:
        return str(given), {str(given): Source(parameter, given)}
    is_built_in = code.make is parameter.built_in.get(code.name)
    return code.name, {} if is_built_in else {code.name: Source(parameter, given, code)}
