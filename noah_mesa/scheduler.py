"""One turn of the game: who acts, and in what order. Start reading here."""

from __future__ import annotations

from typing import TYPE_CHECKING

import mesa
from mesa.agent import AgentSet

from agents.animal import Animal
from agents.helper import Helper
from agents.person import Person
from noah_mesa import compiled
from noah_mesa.sight import look

if TYPE_CHECKING:
    from noah_mesa.model import NoahModel

_PLAIN_STEP = Animal.step


class Scheduler:
    """Activates the helpers first and then the animals, each in order of creation."""

    def __init__(self, model: NoahModel, fast: bool) -> None:
        self.model = model
        self.fast = fast
        self.people = AgentSet([], random=model.random)  # Noah and the helpers
        self.helpers = AgentSet([], random=model.random)
        self.animals_with_own_step = AgentSet([], random=model.random)

    def step(self) -> None:
        # 1. Signal: everyone looks, then may broadcast a byte.
        self.look()
        self.model.signals.clear()
        self.activate(self.people, "signal")

        # 2. Move: everyone hears, and the helpers move on what they saw in step 1.
        self.activate(self.people, "step")

        # 3. Unload: flocks on the Ark's cell go aboard.
        self.activate(self.helpers, "unload")

        # 4. Obtain and release, in id order.
        self.activate(self.helpers, "obtain_and_release")

        # 5. Animals: the free ones move, one after another.
        self.move_animals()

    def look(self) -> None:
        look(self.model, list(self.people))

    def activate(self, people: AgentSet, method: str) -> None:
        people.do(method)

    def move_animals(self) -> None:
        self.model.dice.throw(len(self.model.grid.animals))
        self.wander()

    def wander(self) -> None:
        """The same as `step()` on each free animal, with compiled code for the plain ones."""
        moved, animals = 0, len(self.model.grid.animals)
        for animal in list(self.animals_with_own_step):
            self._move_plain_animals(moved, animal.number)
            if animal.free:
                animal.step()
            moved = animal.number + 1
        self._move_plain_animals(moved, animals)

    def add(self, agent: mesa.Agent) -> None:
        if isinstance(agent, Person):
            self.people.add(agent)
        if isinstance(agent, Helper):
            self.helpers.add(agent)
        if isinstance(agent, Animal) and not (self.fast and type(agent).step is _PLAIN_STEP):
            self.animals_with_own_step.add(agent)

    def remove(self, agent: mesa.Agent) -> None:
        for group in (self.people, self.helpers, self.animals_with_own_step):
            group.discard(agent)

    def _move_plain_animals(self, first: int, stop: int) -> None:
        if first < stop:
            grid, dice = self.model.grid, self.model.dice
            chance = self.model.rules.animal_move_probability
            compiled.move_animals(
                grid.animal_array, grid.cell_array, dice.thrown, chance, first, stop
            )
            dice.spend(slice(first, stop))
