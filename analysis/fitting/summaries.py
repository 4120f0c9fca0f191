"""Boils each run's many values down to a few, which say what its parameters probably were.

The idea is Fearnhead and Prangle's: a regression of the parameters on the values gives a summary
in which each value counts as much as it tells.
"""

from itertools import combinations_with_replacement

import numpy as np
from noah_mesa.analysis.fitting.data import TINY, Data, Floats
from scipy.stats import rankdata

_MOST_VALUES = 80  # over all the series. Beyond that, neighbours in time are averaged
_MOST_BENDS = 150
_MOST_PAIRED = 4  # parameters, all of whose products are predicted too
_PENALTIES = np.geomspace(1e-8, 1e2, 11)
_FOLDS = 8


def described(data: Data, rows: Floats) -> Floats:
    """The values of each row, and for each series a few measures of its shape."""
    columns, most = [], max(8, _MOST_VALUES // len(data.series))
    for places in data.series:
        curve = rows[:, places]
        parts = np.array_split(curve, min(most, len(places)), axis=1)
        columns += [part.mean(axis=1) for part in parts]
        if len(places) > 3:
            spread, roughness = curve.std(axis=1), np.diff(curve).std(axis=1)
            columns += [curve.max(axis=1), curve.min(axis=1), spread, roughness]
            columns.append(roughness / np.where(spread > 0, spread, 1))
    return np.column_stack(columns)


def summarized(described: Floats, targets: Floats, dice: np.random.Generator) -> Floats:
    """A summary of each row. The first row is the data's, and each other has a row of `targets`."""
    plain = _standard(described)
    ranks = _standard(rankdata(described, axis=0))
    first = _predicted(np.hstack([plain, ranks]), targets)
    # Curves through random mixtures of the values let a linear regression bend.
    inputs = np.hstack([_standard(first), ranks * np.sqrt(first.shape[1] / max(1, ranks.shape[1]))])
    count = min(_MOST_BENDS, len(targets) // 5)
    mixtures = dice.normal(0, 1 / np.sqrt(max(1, inputs.shape[1])), (inputs.shape[1], count))
    bends = np.tanh(inputs @ mixtures + dice.normal(0, 1, count))
    candidates = [
        _predicted(plain, targets),
        first,
        _predicted(np.hstack([plain, ranks, _standard(bends)]), targets),
    ]
    # For each target, the regression that does best on runs that it has not seen.
    errors = np.array([(one[1:] - targets).var(axis=0) for one in candidates])
    return np.column_stack([candidates[c][:, t] for t, c in enumerate(errors.argmin(axis=0))])


def targets_of(points: Floats) -> Floats:
    """The parameters without their correlation, and their squares and products.

    With those it notices data that tell how far a parameter is from the middle, but not on
    which side.
    """
    centred = points - points.mean(axis=0)
    first = centred @ whitening(centred)
    count = first.shape[1]
    pairs = combinations_with_replacement(range(count), 2)
    second = [first[:, a] * first[:, b] for a, b in pairs if a == b or count <= _MOST_PAIRED]
    every = np.column_stack([first, *second])
    result: Floats = (every - every.mean(axis=0)) / (every.std(axis=0) + TINY)
    return result


def whitening(centred: Floats) -> Floats:
    """The matrix that gives these columns a spread of 1, and no correlation."""
    variances, axes = np.linalg.eigh(centred.T @ centred / len(centred))
    floor = 1e-10 * variances.max() + TINY**2
    result: Floats = axes / np.sqrt(np.maximum(variances, floor)) @ axes.T
    return result


def _standard(columns: Floats) -> Floats:
    """Those that vary among the runs. Neither a wild run nor the data can lie far outside."""
    low, high = np.quantile(columns[1:], [0.002, 0.998], axis=0)
    varies = high - low > TINY * np.maximum(np.abs(low), np.abs(high))
    kept = columns.clip(low, high)[:, varies]
    result: Floats = (kept - kept[1:].mean(axis=0)) / kept[1:].std(axis=0)
    return result


def _predicted(features: Floats, targets: Floats) -> Floats:
    """Ridge regression. A run is predicted by one that has not seen it, just as the data are.

    Leaving out only that run would not do: the gap that it leaves betrays its own parameters.
    """
    runs = features[1:]
    products, along = runs.T @ runs, runs.T @ targets
    penalties = _best_penalties(runs, products, targets)
    predicted = np.zeros((len(features), targets.shape[1]))
    for fold in range(_FOLDS):
        own = slice(fold, None, _FOLDS)
        others = products - runs[own].T @ runs[own]
        wanted = along - runs[own].T @ targets[own]
        for penalty in np.unique(penalties):
            which = penalties == penalty
            slopes = np.linalg.solve(others + penalty * np.eye(len(others)), wanted[:, which])
            predicted[1:][own, which] = runs[own] @ slopes
            predicted[0, which] += features[0] @ slopes / _FOLDS
    return predicted


def _best_penalties(runs: Floats, products: Floats, targets: Floats) -> Floats:
    """For each target, the one with the least error on a run that is left out."""
    variances, axes = np.linalg.eigh(products)
    turned, penalties = runs @ axes, len(runs) * _PENALTIES
    shrunk = 1 / (variances.clip(min=0)[:, None] + penalties)
    unseen = 1 / (1 - turned**2 @ shrunk).clip(min=1e-9)
    errors = [
        (((target[:, None] - turned @ (shrunk * along[:, None])) * unseen) ** 2).mean(axis=0)
        for target, along in zip(targets.T, targets.T @ turned, strict=True)
    ]
    result: Floats = penalties[np.argmin(errors, axis=1)]
    return result
