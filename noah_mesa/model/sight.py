"""Looking: turns the true state of the world into the little that each person may know."""

from __future__ import annotations

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Collection
from itertools import chain
from typing import TYPE_CHECKING

import numpy as np

from agents.geometry import Point
from agents.observation import Neighbour, Sighting, View
from agents.person import Person
from noah_mesa.model import compiled

if TYPE_CHECKING:
    from noah_mesa.model.model import NoahModel


def look(model: NoahModel, people: list[Person]) -> None:
    """Give each person its `view` for this turn."""
    positions = [person.position for person in people]
    # People on one spot see the same, which matters when a whole team waits on the Ark.
    spots = list(dict.fromkeys(positions))
    spot_array = _as_array(spots)
    animals = _animals_seen(model, spots, spot_array)
    crowds = _people_seen(model, people, positions, spots, spot_array)

    turn, raining, ark = model.turn, model.raining, model.ark
    for index, (person, position) in enumerate(zip(people, positions, strict=True)):
        others: tuple[Neighbour, ...] = ()
        if position in crowds:
            indexes, crowd = crowds[position]
            own = bisect_left(indexes, index)
            others = crowd[:own] + crowd[own + 1 :]
        person.view = View(
            turn,
            position,
            raining,
            person.flock_as_seen(),
            animals.get(position, ()),
            others,
            ark.aboard if person.pos == ark.pos else None,
        )


def _animals_seen(
    model: NoahModel, spots: list[Point], spot_array: compiled.Array
) -> dict[Point, tuple[Sighting, ...]]:
    grid = model.grid
    found = compiled.animals_in_sight(
        grid.animal_array, grid.cell_array, spot_array, model.rules.sight
    )
    seen = defaultdict(list)
    for spot, number, x, y in zip(*[iter(found)] * 4, strict=True):
        position, animal = spots[spot], grid.animals[number]
        same_cell = x == int(position[0]) and y == int(position[1])
        seen[position].append(
            Sighting(animal.species, (x, y), animal.gender if same_cell else None)
        )
    # Sorted by what can be seen, so that the order gives nothing away.
    return {position: tuple(sorted(sightings)) for position, sightings in seen.items()}


def _people_seen(
    model: NoahModel,
    people: list[Person],
    positions: list[Point],
    spots: list[Point],
    spot_array: compiled.Array,
) -> dict[Point, tuple[list[int], tuple[Neighbour, ...]]]:
    """For each spot with two or more people in sight: their places in `people`, and their looks."""
    position_array = spot_array if len(spots) == len(people) else _as_array(positions)
    seen, ends = (
        array.tolist()
        for array in compiled.people_in_sight(position_array, spot_array, model.rules.sight)
    )
    looks: dict[int, tuple[Neighbour, Neighbour]] = {}
    crowds = {}
    for position, start, end in zip(spots, ends, ends[1:], strict=False):
        if end - start > 1:
            indexes, cell = seen[start:end], (int(position[0]), int(position[1]))
            for index in indexes:
                if index not in looks:
                    looks[index] = _from_afar_and_close_up(people[index])
            crowds[position] = indexes, tuple([looks[i][people[i].pos == cell] for i in indexes])
    return crowds


def _from_afar_and_close_up(person: Person) -> tuple[Neighbour, Neighbour]:
    close_up = Neighbour(person.id, person.position, person.flock_as_seen())
    if not close_up.flock:
        return close_up, close_up
    no_genders = tuple([Sighting(animal.species, animal.cell, None) for animal in close_up.flock])
    return Neighbour(person.id, person.position, no_genders), close_up


def _as_array(points: Collection[Point]) -> compiled.Array:
    return np.fromiter(chain.from_iterable(points), float, 2 * len(points)).reshape(-1, 2)
