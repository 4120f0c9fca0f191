"""The figures of a sweep: curves with confidence bands, and heat maps."""

import textwrap
from itertools import cycle
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator
from noah_mesa.analysis import columns, style, sweeps, twins
from noah_mesa.analysis.intervals import CONFIDENCE, UNBOUNDED, BoundsOf
from noah_mesa.analysis.twin_columns import CHANGE_AT, CHANGE_LIST
from pandas.api.types import is_bool_dtype, is_integer_dtype, is_numeric_dtype

SIZE = (7.0, 4.6)
MOST_CURVES = 6
_MOST_LABELS = 12
_MOST_MOMENTS = 100
_KINDS = ("model", "strategy")


def axes_of(runs: pd.DataFrame) -> list[str]:
    """The parameters to draw an outcome against. A strategy is a curve, if there is any other."""
    varied = columns.varied(runs)
    kinds = [name for name in _KINDS if name in varied] or [name for name in _KINDS if name in runs]
    otherwise = [CHANGE_AT] if columns.is_forked(runs).all() else kinds[-1:]
    return [name for name in varied if name not in _KINDS] or otherwise


def plot_curves(
    runs: pd.DataFrame,
    x: str | None = None,
    y: str = "score",
    ax: Axes | None = None,
    bounds_of: BoundsOf | None = None,
    is_paired: bool = False,
) -> Axes:
    """The mean of `y` against `x`, with a curve for each value of the other varied parameters.

    With `is_paired`, it is the mean of each run's difference from its unchanged twin.
    """
    ax, varied, time = style.axes(ax, SIZE), columns.varied(runs), columns.time_of(runs)
    x = x or time or axes_of(runs)[0]
    parameters = columns.parameters(runs)
    # A setting does not stand for its strategy, but a label of the user's does for what it names.
    others = [name for name in varied if name not in (x, y)]
    apart = others = columns.varied(runs, [x]) if x in columns.added(runs) else others
    if len(parameters[others].drop_duplicates()) > MOST_CURVES:
        apart = [name for name in others if name in (*_KINDS, *columns.added(runs))]
        # A mean over several moments would show a curve that no run has.
        apart = apart or sorted(others, key=lambda name: name != CHANGE_AT)[: x == time]
    apart = [*apart, *(name for name in columns.kept_apart(runs) if name not in (x, *apart))]
    table = (twins.summary if is_paired else sweeps.summary)(runs, [*apart, x], y, bounds_of)
    bounds = bounds_of(runs, y) if bounds_of else UNBOUNDED
    remarks = sweeps.remarks(runs, y, table, bounds, is_paired) + twins.caveats(runs)
    table[y] = finite(table[y])

    has_order = is_numeric_dtype(table[x]) and not is_bool_dtype(table[x])
    if x in columns.WHEN_EMPTY and table[x].isna().any():
        has_order = False
    table["_at"] = table[x] if has_order else as_categories(ax, table[x])
    curves: Any = table.groupby(apart, dropna=False) if apart else [((), table)]
    looks = zip(cycle(style.CATEGORIES), cycle(style.MARKERS[:-1]))  # 30 pairs
    for number, ((values, curve), (colour, marker)) in enumerate(zip(curves, looks, strict=False)):
        words = ", ".join(filter(None, map(named, apart, values))) or "mean"
        look: dict[str, Any] = {"color": colour, "marker": marker, "label": words}
        if x == time:  # too many points to mark each
            look["markevery"] = max(1, len(curve) // 8)
        if not has_order:
            shift = 0.5 * ((number + 0.5) / len(curves) - 0.5)
            reach = style.reach(curve, y)
            ax.errorbar(curve["_at"] + shift, curve[y], reach, ls="", capsize=4, **look)
        elif curve["_at"].isna().all():  # a strategy that has no such setting
            ax.axhline(curve[y].iloc[0], color=colour, ls="--", label=words)
            if pd.notna(curve["low"].iloc[0]):
                ax.axhspan(*curve[["low", "high"]].iloc[0], color=colour, alpha=0.15, lw=0)
        else:
            ax.plot(curve["_at"], curve[y], **look)
            faint = 0.4 / max(2, len(curves))  # or many bands would add up to mud
            band = curve["_at"], curve["low"], curve["high"]
            ax.fill_between(*band, color=colour, alpha=faint, lw=0)
            has = curve["low"].notna()  # with no neighbour that has one, a band has no width
            alone = curve[has & ~has.shift(fill_value=False) & ~has.shift(-1, fill_value=False)]
            if len(alone):
                ax.vlines(alone["_at"], alone["low"], alone["high"], color=colour, alpha=0.5)

    if has_order and table[y].isna().any():  # a value with no mean still has its place
        ax.update_datalim([(at, 0) for at in table["_at"].dropna()], updatey=False)
    if not has_order:
        ax.set_xlim(-0.5, table["_at"].max() + 0.5)
    elif table[x].nunique() <= _MOST_LABELS / 2:
        ax.set_xticks(table[x].dropna().unique())
    else:
        ax.xaxis.set_major_locator(MaxNLocator("auto", integer=is_integer_dtype(table[x])))
    if x == time:
        mark_moments(ax, twins.moments(runs))
    if is_paired:
        ax.axhline(0, color=style.BLACK, lw=0.8, zorder=1)
    elif ax.get_ylim()[0] < 0 <= runs[y].astype(float).min():  # a wide band reaches beyond it
        ax.set_ylim(bottom=-0.02 * ax.get_ylim()[1])
    ax.grid(axis="y", alpha=0.3)
    about = f"Mean difference in {y} by {x}" if is_paired else f"Mean {y} by {x}"
    about += f", with {CONFIDENCE:.0%} confidence intervals" * bool(table["low"].notna().any())
    if x == time and (table["running"] < table["runs"]).any():
        about += "\na run that has ended keeps its last value"
    averaged = [name for name in others if name not in apart]
    measure = "difference from the unchanged run" if is_paired else y
    label(ax, about + caveats(runs, averaged, remarks), x, measure)
    style.legend(ax, columns=2)
    return ax


def plot_heat_map(
    runs: pd.DataFrame,
    x: str,
    y: str,
    *,
    outcome: str = "score",
    span: Any = None,
    ax: Axes | None = None,
) -> Axes:
    """The mean outcome for each pair of values. `span` has the values of the extreme colours."""
    ax, table = style.axes(ax, SIZE), sweeps.summary(runs, [x, y], outcome)
    column, row = as_categories(ax, table[x]), as_categories(ax, table[y], "y")
    scores = np.full((row.max() + 1, column.max() + 1), np.nan)
    scores[row, column] = means = finite(table[outcome])
    low, top = span or (means.min(), means.max())
    image = ax.imshow(scores, origin="lower", aspect="auto", cmap="cividis", vmin=low, vmax=top)
    ax.figure.colorbar(image, ax=ax).set_label(f"mean {outcome}", parse_math=False)
    if max(scores.shape) <= _MOST_LABELS:
        for i, j, score, failed in zip(column, row, table[outcome], table["failures"], strict=True):
            words = (
                format(score, ",.0f" if max(-low, top) >= 100 else ".3g") if pd.notna(score) else ""
            )
            if failed:
                words += f"\n{failed} failed"
            colour = "white" if -np.inf < score < (low + top) / 2 else "black"
            ax.text(i, j, words.strip(), ha="center", va="center", color=colour, size=9)

    names = runs["strategy"].unique() if "strategy" in runs else []
    about = f"Mean {outcome} of {names[0]}" if len(names) == 1 else f"Mean {outcome}"
    averaged = [name for name in columns.varied(runs) if name not in (x, y)]
    label(
        ax, about + caveats(runs, averaged, sweeps.remarks(runs, outcome, table, UNBOUNDED)), x, y
    )
    return ax


def mark_moments(ax: Axes, steps: list[int]) -> None:
    """Those after the end would only stretch the axis."""
    steps = [step for step in steps if step <= ax.dataLim.x1]
    for number, step in enumerate(steps[:: 1 + len(steps) // _MOST_MOMENTS]):
        ax.axvline(step, color=style.GREY, ls=":", zorder=1, label="" if number else "change")


def finite(means: pd.Series) -> pd.Series:
    return means.astype(float).replace([-np.inf, np.inf], np.nan)


def as_categories(ax: Axes, values: pd.Series, axis: str = "x") -> Any:
    """Marks each value on the axis, and returns the place of each row."""
    places, categories = pd.factorize(values, sort=True, use_na_sentinel=False)
    every = -(-len(categories) // (2 * _MOST_LABELS))
    labels = [_spelled(str(values.name), value) for value in categories][::every]
    if values.name == CHANGE_LIST:
        labels = [one.replace("; ", "\n") for one in labels]
    width = sum(max(map(len, one.split("\n"))) for one in labels)
    slant = {"rotation": 30, "ha": "right"} if axis == "x" and width > 50 else {}
    ticks = range(0, len(categories), every)
    getattr(ax, f"set_{axis}ticks")(ticks, labels, parse_math=False, **slant)
    return places


def _spelled(name: str, value: Any) -> str:
    if pd.isna(value):
        return columns.WHEN_EMPTY.get(name, "none")
    if name == CHANGE_LIST:
        value = "; ".join(twins.lines_in(value)) or value
    return style.shortened(f"{value:g}" if isinstance(value, float) else str(value))


def named(name: str, value: Any) -> str:
    if pd.isna(value) and name not in columns.WHEN_EMPTY:
        return ""
    is_clear = name == "strategy" or (name == CHANGE_LIST and pd.notna(value))
    # Matplotlib leaves a label out of the legend if it begins with an underscore.
    return f" {_spelled(name, value)}" if is_clear else f"{name}={_spelled(name, value)}"


def caveats(runs: pd.DataFrame, averaged: list[str], remarks: list[str]) -> str:
    words = f"\naveraged over {', '.join(averaged)}" if averaged else ""
    if moment := twins.moment(runs):
        words += f"\n{moment}"
    if lines := twins.shared_lines(runs):
        words += f"\nin every run, {textwrap.shorten('; '.join(lines), 60)}"
    for why in filter(None, columns.illegal(runs).unique()):
        words += f"\nwith {why}, the games are not legal ones"
    return "\n".join([words, *remarks])


def label(ax: Axes, title: str, x: str, y: str) -> None:
    ax.set_title(title, parse_math=False, size=11)
    ax.set_xlabel("" if x == CHANGE_LIST else x, parse_math=False)  # its ticks need that room
    ax.set_ylabel(y, parse_math=False)
