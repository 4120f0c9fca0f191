"""An animal: free on the map, led by a helper, or aboard the Ark."""

from __future__ import annotations

from typing import TYPE_CHECKING

import mesa
from noah_mesa.agents.checks import InputError, shown, whole_number
from noah_mesa.agents.geometry import Cell
from noah_mesa.agents.observation import Gender
from noah_mesa.agents.world import World, put

if TYPE_CHECKING:
    from noah_mesa.agents.ark import Ark
    from noah_mesa.agents.helper import Helper


class Animal(mesa.Agent):
    """An animal. Make one in mid-game as any Mesa agent, and then `grid.place_agent` it.

    Args:
        model: The game that it joins.
        species: The number of its species, from 0.
        gender: `Gender.MALE` or `Gender.FEMALE`.

    Attributes:
        keeper: The helper that leads it, the Ark, or None.
    """

    model: World

    def __init__(self, model: World, species: int, gender: Gender) -> None:
        if not isinstance(gender, Gender):
            raise InputError("gender", f"must be Gender.MALE or Gender.FEMALE, not {shown(gender)}")
        self.species = whole_number("species", species, 0, len(model.populations) - 1)
        self.gender = gender
        self.keeper: Helper | Ark | None = None
        self.number = model.grid.enrol(self)  # 0, 1, 2... in order of creation
        super().__init__(model)

    def step(self) -> None:
        """Step 5: perhaps move to the least crowded of the neighbouring cells.

        A compiled loop that does just the same stands in for this method, until you edit or
        override it. To stop at a breakpoint here, give the model `fast=False`.
        """
        grid, chance = self.model.grid, self.model.rules.animal_move_probability
        cell = grid.cell_of_free(self)
        if cell is None:
            return
        die = self.model.dice.roll(self.number)
        if die >= chance:
            return
        crowds = {beside: grid.crowding(beside, self) for beside in grid.cells_beside(cell)}
        if not crowds:  # on terrain, it may be walled in
            return
        fewest = min(crowds.values())
        best = [beside for beside, crowd in crowds.items() if crowd == fewest]
        # Once it is known to be below `chance`, the same die is still fair for the tie.
        grid.move_agent(self, best[int(die / chance * len(best))])

    @property
    def free(self) -> bool:
        """Whether it is loose on the map."""
        return self.model.grid.cell_of_free(self) is not None

    @property
    def pos(self) -> Cell | None:
        """Its cell. That of a free animal is stored in the grid's arrays, and only there."""
        return self.keeper.pos if self.keeper else self.model.grid.cell_of_free(self)

    @pos.setter
    def pos(self, cell: Cell | None) -> None:
        put(self, cell)
