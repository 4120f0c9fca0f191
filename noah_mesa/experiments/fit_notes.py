"""A fit as tables of plain data. The results file keeps them, and a report needs nothing else."""

from collections.abc import Iterator, Sequence
from math import isfinite

import numpy as np
import pandas as pd

from noah_mesa.analysis.fitting import findings
from noah_mesa.analysis.fitting.data import Data, Floats, effective, quantiles
from noah_mesa.analysis.fitting.kinds import CHOICE, HIGH, LOW, MEDIAN, NUMBER, WEIGHT
from noah_mesa.analysis.fitting.misfit import misfits
from noah_mesa.analysis.fitting.noise import with_noise
from noah_mesa.analysis.fitting.posterior import Posterior
from noah_mesa.core.data import plain
from noah_mesa.core.files.observed import FINAL
from noah_mesa.core.spec import Values
from noah_mesa.experiments.readings import Cell
from noah_mesa.experiments.sampling import index_at
from noah_mesa.experiments.unknowns import Unknown

_FEWEST_DRAWS = 30  # of equal weight
_VISIBLE_NOISE = 0.005  # of the size of a series
_FAR = 0.05  # likewise
_NOISY_COPIES = 10  # of each run, for the band


def notes_of(
    found: Posterior,
    unknowns: Sequence[Unknown],
    data: Data,
    cells: Sequence[Cell],
    runs: int,
    errors: Sequence[str],
) -> dict[str, list[Values]]:
    shares = dict(zip([u.column for u in unknowns], found.draws.T, strict=True))
    labels = {u.column: list(map(u.label, shares[u.column].tolist())) for u in unknowns}
    draws = pd.DataFrame(labels | {WEIGHT: found.weights})
    parameters = [_parameter(one, shares[one.column], draws) for one in unknowns]
    missed = misfits(data, found)
    words = [
        *_of_misfits(missed, data, cells),
        *findings.of_parameters(pd.DataFrame(parameters), draws),
    ]
    if missed:
        words += [one for one in _of_nearest(found, unknowns, data) if one not in words]
    band = _band(found, data, cells)
    words += [] if missed else _of_strays(pd.DataFrame(band))
    words += _of_noises(found, data, cells, but=missed)
    words += _of_runs(found, runs, errors)
    notes = {
        "calibrate": parameters,
        "calibrate draws": draws.to_dict("records"),
        "calibrate band": band,
        "calibrate findings": [{"finding": one} for one in words],
        "calibrate runs": [{"runs": runs, "fresh": found.fresh}],
    }
    result: dict[str, list[Values]] = plain(notes)
    return result


def _parameter(one: Unknown, shares: Floats, draws: pd.DataFrame) -> Values:
    """`share` is that of its range, or of its values, which the interval holds."""
    row: Values = {"parameter": one.column, "kind": one.kind}
    if one.kind == CHOICE:
        needed = (findings.chances(draws, one.column).cumsum() < HIGH - LOW).sum() + 1
        numbers = dict.fromkeys(["median", "low", "high", "range_low", "range_high"])
        return row | numbers | {"share": needed / len(one.among)}
    low, median, high = quantiles(shares, draws[WEIGHT].to_numpy(), [LOW, MEDIAN, HIGH]).tolist()
    places = {"median": median, "low": low, "high": high, "range_low": 0, "range_high": 1}
    row |= {name: one.value(share) for name, share in places.items()}
    row["limit_low"], row["limit_high"] = (end if isfinite(end) else None for end in one.limits)
    if one.kind == NUMBER:
        return row | {"share": high - low}
    count = len(one.among)
    held = index_at(high, count) - index_at(low, count) + 1
    step = 1 if isinstance(one.among, range) else np.diff(np.array(one.among)).max()
    return row | {"share": held / count, "largest_step": getattr(one.among, "step", step)}


def _band(found: Posterior, data: Data, cells: Sequence[Cell]) -> list[Values]:
    """From runs at the final draws. Those that were chosen for being near would flatter the fit."""
    made = found.made[-found.fresh :] if found.fresh else found.made[data.nearest(found.made, 20)]
    columns = dict(zip(("low", "median", "high"), _spread(made), strict=True))
    copies = np.tile(made, (_NOISY_COPIES, 1))
    noisy = _spread(with_noise(copies, found.noises, np.random.default_rng(0)))
    columns |= {"low_with_noise": noisy[0], "high_with_noise": noisy[2], "observed": data.values}
    return [
        {"reporter": name, "step": None if step == FINAL else step}
        | {column: values[place] for column, values in columns.items()}
        for place, (name, step) in enumerate(cells)
    ]


def _spread(made: Floats) -> Floats:
    return quantiles(made, np.ones(len(made)), [LOW, MEDIAN, HIGH])


def _about(value: float) -> str:
    return f"about {findings.number(float(f'{value:.2g}'))}"


def _of_misfits(missed: dict[int, float], data: Data, cells: Sequence[Cell]) -> Iterator[str]:
    if missed:
        gaps = " and ".join(
            f"{cells[data.series[series][0]][0]} by {_about(gap)}" for series, gap in missed.items()
        )
        yield (
            f"The model cannot make such data within these ranges: even its nearest run misses "
            f"{gaps}. Do not trust the intervals. Check the ranges, the units and the model."
        )


def _of_strays(band: pd.DataFrame) -> Iterator[str]:
    """The nearest run may be near, and the draws still have been carried away from it."""
    for name, own in band.groupby("reporter", sort=False):
        low, high, seen = own["low_with_noise"], own["high_with_noise"], own["observed"]
        beyond = (seen - seen.clip(low, high)).abs()
        is_far = (beyond > high - low) & (beyond > _FAR * seen.abs().max())
        if is_far.mean() >= 1 / 3:
            yield (
                f"New runs with the fitted values miss the observed {name} by far. Do not trust "
                "the intervals. Give it more data, or play more runs."
            )


def _of_nearest(found: Posterior, unknowns: Sequence[Unknown], data: Data) -> Iterator[str]:
    """Where nothing fits, the draws may spread out while the nearest runs crowd at an edge."""
    nearest = found.points[data.nearest(found.made, max(5, len(found.made) // 50))]
    for one, shares in zip(unknowns, nearest.T, strict=True):
        for side, share in ("lower", 0), ("upper", 1):
            if one.kind == NUMBER and np.quantile(np.abs(shares - share), 0.8) < 0.1:
                end = float(str(one.value(share)))
                yield findings.at_edge(one.column, side, end, end in one.limits)


def _of_noises(
    found: Posterior, data: Data, cells: Sequence[Cell], but: dict[int, float]
) -> Iterator[str]:
    told = {data.series[series][0] for series in but}
    for noise in found.noises:
        is_visible = noise.typical > _VISIBLE_NOISE * (data.size(noise.places) or 1)
        if is_visible and noise.places[0] not in told:
            yield (
                f"The observed {cells[noise.places[0]][0]} scatters more than the model's runs do. "
                f"The intervals allow for errors of {_about(noise.typical)} "
                "in each value."
            )


def _of_runs(found: Posterior, runs: int, errors: Sequence[str]) -> Iterator[str]:
    if errors:
        yield (
            f"{len(errors):,} of {runs:,} runs failed, and count as unlike the data. "
            f"The first: {errors[0]}"
        )
    if empty := runs - len(errors) - len(found.made):
        yield f"{empty:,} of {runs:,} runs lack a number that was observed, and count as unlike it."
    if (worth := effective(found.weights)) < _FEWEST_DRAWS:
        yield f"The intervals are rough, as they rest on about {worth:.0f} draws. Play more runs."
