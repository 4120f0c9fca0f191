"""Noah's helpers in stock Mesa, written plainly and without waste.

It takes the same strategies as `NoahModel`, and one seed gives the same game in both. So it is
the model to read first, the oracle for the tests, and the baseline for speed. It trusts its input.
"""

import math
import random
from collections.abc import Callable, Sequence
from typing import Any

import mesa
import numpy as np

from noah_mesa import Briefing, Encounter, Gender, Neighbour, Rules, Sectors, Sighting, Signal, View

Cell = tuple[int, int]
STANDARD_RULES = Rules()


class Animal(mesa.Agent):
    """It is on the grid only while it is free."""

    def __init__(self, model: "StockModel", species: int, gender: Gender) -> None:
        super().__init__(model)
        self.species, self.gender = species, gender

    def step(self) -> None:
        model = self.model
        die, chance = model.animal_dice.random(), model.rules.animal_move_probability
        if self.pos is None or die >= chance:
            return
        # By hand, since on so large a map the cache of `grid.get_neighborhood` costs more.
        (x, y), size, grid = self.pos, model.rules.map_size, model.grid
        least = math.inf
        best: list[Cell] = []
        for i, j in (x - 1, y), (x, y - 1), (x, y + 1), (x + 1, y):
            if 0 <= i < size and 0 <= j < size:
                agents = grid[i][j]
                crowd = sum(isinstance(agent, Animal) for agent in agents) if agents else 0
                if crowd < least:
                    least, best = crowd, []
                if crowd == least:
                    best.append((i, j))
        grid.move_agent(self, best[int(die / chance * len(best))])


class Person(mesa.Agent):
    """Sees, signals and hears. Noah is a person who does no more than that."""

    def __init__(self, model: "StockModel", briefing: Briefing, strategy: Any) -> None:
        super().__init__(model)
        self.id, self.strategy = briefing.id, strategy(briefing)
        self.position = (float(model.ark[0]), float(model.ark[1]))
        self.flock: list[Animal] = []
        model.grid.place_agent(self, model.ark)

    def signal(self) -> None:
        model = self.model
        around = model.free_animals(self.pos, radius=int(model.rules.sight) + 1)
        in_sight = [animal for animal in around if self.sees_cell(*animal.pos)]
        self.others = [p for p in model.people if p is not self and self.sees(*p.position)]
        people = tuple(Neighbour(p.id, p.position, self.look(p.flock, p.pos)) for p in self.others)
        flock, animals = self.look(self.flock, self.pos), self.look(in_sight)
        raining = model.turn >= model.turns - model.rules.rain_warning
        aboard = frozenset(model.aboard) if self.pos == model.ark else None
        self.view = View(model.turn, self.position, raining, flock, animals, people, aboard)
        self.byte = self.strategy.signal(self.view)

    def step(self) -> None:
        heard = tuple(Signal(p.id, p.byte) for p in self.others if p.byte is not None)
        self.goal = self.strategy.move(self.view, heard if self.model.rules.signals else ())

    def sees(self, x: float, y: float) -> bool:
        dx, dy = x - self.position[0], y - self.position[1]
        return bool(dx * dx + dy * dy <= self.model.rules.sight * self.model.rules.sight)

    def sees_cell(self, i: int, j: int) -> bool:
        """A cell is in sight if its nearest point is."""
        x, y = self.position
        return self.sees(clip(x, i, i + 1), clip(y, j, j + 1))

    def look(self, animals: list[Animal], led_in: Cell | None = None) -> tuple[Sighting, ...]:
        """Gender shows only in one's own cell. Sorted, so that the order gives nothing away."""
        placed = [(animal, led_in or animal.pos) for animal in animals]
        seen = [Sighting(a.species, at, a.gender if at == self.pos else None) for a, at in placed]
        return tuple(sorted(seen))


