"""With blocking and a shared mind, each helper reserves the cells of its next moves."""

from noah_mesa.agents.geometry import Cell, Point, cell_of, walk
from noah_mesa.agents.observation import Briefing, View

_RESERVED_MOVES = 8
# How firm a reservation is.
OUTWARD, HOMEWARD, _STANDING = range(3)


class Reservations:
    """One helper's entries in the table that the team shares."""

    def __init__(self, briefing: Briefing) -> None:
        assert briefing.chart and briefing.chart.reservations is not None  # noqa: PT018
        self._table, self._id, self._rules = (
            briefing.chart.reservations,
            briefing.id,
            briefing.rules,
        )
        # It may have some already, if the rules have changed.
        self._reserved = [cell for cell, (who, _, _) in self._table.items() if who == self._id]

    def binding(self, view: View, rank: int) -> set[Cell]:
        """The cells to keep off. One who heads home minds only those on which others stand."""
        held = {cell: one for cell, one in self._table.items() if one[1] >= view.turn}
        least = _STANDING if rank == HOMEWARD else OUTWARD
        cells = {cell for cell, (who, _, firm) in held.items() if who != self._id and firm >= least}
        told = {who for who, _, _ in held.values()}
        return cells | {cell_of(other.position) for other in view.shared if other.id not in told}

    def renew(self, view: View, landing: Point, path: list[Point], rank: int) -> None:
        """The cell where this move ends, and those ahead that no firmer reservation holds."""
        table, spots = self._table, [landing]
        for cell in self._reserved:
            if cell in table and table[cell][0] == self._id:
                del table[cell]
        for _ in range(_RESERVED_MOVES):
            path = path[1:] if spots[-1] == path[0] and path[1:] else path
            spots.append(walk(spots[-1], path[0], self._rules.speed, self._rules.map_size))
        self._reserved = list(dict.fromkeys(map(cell_of, spots)))
        for place, cell in enumerate(self._reserved):
            _, until, firm = table.get(cell, (0, -1, 0))
            if not place or until < view.turn or firm < rank:
                table[cell] = self._id, view.turn + 1, rank if place else _STANDING
