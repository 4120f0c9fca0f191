"""Steps the agents that are neither people nor animals, unless the user's code does that."""

from collections import Counter
from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING

import mesa
from mesa.agent import AgentSet

from noah_mesa.core.errors import ModelError, say
from noah_mesa.core.observer import observe

if TYPE_CHECKING:
    from noah_mesa.model.model import NoahModel


class OwnAgents:
    def __init__(self, model: "NoahModel") -> None:
        self.agents = AgentSet([], random=model.random)
        self._model = model
        self._has_had_any = self._is_stepping = False
        self._left_to_user: set[type] = set()
        self._stepped: set[mesa.Agent] = set()  # in the last turn
        self._turns = Counter[type]()  # in which it has stepped each type

    def add(self, agent: mesa.Agent) -> None:
        self._has_had_any = True
        self.agents.add(agent)
        _observe_steps(type(agent))

    def on_map(self) -> dict[str, list[mesa.Agent]]:
        """By the names of their types."""
        groups: dict[str, list[mesa.Agent]] = {}
        for agent in (one for one in self.agents if one.pos is not None):
            groups.setdefault(type(agent).__name__, []).append(agent)
        return groups

    def step(self) -> None:
        if not self._has_had_any:
            return
        self._stepped.clear()
        self._is_stepping = True
        for kind in set(map(type, self.agents)):  # a game may have come from a pickle
            _observe_steps(kind)
        for agent in list(self.agents):
            if type(agent) not in self._left_to_user and agent in self.agents:
                self._stepped.add(agent)
                agent.step()
        self._is_stepping = False
        self._turns.update(set(map(type, self._stepped)))

    def call(self, agent: mesa.Agent, step: Callable[[], object]) -> object:
        """Every call of such an agent's `step` comes here, and so shows who makes it."""
        if self._is_stepping:  # the scheduler, `super().step()`, or one such agent for another
            return step()
        self._leave_to_user(type(agent))
        if agent in self._stepped:  # it has had this turn's step
            self._stepped.remove(agent)
            return None
        self._is_stepping = True
        try:
            return step()
        finally:
            self._is_stepping = False

    def _leave_to_user(self, kind: type) -> None:
        if kind in self._left_to_user:
            return
        if self._model.is_in_step and (turns := self._turns[kind]) > 1:
            raise ModelError(
                "step",
                f"your model now calls {kind.__name__}.step, which the scheduler has called in "
                f"{turns:,} turns before. If only your code should call it, give that method "
                "another name, such as act",
            )
        self._left_to_user.add(kind)
        _say_left_to_user(kind.__name__)


def _observe_steps(kind: type) -> None:
    for base in (one for one in kind.__mro__ if not one.__module__.startswith("mesa.")):
        observe(base, "step", _heard_step)


def _heard_step(
    step: Callable[..., object], agent: mesa.Agent, /, *arguments: object, **keywords: object
) -> object:
    """The same class may have agents in another model, which is none of our business."""
    scheduler = getattr(getattr(agent, "model", None), "scheduler", None)
    own = getattr(scheduler, "own_agents", None)
    if isinstance(own, OwnAgents) and agent in own.agents:
        return own.call(agent, lambda: step(agent, *arguments, **keywords))
    return step(agent, *arguments, **keywords)


@cache
def _say_left_to_user(name: str) -> None:
    say(f"your code steps {name} agents itself, so the scheduler does not")
