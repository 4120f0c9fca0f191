"""Ranks parameters by their effect on an outcome, with SALib."""

from __future__ import annotations

from collections.abc import Mapping
from math import isfinite
from typing import TYPE_CHECKING, Any

from noah_mesa.core.errors import InputError, unknown
from noah_mesa.core.parameters import count
from noah_mesa.experiments.experiment import Experiment
from noah_mesa.experiments.extras import require_extra
from noah_mesa.experiments.runner.runner import Runner
from noah_mesa.experiments.sampling import index_at, levels, value_at
from noah_mesa.experiments.values import Span, require_few_enough, span_or_list

if TYPE_CHECKING:
    import pandas as pd

SEEDS = 1
SAMPLES = {"morris": 10, "sobol": 64}


def sensitivity(
    vary: Mapping[str, Any] | None = None,
    *,
    method: str = "morris",
    samples: int | None = None,
    seeds: int | None = None,
    outcome: str | None = None,
    **options: Any,
) -> pd.DataFrame:
    """Return one row for each parameter, the one that moves the outcome most first.

    Args:
        vary: Parameters, each with (low, high) or a list. In Noah's game the default is the
            team's size and its abilities.
        method: "morris" or "sobol".
        samples: The default is 10 for Morris, and 64 for Sobol, which needs a power of 2.
        seeds: How many runs each point gets. The default is 1.
        outcome: The default is `score`, or the first that another model reports.
        options: As for `sweep`: the model, its parameters, and how the runs are played and kept.

    Returns:
        For Morris, `effect` is mu*, `signed_effect` mu and `spread` sigma, from samples x (k + 1)
        points for k parameters. For Sobol, `effect` is the total index, from samples x (k + 2).
    """
    return ranked(method, samples, outcome, vary=vary, seeds=seeds, **options)[0]


def ranked(
    method: str, samples: Any, outcome: str | None, **keywords: Any
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The ranking, and the runs."""
    require_extra("sensitivity")
    if method not in SAMPLES:
        raise InputError("method", unknown("a method", method, SAMPLES))
    samples = count("samples", SAMPLES[method] if samples is None else samples)
    if samples < 2 or (method == "sobol" and samples.bit_count() != 1):
        raise InputError("samples", "must be at least 2, and for sobol a power of 2, such as 64")
    experiment = Experiment("sensitivity", SEEDS, **keywords)
    spec, seeds = experiment.spec, experiment.seeds
    experiment.vary = experiment.vary or spec.usual_ranges(experiment.setup.checked())
    space = experiment.varied(span_or_list)
    if len(space) < 2:
        raise InputError("vary", "name at least two parameters to rank; for one, use a sweep")
    per_sample = len(space) + (1 if method == "morris" else 2)
    require_few_enough(samples * per_sample * len(seeds))
    experiment.require_allowed(space, experiment.setup)

    from noah_mesa.analysis import sensitivity as analysis

    points = analysis.sample(list(space), method, samples, seeds[0])
    each = []
    for number, point in enumerate(points.to_dict("records")):
        values = {n: value_at(point[n], space[n], experiment.parameter(n)) for n in space}
        # The points that are compared share their seeds. The next sample has other luck.
        later = [seed + number // per_sample * len(seeds) for seed in seeds]
        each.append(experiment.maker.runs(experiment.setup.changed(values, "vary"), later))
    for name in space:
        among = levels(space[name], experiment.parameter(name))
        if not isinstance(among, Span):  # the place of the value that is played
            last = max(1, len(among) - 1)
            points[name] = [index_at(share, len(among)) / last for share in points[name]]

    with Runner(experiment) as runner:
        outcome = outcome or next(iter(spec.outcomes), None)
        outcome, means = runner.means(each, outcome, spec.if_failed(outcome))
        table = runner.table([], with_earlier=[run for runs in each for run in runs])
        errors = table["error"].dropna()
        if not all(map(isfinite, means)):
            why = (
                f"{len(errors):,} runs failed. The first: {errors.iloc[0]}"
                if len(errors)
                else "it is missing or infinite"
            )
            raise InputError(outcome, f"is needed at every point, but {why}")
        names = [name.removeprefix("settings.") for name in space]
        points.columns = names if len(set(names)) == len(names) else list(space)
        ranking = analysis.effects(points, means, method).assign(
            failures=len(errors), outcome=outcome
        )
        runner.store.set_note("sensitivity", ranking.to_dict("records"))
    return ranking, table
