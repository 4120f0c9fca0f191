"""Toby Tyrrell's simulated environment, as Ciarán O'Leary described it in 2003.

Where that is unclear, we chose. It speaks of 34 actions and names 35, and we offer all. It makes
toxic sources a kind of place, and here any source may be toxic. A permanent injury comes on top of
the wound. The den keeps out irrelevant animals too. A mate leaves once she has mated.
"""

from collections.abc import Mapping
from typing import Any, ClassVar

from mesa import DataCollector
from mesa.discrete_space import Cell, OrthogonalMooreGrid

from noah_mesa.library.model import LibraryModel

from .animal import Animal
from .landscape import SIZE, groups, lay_out
from .mind import Feelings, Kind
from .minds import STRATEGY
from .parameters import Parameters
from .places import Place, Source
from .sky import STEPS_A_DAY, Sky
from .spec import SPEC
from .wildlife import Avian, Feline, Irrelevant, Mate, Prey, Wanderer

OLD_AGE = "old age"


class TyrrellModel(LibraryModel):
    """One animal must eat, drink, keep clean, hide, sleep and find its way, to live and mate.

    Args:
        strategy: Its mind: a built-in name, a file, or a subclass of `Mind`.
        settings: Values for the strategy's `Settings`.
        seed: Repeats a run exactly. By default one is drawn.
        rng: Mesa's name for the seed.
        parameters: `days`, and any other that docs/tyrrell.md lists.

    Attributes:
        parameters: Those that hold now. You may replace them between two steps.
        matings: Its fitness so far. Likewise `lifetime` is in steps.
        cause_of_death: What took most of its health, or "old age". It is None while it lives.
    """

    spec = SPEC
    Parameters = Parameters
    code: ClassVar = {"strategy": STRATEGY}
    animal_class: ClassVar = Animal

    def __init__(
        self,
        strategy: Any = "drives",
        settings: Mapping[str, Any] | None = None,
        seed: int | None = None,
        rng: Any = None,
        **parameters: Any,
    ) -> None:
        super().__init__(strategy, settings, seed, rng, parameters)
        self.grid = OrthogonalMooreGrid((SIZE, SIZE), random=self.random)
        self.edge = [cell for cell in self.grid.all_cells if len(cell.connections) < 8]
        self.sky = Sky(self.parameters, self.random)
        self.places: dict[tuple[int, int], Place] = {}
        lay_out(self)
        self.sources = [place for place in self.places.values() if isinstance(place, Source)]

        #: The sizes of the packs that are there at first.
        first: dict[type[Wanderer], list[int]] = {
            Prey: groups(self.random, 25, 36),
            Irrelevant: groups(self.random, 5, 21, size=8),
            Feline: [1],
            Avian: groups(self.random, 1, 3),
            Mate: [1] * self.parameters.mates,
        }
        for kind, sizes in first.items():
            for size in sizes:
                self.add_pack(kind, size, self.grid.all_cells.select_random_cell())
        den = next(place for place in self.places.values() if place.kind is Kind.DEN)
        self.animal = self.animal_class(self, den.cell)
        self.animal.sense()
        self.cause_of_death: str | None = None

        self.state = self.animal.body.state
        reporters = {name: lambda m, name=name: getattr(m.state, name) for name in Feelings._fields}
        self.datacollector = DataCollector(
            {"matings": "matings", **reporters, "variance": variance, "action": action}
        )
        self.datacollector.collect(self)

    def step(self) -> None:
        animal, before = self.animal, self.animal.cell
        animal.step()
        met = animal.company() if animal.cell is not before else []

        self.sky.step()
        for source in self.sources:
            source.step()
        for other in self.wildlife:
            other.step()
        self.let_in()
        for other in dict.fromkeys(met + animal.company()):
            other.meet(animal)

        animal.live()
        animal.sense()
        self.state = animal.body.state
        if not self.state.health:
            self.cause_of_death = str(animal.body.burdens.most_common(1)[0][0])
        elif self.steps >= self.parameters.days * STEPS_A_DAY:
            self.cause_of_death = OLD_AGE
        self.running = self.cause_of_death is None
        self.datacollector.collect(self)

    def parameters_changed(self, old: Any) -> None:
        for part in self.sky, self.animal.body, self.animal.navigation:
            part.parameters = self.parameters
        for place in self.places.values():
            place.parameters_changed(old)

    def let_in(self) -> None:
        ours = self.parameters
        packs_a_day: dict[type[Wanderer], float] = {
            Prey: ours.prey_arrivals,
            Irrelevant: ours.irrelevant_arrivals,
            Feline: ours.feline_arrivals,
            Avian: ours.avian_arrivals,
            Mate: ours.mate_arrivals,
        }
        for kind, packs in packs_a_day.items():
            if self.random.random() < packs / STEPS_A_DAY:
                size = self.random.randint(*kind.pack_sizes)
                self.add_pack(kind, size, self.random.choice(self.edge))

    def add_pack(self, kind: type[Wanderer], size: int, cell: Cell) -> None:
        if len(self.agents_by_type.get(kind, ())) + size <= kind.most:
            leader = kind(self, cell)
            for _ in range(size - 1):
                kind(self, cell, leader)

    @property
    def wildlife(self) -> list[Wanderer]:
        groups = self.agents_by_type.items()
        return [one for kind, all_ in groups if issubclass(kind, Wanderer) for one in all_]

    @property
    def matings(self) -> int:
        return int(self.animal.matings)

    @property
    def lifetime(self) -> int:
        return int(self.steps)


def variance(model: TyrrellModel) -> float:
    return float(model.animal.navigation.variance)


def action(model: TyrrellModel) -> str:
    return str(model.animal.chosen)
