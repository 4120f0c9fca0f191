"""Plays several entrants in the same worlds, and gives their shares with standard errors."""

from collections.abc import Iterable
from concurrent.futures import ProcessPoolExecutor
from itertools import product
from typing import Any

import pandas as pd
from tqdm import tqdm

from agents.rules import POINTS_FOR_A_PAIR
from noah_mesa import NoahModel
from noah_mesa.experiments.suites import course20

SUITE = course20()
FIRST_SEED = 1000


def play_all(
    entrants: dict[str, dict[str, Any]], scenarios: Iterable[str], seeds: int
) -> tuple[pd.DataFrame, pd.Series]:
    """Each entrant's share in each game, and its number of games with a stranded helper."""
    jobs = list(product(scenarios, range(seeds), entrants.items()))
    with ProcessPoolExecutor() as pool:
        games = pd.DataFrame(list(tqdm(pool.map(_play, jobs), total=len(jobs), disable=None)))
    shares = games.pivot(index=["scenario", "replicate"], columns="entrant", values="share")
    return shares, games.groupby("entrant")["stranded"].sum()


def with_error(shares: pd.Series) -> str:
    """The mean over scenarios, and its standard error from the spread within each."""
    by_scenario = shares.groupby("scenario")
    error = (by_scenario.sem() ** 2).sum(skipna=False) ** 0.5 / by_scenario.ngroups
    return f"{by_scenario.mean().mean():.3f} ± {error:.3f}"


def _play(job: tuple[str, int, tuple[str, dict[str, Any]]]) -> dict[str, Any]:
    scenario, replicate, (entrant, arguments) = job
    # Scenarios that shared a seed would share their animals' places, and so their luck.
    seed = FIRST_SEED + replicate * len(SUITE) + list(SUITE).index(scenario)
    model = NoahModel(**SUITE[scenario], **arguments, seed=seed)
    model.run_model()
    return {
        "scenario": scenario,
        "replicate": replicate,
        "entrant": entrant,
        "share": model.score / (POINTS_FOR_A_PAIR * len(model.populations)),
        "stranded": bool(model.stranded),
    }
