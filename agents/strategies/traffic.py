"""How a search unit gets past other helpers, where `blocking` lets a cell hold only one."""

from cmath import rect
from collections.abc import Container
from math import pi

from noah_mesa.agents.geometry import Cell, Point, cell_of, walk
from noah_mesa.agents.observation import Briefing, View

_RESERVED_MOVES = 8
_LONGEST_RETREAT = 16  # moves
# To the right first, so that two who meet head on do not step the same way.
_ASIDE = [-pi / 4, -pi / 2, pi / 4, pi / 2]
# How firm a reservation is.
_OUTWARD, _HOMEWARD, _STANDING = range(3)


class Traffic:
    """Steps aside if the next cell is taken. Where there is no room, one who heads out gives way.

    Alone, a helper knows only where the others stood when it looked. With a shared mind each
    reserves the cells of its next moves, and the others keep off those.
    """

    def __init__(self, briefing: Briefing) -> None:
        assert briefing.chart
        self._chart, self._rules, self._rng = briefing.chart, briefing.rules, briefing.rng
        self._id, self._ark = briefing.id, briefing.ark
        self._reserved: list[Cell] = []
        self._retreat = 0  # the moves for which it still backs toward the Ark
        self._patience = 1.0  # the longest next retreat. It doubles for as long as they fail

    def step(self, view: View, path: list[Point]) -> Point:
        """The next point of the path, or another to head for in this turn."""
        here, rank = view.position, _HOMEWARD if cell_of(path[-1]) == self._ark else _OUTWARD
        if self._retreat and rank == _OUTWARD and (route := self._chart.route_home(here)):
            self._retreat, path, rank = self._retreat - 1, route, _HOMEWARD
        taken = self._taken(view, rank)
        if cell_of(self._landing(here, path[0])) not in taken:
            self._patience = max(1.0, 0.95 * self._patience)
        elif aside := self._aside(here, path[0], taken):
            path = [aside]
        else:
            if rank == _OUTWARD and self._rng.random() < 0.5:  # or it waits, as in a queue
                self._retreat = self._rng.randint(1, int(self._patience))
                self._patience = min(2 * self._patience, _LONGEST_RETREAT)
            self._reserve(view, [here], path, rank)
            return here
        self._reserve(view, [self._landing(here, path[0])], path, rank)
        return path[0]

    def _taken(self, view: View, rank: int) -> set[Cell]:
        if (table := self._chart.reservations) is None:
            cells = {cell_of(other.position) for other in view.people}
        else:
            held = {cell: one for cell, one in table.items() if one[1] >= view.turn}
            binding = _STANDING if rank == _HOMEWARD else _OUTWARD
            cells = {c for c, (who, _, firm) in held.items() if who != self._id and firm >= binding}
            told = {who for who, _, _ in held.values()}
            cells.update(cell_of(other.position) for other in view.shared if other.id not in told)
        return cells - {self._ark, cell_of(view.position)}

    def _reserve(self, view: View, spots: list[Point], path: list[Point], rank: int) -> None:
        """The cell where this move ends, and those ahead that no firmer reservation holds."""
        if (table := self._chart.reservations) is None:
            return
        for cell in self._reserved:
            if cell in table and table[cell][0] == self._id:
                del table[cell]
        for _ in range(_RESERVED_MOVES):
            path = path[1:] if spots[-1] == path[0] and path[1:] else path
            spots.append(self._landing(spots[-1], path[0]))
        self._reserved = list(dict.fromkeys(map(cell_of, spots)))
        for place, cell in enumerate(self._reserved):
            _, until, firm = table.get(cell, (0, -1, 0))
            if not place or until < view.turn or firm < rank:
                table[cell] = self._id, view.turn + 1, rank if place else _STANDING

    def _aside(self, here: Point, goal: Point, taken: Container[Cell]) -> Point | None:
        heading = complex(*goal) - complex(*here)
        for angle in _ASIDE:
            end = complex(*here) + heading * rect(self._rules.speed / abs(heading), angle)
            step = end.real, end.imag
            if cell_of(step) not in taken and self._chart.is_clear(here, step):
                return step
        return None

    def _landing(self, start: Point, goal: Point) -> Point:
        return walk(start, goal, self._rules.speed, self._rules.map_size)
