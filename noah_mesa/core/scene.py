"""One moment of a model as plain data, which the page, the figures and the clips can draw.

A point is (x, y) in cells, with y growing downward. The middle of the top left cell is (0, 0).
"""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

from noah_mesa.core.spec import Backdrop, Circles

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
    points: Any  # a list, or an array with a row for each
    colour: Colour
    shape: Literal["tile", "disc", "dot", "ring", "triangle", "diamond", "cross", "star"] = "disc"
    values: Sequence[float] = ()
    most: float = 1
    unit: str = ""  # what a value is, such as "energy"
    size: float = 1  # in cells
    ids: Sequence[int] = ()  # if it has one for each point, a clip draws their trails


class Lines(NamedTuple):
    """A thin line through the points. It breaks off at one that is NaN."""

    name: str
    points: Any
    colour: Colour


Layer = Raster | Marks | Lines | Circles


class Board(NamedTuple):
    title: str
    size: tuple[int, int]
    layers: Sequence[Layer]  # the lowest first
    darkness: float = 0  # from 0 by day to 1 at night
    backdrop: Backdrop | None = None  # only clips draw it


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
