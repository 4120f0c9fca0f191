"""Noah's helpers in stock Mesa, written the obvious way.

It takes the same strategies as `NoahModel`, and one seed gives the same game in both. So it is
the model to read first, the oracle for the tests, and the baseline for speed. It trusts its input.
"""

import math
import random
from collections.abc import Callable, Sequence
from typing import Any

import mesa
import numpy as np

from noah_mesa import Briefing, Encounter, Gender, Neighbour, Rules, Sighting, Signal, View
from noah_mesa import Sectors as DefaultStrategy

STANDARD_RULES = Rules()


class Animal(mesa.Agent):
    """It is on the grid only while it is free."""

    def __init__(self, model: "StockModel", species: int, gender: Gender) -> None:
        super().__init__(model)
        self.species, self.gender = species, gender

    def step(self) -> None:
        die, chance = self.model.animal_dice.random(), self.model.rules.animal_move_probability
        if self.pos is not None and die < chance:
            cells = self.model.grid.get_neighborhood(self.pos, moore=False)
            crowds = [len(self.model.free_animals([cell])) for cell in cells]
            best = [cell for cell, crowd in zip(cells, crowds, strict=True) if crowd == min(crowds)]
            self.model.grid.move_agent(self, best[int(die / chance * len(best))])


class Person(mesa.Agent):
    def __init__(self, model: "StockModel", briefing: Briefing, strategy: Any) -> None:
        super().__init__(model)
        self.id, self.strategy = briefing.id, strategy(briefing)
        self.position = (float(model.ark[0]), float(model.ark[1]))
        self.flock: list[Animal] = []
        model.grid.place_agent(self, model.ark)

    def signal(self) -> None:
        model, (x, y), sight = self.model, self.position, self.model.rules.sight
        around = model.grid.get_neighborhood(self.pos, True, True, radius=int(sight) + 1)
        cells = [
            c for c in around if self.sees(min(max(x, c[0]), c[0] + 1), min(max(y, c[1]), c[1] + 1))
        ]
        self.others = [p for p in model.people if p is not self and self.sees(*p.position)]
        self.view = View(
            turn=model.turn,
            position=self.position,
            raining=model.turn >= model.turns - model.rules.rain_warning,
            flock=self.looks(self.flock, self.pos),
            animals=self.looks(model.free_animals(cells)),
            people=tuple(
                Neighbour(p.id, p.position, self.looks(p.flock, p.pos)) for p in self.others
            ),
            aboard=frozenset(model.aboard) if self.pos == model.ark else None,
        )
        self.byte = self.strategy.signal(self.view)

    def step(self) -> None:
        heard = tuple(Signal(p.id, p.byte) for p in self.others if p.byte is not None)
        self.goal = self.strategy.move(self.view, heard)

    def sees(self, x: float, y: float) -> bool:
        dx, dy = x - self.position[0], y - self.position[1]
        return bool(dx * dx + dy * dy <= self.model.rules.sight * self.model.rules.sight)

    def looks(self, animals: list[Animal], cell: Any = None) -> tuple[Sighting, ...]:
        placed = [(animal, cell or animal.pos) for animal in animals]
        return tuple(
            sorted(
                Sighting(a.species, at, a.gender if at == self.pos else None) for a, at in placed
            )
        )


class Noah(Person):
    """He signals and hears, but stays where he is."""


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
            to_x, to_y = min(max(x + dx * share, 0), edge), min(max(y + dy * share, 0), edge)
        self.position = (float(to_x), float(to_y))
        self.model.grid.move_agent(self, (int(to_x), int(to_y)))

    def unload(self) -> None:
        if self.pos == self.model.ark:
            self.model.aboard |= {(animal.species, animal.gender) for animal in self.flock}
            self.flock = []

    def obtain_and_release(self) -> None:
        here = self.model.free_animals([self.pos])
        if not (self.flock or here):
            return
        seen = self.looks(self.flock, self.pos), self.looks(here)
        chosen = self.strategy.choose(Encounter(self.model.turn, self.position, *seen))
        offered = [
            a for group in (self.flock, here) for a in sorted(group, key=lambda a: a.unique_id)
        ]
        self.flock = []
        for wish in chosen:
            animal = next(
                a for a in offered if (a.species, a.gender) == (wish.species, wish.gender)
            )
            offered.remove(animal)
            self.flock.append(animal)
            if animal.pos is not None:
                self.model.grid.remove_agent(animal)
        for animal in offered:
            if animal.pos is None:
                self.model.grid.place_agent(animal, self.pos)
        self.unload()


class StockModel(mesa.Model):
    def __init__(
        self,
        helpers: int = 8,
        populations: Sequence[int] = (2, 6, 20, 100),
        turns: int = 2016,
        rules: Rules = STANDARD_RULES,
        ark: tuple[int, int] | None = None,
        strategy: Callable[[Briefing], Any] = DefaultStrategy,
        seed: int = 1,
    ) -> None:
        super().__init__(rng=seed)
        self.turn, self.turns, self.rules = 0, turns, rules
        self.ark = ark or (rules.map_size // 2, rules.map_size // 2)
        self.aboard: set[tuple[int, Gender]] = set()
        self.grid = mesa.space.MultiGrid(rules.map_size, rules.map_size, torus=False)

        def dice(*purpose: int) -> np.random.Generator:
            return np.random.default_rng(np.random.SeedSequence(seed, spawn_key=purpose))

        self.people = []
        for i in range(helpers + 1):
            rng = random.Random(int(dice(4, i).integers(2**63)))
            briefing = Briefing(i, helpers, tuple(populations), self.ark, rules, None, rng)
            self.people.append((Helper if i else Noah)(self, briefing, strategy))
        places, coins, self.animal_dice = dice(0), dice(1), dice(3)
        for species, population in enumerate(populations):
            for i in range(population):
                male = i == 0 or (i > 1 and coins.random() < 0.5)
                animal = Animal(self, species, Gender.MALE if male else Gender.FEMALE)
                self.grid.place_agent(
                    animal, tuple(places.integers(rules.map_size, size=2).tolist())
                )
        self.datacollector = mesa.DataCollector(
            {"species_saved": "species_saved", "score": "score"}
        )

    def step(self) -> None:
        people = self.agents_by_type[Noah], self.agents_by_type[Helper]
        for stage in ("signal", "step"):
            for group in people:
                group.do(stage)
        self.agents_by_type[Helper].do("unload")
        self.agents_by_type[Helper].do("obtain_and_release")
        self.agents_by_type[Animal].do("step")
        self.datacollector.collect(self)
        self.turn += 1
        self.running = self.turn < self.turns

    def free_animals(self, cells: list[tuple[int, int]]) -> list[Animal]:
        return [a for a in self.grid.iter_cell_list_contents(cells) if isinstance(a, Animal)]

    @property
    def species_saved(self) -> int:
        return len(self.aboard) - len({species for species, _ in self.aboard})

    @property
    def score(self) -> int:
        singles = len(self.aboard) - 2 * self.species_saved
        all_home = all(person.pos == self.ark for person in self.people)
        return 100 * self.species_saved + singles if all_home else 0
