"""How often the 95% intervals hold the true mean, and how often equal entries seem to differ."""

import argparse
from collections.abc import Callable
from math import exp
from typing import Any

import numpy as np
import pandas as pd
from noah_mesa.analysis.intervals import Bounds, mean_intervals
from noah_mesa.analysis.tournament import differences

from benchmarks.measure import print_header, print_row
from noah_mesa import sweep

SEEDS = (5, 10, 30, 100)
TRIALS = 4000
DICE = np.random.default_rng(1)

Draw = Callable[[tuple[int, int]], Any]


def two_peaks(share: float, apart: float) -> tuple[Draw, float]:
    return (
        lambda size: DICE.normal(5, 1, size) + apart * (DICE.random(size) < share),
        5 + apart * share,
    )


def lognormal(sigma: float) -> tuple[Draw, float]:
    return lambda size: DICE.lognormal(0, sigma, size), exp(sigma**2 / 2)


#: Of a user's model: how to draw them, and their true means.
OUTCOMES: dict[str, tuple[Draw, float]] = {
    "normal": two_peaks(0, 0),
    "lognormal, sigma 1": lognormal(1),
    "lognormal, sigma 2.5": lognormal(2.5),
    "100 in one run of 20, else 0": (lambda size: 100 * (DICE.random(size) < 0.05), 5),
    "the same, on top of a normal": two_peaks(0.05, 100),
    "two equal peaks": two_peaks(0.5, 10),
    "two peaks, 9 to 1": two_peaks(0.1, 10),
}


def coverage(draw: Draw, mean: float, seeds: int, bounds: Bounds) -> tuple[float, float]:
    """The share of trials that give an interval, and the share of those that hold the mean."""
    table = mean_intervals(pd.DataFrame(draw((seeds, TRIALS))), "mean", bounds).dropna()
    return len(table) / TRIALS, ((table["low"] <= mean) & (mean <= table["high"])).mean()


def print_coverage(name: str, draw: Draw, mean: float, bounds: Bounds) -> None:
    found = [coverage(draw, mean, seeds, bounds) for seeds in SEEDS]
    cells = [
        f"{held:.0%}" + (f" (given in {given:.0%})" if given < 0.99 else "") if given else "none"
        for given, held in found
    ]
    print_row(name, *cells)


def false_leads(entries: int, seeds: int, draw: Draw, trials: int) -> float:
    """The share of tournaments among equals, on four scenarios, in which some lead seems real."""
    names = ["strategy", "scenario", "seed"]
    games = pd.MultiIndex.from_product([range(entries), list("abcd"), range(seeds)], names=names)
    runs = games.to_frame(index=False).assign(error=None)
    shares = draw((trials, len(runs)))
    return float(
        np.mean([not differences(runs.assign(share=s))["within_noise"].all() for s in shares])
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=300, help="that stand for all seeds")
    games = parser.parse_args().games

    print_header("Outcome", *(f"{seeds} seeds" for seeds in SEEDS))
    for name, (draw, mean) in OUTCOMES.items():
        print_coverage(name, draw, mean, None)
    print_coverage("true in one run of 20", lambda size: DICE.random(size) < 0.05, 0.05, (0, 1))

    vary = {"strategy": ["random", "greedy", "planner"], "helpers": [2, 8]}
    teams = sweep(vary, turns=2016, seeds=games).groupby(list(vary))["score"]
    scores = {"score of `{}` with {} helpers".format(*team): own.to_numpy() for team, own in teams}
    usual = scores["score of `greedy` with 8 helpers"]
    scores["`greedy` with 8, if one game in ten scored 0"] = np.r_[np.repeat(usual, 9), 0 * usual]
    for name, values in scores.items():
        print_coverage(name, lambda size: DICE.choice(values, size), values.mean(), (0, 1600, 100))  # noqa: B023

    print()
    print_header("Equal entries, with `greedy`'s scores", "Some lead seems real")
    for entries in (2, 6):
        share = false_leads(entries, 3, lambda size: DICE.choice(usual, size), 2000)
        print_row(entries, f"{share:.1%}")


if __name__ == "__main__":
    main()
