"""What the figures share: colours that suit colour-blind readers, their axes and legends."""

from matplotlib.axes import Axes
from matplotlib.legend import Legend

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


def shortened(text: str, most: int = 40) -> str:
    """A path differs from its neighbours in the middle or at the end."""
    return text if len(text) <= most else f"…{text[1 - most :]}"


def bars_size(bars: int) -> tuple[float, float]:
    return 7.5, 1.2 + 0.3 * bars
