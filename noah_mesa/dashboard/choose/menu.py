"""The strategies that a page may choose from."""

import dataclasses
import threading
from collections.abc import Mapping

from agents.checks import InputError, unknown
from agents.strategies import BUILT_IN
from agents.strategy import StrategyError
from noah_mesa.core.code import Code
from noah_mesa.core.parameters import Parameter, settings_of
from noah_mesa.model.parameters import STRATEGY

# Loading a file changes sys.path, which all tabs share.
_LOADING = threading.Lock()


class StrategyMenu:
    """The built-in ones, and those given at launch. The browser only ever picks a name of these."""

    def __init__(self, own: Mapping[str, object]) -> None:
        self._sources = {name: name for name in BUILT_IN} | dict(own)
        self._loaded: dict[str, Code] = {}
        self.names = list(self._sources)
        self.loads = 0

    def checked(self, name: object) -> str:
        if name not in self.names:
            raise InputError("strategy", unknown("a strategy of this dashboard", name, self.names))
        return str(name)

    def load(self, name: str) -> Code:
        """Afresh, so that an edit counts."""
        source = self._sources[self.checked(name)]
        with _LOADING:
            self._loaded[name] = loaded = dataclasses.replace(STRATEGY.load(source), name=name)
            self.loads += 1
        return loaded

    def latest(self, name: str) -> Code:
        return self._loaded.get(name) or self.load(name)

    def settings(self, name: str) -> dict[str, Parameter]:
        try:
            return settings_of(self.latest(name))
        except (InputError, StrategyError):  # its game will say what is wrong
            return {}
