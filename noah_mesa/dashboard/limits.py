"""What a page may ask of the computer that serves it. More is for the command line and Python."""

from agents.checks import InputError
from noah_mesa.core.files.text import MAX_FILE_BYTES
from noah_mesa.core.setup import Setup
from noah_mesa.model.rules import loads
from noah_mesa.model.scenario import Scenario
from noah_mesa.model.spec import CLASSES

MAX_ANIMALS = 50_000
MAX_TURNS = 100_000
SHARE_OF_LOAD = 0.2
MAX_RUNS = 2_000
MAX_RUN_SECONDS = 600
MAX_UPLOAD_BYTES = {"world": MAX_FILE_BYTES, "results": 10_000_000}
#: The parameters that the page has no way to play.
UNPLAYABLE = (*CLASSES, "steps")


def beyond_the_page(setup: Setup) -> str:
    """What it has that the page cannot play, in words."""
    return " and ".join(name for name in ("model", *UNPLAYABLE) if name in setup.values)


def require_watchable(scenario: Scenario) -> None:
    if (animals := sum(scenario.populations)) > MAX_ANIMALS:
        problem = f"{animals:,} animals are over the dashboard's limit of {MAX_ANIMALS:,}"
        raise InputError("populations", problem)
    if (turns := scenario.most_turns) > MAX_TURNS:
        problem = f"a game of up to {turns:,} turns is over the dashboard's limit of {MAX_TURNS:,}"
        raise InputError("turns", problem)
    for load in loads(scenario.helpers, animals, scenario.rules):
        load.require(SHARE_OF_LOAD, "the dashboard's")
