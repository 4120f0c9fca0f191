"""The tables and the figure of `analysis`, drawn straight from runs or from a results file."""

from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from functools import partial
from math import isnan
from os import PathLike
from typing import Any

import pandas as pd
from matplotlib.axes import Axes
from pandas.api.types import infer_dtype

from noah_mesa.analysis import (
    columns,
    point_figures,
    points,
    style,
    sweep_figures,
    sweeps,
    tournament,
    twins,
)
from noah_mesa.analysis.fonts import legible
from noah_mesa.analysis.intervals import UNBOUNDED, Bounds
from noah_mesa.analysis.point_columns import TABLE
from noah_mesa.analysis.twin_columns import CHANGE_AT, UNCHANGED
from noah_mesa.core.changes import Change, parsed, values_set
from noah_mesa.core.errors import InputError, counted, say, unknown
from noah_mesa.core.files.text import user_path
from noah_mesa.core.spec import DEFAULT, BoundSpec, not_standard, spec_stored
from noah_mesa.experiments.reports.spelling import spelled
from noah_mesa.experiments.store.exported import is_export
from noah_mesa.experiments.store.results import Results, load_results, runs_of
from noah_mesa.experiments.store.store import Store

Tables = dict[str, pd.DataFrame]
_GAIN_OF = "gain_of"  # in the attrs of a table
#: The name of each note that is a table begins with one of these.
_NOTED = "tune", "sensitivity", "calibrate", "discover"


def summarize(results: Results, y: str | None = None, by: Sequence[str] | None = None) -> Tables:
    """Return the tables of a report by name, such as "sweep", "standings" and "failures".

    For a sweep with `change_at`, "changes" has the mean `difference` from the unchanged runs.
    Points with weights are pooled, and 90% of their futures lie between the columns "5%" and "95%".
    Points without have a row each, and the table "pooled" gives their spread.

    Args:
        results: A results file, a table of runs, or a time series from `load_results`. A column
            that you have added to tell treatments apart counts as a parameter.
        y: The outcome. The default is `score`, or the first that another model reports.
        by: The columns that the table "sweep" has a row for each value of. The default is all
            that were varied, and the time in a time series.
            A column of numbers that you have added may count as an outcome, unless it is here.
    """
    runs, tables = runs_of(results), {}
    if len(swept := renamed(of_experiment(runs, "sweep"))):
        names = by and [_called(name, swept) for name in ([by] if isinstance(by, str) else by)]
        for name in set(names or ()).difference(swept.columns):
            raise InputError(
                "by", unknown("a column", name, list(columns.parameters(swept).columns))
            )
        tables["sweep"] = sweep_table(swept, names, outcome := checked_outcome(swept, y))
        for remark in remarks(swept, outcome, tables["sweep"]):
            say(f"{outcome}: {remark}")
        if names is None and points.have_points(swept) and not points.are_weighted(swept):
            pools = [*points.grid(swept), *filter(None, [columns.time_of(swept)])]
            tables["pooled"] = sweep_table(swept, pools, outcome)
        if len(changed := twins.paired(swept, outcome)):
            tables["changes"] = changes_table(changed, names, outcome)
        for finding in twins.findings(swept):
            say(finding)
    if suites := tournaments(runs):
        makers = {"standings": standings, "scenarios": by_scenario, "differences": differences}
        for name, table in makers.items():
            # In Noah's game `y` is the sweep's alone: its tournaments go by the share.
            each = {
                s: table(games, None if spec_in(games).declared.goal else y)
                for s, games in suites.items()
            }
            tables[name] = (
                pd.concat(each, names=["suite"]).reset_index("suite").reset_index(drop=True)
            )
    return tables | {"failures": sweeps.failures(runs)} | noted_tables(results)


