"""What a report says: the same words and tables on the terminal and on the page."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import combinations, islice, pairwise
from typing import Any, NamedTuple

import pandas as pd

from analysis import sensitivity, style, sweep_figures, sweeps, tournament
from noah_mesa.experiments import conditions
from noah_mesa.experiments.summaries import Tables, of_experiment, tournaments

_MOST_HEAT_MAPS = 12
_MOST_SIDE_BY_SIDE = 6  # entries


class Plot(NamedTuple):
    name: str
    size: tuple[float, float]
    draw: Callable[..., Any]  # takes `ax`


@dataclass(frozen=True)
class Section:
    title: str
    about: str
    table: pd.DataFrame
    plots: list[Plot] = field(default_factory=list)
    caption: str = ""  # for the figures, which are also seen without the page


def sections(runs: pd.DataFrame, noted: Tables) -> Iterator[Section]:
    if len(swept := of_experiment(runs, "sweep")):
        yield _sweep(swept)
    for suite, games in tournaments(runs).items():
        yield from _tournament(suite, games)
    if "tune" in noted:
        yield _tuning(noted["tune"], of_experiment(runs, "tune"))
    if "sensitivity" in noted:
        yield _sensitivity(noted["sensitivity"], of_experiment(runs, "sensitivity"))
    if len(failures := sweeps.failures(runs)):
        about = f"{failures['failures'].sum():,} of {len(runs):,} runs failed. The first of each:"
        yield Section("Failures", about, failures)


def _sweep(runs: pd.DataFrame) -> Section:
    axes = [name for name in sweeps.varied(runs) if name != "strategy"]
    size, table = sweep_figures.SIZE, sweeps.summary(runs)
    plots = [
        Plot(f"score-by-{x}", size, partial(sweep_figures.plot_curves, runs, x))
        for x in axes or ["strategy"]
    ]
    top = table["score"].fillna(0).max()
    maps = (
        Plot(f"{x}-and-{y}-{name}", size, partial(sweep_figures.plot_heat_map, own, x, y, top=top))
        for x, y in combinations(axes, 2)
        for name, own in runs.groupby("strategy")
        if own[[x, y]].nunique(dropna=False).min() > 1
    )
    about = "The mean score of the runs that did not fail, with its 95% confidence interval."
    plots += islice(maps, _MOST_HEAT_MAPS)
    return _section("Sweep", [about, conditions.held_fixed(runs)], table, runs, plots)


def _tournament(suite: str, runs: pd.DataFrame) -> Iterator[Section]:
    table, left_out = tournament.standings(runs), len(runs) - len(tournament.ranked_games(runs))
    sentences = [
        "The mean share of the highest possible score, with its 95% confidence interval.",
        "A failed game counts as 0. A win is a first place in a scenario.",
    ]
    if left_out:
        sentences.append(f"Left out: {left_out:,} runs of games that not every entry has played.")
    size = style.bars_size(len(table))
    plot = Plot(f"standings-{suite}", size, partial(tournament.plot_standings, table))
    shown = table.drop(columns=["lead", "within_noise", "error"])
    yield _section(f"Tournament: {suite}", sentences, shown, runs, [plot])

    places, order = tournament.by_scenario(runs), list(table["strategy"])
    places["cell"] = places["share"].map("{:.3f}".format) + places["rank"].map(" ({})".format)
    grid = places.pivot(index="strategy", columns="scenario", values="cell").loc[order]
    grid = grid.T if len(grid.columns) > _MOST_SIDE_BY_SIDE else grid
    named = pd.concat([grid.index.to_frame(), grid.rename(columns=" {}".format)], axis="columns")
    yield Section("By scenario", "Mean share, and rank in brackets.", named)

    pairs = tournament.differences(runs)
    if len(order) > _MOST_SIDE_BY_SIDE:
        pairs = pairs[pairs.set_index(["strategy", "against"]).index.isin(list(pairwise(order)))]
    if len(pairs):
        about = (
            "Differences in share on the same games, with 95% confidence intervals. One that is "
            "within the noise does not show which is better: play more seeds."
        )
        yield Section("Paired differences", about, pairs)


def _tuning(table: pd.DataFrame, runs: pd.DataFrame) -> Section:
    sentences = [
        "The best settings found, against those it began with, on seeds that the search never saw.",
        "A failed game counts as 0.",
    ]
    if table["within_noise"].iloc[0]:
        sentences.append("The gain is within the noise.")
    return _section("Tuning", sentences, table, runs, [])


def _sensitivity(table: pd.DataFrame, runs: pd.DataFrame) -> Section:
    size = style.bars_size(len(table))
    plot = Plot("sensitivity", size, partial(sensitivity.plot_effects, table))
    sentences = [
        f"The effect is the {sensitivity.meaning(table)}, with its 95% confidence interval."
    ]
    if failures := table["failures"].iloc[0]:
        sentences.append(f"{failures:,} runs failed, and count as a score of 0.")
    shown = table.drop(columns=["method", "failures"])
    return _section("Sensitivity", sentences, shown, runs, [plot])


def _section(
    title: str, sentences: list[str], table: pd.DataFrame, runs: pd.DataFrame, plots: list[Plot]
) -> Section:
    """One that also says which rules its runs were played under."""
    rules = conditions.rules(runs)
    about = " ".join(filter(None, [*sentences, rules, conditions.shared_mind(runs)]))
    return Section(title, about, table, plots, caption=rules)
