"""What if nobody always went first? A new order of activation in every step of every turn."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
from mesa.agent import AgentSet

from noah_mesa import compiled
from noah_mesa.dice import ORDER

if TYPE_CHECKING:
    from noah_mesa.model import NoahModel


class Shuffler:
    def __init__(self, model: NoahModel) -> None:
        self._model = model
        self._for_people = model.dice.python_stream(ORDER, 0)
        self._for_animals = model.dice.stream(ORDER, 1)

    def activate(self, people: AgentSet, method: str) -> None:
        AgentSet(people, random=self._for_people).shuffle_do(method)

    def wander(self, with_own_step: AgentSet) -> None:
        """`Scheduler.wander`, in a shuffled order."""
        animals = self._model.grid.animals
        order = self._for_animals.permutation(len(animals))
        has_own_step = np.zeros(len(animals), bool)
        has_own_step[[animal.number for animal in with_own_step]] = True
        moved = 0
        for place in np.flatnonzero(has_own_step[order]).tolist():
            self._move_plain_animals(order[moved:place])
            if (animal := animals[order[place]]).free:
                animal.step()
            moved = place + 1
        self._move_plain_animals(order[moved:])

    def _move_plain_animals(self, numbers: compiled.Array) -> None:
        if len(numbers):
            grid, dice = self._model.grid, self._model.dice
            chance = self._model.rules.animal_move_probability
            compiled.move_in_order(grid.animal_array, grid.cell_array, dice.thrown, chance, numbers)
            dice.spend(numbers)
