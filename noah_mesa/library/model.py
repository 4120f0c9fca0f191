"""What the library's models share: checked parameters, a seed, and a strategy to blame."""

from collections.abc import Callable, Mapping
from copy import deepcopy
from random import Random
from typing import Any, ClassVar, Self

from noah_mesa.core.code import Code, CodeParameter
from noah_mesa.core.declaration import Spec
from noah_mesa.core.errors import InputError, RelayedError, StrategyError, unknown
from noah_mesa.core.mesa_base import BaseModel, settle_seed
from noah_mesa.core.parameters import checked_settings, parameters_of

_BYTES = 2_000_000  # roughly, of a model with a few hundred cells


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

    def __init__(
        self, strategy: Any, settings: Any, seed: Any, rng: Any, parameters: Mapping[str, Any]
    ) -> None:
        known = parameters_of(self.Parameters)
        for name in parameters.keys() - known:
            raise InputError("arguments", unknown("a parameter", name, [*self.code, *known]))
        given = {n: known[n].read(value) for n, value in parameters.items() if value is not None}
        self.parameters = self.Parameters(**given)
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
