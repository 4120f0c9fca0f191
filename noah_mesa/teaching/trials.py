"""The awkward games that `noah check` plays.

All have the standard rules, since a strategy that takes those for granted is not at fault.
"""

from dataclasses import dataclass

from agents.geometry import Cell
from agents.rules import POINTS_FOR_A_PAIR
from noah_mesa.core import shell
from noah_mesa.model.scenario import Scenario

SEED = 1


@dataclass(frozen=True)
class Trial:
    name: str
    about: str
    helpers: int
    populations: tuple[int, ...]
    ark: Cell
    turns: int
    opening: int | None = None  # play only so many turns
    twice: bool = False

    @property
    def scenario(self) -> Scenario:
        return Scenario(
            helpers=self.helpers, populations=self.populations, ark=self.ark, turns=self.turns
        )

    @property
    def best_score(self) -> int:
        return POINTS_FOR_A_PAIR * len(self.populations)

    def run_command(self, strategy: str) -> str:
        return (
            f"noah run --strategy {_quoted(strategy)} --helpers {self.helpers} "
            f"--ark {self.ark[0]} {self.ark[1]} -T {self.turns} --seed {SEED} "
            f"--animals {' '.join(map(str, self.populations))}"
        )

    def check_command(self, strategy: str) -> str:
        return f"noah check {_quoted(strategy)} --only {self.name}"


def _quoted(strategy: str) -> str:
    # Forward slashes work in every shell, and need no quotes.
    return shell.command(strategy.replace("\\", "/"))


_MANY = (2,) * 126 + (300,) * 4  # the last are common, so that they are sure to be met

TRIALS = {
    trial.name: trial
    for trial in (
        Trial("alone", "one helper, one pair, the earliest flood", 1, (2,), (500, 500), 2016),
        Trial("corner", "the far side is out of safe reach", 3, (6, 20, 100), (999, 999), 3100),
        Trial("teeming", "so many animals that all is soon saved", 4, (4000, 4000), (0, 0), 2016),
        Trial("species", "130 species: too many to name in a byte", 2, _MANY, (300, 700), 2017),
        Trial("late", "the latest flood, the Ark by a wall", 1, (2, 6, 20, 100), (0, 400), 8064),
        Trial("crowd", "the first 60 turns of 59 helpers", 59, (500,) * 8, (500, 500), 2016, 60),
        Trial("twice", "one seed, played twice", 3, (100,) * 16, (500, 500), 2016, twice=True),
    )
}
