"""What if nobody always went first? A new order of activation in every step of every turn."""

from dataclasses import dataclass
from typing import Any

from noah_mesa.agents.checks import option
from noah_mesa.model.what_ifs.what_if import WhatIf


class Shuffling(WhatIf):
    about = (
        "What if nobody always went first? People and animals act in a new random order in each "
        "step, which decides who has the first pick in a cell."
    )
    stream = 6

    @dataclass(frozen=True, kw_only=True)
    class Rules:
        shuffle: bool = option(False, "whether agents act in a new random order each turn")

    def __init__(self, model: Any) -> None:
        super().__init__(model)
        self.random = model.dice.python_stream(self.stream, 0)
        self._for_animals = model.dice.stream(self.stream, 1)

    def order_people(self, people: Any) -> Any:
        return type(people)(people, random=self.random).shuffle()

    def order_animals(self, numbers: Any) -> Any:
        return self._for_animals.permutation(numbers)
