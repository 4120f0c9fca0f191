"""What a report says: the same words and tables on the terminal and on the page."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import combinations, islice, pairwise
from math import inf
from typing import Any, NamedTuple

import pandas as pd

from noah_mesa.analysis import columns, sensitivity, style, sweep_figures, sweeps, tournament
from noah_mesa.analysis.intervals import MORE_SEEDS
from noah_mesa.core.spec import DEFAULT, NOT_LEGAL, not_standard
from noah_mesa.experiments.reports import summaries
from noah_mesa.experiments.reports.spelling import spelled
from noah_mesa.experiments.reports.summaries import Tables, of_experiment

_MOST_OUTCOMES = 6
_LONGEST_VALUE = 40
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


def sections(
    runs: pd.DataFrame,
    noted: Tables,
    outcome: str | None = None,
    series: pd.DataFrame | None = None,
) -> Iterator[Section]:
    swept = summaries.renamed(of_experiment(runs, "sweep"))
    series = None if series is None else summaries.renamed(series)
    # Two models have little in common, but all the changed forms of a built-in one have.
    names = swept.reindex(columns=["model"])["model"].astype(str).str.replace("@.*", "", regex=True)
    kinds = swept.reindex(columns=["spec_name"])["spec_name"].fillna(DEFAULT)
    models = names.where(kinds == "mesa", kinds.mask(kinds == DEFAULT, ""))
    for name, own in swept.groupby(models):
        if columns.outcomes(own):  # which it has not if every run failed
            yield _sweep(f"Sweep of {name}" if name else "Sweep", own, outcome, series)
    for suite, games in summaries.tournaments(runs).items():
        if columns.outcomes(games):
            yield from _tournament(suite, games, summaries.ranked_by(games, outcome))
    if "tune" in noted:
        yield _tuning(noted["tune"], of_experiment(runs, "tune"))
    if "sensitivity" in noted:
        yield _sensitivity(noted["sensitivity"], of_experiment(runs, "sensitivity"))
    if len(failures := sweeps.failures(runs)):
        about = f"{failures['failures'].sum():,} of {len(runs):,} runs failed."
        about += " If the cause has been mended, --retry plays them again. The first of each:"
        yield Section("Failures", about, failures)


def _sweep(title: str, runs: pd.DataFrame, outcome: str | None, series: Any) -> Section:
    y = summaries.checked_outcome(runs, outcome)
    table, drawn = summaries.sweep_table(runs, None, y), [y]
    about = [f"The mean {y}, with its 95% confidence interval."]
    about += summaries.remarks(runs, y, table)
    if not (outcome or summaries.spec_in(runs).outcomes):  # nobody has said which one matters
        others = [name for name in columns.outcomes(runs) if name != y and runs[name].notna().any()]
        drawn += [name for name in others if name not in ("seconds", "steps_played")]
        about.append(f"Other outcomes, for --outcome: {', '.join(others)}.")
    plots = [plot for name in drawn[:_MOST_OUTCOMES] for plot in _curves(runs, series, name)]
    means = table[y][table[y].abs() < inf]
    span = (0 if y == "score" else means.min()), means.max()
    plots += islice(_heat_maps(summaries.with_failures(runs, y), y, span), _MOST_HEAT_MAPS)
    return _section(title, [*about, _held_fixed(runs)], table, y, runs, plots)


def _curves(runs: pd.DataFrame, series: pd.DataFrame | None, y: str) -> Iterator[Plot]:
    size = sweep_figures.SIZE
    draw = partial(sweep_figures.plot_curves, bounds_of=summaries.bounds_of)
    for x in sweep_figures.axes_of(runs):
        yield Plot(f"{y}-by-{x}", size, partial(draw, summaries.with_failures(runs, y), x, y))
    own = runs[:0] if series is None else series[series["run"].isin(runs["run"])]
    if len(own) and y in columns.outcomes(own):
        yield Plot(f"{y}-over-time", size, partial(draw, summaries.with_failures(own, y), None, y))


def _heat_maps(runs: pd.DataFrame, outcome: str, span: tuple[float, float]) -> Iterator[Plot]:
    strategies = runs.reindex(columns=["strategy"])["strategy"].astype(object).fillna("")
    for x, y in combinations(sweep_figures.axes_of(runs), 2):
        for name, own in runs.groupby(strategies):
            if own[[x, y]].nunique(dropna=False).min() > 1:
                draw = partial(sweep_figures.plot_heat_map, own, x, y, outcome=outcome, span=span)
                yield Plot(f"{x}-and-{y}-{name}".rstrip("-"), sweep_figures.SIZE, draw)


def _held_fixed(runs: pd.DataFrame) -> str:
    """What all the runs have in common, beside their rules and the defaults of minor parameters."""
    table, ours = columns.parameters(runs), summaries.spec_in(runs).parameters
    fixed = spelled(table.loc[:, table.nunique(dropna=False) == 1].iloc[:1].dropna(axis="columns"))
    hidden = [name for name, one in ours.items() if one.group == "rules"]
    hidden += [
        n for n in fixed if n in ours and ours[n].topic and table[n].iloc[0] == ours[n].default
    ]
    words = [
        f"{n}={v}" for n, (v,) in fixed.items() if n not in hidden and len(v) <= _LONGEST_VALUE
    ]
    return f"In every run: {', '.join(words)}." if words else ""


def _tournament(suite: str, runs: pd.DataFrame, y: str) -> Iterator[Section]:
    table = summaries.standings(runs, y)
    left_out = len(runs) - table["games"].sum()
    measure, failed = y, "the worst"
    if y == "share":
        measure, failed = "share of the highest possible score", "0"
    sentences = [
        f"The mean {measure}, with its 95% confidence interval.",
        f"A failed game counts as {failed}. A win is a first place in a scenario.",
    ]
    if empty := (runs[y].isna() & runs["error"].isna()).sum():
        sentences.insert(1, f"{empty:,} of {len(runs):,} games have no {y}, and count as failed.")
    if left_out:
        sentences.append(f"Left out: {left_out:,} runs of games that not every entry has played.")
    size = style.bars_size(len(table))
    plot = Plot(f"standings-{suite}", size, partial(tournament.plot_standings, table, y))
    shown = table.drop(columns=["lead", "within_noise", "error", "rules"])
    yield _section(f"Tournament: {suite}", sentences, shown, y, runs, [plot])

    places, order = summaries.by_scenario(runs, y), list(table["strategy"])
    places["cell"] = places[y].map("{:.3f}".format) + places["rank"].map(" ({})".format)
    grid = places.pivot(index="strategy", columns="scenario", values="cell").loc[order]
    grid = grid.T if len(grid.columns) > _MOST_SIDE_BY_SIDE else grid
    named = pd.concat([grid.index.to_frame(), grid.rename(columns=" {}".format)], axis="columns")
    yield Section("By scenario", f"Mean {y}, and rank in brackets.", named)

    pairs = summaries.differences(runs, y)
    if len(order) > _MOST_SIDE_BY_SIDE:
        pairs = pairs[pairs.set_index(["strategy", "against"]).index.isin(list(pairwise(order)))]
    if len(pairs):
        about = (
            f"Differences in {y} on the same games, with intervals that all hold together 95 times "
            "in 100. One that is within the noise does not show which is better: play more seeds."
        )
        about = f"{about} {_without_interval(pairs, 'difference')}".strip()
        yield Section("Paired differences", about, pairs)


def _tuning(table: pd.DataFrame, runs: pd.DataFrame) -> Section:
    sentences = [
        "The best values found, against those it began with, on seeds that the search never saw.",
        "A failed game counts as 0." if "share_after" in table else "",
    ]
    if pd.isna(table["gain"].iloc[0]):
        sentences.append("Some runs failed or lack a finite value, so the gain is not known.")
    elif table["within_noise"].iloc[0]:
        sentences.append("The gain is within the noise.")
    return _section("Tuning", sentences, table, "gain", runs, [])


def _sensitivity(table: pd.DataFrame, runs: pd.DataFrame) -> Section:
    size = style.bars_size(len(table))
    plot = Plot("sensitivity", size, partial(sensitivity.plot_effects, table))
    sentences = [
        f"The effect is the {sensitivity.meaning(table)}, with its 95% confidence interval."
    ]
    if failures := table["failures"].iloc[0]:
        sentences.append(f"{failures:,} runs failed, and count as 0.")
    shown = table.drop(columns=["method", "failures", "outcome"], errors="ignore")
    return _section("Sensitivity", sentences, shown, "effect", runs, [plot])


def _section(
    title: str,
    sentences: list[str],
    table: pd.DataFrame,
    y: str,
    runs: pd.DataFrame,
    plots: list[Plot],
) -> Section:
    """One that also says which rules its runs were played under."""
    rules, illegal = not_standard(summaries.changed_rules(runs)), columns.illegal(runs)
    for why, games in illegal[illegal != ""].value_counts().items():
        sentences.append(f"In {games:,} of {len(runs):,} runs, {NOT_LEGAL.format(why)}.")
    no_interval = "" if MORE_SEEDS in sentences else _without_interval(table, y)
    about = " ".join(filter(None, [*sentences, no_interval, rules]))
    return Section(title, about, table, plots, caption=rules)


def _without_interval(table: pd.DataFrame, y: str) -> str:
    means = table[y].astype(float)
    if not ((means.abs() < inf) & table["low"].isna()).any():
        return ""
    return "Where there is no interval, the values were all equal or more seeds are needed."
