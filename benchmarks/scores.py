"""The share of the score that each strategy wins on 20 scenarios of the course's tournament."""

import argparse
import json
from concurrent.futures import ProcessPoolExecutor
from itertools import pairwise, product
from pathlib import Path
from typing import Any

import pandas as pd
from tqdm import tqdm

from agents.rules import POINTS_FOR_A_PAIR
from agents.strategies import BUILT_IN
from benchmarks.measure import print_header, print_row
from noah_mesa import NoahModel

HERE = Path(__file__).parent
SUITE = json.loads((HERE / "course20.json").read_text())
FIRST_SEED = 1000


def play(job: tuple[str, int, str]) -> dict[str, Any]:
    scenario, replicate, strategy = job
    # Scenarios that shared a seed would share their animals' places, and so their luck.
    seed = FIRST_SEED + replicate * len(SUITE) + list(SUITE).index(scenario)
    model = NoahModel(**SUITE[scenario], strategy=strategy, seed=seed)
    model.run_model()
    return {
        "scenario": scenario,
        "replicate": replicate,
        "strategy": strategy,
        "share": model.score / (POINTS_FOR_A_PAIR * len(model.populations)),
        "stranded": bool(model.stranded),
    }


def with_error(shares: pd.Series) -> str:
    """The mean over scenarios, and its standard error from the spread within each."""
    by_scenario = shares.groupby("scenario")
    error = (by_scenario.sem() ** 2).sum() ** 0.5 / by_scenario.ngroups
    return f"{by_scenario.mean().mean():.3f} ± {error:.3f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--strategies", nargs="+", default=list(BUILT_IN))
    parser.add_argument("--seeds", type=int, default=10, help="games of each scenario")
    args = parser.parse_args()

    jobs = list(product(SUITE, range(args.seeds), args.strategies))
    with ProcessPoolExecutor() as pool:
        games = pd.DataFrame(list(tqdm(pool.map(play, jobs), total=len(jobs), disable=None)))
    shares = games.pivot(index=["scenario", "replicate"], columns="strategy", values="share")

    print_header("Scenario", *args.strategies)
    for name in SUITE:
        print_row(name, *(with_error(shares[strategy][[name]]) for strategy in args.strategies))
    print_row("Mean", *(with_error(shares[strategy]) for strategy in args.strategies))
    gains = [with_error(shares[right] - shares[left]) for left, right in pairwise(args.strategies)]
    print_row("Paired gain on the column before", "", *gains)
    stranded = games.groupby("strategy")["stranded"].sum()
    print_row("Games with a stranded helper", *stranded[args.strategies])


if __name__ == "__main__":
    main()
