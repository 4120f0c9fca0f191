"""One moment of a model as plain data, which the page, the figures and the clips can draw.

A point is (x, y) in cells, with y growing downward. The middle of the top left cell is (0, 0).
"""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple

#: As "#3d9bd1", or a place in the palette. With "" it gets one that goes with its name.
Colour = str | int
#: A name, or the corners of an outline that is one cell wide. With "" it goes with its name.
Shape = (
    Literal["", "tile", "disc", "dot", "ring", "triangle", "diamond", "cross", "star"]
    | tuple[tuple[float, float], ...]
)


class Ramp(NamedTuple):
    """Colours for numbers. An end that is None is the furthest that the run has shown."""

    colours: Sequence[str] = ()  # as "#3d9bd1cc". With none, its layer's colour fades in
    low: float | None = None
    high: float | None = None


class Raster(NamedTuple):
    """Shading: a number for each cell, by x and y. Without a ramp, even the least is plain."""

    name: str
    values: Any
    colour: Colour = ""
    most: float = 1
    ramp: Ramp | None = None


class Marks(NamedTuple):
    """Things of one kind. With its value a tile grows stronger, and any other shape larger."""

    name: str
    points: Any  # a list, or an array with a row for each
    colour: Colour = ""
    shape: Shape = "disc"
    values: Sequence[float] = ()
    most: float = 1
    unit: str = ""  # what a value is, such as "energy"
    size: float = 1  # in cells
    ids: Sequence[int] = ()  # with one for each point, they can be picked
    has_trails: bool = False  # in a clip
    ramp: Ramp | None = None  # with one, its value gives each its colour
    edge: str = ""  # the colour of a line round each
    labels: Sequence[str] = ()  # with one for each point, each is written beside its mark


class Lines(NamedTuple):
    """A thin line through the points. It breaks off at one that is NaN."""

    name: str
    points: Any
    colour: Colour


class Circles(NamedTuple):
    centre: tuple[float, float]
    radii: Sequence[float]


class Backdrop(NamedTuple):
    """What a map has under its layers. Its arrays are by x and y."""

    kinds: Any  # of each cell, as a place in `looks`
    looks: Sequence[tuple[str, str]]  # a name and a colour. The last is that of a blocked cell
    is_raised: bool  # the blocked cells, as mountains are and lakes are not
    km_home: Any  # of walking, or inf
    y_down: bool
    water: Any = None  # if that rises: the level at which each cell goes under, or 255


Layer = Raster | Marks | Lines | Circles


class Board(NamedTuple):
    title: str
    size: tuple[int, int]
    layers: Sequence[Layer]  # the lowest first
    darkness: float = 0  # from 0 by day to 1 at night
    backdrop: Backdrop | None = None  # only clips draw it
    water_level: int = 0  # on its backdrop


class Gauge(NamedTuple):
    """A number from 0 to 1, and the range in which all is well."""

    name: str
    value: float
    good: tuple[float, float] = (0, 1)


class Things(NamedTuple):
    """What the inspector shows of those of one kind, and what they can be coloured by."""

    name: str
    ids: Sequence[int]
    facts: Mapping[str, Sequence[object]]  # a value for each, which must not change later


class Scene(NamedTuple):
    boards: Sequence[Board]
    facts: Mapping[str, str] = {}
    gauges: Sequence[Gauge] = ()
    words: str = ""  # beside the clock
    things: Sequence[Things] = ()
    paper: str = ""  # the colour under the boards, if they need their own
    remarks: Sequence[str] = ()  # on what could not be drawn
