"""The loops that Numba compiles: moving the free animals, and finding what people see.

They work on two arrays. `animals` has a record for each animal, in order of creation, and `cells`
one for each cell. The free animals of a cell form a chain, which starts at the cell's `first`.
"""

from functools import partial
from math import ceil, floor
from typing import Any

import numpy as np
from numba import njit
from numpy.typing import NDArray

Array = NDArray[Any]

ANIMAL = np.dtype([("x", "i4"), ("y", "i4"), ("next", "i4"), ("previous", "i4")], align=True)
CELL = np.dtype([("crowd", "i4"), ("first", "i4")], align=True)
NONE = -1  # the x of an animal that is not free, and the end of a chain
USED = -1.0  # the face of a die that has been used

SIDES = ((-1, 0), (0, -1), (0, 1), (1, 0))


def loop(function: Any, **options: Any) -> Any:
    """Have Numba compile it, and keep that for the next process if any folder can be written."""
    options["nogil"] = True  # the dashboard's other tabs go on meanwhile
    try:
        return njit(function, cache=True, **options)
    except RuntimeError:
        return njit(function, **options)


@loop
def move_animals(animals: Array, cells: Array, dice: Array, chance: float, numbers: Array) -> None:
    """Step 5 for the animals with these numbers: `Animal.step`, compiled."""
    size = len(cells)
    best = np.empty((len(SIDES), 2), np.int64)
    for number in numbers:
        x, y = animals[number].x, animals[number].y
        die, dice[number] = dice[number], USED
        if x == NONE or die >= chance:
            continue
        fewest, ties = len(animals), 0
        for dx, dy in SIDES:
            if 0 <= x + dx < size and 0 <= y + dy < size:
                crowd = cells[x + dx, y + dy].crowd
                if crowd < fewest:
                    fewest, ties = crowd, 0
                if crowd == fewest:
                    best[ties, 0], best[ties, 1] = x + dx, y + dy
                    ties += 1
        pick = int(die / chance * ties)
        leave(animals, cells, number)
        enter(animals, cells, number, best[pick, 0], best[pick, 1])


@partial(loop, inline="always")
def enter(animals: Array, cells: Array, number: int, x: int, y: int) -> None:
    """Make an animal free on cell (x, y), at the head of its chain."""
    animal, cell = animals[number], cells[x, y]
    animal.x, animal.y = x, y
    animal.previous, animal.next = NONE, NONE
    if cell.crowd:
        animal.next = cell.first
        animals[cell.first].previous = number
    cell.first = number
    cell.crowd += 1


@partial(loop, inline="always")
def leave(animals: Array, cells: Array, number: int) -> None:
    """Take a free animal off its cell, and close the gap in the chain."""
    animal = animals[number]
    cell = cells[animal.x, animal.y]
    if animal.previous == NONE:
        cell.first = animal.next
    else:
        animals[animal.previous].next = animal.next
    if animal.next != NONE:
        animals[animal.next].previous = animal.previous
    cell.crowd -= 1
    animal.x = NONE


@loop
def animals_in_sight(animals: Array, cells: Array, spots: Array, sight: float) -> list[int]:
    """The free animals in sight of each spot, as one flat list of: spot, number, x, y."""
    size = len(cells)
    found: list[Any] = []
    for spot in range(len(spots)):
        px, py = spots[spot, 0], spots[spot, 1]
        for x in range(max(0, ceil(px - sight) - 1), min(size, floor(px + sight) + 1)):
            for y in range(max(0, ceil(py - sight) - 1), min(size, floor(py + sight) + 1)):
                if cells[x, y].crowd == 0:
                    continue
                # To the nearest point of the cell's square, all four edges included.
                dx, dy = max(x - px, 0.0, px - (x + 1)), max(y - py, 0.0, py - (y + 1))
                if dx * dx + dy * dy <= sight * sight:
                    number = int(cells[x, y].first)
                    while number != NONE:
                        for value in (spot, np.int64(number), x, y):
                            found.append(value)
                        number = animals[number].next
    return found


@loop
def people_in_sight(positions: Array, spots: Array, sight: float) -> tuple[Array, Array]:
    """The people in sight of each spot: those of spot i are `seen[ends[i]:ends[i + 1]]`."""
    seen = np.empty(len(spots) * len(positions), np.int32)
    ends = np.zeros(len(spots) + 1, np.int64)
    count = 0
    for spot in range(len(spots)):
        for person in range(len(positions)):
            dx, dy = positions[person, 0] - spots[spot, 0], positions[person, 1] - spots[spot, 1]
            if dx * dx + dy * dy <= sight * sight:
                seen[count] = person
                count += 1
        ends[spot + 1] = count
    return seen[:count], ends
