"""The largest game of Noah's that a page may ask for."""

from noah_mesa.agents.checks import InputError
from noah_mesa.model.rules import loads
from noah_mesa.model.scenario import Scenario

MAX_ANIMALS = 50_000
MAX_TURNS = 100_000
SHARE_OF_LOAD = 0.2


def require_watchable(scenario: Scenario) -> None:
    if (animals := sum(scenario.populations)) > MAX_ANIMALS:
        problem = f"{animals:,} animals are over the dashboard's limit of {MAX_ANIMALS:,}"
        raise InputError("populations", problem)
    if (turns := scenario.most_turns) > MAX_TURNS:
        problem = f"a game of up to {turns:,} turns is over the dashboard's limit of {MAX_TURNS:,}"
        raise InputError("turns", problem)
    for load in loads(scenario.helpers, animals, scenario.rules):
        load.require(SHARE_OF_LOAD, "the dashboard's")