def with_gain(results: Results, y: str | None = None, /, **baseline: Any) -> pd.DataFrame:
    """Return a sweep's runs with a column `gain`: `y`, less that of the baseline on the same seed.

    Args:
        results: A results file, or a table of runs.
        y: The outcome. The default is `score`, or the first that another model reports.
        baseline: Says which runs are the baseline, as `strategy="greedy"` or `helpers=1`.
    """
    runs = _swept(results)
    parameters = columns.parameters(runs)
    if not baseline:
        raise InputError("baseline", 'name one, as with_gain(runs, strategy="greedy")')
    for name, value in baseline.items():
        if name not in parameters:
            raise InputError("baseline", unknown("a parameter", name, list(parameters.columns)))
        if not (parameters[name] == value).any():
            known = list(map(str, parameters[name].dropna().unique()))
            raise InputError(name, unknown("a value in these runs", value, known))
    y = checked_outcome(runs, y)
    if (unpaired := sweeps.beyond_baseline(runs, baseline)).any():  # or no gain would have a mean
        count = runs["run"][unpaired].nunique()
        say(f"left out: {counted(count, 'run')} on seeds that the baseline has not played")
        runs = runs[~unpaired]
    runs = runs.assign(gain=sweeps.paired_gain(with_failures(runs, y), baseline, y))
    runs.attrs[_GAIN_OF] = y
    return runs


def plot_sweep(
    results: Results,
    x: str | None = None,
    y: str | None = None,
    ax: Axes | None = None,
    *,
    difference: bool | None = None,
) -> Axes:
    """Draw the mean of an outcome with its confidence bands, and return the axes.

    Of points with weights it draws the spread of the futures, over time if the file has a series.
    Points without weights get a dot each.

    Args:
        results: A results file, a table of runs, or a time series from `load_results`. A column
            that you have added to tell treatments apart counts as a parameter.
        x: A parameter, or "turn" or "step" for curves over time. The default is the first
            parameter that was varied, and the time in a time series.
        y: The outcome. The default is `score`, or the first that another model reports. To show
            a change in mid-run over time, it is the first of the series.
        ax: The axes to draw on. By default they are new.
        difference: True draws the difference from the unchanged runs, and False the outcome
            itself. The default is True for a sweep with `change_at`. If its file has a time
            series, that is then drawn unless `x` is given.
    """
    runs = renamed(_swept(results))
    if points.have_points(runs) and runs[TABLE].isna().any():
        choice = f"runs[runs.{TABLE}.notna()]"
        problem = f"has sweeps with points and without. Draw one kind at a time, as {choice}"
        raise InputError("results", problem)
    x = x and _called(x, runs)
    if x in ("turn", "step") and x not in runs and not isinstance(results, pd.DataFrame):
        runs = renamed(_swept(load_results(results, series=True)))
    elif x is None and not isinstance(results, pd.DataFrame):
        is_over_time = columns.is_forked(runs).all() or points.are_weighted(runs)
        runs = _series_if_whole(results, runs, y) if is_over_time else runs
    if x is not None and x not in runs:
        known = [*columns.parameters(runs).columns, *filter(None, [columns.time_of(runs)])]
        raise InputError("x", unknown("a parameter", x, known))
    if y is None and x in (None, time := columns.time_of(runs)) and time and twins.moment(runs):
        y = twins.outcome_over_time(runs)
    y = checked_outcome(runs, y)
    changed = twins.paired(runs, y)
    if difference and changed.empty:
        why = "".join(f": {finding}" for finding in twins.findings(runs)[:1])
        why = why or ". Those come from a sweep with change_at"
        raise InputError("difference", f"no run here has an unchanged twin's {y}{why}")
    is_paired = len(changed) == len(runs) if difference is None else bool(difference)
    runs = changed if is_paired else runs
    draw = point_figures.plot_points if points.have_points(runs) else sweep_figures.plot_curves
    ax = draw(with_failures(runs, y), x, y, ax, bounds_of, is_paired)
    return legible(style.captioned(ax, not_standard(changed_rules(runs))))


def _series_if_whole(file: str | PathLike[str], runs: pd.DataFrame, y: str | None) -> pd.DataFrame:
    """If each of these runs has one. Otherwise it gives the runs."""
    with suppress(InputError):  # the file has none
        series = renamed(_swept(load_results(file, series=True)))
        has_all = runs["run"][runs["error"].isna()].isin(series["run"]).all()
        return series if has_all and checked_outcome(runs, y) in series else runs
    return runs


