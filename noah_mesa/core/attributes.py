"""Agent reporters that are only an attribute's name, which do the same in Mesa 3.3 and 3.5."""

from collections.abc import Callable
from difflib import get_close_matches
from functools import partial

import mesa

from noah_mesa.core.errors import ModelError, say, shown


class Attributes:
    """One that only some agents lack is None for those."""

    def __init__(self) -> None:
        self._never_found: set[str] = set()
        self._is_checked = False

    def reporter(self, name: str) -> Callable[[mesa.Agent], object]:
        self._never_found.add(name)
        return partial(self._value, name)

    def check(self, model: mesa.Model) -> None:
        """After a collection. A name that is like none that exists may be set later."""
        if self._never_found and not self._is_checked:
            agents = [next(iter(group)) for group in model.agents_by_type.values() if len(group)]
            known = {name for agent in agents for name in dir(agent)}
            for name in sorted(self._never_found - known):
                for close in get_close_matches(name, known, n=1, cutoff=0.8):
                    problem = f"no agent has {shown(name)}. Did you mean {close!r}?"
                    later = f"report it as lambda agent: getattr(agent, {name!r}, None)"
                    raise ModelError("agent_reporters", f"{problem} If it is set later, {later}")
        self._is_checked = True

    def say_never_found(self) -> None:
        for name in sorted(self._never_found) if self._is_checked else ():
            say(f"no agent has had an attribute {shown(name)}, so its column is empty")

    def _value(self, name: str, agent: mesa.Agent) -> object:
        if (value := getattr(agent, name, self)) is self:
            return None
        self._never_found.discard(name)
        return value
