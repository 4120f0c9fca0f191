"""The loops that Numba compiles: moving the free animals, and finding what people see.

They work on two arrays. `animals` has a record for each animal, in order of creation. The free
animals of a cell form a chain, and `cells` has the number of the first, whose `crowd` counts them.
"""

from functools import partial
from math import ceil, floor
from typing import Any

import numpy as np

from noah_mesa.agents.compiler import Array, loop

ANIMAL = np.dtype([(name, "i4") for name in ("x", "y", "next", "previous", "crowd")], align=True)
NONE = -1  # the x of an animal that is not free, an empty cell, and the end of a chain
BLOCKED = 255  # the kind of a cell that nobody can enter
SIDE = 2**13  # more cells than any map has along an edge
USED = -1.0  # the face of a die that has been used

SIDES = ((-1, 0), (0, -1), (0, 1), (1, 0))
_DX, _DY = np.array(SIDES).T.copy()
_index = np.uint64  # spares Numba a test for an index that counts from the end


@loop
def move_animals(
    animals: Array,
    cells: Array,
    dice: Array,
    chance: float,
    numbers: Array,
    kinds: Array | None,
    uniform: Array | None,
    homes: Array,
) -> None:
    """Step 5 for the animals with these numbers: `Animal.step`, compiled.

    On terrain, `kinds` has the kind of each cell, and `homes` the kind that each animal prefers.
    For `uniform`, see `uniform_squares`.
    """
    # Picked out first, and with no `if`, since the processor cannot guess a toss of a coin.
    movers, faces, count = np.empty(len(numbers), np.uint32), np.empty(len(numbers)), 0
    for number in numbers:
        die, dice[_index(number)] = dice[_index(number)], USED
        movers[_index(count)], faces[_index(count)] = number, die
        count += die < chance
    for mover in range(count):
        faces[mover] /= chance

    size, best = len(cells), np.empty(len(SIDES), np.int64)
    for mover in range(count):
        number, die = movers[mover], faces[mover]
        animal = animals[number]
        x, y = np.int64(animal.x), np.int64(animal.y)
        if x == NONE:
            continue
        is_inside = 0 < x < size - 1 and 0 < y < size - 1
        if uniform is not None:
            is_inside &= uniform[_index(x >> 2), _index(y >> 2)]
        if is_inside and animal.next & animal.previous & _beside(cells, x, y) == NONE:
            side = _index(np.int64(die * len(SIDES)))  # the usual case: all sides tie
            animal.x, animal.y = i, j = x + _DX[side], y + _DY[side]
            cells[_index(x), _index(y)], cells[_index(i), _index(j)] = NONE, number
            continue
        fewest, ties = len(animals) + 1, 0
        for way, (dx, dy) in enumerate(SIDES):
            if 0 <= x + dx < size and 0 <= y + dy < size:
                crowd = crowd_in(animals, cells, x + dx, y + dy)
                if kinds is not None:
                    if kinds[x + dx, y + dy] == BLOCKED:
                        continue
                    crowd += kinds[x + dx, y + dy] != homes[number]
                fewest, ties = min(fewest, crowd), ties * (crowd >= fewest)
                best[_index(ties)] = way
                ties += crowd == fewest
        if not ties:
            continue
        way = best[int(die * ties)]
        leave(animals, cells, number)
        enter(animals, cells, number, x + _DX[way], y + _DY[way])


@partial(loop, inline="always")
def _beside(cells: Array, x: int, y: int) -> int:
    """NONE if the four cells beside it are all empty, since NONE alone has every bit set."""
    across = cells[_index(x - 1), _index(y)] & cells[_index(x + 1), _index(y)]
    return int(across & cells[_index(x), _index(y - 1)] & cells[_index(x), _index(y + 1)])


@partial(loop, inline="always")
def crowd_in(animals: Array, cells: Array, x: int, y: int) -> int:
    first = cells[_index(x), _index(y)]
    return 0 if first == NONE else int(animals[_index(first)].crowd)


