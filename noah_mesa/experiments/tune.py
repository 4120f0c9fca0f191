"""Searches for the best values with Optuna, and tests them on seeds that it has not seen."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import MISSING
from math import inf, isnan, nan
from os import PathLike
from typing import TYPE_CHECKING, Any

from noah_mesa.core.errors import InputError
from noah_mesa.core.parameters import Parameter, count
from noah_mesa.core.setup import Setup
from noah_mesa.core.spec import Values
from noah_mesa.experiments.experiment import Experiment
from noah_mesa.experiments.extras import require_extra
from noah_mesa.experiments.runner.runner import Runner
from noah_mesa.experiments.runs import Run
from noah_mesa.experiments.search import declared_ranges, search
from noah_mesa.experiments.suites import scenarios_of, seeds_in
from noah_mesa.experiments.values import require_few_enough, span_or_list

if TYPE_CHECKING:
    import pandas as pd

SEEDS, TRIALS, TEST_SEEDS = 5, 32, 20
_UNSEEN = 10**10  # added to a seed, it gives one that the search had in no scenario


def tune(
    strategy: Any = None,
    *,
    vary: Mapping[str, Any] | None = None,
    maximize: str | None = None,
    minimize: str | None = None,
    target: float | None = None,
    trials: int = TRIALS,
    seeds: int | None = None,
    test_seeds: int = TEST_SEEDS,
    suite: str | PathLike[str] | None = None,
    **options: Any,
) -> pd.DataFrame:
    """Search for the best values, and return one row with those and their gain on unseen seeds.

        tune("greedy", vary={"patience": (0, 50)}).settings[0]
        tune(model_class=MyModel, vary={"rate": (0.0, 1.0)}, minimize="sick", target=40, steps=50)

    Args:
        strategy: The one that plays, if the model has strategies.
        vary: Parameters or settings, each with (low, high) or a list. By default it has all the
            strategy's settings that declare a range. Without an annotation, (1, 5) searches whole
            numbers and (1.0, 5.0) fractions too.
        maximize: The outcome to make large. The default is `share`, or another model's first.
        minimize: The outcome to make small, in place of that.
        target: With `minimize`, make the distance of the outcome's mean from this value small.
        trials: How many sets of values to try.
        seeds: How many runs each trial gets, in each scenario. The default is 5.
        test_seeds: How many further seeds measure the gain.
        suite: Tune on the scenarios of this suite, and not on one.
        options: As for `sweep`: the model, its parameters, and how the runs are played and kept.

    Returns:
        The best `settings` and `parameters`, and the outcome's mean as NAME_before and NAME_after.
        A `gain` above 0 is an improvement, also with `minimize`. A failed run counts as a `score`
        or `share` of 0; for other goals, values with a failed run cannot be the best.
    """
    goal = {"maximize": maximize, "minimize": minimize, "target": target}
    given = {"vary": vary, "seeds": seeds} | ({} if strategy is None else {"strategy": strategy})
    return tuned(trials, test_seeds, suite, **goal, **given, **options)[0]


def tuned(
    trials: Any,
    test_seeds: Any,
    suite: object,
    maximize: Any,
    minimize: Any,
    target: Any,
    **given: Any,
) -> tuple[pd.DataFrame, pd.DataFrame, Setup]:
    """The result, the runs, and the setup with the best values."""
    require_extra("tune")
    if maximize and minimize:
        raise InputError("minimize", "give either an outcome to maximize or one to minimize")
    if target is not None and not minimize:
        raise InputError("target", "name the outcome that is to come near it, with minimize")
    target = target if target is None else Parameter("target", float).read(target)
    experiment = Experiment("tune", SEEDS, **given)
    trials = count("trials", TRIALS if trials is None else trials)
    test_seeds = count("test_seeds", TEST_SEEDS if test_seeds is None else test_seeds)
    space = experiment.varied(span_or_list) or declared_ranges(experiment)
    scenarios, seen = scenarios_of(suite, experiment.setup), experiment.seeds
    total = len(scenarios) * (trials * len(seen) + 2 * test_seeds)
    require_few_enough(total)
    experiment.require_allowed(space, next(iter(scenarios.values())))
    # The first trial changes nothing, but must give a value where there is no default.
    start = {
        name: among[0]
        for name, among in space.items()
        if name not in experiment.setup.values
        and (name == "strategy" or experiment.parameter(name).default is MISSING)
    }

    def runs_with(values: Values, stage: str, seeds: range) -> list[Run]:
        runs = []
        for name, setup in scenarios.items():
            changed, own_seeds = setup.changed(values, "vary"), seeds_in(name, seeds)
            runs += experiment.maker.runs(changed, own_seeds, stage=stage, scenario=name)
        return runs

    outcome = minimize or maximize or experiment.spec.declared.goal
    searched: list[Run] = []
    # A run that fails must never make its trial look better.
    if_failed = nan if minimize else experiment.spec.if_failed(outcome)

    def merits(batch: list[Values]) -> list[float]:
        nonlocal outcome
        each = [runs_with(values, "search", seen) for values in batch]
        searched.extend(run for runs in each for run in runs)
        outcome, means = runner.means(each, outcome, if_failed)
        if minimize:
            means = [-mean if target is None else -abs(mean - target) for mean in means]
        return [-inf if isnan(mean) else mean for mean in means]

    with Runner(experiment) as runner:
        runner.total = total
        best = search(experiment, space, start, trials, merits)
        unseen = range(seen.start + _UNSEEN, seen.start + _UNSEEN + test_seeds)
        tested = runs_with(start, "before", unseen) + runs_with(best, "after", unseen)
        runs = runner.table(tested, with_earlier=searched)
        if runs["error"].notna().all() and outcome not in runs:
            raise InputError("model", f"every run failed. The first: {runs['error'].iloc[0]}")

        from noah_mesa.analysis.tuning import gain
        from noah_mesa.experiments.reports.summaries import bounds_of

        stored = tested[-1].stored
        values = {name: stored["values"].get(name, best.get(name)) for name in space}
        found = {
            "strategy": stored["values"].get("strategy"),
            "settings": stored["changed_settings"],
            "parameters": {n: v for n, v in values.items() if n in experiment.spec.parameters}
            or None,
        }
        found = {name: value for name, value in found.items() if value is not None}
        bounds = bounds_of(runs, str(outcome))
        result = gain(runs, found, str(outcome), bool(minimize), target, if_failed, bounds)
        runner.store.set_note("tune", result.to_dict("records"))
    return result, runs, experiment.setup.changed(best)
