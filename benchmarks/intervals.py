"""How often the 95% intervals hold the true mean, also where a precision has ended the runs.

And of a tournament: how often equal entries seem to differ, and whether the seeds that it asks for
settle a lead.
"""

import argparse
from collections.abc import Callable
from functools import partial
from math import exp, inf
from typing import Any

import numpy as np
import pandas as pd
from noah_mesa.analysis.intervals import (
    UNBOUNDED,
    Bounds,
    Interval,
    mean_intervals,
    paired_interval,
    seeds_to_settle,
)
from noah_mesa.analysis.stopping import are_all_equal, reach_of, seeds_wanted
from noah_mesa.analysis.tournament import differences

from benchmarks.measure import print_header, print_row
from noah_mesa import sweep
from noah_mesa.experiments.precision import MAX_SEEDS
from noah_mesa.experiments.sweep import SEEDS as FIRST_SEEDS

SEEDS = (5, 10, 30, 100)
#: Each precision that is tried is the median reach of the intervals of so many seeds.
NEEDED = (15, 40, 150)
TRIALS = 4000
DICE = np.random.default_rng(1)

Draw = Callable[[tuple[int, int]], Any]
Rule = Callable[[int, float, float, float, bool], int]


def reseed() -> None:
    """So that what follows does not depend on what was measured before."""
    DICE.bit_generator.state = np.random.default_rng(1).bit_generator.state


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


def after_each_seed(seeds: int, reach: float, precision: float, *_: object) -> int:
    """The plain rule, to hold ours against."""
    return seeds if reach <= precision else seeds + 1


def usual_reach(draw: Draw, seeds: int, bounds: Bounds) -> float:
    table = mean_intervals(pd.DataFrame(draw((seeds, TRIALS))), "mean", bounds).dropna()
    return float(pd.Series([reach_of(Interval(*row)) for row in table.to_numpy()]).median())


def stopped_coverage(
    draw: Draw,
    mean: float,
    bounds: Bounds,
    precision: float,
    rule: Rule = seeds_wanted,
    trials: int = TRIALS // 2,
) -> tuple[float, float]:
    """The share of the last intervals that hold the mean, and the mean number of seeds."""
    cells, span = draw((MAX_SEEDS, trials)), bounds[1] - bounds[0] if bounds else inf
    waiting, held, spent = {FIRST_SEEDS: list(range(trials))}, [], []
    while waiting:
        own = waiting.pop(seeds := min(waiting))
        table = mean_intervals(pd.DataFrame(cells[:seeds, own]), "mean", bounds)
        for trial, row in zip(own, table.to_numpy().tolist(), strict=True):
            reach = reach_of(found := Interval(*row))
            are_equal = np.isnan(reach) and are_all_equal(cells[:seeds, trial])
            if (wanted := min(MAX_SEEDS, rule(seeds, reach, precision, span, are_equal))) > seeds:
                waiting.setdefault(wanted, []).append(trial)
                continue
            spent.append(seeds)
            held += [] if np.isnan(reach) else [found.low <= mean <= found.high]
    return float(np.mean(held)), float(np.mean(spent))


def print_stopped(name: str, draw: Draw, mean: float, bounds: Bounds) -> None:
    cells = []
    for seeds in NEEDED:
        if np.isnan(precision := usual_reach(draw, seeds, bounds)):
            cells.append("none")
            continue
        plain, _ = stopped_coverage(draw, mean, bounds, precision, after_each_seed)
        ours, spent = stopped_coverage(draw, mean, bounds, precision)
        fixed = coverage(draw, mean, seeds, bounds)[1]
        cells.append(f"{fixed:.0%}, {plain:.0%}, **{ours:.0%}** ({spent:.0f})")
    print_row(name, *cells)


def settled_leads(lead: float, seeds: int, draw: Draw, trials: int) -> tuple[float, float]:
    """Of tournaments of two that ask for more seeds: the share that those settle, and their median.

    The first entry's true mean is higher by `lead`. There are four scenarios.
    """

    def leads(first: int, count: int) -> pd.Series:
        games = pd.MultiIndex.from_product([list("abcd"), list(range(first, first + count))])
        ours, theirs = draw((2, len(games)))
        return pd.Series(ours + lead - theirs, games.set_names(["scenario", "seed"]))

    settled, asked = list[bool](), []
    while len(settled) < trials:
        so_far = leads(0, seeds)
        if paired_interval(so_far, UNBOUNDED).within_noise and (more := seeds_to_settle(so_far)):
            after = paired_interval(pd.concat([so_far, leads(seeds, more)]), UNBOUNDED)
            settled.append(not after.within_noise)
            asked.append(more)
    return float(np.mean(settled)), float(np.median(asked))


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
    parser.add_argument("--out", help="a results file for those games")
    args = parser.parse_args()

    kinds: dict[str, tuple[Draw, float, Bounds]] = {n: (*one, None) for n, one in OUTCOMES.items()}
    kinds["true in one run of 20"] = lambda size: DICE.random(size) < 0.05, 0.05, (0, 1)

    vary = {"strategy": ["random", "greedy", "planner"], "helpers": [2, 8]}
    teams = sweep(vary, turns=2016, seeds=args.games, out=args.out).groupby(list(vary))["score"]
    scores = {"score of `{}` with {} helpers".format(*team): own.to_numpy() for team, own in teams}
    usual = scores["score of `greedy` with 8 helpers"]
    scores["`greedy` with 8, if one game in ten scored 0"] = np.r_[np.repeat(usual, 9), 0 * usual]
    for name, values in scores.items():
        kinds[name] = partial(DICE.choice, values), values.mean(), (0, 1600, 100)

    print_header("Outcome", *(f"{seeds} seeds" for seeds in SEEDS))
    for name, kind in kinds.items():
        print_coverage(name, *kind)

    print()
    print_header("Equal entries, with `greedy`'s scores", "Some lead seems real")
    for entries in (2, 6):
        share = false_leads(entries, 3, lambda size: DICE.choice(usual, size), 2000)
        print_row(entries, f"{share:.1%}")

    reseed()
    print("\nWith fixed seeds, with a look after each seed, and by our rule (its mean seeds):")
    print_header("Outcome", *(f"Precision of {seeds} seeds" for seeds in NEEDED))
    for name, kind in kinds.items():
        print_stopped(name, *kind)

    print()
    print_header("True lead, with `greedy`'s scores", "Median of `more_seeds`", "Settled by those")
    for lead in (0, 20, 40, 80):
        share, asked = settled_leads(lead, 3, partial(DICE.choice, usual), 1000)
        print_row(lead, f"{asked:.0f}", f"{share:.0%}")


if __name__ == "__main__":
    main()