@loop
def uniform_squares(kinds: Array) -> Array:
    """For each square of 4 by 4 cells: whether it and its rim are all of one kind.

    This table is small enough to stay in the processor's cache, which `kinds` is not.
    """
    size = len(kinds)
    uniform = np.ones((size // 4 + 1, size // 4 + 1), np.bool_)
    for left in range(0, size, 4):
        for low in range(0, size, 4):
            differences = 0
            for x in range(max(0, left - 1), min(size, left + 5)):
                for y in range(max(0, low - 1), min(size, low + 5)):
                    differences |= kinds[x, y] ^ kinds[left, low]
            uniform[left // 4, low // 4] = not differences
    return uniform


@partial(loop, inline="always")
def enter(animals: Array, cells: Array, number: int, x: int, y: int) -> None:
    """Make an animal free on cell (x, y), at the head of its chain."""
    animal, first = animals[number], cells[x, y]
    animal.x, animal.y, animal.previous, animal.next, animal.crowd = x, y, NONE, first, 1
    if first != NONE:
        animal.crowd += animals[first].crowd
        animals[first].previous = number
    cells[x, y] = number


@partial(loop, inline="always")
def leave(animals: Array, cells: Array, number: int) -> None:
    """Take a free animal off its cell, and close the gap in the chain."""
    animal = animals[number]
    crowd = animals[cells[animal.x, animal.y]].crowd - 1
    if animal.previous == NONE:
        cells[animal.x, animal.y] = animal.next
    else:
        animals[animal.previous].next = animal.next
    if animal.next != NONE:
        animals[animal.next].previous = animal.previous
    if crowd:
        animals[cells[animal.x, animal.y]].crowd = crowd
    animal.x = NONE


@loop
def look(
    animals: Array, cells: Array, walkers: Array, sight: float
) -> tuple[Array, Array, Array, Array, Array]:
    """Everyone's position and span, and what is in sight: animals as (number, cell), and rows.

    A span (a, b, c, d) says that this person sees the animals a:b and the people c:d. A cell is
    one number here, x * SIDE + y. Last comes, for each person, whether it sees anything at all.
    """
    count = len(walkers)
    positions, spans = np.empty((2, count)), np.zeros((count, 4), np.int64)
    xs, ys = positions[0], positions[1]
    for row in range(count):
        xs[row], ys[row] = walkers[row].x, walkers[row].y
    found = [np.int64(0) for _ in range(0)]
    people, end = np.empty(count * count, np.int32), 0
    for row in range(count):
        start, twin = end, row
        # Most are alone, and counting is several times quicker than listing.
        is_alone = _count_near(xs, ys, xs[row], ys[row], sight) == 1
        for other in range(row, row + 1) if is_alone else range(count):
            dx, dy = xs[other] - xs[row], ys[other] - ys[row]
            if dx * dx + dy * dy <= sight * sight and (walkers[other].in_game or other == row):
                if other < row and dx == 0 and dy == 0 and walkers[row].in_game:
                    twin, end = other, start
                    break
                people[end] = other
                end += 1
        if twin != row:
            spans[row] = spans[twin]
            continue
        first = len(found) // 2
        if walkers[row].in_game:
            _find_animals(animals, cells, xs[row], ys[row], sight, found)
        spans[row] = first, len(found) // 2, start, end
    has_company = (spans[:, 0] < spans[:, 1]) | (spans[:, 3] - spans[:, 2] > 1)
    return positions, spans, np.array(found).reshape(-1, 2), people[:end].copy(), has_company


@loop
def _count_near(xs: Array, ys: Array, x: float, y: float, sight: float) -> int:
    count = 0
    for other in range(len(xs)):
        dx, dy = xs[other] - x, ys[other] - y
        count += dx * dx + dy * dy <= sight * sight
    return count


@partial(loop, inline="always")
def _find_animals(
    animals: Array, cells: Array, px: float, py: float, sight: float, found: list[Any]
) -> None:
    size = len(cells)
    low, high = max(0, ceil(py - sight) - 1), min(size, floor(py + sight) + 1)
    for x in range(max(0, ceil(px - sight) - 1), min(size, floor(px + sight) + 1)):
        column = NONE
        for y in range(low, high):  # most are empty, and this finds that out with no `if`
            column &= cells[_index(x), _index(y)]
        for y in range(low, low if column == NONE else high):
            if cells[_index(x), _index(y)] == NONE:
                continue
            # To the nearest point of the cell's square, all four edges included.
            dx, dy = max(x - px, 0.0, px - (x + 1)), max(y - py, 0.0, py - (y + 1))
            if dx * dx + dy * dy <= sight * sight:
                number = np.int64(cells[x, y])
                while number != NONE:
                    found.append(number)
                    found.append(x * SIDE + y)
                    number = np.int64(animals[number].next)
