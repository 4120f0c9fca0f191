"""The state of any model between two steps, copied out of it."""

from dataclasses import dataclass
from enum import Enum
from numbers import Real
from typing import Any

import mesa
import numpy as np
from numpy.typing import NDArray

from noah_mesa.dashboard.any_model.space import Space

MOST_CATEGORIES = 8  # values of an attribute that get a colour each

_CELL_BYTES = 16  # rough, for the budget of the history
_PLAIN = (Real, str, Enum, np.bool_)
_MESAS_OWN = {"unique_id", "model", "pos"}


@dataclass(frozen=True, eq=False)
class Group:
    """The agents of one class."""

    name: str
    is_fixed: bool  # as a patch of ground is
    ids: list[int]
    places: NDArray[np.float32]
    attributes: dict[str, list[Any]]

    @property
    def switch(self) -> str:
        """Ground with one switch, such as grass, is shown only where that is on."""
        names = [n for n, v in self.attributes.items() if isinstance(v[0], bool | np.bool_)]
        return names[0] if self.is_fixed and len(names) == 1 else ""


@dataclass(frozen=True, eq=False)
class Moment:
    turn: int
    groups: list[Group]
    edges: NDArray[np.float32]
    layers: dict[str, NDArray[np.float32]]
    size: int  # in bytes

    @classmethod
    def empty(cls) -> "Moment":
        """Of a model that could not be built."""
        return cls(0, [], np.empty(0, "<f4"), {}, 0)


def moment_of(model: mesa.Model, space: Space, turn: int) -> Moment:
    groups = [
        _group(kind, list(agents), space)
        for kind, agents in model.agents_by_type.items()
        if len(agents)
    ]
    edges, layers = space.edges(), space.layers()
    cells = sum(len(group.ids) * (2 + len(group.attributes)) for group in groups)
    size = _CELL_BYTES * cells + edges.nbytes + sum(layer.nbytes for layer in layers.values())
    return Moment(turn, sorted(groups, key=lambda group: not group.is_fixed), edges, layers, size)


def first_colouring(moment: Moment) -> str | None:
    """With one class of agent: the first attribute that parts them into a few kinds."""
    attributes = moment.groups[0].attributes if len(moment.groups) == 1 else {}
    few = (name for name, values in attributes.items() if 1 < len(set(values)) <= MOST_CATEGORIES)
    return next(few, None)


def box_around(groups: list[Group]) -> list[float]:
    places = np.concatenate([np.zeros((1, 2)), *(group.places for group in groups)])
    return [
        *(np.nanmin(places, axis=0) - 0.5).tolist(),
        *(np.nanmax(places, axis=0) + 0.5).tolist(),
    ]


def spelled(value: object) -> str:
    if isinstance(value, Enum):
        return value.name
    if isinstance(value, float | np.floating):
        return f"{value:,.0f}" if abs(float(value)) >= 1000 else f"{value:.4g}"
    return "none" if value is None else str(value)[:60]


def _group(kind: type, agents: list[mesa.Agent], space: Space) -> Group:
    attributes = {}
    for name in _attribute_names(kind, agents[0]):
        try:
            values = [getattr(agent, name, None) for agent in agents]
        except Exception:  # a property that has no value now
            continue
        kinds = set(map(type, values)) - {type(None)}
        if kinds and all(issubclass(one, _PLAIN) for one in kinds):
            attributes[name] = values
    is_fixed = issubclass(kind, mesa.discrete_space.FixedAgent) and space.has_cells
    ids = [agent.unique_id for agent in agents]
    return Group(kind.__name__, is_fixed, ids, space.places(agents), attributes)


def _attribute_names(kind: type, agent: mesa.Agent) -> list[str]:
    """A property counts only if it stands for a stored value: another might draw, or take long."""
    stored = [name.lstrip("_") for name in getattr(agent, "__dict__", ())]
    own = [n for n in stored if n in vars(agent) or isinstance(getattr(kind, n, None), property)]
    return [name for name in dict.fromkeys(own) if name not in _MESAS_OWN]
