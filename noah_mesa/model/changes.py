"""Finds the steps that a user has written or edited, so that the scheduler calls them."""

import ast
import dis
import inspect
import textwrap
from functools import cache, partial
from hashlib import sha256
from operator import attrgetter
from typing import Any

import mesa
from mesa.agent import AgentSet

from noah_mesa.agents import helper
from noah_mesa.agents.animal import Animal
from noah_mesa.agents.helper import Helper
from noah_mesa.agents.noah import Noah
from noah_mesa.core.errors import say
from noah_mesa.core.ownership import methods_of
from noah_mesa.model.grid import Landscape

_code = attrgetter("__code__")


class _Translation:
    """Python for which compiled code stands in, as long as it is what was translated."""

    def __init__(self, digest: str, notice: str) -> None:
        self._digest, self._notice = digest, notice
        self._last: tuple[object, bool] = None, False

    def holds(self, *functions: object) -> bool:
        try:
            codes = tuple(map(_code, functions))
        except AttributeError:  # one is no plain function now
            codes = (None,)
        if codes != self._last[0]:
            self._last = codes, _digest(*codes) == self._digest
            if not self._last[1]:
                say(self._notice)
        return self._last[1]


# If you change both the Python and its translation, put the new `_digest` here.
_ANIMALS = _Translation(
    "0f101089edb91903",
    "Animal.step was edited, so it runs in place of the compiled loop, and more slowly",
)
_PEOPLE = _Translation(
    "1f89b8031d0e44a0",
    "a step of the helpers was edited, so all are asked in every turn, more slowly",
)


def people_are_plain() -> bool:
    """Whether `walkers.walk` does all that steps 1 to 4 would do to one who rests."""
    steps = Helper.signal, Helper.step, Helper.unload, Helper.obtain_and_release
    return _PEOPLE.holds(*steps, Helper._choose, Noah.signal, Noah.step, vars(helper)["walk"])


def animals_with_own_step(model: mesa.Model, fast: bool) -> list[int]:
    """The numbers of those for which the compiled loop must not stand in."""
    asked = Landscape.cells_beside, Landscape.crowding, Landscape.count_free
    fast = fast and _ANIMALS.holds(Animal.step, *asked)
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
        self._model = model
        self._has_had_any = False
        self._left_to_user: dict[type, bool] = {}
        self._stepped: set[mesa.Agent] = set()

    def add(self, agent: mesa.Agent) -> None:
        self._has_had_any = True
        self.agents.add(agent)
        agent.step = partial(self._step_for_user, agent)

    def step(self) -> None:
        if not self._has_had_any:
            return
        self._stepped.clear()
        for agent in list(self.agents):
            if (kind := type(agent)) not in self._left_to_user:
                self._left_to_user[kind] = _is_stepped_by(self._model, agent)
            if self._left_to_user[kind]:
                _say_left_to_user(kind.__name__)
            elif agent in self.agents:
                self._stepped.add(agent)
                kind.step(agent)

    def _step_for_user(self, agent: mesa.Agent, *arguments: Any, **keywords: Any) -> Any:
        self._left_to_user[type(agent)] = True
        if agent in self._stepped:  # it has had this turn's step
            return self._stepped.remove(agent)
        return type(agent).step(agent, *arguments, **keywords)


def _is_stepped_by(model: mesa.Model, agent: mesa.Agent) -> bool:
    """Whether the model's `step` steps agents, and names this one's class or what holds it.

    A call would show it too, but only after the scheduler had stepped it out of turn.
    """
    for code in (
        method.__code__ for method in methods_of(type(model)) if method.__name__ == "step"
    ):
        uses = [one.argval for one in dis.get_instructions(code) if one.opcode in dis.hasname]
        by_name = "step" in code.co_consts and ("do" in uses or "shuffle_do" in uses)
        if by_name or uses.count("step") > max(1, uses.count("super")):
            held = [vars(model).get(name) for name in uses]
            held += [
                one for group in held if isinstance(group, list | set | AgentSet) for one in group
            ]
            if any(one is agent for one in held) or type(agent).__name__ in uses:
                return True
    return False


@cache
def _say_left_to_user(name: str) -> None:
    say(f"your code steps {name} agents itself, so the scheduler does not")


def _digest(*methods: Any) -> str:
    """Of their statements, so that comments and docstrings may change."""
    try:
        trees: Any = [ast.parse(textwrap.dedent(inspect.getsource(code))) for code in methods]
        statements = [
            ast.unparse(statement)
            for tree in trees
            for statement in tree.body[0].body[bool(ast.get_docstring(tree.body[0])) :]
        ]
    except (OSError, TypeError, SyntaxError, AttributeError):  # it is no `def` in a file now
        statements = []
    return sha256(repr(statements).encode()).hexdigest()[:16]
