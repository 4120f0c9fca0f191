"""What a person knows of rising water: when each cell goes under, and how high it is now."""

from math import ceil

import numpy as np
from noah_mesa.agents.compiler import Array
from noah_mesa.agents.geometry import Cell
from noah_mesa.agents.observation import Briefing
from noah_mesa.agents.strategies.jumps import teleports
from noah_mesa.agents.strategies.margin import RISK, first_deadline, spare_moves, sure_moves
from noah_mesa.agents.terrain.terrain import Terrain, joined_to, read_only

LEVELS = 25  # the water rises from 0 to this
HIGH = 255  # the level of a cell that stays dry


def rises(rain_warning: int) -> list[int]:
    """After how many turns of rain it reaches each level: from a tenth of them to nine tenths."""
    return [ceil(rain_warning * (level + 2) / (LEVELS + 5)) for level in range(1, LEVELS + 1)]


class Forecast:
    """A strategy has it as `briefing.chart.forecast`. Nobody is told when the rain will begin."""

    def __init__(self, levels: Array, briefing: Briefing) -> None:
        self._levels, self._ark, self._deadline = levels, briefing.ark, first_deadline(briefing)
        # The water keeps to its timetable, even if the warning is changed in mid-game.
        self._rising = briefing.first_warning or briefing.rules.rain_warning
        self._rises = rises(self._rising)
        self._grounds: dict[tuple[int, bool], Terrain] = {}  # the latest, which all copies share
        self._go_by(briefing)
        #: How high the water is now, and the level up to which a path should keep off the ground.
        self.level = self.unsafe_level = 0
        #: The turns that are sure to come, and the most moves that a way home may now need.
        self.turns_left = self.most_moves = self._deadline

    def rebrief(self, briefing: Briefing) -> None:
        """A faster helper can use ground again that a slower one had to give up."""
        before = self.terms
        self._go_by(briefing)
        if self.terms != before:
            self.unsafe_level = 0
            self._reckon(self.turns_left)

    def _go_by(self, briefing: Briefing) -> None:
        rules = briefing.rules
        self._warning, self._stumble = rules.rain_warning, getattr(rules, "stumble_probability", 0)
        self._spare, self._leaving = spare_moves(briefing), ceil(0.71 / rules.speed) + 2
        self._moves = [
            ceil((1 - self._stumble) * (self._rising - turn)) + self._leaving
            for turn in self._rises
        ]
        #: Whether ground behind the water is out of reach.
        self.cuts_off = not teleports(rules)
        #: All of the rules that decides which ground is safe.
        self.terms = rules.speed, self._stumble, self._spare, self.cuts_off

    @property
    def levels(self) -> Array:
        """For each cell, the level at which it goes under, or HIGH."""
        return read_only(self._levels)

    def turns_dry(self, cell: Cell) -> int | None:
        """For how many turns of rain the cell stays dry, or None if it does until the flood."""
        level = self._levels.item(cell)
        return None if level == HIGH else self._rises[level - 1]

    def least_moves(self) -> Array:
        """For each cell, the moves that must be left for a walker to get off it in time."""
        by_level = np.zeros(HIGH + 1, np.int32)
        by_level[1 : LEVELS + 1] = self._moves
        table: Array = by_level[self._levels]
        return table

    def watch(self, turn: int, is_raining: bool) -> None:
        """One who has missed the start of the rain takes it to have come as early as it could."""
        if not is_raining:
            self._deadline = max(self._deadline, turn + 1 + self._warning)
        if (left := self._deadline - turn) != self.turns_left or not turn:
            self._reckon(left)

    def _reckon(self, left: int) -> None:
        moves = sure_moves(max(0, left), self._stumble, RISK) if self._stumble else left
        self.turns_left, self.most_moves = left, moves + 1 - self._spare
        self.level = sum(rise <= self._rising - left for rise in self._rises)
        # A helper should be off a cell before `Homing` has to call it away.
        unsafe = sum(least + 2 * self._leaving > self.most_moves for least in self._moves)
        self.unsafe_level = max(self.unsafe_level, unsafe, self.level)

    def safe_part(self, land: Terrain) -> Terrain:
        """The open cells that are above the unsafe level, and joined to the Ark by such cells."""
        if (key := (self.unsafe_level, self.cuts_off)) not in self._grounds:
            cells = land.open & (self._levels > self.unsafe_level)
            cells = joined_to(self._ark, cells) if self.cuts_off else cells
            self._grounds.clear()
            self._grounds[key] = Terrain(cells, land.name, land.y_down)
        return self._grounds[key]
