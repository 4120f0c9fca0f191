"""Errors of measurement: the scatter of the data that the model's own runs do not have.

Without them, a smooth model and rough data would give intervals that are far too narrow.
"""

from itertools import product
from typing import NamedTuple

import numpy as np
from noah_mesa.analysis.fitting.data import TINY, Data, Floats, Places, root_mean_square
from scipy.linalg import solve_triangular

_MOST_VALUES = 60  # that are looked at, over all the series
_LEVELS = np.geomspace(1e-4, 2, 30)  # as shares of the size of a series
_POWERS = (0, 0.5, 1)  # an error may be constant, or grow with the value as a count's does, or more
_EVIDENCE = 6.0  # the gain in log likelihood from which the data count as noisy


class Noise(NamedTuple):
    """Of one series. Its size is itself uncertain, so each run draws one of several."""

    places: Places
    spreads: Floats  # a row of standard deviations for each size
    chances: Floats

    @property
    def typical(self) -> float:
        return float(self.chances @ root_mean_square(self.spreads))


def with_noise(made: Floats, noises: list[Noise], dice: np.random.Generator) -> Floats:
    noisy = made.copy()
    for places, spreads, chances in noises:
        drawn = spreads[dice.choice(len(chances), len(made), p=chances)]
        noisy[:, places] += drawn * dice.standard_normal(drawn.shape)
    return noisy


def noises_of(data: Data, near: Floats, unknowns: int) -> list[Noise]:
    """One for each series that needs it.

    The runs `near` the data are taken for a normal distribution. The noise is what must be added to
    that to make the data likely.
    """
    if len(data.values) <= unknowns:  # the parameters alone can explain so few values
        return []
    # The covariance of many values cannot be told from few runs.
    each = max(2, min(_MOST_VALUES, len(near) // 4) // len(data.series))
    seen = np.concatenate([_thinned(places, each) for places in data.series])
    centred = near[:, seen] - (middle := near[:, seen].mean(axis=0))
    # A new run strays further than those that the covariance was taken from.
    covariance = centred.T @ centred / max(len(near) - len(seen) - 2, 1)
    miss = data.values[seen] - middle
    if not _is_stranger(miss, centred):
        return []
    options = [_spreads(data, places, near) for places in data.series]

    def likelihood(chosen: list[int]) -> float:
        spread = np.empty(len(data.values))
        for places, spreads, one in zip(data.series, options, chosen, strict=True):
            spread[places] = spreads[one]
        return _log_normal(miss, covariance, spread[seen])

    every = range(len(options[0]))
    chosen = max(([one] * len(options) for one in every), key=likelihood)
    if likelihood(chosen) - likelihood([0] * len(options)) < _EVIDENCE:
        return []
    noises = []
    for number, places in enumerate(data.series):
        fits = np.array([likelihood([*chosen[:number], i, *chosen[number + 1 :]]) for i in every])
        chosen[number] = int(fits.argmax())
        chances = np.exp(fits - fits.max())
        if fits.max() - fits[0] > 1:
            noises.append(Noise(places, options[number], chances / chances.sum()))
    return noises


def _is_stranger(miss: Floats, centred: Floats) -> bool:
    """Whether the data stand out from the runs more than nearly any run does from the others."""
    rows = np.vstack([miss, centred])
    rows = rows / (np.abs(rows).max(axis=0) + TINY)
    inverse = np.linalg.inv(rows.T @ rows + 1e-9 * np.eye(len(miss)))
    leverages = (rows @ inverse * rows).sum(axis=1)
    return bool(leverages[0] >= np.quantile(leverages, 0.97))


def _thinned(places: Places, most: int) -> Places:
    return places.take(np.linspace(0, len(places) - 1, min(most, len(places))).round().astype(int))


def _spreads(data: Data, places: Places, near: Floats) -> Floats:
    """All that are tried. The first is next to none."""
    curve = np.abs(np.median(near[data.nearest(near, 10)][:, places], axis=0))
    size = max(data.size(places), float(root_mean_square(curve))) or 1.0
    shape = np.maximum(curve / size, 0.02)
    return np.array([size * level * shape**power for level, power in product(_LEVELS, _POWERS)])


def _log_normal(miss: Floats, covariance: Floats, spread: Floats) -> float:
    rounding = 1e-10 * np.diag(covariance) + TINY * spread**2
    root = np.linalg.cholesky(covariance + np.diag(spread**2 + rounding))
    standard = solve_triangular(root, miss, lower=True, check_finite=False)
    return float(-np.log(np.diag(root)).sum() - standard @ standard / 2)
