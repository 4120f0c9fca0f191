"""Plays several entrants in the same worlds, and gives their shares with standard errors."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import product
from typing import Any

import pandas as pd

from noah_mesa.experiments.request import Options, Request
from noah_mesa.experiments.runner import Runner
from noah_mesa.experiments.suites import course20
from noah_mesa.experiments.variants import Run

SUITE = course20()
FIRST_SEED = 1000


def play_all(
    entrants: dict[str, dict[str, Any]], scenarios: Iterable[str], seeds: int
) -> tuple[pd.DataFrame, pd.Series]:
    """Each entrant's share in each game, and its number of games with a stranded helper."""
    runs = []
    for scenario, (entrant, arguments) in product(scenarios, entrants.items()):
        variant = Request(seeds, **SUITE[scenario], **arguments).design().variant({})
        variant = replace(variant, labels={"scenario": scenario, "entrant": entrant})
        # Scenarios that shared a seed would share their animals' places, and so their luck.
        first = FIRST_SEED + list(SUITE).index(scenario)
        runs += [Run(variant, first + replicate * len(SUITE)) for replicate in range(seeds)]
    with Runner("benchmark", Options()) as runner:
        games = pd.DataFrame(runner.play(runs))
    if len(errors := games["error"].dropna()):
        raise RuntimeError(errors.iloc[0])
    shares = games.pivot(index=["scenario", "seed"], columns="entrant", values="share")
    return shares, (games["stranded"] > 0).groupby(games["entrant"]).sum()


def with_error(shares: pd.Series) -> str:
    """The mean over scenarios, and its standard error from the spread within each."""
    by_scenario = shares.groupby("scenario")
    error = (by_scenario.sem() ** 2).sum(skipna=False) ** 0.5 / by_scenario.ngroups
    return f"{by_scenario.mean().mean():.3f} ± {error:.3f}"
