"""Where the next round of runs is played: around the draws so far, with room to spare."""

import numpy as np
from noah_mesa.analysis.fitting.data import TINY, Floats, resampled
from noah_mesa.analysis.fitting.summaries import whitening

_CENTRES = 80
_WIDENING = 10
_ANYWHERE = 0.05  # the share of runs that ignore the draws, in case those have missed a region
_NARROWEST = 1e-5  # as a share of the range
_TRIES = 4000


class Proposal:
    """A mixture of normal distributions inside the unit cube.

    Each has the shape of the draws near its centre, so that together they can follow a curve.
    """

    def __init__(self, draws: Floats, weights: Floats, dice: np.random.Generator) -> None:
        self._dice, size = dice, draws.shape[1]
        self._centres = draws[resampled(weights, _CENTRES, dice)]
        even = whitening(draws - draws.mean(axis=0))
        # Runs that crowd on the draws would make those narrower in each round. But with many
        # parameters, a wide proposal has nearly all its runs far away.
        variance = 1 + _WIDENING / size
        roots = []
        for centre in self._centres:
            offsets = draws - centre
            distances = ((offsets @ even) ** 2).sum(axis=1)
            near = np.argsort(distances, kind="stable")[: max(len(draws) // 2, 4 * size)]
            shape = offsets[near].T @ offsets[near] * size / (distances[near].sum() + TINY)
            roots.append(np.linalg.cholesky(variance * shape + _NARROWEST**2 * np.eye(size)))
        self._roots = np.array(roots)
        self._share_inside = max(_is_inside(self._unbounded(_TRIES)).mean(), 1 / _TRIES)

    def sample(self, count: int) -> Floats:
        points = self._dice.random((round(count * _ANYWHERE), self._centres.shape[1]))
        while len(points) < count:
            more = self._unbounded(_TRIES)
            points = np.vstack([points, more[_is_inside(more)]])
        return points[:count]

    def density(self, points: Floats) -> Floats:
        total = np.zeros(len(points))
        for centre, root in zip(self._centres, self._roots, strict=True):
            standard = (points - centre) @ np.linalg.inv(root).T
            height = 1 / np.prod(np.sqrt(2 * np.pi) * np.diag(root))
            total += height * np.exp(-(standard**2).sum(axis=1) / 2)
        return _ANYWHERE + (1 - _ANYWHERE) * total / (_CENTRES * self._share_inside)

    def _unbounded(self, count: int) -> Floats:
        which = self._dice.integers(_CENTRES, size=count)
        steps = self._dice.standard_normal((count, self._centres.shape[1], 1))
        points: Floats = self._centres[which] + (self._roots[which] @ steps)[..., 0]
        return points


def _is_inside(points: Floats) -> np.ndarray:
    return np.asarray(((points >= 0) & (points <= 1)).all(axis=1))
