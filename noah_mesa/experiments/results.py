"""Runs as a DataFrame, in an order that does not depend on when each was played."""

from collections.abc import Iterable
from contextlib import closing
from itertools import islice
from os import PathLike

import pandas as pd

from agents.checks import InputError, shown
from noah_mesa.experiments.design import WORLD
from noah_mesa.experiments.job import OUTCOMES
from noah_mesa.experiments.rows import LABELS, ORIGIN, Row
from noah_mesa.experiments.store import Store
from noah_mesa.files.text import user_path
from noah_mesa.rule_names import STANDARD_RULES

Results = pd.DataFrame | str | PathLike[str]

_ROWS_AT_ONCE = 500  # a row takes far less room in a DataFrame than in a dict


def load_results(path: str | PathLike[str], *, series: bool = False) -> pd.DataFrame:
    """One row for each run of a results file. No code is ever loaded.

    With `series`, one row for each recorded turn of each run, beside the run's parameters.
    """
    if not isinstance(path, str | PathLike):
        raise InputError("results", f"must name a results file, not {shown(path)}")
    with closing(Store(user_path(path))) as store:
        runs = _with_versions_apart(table_of(store.rows()))
        return _series(store, runs) if series else runs


def runs_of(results: Results) -> pd.DataFrame:
    if not isinstance(results, pd.DataFrame):
        return load_results(results)
    if not {"experiment", "seed", "score", "error"} <= set(results.columns):
        raise InputError("results", "must be a table of runs, as sweep and load_results give")
    return results


def table_of(rows: Iterable[Row]) -> pd.DataFrame:
    rows, parts = iter(rows), []
    parameters: set[str] = set()
    while some := list(islice(rows, _ROWS_AT_ONCE)):
        for names in set(map(tuple, some)):
            parameters.update(names[: names.index("seed")])
        parts.append(pd.DataFrame(some, dtype=object).infer_objects())
    if not parts:
        return pd.DataFrame(columns=[*LABELS[:2], *WORLD, "seed", *OUTCOMES, *ORIGIN])

    table = pd.concat(parts, ignore_index=True).infer_objects()
    numeric = ["population", "turns", *OUTCOMES]
    table[numeric] = table[numeric].apply(pd.to_numeric, errors="coerce")
    table["error"] = table["error"].astype(object).where(table["error"].notna(), None)

    usual = [name for name in (*LABELS, *WORLD, *STANDARD_RULES) if name in parameters]
    first = [*usual, *sorted(parameters.difference(usual)), "seed"]
    reported = sorted(set(table.columns).difference(first, OUTCOMES, ORIGIN))
    keys = table[[*first[1:], "run"]].assign(turns=table["turns"].mask(table["turns_drawn"]))
    order = keys.sort_values(list(keys.columns), key=_sortable).index
    return table.loc[order, [*first, *OUTCOMES, *reported, *ORIGIN]].reset_index(drop=True)


def _sortable(column: pd.Series) -> pd.Series:
    return column.astype(str) if column.dtype == object else column


def _with_versions_apart(runs: pd.DataFrame) -> pd.DataFrame:
    """An edited strategy is another strategy: mine.py@1f0c22ab and mine.py@9be07d51."""
    edited = runs.groupby("strategy")["strategy_hash"].transform("nunique") > 1
    if edited.any():
        runs.loc[edited, "strategy"] += "@" + runs.loc[edited, "strategy_hash"].str[:8]
    return runs


def _series(store: Store, runs: pd.DataFrame) -> pd.DataFrame:
    parts = [
        pd.DataFrame(row["series"]).assign(run=row["run"])
        for row in store.rows(runs["run"], series=True)
        if row["series"]
    ]
    if not parts:
        problem = "holds no time series; run its experiment again with --series-every K"
        raise InputError(str(store.path), problem)
    parameters = runs.loc[:, :"seed"]
    return parameters.merge(pd.concat(parts), on="run", suffixes=("_parameter", ""))
