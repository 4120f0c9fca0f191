"""What a report says: the same words and tables on the terminal and on the page."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import combinations, islice, pairwise
from typing import Any, NamedTuple

import pandas as pd

from agents.rules import SHARED_MIND_LABEL
from noah_mesa.experiments.summaries import Tables, of_experiment, tournaments
from noah_mesa.rule_names import STANDARD_RULES

# isort: split
from analysis import sensitivity, style, sweep_figures, sweeps, tournament

_MOST_HEAT_MAPS = 12
_MOST_SIDE_BY_SIDE = 6  # entries
_MEASURES = {
    *("score", "share", "low", "high", "mean_rank", "thinking_seconds", "lead", "difference"),
    *("share_before", "share_after", "gain", "effect", "signed_effect", "spread", "first_order"),
}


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


def spelled(table: pd.DataFrame) -> pd.DataFrame:
    """As text, with as many digits as a reader can use."""
    in_points = "score" in table or "signed_effect" in table  # and not in shares
    return pd.DataFrame({name: _spelled_column(table[name], in_points) for name in table})


def _spelled_column(column: pd.Series, in_points: bool) -> list[str]:
    digits = "g"
    if column.name in _MEASURES and column.dtype == float:
        digits = ",.1f" if in_points or column.name == "mean_rank" else ".3f"

    def spell(value: Any) -> str:
        if isinstance(value, dict):
            return " ".join(f"{name}={setting}" for name, setting in value.items()) or "defaults"
        if pd.isna(value):
            return sweeps.WHEN_EMPTY.get(str(column.name), "-")
        if column.name == "within_noise":
            return "yes" if value else "no"
        return format(value, digits) if isinstance(value, float) else str(value)

    return [spell(value) for value in column.tolist()]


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
    about += _held(runs) + _shared_mind(runs)
    return Section("Sweep", about, table, [*plots, *islice(maps, _MOST_HEAT_MAPS)])


def _held(runs: pd.DataFrame) -> str:
    """What all the runs have in common."""
    table, standard = sweeps.parameters(runs), STANDARD_RULES
    fixed = table.loc[:, table.nunique(dropna=False) == 1].iloc[:1].dropna(axis="columns")
    fixed = fixed.drop(columns="populations", errors="ignore")
    text = spelled(fixed)
    words = [f"{n}={text[n][0]}" for n in fixed if fixed[n].iloc[0] != standard.get(str(n))]
    return f" In every run: {', '.join(words)}." * bool(words)


def _unusual_rules(runs: pd.DataFrame) -> str:
    words = []
    for name, standard in STANDARD_RULES.items():
        if name in runs and (runs[name] != standard).any():
            values = spelled(runs[[name]].drop_duplicates())[name]
            words.append(f"{name}={values[0]}" if len(values) == 1 else f"{name} varies")
    return f" Not the standard rules: {', '.join(words)}." * bool(words) + _shared_mind(runs)


def _shared_mind(runs: pd.DataFrame) -> str:
    shared = int(sweeps.has_shared_mind(runs).sum())
    return f" In {shared:,} of {len(runs):,} runs, {SHARED_MIND_LABEL}." * bool(shared)


def _tournament(suite: str, runs: pd.DataFrame) -> Iterator[Section]:
    table, left_out = tournament.standings(runs), len(runs) - len(tournament.ranked_games(runs))
    about = (
        "The mean share of the highest possible score, with its 95% confidence interval. A failed "
        "game counts as 0. A win is a first place in a scenario."
    ) + f" Left out: {left_out:,} runs of games that not every entry has played." * bool(left_out)
    size = style.bars_size(len(table))
    plot = Plot(f"standings-{suite}", size, partial(tournament.plot_standings, table))
    shown = table.drop(columns=["lead", "within_noise", "error"])
    yield Section(f"Tournament: {suite}", about + _unusual_rules(runs), shown, [plot])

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
    about = (
        "The best settings found, against those it began with, on seeds that the search never "
        "saw. A failed game counts as 0."
    ) + " The gain is within the noise." * bool(table["within_noise"].iloc[0])
    return Section("Tuning", about + _unusual_rules(runs), table)


def _sensitivity(table: pd.DataFrame, runs: pd.DataFrame) -> Section:
    size = style.bars_size(len(table))
    plot = Plot("sensitivity", size, partial(sensitivity.plot_effects, table))
    about = f"The effect is the {sensitivity.meaning(table)}, with its 95% confidence interval."
    if failures := table["failures"].iloc[0]:
        about += f" {failures:,} runs failed, and count as a score of 0."
    about += _unusual_rules(runs)
    return Section("Sensitivity", about, table.drop(columns=["method", "failures"]), [plot])
