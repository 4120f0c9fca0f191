"""Boxes among the runs that they were measured on, and against the whole of each range."""

import textwrap
from collections.abc import Mapping, Sequence
from itertools import pairwise, product

import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis, XAxis
from matplotlib.patches import Rectangle
from matplotlib.ticker import MaxNLocator, PercentFormatter
from noah_mesa.analysis import box_words, style
from noah_mesa.analysis.discovery import Range, Sample, bounded, share, spans
from noah_mesa.analysis.prim import Box, Numbers

SIZE = 7.5, 5.2

#: Each box by its number.
Numbered = Mapping[int, Box]

_COLOURS = style.BLUE, style.GREEN, style.PURPLE, style.BLACK, style.SKY
_BINS = 15
_MOST_TICKS = 12


def plot_rate(
    ranges: Sequence[Range], boxes: Numbered, sample: Sample, x: int, title: str, ax: Axes
) -> Axes:
    """How often the condition holds along one parameter."""
    sides = [span for box in boxes.values() for span in spans(ranges, box, x)]
    edges = _bar_edges(ranges[x], sides)
    bins = np.digitize(sample.points[:, x], edges[1:-1])
    for number, (start, end) in enumerate(pairwise(edges)):
        if len(own := sample.met[bins == number]):
            rate, middle = share(own.sum(), len(own)), (start + end) / 2
            ax.bar(middle, rate.value, 0.85 * (end - start), color=style.ORANGE, zorder=2)
            ax.vlines(middle, rate.low, rate.high, color="dimgrey", lw=1, zorder=3)
    for number, box in boxes.items():
        for part, span in enumerate(spans(ranges, box, x)):
            _outline(ax, number, _drawn(ranges[x], *span), (0, 1.03), is_first=not part)
    _label(ax.xaxis, ranges[x])
    ax.yaxis.set_major_formatter(PercentFormatter(1))
    ax.set(xlim=_with_margin(ranges[x]), ylim=(0, 1.06))
    ax.set_ylabel("runs that meet the condition, with 95% intervals")
    if boxes:
        style.legend(ax, 5)
    return _titled(ax, title)


def plot_runs(
    ranges: Sequence[Range],
    boxes: Numbered,
    sample: Sample,
    columns: Sequence[int],
    title: str,
    ax: Axes,
) -> Axes:
    """A mark for each point, over two of the parameters."""
    x, y = columns
    dice = np.random.default_rng(1)
    xs, ys = (_spread(ranges[one], sample.points[:, one], dice) for one in (x, y))
    size, met = float(np.clip(9000 / max(len(xs), 1), 4, 24)), sample.met > 0.5
    ax.scatter(xs[met], ys[met], 1.3 * size, style.VERMILION, marker="x", lw=1.2, label="meets it")
    ax.scatter(xs[~met], ys[~met], size, style.GREY, lw=0, alpha=0.7, label="does not")
    for number, box in boxes.items():
        parts = product(spans(ranges, box, x), spans(ranges, box, y))
        for part, (across, up) in enumerate(parts):
            _outline(ax, number, _drawn(ranges[x], *across), _drawn(ranges[y], *up), not part)
    _label(ax.xaxis, ranges[x])
    _label(ax.yaxis, ranges[y])
    ax.set(xlim=_with_margin(ranges[x]), ylim=_with_margin(ranges[y]))
    style.legend(ax, 7)
    return _titled(ax, title)


def bounds_size(boxes: Numbered) -> tuple[float, float]:
    return 7.5, 1.5 + len(bounded(*boxes.values())) * (0.2 + 0.3 * len(boxes))


