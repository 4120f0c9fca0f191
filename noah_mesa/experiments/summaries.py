"""The tables and the figure of `analysis`, drawn straight from runs or from a results file."""

from contextlib import closing
from typing import Any

import pandas as pd
from matplotlib.axes import Axes

from agents.checks import InputError, unknown
from analysis import style, sweep_figures, sweeps, tournament
from noah_mesa.experiments import conditions
from noah_mesa.experiments.results import Results, runs_of
from noah_mesa.experiments.store import Store
from noah_mesa.files.text import user_path

Tables = dict[str, pd.DataFrame]


def summarize(results: Results, y: str = "score") -> Tables:
    """The tables of a report by name, for a table of runs or a results file.

    `y` is the outcome that the table of a sweep gives.
    """
    return _tables_of(runs_of(results), y) | noted_tables(results)


def with_gain(results: Results, **baseline: Any) -> pd.DataFrame:
    """A sweep's runs with a column `gain`: the score, less that of the baseline on the same seed.

    The keywords say which runs are the baseline, as `strategy="greedy"` or `helpers=1`.
    """
    runs = _swept(results)
    parameters = sweeps.parameters(runs)
    if not baseline:
        raise InputError("baseline", 'name one, as with_gain(runs, strategy="greedy")')
    for name, value in baseline.items():
        if name not in parameters:
            raise InputError("baseline", unknown("a parameter", name, list(parameters.columns)))
        if not (parameters[name] == value).any():
            known = list(map(str, parameters[name].dropna().unique()))
            raise InputError(name, unknown("a value in these runs", value, known))
    return runs.assign(gain=sweeps.paired_gain(runs, baseline))


def plot_sweep(
    results: Results, x: str | None = None, y: str = "score", ax: Axes | None = None
) -> Axes:
    """The mean of `y` against the parameter `x`, with confidence bands."""
    runs = _swept(results)
    parameters = list(sweeps.parameters(runs).columns)
    if x not in (None, *parameters):
        raise InputError("x", unknown("a parameter", x, parameters))
    ax = sweep_figures.plot_curves(runs, x, _checked_outcome(runs, y), ax)
    return style.captioned(ax, conditions.rules(runs))


def standings(runs: pd.DataFrame) -> pd.DataFrame:
    """With their rules, since a file of marks is read without the report."""
    rules = conditions.changed_in(tournament.ranked_games(runs))
    return tournament.standings(runs).assign(rules=rules or "standard")


def noted_tables(results: Results) -> Tables:
    """What the last search and the last sensitivity analysis of a file found."""
    if isinstance(results, pd.DataFrame):
        return {}
    with closing(Store(user_path(results))) as store:
        notes = {name: store.note(name) for name in ("tune", "sensitivity")}
    return {name: pd.DataFrame(rows) for name, rows in notes.items() if rows}


def tournaments(runs: pd.DataFrame) -> dict[str, pd.DataFrame]:
    """By suite, if any of its games has been played by all the entries."""
    played = of_experiment(runs, "tournament")
    if played.empty:
        return {}
    # Of a suite with both kinds of scenario, `ranked_games` would show only the legal ones.
    shared = sweeps.has_shared_mind(played)
    mixed = ~shared.groupby(played["suite"]).transform("all")
    names = played["suite"].mask(shared & mixed, played["suite"] + tournament.SHARED)
    suites = {str(suite): games for suite, games in played.groupby(names)}
    return {suite: games for suite, games in suites.items() if len(tournament.ranked_games(games))}


def of_experiment(runs: pd.DataFrame, experiment: str) -> pd.DataFrame:
    return runs[runs["experiment"] == experiment].reset_index(drop=True)


def _tables_of(runs: pd.DataFrame, y: str) -> Tables:
    tables = {}
    if len(swept := of_experiment(runs, "sweep")):
        tables["sweep"] = sweeps.summary(swept, outcome=_checked_outcome(swept, y))
    if suites := tournaments(runs):
        makers = {
            "standings": standings,
            "scenarios": tournament.by_scenario,
            "differences": tournament.differences,
        }
        for name, table in makers.items():
            each = {suite: table(games) for suite, games in suites.items()}
            tables[name] = pd.concat(each, names=["suite"]).reset_index("suite")
            tables[name].index = pd.RangeIndex(len(tables[name]))
    return tables | {"failures": sweeps.failures(runs)}


def _swept(results: Results) -> pd.DataFrame:
    runs = of_experiment(runs_of(results), "sweep")
    if runs.empty:
        raise InputError("results", "holds no run of a sweep")
    return runs


def _checked_outcome(runs: pd.DataFrame, y: str) -> str:
    numeric = runs.select_dtypes(["number", "bool"]).columns
    outcomes = list(numeric.difference(sweeps.parameters(runs).columns, sort=False))
    if y not in outcomes:
        raise InputError("y", unknown("an outcome", y, outcomes))
    return y
