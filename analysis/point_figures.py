"""The figures of a sweep over a table of points: a forecast's spread, or a dot for each point."""

from collections.abc import Iterator, Sequence
from itertools import cycle
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from noah_mesa.analysis import columns, points, style, sweep_figures, sweeps, twins
from noah_mesa.analysis.intervals import UNBOUNDED, BoundsOf
from noah_mesa.analysis.sweep_figures import MOST_CURVES, SIZE
from noah_mesa.analysis.twin_columns import CHANGE_AT, UNCHANGED
from pandas.api.types import is_bool_dtype, is_numeric_dtype

_LOW, _MEDIAN, _HIGH = points.QUANTILES
_BINS, _MOST_BARS = 30, 24


def axes_of(runs: pd.DataFrame) -> Sequence[str | None]:
    """What to draw an outcome against. None is for the spread of the outcome by itself."""
    if points.are_weighted(runs):
        return [*points.grid(runs)] or [None]
    return [name for name in points.names(runs) if runs[name].nunique() > 1] or [None]


def plot_points(
    runs: pd.DataFrame,
    x: str | None = None,
    y: str = "score",
    ax: Axes | None = None,
    bounds_of: BoundsOf | None = None,
    is_paired: bool = False,
) -> Axes:
    """As `sweep_figures.plot_curves`, for runs that began at points."""
    ax, time = style.axes(ax, SIZE), columns.time_of(runs)
    x = x or time or axes_of(runs)[0]
    apart = [name for name in points.grid(runs) if name not in (x, y)]
    measure = f"difference in {y}" if is_paired else y
    if x in points.names(runs):
        about = _dots(ax, runs, str(x), y, apart, bounds_of, is_paired)
    elif x is None:
        about = _histogram(ax, runs, y, is_paired)
    else:
        about = _bands(ax, runs, x, y, apart, is_paired)
    if is_paired:
        (ax.axhline if x else ax.axvline)(0, color=style.BLACK, lw=0.8, zorder=1)
    remarks = sweeps.gaps(runs, y) + twins.caveats(runs)
    title = about.format(measure) + sweep_figures.caveats(runs, [], remarks)
    sweep_figures.label(ax, title, *((x, measure) if x else (measure, "share of the futures")))
    ax.grid(axis="y", alpha=0.3)
    if ax.get_legend_handles_labels()[0]:
        style.legend(ax, columns=2)
    return ax


def _bands(ax: Axes, runs: pd.DataFrame, x: str, y: str, apart: list[str], is_paired: bool) -> str:
    is_over_time, own = x == columns.time_of(runs), points.names(runs)
    is_few = len(runs[[*apart, *own]].drop_duplicates()) <= MOST_CURVES
    if is_few and is_over_time and not points.are_weighted(runs):
        return _curve_for_each(ax, runs, x, y, [*apart, *own], is_paired)
    table = (twins.summary if is_paired else sweeps.summary)(runs, [*apart, x], y, pool=True)
    table = table.replace([-np.inf, np.inf], np.nan)
    has_order = _has_order(table[x])
    table["_at"] = table[x] if has_order else sweep_figures.as_categories(ax, table[x])
    curves = list(_groups(table, apart))
    if is_over_time and not is_paired and len(twins.paired(runs, y)) == len(runs):
        before = twins.unchanged_summary(runs, [x], y).assign(_at=lambda table: table[x])
        changed = twins.changed(runs)
        if set(apart) <= {*changed, CHANGE_AT}:  # or their twins differ too
            curves = [("unchanged", style.GREY, before), *_groups(table, apart, "changed")]
    for number, (name, colour, curve) in enumerate(curves):
        look: dict[str, Any] = {"color": colour, "label": name or "median"}
        if is_over_time:
            ax.plot(curve["_at"], curve[_MEDIAN], **look)
            band = curve["_at"], curve[_LOW], curve[_HIGH]
            label = "" if name else "90% of the futures"
            ax.fill_between(*band, color=colour, alpha=0.5 / max(2, len(curves)), lw=0, label=label)
        else:
            gap = np.diff(np.unique(table["_at"])).min(initial=np.ptp(table["_at"]) or 1)
            shift = 0.4 * gap * ((number + 0.5) / len(curves) - 0.5)
            reach = [(curve[end] - curve[_MEDIAN]).abs() for end in (_LOW, _HIGH)]
            ax.errorbar(curve["_at"] + shift, curve[_MEDIAN], reach, fmt="o", capsize=4, **look)
    if is_over_time:
        sweep_figures.mark_moments(ax, twins.moments(runs))
    elif not has_order:
        ax.set_xlim(-0.5, table["_at"].max() + 0.5)
    about = f"Median {{}}, with 90% of the futures\n{_pooled_over(runs)}"
    has_ended = is_over_time and (table["running"] < table["runs"]).any()
    return about + "\na run that has ended keeps its last value" * bool(has_ended)


