"""Where each person is, as an array, and the compiled loops over those who rest.

A person rests while its strategy's last answer stands. It walks on, but no Python runs for it.
"""

from __future__ import annotations

from contextlib import suppress
from functools import partial
from math import sqrt
from typing import TYPE_CHECKING

import numpy as np

from noah_mesa.agents.compiler import Array, loop
from noah_mesa.agents.geometry import ROUNDING, Cell, Point
from noah_mesa.agents.until import Until
from noah_mesa.model.compiled import NONE

if TYPE_CHECKING:
    from noah_mesa.agents.animal import Animal
    from noah_mesa.agents.person import Person

_FLOATS = ["x", "y", "km", "goal_x", "goal_y"]
_SWITCHES = ["in_game", "is_counted", "rests", "walks", "is_home", "minds_people", "minds_animals"]
WALKER = np.dtype(
    [*((name, "f8") for name in _FLOATS), ("until", "i8"), ("company", "u8")]
    + [(name, "?") for name in _SWITCHES],
    align=True,
)
NEVER = 2**62


class Walkers:
    def __init__(self) -> None:
        self.people: list[Person] = []  # by row; one who is removed keeps its place
        self.playing: list[Person] = []
        self.flocks: list[tuple[Animal, ...]] = []  # by row
        self.rows: Array = np.zeros(0, WALKER)
        self.resting: dict[Person, Until] = {}
        #: Those who have been awake since this turn began. No other's mind has changed in it.
        self.stirred: list[Person] = []
        self.last_dry_turn = NONE  # in which they have walked, while it is dry
        self._view_columns()

    def __setstate__(self, state: dict[str, object]) -> None:
        vars(self).update(state)
        self._view_columns()  # a copy of a view is a view no longer

    def enrol(self, person: Person) -> int:
        """Give a new person its row."""
        row = len(self.people)
        self.rows = np.resize(self.rows, row + 1)
        self.rows[row] = 0
        self._view_columns()
        self.people.append(person)
        self.playing.append(person)
        self.stirred.append(person)
        self.flocks.append(())
        self.column("in_game")[row] = True
        return row

    def dismiss(self, person: Person) -> None:
        """Take one out of the game. It keeps the last view that it had."""
        if person in self.playing:
            self.wake(person)
            with suppress(AttributeError):
                person.view = person.view
            self.playing.remove(person)
            person.is_awake = False
            self.column("in_game")[person.walker_row] = False

    def column(self, name: str) -> Array:
        """Quicker than `rows[name]`."""
        return self._columns[name]

    def progress(self, person: Person) -> tuple[Point, float]:
        """The position of one who rests, and the km that it has walked."""
        row = person.walker_row
        return (self.xs.item(row), self.ys.item(row)), self._columns["km"].item(row)

    def people_in(self, cell: Cell) -> list[Person]:
        """Few cells are ever asked about, so nobody is filed under one."""
        found = []
        for row in _rows_in(self.xs, self.ys, cell[0], cell[1]):
            if self.people[row].standing_on is not None:
                found.append(self.people[row])
        return found

    def wake(self, person: Person) -> None:
        """Have it asked again, from the next step on."""
        if until := self.resting.pop(person, None):
            self.column("rests")[person.walker_row] = False
            self.stirred.append(person)
            person.end_rest(*self.progress(person))
            if until.homing and self.last_dry_turn != NONE:
                until.homing.note_dry_turn(self.last_dry_turn)

    def wake_all(self) -> None:
        for person in list(self.resting):
            self.wake(person)

    def _view_columns(self) -> None:
        self._columns: dict[str, Array] = {name: self.rows[name] for name in _FLOATS + _SWITCHES}
        self.xs, self.ys = self._columns["x"], self._columns["y"]


@loop
def begin_rest(
    rows: Array,
    row: int,
    spans: Array,
    people: Array,
    km: float,
    x: float,
    y: float,
    until: int,
    *switches: bool,
) -> None:
    """It heads for (x, y). `spans` and `people` are those of this turn's look."""
    walker = rows[row]
    walker.km, walker.goal_x, walker.goal_y, walker.until, walker.rests = km, x, y, until, True
    walker.walks, walker.is_home, walker.minds_people, walker.minds_animals = switches
    walker.company = _digest(people[spans[row, 2] : spans[row, 3]])


