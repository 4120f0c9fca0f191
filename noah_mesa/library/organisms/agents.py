"""An organism: its brain proposes, and it checks and acts."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from mesa.discrete_space import Cell, CellAgent

from noah_mesa.core.code import Code

from .brain import DIRECTIONS, STAY, Action, Brain, Briefing, Neighbour, View
from .parameters import Parameters
from .referee import checked_action, checked_byte


@dataclass(eq=False)
class Species:
    """All the organisms that descend from one founder, and so have the same kind of brain."""

    name: str
    strategy: Code
    settings: Any
    population: int = 0
    history: list[int] = field(default_factory=list)  # its population after each round


class Organism(CellAgent):
    cell: Cell
    #: In its last round, for the inspector.
    view: View | None = None
    answer: Action | None = None

    def __init__(
        self, model: Any, species: Species, cell: Cell, energy: int, inheritance: int | None = None
    ) -> None:
        super().__init__(model)
        self.species, self.cell, self.energy = species, cell, energy
        species.population += 1
        own = inheritance, species.settings, model.own_dice()
        self.briefing = briefing = Briefing(*_known(model.parameters), *own)
        self.brain = model.ask(species.strategy, "__init__", species.strategy.make, briefing)
        self.byte = self._checked("__init__", checked_byte, self.brain.byte)

    def eat(self) -> None:
        """One unit, if there is one and all of its energy fits."""
        world, food, here = self.model.parameters, self.model.food, self.cell.coordinate
        if food.item(here) and self.energy <= world.max_energy - world.food_energy:
            food[here] -= 1
            self.energy += world.food_energy

    def step(self) -> None:
        self.view = view = self.look()
        answer = self.model.ask(self.species.strategy, "act", self.brain.act, view)
        if self.brain.byte is not self.byte:
            self.byte = self._checked("act", checked_byte, self.brain.byte)
        self.answer = STAY if answer is STAY else self._checked("act", checked_action, answer)
        verb, direction, inheritance = self.answer
        if direction not in view.vacant:
            self.stay()
        elif verb == "move":
            self.move(self.cell.connections[DIRECTIONS[direction]])
        else:
            self.reproduce(self.cell.connections[DIRECTIONS[direction]], inheritance)

    def stay(self) -> None:
        self.energy -= 1
        if self.energy <= 0:
            self.remove()

    def move(self, target: Cell) -> None:
        self.energy -= self.model.parameters.move_cost
        if self.energy <= 0:
            self.remove()
        else:
            self.cell = target

    def reproduce(self, target: Cell, inheritance: int) -> None:
        left = self.energy - self.model.parameters.move_cost
        if left <= 1:
            self.remove()
        else:
            self.energy = left // 2
            type(self)(self.model, self.species, target, left - self.energy, inheritance)

    def remove(self) -> None:
        self.species.population -= 1
        super().remove()

    def rebrief(self) -> None:
        """Tell its brain, if a value that it knows has changed."""
        old = self.briefing
        new = Briefing(*_known(self.model.parameters), old.inheritance, old.settings, old.rng)
        if new != old:
            self.briefing = self.brain.briefing = new
            self._tell("rules_changed", lambda brain: brain.rules_changed(old))

    def reseed(self, seed: int) -> None:
        self.briefing.rng.seed(seed)
        self._tell("luck_changed", lambda brain: brain.luck_changed())

    def look(self) -> View:
        food, cell = self.model.food, self.cell
        seen: list[bool | int | None] = []
        for offset in DIRECTIONS.values():
            near = cell.connections[offset]
            seen += (
                food.item(near.coordinate) > 0,
                others[0].byte if (others := near.agents) else None,
            )
        return View(self.energy, food.item(cell.coordinate), *_neighbourhood(*seen))

    def _tell(self, method: str, call: Callable[[Brain], None]) -> None:
        self.model.ask(self.species.strategy, method, call, self.brain)
        self.byte = self._checked(method, checked_byte, self.brain.byte)

    def _checked(self, method: str, check: Callable[[object], Any], answer: object) -> Any:
        try:
            return check(answer)
        except ValueError as error:
            raise self.model.fault(self.species.strategy, method, str(error)) from None


def _known(world: Parameters) -> tuple[int, int, int, int]:
    return world.move_cost, world.food_energy, world.max_energy, world.max_food


@lru_cache(maxsize=20_000)
def _neighbourhood(*seen: Any) -> tuple[Any, Any, Any]:
    """From food and byte in each direction. Most come again, and making one takes a while."""
    neighbours = tuple(map(Neighbour, DIRECTIONS, seen[::2], seen[1::2]))
    vacant = tuple(one.direction for one in neighbours if one.byte is None)
    fed = tuple(one.direction for one in neighbours if one.byte is None and one.has_food)
    return neighbours, vacant, fed
