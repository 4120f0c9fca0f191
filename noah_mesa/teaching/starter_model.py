"""My model: rabbits graze, breed and starve. Change it a little at a time, and watch each change.

It is plain Mesa, with a `spec` that tells the tools its ranges and colours.
`noah dashboard --model` makes a slider of each argument of `Warren`, and a chart of each reporter.
`noah sweep --model` can vary the same arguments.
"""

import mesa
from mesa.discrete_space import Cell, CellAgent, OrthogonalMooreGrid

from noah_mesa import Spec


class Rabbit(CellAgent):
    def __init__(self, model: "Warren", cell: Cell, energy: float) -> None:
        super().__init__(model)
        self.cell = cell
        self.energy = energy  # the dashboard can colour the agents by any attribute

    def step(self) -> None:
        self.move()
        self.energy -= 1
        if self.cell.grass:
            self.cell.grass = False
            self.energy += self.model.meal
        if self.energy <= 0:
            self.remove()
        elif self.energy >= self.model.breeding_energy:
            self.energy /= 2
            type(self)(self.model, self.cell, self.energy)

    def move(self) -> None:
        # Idea: prefer a cell with grass. Take all chance from self.random, so that a seed repeats.
        self.cell = self.cell.neighborhood.select_random_cell()


class Warren(mesa.Model):
    """Rabbits on a square of grass whose edges wrap round.

    Args:
        rabbits: how many there are at first
        regrowth: the chance in a step that grass returns to a bare cell
        meal: the energy in one cell's grass. A step costs 1
        breeding_energy: the energy at which a rabbit shares it with a new one
        size: the cells along an edge
    """

    # Every part is optional. docs/specs.md has the others.
    spec = Spec(
        parameters={
            "rabbits": (1, 200),  # the ends of its slider
            "regrowth": (0, 0.2),
            "meal": (1, 10),
            "size": (5, 80),
        },
        colours={"Rabbit": "saddlebrown", "population": "saddlebrown", "grass": "yellowgreen"},
        presets={"drought": {"regrowth": 0.01}, "plague": {"rabbits": 200, "meal": 10}},
    )
    rabbit_class = Rabbit

    def __init__(
        self,
        rabbits: int = 20,
        regrowth: float = 0.03,
        meal: float = 4.0,
        breeding_energy: float = 20.0,
        size: int = 30,
        rng: int | None = None,
    ) -> None:
        super().__init__(rng=rng)  # the seed
        self.regrowth, self.meal, self.breeding_energy = regrowth, meal, breeding_energy
        self.grid = OrthogonalMooreGrid((size, size), torus=True, random=self.random)
        self.grass = self.grid.create_property_layer("grass", default_value=True, dtype=bool)
        # Idea: add a class Fox. It gets a shape of its own in the dashboard and in clips.
        for _ in range(rabbits):
            self.rabbit_class(self, self.grid.all_cells.select_random_cell(), breeding_energy / 2)

        # Each reporter is also an outcome of a sweep.
        self.datacollector = mesa.DataCollector({"population": population, "grass": grass})
        self.datacollector.collect(self)

    def step(self) -> None:
        self.agents.shuffle_do("step")
        self.grass.data |= self.rng.random(self.grass.data.shape) < self.regrowth
        self.datacollector.collect(self)
        # It stops by itself after 300 steps, or when the last rabbit has died.
        self.running = self.steps < 300 and population(self) > 0


def population(model: Warren) -> int:
    return len(model.agents.select(agent_type=Rabbit))


def grass(model: Warren) -> int:
    return int(model.grass.data.sum())
