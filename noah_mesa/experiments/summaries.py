"""The tables and the figure of `analysis`, drawn straight from runs or from a results file."""

from contextlib import closing

import pandas as pd
from matplotlib.axes import Axes

from agents.checks import InputError, unknown
from noah_mesa.experiments.results import Results, runs_of
from noah_mesa.experiments.store import Store
from noah_mesa.files.text import user_path
from noah_mesa.shadowing import require_ours

require_ours("analysis")

from analysis import sweep_figures, sweeps, tournament  # noqa: E402

Tables = dict[str, pd.DataFrame]

_TOURNAMENT = {
    "standings": tournament.standings,
    "scenarios": tournament.by_scenario,
    "differences": tournament.differences,
}


def summarize(results: Results) -> Tables:
    """The tables of a report by name, for a table of runs or a results file."""
    return tables_of(runs_of(results)) | noted_tables(results)


def plot_sweep(
    results: Results, x: str | None = None, y: str = "score", ax: Axes | None = None
) -> Axes:
    """The mean of `y` against the parameter `x`, with confidence bands."""
    runs = of_experiment(runs_of(results), "sweep")
    if runs.empty:
        raise InputError("results", "holds no run of a sweep")
    parameters = list(sweeps.parameters(runs))
    outcomes = [name for name in runs.select_dtypes(["number", "bool"]) if name not in parameters]
    if x not in (None, *parameters):
        raise InputError("x", unknown("a parameter", x, list(map(str, parameters))))
    if y not in outcomes:
        raise InputError("y", unknown("an outcome", y, list(map(str, outcomes))))
    return sweep_figures.plot_curves(runs, x, y, ax)


def tables_of(runs: pd.DataFrame) -> Tables:
    tables = {}
    if len(swept := of_experiment(runs, "sweep")):
        tables["sweep"] = sweeps.summary(swept)
    if suites := tournaments(runs):
        for name, table in _TOURNAMENT.items():
            each = {suite: table(games) for suite, games in suites.items()}
            tables[name] = pd.concat(each, names=["suite"]).reset_index("suite")
            tables[name].index = pd.RangeIndex(len(tables[name]))
    return tables | {"failures": sweeps.failures(runs)}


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
