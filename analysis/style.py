"""What the figures share: colours that suit colour-blind readers, and their axes."""

from matplotlib.axes import Axes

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