def renamed(runs: pd.DataFrame) -> pd.DataFrame:
    """A user's `low` becomes `low_parameter` or `low_outcome`, as a summary has its own."""
    clashing = runs.columns.intersection(
        ["low", "high", "runs", "failures", *["points"] * points.have_points(runs)]
    )
    outcomes = {*columns.outcomes(runs)} - {*columns.parameters(runs)} if len(clashing) else ()
    names = {n: f"{n}_outcome" if n in outcomes else f"{n}_parameter" for n in clashing}
    return twins.renamed(runs, names)


def _called(name: str, runs: pd.DataFrame) -> str:
    return f"{name}_parameter" if name not in runs and f"{name}_parameter" in runs else name


def sweep_table(runs: pd.DataFrame, by: Sequence[str] | None, y: str) -> pd.DataFrame:
    return sweeps.summary(with_failures(runs, y), by, y, bounds_of)


def changes_table(runs: pd.DataFrame, by: Sequence[str] | None, y: str) -> pd.DataFrame:
    """The mean difference from the twins. It says what was changed and when, varied or not."""
    if by is None:
        time = filter(None, [columns.time_of(runs)])
        by = [*dict.fromkeys([*twins.changed(runs), *points.by_default(runs), CHANGE_AT]), *time]
    table = twins.summary(with_failures(runs, y), by, y, bounds_of)
    table = table.drop(columns=["strandings"], errors="ignore")
    return table.rename(columns={"difference": "difference_parameter"} | {y: "difference"})


def with_failures(runs: pd.DataFrame, y: str) -> pd.DataFrame:
    """A run that failed gets the value of `y` that is fair for it, if there is one."""
    failed, fair = runs["error"].notna(), spec_in(runs).if_failed(y)
    if isnan(fair) or not failed.any():
        return runs
    return runs.assign(**{y: runs[y].mask(failed, fair if _is_numbers(runs[y]) else bool(fair))})


def remarks(runs: pd.DataFrame, y: str, table: pd.DataFrame) -> list[str]:
    return sweeps.remarks(with_failures(runs, y), y, table, bounds_of(runs, y))


def bounds_of(runs: pd.DataFrame, y: str) -> Bounds:
    """As the spec has them, unless a changed model has gone beyond."""
    if y == "gain" and (outcome := runs.attrs.get(_GAIN_OF)) in runs:
        return bounds_of(runs, str(outcome)) and UNBOUNDED
    name = y.removesuffix(UNCHANGED) if y.removesuffix(UNCHANGED) in runs else y
    bounds = spec_in(runs).bounds(name, runs) if _is_numbers(runs[y]) else (0, 1)
    return bounds and (
        bounds if runs[y].dropna().astype(float).between(bounds[0], bounds[1]).all() else UNBOUNDED
    )


def _is_numbers(values: pd.Series) -> bool:
    return infer_dtype(values.dropna()) != "boolean"


def standings(runs: pd.DataFrame, outcome: str | None = None) -> pd.DataFrame:
    """With their rules, since a file of marks is read without the report."""
    rules = changed_rules(tournament.ranked_games(runs.assign(share=0)))
    beside = [
        name for name in spec_in(runs).declared.beside_goal if name != ranked_by(runs, outcome)
    ]
    table = _ranked(partial(tournament.standings, beside=beside), runs, outcome)
    return table.assign(rules=rules or "standard")


def by_scenario(runs: pd.DataFrame, outcome: str | None = None) -> pd.DataFrame:
    return _ranked(lambda games, _: tournament.by_scenario(games), runs, outcome)


def differences(runs: pd.DataFrame, outcome: str | None = None) -> pd.DataFrame:
    return _ranked(tournament.differences, runs, outcome)


def noted_tables(results: Results) -> Tables:
    """What the last experiment of each kind has found, where its runs alone do not tell."""
    if isinstance(results, pd.DataFrame) or is_export(user_path(results)):
        return {}
    with closing(Store(user_path(results))) as store:
        notes = {name: rows for kind in _NOTED for name, rows in store.notes(kind).items()}
    return {name: pd.DataFrame(rows) for name, rows in notes.items() if rows}


