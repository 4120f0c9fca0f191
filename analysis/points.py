"""The runs of a sweep over a table of points, and their spread when they are pooled by weight."""

import json

import numpy as np
import pandas as pd
from noah_mesa.analysis import columns
from noah_mesa.analysis.intervals import Bounds, weighted_intervals
from noah_mesa.analysis.point_columns import NAMES, NUMBER, SHORT, TABLE, WEIGHT
from numpy.typing import NDArray

#: The columns of a pooled summary. So many of the futures lie below each.
QUANTILES = {"5%": 0.05, "50%": 0.5, "95%": 0.95}


def have_points(runs: pd.DataFrame) -> bool:
    """Whether any of them began at a point."""
    return NAMES in runs and bool(runs[NAMES].notna().any())


def are_weighted(runs: pd.DataFrame) -> bool:
    return bool(weights(runs).notna().any())


def weights(runs: pd.DataFrame) -> pd.Series:
    """That of each run's point, or NaN."""
    return _column(runs, WEIGHT).astype(float)


def numbers(runs: pd.DataFrame) -> pd.Series:
    return _column(runs, NUMBER).rename(NUMBER)


def names(runs: pd.DataFrame) -> list[str]:
    """The columns that hold the points' values."""
    cells = runs[NAMES].dropna().unique() if NAMES in runs else []
    listed = (name for cell in cells for name in json.loads(cell))
    called = (f"{name}_parameter" if f"{name}_parameter" in runs else name for name in listed)
    return [name for name in dict.fromkeys(called) if name in runs]


def grid(runs: pd.DataFrame) -> list[str]:
    """What was varied beside the points. Tables that were joined may differ in what those set."""
    found = [*columns.kept_apart(runs)]
    for _, own in runs.groupby(TABLE, dropna=False):
        # By their numbers, since a setting's column would also tell which strategies have it.
        numbered = own.assign(**dict.fromkeys(names(own), numbers(own)))
        found += columns.varied(numbered, names(own))
    return list(dict.fromkeys(found))


def by_default(runs: pd.DataFrame) -> list[str]:
    """What a summary has a row for each value of. The draws of a fit mean nothing one by one."""
    if not have_points(runs):
        return columns.varied(runs)
    return list(dict.fromkeys([*grid(runs), *names(runs[weights(runs).isna()])]))


def are_pooled(runs: pd.DataFrame) -> bool:
    """Whether a row of a summary that has these runs stands for a mixture of points."""
    if not have_points(runs):
        return False
    if are_weighted(runs):
        return True
    return len(runs) > 1 and len(runs[names(runs)].drop_duplicates()) > 1


def shares(runs: pd.DataFrame) -> NDArray[np.float64]:
    """How much each counts. The runs of a point share its weight, however many it has."""
    cells = [numbers(runs), *(runs[name] for name in grid(runs))]
    each = runs["seed"].groupby(cells, dropna=False).transform("size")
    own = weights(runs).fillna(1) / each
    return np.asarray(own / own.sum(), dtype=float)


def pooled(values: pd.DataFrame, runs: pd.DataFrame, name: str, bounds: Bounds) -> pd.DataFrame:
    """For each column: the mean with its interval, and the quantiles. Both have a row a run."""
    own = shares(runs)
    table = weighted_intervals(values, own, runs["seed"].to_numpy(), name, bounds)
    cells = values.to_numpy(float, na_value=np.nan)
    order = cells.argsort(axis=0)
    ranked, below = np.take_along_axis(cells, order, 0), own[order].cumsum(axis=0)
    for column, share in QUANTILES.items():
        at = (below < share - 1e-12).sum(axis=0, keepdims=True)
        found = np.take_along_axis(ranked, at, 0)[0]
        table[column] = np.where(np.isnan(cells).any(axis=0), np.nan, found)
    return table.assign(points=numbers(runs).nunique())


def _column(runs: pd.DataFrame, name: str) -> pd.Series:
    """By its short name only if that is not the model's."""
    if name not in runs and have_points(runs):
        asked, outcomes, _ = columns.roles(runs)
        name = name if SHORT[name] in (*asked, *outcomes) else SHORT[name]
    return runs.reindex(columns=[name])[name]
