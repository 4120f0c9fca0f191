"""The terrain of one game: where animals start, how far a move gets, and who knows what."""

from collections.abc import Callable
from copy import copy, deepcopy
from functools import cache, cached_property
from typing import Any, cast

import numpy as np

from noah_mesa.agents.compiler import Array
from noah_mesa.agents.geometry import Cell, Point, cell_of, centre
from noah_mesa.agents.helper import Helper
from noah_mesa.agents.terrain import lines
from noah_mesa.agents.terrain.chart import Chart
from noah_mesa.agents.terrain.own_chart import OwnChart
from noah_mesa.agents.terrain.terrain import HABITATS, Terrain, joined_to
from noah_mesa.core.errors import say
from noah_mesa.core.mesa_base import members
from noah_mesa.core.scene import Backdrop
from noah_mesa.model.compiled import BLOCKED
from noah_mesa.model.what_ifs.terrain import landscapes

_HABITAT_COLOURS = ("#ecdfb4", "#d3e0a6", "#a9c99a", "#b4d2c4")
_WATER = "water", "#6fa8d6"
_OBSTACLES = {"lakes": _WATER, "islands": _WATER, "mountains": ("mountain", "#76685f")}
_WALL = "blocked", "#6b6f78"


class Land:
    def __init__(self, model: Any, stream: Callable[[int], np.random.Generator]) -> None:
        self._model, rules, ark = model, model.rules, model.ark.pos
        size, given = rules.map_size, rules.terrain
        if isinstance(given, str):
            self.terrain = landscapes.landscape(given, size, rules.roughness, ark, stream(0))
        else:
            self.terrain = _squared(given, size)
        self.habitats = landscapes.habitats(size, stream(1))
        self._rng = stream(2)
        self._copies: dict[int, Chart] = {}  # of the true one, by person
        self._charts: dict[int, OwnChart] = {}  # in their place, where nobody has the map
        self._is_shared = getattr(rules, "shared_mind", False)
        self._reservations: Any = {} if self._is_shared and rules.blocking else None

        self._reachable = joined_to(ark, self.terrain.open)
        kinds, homes = np.zeros_like(self.habitats), np.zeros(len(model.populations), np.uint8)
        if rules.habitats:
            kinds = self.habitats.copy()
            present = np.flatnonzero(np.bincount(kinds[self._reachable]))
            homes = self._rng.permutation(np.resize(self._rng.permutation(present), len(homes)))
            model.species_habitats = tuple(HABITATS[home] for home in homes)
        np.putmask(kinds, ~self.terrain.open, BLOCKED)
        model.terrain = self.terrain
        model.grid.lay_ground(self.terrain, kinds, homes.tolist())

    def chart_for(self, person: int) -> Chart:
        """It keeps the one that it has."""
        rules = self._model.rules
        if rules.chart:  # a copy of its own, or it would be a place to leave messages
            chart = self._copies.setdefault(person, copy(self._true_chart))
        elif person in self._charts:
            chart = self._charts[person]
        elif self._is_shared and self._charts:
            chart = self._charts[person] = self._charts[0]
        else:
            own = OwnChart(rules.map_size, self.terrain.y_down, self._model.ark.pos, rules.speed)
            chart = self._charts[person] = own
        chart.reservations = self._reservations
        return chart

    def follow_rules(self) -> None:
        """A team that gains a shared mind pools its charts. One that loses it takes a copy each."""
        rules = self._model.rules
        self._true_chart.set_speed(rules.speed)
        vars(self).pop("backdrop", None)
        if rules.shared_mind == self._is_shared:
            return
        self._is_shared = rules.shared_mind
        self._reservations = {} if self._is_shared and rules.blocking else None
        for person in self._charts.keys() - {0}:
            if self._is_shared:
                self._charts[0].merge(self._charts[person])
            self._charts[person] = self._charts[0] if self._is_shared else deepcopy(self._charts[0])

    def starting_cells(self, species: list[int]) -> list[Cell]:
        """Each on any cell of its habitat from which the Ark can be reached."""
        grid = self._model.grid
        homes, cells = np.array(grid.species_homes)[species], np.zeros(len(species), int)
        for home in np.unique(homes):
            among = np.flatnonzero(self._reachable & (grid.cell_kinds == home))
            cells[homes == home] = self._rng.choice(among, np.count_nonzero(homes == home))
        return [divmod(cell, self.terrain.height) for cell in cells.tolist()]

    def explore(self) -> None:
        truth, turn, sight = self._truth, self._model.turn, self._model.rules.sight
        for person in members(self._model.scheduler.people):
            self._charts[person.id].look(truth, turn, person.position, sight)

    def explored(self, person: int, before: int) -> Array:
        return self._charts[person].seen_before(before)

    def limit_move(self, helper: Helper, end: Point) -> Point:
        model, start = self._model, helper.position
        move = self._jump if model.rules.teleport else self._walk
        end = move(helper, model.grid.ground_from(helper.pos), end)
        is_crowded = model.rules.blocking and cell_of(end) not in (helper.pos, model.ark.pos)
        if is_crowded and model.grid.count_helpers(cell_of(end)):
            model.record("blocked", helper)
            return start
        return end

    def _walk(self, helper: Helper, ground: Array, meant: Point) -> Point:
        model, start = self._model, helper.position
        if self._charts and model.rules.sight <= model.rules.speed:  # or it has seen all that
            self._charts[helper.id].feel(self._truth, model.turn, ground, start, meant)
        end = cast(Point, lines.stop(ground, start, meant))
        if end != meant and not helper.strategy.search_unit:
            _say_how_to_get_round(type(helper.strategy).__name__)
        return end

    def _jump(self, helper: Helper, ground: Array, meant: Point) -> Point:
        """One onto a blocked cell fails, and shows that the cell is blocked."""
        if self._charts:
            self._charts[helper.id].look(self._truth, self._model.turn, centre(cell_of(meant)), 0.0)
        return meant if ground[cell_of(meant)] else helper.position

    @cached_property
    def _true_chart(self) -> Chart:
        """Where nobody has the map, only a picture needs it."""
        return Chart(self.terrain, self.habitats, self._model.ark.pos, self._model.rules.speed)

    @cached_property
    def backdrop(self) -> Backdrop:
        rules = self._model.rules
        obstacle = _OBSTACLES.get(rules.terrain, _WALL)
        kinds = np.where(self.terrain.open, self.habitats, np.uint8(len(HABITATS)))
        looks = [*zip(HABITATS, _HABITAT_COLOURS, strict=True), obstacle]
        km_home = self._true_chart.way_home.table * self._true_chart.way_home.speed
        return Backdrop(kinds, looks, obstacle != _WATER, km_home, self.terrain.y_down)

    @property
    def _truth(self) -> tuple[Array, Array]:
        return self.terrain.open, self.habitats


@cache
def _say_how_to_get_round(strategy: str) -> None:
    say(f'{strategy} walked into an obstacle. To go round, add path_search = "astar" to its class')


def _squared(terrain: Terrain, size: int) -> Terrain:
    """And with y downward, as it would come back from a run folder."""
    if terrain.width == terrain.height == size and terrain.y_down:
        return terrain
    more = (0, size - terrain.width), (0, size - terrain.height)
    return Terrain(np.pad(terrain.open, more), terrain.name)
