"""The strategies that a page may choose from."""

import dataclasses
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, nullcontext
from os import PathLike

from agents.checks import InputError, unknown
from agents.strategies import BUILT_IN
from agents.strategy import StrategyError
from noah_mesa.core.code import Code
from noah_mesa.core.parameters import Parameter, settings_of
from noah_mesa.dashboard.play.watchdog import Watchdog
from noah_mesa.model.parameters import STRATEGY

# Loading a file changes sys.path, which all tabs share.
_LOADING = threading.Lock()
LOADING_SECONDS = 20.0


class StrategyMenu:
    """The built-in ones, and those given at launch. The browser only ever picks a name of these."""

    def __init__(self, own: Mapping[str, object], loaded: dict[str, Code] | None = None) -> None:
        self._sources = {name: name for name in BUILT_IN} | dict(own)
        self._loaded = {} if loaded is None else loaded  # as each last loaded, in any tab
        self.names = list(self._sources)
        self.loads = 0

    def checked(self, name: object) -> str:
        if name not in self.names:
            raise InputError("strategy", unknown("a strategy of this dashboard", name, self.names))
        return str(name)

    def load(self, name: str) -> Code:
        """Afresh, so that an edit counts."""
        source = self._sources[self.checked(name)]
        with _limited() if self._is_file(name) else nullcontext():
            self._loaded[name] = loaded = dataclasses.replace(STRATEGY.load(source), name=name)
        self.loads += 1
        return loaded

    def latest(self, name: str) -> Code | None:
        """This runs no file, which might never end. It is None for one that has never loaded."""
        return self._loaded.get(name) or (None if self._is_file(name) else self.load(name))

    def settings(self, name: str) -> dict[str, Parameter]:
        try:
            return settings_of(code) if (code := self.latest(name)) else {}
        except (InputError, StrategyError):  # its game will say what is wrong
            return {}

    def _is_file(self, name: str) -> bool:
        source = self._sources[self.checked(name)]
        return isinstance(source, str | PathLike) and source not in BUILT_IN


@contextmanager
def _limited() -> Iterator[None]:
    """One file at a time, and an endless loop in it is stopped."""
    with _LOADING:
        watchdog = Watchdog(threading.current_thread(), LOADING_SECONDS)
        call_off = watchdog.watch()
        try:
            with watchdog.timing():
                yield
        finally:
            call_off()
