"""Python's and NumPy's shared generators, lent to one game at a time."""

import random
import threading
from collections.abc import Callable
from typing import Any

import numpy as np

from noah_mesa.core.seeding import seed_shared_dice
from noah_mesa.dashboard.play.watchdog import users_code

_PATIENCE_SECONDS = 0.5  # a game that is stuck must not stop the others


class SharedDice:
    """A model should use its own. One that uses these must still play as in an experiment."""

    _lock = threading.Lock()

    def __init__(self, seed: int) -> None:
        self._seed = seed
        self._states: tuple[Any, Any] | None = None

    def call(self, function: Callable[..., Any], *arguments: Any) -> Any:
        """As `users_code`, with the generators as this game left them."""
        while not (lock := SharedDice._lock).acquire(timeout=_PATIENCE_SECONDS):
            if lock is SharedDice._lock:  # its holder may keep it, or each turn would wait so long
                SharedDice._lock = threading.Lock()
        try:
            if self._states is None:
                seed_shared_dice(self._seed)
            else:
                random.setstate(self._states[0])
                np.random.set_state(self._states[1])
            return users_code(function, *arguments)
        finally:
            self._states = random.getstate(), np.random.get_state()
            lock.release()
