"""Tyrrell's world: the fitness of the four minds, how they die, and votes against priorities."""

import argparse

import pandas as pd

from benchmarks.measure import print_header, print_row, with_interval
from noah_mesa import sweep
from noah_mesa.library.tyrrell.minds import MINDS
from noah_mesa.library.tyrrell.sky import STEPS_A_DAY

DISPUTE = ["priorities", "free_flow"]


def lives(minds: list[str], world: str, seeds: int) -> pd.DataFrame:
    """A row for each seed, and a column for each outcome and mind."""
    runs = sweep(
        {"strategy": minds},
        model_class="tyrrell",
        scenario=world,
        seeds=seeds,
        progress=False,
        out=False,
    )
    if len(errors := runs["error"].dropna()):
        raise RuntimeError(errors.iloc[0])
    return runs.pivot(index="seed", columns="strategy")


def print_dispute(world: str, runs: pd.DataFrame) -> None:
    ranked, voted = (runs["matings"][mind] for mind in DISPUTE)
    cells = (with_interval(one, 2) for one in (ranked, voted, ranked - voted))
    print_row(f"`{world}`", len(runs), *cells)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=200, help="the harder worlds get half")
    seeds = parser.parse_args().seeds
    runs = lives(list(MINDS), "standard", seeds)
    matings, days = runs["matings"], runs["lifetime"] / STEPS_A_DAY

    print_header("Mind", "Matings", "Lead on `random`", "Days lived")
    for mind in MINDS:
        lead = with_interval(matings[mind] - matings["random"], 2) if mind != "random" else ""
        print_row(f"`{mind}`", with_interval(matings[mind], 2), lead, with_interval(days[mind]))

    causes = runs["cause_of_death"][list(MINDS)].apply(pd.Series.value_counts).fillna(0)
    print_header("Cause of death", *(f"`{mind}`" for mind in MINDS))
    for cause in causes.sum(axis="columns").sort_values(ascending=False).index:
        print_row(cause, *causes.loc[cause].astype(int))

    print_header("World", "Seeds", *(f"`{mind}`" for mind in DISPUTE), "Lead of `priorities`")
    print_dispute("standard", runs)
    for world in ("hunted", "arid", "foggy"):
        print_dispute(world, lives(DISPUTE, world, max(2, seeds // 2)))


if __name__ == "__main__":
    main()
