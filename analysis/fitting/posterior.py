"""Sequential approximate Bayesian computation, with learned summaries and regression adjustment.

A point has a number from 0 to 1 for each parameter. Before the data, all points are as likely.
"""

from collections.abc import Callable, Mapping
from typing import NamedTuple

import numpy as np
from noah_mesa.analysis.fitting.data import TINY, Data, Floats, Places, resampled
from noah_mesa.analysis.fitting.noise import Noise, noises_of, with_noise
from noah_mesa.analysis.fitting.proposal import Proposal
from noah_mesa.analysis.fitting.summaries import described, summarized, targets_of, whitening
from scipy.stats import qmc
from threadpoolctl import threadpool_limits

#: Plays a run at each point, and gives its values for the data. A run that failed has NaN.
Play = Callable[[Floats], Floats]

_ROUNDS, _SMALLEST_ROUND = 5, 50
_MOST_CHECKS = 100
_HEAVIEST = 30  # times the usual weight, so that one stray draw cannot outweigh the rest
_FEWEST_TO_LEARN = 15  # runs
_MOST_TO_LEARN = 6000


class Posterior(NamedTuple):
    draws: Floats
    weights: Floats
    noises: list[Noise]
    points: Floats  # of all the runs that gave values
    made: Floats  # those values
    fresh: int  # so many of the last of them were played at the draws, once those were final


class TooFewRunsError(Exception):
    """Nearly all have failed."""


def first_points(unknowns: int, runs: int, seed: int) -> Floats:
    """Those of the first round. They do not depend on the data, and fill the cube evenly."""
    points: Floats = qmc.Halton(unknowns, seed=seed).random(_rounds(runs)[0])
    return points


# With more threads the last digits would depend on the machine's cores, and nothing be faster.
@threadpool_limits.wrap(limits=1)
def posterior(
    play: Play,
    data: Data,
    unknowns: int,
    runs: int,
    seed: int,
    choices: Mapping[int, int] = {},
    spent: int = 0,
) -> Posterior:
    """It plays exactly `runs` runs, less any that are `spent`.

    `choices` counts the values of each parameter that has no order.
    """
    dice, sizes = np.random.default_rng([seed, 1]), _rounds(runs)
    points, made = np.empty((0, unknowns)), np.empty((0, len(data.values)))
    proposals: list[Proposal] = []
    like: Places | slice = slice(None)  # the runs that were last found to be like the data

    def add(new: Floats) -> int:
        nonlocal points, made
        values = play(new)
        worked = np.isfinite(values).all(axis=1)
        points = np.vstack([points, new[worked]])
        made = np.vstack([made, values[worked].clip(-1e100, 1e100)])  # their squares must fit
        return int(worked.sum())

    def estimate() -> tuple[Floats, Floats, list[Noise]]:
        nonlocal like
        if len(points) < 3:
            raise TooFewRunsError
        noises = noises_of(data, made[like], unknowns)
        like, draws = _draws(points, with_noise(made, noises, dice), data, choices, dice)
        # Runs were played more thickly in some places, and the weights undo that.
        thickness = np.full(len(draws), float(sizes[0]))
        for size, proposal in zip(sizes[1:], proposals, strict=False):
            thickness += size * proposal.density(draws)
        weights = 1 / thickness.clip(min=np.median(thickness) / _HEAVIEST)
        return draws, weights / weights.sum(), noises

    add(first_points(unknowns, runs, seed))
    for size in sizes[1:]:
        draws, weights, _ = estimate()
        proposals.append(Proposal(draws, weights, dice))
        add(proposals[-1].sample(size))
    draws, weights, noises = estimate()
    fresh = add(draws[resampled(weights, runs - spent - sum(sizes), dice)])
    return Posterior(draws, weights, noises, points, made, fresh)


def _rounds(runs: int) -> list[int]:
    """Their sizes. The runs that are left over show what the fitted model does."""
    rest = runs - min(_MOST_CHECKS, max(runs // 10, 4))
    count = min(_ROUNDS, max(1, rest // _SMALLEST_ROUND))
    return [len(part) for part in np.array_split(np.arange(rest), count)]


def _draws(
    points: Floats, made: Floats, data: Data, choices: Mapping[int, int], dice: np.random.Generator
) -> tuple[Places, Floats]:
    """The runs that are most like the data, and their points, moved to where they would match."""
    count = min(len(points), max(round(8 * np.sqrt(len(points))), _FEWEST_TO_LEARN), 1000)
    count = min(count, max(len(points) // 3, 3))
    if len(points) < _FEWEST_TO_LEARN:
        near = data.nearest(made, count)
        return near, points[near]
    runs = dice.permutation(data.nearest(made, _MOST_TO_LEARN))
    numbers = _as_numbers(points[runs], choices)
    targets, first = targets_of(numbers), numbers.shape[1]
    summaries = summarized(described(data, np.vstack([data.values, made[runs]])), targets, dice)
    offsets = summaries[1:] - summaries[0]
    order = _by_distance(offsets, summaries[1:] - targets, first, dice)[:count]
    best = runs[order]
    draws = _adjusted(points[best], offsets[order, :first])
    draws[:, list(choices)] = points[best][:, list(choices)]
    return best, draws


def _as_numbers(points: Floats, choices: Mapping[int, int]) -> Floats:
    """A choice becomes a column of 0 and 1 for each of its values but the first."""
    columns = []
    for number, column in enumerate(points.T):
        if number in choices:
            chosen = np.minimum(column * choices[number], choices[number] - 1).astype(int)
            columns += [1.0 * (chosen == one) for one in np.unique(chosen)[1:]]
        else:
            columns.append(column)
    return np.column_stack(columns or [points[:, 0]])


def _by_distance(offsets: Floats, errors: Floats, first: int, dice: np.random.Generator) -> Places:
    """The unit is the error of the regression, so a summary that tells nothing hardly counts."""
    means = offsets[:, :first] @ whitening(errors[:, :first])
    squares = offsets[:, first:] / (errors[:, first:].std(axis=0) + TINY)
    distances = (means**2).sum(axis=1) + (squares**2).mean(axis=1)
    return np.lexsort([dice.random(len(distances)), distances])  # luck breaks a tie


def _adjusted(points: Floats, offsets: Floats) -> Floats:
    """Beaumont's adjustment: take off what a run's difference from the data explains."""
    # The data may lie beyond all the runs, where the regression knows nothing.
    offsets = offsets - np.clip(0, offsets.min(axis=0), offsets.max(axis=0))
    centred, apart = points - points.mean(axis=0), offsets - offsets.mean(axis=0)
    even = whitening(apart)
    # Only in directions in which it explains more than luck would. The others would add noise.
    together = (apart @ even).T @ (centred @ whitening(centred)) / len(points)
    directions, correlations, _ = np.linalg.svd(together, full_matrices=False)
    luck = (np.sqrt(points.shape[1]) + np.sqrt(offsets.shape[1]) + 1) / np.sqrt(len(points))
    design = np.column_stack(
        [np.ones(len(points)), offsets @ even @ directions[:, correlations > min(luck, 0.95)]]
    )
    inverse = np.linalg.pinv(design)
    slopes = inverse @ points
    leverages = (design * inverse.T).sum(axis=1, keepdims=True)
    # A regression lies nearer to its own points than to new ones.
    moved = slopes[0] + (points - design @ slopes) / (1 - leverages).clip(min=0.3)
    folded: Floats = 1 - np.abs(1 - np.abs(moved) % 2)  # back into the range, as in a mirror
    return folded
