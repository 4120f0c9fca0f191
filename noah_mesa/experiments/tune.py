"""Searches a strategy's settings with Optuna, and tests the best on seeds it has not seen."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from os import PathLike
from typing import TYPE_CHECKING, Any

from noah_mesa.experiments.design import Design
from noah_mesa.experiments.extras import require_extra
from noah_mesa.experiments.request import Request, count
from noah_mesa.experiments.runner import Runner
from noah_mesa.experiments.search import search, space_of
from noah_mesa.experiments.suites import load_suite, seed_in
from noah_mesa.experiments.values import require_few_enough
from noah_mesa.experiments.variants import Run
from noah_mesa.scenario import Scenario

if TYPE_CHECKING:
    import pandas as pd

SEEDS, TRIALS, TEST_SEEDS = 5, 32, 20
_UNSEEN = 10**10  # added to a seed, it gives one that the search had in no scenario


def tune(
    strategy: Any,
    *,
    vary: Mapping[str, Any] | None = None,
    trials: int = TRIALS,
    seeds: int | None = None,
    test_seeds: int = TEST_SEEDS,
    suite: str | PathLike[str] | None = None,
    **options: Any,
) -> pd.DataFrame:
    """Return one row: the best `settings` found, and their `gain` in share on unseen seeds.

    Each of the `trials` is played on `seeds` seeds (5 by default) of one game, or of each in a
    `suite`. `vary` maps the settings to search to (low, high) or to a list; by default it has all
    that declare a range. `options` are as for `sweep`.
    """
    return tuned(strategy, trials, test_seeds, suite, vary=vary, seeds=seeds, **options)[0]


def tuned(
    strategy: Any, trials: Any, test_seeds: Any, suite: object, **keywords: Any
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The result, and the runs."""
    require_extra("tune")
    request = Request(SEEDS, strategy=strategy, **keywords)
    trials = count("trials", TRIALS if trials is None else trials)
    test_seeds = count("test_seeds", TEST_SEEDS if test_seeds is None else test_seeds)
    worlds = {"": request.setup.scenario()} if suite is None else load_suite(suite, request.setup)
    total = len(worlds) * (trials * request.seeds + 2 * test_seeds)
    require_few_enough(total)
    design = request.design()
    space = space_of(design, request)
    seen = range(request.first_seed, request.first_seed + request.seeds)
    unseen = range(seen.start + _UNSEEN, seen.start + _UNSEEN + test_seeds)

    with Runner("tune", request.options) as runner:
        runner.total = total
        searched: list[Run] = []

        def mean_shares(batch: list[dict[str, Any]]) -> list[float]:
            each = [_runs(design, values, worlds, "search", seen) for values in batch]
            searched.extend(run for runs in each for run in runs)
            return runner.means(each, "share")

        best = search(design, space, trials, request.first_seed, mean_shares)
        before = _runs(design, {}, worlds, "before", unseen)
        tested = before + _runs(design, best, worlds, "after", unseen)
        runner.finish(tested)
        runs = runner.table(searched + tested)

        from analysis.tuning import gain

        winner = design.variant(best)
        result = gain(runs, winner.entry.name, winner.settings.changed)
        runner.store.set_note("tune", result.to_dict("records"))
    return result, runs


def _runs(
    design: Design, values: dict[str, Any], worlds: dict[str, Scenario], stage: str, seeds: range
) -> list[Run]:
    settled, runs = design.variant(values), []
    for name, world in worlds.items():
        labels = {"stage": stage} | ({"scenario": name} if name else {})
        variant = replace(settled, scenario=world, labels=labels)
        runs += [Run(variant, seed_in(name, seed)) for seed in seeds]
    return runs
