"""Finds the steps that a user has written or edited, so that the scheduler calls them."""

import ast
import inspect
import linecache
import textwrap
from hashlib import sha256
from operator import attrgetter
from tokenize import TokenError
from types import CodeType
from typing import Any

import mesa

from noah_mesa.agents import helper
from noah_mesa.agents.animal import Animal
from noah_mesa.agents.helper import Helper
from noah_mesa.agents.noah import Noah
from noah_mesa.core.errors import say
from noah_mesa.core.hooks import running_simulation
from noah_mesa.model.grid import Landscape

_code = attrgetter("__code__")


class _Translation:
    """Python for which compiled code stands in, as long as it is what was translated."""

    def __init__(self, digest: str, notice: str) -> None:
        self._digest, self._notice = digest, notice
        self._last: tuple[object, bool] = None, False
        self._seen: object = None

    def holds(self, *functions: object) -> bool:
        # A notebook may swap a function's code between two turns, but not within a simulation.
        # Looking in each turn would slow a worker, whose audit hook hears of every look.
        seen = functions, running_simulation()
        if seen == self._seen and seen[1]:
            return self._last[1]
        self._seen = seen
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
    "96486005ff48c45a",
    "Animal.step was edited, so it runs in place of the compiled loop, and more slowly",
)
_PEOPLE = _Translation(
    "15b6288a64ccbdd8",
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


def _digest(*methods: Any) -> str:
    """Of their statements, so that comments and docstrings may change."""
    try:
        trees: Any = [ast.parse(_source(code)) for code in methods]
        statements = [
            ast.unparse(statement)
            for tree in trees
            for statement in tree.body[0].body[bool(ast.get_docstring(tree.body[0])) :]
        ]
    except (IndexError, SyntaxError, AttributeError, TokenError):  # it is no `def` in a file now
        statements = []
    return sha256(repr(statements).encode()).hexdigest()[:16]


def _source(code: CodeType) -> str:
    """`inspect.getsource` would first look up the file of every module, which is slow."""
    linecache.checkcache(code.co_filename)
    lines = linecache.getlines(code.co_filename)[code.co_firstlineno - 1 :]
    return textwrap.dedent("".join(inspect.getblock(lines)))
