"""The way that a thing has come, as the points of a `Lines`."""

import numpy as np
from numpy.typing import NDArray

from noah_mesa.core.scene import Board


def broken_at_jumps(points: NDArray[np.floating], board: Board) -> NDArray[np.floating]:
    """A trail breaks off wherever its thing cannot have come by a straight line.

    It may have jumped, have gone round the edge of a torus, or have gone round a wall.
    """
    points = points.astype("<f4")
    starts, ways = points[:-1], np.diff(points, axis=0)
    lengths = np.nan_to_num(np.abs(ways).max(axis=1, initial=0))
    breaks = lengths > max(1.5, max(board.size) / 4)
    if board.backdrop and len(ways):
        kinds = board.backdrop.kinds if board.backdrop.y_down else board.backdrop.kinds[:, ::-1]
        shares = np.linspace(0, 1, int(min(400, 2 * lengths[~breaks].max(initial=0))) + 2)[1:-1]
        along = np.nan_to_num(starts[:, None] + ways[:, None] * shares[:, None])
        x, y = np.clip(np.round(along), 0, np.subtract(kinds.shape, 1)).astype(int).T
        breaks |= (lengths > 0) & (kinds[x, y] == len(board.backdrop.looks) - 1).any(axis=0)
    return np.insert(points, np.flatnonzero(breaks) + 1, np.nan, axis=0)