def plot_bounds(ranges: Sequence[Range], boxes: Numbered, ax: Axes) -> Axes:
    """For each parameter that matters, the part of its range that each box takes."""
    columns, height = bounded(*boxes.values()), 0.8 / len(boxes)
    for (place, (number, box)), (row, column) in product(
        enumerate(boxes.items()), enumerate(columns)
    ):
        one, y = ranges[column], row - 0.4 + (place + 0.5) * height
        left, right = _drawn(one, one.low, one.high)
        ax.barh(y, 1, 0.85 * height, color="#eeeeee")
        is_bound = column in bounded(box)
        for part, span in enumerate(spans(ranges, box, column)):
            start, end = ((edge - left) / (right - left) for edge in _drawn(one, *span))
            label = f"box {number}" if column == bounded(box)[0] and not part else ""
            colour = _colour(number), 1 if is_bound else 0.15
            ax.barh(y, end - start, 0.85 * height, start, color=colour, label=label)
        words = box_words.bound(ranges, box, column).removeprefix(f"{one.name} is ")
        words = textwrap.shorten(words, 36, placeholder=" …") if is_bound else "any"
        ax.text(1.02, y, words, va="center", size=9, parse_math=False)
    names = [f"{ranges[c].name}\n{style.shortened(box_words.whole(ranges[c]))}" for c in columns]
    ax.set_yticks(range(len(columns)), names, size=9, parse_math=False)
    ax.set_xticks([0, 1], ["start of the range", "end"])
    ax.set(xlim=(0, 1), ylim=(len(columns) - 0.5, -0.5))
    ax.spines[:].set_visible(False)
    style.legend(ax, 5)
    return _titled(ax, "The part of each range that a box takes")


def _bar_edges(one: Range, sides: list[tuple[float, float]]) -> Numbers:
    """A bar that lay across the side of a box would blur it, so each part has bars of its own."""
    cuts = sorted({end for span in [(one.low, one.high), *sides] for end in _drawn(one, *span)})
    width = (cuts[-1] - cuts[0]) / _BINS if one.is_ordered else 1
    parts = [np.linspace(a, b, 1 + max(1, round((b - a) / width))) for a, b in pairwise(cuts)]
    edges = np.concatenate(parts)
    return np.unique(np.floor(edges) + 0.5 if one.is_whole else edges)


def _outline(
    ax: Axes, number: int, across: tuple[float, float], up: tuple[float, float], is_first: bool
) -> None:
    corner, width, height = (across[0], up[0]), across[1] - across[0], up[1] - up[0]
    colour, label = _colour(number), f"box {number}" if is_first else ""
    ax.add_patch(Rectangle(corner, width, height, fc=(colour, 0.08), ec=colour, lw=2, label=label))


def _colour(number: int) -> str:
    return _COLOURS[(number - 1) % len(_COLOURS)]


def _drawn(one: Range, low: float, high: float) -> tuple[float, float]:
    """A whole number takes the room from halfway to one neighbour to halfway to the other."""
    return (low - 0.5, high + 0.5) if one.is_whole else (low, high)


def _with_margin(one: Range) -> tuple[float, float]:
    left, right = _drawn(one, one.low, one.high)
    return left - 0.02 * (right - left), right + 0.02 * (right - left)


def _spread(one: Range, places: Numbers, dice: np.random.Generator) -> Numbers:
    """Marks at the same whole number would hide each other."""
    return places + dice.uniform(-0.3, 0.3, len(places)) if one.is_whole else places


def _label(axis: Axis, one: Range) -> None:
    axis.set_label_text(one.name, parse_math=False)
    if one.choices:
        every = 1 + (len(one.choices) - 1) // _MOST_TICKS if one.is_ordered else 1
        places = range(0, len(one.choices), every)
        words = [style.shortened(box_words.spelled(one.choices[place]), 20) for place in places]
        turn = 30 if isinstance(axis, XAxis) and len("".join(words)) > 60 else 0
        axis.set_ticks(places, words, parse_math=False, rotation=turn)
    elif one.is_whole:
        axis.set_major_locator(MaxNLocator(_MOST_TICKS, integer=True, steps=[1, 2, 5, 10]))


def _titled(ax: Axes, title: str) -> Axes:
    ax.set_title(textwrap.fill(title, 75), size=11, parse_math=False)
    return ax
