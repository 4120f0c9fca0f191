"""How a Mesa model is built: with keywords and perhaps a simulator, or with a Mesa `Scenario`."""

import inspect
import sys
from contextlib import suppress
from functools import cached_property
from typing import Any, get_args

import mesa

from noah_mesa.core.declaration import Values
from noah_mesa.core.hooks import Listener, hear_init, heard_by
from noah_mesa.core.parameters import Parameter, arguments_of, declared, inits_of

SEED_NAMES = ("rng", "seed")


class Constructor:
    def __init__(self, kind: type, base: type = mesa.Model) -> None:
        """It reads the arguments of `kind`, and of those classes before `base` that it calls."""
        self._kind = kind
        owners, self.takes_all = inits_of(kind, base)
        self.arguments = arguments_of(*owners)
        #: Those that reach a base class through `**keywords`. A subclass may give them itself.
        self.inherited = self.arguments.keys() - arguments_of(*owners[:1])
        for owner in owners[1:]:
            hear_init(owner)

    @cached_property
    def parameters(self) -> dict[str, Parameter]:
        given = {n: p for n, p in self.arguments.items() if n not in (*SEED_NAMES, "simulator")}
        if scenario := self.scenario_class:
            usual = self.values_in(given.pop("scenario").default) or {}
            given |= declared(scenario._scenario_defaults | usual, scenario, str(scenario.__doc__))
        return given

    def values_in(self, scenario: object) -> Values | None:
        """It is None for anything but a `Scenario` of this model."""
        if not (self.scenario_class and isinstance(scenario, self.scenario_class)):
            return None
        return {name: value for name, value in vars(scenario).items() if name != "rng"}

    def keywords(self, values: Values, seed: int) -> Values:
        keywords = dict(values)
        seed_name = next((name for name in self.arguments if name in SEED_NAMES), None)
        if self.scenario_class:
            fields = (self.parameters.keys() - self.arguments.keys()) & values.keys()
            usual = self.values_in(self.arguments["scenario"].default) or {}
            given = usual | {name: keywords.pop(name) for name in values if name in fields}
            keywords["scenario"] = self.scenario_class(**given, rng=seed)
        elif self.takes_all:
            seed_name = seed_name or "rng"
        if seed_name:
            keywords[seed_name] = seed
        if "simulator" in self.arguments:  # as Mesa 3.3 schedules events
            from mesa.experimental import devs

            kind = self.arguments["simulator"].kind
            keywords["simulator"] = (kind if kind is devs.DEVSimulator else devs.ABMSimulator)()
        return keywords

    @cached_property
    def scenario_class(self) -> Any:
        """From Mesa 3.5: that of the annotation or the default, or else the one that it makes."""
        scenarios = sys.modules.get("mesa.experimental.scenarios")
        if not (scenarios and (argument := self.arguments.get("scenario"))):
            return None

        def first_of(*found: object) -> type | None:
            classes = (one for one in found if inspect.isclass(one))
            return next((one for one in classes if scenarios.Scenario in one.__mro__[1:]), None)

        named = argument.kind, *get_args(argument.kind), argument.default, type(argument.default)
        return first_of(*named) or first_of(type(_Probe().keywords_of(self._kind).get("scenario")))


class _StopError(Exception):
    pass


class _Probe(Listener):
    """Calls a constructor only as far as its call of Mesa's, so that no model is built."""

    def keywords_of(self, kind: type) -> Values:
        self._keywords: Values = {}
        with heard_by(self), suppress(Exception):  # it may also need arguments
            kind()
        return self._keywords

    def starting(self, model: mesa.Model, keywords: Values) -> None:
        self._keywords = keywords
        raise _StopError
