"""What a report says: the same words and tables on the terminal and on the page."""

from collections.abc import Iterator
from functools import partial
from itertools import combinations, islice, pairwise
from math import inf
from typing import Any

import pandas as pd

from noah_mesa.analysis import (
    columns,
    point_figures,
    points,
    sensitivity,
    style,
    sweep_figures,
    sweeps,
    tournament,
    twins,
)
from noah_mesa.analysis.intervals import MORE_SEEDS
from noah_mesa.analysis.point_columns import TABLE
from noah_mesa.analysis.twin_columns import CHANGE_AT, CHANGE_LIST
from noah_mesa.core.errors import as_sentence, counted
from noah_mesa.core.spec import DEFAULT
from noah_mesa.experiments.reports import boxes, fit, summaries
from noah_mesa.experiments.reports.section import Plot, Section, section, without_interval
from noah_mesa.experiments.reports.spelling import spelled
from noah_mesa.experiments.reports.summaries import Tables, of_experiment

_MOST_OUTCOMES = 6
_LONGEST_VALUE = 40
_MOST_HEAT_MAPS = 12
_MOST_SIDE_BY_SIDE = 6  # entries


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
    tables = swept.reindex(columns=[TABLE])[TABLE].astype(object).fillna("")
    for (name, table, is_forked), own in swept.groupby([models, tables, columns.is_forked(swept)]):
        if columns.outcomes(own):  # which it has not if every run failed
            title = f"Sweep of {name}" if name else "Sweep"
            if table:
                title += f" over {counted(points.numbers(own).nunique(), 'point')}"
                title += f" ({table})" * (tables.nunique() > 1)
            yield _sweep(
                f"{title}, {twins.moment(own)}" if is_forked else title, own, outcome, series
            )
            yield from _changes(own, outcome, series)
    for suite, games in summaries.tournaments(runs).items():
        if columns.outcomes(games):
            yield from _tournament(suite, games, summaries.ranked_by(games, outcome))
    if "tune" in noted:
        yield _tuning(noted["tune"], of_experiment(runs, "tune"))
    if "sensitivity" in noted:
        yield _sensitivity(noted["sensitivity"], of_experiment(runs, "sensitivity"))
    yield from fit.sections(noted, runs)
    yield from boxes.sections(noted, runs)
    if len(failures := sweeps.failures(runs)):
        about = f"{failures['failures'].sum():,} of {len(runs):,} runs failed."
        about += " If the cause has been mended, --retry plays them again. The first of each:"
        yield Section("Failures", about, failures)


def _sweep(title: str, runs: pd.DataFrame, outcome: str | None, series: Any) -> Section:
    y = summaries.checked_outcome(runs, outcome)
    table, others = summaries.sweep_table(runs, None, y), _other_outcomes(runs, outcome)
    about = [f"The mean {y}, with its 95% confidence interval.", _spread(runs, y, table)]
    about += summaries.remarks(runs, y, table)
    if twins.paired(runs, y).empty:  # or they stand beside the differences
        about += map(as_sentence, twins.findings(runs))
    if others:
        about.append(f"Other outcomes, for --outcome: {', '.join(others)}.")
    plots = [plot for name in _drawn(y, others) for plot in _curves(runs, series, name)]
    means = table[y][table[y].abs() < inf]
    span = (0 if y == "score" else means.min()), means.max()
    if not points.have_points(runs):
        plots += islice(_heat_maps(summaries.with_failures(runs, y), y, span), _MOST_HEAT_MAPS)
    return section(title, [*about, _held_fixed(runs)], table, y, runs, plots)


