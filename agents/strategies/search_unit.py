"""Toolkit: walking round obstacles. After HOG2's search unit."""

from collections.abc import Callable
from itertools import pairwise
from math import dist, inf
from typing import Any

import numpy as np
from noah_mesa.agents.briefed import Briefed
from noah_mesa.agents.checks import InputError, shown
from noah_mesa.agents.geometry import Cell, Point, cell_of, centre
from noah_mesa.agents.observation import Briefing, View
from noah_mesa.agents.strategies.jumps import teleports
from noah_mesa.agents.strategies.traffic import Traffic
from noah_mesa.agents.terrain.lines import bends
from noah_mesa.agents.terrain.paths import METHODS, checked_method
from noah_mesa.agents.terrain.terrain import Terrain

Method = str | Callable[[Terrain, Cell, Cell], Any]


class SearchUnit(Briefed):
    """Plans a path to a goal once, keeps it, follows it, and plans again if it proves wrong.

    A strategy that has the line `path_search = "astar"` gets one, as `self.search_unit`, which
    is then used for every goal that `move` returns. To use one by hand, return `toward(...)`.

    Args:
        briefing: The one that the strategy was given.
        method: "astar", "refine", or a function that is called as `find_path` is and returns a
            path or a list of cells. While a map is being explored, "refine" is a hasty A*.

    Attributes:
        searches: How often it has searched.
    """

    def __init__(self, briefing: Briefing, method: Method = "astar") -> None:
        self._method = method if callable(method) else checked_method(method)
        self._chart, self._ark = briefing.chart, briefing.ark
        self._traffic = Traffic(briefing) if getattr(briefing.rules, "blocking", False) else None
        self._teleports = teleports(briefing.rules)
        self._escape = briefing.chart and briefing.chart.escape  # by which the path was planned
        self._goal: Point | None = None
        self._ahead: list[Point] = []  # the last is the next
        self._last_position, self._edition = centre(self._ark), 0
        self._last_turn = 0
        self._is_lost = False  # it knew no way home when it planned
        self._may_be_late = False  # for the way home, since the rules have changed
        self.searches = 0

    def rebrief(self, briefing: Briefing) -> None:
        """It plans again if the way home is now another, or if it has begun or ceased to walk."""
        before, self._chart = (self._escape, self._teleports), briefing.chart
        self._escape = briefing.chart and briefing.chart.escape
        self._teleports = teleports(briefing.rules)
        if before != (self._escape, self._teleports):
            self._goal, self._ahead, self._may_be_late = None, [], True
        if self._traffic:
            self._traffic.rebrief(briefing)

    @property
    def path(self) -> list[Point]:
        """The points that it means to head for, one after another."""
        return self._ahead[::-1]

    def toward(self, view: View, goal: Point) -> Point:
        """The point to head for in this turn. If the goal cannot be reached, it goes near to it."""
        if self._chart is None:
            return goal
        if self._teleports:
            return self._chart.reachable(goal)
        here = view.position
        if self._chart.forecast:
            goal = self._minding_water(view, goal)
        if goal != self._goal or not self._path_holds(here):
            self._goal, self._ahead = goal, self._plan(here, (float(goal[0]), float(goal[1])))[::-1]
        self._last_position, self._edition, ahead = here, self._chart.edition, self._ahead
        while len(ahead) > 1 and ahead[-1] == here:
            ahead.pop()
        return self._traffic.step(view, self.path) if self._traffic else ahead[-1]

    def _minding_water(self, view: View, goal: Point) -> Point:
        """From ground that is about to go under it first heads home, unless that is too late."""
        chart, here = self._chart, view.position
        assert chart and chart.forecast  # noqa: PT018
        was_held_up = self._traffic and here == self._last_position and self._is_homeward()
        if was_held_up or view.turn > self._last_turn + 1:  # the water may now get there first
            self._goal = None
        self._last_turn = view.turn
        is_in_danger = cell_of(goal) != self._ark and not chart.terrain.is_open(cell_of(here))
        can_escape = is_in_danger and chart.escape.moves_from(here) <= chart.forecast.turns_left
        return centre(self._ark) if can_escape else goal

    def _is_homeward(self) -> bool:
        return bool(self._ahead) and cell_of(self._ahead[0]) == self._ark

    def _path_holds(self, here: Point) -> bool:
        assert self._chart
        before, ahead = self._last_position, self._ahead
        is_on_it = dist(before, here) + dist(here, ahead[-1]) <= dist(before, ahead[-1]) + 1e-9
        if self._is_homeward():
            if self._is_lost:  # until it learns better
                is_news = self._edition != self._chart.edition or self._chart.km_home(here) < inf
                return is_on_it and not is_news
            return is_on_it  # it was planned over ground that has been seen
        if is_on_it and self._edition == self._chart.edition:
            return True
        return all(self._chart.is_clear(*leg) for leg in pairwise([here, *self.path]))

    def _plan(self, here: Point, goal: Point) -> list[Point]:
        chart = self._chart
        assert chart
        self._is_lost = chart.km_home(here) == inf
        if cell_of(goal) != self._ark and not chart.terrain.is_open(cell_of(here)):
            return [goal]  # the water has cut it off
        goal = chart.reachable(goal)
        if cell_of(goal) == cell_of(here):
            return [goal]
        if cell_of(goal) == self._ark:  # by the very route whose moves `Homing` counts
            return list(dict.fromkeys([*self._route_home(here), goal]))
        if chart.is_clear(here, goal):
            return [goal]
        cells = self._search(cell_of(here), cell_of(goal))
        if not len(cells):
            chart.rule_out_unreachable()
            return [here] if chart.reachable(goal) == goal else self._plan(here, goal)
        points = list(map(centre, bends(chart.terrain.open, here, cells).tolist()))
        if chart.is_clear([here, *points][-2], goal):
            points.pop()
        return [*points, goal]

    def _route_home(self, here: Point) -> list[Point]:
        """In a queue, and ahead of the water, it keeps to the very cells that were counted on."""
        chart = self._chart
        assert chart
        route = chart.route_home(here)
        can_hurry = not (self._traffic or chart.forecast)
        return chart.way_home.hurried(here, route) if self._may_be_late and can_hurry else route

    def _search(self, start: Cell, goal: Cell) -> Any:
        chart = self._chart
        assert chart
        self.searches += 1
        if self._method == "refine":
            return chart.quick_path(start, goal)
        if isinstance(self._method, str):
            return METHODS[self._method](chart.terrain, start, goal)[0]
        found: Any = self._method(chart.terrain, start, goal)
        cells: Any = getattr(found, "cells", [] if found is None else found)
        cells = [chart.terrain.checked_cell("the path", cell) for cell in cells]
        if cells and cells[0] != start:
            cells.insert(0, start)
        for one, other in pairwise(cells):
            if not chart.is_clear(centre(one), centre(other)):
                raise InputError("the path", f"has no clear step from {one} to {other}")
        if cells and cells[-1] != goal:
            raise InputError("the path", f"must end at {goal}, not at {shown(cells[-1])}")
        return np.array(cells, np.int64)
