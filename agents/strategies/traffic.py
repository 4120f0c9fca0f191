"""How a search unit gets past other helpers, where `blocking` lets a cell hold only one."""

from cmath import rect
from collections.abc import Container
from math import pi

from agents.geometry import Cell, Point, cell_of, walk
from agents.observation import Briefing, View

_RESERVED_MOVES = 4
_LONGEST_RETREAT = 32  # moves
# To the right first, so that two who meet head on do not step the same way.
_ASIDE = [-pi / 4, -pi / 2, pi / 4, pi / 2]
_BACK = [pi, -3 * pi / 4, 3 * pi / 4]


class Traffic:
    """Steps aside if the next cell is taken. Where there is no room, it waits or backs away.

    Alone, a helper knows only where the others stood when it looked. With a shared mind each
    reserves the cells of its next moves, and the others keep off those.
    """

    def __init__(self, briefing: Briefing) -> None:
        assert briefing.chart
        self._chart, self._rules, self._rng = briefing.chart, briefing.rules, briefing.rng
        self._id, self._ark = briefing.id, briefing.ark
        self._reserved: list[Cell] = []
        self._retreat = 0  # the moves for which it still backs away
        self._patience = 1.0  # the longest next retreat. It doubles for as long as they fail

    def step(self, view: View, path: list[Point]) -> Point:
        """The next point of the path, or another to head for in this turn."""
        here, taken = view.position, self._taken(view)
        ahead = self._landing(here, path[0])
        if not self._retreat and cell_of(ahead) not in taken:
            self._patience = max(1.0, 0.95 * self._patience)
            self._reserve(view, path, taken)
            return path[0]
        step = None if self._retreat else self._free_step(here, ahead, _ASIDE, taken)
        if step is None and not self._retreat and self._rng.random() < 0.5:
            self._retreat = self._rng.randint(1, int(self._patience))
            self._patience = min(2 * self._patience, _LONGEST_RETREAT)
        if self._retreat:
            self._retreat -= 1
            step = self._free_step(here, ahead, [*_BACK, *_ASIDE], taken)
        self._reserve(view, [step or here], taken)
        return step or here

    def _taken(self, view: View) -> set[Cell]:
        table = self._chart.reservations
        if table is None:
            cells = {cell_of(other.position) for other in view.people}
        else:
            cells = {c for c, (who, turn) in table.items() if who != self._id and turn >= view.turn}
            told = {who for who, turn in table.values() if turn >= view.turn}
            cells.update(cell_of(other.position) for other in view.shared if other.id not in told)
        return cells - {self._ark, cell_of(view.position)}

    def _reserve(self, view: View, path: list[Point], taken: Container[Cell]) -> None:
        """The cell where this move ends, and those of the next moves as far as they are free."""
        if (table := self._chart.reservations) is None:
            return
        for cell in self._reserved:
            if table.get(cell, (None,))[0] == self._id:
                del table[cell]
        self._reserved, at, points = [], view.position, path[:_RESERVED_MOVES]
        for _ in range(_RESERVED_MOVES):
            if cell_of(at := self._landing(at, points[0])) in taken:
                break
            self._reserved.append(cell_of(at))
            points = points[1:] if at == points[0] and points[1:] else points
        table |= dict.fromkeys(self._reserved, (self._id, view.turn + 1))

    def _free_step(
        self, here: Point, ahead: Point, angles: list[float], taken: Container[Cell]
    ) -> Point | None:
        heading = complex(*ahead) - complex(*here)
        for angle in angles if heading else ():
            end = complex(*here) + heading * rect(self._rules.speed / abs(heading), angle)
            step = end.real, end.imag
            if cell_of(step) not in taken and self._chart.is_clear(here, step):
                return step
        return None

    def _landing(self, start: Point, goal: Point) -> Point:
        return walk(start, goal, self._rules.speed, self._rules.map_size)
