"""The map: a Mesa `MultiGrid` that keeps its free animals in arrays, not in a million lists."""

from __future__ import annotations

import operator
import warnings
from collections.abc import Sequence
from math import floor
from typing import TYPE_CHECKING, Any

import mesa
import numpy as np
from mesa.agent import AgentSet
from mesa.space import MultiGrid

from noah_mesa.agents.animal import Animal
from noah_mesa.agents.ark import Ark
from noah_mesa.agents.checks import InputError, shown
from noah_mesa.agents.compiler import Array
from noah_mesa.agents.geometry import Cell, Point
from noah_mesa.agents.helper import Helper
from noah_mesa.agents.person import Person
from noah_mesa.model import compiled
from noah_mesa.model.compiled import NONE
from noah_mesa.model.walkers import Walkers, count_helpers

if TYPE_CHECKING:
    from noah_mesa.agents.terrain.terrain import Terrain


class Landscape(MultiGrid):
    """Every query of `MultiGrid` works. A cell holds its people, their flocks and free animals.

    The lists that queries return are copies: change the map by placing, moving and removing.
    """

    def __init__(self, size: int, ark: Ark, model: mesa.Model) -> None:
        super().__init__(0, 0, torus=False)
        self.width = self.height = size
        self.km = float(size)  # Python compares two floats twice as fast as a float with an int
        self.num_cells = size * size
        self._grid = [_Column(self, x) for x in range(size)]
        self._ark = ark
        self._model = model
        self._standing: dict[Cell, list[mesa.Agent]] = {}  # of the types that a user adds
        self._cells: dict[mesa.Agent, Cell] = {}  # the reverse
        self.walkers = Walkers()

        self.animals: list[Animal] = []  # by number; one that is removed keeps its place
        self.animal_array: Array = np.empty(0, compiled.ANIMAL)
        self.cell_array: Array = np.full((size, size), NONE, np.int32)
        self.animals_free = 0

        # On the plain these stay as they are. See `lay_ground`.
        self.land: Terrain | None = None
        self.obstacles: Terrain | None = None  # those of the land, and any water that has risen
        self._levels: Any = None  # see `flood`
        self.cell_kinds: Array | None = None
        self.uniform_squares: Array | None = None
        self.species_homes: list[int] = []
        self.animal_homes: Array = np.empty(0, np.uint8)  # by number

    def lay_ground(self, terrain: Terrain, kinds: Array, homes: list[int]) -> None:
        """Give each cell a kind, or BLOCKED, and each species the kind that it prefers."""
        self.land = self.obstacles = terrain
        self.cell_kinds, self.species_homes = kinds, homes
        self.uniform_squares = compiled.uniform_squares(kinds)

    def flood(self, levels: Array, level: int) -> None:
        """Block the cells whose level is no higher than this."""
        land, kinds, self._levels = self.land, self.cell_kinds, levels
        assert land and kinds is not None  # noqa: PT018
        self.obstacles = type(land)(land.open & (levels > level), land.name, land.y_down)
        np.putmask(kinds, levels <= level, compiled.BLOCKED)
        self.uniform_squares = compiled.uniform_squares(kinds)

    def ground_from(self, cell: Cell) -> Array:
        """Where a helper can walk from there. One who is in the water can wade, but no deeper."""
        assert self.land and self.obstacles  # noqa: PT018
        if self.obstacles.open.item(cell):
            return self.obstacles.open
        ground: Array = self.land.open & (self._levels >= self._levels[cell])
        ground.flags.writeable = False  # as the other, or Numba would compile its loops again
        return ground

    # Placing and removing

    def place_agent(self, agent: mesa.Agent, pos: Cell) -> None:
        if agent.pos is not None:
            warnings.warn(f"agent {agent.unique_id} is already placed; moving it", stacklevel=2)
        self.move_agent(agent, pos)

    def move_agent(self, agent: mesa.Agent, pos: Cell) -> None:
        cell = self._checked_cell(pos)
        if isinstance(agent, Animal):
            self._require_open("pos", cell)
            self._require_in_game(agent)
            self.remove_agent(agent)
            compiled.enter(self.animal_array, self.cell_array, agent.number, *cell)
            self.animals_free += 1
            if self.walkers.resting:
                self.wake_in(cell)
        elif isinstance(agent, Person):
            self._require_in_game(agent)
            if cell != agent.pos:
                agent.position = float(cell[0]), float(cell[1])
        else:
            self._file(agent, cell)
            agent.pos = cell

    def remove_agent(self, agent: mesa.Agent) -> None:
        if isinstance(agent, Person):
            self.walkers.wake(agent)
            self.walkers.column("is_counted")[agent.walker_row] = False
            agent.standing_on = None
        elif not isinstance(agent, Animal):
            self._file(agent, None)
            agent.pos = None
        elif agent.keeper:
            agent.keeper.let_go(agent)
        elif self.cell_of_free(agent):
            compiled.leave(self.animal_array, self.cell_array, agent.number)
            self.animals_free -= 1

    def move_person(self, person: Person, position: Point) -> None:
        """Keep a person in the cell of its position."""
        x, y = position
        if not (0.0 <= x < self.km and 0.0 <= y < self.km):
            raise InputError("position", f"{shown(position)} is off the map")
        if self.obstacles:
            self._require_open("position", (int(x), int(y)))
        if person.is_resting:
            self.walkers.wake(person)
        if person.standing_on is None:
            self._require_in_game(person)
            self.walkers.column("is_counted")[person.walker_row] = isinstance(person, Helper)
        walkers, row = self.walkers, person.walker_row
        walkers.xs[row], walkers.ys[row], person.standing_on = x, y, (floor(x), floor(y))

    def wake_in(self, cell: Cell) -> None:
        for person in self.walkers.people_in(cell):
            self.walkers.wake(person)

    def enrol(self, animal: Animal) -> int:
        """Give a new animal its number, which is its row in the arrays."""
        number = len(self.animals)
        if number == len(self.animal_array):
            room = np.full(max(number, 64), NONE, compiled.ANIMAL)
            self.animal_array = np.concatenate([self.animal_array, room]).view(compiled.ANIMAL)
            self.animal_homes = np.resize(self.animal_homes, len(self.animal_array))
        if self.species_homes:
            self.animal_homes[number] = self.species_homes[animal.species]
        self.animals.append(animal)
        return number

    # Quick questions that the game asks

    def cell_of_free(self, animal: Animal) -> Cell | None:
        x, y, _, _, _ = self.animal_array.item(animal.number)
        return None if x == NONE else (x, y)

    def cells_beside(self, cell: Cell) -> list[Cell]:
        beside = [(cell[0] + dx, cell[1] + dy) for dx, dy in compiled.SIDES]
        if self.obstacles:
            return list(filter(self.obstacles.is_open, beside))
        return [(x, y) for x, y in beside if 0 <= x < self.width and 0 <= y < self.height]

    def crowding(self, cell: Cell, animal: Animal) -> int:
        """The free animals there, and one more if the cell is outside this animal's habitat."""
        kinds = self.cell_kinds
        is_strange = kinds is not None and kinds.item(cell) != self.animal_homes.item(animal.number)
        return self.count_free(cell) + is_strange

    def count_free(self, cell: Cell) -> int:
        first = self.cell_array.item(cell)
        return 0 if first == NONE else int(self.animal_array.item(first)[-1])

    def free_animals_in(self, cell: Cell) -> list[Animal]:
        number = self.cell_array.item(cell)
        found: list[Animal] = []
        while number != NONE:
            found.append(self.animals[number])
            _, _, number, _, _ = self.animal_array.item(number)
        return found

    def count_helpers(self, cell: Cell) -> int:
        return int(count_helpers(self.walkers.rows, *cell))

    # What MultiGrid would answer from its lists

    def contents(self, cell: Cell) -> list[mesa.Agent]:
        found: list[mesa.Agent] = [*self.free_animals_in(cell), *self._standing.get(cell, ())]
        for person in self.walkers.people_in(cell):
            found += [person, *person.flock]
        if cell == self._ark.pos:
            found += self._ark.berths.values()
        return sorted(found, key=operator.attrgetter("unique_id"))

    @property
    def agents(self) -> AgentSet:
        cells = np.argwhere(~self.empty_mask).tolist()
        found = [agent for x, y in cells for agent in self.contents((x, y))]
        return AgentSet(found, random=self._model.random)

    @property
    def empty_mask(self) -> Array:
        mask: Array = self.cell_array == NONE
        for cell in (*self._standing, *filter(None, (one.pos for one in self.walkers.playing))):
            mask[cell] = False
        mask[self._ark.pos] &= not self._ark.berths
        return mask

    @property
    def empties(self) -> set[Cell]:
        return {(x, y) for x, y in np.argwhere(self.empty_mask).tolist()}

    def exists_empty_cells(self) -> bool:
        return bool(self.empty_mask.any())

    def move_to_empty(self, agent: mesa.Agent) -> None:
        empty = np.flatnonzero(self.empty_mask & (self.obstacles.open if self.obstacles else True))
        if not len(empty):
            raise ValueError("there are no empty cells")
        self.move_agent(agent, divmod(int(empty[agent.random.randrange(len(empty))]), self.height))

    def get_neighborhood(self, *args: Any, **kwargs: Any) -> Sequence[Cell]:
        # Mesa remembers every answer, which on this map comes to gigabytes.
        self._neighborhood_cache.clear()
        cells: Sequence[Cell] = super().get_neighborhood(*args, **kwargs)
        return cells

    def _file(self, agent: mesa.Agent, cell: Cell | None) -> None:
        if old := self._cells.pop(agent, None):  # not its `pos`, which a user may have set
            company = self._standing.pop(old)
            if len(company) > 1:
                company.remove(agent)
                self._standing[old] = company
        if cell is not None:
            self._standing.setdefault(cell, []).append(agent)
            self._cells[agent] = cell

    def _require_in_game(self, agent: mesa.Agent) -> None:
        if agent not in self._model.agents:
            raise InputError("agent", f"{agent.unique_id} was removed, or is of another model")

    def _require_open(self, field: str, cell: Cell) -> None:
        if self.land and not self.land.open.item(cell):
            raise InputError(field, f"{cell} is a blocked cell; see model.terrain.is_open")

    def _checked_cell(self, pos: Cell) -> Cell:
        # Compiled code does not check its indexes, so nothing unchecked may reach it.
        x, y = map(operator.index, pos)
        if self.out_of_bounds((x, y)):
            raise InputError("pos", f"{(x, y)} is off the map of {self.width} x {self.height}")
        return x, y


class _Column(Sequence[Any]):
    """Stands in for one of MultiGrid's lists of cells, and looks each cell up when asked."""

    def __init__(self, landscape: Landscape, x: int) -> None:
        self._landscape, self._x = landscape, x

    def __len__(self) -> int:
        return self._landscape.height

    def __getitem__(self, y: int | slice) -> Any:
        rows = range(len(self))[y]
        if isinstance(rows, range):
            return [self[row] for row in rows]
        return self._landscape.contents((self._x, rows))
