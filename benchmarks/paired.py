"""Plays several entrants in the same worlds, and gives their shares with standard errors."""

from collections.abc import Iterable, Mapping
from itertools import product
from typing import Any

import pandas as pd

from noah_mesa.experiments.experiment import Experiment
from noah_mesa.experiments.runner.runner import Runner
from noah_mesa.model.presets import course20

SUITE = course20()
FIRST_SEED = 1000


def play_all(
    entrants: dict[str, dict[str, Any]],
    scenarios: Iterable[str],
    seeds: int,
    suite: Mapping[str, Any] = SUITE,
) -> tuple[pd.DataFrame, pd.Series]:
    """Each entrant's share in each game, and its number of games with a stranded helper."""
    runs = []
    for scenario, (entrant, arguments) in product(scenarios, entrants.items()):
        world = suite[scenario]
        rules = world.get("rules", {}) | arguments.get("rules", {})
        experiment = Experiment(
            "benchmark", seeds, out=False, **world | arguments | {"rules": rules}
        )
        # Scenarios that shared a seed would share their animals' places, and so their luck.
        first = FIRST_SEED + list(suite).index(scenario)
        own = range(first, first + seeds * len(suite), len(suite))
        runs += experiment.maker.runs(
            experiment.setup.loaded(), own, scenario=scenario, entrant=entrant
        )
    with Runner(experiment) as runner:
        games = runner.table(runs)
    if len(errors := games["error"].dropna()):
        raise RuntimeError(errors.iloc[0])
    shares = games.pivot(index=["scenario", "seed"], columns="entrant", values="share")
    return shares, (games["stranded"] > 0).groupby(games["entrant"]).sum()


def with_error(shares: pd.Series) -> str:
    """The mean over scenarios, and its standard error from the spread within each."""
    by_scenario = shares.groupby("scenario")
    error = (by_scenario.sem() ** 2).sum(skipna=False) ** 0.5 / by_scenario.ngroups
    return f"{by_scenario.mean().mean():.3f} ± {error:.3f}"
