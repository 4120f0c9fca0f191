"""One moment of a model as plain data, which the page and the figures can draw.

A point is (x, y) in cells, with y growing downward. The middle of the top left cell is (0, 0).
"""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

from noah_mesa.core.spec import Circles

#: As "#3d9bd1", or as a number: that of the line with the same colour in a chart.
Colour = str | int


class Raster(NamedTuple):
    """Shading: a number for each cell, by x and y."""

    name: str
    values: Any
    colour: Colour
    most: float


class Marks(NamedTuple):
    """Things of one kind. With its value a tile grows stronger, and any other shape larger."""

    name: str
    points: Sequence[tuple[float, float]]
    colour: Colour
    shape: Literal["tile", "disc", "dot", "ring", "triangle", "diamond", "cross", "star"] = "disc"
    values: Sequence[float] = ()
    most: float = 1
    unit: str = ""  # what a value is, such as "energy"


class Board(NamedTuple):
    title: str
    size: tuple[int, int]
    layers: Sequence[Raster | Marks | Circles]  # the lowest first
    darkness: float = 0  # from 0 by day to 1 at night


class Gauge(NamedTuple):
    """A number from 0 to 1, and the range in which all is well."""

    name: str
    value: float
    good: tuple[float, float] = (0, 1)


class Scene(NamedTuple):
    boards: Sequence[Board]
    facts: dict[str, str]
    gauges: Sequence[Gauge] = ()
    words: str = ""  # beside the clock
