"""How a search unit gets past other helpers, where `blocking` lets a cell hold only one."""

from cmath import rect
from collections.abc import Container
from itertools import product
from math import dist, pi

from noah_mesa.agents.geometry import Cell, Point, cell_of, centre, walk
from noah_mesa.agents.observation import Briefing, View
from noah_mesa.agents.strategies.giving_way import Standstill, passing_place
from noah_mesa.agents.strategies.margin import is_blind, moves_a_cell
from noah_mesa.agents.strategies.reservations import HOMEWARD, OUTWARD, Reservations

_LONGEST_RETREAT = 16  # cells
_LONGEST_WAIT = 3  # cells' worth of moves. A queue that stands still for longer is a jam
_NEARBY = 3  # km
_FARTHEST_STEP = 3  # km within which a fast helper looks for a free cell
# To the right first, so that two who meet head on do not step the same way.
_ASIDE = [-pi / 4, -pi / 2, pi / 4, pi / 2]


class Traffic:
    """One who heads out steps aside if the next cell is taken, and gives way if there is no room.

    One who heads home takes any free cell that is nearer to home, and else waits. The first of a
    queue can then always move on, so the queue cannot jam as long as all have the same chart.

    Alone, a helper knows only where the others stood when it looked, and which of its moves
    failed. With a shared mind it knows their `Reservations`.
    """

    def __init__(self, briefing: Briefing) -> None:
        self._ark, self._rng = briefing.ark, briefing.rng
        self._reservations: Reservations | None = None
        self._tried: tuple[int, Point, Cell] | None = None  # the last move: when, from where, to
        self._bumped: dict[Cell, int] = {}  # until when each is taken to hold someone unseen
        self._detour: Cell | None = None  # the cell that it is crossing to, off its path
        self._retreat = 0  # the moves for which it still gives way
        self._patience = 1.0  # the longest next retreat. It doubles for as long as they fail
        self._backing: list[Cell] = []  # its way to a passing place
        self._lingering = 0  # the turns that it will wait there
        self._standstill = Standstill(briefing)
        self._company: tuple[set[Cell], int] = set(), 0  # the cells of those nearby, and since when
        self.rebrief(briefing)

    def rebrief(self, briefing: Briefing) -> None:
        assert briefing.chart
        self._chart, self._rules = briefing.chart, briefing.rules
        self._pace = moves_a_cell(briefing.rules.speed)
        self._standstill.rebrief(briefing)
        if self._chart.reservations is None:
            self._reservations = None
        else:
            self._reservations = Reservations(briefing)

    def step(self, view: View, path: list[Point]) -> Point:
        """The next point of the path, or another to head for in this turn."""
        here, rank = view.position, HOMEWARD if cell_of(path[-1]) == self._ark else OUTWARD
        self._note_failure(view)
        if self._detour == cell_of(here):
            self._detour = None
        waited = self._standstill.turns(view)
        if rank == HOMEWARD:
            point = self._homeward(
                here, path[0], self._taken(view, rank), self._jammed(view, waited)
            )
        elif self._retreat and (route := self._chart.route_home(here)):
            self._retreat, path, rank = self._retreat - 1, route, HOMEWARD
            point = self._onward(here, route[0], self._taken(view, rank)) or here
        else:
            point = self._outward(view, path[0], self._taken(view, rank), waited)
        landing = self._landing(here, point)
        self._tried = view.turn, here, cell_of(landing)
        if self._reservations:
            self._reservations.renew(
                view, landing, path if point in (here, path[0]) else [point], rank
            )
        return point

    def _outward(self, view: View, goal: Point, taken: Container[Cell], waited: int) -> Point:
        here, self._detour, self._backing = view.position, None, []
        if self._is_free(here, goal, taken):
            self._patience = max(1.0, self._patience * 0.95 ** (1 / self._pace))
            return goal
        if waited <= _LONGEST_WAIT * self._pace and (aside := self._aside(here, goal, taken)):
            return aside
        may_retreat = waited > 1 or not view.raining  # in the rain, `Homing` decides first
        if may_retreat and self._rng.random() < 0.5:  # or it waits, as in a queue
            self._retreat = self._pace * self._rng.randint(1, int(self._patience))
            self._patience = min(2 * self._patience, _LONGEST_RETREAT)
        return here

    def _homeward(self, here: Point, goal: Point, taken: Container[Cell], jammed: int) -> Point:
        self._retreat = 0
        if point := self._backward(here, taken):
            return point
        if point := self._onward(here, goal, taken):
            return point
        # Without a common chart, the ways home of two helpers may run against each other.
        # The nearer one is to a passing place, the sooner it backs into that.
        cells_waited = jammed / self._pace - _LONGEST_WAIT
        if cells_waited > 0 and not self._chart.is_complete and self._rng.random() < 0.5:
            way = self._to_passing_place(here, taken, cells_waited)
            self._backing, self._lingering = way, (_LONGEST_WAIT + len(way)) * (self._pace + 1)
        return here if self._reservations else goal  # the cell may be free when its turn comes

    def _jammed(self, view: View, waited: int) -> int:
        """For how many of those turns all whom it sees nearby have kept to their cells too."""
        near = (one.position for one in view.people if dist(one.position, view.position) < _NEARBY)
        if (cells := set(map(cell_of, near))) != self._company[0]:
            self._company = cells, view.turn
        return min(waited, view.turn - self._company[1])

    def _onward(self, here: Point, goal: Point, taken: Container[Cell]) -> Point | None:
        """Along the way home, or else to the free cell that is nearest to home."""
        if not self._detour and self._is_free(here, goal, taken):
            return goal
        moves, cell = self._chart.escape, cell_of(here)
        cells = [one for one in self._free_cells(here, taken) if self._is_passable(here, one)]
        nearer = [one for one in cells if moves.km_from(one) < moves.km_from(cell)]
        if self._detour not in nearer:  # a slow helper needs several moves to get there
            self._detour = min(nearer, key=moves.km_from, default=None)
        return self._detour and centre(self._detour)

    def _backward(self, here: Point, taken: Container[Cell]) -> Point | None:
        """Along the way to a passing place, where it waits for the other to go by."""
        way = self._backing
        if way == [cell_of(here)] and self._lingering:
            self._lingering -= 1
            return here
        if way and way[0] == cell_of(here):
            del way[0]
        if way and self._chart.is_open(way[-1]) is False:  # it had not seen that cell
            way[:] = self._to_passing_place(here, taken, _LONGEST_RETREAT)
        if way and (way[0] in taken or not self._chart.is_clear(here, centre(way[0]))):
            way.clear()
        return centre(way[0]) if way else None

    def _to_passing_place(self, here: Point, taken: Container[Cell], within: float) -> list[Cell]:
        hopes = self._rules.sight < 1  # then it knows no ground beside its own track
        return passing_place(self._chart, cell_of(here), taken, self._rng, within, hopes)[1:]

    def _free_cells(self, here: Point, taken: Container[Cell]) -> list[Cell]:
        """Those beside its own, or within one move."""
        own, reach = cell_of(here), min(max(self._rules.speed, 1.5), _FARTHEST_STEP)
        xs, ys = (range(at - int(reach), at + int(reach) + 1) for at in own)
        cells = (one for one in product(xs, ys) if 0 < dist(one, own) <= reach and one not in taken)
        return [one for one in cells if self._is_free(here, centre(one), taken)]

    def _is_passable(self, here: Point, cell: Cell) -> bool:
        moves = forecast.most_moves if (forecast := self._chart.forecast) else 0
        return self._chart.escape.leads(here, [centre(cell)], moves)

    def _note_failure(self, view: View) -> None:
        """It may have run into someone whom it cannot see, or who got there first."""
        turn, start, cell = self._tried or (0, None, self._ark)
        has_failed = (turn + 1, start) == (view.turn, view.position)
        self._bumped = {one: until for one, until in self._bumped.items() if until > view.turn}
        if has_failed and is_blind(self._rules):
            self._bumped[cell] = view.turn + self._rng.randint(1, 4)

    def _taken(self, view: View, rank: int) -> set[Cell]:
        if self._reservations:
            cells = self._reservations.binding(view, rank)
        else:
            cells = {*self._bumped, *(cell_of(other.position) for other in view.people)}
        return cells - {self._ark, cell_of(view.position)}

    def _aside(self, here: Point, goal: Point, taken: Container[Cell]) -> Point | None:
        heading = complex(*goal) - complex(*here)
        for angle in _ASIDE:
            end = complex(*here) + heading * rect(self._rules.speed / abs(heading), angle)
            step = end.real, end.imag
            if cell_of(step) not in taken and self._chart.is_clear(here, step):
                return step
        return None

    def _is_free(self, here: Point, goal: Point, taken: Container[Cell]) -> bool:
        return cell_of(self._landing(here, goal)) not in taken

    def _landing(self, start: Point, goal: Point) -> Point:
        return walk(start, goal, self._rules.speed, self._rules.map_size)
