"""What the dashboard is started with. Only this, never the browser, can name code to load."""

from dataclasses import dataclass, field, replace

from agents.strategies import BUILT_IN, DEFAULT
from agents.strategy import StrategyError
from noah_mesa.dashboard.choose.choices import Choices, new_seed
from noah_mesa.dashboard.choose.shelf import Shelf
from noah_mesa.setup import Setup
from noah_mesa.strategy_loader import load_strategy, split_file_and_class, with_class


@dataclass(frozen=True)
class Launch:
    choices: Choices = field(default_factory=Choices)
    own_strategies: dict[str, object] = field(default_factory=dict)
    seeded: bool = False

    def first_choices(self) -> Choices:
        return self.choices if self.seeded else replace(self.choices, seed=new_seed())


def launch_of(setup: Setup) -> Launch:
    """Bad input is refused now. A fault in a strategy's code is for the page to show."""
    setup = setup.copy()
    source = setup.values.get("strategy", DEFAULT)
    if (file := setup.code_named_by_file()) is not None:
        member = split_file_and_class(source)[1]
        source = with_class(str(file), member)
    try:
        name = load_strategy(source).name
    except StrategyError:
        name = str(source)
        setup.values.pop("settings", None)  # they cannot be checked
    is_built_in = name in BUILT_IN and (isinstance(source, str) or source is BUILT_IN[name])
    own = {} if is_built_in else {name: source}
    setup.values["strategy"] = name
    if setup.origins.get("strategy", "").startswith("preset "):
        choices = Choices().with_preset(setup, Shelf(own))
    else:
        choices = Choices().taken_from(setup, Shelf(own))
    return Launch(choices, own, "seed" in setup.values)
