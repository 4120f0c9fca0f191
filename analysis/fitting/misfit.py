"""Whether the fitted model can make the data at all."""

import numpy as np
from noah_mesa.analysis.fitting.data import Data, Floats, Places, root_mean_square
from noah_mesa.analysis.fitting.kinds import HIGH, LOW
from noah_mesa.analysis.fitting.posterior import Posterior

_TIMES = 2.0  # as far as the model's own runs are from one another
_NEGLIGIBLE = 0.02  # of the size of a series
_FEWEST_FOR_SCATTER = 5  # values


def misfits(data: Data, found: Posterior) -> dict[int, float]:
    """For each series that no run comes near: by how much the nearest misses a typical value.

    A run at one of the draws is data that the model can make. So the distance from such a run to
    its nearest neighbour says how near is near enough.
    """
    made = found.made
    best = made[data.nearest(made, 50)[0]]
    gaps = data.gaps(best[None])[0]
    units = np.median(data.gaps(made[-found.fresh :]), axis=0)
    units = np.maximum(units, [_NEGLIGIBLE * data.size(one) or 1 for one in data.series])
    usual = []
    for run in range(len(made))[-min(found.fresh or 100, 100) :]:
        own = Data(made[run], data.series).gaps(np.delete(made, run, axis=0))
        usual.append(own[root_mean_square(own / units).argmin()])
    allowed = _TIMES * np.quantile(usual, 0.95, axis=0)
    low, high = np.quantile(made[-found.fresh :], [LOW, HIGH], axis=0)
    is_outside = (data.values < low) | (data.values > high)
    return {
        number: float(gaps[number])
        for number, places in enumerate(data.series)
        if gaps[number] > np.hypot(allowed[number], _TIMES * _scatter(data, best, places))
        and is_outside[places].any()
        and gaps[number] > _NEGLIGIBLE * data.size(places)
    }


def _scatter(data: Data, run: Floats, places: Places) -> float:
    """The part of a miss that could be errors of measurement, which change from step to step."""
    if len(places) < _FEWEST_FOR_SCATTER:
        return 0
    jumps = root_mean_square(np.diff((data.values - run)[places], n=2)) / np.sqrt(6)
    return min(float(jumps), 0.15 * data.size(places))
