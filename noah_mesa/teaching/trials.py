"""The awkward games that `noah check` plays.

Those of Noah's game have the standard rules, since a strategy may take those for granted.
"""

from dataclasses import KW_ONLY, dataclass, field
from typing import ClassVar

from noah_mesa.agents.geometry import Cell
from noah_mesa.agents.rules import POINTS_FOR_A_PAIR
from noah_mesa.core import shell
from noah_mesa.core.errors import InputError
from noah_mesa.core.spec import DEFAULT, MODELS, BoundSpec, Values
from noah_mesa.model.scenario import Scenario
from noah_mesa.teaching.faults import Fault

SEED = 1


@dataclass(frozen=True)
class Trial:
    name: str
    about: str
    _: KW_ONLY
    model: str = DEFAULT
    twice: bool = False
    game: ClassVar[str]  # the class that plays it, which is slow to import

    def run_command(self, strategy: str) -> str:
        raise NotImplementedError

    def command_for(self, fault: Fault, strategy: str) -> str:
        """The one that shows it again."""
        if fault.shows_in_a_run:
            return self.run_command(strategy)
        model = "" if self.model == DEFAULT else f" --model {_quoted(self.model)}"
        return f"noah check {_quoted(strategy)}{model} --only {self.name}"


@dataclass(frozen=True)
class SpecTrial(Trial):
    values: Values = field(hash=False)
    game = "noah_mesa.teaching.spec_game:SpecGame"

    def run_command(self, strategy: str) -> str:
        words = ["--model", _slashed(self.model), "--strategy", _slashed(strategy)]
        for name, value in self.values.items():
            words += ["--param", f"{name}={'+'.join(value) if isinstance(value, list) else value}"]
        return shell.command("noah", "run", *words, "--seed", str(SEED))


@dataclass(frozen=True)
class NoahTrial(Trial):
    helpers: int
    populations: tuple[int, ...]
    ark: Cell
    turns: int
    opening: int | None = None  # play only so many turns
    game = "noah_mesa.teaching.noah_game:NoahGame"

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


def trials_of(spec: BoundSpec, model: str) -> dict[str, Trial]:
    """`model` is how a worker finds that spec. The first of a spec's own is played twice."""
    if spec.name == DEFAULT and not spec.model:
        return dict(TRIALS)
    if not (spec.trials and spec.has_strategies):
        names = ", ".join(MODELS)
        raise InputError("--model", f"has no games to check a strategy on; these have: {names}")
    return {
        name: SpecTrial(name, *preset, model=model, twice=not place)
        for place, (name, preset) in enumerate(spec.trials.items())
    }


def _quoted(path: str) -> str:
    return shell.command(_slashed(path))


def _slashed(path: str) -> str:
    """Forward slashes work in every shell, and need no quotes."""
    return path.replace("\\", "/")


_MANY = (2,) * 126 + (300,) * 4  # the last are common, so that they are sure to be met

TRIALS = {
    trial.name: trial
    for trial in (
        NoahTrial("alone", "one helper, one pair, the earliest flood", 1, (2,), (500, 500), 2016),
        NoahTrial("corner", "the far side is out of safe reach", 3, (6, 20, 100), (999, 999), 3100),
        NoahTrial(
            "teeming", "so many animals that all is soon saved", 4, (4000, 4000), (0, 0), 2016
        ),
        NoahTrial("species", "130 species: too many to name in a byte", 2, _MANY, (300, 700), 2017),
        NoahTrial(
            "late", "the latest flood, the Ark by a wall", 1, (2, 6, 20, 100), (0, 400), 8064
        ),
        NoahTrial(
            "crowd", "the first 60 turns of 59 helpers", 59, (500,) * 8, (500, 500), 2016, 60
        ),
        NoahTrial("twice", "one seed, played twice", 3, (100,) * 16, (500, 500), 2016, twice=True),
    )
}
