"""A helper walks the map and leads animals to the Ark. Its strategy decides; this applies."""

from collections.abc import Collection, Iterable, Iterator
from itertools import islice
from math import dist

from noah_mesa.agents.animal import Animal
from noah_mesa.agents.answers import IllegalAnswerError, checked_choice, checked_point
from noah_mesa.agents.checks import InputError
from noah_mesa.agents.geometry import Cell, Point, walk
from noah_mesa.agents.observation import Briefing, Encounter, Sighting, record
from noah_mesa.agents.person import Person
from noah_mesa.agents.strategy import StrategyMaker
from noah_mesa.agents.world import World

_NOTHING: tuple[Sighting, ...] = ()


class Helper(Person):
    """A person who walks the map and leads animals to the Ark. `model.add_helper()` makes one.

    Args:
        model: The game that it joins.
        briefing: What it knows from the start.
        make_strategy: Gives its `Strategy`, when called with the briefing.

    Attributes:
        flock: The animals that it leads.
        deliveries: How many animals it has brought aboard.
        duplicates: How many it has brought in vain.
    """

    def __init__(
        self,
        model: World,
        briefing: Briefing | None = None,
        make_strategy: StrategyMaker | None = None,
    ) -> None:
        if briefing is None or make_strategy is None:
            raise InputError("Helper", "needs a briefing and a strategy, so use model.add_helper()")
        super().__init__(model, briefing, make_strategy)
        self._largest_flock = briefing.rules.flock_size  # that the rules have ever allowed it
        self.distance = 0.0
        self.deliveries = 0
        self.duplicates = 0
        self.stumbling = False  # in this turn; never under the standard rules
        self._seen_on: Cell | None = None
        self._flock_seen = _NOTHING

    @property
    def distance(self) -> float:
        """The km that it has walked."""
        return self.model.grid.walkers.progress(self)[1] if self.is_resting else self._distance

    @distance.setter
    def distance(self, km: float) -> None:
        if self.is_resting:
            self.model.grid.walkers.wake(self)
        self._distance = km

    def step(self) -> None:
        """Step 2: move toward the point that the strategy names."""
        answer: object = self._ask("move", self._strategy.move, self.view, self.hear())
        if answer is None:
            self.proposed_goal = self.next_bend = None
            return
        goal = self.proposed_goal
        if goal is None or answer is not goal:  # or it was checked in an earlier turn
            goal = self.proposed_goal = self._checked_goal(answer)
        if self._has_chart:
            goal = self._ask("move", self._round_obstacles, goal)
        self.next_bend = goal
        if self.stumbling:
            return
        model, start = self.model, self.position if self.is_resting else self._position
        end = walk(start, goal, self._rules.speed, model.grid.km)
        for what_if in model.what_ifs:
            end = what_if.limit_move(self, end)
        model.grid.move_person(self, end)
        self._position = end
        self._distance += dist(start, end)

    def unload(self) -> None:
        """Step 3: on the Ark's cell the flock boards, and duplicates leave the simulation."""
        if not (self.flock and self.standing_on == self.model.ark.pos):
            return
        for animal in self._let_go_of(self.flock):
            if self.model.ark.board(animal, self.model.turn):
                self.deliveries += 1
                self.model.record("boarded", self, animal)
            else:
                self.duplicates += 1
                self.model.record("duplicate", self, animal)
                animal.remove()

    def obtain_and_release(self) -> None:
        """Step 4: keep the animals that the strategy chooses, of its flock and those here."""
        free = self.model.grid.free_animals_in(self.pos if self.is_resting else self.standing_on)
        if not (free or self.flock):
            return
        keep = self._choose(free)
        if keep is self.flock:
            return
        for animal in self._let_go_of(set(self.flock).difference(keep)):
            self.model.grid.place_agent(animal, self.pos)
            self.model.record("released", self, animal)
        for animal in keep:
            if animal.keeper is not self:
                self.model.grid.remove_agent(animal)
                animal.keeper = self
                self.model.record("obtained", self, animal)
        self._lead(keep)
        self.unload()

    def let_go(self, animal: Animal) -> None:
        """Take an animal out of the flock, without placing it anywhere."""
        self._let_go_of([animal])

    def rebrief(self, briefing: Briefing) -> None:
        self._largest_flock = max(self._largest_flock, briefing.rules.flock_size)
        super().rebrief(briefing)

    def end_rest(self, position: Point, km: float) -> None:
        super().end_rest(position, km)
        self._distance = km

    def flock_as_seen(self) -> tuple[Sighting, ...]:
        # Needed twice a turn, so it is kept until the cell or the flock changes.
        cell = self.pos if self.is_resting else self.standing_on  # as `pos`, but quicker
        if self.flock and self._seen_on != cell:
            self._seen_on, self._flock_seen = cell, _close_up(self.flock, cell)
        return self._flock_seen

    def _checked_goal(self, answer: object) -> Point:
        if type(answer) is not tuple and isinstance(answer, Iterator):
            answer = self._ask("move", tuple, islice(answer, 3))  # a generator runs only now
        try:
            return checked_point(answer)
        except IllegalAnswerError as error:
            raise self._fault("move", error) from None

    def _round_obstacles(self, goal: Point) -> Point:
        unit = self._strategy.search_unit
        return unit.toward(self.view, goal) if unit else goal

    def _let_go_of(self, animals: Collection[Animal]) -> list[Animal]:
        """Returns them in the order of the flock."""
        for animal in animals:
            animal.keeper = None
        gone = [animal for animal in self.flock if animal.keeper is None]
        self._lead(animal for animal in self.flock if animal.keeper is self)
        return gone

    def _choose(self, free: list[Animal]) -> tuple[Animal, ...]:
        flock, here = self.flock_as_seen(), _NOTHING
        if free:
            free.sort(key=_by_looks)
            here = _close_up(free, self.pos)
        encounter = record(Encounter, (self.model.turn, self.position, flock, here))
        answer: object = self._ask("choose", self._strategy.choose, encounter)
        room = self._rules.flock_size
        if answer is flock:
            return self.flock if len(flock) <= room else self.flock[:room]
        flock_size = self._largest_flock  # to go by an earlier rule is no fault: the rest go free
        if isinstance(answer, Iterable) and not isinstance(answer, tuple | str):
            # A generator runs the strategy's code only now, and may never end.
            answer = self._ask("choose", tuple, islice(answer, flock_size + 1))
        try:
            places = checked_choice(answer, flock + here, flock_size)
        except IllegalAnswerError as error:
            raise self._fault("choose", error) from None
        offered = (*self.flock, *free)
        return tuple(offered[place] for place in sorted(places)[:room])

    def _lead(self, animals: Iterable[Animal]) -> None:
        walkers = self.model.grid.walkers
        walkers.wake(self)
        self.flock = walkers.flocks[self.walker_row] = tuple(sorted(animals, key=_by_looks))
        self._seen_on, self._flock_seen = None, ()


def _close_up(animals: Iterable[Animal], cell: Cell) -> tuple[Sighting, ...]:
    seen = []
    for animal in animals:  # quicker than a comprehension, for so few
        seen.append(record(Sighting, (animal.species, cell, animal.gender)))
    return tuple(seen)


def _by_looks(animal: Animal) -> tuple[int, int, int]:
    """An order that tells a strategy nothing that it cannot see."""
    return animal.species, animal.gender, animal.number
