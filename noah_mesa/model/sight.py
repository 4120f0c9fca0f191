"""Looking: turns the true state of the world into the little that each person may know."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Collection
from functools import lru_cache
from typing import TYPE_CHECKING

from noah_mesa.agents.geometry import Cell, Point
from noah_mesa.agents.observation import Gender, Neighbour, Sighting, View, record
from noah_mesa.agents.person import Person
from noah_mesa.model import compiled
from noah_mesa.model.compiled import SIDE

if TYPE_CHECKING:
    from noah_mesa.model.model import NoahModel

_EACH_SPECIES = 3 * SIDE**2
_GENDERS = None, *Gender


class Look:
    """What everyone saw at the start of one turn. A `View` is made of it only when needed."""

    def __init__(self, model: NoahModel) -> None:
        grid = model.grid
        self.turn, self.raining = model.turn, model.raining
        self.ark, self.aboard = model.ark.pos, model.ark.aboard
        self._positions, self.spans, self.animals, self.people, has_company = compiled.look(
            grid.animal_array, grid.cell_array, grid.walkers.rows, model.rules.sight
        )
        self._has_company = has_company.tobytes()
        self._all_animals, self._everyone = grid.animals, grid.walkers.people
        self._flocks = grid.walkers.flocks[:]
        self._views: dict[Person, View] = {}
        # People on one spot see the same, which matters when a whole team waits on the Ark.
        self._spots: dict[int, tuple[tuple[Sighting, ...], list[int], tuple[Neighbour, ...]]] = {}
        self._neighbours: dict[int, tuple[Cell, Neighbour, Neighbour]] = {}
        self._asked: list[Person] = []

    def show(self, people: list[Person]) -> None:
        """Give each of them its `view`, before anything has moved."""
        turn, raining, ark = self.turn, self.raining, self.ark
        self._asked += people
        for person in people:
            animals: tuple[Sighting, ...] = ()
            others: tuple[Neighbour, ...] = ()
            if self._has_company[person.walker_row]:
                animals, others = self._surroundings(person.walker_row)
            aboard = self.aboard if person.standing_on == ark else None
            flock = person.flock_as_seen() if person.flock else ()
            person.view = record(
                View, (turn, person.position, raining, flock, animals, others, aboard, ())
            )

    def view_of(self, person: Person) -> View | None:
        """For one who rested as it looked, at any time. None if it was not there."""
        row = person.walker_row
        if person not in self._views and row < len(self._flocks):
            position, cell = self._place(row)
            self._views[person] = View(
                self.turn,
                position,
                self.raining,
                self._flock_seen(row, cell, close_up=True),
                *self._surroundings(row),
                self.aboard if cell == self.ark else None,
            )
        return self._views.get(person)

    def listeners(self, senders: Collection[int]) -> list[Person]:
        """Those who have one of these ids in sight, themselves included."""
        rows: set[int] = set()
        for start, end in {
            tuple(self.spans[person.walker_row, 2:].tolist())
            for person in self._asked
            if person.id in senders
        }:
            rows.update(self.people[start:end].tolist())
        return [self._everyone[row] for row in rows]

    def species_seen(self) -> list[int]:
        """That of each row of `animals`."""
        return [self._all_animals[number].species for number in self.animals[:, 0].tolist()]

    def _surroundings(self, row: int) -> tuple[tuple[Sighting, ...], tuple[Neighbour, ...]]:
        first_animal, last_animal, start, end = self.spans[row].tolist()
        if start not in self._spots:
            cell = self._place(row)[1]
            rows = self.people[start:end].tolist() if end - start > 1 else []
            known = self._neighbours
            looks = [known[other] if other in known else self._neighbour(other) for other in rows]
            crowd = tuple([near if there == cell else far for there, near, far in looks])
            self._spots[start] = self._sightings(first_animal, last_animal, cell), rows, crowd
        animals, rows, crowd = self._spots[start]
        own = bisect_left(rows, row)
        return animals, crowd[:own] + crowd[own + 1 :]

    def _sightings(self, first: int, last: int, own_cell: Cell) -> tuple[Sighting, ...]:
        if first == last:
            return ()
        animals, own = self._all_animals, own_cell[0] * SIDE + own_cell[1]
        found = iter(self.animals[first:last].ravel().tolist())
        looks = [
            int(animals[number].species) * _EACH_SPECIES
            + 3 * cell
            + (cell == own and animals[number].gender)
            for number, cell in zip(found, found, strict=True)
        ]
        looks.sort()  # by what can be seen, so that the order gives nothing away
        return tuple(map(_sighting, looks))

    def _neighbour(self, row: int) -> tuple[Cell, Neighbour, Neighbour]:
        """Its cell, and how it looks from within that cell and from outside."""
        (position, cell), person_id = self._place(row), self._everyone[row].id
        near = far = record(Neighbour, (person_id, position, ()))
        if self._flocks[row]:
            near = record(Neighbour, (person_id, position, self._flock_seen(row, cell, True)))
            far = record(Neighbour, (person_id, position, self._flock_seen(row, cell, False)))
        self._neighbours[row] = cell, near, far
        return cell, near, far

    def _flock_seen(self, row: int, cell: Cell, close_up: bool) -> tuple[Sighting, ...]:
        return tuple(
            [
                record(Sighting, (animal.species, cell, animal.gender if close_up else None))
                for animal in self._flocks[row]
            ]
        )

    def _place(self, row: int) -> tuple[Point, Cell]:
        x, y = self._positions.item(0, row), self._positions.item(1, row)
        return (x, y), (int(x), int(y))


@lru_cache(maxsize=2**13)
def _sighting(looks: int) -> Sighting:
    """From its species, cell and gender as one number. In a herd, most were seen a moment ago."""
    species, rest = divmod(looks, _EACH_SPECIES)
    return record(Sighting, (species, divmod(rest // 3, SIDE), _GENDERS[rest % 3]))
