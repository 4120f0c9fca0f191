"""What the tools know of a model of the library, or of a user's subclass or copy of one."""

from dataclasses import MISSING, asdict, replace
from functools import cached_property, partial
from math import inf
from typing import Any, ClassVar

from noah_mesa.core.code import Code, CodeParameter
from noah_mesa.core.mesa_spec import MesaSpec
from noah_mesa.core.ownership import PACKAGE
from noah_mesa.core.parameters import Parameter, constructor_of, parameters_of
from noah_mesa.core.spec import STEPS, Progress, Spec, Values, spelled
from noah_mesa.library.model import LibraryModel

LIBRARY = PACKAGE / "library"
_NO_PARAMETERS = ("settings", "seed", "rng")


class LibrarySpec(MesaSpec):
    """A subclass must give `model_class`, `outcomes`, `length` and `scene`."""

    model_class: ClassVar[type[LibraryModel]]
    #: Those of its DataCollector that are neither outcomes nor in a chart.
    reporters: ClassVar[tuple[str, ...]] = ()
    #: The parameters that only say how large or long a run is, which `sensitivity` leaves alone.
    sizes: ClassVar[tuple[str, ...]] = ()

    def for_class(self, model: Code) -> Spec:
        return self if model.make is self.model_class else type(self)(model)

    @cached_property
    def parameters(self) -> dict[str, Parameter]:
        ours = {**self._class.code, **parameters_of(self._class.Parameters)}
        named, takes_all = self._constructor
        # A subclass may name one of ours, to give it another default.
        for name in ours.keys() & named:
            if named[name].default not in (None, MISSING, ...):
                ours[name] = replace(ours[name], default=named[name].default)
        if not (takes_all or named.keys() >= {"strategy", "settings", "seed"}):
            raise self.refusal("must take **parameters in its __init__, and pass them on")
        own = {n: one for n, one in named.items() if n not in (*ours, *_NO_PARAMETERS)}
        ours = {name: one for name, one in ours.items() if takes_all or name in named}
        return self.with_own(ours | {"steps": STEPS}, own)

    def listed(self) -> list[Parameter]:
        return [one for one in self.parameters.values() if one is not STEPS]

    def checked(self, values: Values) -> Values:
        return values

    def usual_ranges(self, values: Values) -> dict[str, tuple[float, float]]:
        main = (one for n, one in self._numbers.items() if not (one.topic or n in self.sizes))
        return {one.name: one.usual for one in main if one.usual}

    def bounds(self, outcome: str, runs: Any) -> tuple[float, ...] | None:
        return (0, inf) if outcome in self.outcomes else super().bounds(outcome, runs)

    def libraries(self) -> list[str]:
        shared = (file.read_text("utf-8") for file in sorted(LIBRARY.glob("*.py")))
        return [*super().libraries()[:1], *shared]

    def build(self, values: Values, seed: int) -> Any:
        given = {n: v for n, v in values.items() if n in (*self._numbers, "settings")}
        code = {name: self._playable(name, values[name]) for name in values.keys() & self._code}
        make = partial(self._class, seed=seed, **given, **code, **self.own_arguments(values))
        self.require_seeded(model := make(), seed, make)
        return model

    def play(self, model: Any, steps: int | None, progress: Progress = iter) -> None:
        length = self.length(self.played(model))
        super().play(model, min(filter(None, (steps, length))), progress)

    def measure(self, model: Any) -> Values:
        """With any reporters that a user's class has added to the DataCollector."""
        outcomes, reported = Spec.measure(self, model), model.noah_recorder.latest()
        ours = {*outcomes, *self.reporters, *(name for one in self.charts(model) for name in one)}
        return outcomes | {name: value for name, value in reported.items() if name not in ours}

    def require_outcomes(self, model: Any) -> None:
        """It always has those of the spec."""

    def played(self, model: Any) -> Values:
        return {n: v for n, v in asdict(model.parameters).items() if n in self.parameters}

    def columns(self, asked: Values, played: Values) -> Values:
        """With the defaults, so that a default and the same value written out are one run."""
        usual = {name: one.default for name, one in self._numbers.items()}
        return dict.fromkeys(self._code) | usual | asked | played

    def details(self, model: Any) -> Values:
        return {"strategy": model.strategy.name}

    def caption(self, model: Any) -> str:
        played = self.played(model).items()
        changed = {n: v for n, v in played if v != self.parameters[n].default}
        return spelled({"strategy": model.strategy.name, "seed": model.seed} | changed)

    def pictures(self, model: Any) -> dict[str, bytes]:
        from noah_mesa.library.figures import png_bytes  # matplotlib is slow to import

        return png_bytes(self, model)

    def _playable(self, name: str, code: Code) -> Any:
        """A built-in one goes by its name, so that a copy of the model plays its own."""
        parameter = self._code[name]
        if code.parts is not None:
            return [self._playable("strategy", part) for part in code.parts]
        ours = getattr(parameter.built_in.get(code.name), "__name__", None)
        return code.name if ours == code.make.__name__ else code

    @cached_property
    def _code(self) -> dict[str, CodeParameter]:
        return {n: one for n, one in self.parameters.items() if isinstance(one, CodeParameter)}

    @cached_property
    def _numbers(self) -> dict[str, Parameter]:
        fields = parameters_of(self._class.Parameters)
        return {name: one for name, one in self.parameters.items() if name in fields}

    @property
    def _class(self) -> Any:
        return self.model.make if self.model else self.model_class

    @cached_property
    def _constructor(self) -> tuple[dict[str, Parameter], bool]:
        return constructor_of(self._class, LibraryModel)
