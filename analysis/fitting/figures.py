"""The figures of a fit: the data over the band, the intervals, and the pairs."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator
from noah_mesa.analysis import style
from noah_mesa.analysis.fitting.findings import chances, number, span
from noah_mesa.analysis.fitting.kinds import CHOICE, STEPPED, WEIGHT

SIZE = (7.0, 4.2)
PAIR_SIZE = (7.0, 4.6)

_ZOOM = 0.25  # an interval with less of its range is shown from nearby


def plot_band(band: pd.DataFrame, time: str, ax: Axes) -> Axes:
    """Of one reporter. A final value has no step, and stands to the right of the others."""
    timed, name = band[band["step"].notna()], band["reporter"].iloc[0]
    has_noise = not band["low_with_noise"].equals(band["low"])
    kinds = [("low", "high", 0.5, "90% of fitted runs")]
    kinds += [("low_with_noise", "high_with_noise", 0.2, "with the data's scatter")] * has_noise
    last = timed["step"].max() if len(timed) else 0
    x = band["step"].astype(float).fillna(last * 1.1 + 1)
    is_alone = band["step"].isna() | (len(timed) < 2)
    for low, high, alpha, label in kinds:
        look: dict[str, Any] = {"color": style.SKY, "alpha": alpha}
        if len(timed) > 1:
            ax.fill_between(timed["step"], timed[low], timed[high], lw=0, label=label, **look)
        if is_alone.any():
            own = label if len(timed) < 2 else ""
            ax.vlines(
                x[is_alone], band[low][is_alone], band[high][is_alone], lw=14, label=own, **look
            )
    ax.plot(
        x[~is_alone],
        band["median"][~is_alone],
        color=style.BLUE,
        label="their median" if len(timed) > 1 else None,
    )
    ax.plot(
        x[is_alone],
        band["median"][is_alone],
        "_",
        color=style.BLUE,
        ms=14,
        mew=2,
        label="their median" if len(timed) < 2 else None,
    )
    size = 4.5 if len(band) < 100 else 2
    ax.plot(x, band["observed"], "o", color=style.BLACK, ms=size, label="observed")
    ax.xaxis.set_major_locator(MaxNLocator(integer=True))
    if len(timed) < len(band) or len(timed) < 2:
        ticks = [t for t in ax.get_xticks() if 0 <= t <= last] if len(timed) > 1 else timed["step"]
        final = x[band["step"].isna()].tolist()
        ax.set_xticks([*ticks, *final], [*(f"{t:g}" for t in ticks), *["end"] * len(final)])
    ax.set(title=f"{name}: the data and the fitted model", xlabel=time, ylabel=name)
    style.legend(ax, 2 if has_noise else 3)
    return ax


def intervals_size(parameters: int) -> tuple[float, float]:
    return 7.0, 1.3 + 0.75 * parameters


def plot_intervals(parameters: pd.DataFrame, draws: pd.DataFrame, ax: Axes) -> Axes:
    """Each range is drawn as long as the others. A choice's is divided among its values."""
    small: dict[str, Any] = {"size": 8, "textcoords": "offset points", "parse_math": False}
    one: Any
    for y, one in enumerate(parameters.itertuples()):
        if one.kind == CHOICE:
            left, weights = 0.0, chances(draws, one.parameter)
            for weight, colour in zip(weights, style.CATEGORIES, strict=False):
                ax.plot([left, left + weight], [y, y], color=colour, lw=8, solid_capstyle="butt")
                left += weight
            words = ", ".join(
                f"{style.shortened(str(v), 20)} {w:.0%}" for v, w in weights[:4].items()
            )
            ax.annotate(words, (0, y), (0, 8), **small)
            continue
        ends = one.range_low, one.range_high
        low, median, high = np.interp([one.low, one.median, one.high], ends, (0, 1))
        ax.plot([0, 1], [y, y], color="#DDDDDD", lw=8, solid_capstyle="butt")
        ax.plot([low, high], [y, y], color=style.SKY, lw=8, solid_capstyle="butt")
        ax.plot(median, y, "|", color=style.BLUE, ms=12, mew=2)
        words = f"{number(one.median, one.high - one.low)} ({span(one)})"
        side = "left" if median < 0.15 else "right" if median > 0.85 else "center"
        ax.annotate(words, (median, y), (0, 8), ha=side, **small)
        for place, end, side in zip((0, 1), ends, ("left", "right"), strict=True):
            ax.annotate(number(end), (place, y), (0, -14), ha=side, color="dimgrey", **small)
    ax.set_yticks(range(len(parameters)), parameters["parameter"])
    ax.set(xlim=(-0.02, 1.02), ylim=(len(parameters) - 0.4, -0.6), xticks=[])
    ax.set_title("The median and the 90% interval, within the range")
    ax.tick_params(left=False)
    ax.spines[:].set_visible(False)
    return ax


def plot_pair(parameters: pd.DataFrame, draws: pd.DataFrame, x: str, y: str, ax: Axes) -> Axes:
    """A dot for each draw, whose area is its weight. Equal draws share one."""
    dots = draws.groupby([x, y], as_index=False)[[WEIGHT]].sum()
    areas = (16 * len(draws) * dots[WEIGHT]).clip(upper=600)
    ax.scatter(dots[x], dots[y], areas, color=style.BLUE, alpha=0.4, lw=0)
    for name, axis, set_limits in (x, ax.xaxis, ax.set_xlim), (y, ax.yaxis, ax.set_ylim):
        one: Any = parameters.set_index("parameter").loc[name]
        if one.share > _ZOOM:
            margin = 0.04 * (one.range_high - one.range_low)
            set_limits(one.range_low - margin, one.range_high + margin)
        is_whole = one.kind == STEPPED and (dots[name] % 1 == 0).all()
        axis.set_major_locator(MaxNLocator(6, integer=bool(is_whole)))
    ax.ticklabel_format(useOffset=False)
    ax.set(title=f"The draws of {x} and {y}", xlabel=x, ylabel=y)
    return ax