def _curve_for_each(
    ax: Axes, runs: pd.DataFrame, x: str, y: str, apart: list[str], is_paired: bool
) -> str:
    table = (twins.summary if is_paired else sweeps.summary)(runs, [*apart, x], y, pool=True)
    for name, colour, curve in _groups(table.replace([-np.inf, np.inf], np.nan), apart):
        ax.plot(curve[x], curve[_MEDIAN], color=colour, label=name)
        ax.fill_between(curve[x], curve[_LOW], curve[_HIGH], color=colour, alpha=0.12, lw=0)
    sweep_figures.mark_moments(ax, twins.moments(runs))
    return "Median {} at each point, with 90% of its runs"


def _histogram(ax: Axes, runs: pd.DataFrame, y: str, is_paired: bool) -> str:
    values = _values(runs, y, is_paired)
    shares, finite = points.shares(runs), np.isfinite(values.to_numpy())
    if finite.any():
        low, high = values[finite].min(), values[finite].max()
        edges = np.histogram_bin_edges(values[finite], _BINS)
        if (values[finite] % 1 == 0).all():  # or some bars would hold one number more than others
            width = np.ceil((high - low + 1) / _BINS)
            edges = np.arange(low - 0.5, high + width, width)
        ax.hist(values[finite], edges.tolist(), weights=shares[finite], color=style.BLUE)
    spread = points.pooled(values.to_frame(), runs, "mean", UNBOUNDED).iloc[0]
    if np.isfinite(spread[[_LOW, _HIGH]].astype(float)).all():
        look: dict[str, Any] = {"color": style.SKY, "alpha": 0.25, "lw": 0, "zorder": 0}
        ax.axvspan(spread[_LOW], spread[_HIGH], label="90% of the futures", **look)
        ax.axvline(spread[_MEDIAN], color=style.VERMILION, label="median")
    return f"Spread of {{}}\n{_pooled_over(runs)}"


def _dots(
    ax: Axes,
    runs: pd.DataFrame,
    x: str,
    y: str,
    apart: list[str],
    bounds_of: BoundsOf | None,
    is_paired: bool,
) -> str:
    own = points.names(runs)
    keys = [*apart, *own]
    cells = _values(runs, y, is_paired).groupby([runs[name] for name in keys], dropna=False)
    if cells.ngroups <= _MOST_BARS or columns.time_of(runs):
        table = (twins.summary if is_paired else sweeps.summary)(runs, keys, y, bounds_of)
    else:  # an interval for each would take seconds, and is not drawn
        table = cells.mean().where(cells.count() == cells.size()).rename(y).reset_index()
    table[y] = sweep_figures.finite(table[y])
    table["_at"] = table[x] if _has_order(table[x]) else sweep_figures.as_categories(ax, table[x])
    has_bars = len(table) <= _MOST_BARS and table["low"].notna().any()
    if has_bars:
        ax.errorbar(table["_at"], table[y], style.reach(table, y), ls="", color=style.GREY)
    others = [name for name in own if name != x and table[name].nunique() > 1]
    if not apart and others and _has_order(table[others[0]]):
        dots = ax.scatter(table["_at"], table[y], 22, table[others[0]], cmap="viridis", zorder=3)
        ax.figure.colorbar(dots, ax=ax).set_label(others[0], parse_math=False)
    else:
        few = [name for name in others[:1] if table[name].nunique() <= MOST_CURVES]
        for name, colour, group in _groups(table, apart or few):
            ax.scatter(group["_at"], group[y], 22, color=colour, label=name, zorder=3)
    return "Mean {} at each point" + ", with its 95% confidence interval" * bool(has_bars)


def _groups(
    table: pd.DataFrame, apart: list[str], otherwise: str = ""
) -> Iterator[tuple[str, str, pd.DataFrame]]:
    """Each with its label and its colour."""
    groups: Any = table.groupby(apart, dropna=False) if apart else [((), table)]
    for (values, group), colour in zip(groups, cycle(style.CATEGORIES), strict=False):
        words = filter(None, map(sweep_figures.named, apart, values))
        yield ", ".join(words) or otherwise, colour, group


def _values(runs: pd.DataFrame, y: str, is_paired: bool) -> pd.Series:
    return runs[y].astype(float) - (runs[y + UNCHANGED].astype(float) if is_paired else 0)


def _has_order(values: pd.Series) -> bool:
    return is_numeric_dtype(values) and not is_bool_dtype(values) and bool(values.notna().all())


def _pooled_over(runs: pd.DataFrame) -> str:
    count = points.numbers(runs).nunique()
    return f"over {count:,} points" + ", by their weights" * points.are_weighted(runs)
