"""How an outcome answered to what a sweep varied."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import chain
from typing import Any

import numpy as np
import pandas as pd
from noah_mesa.analysis import points
from noah_mesa.analysis.columns import (
    WHEN_EMPTY,
    is_series,
    kept_apart,
    parameters,
    time_of,
    varied,
)
from noah_mesa.analysis.intervals import (
    MORE_SEEDS,
    UNBOUNDED,
    Bounds,
    BoundsOf,
    mean_intervals,
    mixed_intervals,
)
from noah_mesa.analysis.point_columns import TABLE

#: Takes values and their runs, both with a row a run. It gives a row for each column of values.
Means = Callable[[pd.DataFrame, pd.DataFrame], pd.DataFrame]


def summary(
    runs: pd.DataFrame,
    by: Sequence[str] | None = None,
    outcome: str = "score",
    bounds_of: BoundsOf | None = None,
    pool: bool = False,
) -> pd.DataFrame:
    """For each combination: the mean with its interval, and the failures.

    Of a time series it gives a row for each time, or the runs' ends if `by` leaves the time out.
    A row that pools points also has their quantiles, and with `pool` so has that of a single one.
    """
    time = time_of(runs)
    if by is None and TABLE in kept_apart(runs):  # each has parameters of its own
        tables = [own for _, own in runs.groupby(TABLE, dropna=False)]
        keys = [[TABLE, *points.by_default(own), *filter(None, [time])] for own in tables]
        each = [summary(*one, outcome, bounds_of, pool) for one in zip(tables, keys, strict=True)]
        whole = pd.concat(each, ignore_index=True)
        return whole[list(dict.fromkeys([*chain(*keys), *whole.columns]))]
    names = [n for n in (points.by_default(runs) if by is None else by) if n not in (time, outcome)]
    names += [name for name in kept_apart(runs) if name not in names]
    runs = runs.assign(**(asked := parameters(runs))).reset_index(drop=True)
    if time and is_series(runs):  # a model may collect twice in a step, and the last counts
        runs = runs.drop_duplicates([*asked, *names, "run", time], keep="last")
    if time and by is not None and time not in by:
        ends = runs.groupby(["run", *names], dropna=False)[time].transform("max")
        runs, time = runs[runs[time] == ends], None
    parts = []
    for _, group in runs.groupby(names or runs["seed"] * 0, dropna=False, observed=True):
        bounds = bounds_of(group, outcome) if bounds_of else UNBOUNDED
        is_pooled = points.are_pooled(group) or (pool and points.have_points(group))
        means = partial(points.pooled if is_pooled else _over_seeds, name=outcome, bounds=bounds)
        part = _over_time(group, time, outcome, means) if time else _at_end(group, outcome, means)
        labels = {name: [group[name].iloc[0]] * len(part) for name in names}
        parts.append(pd.concat([pd.DataFrame(labels), part], axis="columns"))
    return pd.concat(parts, ignore_index=True).infer_objects()


def remarks(
    runs: pd.DataFrame, y: str, table: pd.DataFrame, bounds: Bounds, is_paired: bool = False
) -> list[str]:
    """What a reader must know of the means of `y` in this summary of these runs.

    With `is_paired`, the summary is that of their differences from their twins.
    """
    # No number of seeds gives that an interval.
    is_baseline = table[y].eq(0) & (is_paired or y == "gain")
    lacks_interval = (
        np.isfinite(table[y].astype(float)) & table["low"].isna() & ~is_baseline
    ).any()
    return gaps(runs, y) + [MORE_SEEDS] * bool(bounds is None and lacks_interval)


def gaps(runs: pd.DataFrame, y: str) -> list[str]:
    """A sentence for each kind of run that has no plain value of `y`."""
    values, failed = runs[y].astype(float), runs["error"].notna()
    names = (
        runs["run"] if "run" in runs and time_of(runs) else pd.Series(range(len(runs)), runs.index)
    )
    counted = "in the gain" if y == "gain" else f"as {values[failed].max():g}"
    kinds = {
        f"{{}} failed, and count {counted}.": failed & values.notna(),
        "{} failed. Where one did, there is no mean.": failed & values.isna(),
        "{} lack a value. Where one does, there is no mean.": ~failed & values.isna(),
        "{} are infinite. Where one is, so is the mean.": values.abs() == np.inf,
    }
    return [
        text.format(f"{names[among].nunique():,} of {names.nunique():,} runs")
        for text, among in kinds.items()
        if among.any()
    ]


def paired_gain(runs: pd.DataFrame, baseline: Mapping[str, object], y: str = "score") -> pd.Series:
    """Each `y`, less that of the run that differs from it only in having the baseline's values.

    The two share a seed, so much of their luck cancels. It is NaN if either is missing.
    """
    values, (is_baseline, same) = runs[y].astype(float), _pairing(runs, baseline)
    same += [runs[name] for name in ("seed", time_of(runs)) if name]
    return values - values.where(is_baseline).groupby(same, dropna=False).transform("last")


def beyond_baseline(runs: pd.DataFrame, baseline: Mapping[str, object]) -> pd.Series:
    """For each run, whether its seed comes after the last that its baseline was given."""
    is_baseline, same = _pairing(runs, baseline)
    theirs = runs["seed"].where(is_baseline).groupby(same or runs["seed"] * 0, dropna=False)
    return runs["seed"] > theirs.transform("max")


def _pairing(
    runs: pd.DataFrame, baseline: Mapping[str, object]
) -> tuple[pd.Series, list[pd.Series]]:
    """Which runs are the baseline, and the columns in which a run must equal its own."""
    table = parameters(runs)
    is_baseline = table[list(baseline)].eq(pd.Series(baseline)).all(axis="columns")
    # A setting that the baseline's strategy lacks cannot be the same.
    lacking = table[is_baseline].isna().all() & ~table.columns.isin(WHEN_EMPTY)
    return is_baseline, [table[n] for n in varied(runs, list(baseline)) if not lacking[n]]


def failures(runs: pd.DataFrame) -> pd.DataFrame:
    """For each strategy or model that failed: how often, and the first such run with its error."""
    by = [name for name in ("model", "strategy") if name in runs]
    groups = runs[runs["error"].notna()].groupby(by, as_index=False, dropna=False)
    return groups.agg(failures=("run", "size"), run=("run", "first"), error=("error", "first"))


def _at_end(runs: pd.DataFrame, y: str, means: Means) -> pd.DataFrame:
    row = means(runs[[y]].astype(float), runs)
    row["runs"] = len(runs) if "seconds" in runs or "run" not in runs else runs["run"].nunique()
    if "stranded" in runs:
        row["strandings"] = int((runs["stranded"] > 0).sum())
    return row.assign(failures=int(runs["error"].notna().sum())).reset_index(drop=True)


def _over_time(series: pd.DataFrame, time: str, y: str, means: Means) -> pd.DataFrame:
    """A run that has ended keeps its last value, or the mean would be that of the longest runs."""
    cells = series[y].astype(float).groupby([series[name] for name in ("seed", "run", time)])
    values, recorded = cells.mean().unstack(), cells.size().unstack().notna()  # a row a run
    ended = ~recorded.iloc[:, ::-1].cummax(axis="columns").iloc[:, ::-1]
    last = ~ended & ended.shift(-1, axis="columns", fill_value=True)
    values = values.mask(ended, values.where(last).ffill(axis="columns"))
    # A run's last step is recorded whenever it comes, but the others were not looked at then.
    known = (recorded | ended).all()
    runs = series.drop_duplicates(["seed", "run"]).set_index(["seed", "run"]).loc[values.index]
    table = means(values.loc[:, known].reset_index(drop=True), runs.reset_index())
    return table.assign(runs=len(values), running=(~ended).sum()).reset_index()


def _over_seeds(
    values: pd.DataFrame, runs: pd.DataFrame, name: str, bounds: Bounds
) -> pd.DataFrame:
    """Runs that share a seed share their luck, so each seed counts once."""
    if runs["seed"].value_counts().nunique() == 1:
        return mean_intervals(_means(values, runs["seed"]), name, bounds)
    # A combination that was given more seeds must not count for more.
    asked = parameters(runs)
    combination = asked.groupby(list(asked.columns), dropna=False).ngroup()
    return mixed_intervals(values, combination, runs["seed"], name, bounds)


def _means(values: Any, by: pd.Series | str) -> Any:
    """A group that lacks a value has none."""
    return values.groupby(by).mean().mask(values.isna().groupby(by).any())
