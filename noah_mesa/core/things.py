"""The attributes of a model's agents, copied out of it."""

from collections.abc import Sequence
from enum import Enum
from hashlib import sha256
from numbers import Real

import mesa
import numpy as np

from noah_mesa.core.data import plain
from noah_mesa.core.scene import Marks, Scene, Things

_PLAIN = (Real, str, Enum, np.bool_)
_MESAS_OWN = {"unique_id", "model", "pos"}


def things_of(agents: Sequence[mesa.Agent]) -> Things:
    """For some agents of one class: each attribute that is a number, a text or an `Enum`."""
    facts = {}
    for name in _attribute_names(agents[0], agents[-1]):
        try:
            values = [getattr(agent, name, None) for agent in agents]
        except Exception:  # a property that has no value now
            continue
        kinds = set(map(type, values)) - {type(None)}
        if kinds and all(issubclass(one, _PLAIN) for one in kinds):
            facts[name] = values
    return Things(type(agents[0]).__name__, [agent.unique_id for agent in agents], facts)


def fingerprint_of(scene: Scene) -> str:
    """A hash of where everything is, and of all that the inspector could show."""
    layers = (layer for board in scene.boards for layer in board.layers)
    numbers = (getattr(one, name, ()) for one in layers for name in ("points", "values"))
    facts = [list(map(str, one)) for things in scene.things for one in things.facts.values()]
    parts = [np.asarray(one, float).tobytes() for one in numbers]
    return sha256(b"".join([*parts, repr(facts).encode()])).hexdigest()


def fingerprint_of_agents(model: mesa.Model) -> str:
    """Likewise, of a model that has no scene of its own. This calls no portrayal."""
    groups = [list(agents) for agents in model.agents_by_type.values() if len(agents)]
    places = [
        repr(plain(getattr(one, name, None), lambda cell: getattr(cell, "coordinate", None)))
        for agents in groups
        for one in agents
        for name in ("pos", "cell", "position")
    ]
    facts = fingerprint_of(Scene([], things=list(map(things_of, groups))))
    return sha256("".join([facts, *places]).encode()).hexdigest()


def facts_of(scene: Scene, thing: int) -> tuple[str, dict[str, object]] | None:
    """For the inspector: its title and its attributes, if the scene has it."""
    for things in (one for one in scene.things if thing in one.ids):
        row = things.ids.index(thing)
        return f"{things.name} {thing}", {name: one[row] for name, one in things.facts.items()}
    return None


def place_of(scene: Scene, thing: int) -> tuple[float, ...]:
    for layer in scene.boards[0].layers:
        if isinstance(layer, Marks) and thing in layer.ids:
            return tuple(layer.points[layer.ids.index(thing)])
    return np.nan, np.nan


def is_plain(value: object) -> bool:
    return isinstance(value, _PLAIN)


def spelled(value: object) -> str:
    if isinstance(value, Enum):
        return value.name
    if isinstance(value, float | np.floating):
        return f"{value:,.0f}" if abs(float(value)) >= 1000 else f"{value:.4g}"
    return "none" if value is None else str(value)[:200]


def _attribute_names(*agents: mesa.Agent) -> list[str]:
    """A property counts only if it stands for a stored value: another might draw, or take long."""
    kind, stored = type(agents[0]), {n: None for one in agents for n in vars(one)}
    names = dict.fromkeys(name.lstrip("_") for name in stored)
    own = [n for n in names if n in stored or isinstance(getattr(kind, n, None), property)]
    return [name for name in own if name not in _MESAS_OWN]
