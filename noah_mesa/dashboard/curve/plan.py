"""The runs of one curve, and the order in which to play them."""

from contextlib import suppress
from dataclasses import dataclass

from noah_mesa.core.errors import InputError
from noah_mesa.core.pickling import packed
from noah_mesa.dashboard.choose.choices import Choices
from noah_mesa.dashboard.choose.controls import Control, as_text
from noah_mesa.dashboard.curve.values import around
from noah_mesa.dashboard.kit import Kit
from noah_mesa.experiments.experiment import Experiment
from noah_mesa.experiments.runs import Run

SEEDS = 8
BAND_SEEDS = 2  # the fewest that give a band


@dataclass(frozen=True)
class Plan:
    slider: Control
    #: For each value, a run on each of the same seeds.
    runs: dict[float, list[Run]]
    reporters: frozenset[str]
    packed_reporters: bytes

    @property
    def coarse(self) -> list[float]:
        """The slider's own value and both ends."""
        return list(dict.fromkeys([self.slider["value"], min(self.runs), max(self.runs)]))

    def in_order(self) -> list[Run]:
        """Two coarse values until they have a band, and then the third. Then seed by seed."""
        parts, seeds = (self.coarse[:2], self.coarse[2:]), range(BAND_SEEDS)
        first = [self.runs[value][seed] for part in parts for seed in seeds for value in part]
        rest = [runs[seed] for seed in range(SEEDS) for runs in self.runs.values()]
        return list({run.name: run for run in first + rest}.values())


def planned(kit: Kit, choices: Choices, slider: Control) -> Plan:
    """Each value gets the very game that the slider would give there. This loads the code."""
    games = {}
    for value in around(slider):
        with suppress(InputError):  # the slider would be refused there too
            games[value], _ = kit.changed(choices, slider["name"], as_text(value))
    games.setdefault(slider["value"], choices)
    setups = kit.setups(list(games.values()))
    # As a sweep, so that a run has the name that it has in Explore.
    experiment = Experiment(
        "sweep", SEEDS, setups[0], seed=choices.seed, **kit.reporters(setups[0])
    )
    runs = {
        value: experiment.maker.runs(setup, experiment.seeds)
        for value, setup in zip(games, setups, strict=True)
    }
    reporters = experiment.reporters
    return Plan(
        slider,
        dict(sorted(runs.items())),
        frozenset(reporters["model_reporters"]),
        packed("model_reporters", reporters),
    )
