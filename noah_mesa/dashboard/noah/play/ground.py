"""Which ground has been searched, and since when."""

from math import ceil

import numpy as np

from noah_mesa.agents.compiler import Array, loop
from noah_mesa.model.rules import Rules

_MOST_PATCHES = 1000  # along an edge; on a larger map a patch is several cells
_NEVER = np.iinfo(np.int32).max


class Ground:
    def __init__(self, rules: Rules) -> None:
        self.patch = ceil(rules.map_size / _MOST_PATCHES)
        self.side = ceil(rules.map_size / self.patch)
        self._first_seen = np.full((self.side, self.side), _NEVER, np.int32)  # by y, then x

    def look_from(self, positions: Array, sight: float, turn: int) -> None:
        _mark(self._first_seen, positions / self.patch, sight / self.patch, turn)

    def searched_before(self, turn: int) -> Array:
        return self._first_seen < turn


@loop
def _mark(first_seen: Array, positions: Array, sight: float, turn: int) -> None:
    """A patch is seen if any point of it is in sight, as the rules say of cells."""
    last = len(first_seen) - 1
    for person in range(len(positions)):
        x, y = positions[person, 0], positions[person, 1]
        if person and x == positions[person - 1, 0] and y == positions[person - 1, 1]:
            continue  # as when the team waits on the Ark
        for row in range(max(0, int(y - sight) - 1), min(last, int(y + sight)) + 1):
            dy = max(row - y, 0.0, y - row - 1)
            for column in range(max(0, int(x - sight) - 1), min(last, int(x + sight)) + 1):
                dx = max(column - x, 0.0, x - column - 1)
                seen = dx * dx + dy * dy <= sight * sight
                patch = np.uint64(row), np.uint64(column)  # as `_index` in compiled.py
                first_seen[patch] = min(first_seen[patch], turn if seen else _NEVER)