def tournaments(runs: pd.DataFrame) -> dict[str, pd.DataFrame]:
    """By suite, if any of its games has been played by all the entries."""
    played = of_experiment(runs, "tournament")
    if played.empty or columns.time_of(played):
        return {}
    # Of a suite with both kinds of scenario, `ranked_games` would show only the legal ones.
    why = columns.illegal(played)
    mixed = why.ne("") & why.eq("").groupby(played["suite"]).transform("any")
    names = played["suite"].mask(mixed, played["suite"] + " (" + why + ")")
    suites = {str(suite): games for suite, games in played.groupby(names)}
    return {
        s: games
        for s, games in suites.items()
        if len(tournament.ranked_games(games.assign(share=0)))
    }


def of_experiment(runs: pd.DataFrame, experiment: str) -> pd.DataFrame:
    return runs[runs["experiment"] == experiment].reset_index(drop=True)


def changed_rules(runs: pd.DataFrame) -> str:
    """Those that are not standard, as "sight=10, speed varies"."""
    rules = {n: one for n, one in spec_in(runs).parameters.items() if one.group == "rules"}
    changes = changes_in(runs) if rules else []
    words, changing = [], values_set(changes)
    for name, rule in rules.items():
        if name in changing:
            words.append(f"{name} changes in mid-run")
        elif name in runs and (runs[name].dropna() != rule.default).any():
            values = spelled(runs[[name]].dropna().drop_duplicates())[name]
            words.append(f"{name}={values[0]}" if len(values) == 1 else f"{name} varies")
    words += dict.fromkeys(f"{one.button} is pressed" for one in changes if one.kind == "press")
    words += ["an agent is edited"] * any(one.kind == "edit" for one in changes)
    return ", ".join(words)


def changes_in(runs: pd.DataFrame) -> list[Change]:
    """Those of all their lists."""
    return parsed(twins.all_lines(runs))


def checked_outcome(runs: pd.DataFrame, y: str | None) -> str:
    known = columns.outcomes(runs)
    if not known:
        raise InputError("results", f"every run failed. The first: {runs['error'].iloc[0]}")
    if not y and runs.attrs.get("outcome") in known:  # as a precision was asked for
        y = runs.attrs["outcome"]
    if (y := f"{y}_outcome" if f"{y}_outcome" in known else y or known[0]) not in known:
        if y in spec_in(runs).outcomes:
            problem = f"{y} is no number, so it has no mean. noah export gives it for each run"
            raise InputError("outcome", problem)
        raise InputError("outcome", unknown("an outcome", y, known))
    return y


def ranked_by(runs: pd.DataFrame, outcome: str | None) -> str:
    return checked_outcome(runs, outcome or spec_in(runs).declared.goal)


def _ranked(table: Callable[..., pd.DataFrame], runs: pd.DataFrame, y: str | None) -> pd.DataFrame:
    """A run that failed counts as 0, or where that is no bound, as the worst of all."""
    values = runs[y := ranked_by(runs, y)].astype(float)
    worst = values.min() if isnan(failed := spec_in(runs).if_failed(y)) else failed
    games = runs.assign(share=values.fillna(worst))
    return table(games, bounds_of(runs, y)).rename(columns={"share": y})


def spec_in(runs: pd.DataFrame) -> BoundSpec:
    """With what a user's spec has declared of the outcomes, if all these runs agree on that."""
    name = runs["spec_name"].iloc[0] if "spec_name" in runs and len(runs) else DEFAULT
    declared = runs["spec_outcomes"].unique() if "spec_outcomes" in runs else []
    return spec_stored(name, declared[0] if len(declared) == 1 and pd.notna(declared[0]) else "")


def _swept(results: Results) -> pd.DataFrame:
    runs = of_experiment(runs_of(results), "sweep")
    if runs.empty:
        raise InputError("results", "holds no run of a sweep")
    return runs
