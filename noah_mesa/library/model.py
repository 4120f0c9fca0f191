"""What the library's models share: checked parameters, a seed, and a strategy to blame."""

from collections.abc import Callable, Mapping
from copy import deepcopy
from dataclasses import replace
from functools import partial, reduce
from random import Random
from typing import Any, ClassVar, Self

from mesa.discrete_space import Cell

from noah_mesa.core.code import Code, CodeParameter
from noah_mesa.core.declaration import Spec
from noah_mesa.core.errors import InputError, RelayedError, StrategyError, shown, unknown
from noah_mesa.core.mesa_base import BaseModel, settle_seed
from noah_mesa.core.parameters import checked_settings, parameters_of

_BYTES = 2_000_000  # roughly, of a model with a few hundred cells
_UNDECLARED = "the model's spec does not name it in `live`"


class LibraryModel(BaseModel):
    #: A frozen dataclass. The flags, the sliders and the checks all follow from its fields.
    Parameters: ClassVar[Any]
    #: The arguments that name code: `strategy`, and any others.
    code: ClassVar[Mapping[str, CodeParameter]]
    spec: ClassVar[Spec]

    def __init_subclass__(cls, **keywords: Any) -> None:
        """A class that has its own `Parameters` or `code` need not name them in its spec too."""
        super().__init_subclass__(**keywords)
        if vars(cls).keys() & {"Parameters", "code"}:
            own = Spec(parameters={**cls.code, **parameters_of(cls.Parameters)})
            cls.spec = own.under(vars(cls).get("spec", Spec()))
        if "spec" in vars(cls) and hasattr(cls, "Parameters"):
            cls.spec = cls.spec.under(cls._how_parameters_change())

    def __init__(
        self, strategy: Any, settings: Any, seed: Any, rng: Any, parameters: Mapping[str, Any]
    ) -> None:
        known = parameters_of(self.Parameters)
        for name in parameters.keys() - known:
            raise InputError("arguments", unknown("a parameter", name, [*self.code, *known]))
        given = {n: known[n].read(value) for n, value in parameters.items() if value is not None}
        self._parameters = self.Parameters(**given)
        self.strategy = self.code["strategy"].load(strategy)
        self.settings = checked_settings(self.strategy, settings)
        self.seed = settle_seed(seed, rng)
        super().__init__(self.seed, _BYTES)

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        """Mesa would copy a cell anew for each agent on it, so the cells are filled afterwards."""
        contents = [cell._agents for cell in self.grid.all_cells]
        memo |= {id(agents): [] for agents in contents}
        twin = super().__deepcopy__(memo)
        for agents in contents:
            memo[id(agents)] += [deepcopy(agent, memo) for agent in agents]
        return twin

    @property
    def parameters(self) -> Any:
        """Between two steps you may replace them, as by `dataclasses.replace`."""
        return self._parameters

    @parameters.setter
    def parameters(self, given: Any) -> None:
        old, new = self._parameters, self._checked_parameters(given)
        if new != old:
            self._parameters = new
            self.parameters_changed(old)

    def parameters_changed(self, old: Any) -> None:
        """Override it to bring up to date whatever was worked out from the old ones."""

    def cell_at(self, coordinate: tuple[int, int]) -> Cell:
        try:
            return self.grid[tuple(coordinate)]
        except (KeyError, TypeError):
            raise InputError("cell", f"{shown(coordinate)} is no cell of the grid") from None

    def own_dice(self) -> Random:
        """For one strategy, which could spy on the world or steer it through the model's dice."""
        return Random(self.random.getrandbits(64))

    def ask(self, strategy: Code, method: str, question: Callable[[Any], Any], given: Any) -> Any:
        """Run a strategy's code, and lay any exception at its door."""
        try:
            return question(given)
        except RelayedError as error:
            raise self.fault(strategy, error.method or method, error.problem) from error
        except (Exception, SystemExit) as error:
            raise self.fault(strategy, method, f"raised {type(error).__name__}: {error}") from error

    def fault(self, strategy: Code, method: str, problem: str) -> StrategyError:
        return StrategyError(f"strategy {strategy.name}, step {self.steps}: {method}() {problem}")

    def _checked_parameters(self, given: Any) -> Any:
        if not isinstance(given, self.Parameters):
            wanted = "as dataclasses.replace(model.parameters, NAME=VALUE) gives them"
            raise InputError("parameters", f"must be {wanted}, not {shown(given)}")
        changes, fixed = {}, self._whole_spec().fixed
        for name, one in parameters_of(self.Parameters).items():
            if (value := getattr(given, name)) is not (old := getattr(self._parameters, name)):
                changes[name] = one.read(value)
                # Whoever has added a parameter knows whether it can be changed by hand.
                if changes[name] != old and fixed.get(name, _UNDECLARED) != _UNDECLARED:
                    raise InputError(name, f"cannot change in mid-run: {fixed[name]}")
        return replace(given, **changes)

    @classmethod
    def _how_parameters_change(cls) -> Spec:
        """A field of `Parameters` that is `live` is replaced there. Any other waits."""
        spec, names = cls._whole_spec(), parameters_of(cls.Parameters)
        live = dict(spec.live) if isinstance(spec.live, Mapping) else {}
        plain = [name for name in names if name in live and not live[name]]
        return Spec(
            live={name: partial(_set, name) for name in plain if name not in spec.fixed},
            fixed={name: _UNDECLARED for name in names if name not in {*live, *spec.fixed}},
        )

    @classmethod
    def _whole_spec(cls) -> Spec:
        """With those of its base classes."""
        own = (vars(one).get("spec") for one in reversed(cls.__mro__))
        return reduce(Spec.under, [spec for spec in own if isinstance(spec, Spec)])


def _set(name: str, model: LibraryModel, value: object) -> None:
    model.parameters = replace(model.parameters, **{name: value})