@loop
def due(
    rows: Array, spans: Array, animals: Array, people: Array, turn: int, x: int, y: int
) -> list[int]:
    """Who may have to be asked after this look, with the Ark on (x, y): a flat list of row, number.

    The number is that of an animal that it sees, or NONE if there is another reason.
    """
    found = [0 for _ in range(0)]  # Numba must know the type of an empty list
    company, last_start = np.uint64(0), NONE
    for row in range(len(rows)):
        walker = rows[row]
        first_animal, last_animal, start, end = spans[row]
        if not walker.rests:
            continue
        if walker.minds_people and start != last_start:  # or it stands where the one before does
            company, last_start = _digest(people[start:end]), start
        if (
            turn >= walker.until
            or (walker.minds_people and company != walker.company)
            or (walker.walks and walker.x == walker.goal_x and walker.y == walker.goal_y)
            or walker.is_home != (int(walker.x) == x and int(walker.y) == y)
        ):
            found.append(row)
            found.append(NONE)
        elif walker.minds_animals:
            for seen in range(first_animal, last_animal):
                found.append(row)
                found.append(int(animals[seen, 0]))
    return found


@loop
def walk(rows: Array, cells: Array, speed: float, x: int, y: int) -> list[int]:
    """Step 2 for those who rest: `Helper.step`, compiled. No walk of theirs meets a wall.

    Returns the rows of those who then stand on an animal, or have come to the Ark on (x, y).
    """
    stopped = [0 for _ in range(0)]  # Numba must know the type of an empty list
    for row in range(len(rows)):
        walker = rows[row]
        if not walker.rests:
            continue
        if walker.walks:
            to_x, to_y = walker.goal_x, walker.goal_y
            dx, dy = to_x - walker.x, to_y - walker.y
            distance = _hypot(dx, dy)
            if distance > speed + ROUNDING:
                to_x, to_y = walker.x + dx / distance * speed, walker.y + dy / distance * speed
            walker.km += _hypot(walker.x - to_x, walker.y - to_y)
            walker.x, walker.y = to_x, to_y
        i, j = int(walker.x), int(walker.y)
        if (walker.is_counted and cells[i, j] != NONE) or (walker.walks and i == x and j == y):
            stopped.append(row)
    return stopped


@loop
def count_helpers(rows: Array, x: int, y: int) -> int:
    count = 0
    for walker in rows:
        count += walker.is_counted and int(walker.x) == x and int(walker.y) == y
    return count


@loop
def _rows_in(xs: Array, ys: Array, x: int, y: int) -> list[int]:
    return [row for row in range(len(xs)) if int(xs[row]) == x and int(ys[row]) == y]


@partial(loop, inline="always")
def _digest(people: Array) -> np.uint64:
    """One number that differs for any other group, but for a chance of 1 in 2**64."""
    digest = np.uint64(0)
    for row in people:
        digest = (digest + np.uint64(row + 1)) * np.uint64(0x9E3779B97F4A7C15)
        digest ^= digest >> np.uint64(29)
    return digest


@loop
def _hypot(x: float, y: float) -> float:
    """`math.hypot` to the last bit. Numba's own rounds otherwise, and would change the games."""
    rough = sqrt(x * x + y * y)
    if rough == 0:
        return 0.0
    (large, large_error), (small, small_error) = (
        _square(max(abs(x), abs(y))),
        _square(min(abs(x), abs(y))),
    )
    whole, whole_error = _square(rough)
    total = large + small
    lost = small - (total - large)
    excess: float = total - whole + (lost + large_error + small_error - whole_error)
    return rough + excess / (2 * rough)


@loop
def _square(x: float) -> tuple[float, float]:
    """x * x as a float, and exactly what rounding took from it (Dekker's product)."""
    spread = x * (2**27 + 1)
    high = spread - (spread - x)
    low, square = x - high, x * x
    return square, high * high - square + 2 * high * low + low * low
