"""Where the agents of a Mesa model are, on any of Mesa's spaces, as points of one board."""

from collections.abc import Sequence
from math import ceil, cos, floor, pi, sin, sqrt
from typing import Any

import mesa
import networkx as nx
import numpy as np
from mesa import discrete_space, space
from mesa.experimental.continuous_space import ContinuousSpace
from numpy.typing import NDArray

_NOWHERE = (np.nan, np.nan)
_ROW = sqrt(3) / 2  # of hexagons
HEXAGON = tuple((sin(i * pi / 3) / sqrt(3), cos(i * pi / 3) / sqrt(3)) for i in range(6))
_SIDE = 100  # of a board for a space that has no square cells
_POINTS = 266  # along the side of the space in Mesa's own figure
_GRIDS = (discrete_space.Grid, space.SingleGrid, space.MultiGrid)
_LAYERS = (discrete_space.PropertyLayer, space.PropertyLayer)
_SPACES = (
    *_GRIDS,
    discrete_space.DiscreteSpace,
    space.NetworkGrid,
    space.ContinuousSpace,
    ContinuousSpace,
)


class Space:
    """Its `grid`, its `space`, or the first that it holds. Without one, agents stand in rows."""

    def __init__(self, model: mesa.Model) -> None:
        self._model, self._own = model, _space_of(model)
        own, self._graph = self._own, getattr(self._own, "G", None)
        self._nodes: dict[Any, Any] = {}
        self._row = max(1, ceil(sqrt(len(model.agents))))
        hexes = discrete_space.HexGrid, space.HexSingleGrid, space.HexMultiGrid
        self.is_hex = isinstance(own, hexes)
        #: The columns and rows of its grid, or of a property layer that stands in for one.
        self.cells: tuple[int, ...] = ()
        if isinstance(own, _GRIDS):
            self.cells = (*(getattr(own, "dimensions", None) or (own.width, own.height)), 1)[:2]
        elif own is None and (layers := self.layers()):
            self.cells = layers[0].data.shape
        self.has_cells = bool(self.cells) and not self.is_hex

        # Left, bottom, right and top. If it is None, they follow from where the agents are.
        self._box: Sequence[float] | None = None
        if self.cells:
            width, height = self.cells
            self._box = (0, 0, *self.cells)
            self._box = (0, -0.2, width + 0.5, height * _ROW + 0.2) if self.is_hex else self._box
        elif self._graph is not None:
            self._box = -1.05, -1.05, 1.05, 1.05
        elif isinstance(own, ContinuousSpace | space.ContinuousSpace):
            self._box = [float(end) for end in (own.x_min, own.y_min, own.x_max, own.y_max)]
        self._frame(self._box or (0, 0, 1, 1))

    @property
    def is_still_held(self) -> bool:
        """A model may replace its grid."""
        return _space_of(self._model) is self._own

    @property
    def usual_area(self) -> float:
        """Of Mesa's marker for an agent whose portrayal gives no size, in square points."""
        return (180 / max(self.cells)) ** 2 if self.cells else 50

    def width_of(self, area: float) -> float:
        """Of a marker, in the board's cells. On a grid it stays within its own cell."""
        width = sqrt(area) * max(self.size) / _POINTS
        return min(1.1, max(0.2, width / self._scale)) * self._scale if self.cells else width

    def places(self, groups: Sequence[Sequence[mesa.Agent]]) -> list[NDArray[np.float32]]:
        """On the board. It is NaN for one that is not in the space."""
        self._lay_out()
        found = [np.array(list(map(self._place, one)), "<f4").reshape(-1, 2) for one in groups]
        if self._box is None:
            every = np.concatenate([np.zeros((1, 2)), *found])
            low, side = (
                np.nanmin(every, axis=0),
                np.nanmax(np.nanmax(every, 0) - np.nanmin(every, 0)),
            )
            self._frame((*(low - 0.5), *(low + side + 0.5)))
        return list(map(self._on_board, found))

    def point_at(self, x: float, y: float) -> NDArray[np.float32] | None:
        """For a portrayal that gives its own place. On a network that has no meaning."""
        if self._graph is not None:
            return None
        at = _hexagon(x, y) if self.is_hex else (x + 0.5, y + 0.5) if self.has_cells else (x, y)
        return self._on_board(at)

    def cell_at(self, x: float, y: float) -> Any:
        """The model's own name for a point of the board: a cell, a node, or a point."""
        if names := self._cell_names():
            self._lay_out()
            points = self._on_board([self._middle(name) for name in names])
            return names[int(np.argmin(np.hypot(*(points - (x, y)).T)))]
        left, top = self._corner
        at = left + (x + 0.5) / self._scale, top - (y + 0.5) / self._scale
        return tuple(floor(one) if self.has_cells else round(one, 3) for one in at)

    def has_cell(self, cell: object) -> bool:
        if names := self._cell_names():
            return cell in names
        if not (self._box and isinstance(cell, tuple) and len(cell) == 2):
            return False
        left, bottom, right, top = self._box
        is_whole = not self.has_cells or all(isinstance(one, int) for one in cell)
        return bool(is_whole and left <= cell[0] < right and bottom <= cell[1] < top)

    def links(self) -> NDArray[np.float32]:
        """Of a network: the two ends of each, and then a NaN."""
        edges = () if self._graph is None else self._graph.edges()
        return self._on_board([(self._nodes[a], self._nodes[b], _NOWHERE) for a, b in edges])

    def hexagons(self) -> tuple[NDArray[np.float32], float]:
        """The middle of each cell, by x and then y, and their width."""
        return self._on_board([_hexagon(*at) for at in np.ndindex(self.cells)]), self._scale

    def layers(self) -> list[Any]:
        """The property layers of its grid, and those that the model holds by themselves."""
        own = self._own
        layers = getattr(own, "_mesa_property_layers", None) or getattr(own, "properties", {})
        held = {one.name: one for one in vars(self._model).values() if isinstance(one, _LAYERS)}
        return [
            layer
            for name, layer in (dict(layers) | held).items()
            if name != "empty" and layer.data.ndim == 2 and layer.data.dtype.kind in "biuf"
        ]

    def _frame(self, box: Sequence[float]) -> None:
        left, bottom, right, top = map(float, box)
        self._corner = left, top
        self._scale = 1 if self.has_cells else _SIDE / max(right - left, top - bottom)
        wide, high = (max(1, round(self._scale * side)) for side in (right - left, top - bottom))
        #: Of the board.
        self.size = wide, high

    def _on_board(self, places: Any) -> NDArray[np.float32]:
        flat = np.reshape(places, (-1, 2)) - self._corner
        return np.asarray(flat * (self._scale, -self._scale) - 0.5, "<f4")

    def _lay_out(self) -> None:
        """A node keeps its place when others come."""
        if self._graph is None or self._graph.nodes <= self._nodes.keys():
            return
        if not self._nodes:
            self._nodes = _layout(self._graph)
        for node in (node for node in self._graph if node not in self._nodes):
            turn = 2.4 * len(self._nodes)
            near = [self._nodes[other] for other in self._graph[node] if other in self._nodes]
            middle = np.mean(near, axis=0) if near else np.zeros(2)
            self._nodes[node] = np.clip(
                middle + 0.1 * np.array([np.cos(turn), np.sin(turn)]), -1, 1
            )

    def _place(self, agent: Any) -> Sequence[float]:
        if self._own is None and not self.cells and np.ndim(agent.pos) == 0:
            row, column = divmod(agent.unique_id - 1, self._row)
            return column, -row
        if isinstance(self._own, ContinuousSpace):
            return tuple(agent.position[:2]) if hasattr(agent, "position") else _NOWHERE
        cell = getattr(agent, "cell", None)
        if (at := getattr(cell, "coordinate", agent.pos)) is None:
            return _NOWHERE
        if self.has_cells and type(at) is tuple and len(at) == 2:  # as most are, so be quick
            return at[0] + 0.5, at[1] + 0.5
        return self._middle(at)

    def _cell_names(self) -> list[Any]:
        """Of a space whose cells are no squares."""
        if self._graph is not None:
            return list(self._graph)
        if isinstance(self._own, discrete_space.VoronoiGrid):
            return list(range(len(self._own.centroids_coordinates)))
        return list(np.ndindex(self.cells)) if self.is_hex else []

    def _middle(self, at: Any) -> Sequence[float]:
        if self._graph is not None:
            return tuple(self._nodes.get(at, _NOWHERE))
        if isinstance(self._own, discrete_space.VoronoiGrid):
            at = at if np.ndim(at) else self._own.centroids_coordinates[at]
        x, y = (*at, 0)[:2] if hasattr(at, "__len__") else _NOWHERE
        if self.is_hex:
            return _hexagon(x, y)
        return (x + 0.5, y + 0.5) if self.has_cells else (x, y)


def _space_of(model: mesa.Model) -> Any:
    held = vars(model)
    members = held.get("grid"), held.get("space"), *held.values()
    return next((one for one in members if isinstance(one, _SPACES)), None)


def _hexagon(x: float, y: float) -> tuple[float, float]:
    return x + 0.5 + 0.5 * (y % 2 == 0), (y + 0.5) * _ROW


def _layout(graph: nx.Graph) -> dict[Any, Any]:
    """Each node is tied loosely to a hub. Lone ones would fly off, and squeeze all the others."""
    tied, hub = nx.Graph(), object()
    tied.add_weighted_edges_from((hub, node, 0.2) for node in graph)
    tied.add_edges_from(graph.edges())
    places = nx.spring_layout(tied, seed=1)
    return dict(nx.rescale_layout_dict({node: places[node] for node in graph}))
