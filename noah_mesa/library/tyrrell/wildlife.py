"""The other animals. They come in at the edge, wander, and leave again."""

from math import dist
from typing import TYPE_CHECKING, Any, ClassVar

from mesa.discrete_space import Cell, CellAgent

from .actions import DIRECTIONS, Offset
from .mind import Kind

if TYPE_CHECKING:
    from .animal import Animal

_COMPASS = list(DIRECTIONS)


class Wanderer(CellAgent):
    kind: ClassVar[Kind]
    most: ClassVar[int] = 200  # on the map at once
    pack_sizes: ClassVar[tuple[int, int]] = (1, 1)
    value = 1.0

    def __init__(self, model: Any, cell: Cell, leader: "Wanderer | None" = None) -> None:
        super().__init__(model)
        self.cell, self.leader = cell, leader
        self.heading: Offset = self.random.choice(_COMPASS)

    @property
    def looks(self) -> Kind:
        return self.kind

    def step(self) -> None:
        if self.leader is not None:
            self.follow(self.leader)
        elif self.random.random() < self.model.parameters.pace:
            self.wander()

    def wander(self) -> None:
        if self.random.random() < self.model.parameters.turning:
            turn = self.random.choice((-1, 1))
            self.heading = _COMPASS[(_COMPASS.index(self.heading) + turn) % 8]
        if ahead := self.cell.connections.get(self.heading):
            self.cell = ahead
        elif self.random.random() < self.model.parameters.leaving:
            self.remove()
        else:
            self.heading = self.random.choice(list(self.cell.connections))

    def follow(self, leader: "Wanderer") -> None:
        """A pack keeps within a cell of its leader, and leaves with it."""
        if leader.cell is None:
            self.remove()
        elif dist(self.cell.coordinate, leader.cell.coordinate) >= 2:
            self.approach(leader.cell)
        elif self.random.random() < self.model.parameters.pace:
            near = leader.cell.connections.values()
            self.approach(self.random.choice([leader.cell, *near]))

    def approach(self, goal: Cell) -> None:
        (x, y), (to_x, to_y) = self.cell.coordinate, goal.coordinate
        offset = (to_x > x) - (to_x < x), (to_y > y) - (to_y < y)
        self.cell = self.cell.connections.get(offset, self.cell)

    def meet(self, animal: "Animal") -> None:
        """They share a cell."""

    def attack(self, animal: "Animal") -> None:
        """That of a small animal, which fights only one who tries to mate with it."""
        animal.body.wound(self.kind, self.random.uniform(0, 0.25))
        if self.random.random() < 0.05:
            animal.body.maim(self.kind, self.random.uniform(0, 0.2))


class Prey(Wanderer):
    kind, most = Kind.PREY, 300


class Irrelevant(Wanderer):
    """It means no harm, but tramples whoever does not get out of its way."""

    kind, pack_sizes = Kind.IRRELEVANT, (8, 8)

    def meet(self, animal: "Animal") -> None:
        if not animal.escapes():
            self.attack(animal)

    def attack(self, animal: "Animal") -> None:
        animal.body.wound(self.kind, self.random.uniform(0, 0.4))
        animal.body.maim(self.kind, self.random.uniform(0, 0.4))


class Predator(Wanderer):
    sight: ClassVar[float]  # by night as by day
    is_chasing = False
    paused_until = 0

    @property
    def speed(self) -> float:
        raise NotImplementedError

    def step(self) -> None:
        animal = self.model.animal
        self.is_chasing = self.model.steps >= self.paused_until and self.sees(animal)
        if not self.is_chasing:
            super().step()
            return
        for _ in range(int(self.speed + self.random.random())):  # a fraction counts as a chance
            self.approach(animal.cell)

    def sees(self, animal: "Animal") -> bool:
        if dist(self.cell.coordinate, animal.cell.coordinate) > self.sight or animal.is_home:
            return False
        ours, visibility = self.model.parameters, animal.visibility
        chance = (
            1 - ours.losing * (1 - visibility) if self.is_chasing else ours.spotting * visibility
        )
        return bool(self.random.random() < chance)

    def meet(self, animal: "Animal") -> None:
        if self.is_chasing:
            self.is_chasing = False
            self.paused_until = self.model.steps + self.model.parameters.predator_pause
            if not animal.escapes():
                self.attack(animal)

    def attack(self, animal: "Animal", harm: float = 1) -> None:
        low, high = (0, 0.3) if self.random.random() < 0.65 else (0.3, 1)
        animal.body.wound(self.kind, harm * self.random.uniform(low, high))
        if self.random.random() < 0.25:
            animal.body.maim(self.kind, harm * self.random.uniform(0, 0.5))


class Feline(Predator):
    """The source's predator1."""

    kind, sight, pack_sizes = Kind.FELINE, 2.5, (1, 4)

    @property
    def speed(self) -> float:
        return float(self.model.parameters.feline_speed)


class Avian(Predator):
    """The source's predator2."""

    kind, sight = Kind.AVIAN, 3

    @property
    def speed(self) -> float:
        return float(self.model.parameters.avian_speed)

    def attack(self, animal: "Animal", harm: float = 1) -> None:
        super().attack(animal, harm * self.model.parameters.avian_harm)


class Mate(Wanderer):
    kind = Kind.MATE
    waits_until = -1  # the last step in which she would mate

    def __init__(self, model: Any, cell: Cell, leader: Wanderer | None = None) -> None:
        super().__init__(model, cell, leader)
        self.is_receptive: bool = self.random.random() < 0.5

    @property
    def is_courted(self) -> bool:
        return bool(self.model.steps <= self.waits_until)

    def step(self) -> None:
        if not self.is_courted:
            if self.random.random() < 1 / self.model.parameters.heat_steps:
                self.is_receptive = self.random.random() < 0.5
            super().step()

    def be_courted(self) -> None:
        if self.is_receptive:
            self.waits_until = self.model.steps + self.model.parameters.mate_patience
