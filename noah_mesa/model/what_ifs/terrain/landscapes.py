"""Landscapes drawn from the seed. Each function gives true for an open cell, as `open[x, y]`.

Shapes are measured in widths of the map, so a landscape looks alike at any size.
"""

from collections.abc import Callable
from itertools import product

import numpy as np
from numpy.random import Generator
from scipy.ndimage import distance_transform_edt
from scipy.sparse.csgraph import minimum_spanning_tree
from scipy.spatial.distance import cdist

from noah_mesa.agents.compiler import Array, loop
from noah_mesa.agents.geometry import Cell
from noah_mesa.agents.terrain.forecast import HIGH, LEVELS
from noah_mesa.agents.terrain.terrain import HABITATS, Terrain

_SKETCH = 160  # points along an edge. Heights are worked out there, and then enlarged
_ALONG = (np.arange(_SKETCH) + 0.5) / _SKETCH
_SLOPES = {"lakes": 1, "islands": 1, "mountains": -1}  # of the ground, away from an obstacle


def landscape(name: str, size: int, roughness: float, ark: Cell, rng: Generator) -> Terrain:
    """The Ark stands in a clearing, which is joined to the largest open area."""
    ground = _LANDSCAPES[name](size, roughness, rng)
    _clear(ground, ark, ark, size / 80)
    terrain = Terrain(ground, name, y_down=False)
    if (shore := terrain.on_mainland(ark)) == ark:
        return terrain
    _clear(ground, ark, shore, size / 200)
    return Terrain(ground, name, y_down=False)


def habitats(size: int, rng: Generator) -> Array:
    """The number of each cell's habitat: bands of equal area, from the driest to the wettest."""
    wetness = _noise(rng, 5)
    shares = np.arange(1, len(HABITATS)) / len(HABITATS)
    kinds: Array = _bands(wetness, size, np.quantile(wetness, shares))
    return kinds


def water_levels(land: Terrain, name: str, share: float, ark: Cell, rng: Generator) -> Array:
    """The level at which each cell goes under. Each has an equal part of this share of the land."""
    size, height = land.width, _noise(rng, 6)
    sampled = (_ALONG * size).astype(int)
    is_open = land.open[np.ix_(sampled, sampled)]
    if name in _SLOPES and not is_open.all():
        inland = distance_transform_edt(is_open)
        height += _SLOPES[name] * inland / (inland.std() or 1)
    across, along = ((_ALONG - (at + 0.5) / size) ** 2 for at in ark)
    height += 3 * height.std() * np.exp(-np.add.outer(across, along) / 0.1**2)  # the Ark's hill

    xs, ys = (((at + 0.5) * _SKETCH / size).astype(int) for at in land.open.nonzero())
    shores = np.quantile(height[xs, ys], share * np.arange(1, LEVELS + 1) / LEVELS)
    levels: Array = _bands(height, size, shores) + np.uint8(1)
    levels[levels > LEVELS] = levels[ark] = HIGH
    return levels


def _plain(size: int, roughness: float, rng: Generator) -> Array:
    return np.ones((size, size), bool)


def _lakes(size: int, roughness: float, rng: Generator) -> Array:
    """Water covers the lowest ground: up to two fifths of the map."""
    return _above(_noise(rng, 8), size, 0.4 * roughness)


def _islands(size: int, roughness: float, rng: Generator) -> Array:
    """With more roughness the sea is wider, and fewer bridges cross it."""
    middles = _scattered(rng, 3)
    nearest, inland = _regions(middles, rng)
    from_edge = np.minimum(_ALONG, 1 - _ALONG)
    shore = np.minimum.outer(from_edge, from_edge)
    height = np.minimum(inland, shore) - 1.2 * nearest**2 + 0.014 * _noise(rng, 12)
    ground = _above(height, size, 0.15 + 0.45 * roughness)
    for one, other in _links(middles, 0.9 - 0.8 * roughness, rng):
        _clear(ground, middles[one] * size, middles[other] * size, size / 160)
    return ground


def _mountains(size: int, roughness: float, rng: Generator) -> Array:
    """Ranges part the valleys. With more roughness they are broader, and have fewer passes."""
    middles = _scattered(rng, 5)
    height = _regions(middles, rng)[1] + 0.006 * _noise(rng, 16)
    ground = _above(height, size, 0.35 * roughness)
    for one, other in _links(middles, 1 - 0.8 * roughness, rng):
        _clear(ground, middles[one] * size, middles[other] * size, size / 120)
    return ground


