"""`wall_follower`: search by the right-hand rule. After HOG2's unit of that kind."""

from math import cos, sin, tau

from noah_mesa.agents.geometry import Cell, Point, cell_of, centre
from noah_mesa.agents.observation import Briefing, View
from noah_mesa.agents.strategies.greedy import Greedy


class WallFollower(Greedy):
    """Chases as `greedy` does. Otherwise it walks to a wall, and keeps that on its right.

    A wall is a blocked cell, or the edge of the map. Beside a lake it walks round and round.

    Args:
        briefing: What the person knows from the start.
    """

    def __init__(self, briefing: Briefing) -> None:
        super().__init__(briefing)
        self.facing = 1, 0
        self.bearing = tau * briefing.id / briefing.helpers  # until it meets a wall
        self.on_wall_at: Cell | None = None  # the cell to which the rule last sent it
        self.went_to: Cell | None = briefing.ark

    def next_goal(self, view: View) -> Point:
        here = cell_of(view.position)
        if here != self.went_to:  # it has chased an animal, or turned for home
            self.bearing = self.briefing.rng.uniform(0, tau)
        if here != self.on_wall_at:
            self.facing = round(cos(self.bearing)), round(sin(self.bearing))
            if all(self.facing):  # it steps along one axis at a time
                along_x = self.briefing.rng.random() < cos(self.bearing) ** 2
                self.facing = (self.facing[0], 0) if along_x else (0, self.facing[1])
            if self.is_open(here, self.facing):
                self.went_to = here[0] + self.facing[0], here[1] + self.facing[1]
                return centre(self.went_to)
            self.facing = self.turned(self.facing, -1)  # now the wall is on its right
        for quarters in (1, 0, -1, 2):  # right, straight on, left, back
            if self.is_open(here, way := self.turned(self.facing, quarters)):
                self.facing = way
                self.on_wall_at = self.went_to = here[0] + way[0], here[1] + way[1]
                return centre(self.went_to)
        return view.position

    def is_open(self, cell: Cell, way: Cell) -> bool:
        x, y = cell[0] + way[0], cell[1] + way[1]
        if chart := self.briefing.chart:
            return chart.is_open((x, y)) is not False
        return 0 <= x < self.briefing.rules.map_size and 0 <= y < self.briefing.rules.map_size

    def turned(self, way: Cell, quarters: int) -> Cell:
        """By so many quarter turns to the right, as the map is drawn."""
        chart, (dx, dy) = self.briefing.chart, way
        for _ in range((-quarters if chart and chart.terrain.y_down else quarters) % 4):
            dx, dy = dy, -dx
        return dx, dy
