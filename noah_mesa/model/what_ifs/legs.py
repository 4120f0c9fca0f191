"""What if a move could fail? After Tyrrell's simulated environment.

A helper is not told that it stumbled: it finds itself where it was.
"""

from dataclasses import dataclass

from noah_mesa.agents.checks import parameter
from noah_mesa.model.what_ifs.what_if import WhatIf


class Legs(WhatIf):
    about = (
        "What if a move could fail? In each turn a helper may stumble, and then stays where it is. "
        "It is not told, so the way home can take longer than it has planned."
    )
    stream = 8

    @dataclass(frozen=True, kw_only=True)
    class Rules:
        stumble_probability: float = parameter(0.0, 0, 1, "chance that a helper's move fails")

    def switch_off(self) -> None:
        self.model.helpers.set("stumbling", False)

    def before_turn(self) -> None:
        """Throw for every helper, moving or not, so that all strategies get the same luck."""
        for helper in self.model.helpers:
            helper.stumbling = self.random.random() < self.model.rules.stumble_probability
