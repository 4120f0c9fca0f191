"""Finds the steps that a user has written or edited, so that the scheduler calls them."""

import ast
import dis
import inspect
import textwrap
from functools import cache, partial
from hashlib import sha256
from types import CodeType
from typing import Any

import mesa
from mesa.agent import AgentSet

from agents.animal import Animal
from noah_mesa.core.errors import say
from noah_mesa.core.ownership import methods_of
from noah_mesa.model.grid import Landscape

# Of the Python that `compiled.move_animals` is a translation of. Change the two together.
_TRANSLATED = "10de59234fd7d0b9"


def animals_with_own_step(model: mesa.Model, fast: bool) -> list[int]:
    """The numbers of those for which the compiled loop must not stand in."""
    rule = Animal.step, Landscape.cells_beside, Landscape.count_free
    fast = fast and _is_translated(*[getattr(method, "__code__", None) for method in rule])
    return [
        animal.number
        for kind, agents in model.agents_by_type.items()
        if not (fast and kind.step is Animal.step) and issubclass(kind, Animal)
        for animal in agents
    ]


class OwnAgents:
    """Steps the agents that are neither people nor animals, unless the user's code does that."""

    def __init__(self, model: mesa.Model) -> None:
        self.agents = AgentSet([], random=model.random)
        self._model_steps_them = any(map(_steps_agents, methods_of(type(model))))
        self._left_to_user: set[type] = set()
        self._stepped: set[mesa.Agent] = set()

    def add(self, agent: mesa.Agent) -> None:
        self.agents.add(agent)
        if not self._model_steps_them:
            agent.step = partial(self._step_for_user, agent)

    def step(self) -> None:
        self._stepped.clear()
        for agent in () if self._model_steps_them else list(self.agents):
            if agent in self.agents and type(agent) not in self._left_to_user:
                self._stepped.add(agent)
                type(agent).step(agent)

    def _step_for_user(self, agent: mesa.Agent, *arguments: Any, **keywords: Any) -> Any:
        if (kind := type(agent)) not in self._left_to_user:
            self._left_to_user.add(kind)
            say(f"your code calls {kind.__name__}.step, so the scheduler no longer does")
        if agent in self._stepped:  # it has had this turn's step
            return self._stepped.remove(agent)
        return kind.step(agent, *arguments, **keywords)


def _steps_agents(method: Any) -> bool:
    """Whether this is a model's `step` that, beside `super().step()`, steps agents itself."""
    code = method.__code__
    uses = [one for one in dis.get_instructions(code) if one.opcode in dis.hasname]
    by_name = "step" in code.co_consts and not {"do", "shuffle_do"}.isdisjoint(code.co_names)
    return code.co_name == "step" and (by_name or sum(use.argval == "step" for use in uses) > 1)


@cache
def _is_translated(*methods: CodeType) -> bool:
    try:
        trees: Any = [ast.parse(textwrap.dedent(inspect.getsource(code))) for code in methods]
        statements = [
            ast.unparse(statement)
            for tree in trees
            for statement in tree.body[0].body[bool(ast.get_docstring(tree.body[0])) :]
        ]
    except (OSError, TypeError, SyntaxError, AttributeError):  # it is no `def` in a file now
        statements = []
    if sha256(repr(statements).encode()).hexdigest()[:16] == _TRANSLATED:
        return True
    say("Animal.step was edited, so it runs in place of the compiled loop, and more slowly")
    return False
