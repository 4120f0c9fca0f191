"""Every combination of some parameters' values, each on the same seeds."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import product
from math import prod
from os import PathLike
from typing import TYPE_CHECKING, Any

from noah_mesa.experiments.request import Request
from noah_mesa.experiments.runner import Runner
from noah_mesa.experiments.values import listed, require_few_enough
from noah_mesa.experiments.variants import Run

if TYPE_CHECKING:
    import pandas as pd

SEEDS = 10


def sweep(
    vary: Mapping[str, Any] | str | PathLike[str] | None = None,
    *,
    seeds: int | None = None,
    **options: Any,
) -> pd.DataFrame:
    """Play every combination on `seeds` seeds (10 by default), and return one row a run.

    `vary` maps parameters to their values, as {"helpers": [2, 8, 24]}, or names an experiment
    file. `options` are a game's arguments, as for `NoahModel`, and `out`, `workers`, `timeout`,
    `scheduler`, `series_every`, `progress`, `model_class` and `model_reporters`.
    """
    if isinstance(vary, str | PathLike):
        options, vary = options | {"scenario": vary}, None
    request = Request(SEEDS, vary=vary, seeds=seeds, **options)
    runs = planned(request)
    with Runner("sweep", request.options) as runner:
        runner.finish(runs)
        return runner.table(runs)


def planned(request: Request) -> list[Run]:
    """Seed by seed, so that a sweep that is part done already shows the whole picture."""
    request.vary = {name: listed(name, given) for name, given in request.vary.items()}
    require_few_enough(request.seeds * prod(map(len, request.vary.values())))
    design = request.design()
    varied = design.parameters(request.vary)
    every = (design.variant(dict(zip(varied, v, strict=True))) for v in product(*varied.values()))
    # A strategy that lacks a varied setting plays once, and not once for each value.
    variants = {variant.identity: variant for variant in every}.values()
    seeds = range(request.first_seed, request.first_seed + request.seeds)
    return [Run(variant, seed) for seed in seeds for variant in variants]