def _changes(
    runs: pd.DataFrame, outcome: str | None, series: pd.DataFrame | None
) -> Iterator[Section]:
    y = summaries.checked_outcome(runs, outcome)
    if (changed := twins.paired(runs, y)).empty:
        return
    table = summaries.changes_table(changed, None, y)
    about = [
        f"The mean of each run's {y}, less that of the same seed left unchanged, "
        "with its 95% confidence interval.",
        _spread(changed, "difference", table),
        *map(as_sentence, twins.findings(runs)),
    ]
    if summaries.bounds_of(changed, y) is None:
        about += [MORE_SEEDS] * bool((table["low"].isna() & table["difference"].abs().gt(0)).any())
    drawn = _drawn(y, _other_outcomes(runs, outcome))
    if not outcome and len(own := _series_of(changed, series)):
        drawn = list(dict.fromkeys([*drawn, twins.outcome_over_time(own)]))
    plots = [plot for name in drawn for plot in _curves(changed, series, name, is_paired=True)]
    yield section("Difference from the unchanged run", about, table, "difference", changed, plots)


def _spread(runs: pd.DataFrame, y: str, table: pd.DataFrame) -> str:
    if not points.are_weighted(runs):
        return "Each row is one point." * (points.have_points(runs) and len(table) > 1)
    return (
        f"Each point counts by its weight. In nine futures of ten, the {y} lies between the "
        "columns 5% and 95%. That range is the forecast; low and high are only those of its mean."
    )


def _other_outcomes(runs: pd.DataFrame, outcome: str | None) -> list[str]:
    """Beside the first, if nobody has said which one matters."""
    if outcome or summaries.spec_in(runs).outcomes:
        return []
    left_out = [summaries.checked_outcome(runs, None), *twins.twin_outcomes(runs)]
    return [n for n in columns.outcomes(runs) if n not in left_out and runs[n].notna().any()]


def _drawn(y: str, others: list[str]) -> list[str]:
    return [y, *(n for n in others if n not in ("seconds", "steps_played"))][:_MOST_OUTCOMES]


def _curves(
    runs: pd.DataFrame, series: pd.DataFrame | None, y: str, is_paired: bool = False
) -> Iterator[Plot]:
    size, name = sweep_figures.SIZE, f"{y}-difference" if is_paired else y
    has_points = points.have_points(runs)
    plot = point_figures.plot_points if has_points else sweep_figures.plot_curves
    axes_of = point_figures.axes_of if has_points else sweep_figures.axes_of
    draw = partial(plot, bounds_of=summaries.bounds_of, is_paired=is_paired)
    own = _series_of(runs, series)
    if is_paired:
        runs, own = twins.paired(runs, y), twins.paired(own, y)
    for x in axes_of(runs) if len(runs) else ():
        about = f"by-{x}" if x else "spread"
        yield Plot(f"{name}-{about}", size, partial(draw, summaries.with_failures(runs, y), x, y))
    if len(own) and y in columns.outcomes(own):
        yield Plot(
            f"{name}-over-time", size, partial(draw, summaries.with_failures(own, y), None, y)
        )


def _series_of(runs: pd.DataFrame, series: pd.DataFrame | None) -> pd.DataFrame:
    return runs[:0] if series is None else series[series["run"].isin(runs["run"])]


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
    hidden += [CHANGE_AT, CHANGE_LIST, TABLE]  # they have words of their own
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
    yield section(f"Tournament: {suite}", sentences, shown, y, runs, [plot])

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
            "in 100. One that is within the noise does not show which is better."
        )
        if pairs["more_seeds"].notna().any():
            about += " If such a lead is real, about more_seeds further seeds would settle it."
        if (pairs["within_noise"] & pairs["more_seeds"].isna()).any():
            about += " One with no number of seeds is too small, or has too few games, to tell."
        if not pairs["within_noise"].any():
            pairs = pairs.drop(columns="more_seeds")
        about = f"{about} {without_interval(pairs, 'difference')}".strip()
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
    return section("Tuning", sentences, table, "gain", runs, [])


def _sensitivity(table: pd.DataFrame, runs: pd.DataFrame) -> Section:
    size = style.bars_size(len(table))
    plot = Plot("sensitivity", size, partial(sensitivity.plot_effects, table))
    sentences = [
        f"The effect is the {sensitivity.meaning(table)}, with its 95% confidence interval."
    ]
    if failures := table["failures"].iloc[0]:
        sentences.append(f"{failures:,} runs failed, and count as 0.")
    shown = table.drop(columns=["method", "failures", "outcome"], errors="ignore")
    return section("Sensitivity", sentences, shown, "effect", runs, [plot])
