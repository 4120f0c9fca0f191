"""Ranks parameters by their effect on the score, with SALib."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from agents.checks import InputError, unknown
from noah_mesa.experiments.design import Design
from noah_mesa.experiments.extras import require_extra
from noah_mesa.experiments.request import Request, count
from noah_mesa.experiments.runner import Runner
from noah_mesa.experiments.values import Span, require_few_enough, span_or_list
from noah_mesa.experiments.variants import Run
from noah_mesa.scenario import MAX_HELPERS, Scenario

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
    **options: Any,
) -> pd.DataFrame:
    """Return one row for each parameter, the one that moves the score most first.

    `vary` maps parameters to (low, high) or to a list. `method` is "morris" or "sobol". Each
    point is played on `seeds` seeds (1 by default). `options` are as for `sweep`.
    """
    return ranked(method, samples, vary=vary, seeds=seeds, **options)[0]


def ranked(method: str, samples: Any, **keywords: Any) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The ranking, and the runs."""
    require_extra("sensitivity")
    if method not in SAMPLES:
        raise InputError("method", unknown("a method", method, SAMPLES))
    samples = count("samples", SAMPLES[method] if samples is None else samples)
    if samples < 2 or (method == "sobol" and samples.bit_count() != 1):
        raise InputError("samples", "must be at least 2, and for sobol a power of 2, such as 64")
    request = Request(SEEDS, **keywords)
    design = request.design()
    varied = design.parameters(request.vary or _usual(request.setup.scenario()))
    space = {name: span_or_list(name, given) for name, given in varied.items()}
    if len(space) < 2:
        raise InputError("vary", "name at least two parameters to rank; for one, use a sweep")
    per_sample = len(space) + (1 if method == "morris" else 2)
    require_few_enough(samples * per_sample * request.seeds)
    design.require_allowed(space)

    from analysis import sensitivity as analysis

    points = analysis.sample(list(space), method, samples, request.first_seed)
    each = []
    for number, point in enumerate(points.to_dict("records")):
        values = {name: _at(point[name], space[name], design, name) for name in space}
        # The points that are compared share their seeds. The next sample has other luck.
        first = request.first_seed + number // per_sample * request.seeds
        variant = design.variant(values)
        each.append([Run(variant, seed) for seed in range(first, first + request.seeds)])

    with Runner("sensitivity", request.options) as runner:
        scores = runner.means(each, "score")
        table = runner.table([run for runs in each for run in runs])
        names = [name.removeprefix("rules.").removeprefix("settings.") for name in space]
        points.columns = names if len(set(names)) == len(names) else list(space)
        ranking = analysis.effects(points, scores, method)
        ranking["failures"] = int(table["error"].notna().sum())
        runner.store.set_note("sensitivity", ranking.to_dict("records"))
    return ranking, table


def _usual(scenario: Scenario) -> dict[str, tuple[float, float]]:
    """The team and its abilities, each from half to twice what the scenario has."""
    rules = scenario.rules
    return {
        "helpers": (max(1, scenario.helpers // 2), min(MAX_HELPERS, 2 * scenario.helpers)),
        "sight": (rules.sight / 2, min(100, 2 * rules.sight or 1)),
        "speed": (max(0.01, rules.speed / 2), min(100, 2 * rules.speed)),
        "flock_size": (max(1, rules.flock_size // 2), min(1000, 2 * rules.flock_size)),
        "animal_move_probability": (0, 1),
    }


def _at(share: float, among: Span | Sequence[Any], design: Design, name: str) -> Any:
    """The value that lies this share of the way through a range or a list."""
    if isinstance(among, Span):
        if not design.is_whole(name):
            return round(among.low + share * (among.high - among.low), 9)
        among = range(int(among.low), int(among.high) + 1)
    return among[min(int(share * len(among)), len(among) - 1)]
