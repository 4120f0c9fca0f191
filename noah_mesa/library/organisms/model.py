"""Organisms, the game of Columbia University's COMS 4444 in 2003 and 2004."""

from collections.abc import Mapping
from functools import partial
from typing import Any, ClassVar

import numpy as np
from mesa import DataCollector
from mesa.discrete_space import OrthogonalVonNeumannGrid

from noah_mesa.core.parameters import checked_settings
from noah_mesa.library.model import LibraryModel

from .agents import Organism, Species
from .brains import RIVALS, STRATEGY
from .parameters import Parameters
from .spec import SPEC, population, total_food


class OrganismsModel(LibraryModel):
    """Organisms eat, move and divide on a grid that wraps, where food appears and doubles.

    Args:
        strategy: The brain that is measured: a built-in name, a file, or a subclass of `Brain`.
        rivals: More brains, likewise. Each starts with one organism, and has its default settings.
        settings: Values for the strategy's `Settings`.
        seed: Repeats a run exactly. By default one is drawn.
        rng: Mesa's name for the seed.
        parameters: Any of `width`, `height`, `food_appears`, `food_doubles`, `move_cost`,
            `food_energy`, `max_energy`, `max_food` and `rounds`.

    Attributes:
        parameters: Those that hold now. You may replace them between two rounds.
        food: The units on each cell, by x and y.
        species: That of the strategy, and then those of the rivals.
    """

    spec = SPEC
    Parameters = Parameters
    code: ClassVar = {"strategy": STRATEGY, "rivals": RIVALS}
    organism_class: ClassVar = Organism

    def __init__(
        self,
        strategy: Any = "grazer",
        rivals: Any = (),
        settings: Mapping[str, Any] | None = None,
        seed: int | None = None,
        rng: Any = None,
        **parameters: Any,
    ) -> None:
        super().__init__(strategy, settings, seed, rng, parameters)
        size = self.parameters.width, self.parameters.height
        self.grid = OrthogonalVonNeumannGrid(size, torus=True, capacity=1, random=self.random)
        self.food = self.grid.create_property_layer("food", default_value=0, dtype=int).data

        self.species = [Species(self.strategy.name, self.strategy, self.settings)]
        for rival in RIVALS.load(rivals or ()).parts or ():
            alike = sum(one.strategy.name == rival.name for one in self.species)
            name = f"{rival.name} ({alike + 1})" if alike else rival.name
            self.species.append(Species(name, rival, checked_settings(rival, None)))
        cells = self.random.sample(self.grid.all_cells.cells, len(self.species))
        for species, cell in zip(self.species, cells, strict=True):
            self.organism_class(self, species, cell, self.parameters.max_energy)

        reporters = {"population": population, "food": total_food}
        for number, species in enumerate(self.species):
            name = f"{species.name} population" if number else "own_population"
            reporters[name] = partial(population, species=number)
        self.datacollector = DataCollector(reporters)
        self.datacollector.collect(self)

    def step(self) -> None:
        """One round."""
        # Listed now, so that each acts once, and a newborn waits for the next round.
        organisms = sorted(self.agents_by_type[self.organism_class], key=_row_by_row)
        self.grow_food(occupied=[one.cell.coordinate for one in organisms])
        for organism in organisms:
            organism.eat()
        for organism in organisms:
            organism.step()

        for species in self.species:
            species.history.append(species.population)
        self.datacollector.collect(self)
        self.running = self.steps < self.parameters.rounds

    def parameters_changed(self, old: Any) -> None:
        """Whatever is over a lowered limit is lost."""
        world = self.parameters
        if world.max_food < old.max_food:
            np.minimum(self.food, world.max_food, out=self.food)
        for organism in self.agents_by_type[self.organism_class]:
            if world.max_energy < old.max_energy:
                organism.energy = min(organism.energy, world.max_energy)
            organism.rebrief()

    def grow_food(self, occupied: list[tuple[int, int]]) -> None:
        world, food = self.parameters, self.food
        appears = (food == 0) & (self.rng.random(food.shape) < world.food_appears)
        growth = appears + self.rng.binomial(food, world.food_doubles)  # a throw for each unit
        for cell in occupied:
            growth[cell] = 0
        np.minimum(food + growth, world.max_food, out=food)


def _row_by_row(organism: Organism) -> tuple[int, int]:
    x, y = organism.cell.coordinate
    return y, x
