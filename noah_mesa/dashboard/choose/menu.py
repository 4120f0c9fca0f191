"""What a page may choose from. The browser never names code, but picks a name of these."""

from collections.abc import Collection, Mapping
from dataclasses import MISSING, replace
from typing import Any

from noah_mesa.core.code import (
    NO_CODE,
    Code,
    CodeListParameter,
    CodeParameter,
    answers_file,
    code_file,
    split_file_and_class,
    with_class,
)
from noah_mesa.core.data import is_data
from noah_mesa.core.errors import CodeError, InputError, StrategyError, is_finite, unknown
from noah_mesa.core.parameters import OWN, Parameter, Typed, settings_of
from noah_mesa.core.setup import Setup
from noah_mesa.core.spec import OF_ANY_RUN, BoundSpec, Values
from noah_mesa.dashboard.choose.controls import as_text, span_of
from noah_mesa.dashboard.choose.source import ModelSource, Source
from noah_mesa.dashboard.limits import BEYOND_THE_SLIDER, MAX_STEPS


class Menu:
    """The built-in strategies, the code that was named at launch, and the model's parameters."""

    def __init__(self, setup: Setup, of_world: Collection[str] = ()) -> None:
        """`of_world` are the parameters that get no plain control."""
        self.model, self._fixed = ModelSource(setup.spec), {"strategy", *OF_ANY_RUN, *of_world}
        self.takes_steps = "steps" not in of_world
        self.beyond_the_slider = BEYOND_THE_SLIDER
        self._sources: dict[str, Source] = {}
        self.classes: dict[str, Source] = {}  # by the parameters that name them
        names: Values = {}
        if setup.spec.has_strategies:
            self._sources = {name: Source(setup.strategy, name) for name in setup.strategy.built_in}
            names["strategy"] = self._add_strategy(setup)
        setup = setup.loaded(but=["strategy"])
        self._first = setup.checked()
        for name, code in self._first.items():
            parameter = setup.spec.parameters.get(name)
            if isinstance(parameter, CodeListParameter):
                names[name] = [part.name for part in code.parts]
                for part in (part for part in code.parts if part.name not in self._sources):
                    self._sources[part.name] = Source.of(setup.strategy, part)
            elif isinstance(parameter, CodeParameter) and name != "strategy":
                self.classes[name] = Source.of(parameter, code)
        self.names = list(self._sources)
        #: What it was started with, and each strategy by its name here.
        self.launch = replace(setup, values=setup.values | names)

    @property
    def spec(self) -> BoundSpec:
        return self.model.spec

    # Code

    @property
    def loads(self) -> int:
        """How often code has been read. After each time the controls may differ."""
        return self.model.loads + sum(source.loads for source in self._sources.values())

    @property
    def edits(self) -> int:
        """How often the code that was read has differed from the time before."""
        sources = *self._sources.values(), *self.classes.values()
        return self.model.edits + sum(source.edits for source in sources)

    @property
    def rival(self) -> str:
        """The strategy that Compare starts with on the right."""
        if not self.names:
            return ""
        usual, baseline = self.launch.strategy, self.spec.declared.baseline
        others = [name for name in usual.built_in if name != usual.default]
        return str(baseline if baseline in others else others[-1])

    def checked(self, name: object) -> str:
        if name not in self.names:
            raise InputError("strategy", unknown("a strategy of this dashboard", name, self.names))
        return str(name)

    def load(self, name: str) -> Code:
        """Afresh, so that an edit counts."""
        return replace(self._sources[self.checked(name)].load(self.spec.model), name=name)

    def load_classes(self) -> dict[str, Code]:
        return {name: one.load(self.spec.model) for name, one in self.classes.items()}

    def latest(self, name: str) -> Code | None:
        """It is None for a file that has never loaded."""
        code = self._sources[self.checked(name)].latest()
        return code and replace(code, name=name)

    def settings(self, name: str) -> dict[str, Parameter]:
        try:
            return settings_of(code) if name and (code := self.latest(name)) else {}
        except (InputError, CodeError):  # its game will say what is wrong
            return {}

    # Parameters

    @property
    def adjustable(self) -> dict[str, Parameter]:
        """Those with plain controls. One that takes code or another object has none."""
        return {
            name: one
            for name, one in self.spec.parameters.items()
            if (_takes_data(one) if one.group == OWN else name not in self._fixed)
        }

    @property
    def lists(self) -> dict[str, CodeListParameter]:
        parameters = self.spec.parameters.items()
        return {name: one for name, one in parameters if isinstance(one, CodeListParameter)}

    @property
    def lasting(self) -> Values:
        """What only the launch can give: an object, or a value for one that has no default."""
        own = {n: v for n, v in self._first.items() if n in self.spec.own}
        given = {name: value for name, value in own.items() if name in self.launch.values}
        return {n: v for n, v in given.items() if not (n in self.spec.defaults and is_data(v))}

    def first(self, parameter: Parameter) -> Any:
        return self._first.get(parameter.name, parameter.default)

    def read(self, name: str, given: object) -> object:
        """The checked value of a control."""
        one = self.spec.parameters[name]
        for choice in (choice for choice in one.choices if as_text(choice) == as_text(given)):
            return choice
        return self.allowed(name, one.read(Typed(given) if isinstance(given, str) else given))

    def allowed(self, name: str, value: Any) -> object:
        """A visitor must not be able to name a file, or to ask for a grid that fills the memory."""
        if isinstance(one := self.spec.parameters[name], CodeListParameter):
            try:
                return "+".join(map(self.checked, one.entries(value))) or NO_CODE
            except InputError as error:
                raise InputError(name, error.problem) from None
        if one.group == OWN and is_finite(value):
            first = self.first(one)
            most = self.beyond_the_slider * max(1, *map(abs, span_of(one, first)))
            most = max(most, abs(first)) if is_finite(first) else most
            if abs(value) > most:
                problem = f"is over the dashboard's limit of {most:g}"
                raise InputError(name, f"{problem}; start it with --param for more")
        return value

    def require_short(self, values: Mapping[str, object]) -> None:
        if (steps := self.spec.length(dict(values)) or 0) > MAX_STEPS:
            problem = f"{steps:,} steps are over the dashboard's limit of {MAX_STEPS:,}"
            raise InputError("run", f"{problem}; use noah run")

    def require_repeatable(self, world: Values) -> None:
        """To a command or a file, None means the model's default."""
        for name, value in world.items():
            if (
                value is None
                and (one := self.spec.parameters.get(name))
                and one.default is not None
            ):
                raise InputError(name, "has a default in your class, so it cannot be left open")

    def _add_strategy(self, setup: Setup) -> str:
        """That of the launch. A fault in its file is for the page to show."""
        parameter, by_file = setup.strategy, "strategy" in setup.from_file
        setup.require_trusted(parameter, given := setup.get(parameter), by_file)
        if by_file and isinstance(given, str):
            file = code_file(given, setup.folder) or answers_file(given, setup.folder)
            given = with_class(str(file), split_file_and_class(given)[1]) if file else given
        try:
            code: Code = parameter.load(given, beside=setup.spec.model)
        except StrategyError:
            self._sources[str(given)] = Source(parameter, given)
            return str(given)
        if code.make is not parameter.built_in.get(code.name):
            self._sources[code.name] = Source(parameter, given, code)
        return code.name


def default_of(parameter: Parameter) -> object:
    if isinstance(parameter, CodeListParameter):
        return "+".join(map(str, parameter.entries(parameter.default))) or NO_CODE
    return parameter.default


def _takes_data(one: Parameter) -> bool:
    is_plain = is_data(one.default) or one.default is MISSING or one.kind in (int, float, str)
    return is_plain or bool(one.choices)
