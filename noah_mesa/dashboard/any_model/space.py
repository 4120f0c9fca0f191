"""Where the agents of a Mesa model are, on any of Mesa's spaces, as points of one picture."""

from collections.abc import Sequence
from math import ceil, sqrt
from typing import Any

import mesa
import networkx as nx
import numpy as np
from mesa import discrete_space, space
from mesa.experimental.continuous_space import ContinuousSpace
from numpy.typing import NDArray

_NOWHERE = (np.nan, np.nan)
_ROW = sqrt(3) / 2  # of hexagons
_GRIDS = (discrete_space.Grid, space.SingleGrid, space.MultiGrid)
_SPACES = (
    *_GRIDS,
    discrete_space.DiscreteSpace,
    space.NetworkGrid,
    space.ContinuousSpace,
    ContinuousSpace,
)


class Space:
    """The first that the model holds. Without one, its agents stand in rows by their ids."""

    def __init__(self, model: mesa.Model) -> None:
        self._own: Any = next(
            (one for one in vars(model).values() if isinstance(one, _SPACES)), None
        )
        own, self._graph = self._own, getattr(self._own, "G", None)
        self._nodes: dict[Any, Any] = {}
        self._is_hex = isinstance(
            own, discrete_space.HexGrid | space.HexSingleGrid | space.HexMultiGrid
        )
        self._row = max(1, ceil(sqrt(len(model.agents))))
        self.has_cells = isinstance(own, _GRIDS) and not self._is_hex
        #: Left, bottom, right and top. If it is None, they follow from where the agents are.
        self.box: list[float] | None = None
        if isinstance(own, _GRIDS):
            width, height = (*getattr(own, "dimensions", (own.width, own.height)), 1)[:2]
            self.box = [0, 0, width + 0.5, height * _ROW] if self._is_hex else [0, 0, width, height]
        elif self._graph is not None:
            self.box = [-1.05, -1.05, 1.05, 1.05]
        elif isinstance(own, ContinuousSpace | space.ContinuousSpace):
            self.box = [float(end) for end in (own.x_min, own.y_min, own.x_max, own.y_max)]

    def places(self, agents: Sequence[mesa.Agent]) -> NDArray[np.float32]:
        """It is NaN for one that is not on the space."""
        self._lay_out()
        return np.array([self._place(agent) for agent in agents], "<f4").reshape(-1, 2)

    def edges(self) -> NDArray[np.float32]:
        """Of a network: the two ends of each."""
        edges = () if self._graph is None else self._graph.edges()
        return np.array([(*self._nodes[a], *self._nodes[b]) for a, b in edges], "<f4")

    def layers(self) -> dict[str, NDArray[np.float32]]:
        """Its property layers, by x and y."""
        own = self._own
        layers = getattr(own, "_mesa_property_layers", None) or getattr(own, "properties", {})
        return {
            name: layer.data.astype("<f4")
            for name, layer in layers.items()
            if name != "empty" and layer.data.ndim == 2 and layer.data.dtype.kind in "biuf"
        }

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
        if self._own is None:
            row, column = divmod(agent.unique_id - 1, self._row)
            return column, -row
        if isinstance(self._own, ContinuousSpace):
            return tuple(agent.position[:2]) if hasattr(agent, "position") else _NOWHERE
        cell = getattr(agent, "cell", None)
        if (at := getattr(cell, "coordinate", getattr(agent, "pos", None))) is None:
            return _NOWHERE
        if self._graph is not None:
            return tuple(self._nodes.get(at, _NOWHERE))
        if isinstance(self._own, discrete_space.VoronoiGrid):
            at = at if np.ndim(at) else self._own.centroids_coordinates[at]
        x, y = (*at, 0)[:2]
        if self._is_hex:
            return x + 0.5 + 0.5 * (y % 2 == 0), (y + 0.5) * _ROW
        return (x + 0.5, y + 0.5) if self.has_cells else (x, y)


def _layout(graph: nx.Graph) -> dict[Any, Any]:
    """Each node is tied loosely to a hub. Lone ones would fly off, and squeeze all the others."""
    tied, hub = nx.Graph(), object()
    tied.add_weighted_edges_from((hub, node, 0.2) for node in graph)
    tied.add_edges_from(graph.edges())
    places = nx.spring_layout(tied, seed=1)
    return dict(nx.rescale_layout_dict({node: places[node] for node in graph}))
