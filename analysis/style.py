"""What the figures share: colours that suit colour-blind readers, their axes and legends."""

import io
import textwrap
from collections.abc import Callable
from typing import Any

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.legend import Legend
from noah_mesa.analysis.fonts import legible

# From Okabe and Ito's palette.
BLUE = "#0072B2"
SKY = "#56B4E9"
GREEN = "#009E73"
ORANGE = "#E69F00"
VERMILION = "#D55E00"
PURPLE = "#CC79A7"
BLACK = "#000000"
GREY = "#999999"

CATEGORIES = (BLUE, ORANGE, GREEN, PURPLE, SKY, VERMILION)
MARKERS = "osDvP<"


def axes(ax: Axes | None, size: tuple[float, float]) -> Axes:
    """The caller's axes, or those of a new pyplot figure."""
    if ax is not None:
        return ax
    from matplotlib import pyplot as plt  # picks a GUI back end, which a server must not

    return plt.subplots(figsize=size, layout="constrained")[1]


def picture(draw: Callable[[Axes], object], size: tuple[float, float], kind: str = "png") -> bytes:
    """The contents of a picture file. It needs no screen."""
    figure, file = Figure(figsize=size, layout="constrained"), io.BytesIO()
    draw(figure.subplots())
    for ax in figure.axes:
        legible(ax)
    figure.savefig(file, format=kind, dpi=150)
    return file.getvalue()


def captioned(ax: Axes, caption: str) -> Axes:
    """With small print between the title and the axes."""
    if lines := textwrap.wrap(caption, 90):
        look: dict[str, Any] = {"size": 8, "color": "dimgrey", "ha": "center", "va": "bottom"}
        ax.annotate("\n".join(lines), (0.5, 1), (0, 4), "axes fraction", "offset points", **look)
        ax.set_title(ax.get_title(), size=ax.title.get_fontsize(), pad=9 + 10 * len(lines))
    return ax


def legend(ax: Axes, columns: int) -> Legend:
    """Below the axes, where it hides nothing, and clear of the x label at any size of figure."""
    key = ax.legend(
        loc="upper center",
        bbox_to_anchor=(0.5, 0),
        borderaxespad=3.5,
        ncols=columns,
        columnspacing=1.2,
        handletextpad=0.4,
        frameon=False,
    )
    for text in key.get_texts():
        text.set_parse_math(False)  # a species may be called $zebra_$
    return key


def reach(table: pd.DataFrame, mean: str) -> Any:
    """How far an error bar goes down to `low`, and up to `high`."""
    return [(table[end] - table[mean]).abs() for end in ("low", "high")]


def shortened(text: str, most: int = 40) -> str:
    """A path differs from its neighbours in the middle or at the end."""
    return text if len(text) <= most else f"…{text[1 - most :]}"


def bars_size(bars: int) -> tuple[float, float]:
    return 7.5, 1.2 + 0.3 * bars
