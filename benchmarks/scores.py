"""The share of the score that each strategy wins on 20 scenarios of the course's tournament.

A scenario has 32 species, and is named for their population and the number of helpers. The last
three columns are fixed. `course_best` is the best of the five leading student players, on one seed
and under their simulator's rules. `trial` is a rough program under our rules, on 20 seeds, tuned on
these scenarios among others. `bound` is a loose upper limit, from the ground that can be swept.
"""

import argparse
from itertools import pairwise
from pathlib import Path

import pandas as pd
from noah_mesa.agents.strategies import BUILT_IN

from benchmarks.measure import print_header, print_row
from benchmarks.paired import SUITE, play_all, with_error

LANDMARKS = pd.read_csv(Path(__file__).with_name("course20_scores.csv"), index_col="scenario")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    players = [name for name in BUILT_IN if name != "sheepdog"]  # it plays for the rings
    parser.add_argument("--strategies", nargs="+", default=players)
    parser.add_argument("--seeds", type=int, default=10, help="games of each scenario")
    args = parser.parse_args()
    names = args.strategies
    shares, stranded = play_all({name: {"strategy": name} for name in names}, SUITE, args.seeds)

    print_header("Scenario", *(f"`{name}`" for name in [*names, *LANDMARKS]))
    for scenario in SUITE:
        ours = (with_error(shares[name][[scenario]]) for name in names)
        print_row(scenario, *ours, *LANDMARKS.loc[scenario].map("{:.3f}".format))
    means = LANDMARKS.mean().map("{:.3f}".format)
    print_row("Mean", *(with_error(shares[name]) for name in names), *means)
    gains = [with_error(shares[right] - shares[left]) for left, right in pairwise(names)]
    print_row("Paired gain on the column before", "", *gains)
    print_row("Games with a stranded helper", *stranded[names])


if __name__ == "__main__":
    main()
