"""What if a move could fail? After Tyrrell's simulated environment.

A helper is not told that it stumbled: it finds itself where it was.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from noah_mesa.dice import STUMBLES

if TYPE_CHECKING:
    from noah_mesa.model import NoahModel


class Legs:
    def __init__(self, model: NoahModel) -> None:
        self._model = model
        self._rng = model.dice.python_stream(STUMBLES)

    def trip(self) -> None:
        """Throw for every helper, moving or not, so that all strategies get the same luck."""
        for helper in self._model.helpers:
            helper.stumbling = self._rng.random() < self._model.rules.stumble_probability
