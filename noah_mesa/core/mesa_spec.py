"""The spec of a Mesa model that gives none: all of it is read from the model as it stands."""

from __future__ import annotations

import dis
import inspect
import sys
from collections.abc import Collection
from functools import cached_property, partial
from typing import Any, get_args

from noah_mesa.core.errors import is_finite
from noah_mesa.core.fingerprint import of_class
from noah_mesa.core.ownership import is_users, methods_of
from noah_mesa.core.parameters import Parameter, constructor_of, declared
from noah_mesa.core.spec import STEPS, Progress, Spec, Values

#: For a model that can end by itself, and was given no `steps`.
MOST_STEPS = 10_000

_GIVE_STEPS = "Give steps=100 (--steps 100), or have its step set self.running = False"


class MesaSpec(Spec):
    name = "mesa"

    @cached_property
    def parameters(self) -> dict[str, Parameter]:
        given = {n: p for n, p in self._arguments.items() if n not in ("rng", "seed", "simulator")}
        if scenario := self._scenario_class:
            usual = self.spelled_out("scenario", given.pop("scenario").default)
            usual.pop("scenario", None)  # if its default is no Scenario
            given |= declared(scenario._scenario_defaults | usual, scenario, str(scenario.__doc__))
        return self.with_own({"steps": STEPS}, given)

    def spelled_out(self, name: str, value: Any) -> Values:
        if name == "scenario" and self._scenario_class and isinstance(value, self._scenario_class):
            return {name: one for name, one in vars(value).items() if name != "rng"}
        return {name: value}

    def checked(self, values: Values) -> Values:
        if not (self._scenario_class or self._seed_name):
            advice = "Give its __init__ an argument rng=None, and call super().__init__(rng=rng)"
            if "scenario" in self._arguments:
                advice += ", or annotate its scenario with a subclass of Mesa's Scenario"
            raise self.refusal(f"cannot be seeded. {advice}")
        return values

    def libraries(self) -> list[str]:
        import mesa

        bases = self._class.__mro__[: self._class.__mro__.index(mesa.Model)]
        return [mesa.__version__, *(of_class(one) for one in bases if not is_users(one.__module__))]

    def build(self, values: Values, seed: int) -> Any:
        model = self._built(values, seed)
        self.require_seeded(model, seed, partial(self._built, values, seed))
        return model

    def record(
        self,
        model: Any,
        track: bool = False,
        track_every: int | None = None,
        keep_tables: Collection[str] | None = None,
        **reporters: Any,
    ) -> None:
        from noah_mesa.core.recorder import Recorder

        if track_every:
            raise self.refusal("has no tracks. Give it agent reporters, for the table agents")
        if keep_tables:
            raise self.refusal("has no notes or signals. Those are tables of Noah's game")
        model.noah_recorder = Recorder(model, **reporters)

    def play(self, model: Any, steps: int | None, progress: Progress = iter) -> None:
        if steps is None and not _can_stop(type(model), *model.agent_types):
            raise self.refusal(f"never ends. {_GIVE_STEPS}")
        for _ in progress(range(steps or MOST_STEPS)):
            if not model.running:
                return
            play_step(model)
            model.noah_recorder.look()
        if steps is None and model.running:
            raise self.refusal(f"had not ended after {MOST_STEPS:,} steps. {_GIVE_STEPS}")

    def measure(self, model: Any) -> Values:
        outcomes: Values = model.noah_recorder.latest()
        return outcomes | {"steps_played": outcomes.get("steps_played", model.steps)}

    def require_outcomes(self, model: Any) -> None:
        from noah_mesa.core.recorder import collector_of

        if not collector_of(model).model_reporters:
            own = [name for name, value in vars(model).items() if is_finite(value)]
            ours = ("_", "steps", "time", "agent_id_counter")
            name = next((name for name in reversed(own) if not name.startswith(ours)), "NAME")
            raise self.refusal(
                "reports nothing. Give it a DataCollector with model reporters, or name an "
                f'attribute: model_reporters={{"{name}": "{name}"}} (--reporter {name})'
            )

    def tables(self, model: Any) -> Any:
        return model.noah_recorder.tables(self.series)

    def _built(self, values: Values, seed: int) -> Any:
        given = self.own_arguments(values)
        arguments = {name: value for name, value in given.items() if name in self._arguments}
        if self._scenario_class:
            every = self.own_arguments(self.defaults) | given
            rest = {name: value for name, value in every.items() if name not in self._arguments}
            arguments["scenario"] = self._scenario_class(**rest, rng=seed)
        if self._seed_name and (self._seed_name in self._arguments or not self._scenario_class):
            arguments[self._seed_name] = seed
        if "simulator" in self._arguments:  # as Mesa 3.3 schedules events
            from mesa.experimental import devs

            kind = self._arguments["simulator"].kind
            arguments["simulator"] = (kind if kind is devs.DEVSimulator else devs.ABMSimulator)()
        model = self._class(**arguments)
        if "simulator" in arguments:
            model.noah_simulator = arguments["simulator"]
        return model

    @property
    def _class(self) -> Any:
        return self.model and self.model.make

    @cached_property
    def _constructor(self) -> tuple[dict[str, Parameter], bool]:
        import mesa

        return constructor_of(self._class, mesa.Model) if self.model else ({}, True)

    @property
    def _arguments(self) -> dict[str, Parameter]:
        return self._constructor[0]

    @cached_property
    def _seed_name(self) -> str | None:
        named = [name for name in self._arguments if name in ("rng", "seed")]
        return named[0] if named else "rng" if self._constructor[1] else None

    @cached_property
    def _scenario_class(self) -> Any:
        """From Mesa 3.5: the one that `scenario` is annotated with, or that `__init__` names."""
        scenarios = sys.modules.get("mesa.experimental.scenarios")
        if not (scenarios and (argument := self._arguments.get("scenario"))):
            return None
        found = [argument.kind, *get_args(argument.kind), argument.default, type(argument.default)]
        for method in methods_of(self._class):
            if method.__name__ == "__init__":
                found += map(method.__globals__.get, inspect.unwrap(method).__code__.co_names)
        classes = (one for one in found if inspect.isclass(one))
        return next((one for one in classes if scenarios.Scenario in one.__mro__[1:]), None)


def play_step(model: Any) -> None:
    """A model that was given a simulator is played by that. One that makes its own drives it."""
    if simulator := vars(model).get("noah_simulator"):
        simulator.run_for(1)
    else:
        model.step()


def _can_stop(*classes: type) -> bool:
    """Whether a method, or a function that one names, sets `running` to anything but True."""
    methods = [inspect.unwrap(method) for method in methods_of(*classes)]
    named = [
        method.__globals__.get(name) for method in methods for name in method.__code__.co_names
    ]
    for function in filter(inspect.isfunction, methods + named):
        code = list(dis.get_instructions(function))
        for value, store in zip(code, code[2:], strict=False):  # between them stands `self`
            sets_running = store.opname == "STORE_ATTR" and store.argval == "running"
            if sets_running and value.argval is not True:
                return True
    return False
