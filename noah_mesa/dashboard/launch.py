"""What the dashboard is started with. Only this, never the browser, can name code to load."""

from dataclasses import dataclass, field, replace

from agents.checks import InputError
from agents.strategies import BUILT_IN
from agents.strategy import StrategyError
from noah_mesa.core.code import Code, code_file, split_file_and_class, with_class
from noah_mesa.core.setup import Setup
from noah_mesa.dashboard.choose.choices import Choices, new_seed
from noah_mesa.dashboard.choose.menu import StrategyMenu
from noah_mesa.dashboard.limits import beyond_the_page
from noah_mesa.model.parameters import STRATEGY


@dataclass(frozen=True)
class Launch:
    choices: Choices = field(default_factory=Choices)
    own_strategies: dict[str, object] = field(default_factory=dict)
    seeded: bool = False
    loaded: dict[str, Code] = field(default_factory=dict)  # all tabs' menus share it

    def first_choices(self) -> Choices:
        return self.choices if self.seeded else replace(self.choices, seed=new_seed())


def launch_of(setup: Setup) -> Launch:
    """Bad input is refused now. A fault in a strategy's code is for the page to show."""
    if others := beyond_the_page(setup):
        raise InputError(
            "scenario", f"the page shows only the unchanged game, without its {others}"
        )
    source, by_file = setup.get(STRATEGY), "strategy" in setup.from_file
    if by_file and isinstance(source, str) and (file := code_file(source, setup.folder)):
        source = with_class(str(file), split_file_and_class(source)[1])
    loaded = {}
    try:
        code = STRATEGY.load(source, announce=by_file)
        loaded[name := code.name] = code
    except StrategyError:
        name = str(source)
    is_built_in = name in BUILT_IN and (isinstance(source, str) or source is BUILT_IN[name])
    own = {} if is_built_in else {name: source}
    setup = replace(setup, values=setup.values | {"strategy": name})
    if setup.origins.get("strategy", "").startswith("preset "):
        choices = Choices().with_preset(setup, StrategyMenu(own, loaded))
    else:
        choices = Choices().taken_from(setup, StrategyMenu(own, loaded))
    return Launch(choices, own, "seed" in setup.values, loaded)
