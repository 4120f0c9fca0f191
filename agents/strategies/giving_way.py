"""When and where a helper clears the way for others, under the rule `blocking`."""

from collections import deque
from collections.abc import Container
from math import dist
from random import Random
from typing import TYPE_CHECKING

from noah_mesa.agents.geometry import Cell, cell_of
from noah_mesa.agents.observation import Briefing, View
from noah_mesa.agents.strategies.margin import is_blind, moves_a_cell, queue_moves

if TYPE_CHECKING:
    from noah_mesa.agents.terrain.chart import Chart

_BESIDE = 2.5  # km
_JOSTLED_OVER = 4  # cells, among which a helper may step to and fro without getting anywhere


class Standstill:
    """Notices that a helper reaches no new cell in the time that it takes to cross one."""

    def __init__(self, briefing: Briefing) -> None:
        self._ark, self._since = briefing.ark, 0
        self._recent: deque[Cell] = deque(maxlen=_JOSTLED_OVER)
        self.rebrief(briefing)

    def rebrief(self, briefing: Briefing) -> None:
        self._crossing = moves_a_cell(briefing.rules.speed / 2**0.5) + 1

    def turns(self, view: View) -> int:
        """By how many turns. Ask in each turn."""
        if (cell := cell_of(view.position)) == self._ark:
            self._recent.clear()
        if cell not in self._recent:
            self._recent.append(cell)
            self._since = view.turn
        return view.turn - self._since - self._crossing


class GivingWay:
    """One who has time to spare may stand in the way of one who has none.

    That one may know a longer way home, or have rising water behind it. So in the rain, a helper
    who stands still beside another heads home for as long as a whole queue takes to pass.
    """

    def __init__(self, briefing: Briefing) -> None:
        self._standstill, self._ark, self._until = Standstill(briefing), briefing.ark, 0
        self.rebrief(briefing)

    def rebrief(self, briefing: Briefing) -> None:
        self._standstill.rebrief(briefing)
        self._is_blind, self._turns = is_blind(briefing.rules), queue_moves(briefing)

    def is_due(self, view: View) -> bool:
        is_still = self._standstill.turns(view) > 0
        if not view.raining:
            return False
        if cell_of(view.position) == self._ark:  # it does not walk out into a queue
            return view.turn < self._until or self._has_company(view)
        if is_still and (self._is_blind or self._has_company(view)):
            self._until = view.turn + self._turns
        return view.turn < self._until

    def _has_company(self, view: View) -> bool:
        others = (one.position for one in view.people if cell_of(one.position) != self._ark)
        return any(dist(view.position, other) <= _BESIDE for other in others)


def passing_place(
    chart: "Chart", start: Cell, taken: Container[Cell], rng: Random, within: float, hopes: bool
) -> list[Cell]:
    """The way to the nearest fork, and one cell into a branch. It is empty if that is too far.

    One who `hopes` takes unseen cells to be open.
    """
    kinds = (True, None) if hopes else (True,)
    ways, seen = deque([[start]]), {start}
    while ways and len(way := ways.popleft()) <= within + 1:
        x, y = way[-1]
        beside = (x - 1, y), (x, y - 1), (x, y + 1), (x + 1, y)
        free = [one for one in beside if chart.is_open(one) in kinds and one not in taken]
        if len(onward := [one for one in free if one not in seen]) > 1:
            return [*way, rng.choice(onward)]
        seen.update(onward)
        ways.extend([*way, one] for one in onward)
    return []