def _maze(size: int, roughness: float, rng: Generator) -> Array:
    """With more roughness it has more rooms, and fewer ways round."""
    rooms = max(1, min(round(3 + 13 * roughness), size // 3))  # along an edge
    middles = _squares(rooms)
    wall, starts = max(1, size // 80), np.arange(rooms + 1) * size // rooms
    is_floor = np.ones(size, bool)
    for start in starts[1:-1]:
        is_floor[start : start + wall] = False
    ground = np.outer(is_floor, is_floor)
    for one, other in _links(middles, 0.25 - 0.2 * roughness, rng):
        (left, low), (right, high) = middles[one], middles[other] + 1
        ground[
            starts[left] + wall * (left > 0) : starts[right],
            starts[low] + wall * (low > 0) : starts[high],
        ] = True
    for x, y in product(starts[1:-1], repeat=2):  # a post from which no wall leads
        around = ground[x - 1 : x + wall + 1, y - 1 : y + wall + 1]
        around |= np.count_nonzero(~around) == wall**2
    return ground


_LANDSCAPES: dict[str, Callable[[int, float, Generator], Array]] = {
    "plain": _plain,
    "lakes": _lakes,
    "islands": _islands,
    "mountains": _mountains,
    "maze": _maze,
}


def _noise(rng: Generator, hills: int) -> Array:
    """Smooth chance, with about so many hills along an edge and smaller ones on their sides."""
    total = np.zeros((_SKETCH, _SKETCH))
    for octave in range(4):
        count = min(hills * 2**octave, _SKETCH // 3)
        bells = np.exp(-(np.subtract.outer(_ALONG * count, np.arange(-1, count + 2)) ** 2) * 1.5)
        # Not with @, whose threads would compete with the other games of a sweep.
        rows = np.einsum("xi,ij->xj", bells, rng.standard_normal((count + 3, count + 3)))
        total += np.einsum("xj,yj->xy", rows, bells) / 2.2**octave
    noise: Array = total / total.std()
    return noise


def _above(height: Array, size: int, blocked: float) -> Array:
    """A map on which the lowest ground, this share of it, is blocked."""
    ground: Array = _bands(height, size, np.quantile(height, [blocked]) - 1e-9).view(bool)
    return ground


@loop
def _bands(sketch: Array, size: int, levels: Array) -> Array:
    """How many levels each cell lies above. The sketch is enlarged by straight lines."""
    rows, bands = np.empty((_SKETCH, size)), np.zeros((size, size), np.uint8)
    for y in range(size):
        before, share = _between(y, size)
        for x in range(_SKETCH):
            rows[x, y] = sketch[x, before] + (sketch[x, before + 1] - sketch[x, before]) * share
    for x in range(size):
        before, share = _between(x, size)
        low, high, column = rows[before], rows[before + 1], bands[x]
        for level in levels:
            for y in range(size):
                column[y] += low[y] + (high[y] - low[y]) * share > level
    return bands


@loop
def _between(cell: int, size: int) -> tuple[int, float]:
    """The point of the sketch before a cell, and the share of the way to the next."""
    at = min(max((cell + 0.5) / size * _SKETCH - 0.5, 0.0), _SKETCH - 1.001)
    return int(at), at % 1


def _squares(across: int) -> Array:
    """The column and the row of each square of a grid."""
    return np.array(list(product(range(across), repeat=2)))


def _scattered(rng: Generator, across: int) -> Array:
    """A point near the middle of each square of a grid."""
    squares = _squares(across)
    points: Array = (squares + rng.uniform(0.25, 0.75, squares.shape)) / across
    return points


def _regions(middles: Array, rng: Generator) -> tuple[Array, Array]:
    """Each place belongs to the nearest middle. Gives how far that is, and how far the border."""
    warp = 0.022 * _noise(rng, 6)
    x, y = _ALONG[:, None] + warp, _ALONG + warp.T[::-1]
    apart = np.sort(cdist(np.column_stack([x.ravel(), y.ravel()]), middles))
    nearest, second = apart[:, :2].T.reshape(2, _SKETCH, _SKETCH)
    return nearest, (second - nearest) / 2


def _links(middles: Array, spare: float, rng: Generator) -> list[tuple[int, int]]:
    """Between neighbours on a square grid: enough to join all, and a `spare` share of the rest."""
    squares = _squares(round(len(middles) ** 0.5))
    are_beside = np.triu(cdist(squares, squares) == 1)
    tree = minimum_spanning_tree(are_beside * rng.uniform(1, 2, are_beside.shape)).toarray() > 0
    linked = are_beside & (tree | tree.T | (rng.random(are_beside.shape) < spare))
    return [(one, other) for one, other in np.argwhere(linked).tolist()]


def _clear(ground: Array, start: Array | Cell, end: Array | Cell, km: float) -> None:
    """Open the cells within so many km of a line. A walker always fits through."""
    km, ends = max(km, 0.75), np.array([start, end], float)
    low = np.clip(ends.min(axis=0) - km, 0, None).astype(int)
    high = np.clip(ends.max(axis=0) + km + 1, None, len(ground)).astype(int)
    x, y = np.ogrid[low[0] : high[0], low[1] : high[1]]
    x, y, (dx, dy) = x - ends[0, 0], y - ends[0, 1], ends[1] - ends[0]
    along = np.clip((x * dx + y * dy) / (dx * dx + dy * dy or 1), 0, 1)
    box = ground[low[0] : high[0], low[1] : high[1]]
    box |= (x - along * dx) ** 2 + (y - along * dy) ** 2 <= km * km
