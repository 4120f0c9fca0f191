"""Organisms: the course's populations, and the claims of the report on Purple Pestilence."""

import argparse
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import pandas as pd
from scipy.stats import binomtest

from benchmarks.measure import print_header, print_row, with_interval
from noah_mesa import load_results, sweep

PURPLE = "purple_pestilence"
FIELD = ["grazer", "black_plague", PURPLE, "farmer"]
SEEDS, SETTLED = 30, slice(1000, 4999)
SMALL: dict[str, Any] = {"width": 25, "height": 15, "food_appears": 0.02, "food_doubles": 0.1}
SMALL |= {"move_cost": 20, "food_energy": 50, "max_energy": 300, "max_food": 10}


def curves(seeds: int = SEEDS, every: int = 1, **world: Any) -> pd.DataFrame:
    """A row for each round, and a column for each reporter and seed."""
    with TemporaryDirectory() as folder:
        out = Path(folder, "runs.db")
        ends(seeds, out=out, series_every=every, **world)
        series = load_results(out, series=True)
    return series.pivot(index="step", columns="seed", values=["population", "food"]).astype(float)


def ends(seeds: int = SEEDS, **world: Any) -> pd.DataFrame:
    runs = sweep({}, model_class="organisms", seeds=seeds, progress=False, out=False, **world)
    if len(errors := runs["error"].dropna()):
        raise RuntimeError(errors.iloc[0])
    return runs.set_index("seed")


def share(cases: pd.Series) -> str:
    """In percent, with Clopper and Pearson's interval: Student's is too narrow near 0 and 100."""
    found = binomtest(int(cases.sum()), len(cases))
    low, high = found.proportion_ci()
    return f"{100 * found.statistic:.0f} ({100 * low:.0f} to {100 * high:.0f})"


def course() -> None:
    print_header("World", "The course's mean (sd)", "Ours", "Our sd")
    for name, world, theirs in (("20 x 20", {}, "192.5 (1.2)"), ("25 x 15", SMALL, "162.8 (0.9)")):
        means = curves(40, **world)["population"].loc[SETTLED].mean()
        print_row(name, theirs, with_interval(means), f"{means.std():.1f}")


def cycles() -> None:
    """A cycle correlates negatively after half a period, and positively after a whole one.

    The swing is the standard deviation over the mean. A positive skew is a fast rise and slow fall.
    """
    worlds = {
        "four brains, `standard`": curves(strategy=FIELD[0], rivals=FIELD[1:]),
        "Purple Pestilence, `standard`": curves(strategy=PURPLE),
        "Purple Pestilence, `poor`": curves(strategy=PURPLE, scenario="poor"),
    }
    for name, run in worlds.items():  # where all have died, food only piles up
        last = run["population"].iloc[-1]
        worlds[name] = run.drop(columns=last.index[last == 0], level="seed")

    print_header("World", "Alive", "Food at its peak", "In round", "Food later", "Fall, %")
    for name, run in worlds.items():
        early, later = run["food"].loc[:999], run["food"].loc[SETTLED].mean()
        fall = with_interval(100 * (1 - later / early.max()), 0)
        peak = with_interval(early.max(), 0), with_interval(early.idxmax(), 0)
        print_row(name, len(later), *peak, with_interval(later), fall)

    print_header("World", "Swing, %", "Trough", "At twice that lag", "Skew of changes")
    for name, run in worlds.items():
        counts = run["population"].loc[SETTLED]
        # Each run's own mean would pull its correlations below 0, so they share one.
        waves = counts - counts.mean(axis=None)
        lags = range(10, 800, 10)
        alike = pd.DataFrame({lag: (waves * waves.shift(lag)).mean() for lag in range(0, 1600, 10)})
        alike /= alike[0].mean()
        # The lowest of many is low by luck. So half the runs choose it, and the others measure it.
        lag = int(alike.iloc[::2].mean()[lags].idxmin())
        trough, again = (with_interval(alike.iloc[1::2][one], 2) for one in (lag, 2 * lag))
        swing = with_interval(100 * counts.std() / counts.mean())
        skew = with_interval(counts.diff(20).skew(), 2)
        print_row(name, swing, f"{trough} at {lag} rounds", again, skew)


def duels() -> None:
    print_header("Rival", "World", "Purple wins, %", "It survives, %", "The rival does, %", "Lead")
    for rival in ("black_plague", "grazer"):
        for name, world in (
            ("`rich`", {"scenario": "rich"}),
            ("`standard`", {}),
            ("`poor`", {"scenario": "poor"}),
            ("p = 0.001, q = 0.002", {"food_appears": 0.001, "food_doubles": 0.002}),
        ):
            runs = ends(strategy=PURPLE, rivals=[rival], rounds=3000, **world)
            theirs = runs["population"] - runs["own_population"]
            shares = map(share, (runs["largest"], runs["survived"], theirs > 0))
            lead = with_interval(runs["own_population"] - theirs, 0)
            print_row(f"`{rival}`", name, *shares, lead)


def farming() -> None:
    """Alone, a slow starter lives for thousands of rounds on the food that piled up at first."""
    print_header("Alone", "Rounds 1,000 to 4,999", "Rounds 15,000 to 19,999", "Food then")
    late = {}
    for name in ("farmer", "grazer", "random"):
        run = curves(10, 10, strategy=name, rounds=20_000)
        late[name] = run.loc[15_000:19_999].mean()
        means = run["population"].loc[SETTLED].mean(), late[name]["population"], late[name]["food"]
        print_row(f"`{name}`", *(with_interval(one, 0) for one in means))
    lead = late["farmer"]["population"] - late["grazer"]["population"]
    print_row("the farmer's lead on the grazer", "", with_interval(lead, 0), "")

    print_header("Among the three others", "Mean population", "It survives, %")
    seats = {n: ends(strategy=n, rivals=FIELD[:3], rounds=3000) for n in ("farmer", "grazer")}
    for name, runs in seats.items():
        print_row(f"`{name}`", with_interval(runs["mean_population"]), share(runs["survived"]))
    lead = seats["farmer"]["mean_population"] - seats["grazer"]["mean_population"]
    print_row("the farmer's lead on the grazer", with_interval(lead), "")


def main() -> None:
    parts = {part.__name__: part for part in (course, cycles, duels, farming)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--parts", nargs="+", choices=parts, default=list(parts))
    for name in parser.parse_args().parts:
        parts[name]()


if __name__ == "__main__":
    main()
