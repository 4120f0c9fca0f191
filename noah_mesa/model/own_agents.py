"""Steps the agents that are neither people nor animals, unless the user's code does that."""

import dis
from collections import Counter
from functools import cache, partial
from itertools import chain
from typing import TYPE_CHECKING

import mesa
from mesa.agent import AgentSet

from noah_mesa.core.errors import ModelError, say
from noah_mesa.core.ownership import methods_of

if TYPE_CHECKING:
    from noah_mesa.model.model import NoahModel


class OwnAgents:
    def __init__(self, model: "NoahModel") -> None:
        self.agents = AgentSet([], random=model.random)
        self._model = model
        self._has_had_any = self._is_stepping = False
        self._known: set[type] = set()
        self._left_to_user: set[type] = set()
        self._stepped: set[mesa.Agent] = set()  # in the last turn
        self._turns = Counter[type]()  # in which it has stepped each type

    def add(self, agent: mesa.Agent) -> None:
        self._has_had_any = True
        self.agents.add(agent)
        agent.step = partial(self._step_for_user, agent)

    def step(self) -> None:
        if not self._has_had_any:
            return
        self._stepped.clear()
        self._is_stepping = True
        for agent in list(self.agents):
            kind = type(agent)
            if kind not in self._known and _is_stepped_by(self._model, agent):
                self._leave_to_user(kind)
            self._known.add(kind)
            if kind not in self._left_to_user and agent in self.agents:
                self._stepped.add(agent)
                kind.step(agent)
        self._is_stepping = False
        self._turns.update(set(map(type, self._stepped)))

    def _step_for_user(self, agent: mesa.Agent, *arguments: object, **keywords: object) -> object:
        if not self._is_stepping:  # or else one such agent has another take a step
            self._leave_to_user(type(agent))
            if agent in self._stepped:  # it has had this turn's step
                self._stepped.remove(agent)
                return None
        return type(agent).step(agent, *arguments, **keywords)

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


def _is_stepped_by(model: mesa.Model, agent: mesa.Agent) -> bool:
    """Whether the model's `step` steps agents, and names this one's class or what holds it.

    Only its code can tell in time: a call may come many turns later, or as `Wolf.step(wolf)`.
    """
    for code in (one.__code__ for one in methods_of(type(model)) if one.__name__ == "step"):
        uses = [one.argval for one in dis.get_instructions(code) if one.opcode in dis.hasname]
        by_name = "step" in code.co_consts and ("do" in uses or "shuffle_do" in uses)
        if by_name or uses.count("step") > max(1, uses.count("super")):
            held = [vars(model).get(name) for name in uses]
            groups = [one for one in held if isinstance(one, list | set | AgentSet)]
            if any(one is agent for one in chain(held, *groups)) or type(agent).__name__ in uses:
                return True
    return False


@cache
def _say_left_to_user(name: str) -> None:
    say(f"your code steps {name} agents itself, so the scheduler does not")