class Helper(Person):
    def step(self) -> None:
        super().step()
        if self.goal is None:
            return
        (x, y), (to_x, to_y), rules = self.position, self.goal, self.model.rules
        dx, dy, edge = to_x - x, to_y - y, math.nextafter(rules.map_size, 0)
        if (distance := math.hypot(dx, dy)) > rules.speed + 1e-10:  # allow for rounding
            dx, dy = dx / distance * rules.speed, dy / distance * rules.speed
            to_x, to_y = x + dx, y + dy
        if not (0 <= to_x <= edge and 0 <= to_y <= edge):  # stop at the wall
            share = min(1, *(((edge if d > 0 else 0) - p) / d for p, d in ((x, dx), (y, dy)) if d))
            to_x, to_y = clip(x + dx * share, 0, edge), clip(y + dy * share, 0, edge)
        self.position = (float(to_x), float(to_y))
        self.model.grid.move_agent(self, (int(to_x), int(to_y)))

    def unload(self) -> None:
        if self.pos == self.model.ark:  # `aboard` is a set, so a duplicate just vanishes
            self.model.aboard |= {(animal.species, animal.gender) for animal in self.flock}
            self.flock = []

    def obtain_and_release(self) -> None:
        here = self.model.free_animals(self.pos)
        if not (self.flock or here):
            return
        seen = self.look(self.flock, self.pos), self.look(here)
        chosen = self.strategy.choose(Encounter(self.model.turn, self.position, *seen))
        # Of animals that look alike it keeps those of its flock first, and then the oldest.
        offered = sorted(self.flock + here, key=lambda a: (a in here, a.unique_id))
        self.flock = []
        for species, _, gender in chosen:
            animal = next(a for a in offered if (a.species, a.gender) == (species, gender))
            offered.remove(animal)
            self.flock.append(animal)
            if animal.pos is not None:  # obtained
                self.model.grid.remove_agent(animal)
        for animal in offered:
            if animal.pos is None:  # released
                self.model.grid.place_agent(animal, self.pos)
        self.unload()


class StockModel(mesa.Model):
    def __init__(
        self,
        helpers: int = 8,
        populations: Sequence[int] = (2, 6, 20, 100),
        turns: int = 2016,
        rules: Rules = STANDARD_RULES,
        ark: Cell | None = None,
        strategy: Callable[[Briefing], Any] = Sectors,
        seed: int = 1,
    ) -> None:
        super().__init__(rng=seed)
        self.turn, self.turns, self.rules = 0, turns, rules
        self.ark = ark or (rules.map_size // 2, rules.map_size // 2)
        self.aboard: set[tuple[int, Gender]] = set()
        self.grid = mesa.space.MultiGrid(rules.map_size, rules.map_size, torus=False)
        self.datacollector = mesa.DataCollector({key: key for key in ("species_saved", "score")})

        for i in range(helpers + 1):
            rng = random.Random(int(dice(seed, 4, i).integers(2**63)))
            briefing = Briefing(i, helpers, tuple(populations), self.ark, rules, None, rng)
            (Helper if i else Person)(self, briefing, strategy)
        self.people = self.agents.select(agent_type=Person)

        places, coins, self.animal_dice = dice(seed, 0), dice(seed, 1), dice(seed, 3)
        for species, population in enumerate(populations):
            for i in range(population):
                male = i == 0 or (i > 1 and coins.random() < 0.5)
                animal = Animal(self, species, Gender.MALE if male else Gender.FEMALE)
                x, y = places.integers(rules.map_size, size=2).tolist()
                self.grid.place_agent(animal, (x, y))

    def step(self) -> None:
        if self.turn == self.turns:
            return
        self.people.do("signal")
        self.people.do("step")
        self.agents_by_type[Helper].do("unload")
        self.agents_by_type[Helper].do("obtain_and_release")
        self.agents_by_type[Animal].do("step")
        self.datacollector.collect(self)
        self.turn += 1
        self.running = self.turn < self.turns

    def free_animals(self, cell: Cell, radius: int = 0) -> list[Animal]:
        """Those in the square around a cell."""
        xs, ys = (slice(max(0, middle - radius), middle + radius + 1) for middle in cell)
        return [a for agents in self.grid[xs, ys] for a in agents if isinstance(a, Animal)]

    @property
    def species_saved(self) -> int:
        return len(self.aboard) - len({species for species, _ in self.aboard})

    @property
    def score(self) -> int:
        singles = len(self.aboard) - 2 * self.species_saved
        all_home = all(person.pos == self.ark for person in self.people)
        return 100 * self.species_saved + singles if all_home else 0


def clip(value: float, low: float, high: float) -> float:
    return min(max(value, low), high)


def dice(seed: int, *purpose: int) -> np.random.Generator:
    """One of the seed's separate streams, numbered as `NoahModel` numbers them."""
    return np.random.default_rng(np.random.SeedSequence(seed, spawn_key=purpose))
