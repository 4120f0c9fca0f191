"""Searches for the best values with Optuna, and tests them on seeds that it has not seen."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import MISSING
from math import inf, isnan, nan
from os import PathLike
from typing import TYPE_CHECKING, Any, Literal, get_args, get_origin

from noah_mesa.core.errors import InputError
from noah_mesa.core.ownership import require_ours
from noah_mesa.core.parameters import Parameter, count
from noah_mesa.core.setup import Setup
from noah_mesa.core.spec import Values
from noah_mesa.experiments.experiment import Experiment
from noah_mesa.experiments.extras import require_extra
from noah_mesa.experiments.runner.runner import Runner
from noah_mesa.experiments.runner.worker import Run
from noah_mesa.experiments.suites import scenarios_of, seeds_in
from noah_mesa.experiments.values import Span, require_few_enough

if TYPE_CHECKING:
    import pandas as pd

SEEDS, TRIALS, TEST_SEEDS = 5, 32, 20
_UNSEEN = 10**10  # added to a seed, it gives one that the search had in no scenario
_AT_ONCE = 4  # trials. It is fixed, so that the search does not depend on the number of workers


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
            strategy's settings that declare a range.
        maximize: The outcome to make large. The default is `share`, or another model's first.
        minimize: The outcome to make small, in place of that.
        target: With `minimize`, make the distance of the outcome's mean from this value small.
        trials: How many sets of values to try.
        seeds: How many runs each trial gets, in each scenario. The default is 5.
        test_seeds: How many further seeds measure the gain.
        suite: Tune on the scenarios of this suite, and not on one.
        options: As for `sweep`: the model, its parameters, and how the runs are played and kept.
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
    require_ours("analysis")
    if maximize and minimize:
        raise InputError("minimize", "give either an outcome to maximize or one to minimize")
    if target is not None and not minimize:
        raise InputError("target", "name the outcome that is to come near it, with minimize")
    target = target if target is None else Parameter("target", float).read(target)
    experiment = Experiment("tune", SEEDS, **given)
    trials = count("trials", TRIALS if trials is None else trials)
    test_seeds = count("test_seeds", TEST_SEEDS if test_seeds is None else test_seeds)
    space = experiment.space() or _declared_ranges(experiment)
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
        return [
            run
            for name, setup in scenarios.items()
            for run in experiment.runs(
                setup.changed(values, "vary"),
                seeds_in(name, seeds),
                stage=stage,
                **({"scenario": name} if name else {}),
            )
        ]

    outcome = minimize or maximize or experiment.spec.goal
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
        best = _search(experiment, space, start, trials, merits)
        unseen = range(seen.start + _UNSEEN, seen.start + _UNSEEN + test_seeds)
        tested = runs_with(start, "before", unseen) + runs_with(best, "after", unseen)
        runs = runner.table(tested, with_earlier=searched)
        if runs["error"].notna().all() and outcome not in runs:
            raise InputError("model", f"every run failed. The first: {runs['error'].iloc[0]}")

        from analysis.tuning import gain

        stored = tested[-1].stored
        found = {
            "strategy": stored["values"].get("strategy"),
            "settings": stored["changed_settings"],
        }
        found["parameters"] = {
            name: stored["values"].get(name, best.get(name))
            for name in space
            if not name.startswith("settings.")
        } or None
        found = {name: value for name, value in found.items() if value is not None}
        result = gain(runs, found, str(outcome), bool(minimize), target, if_failed)
        runner.store.set_note("tune", result.to_dict("records"))
    return result, runs, experiment.setup.changed(best)


def _declared_ranges(experiment: Experiment) -> dict[str, Any]:
    """Each setting with a range or with choices, unless it is held fixed."""
    space: dict[str, Any] = {}
    for name, setting in experiment.settings.items():
        if name in experiment.setup.settings:
            continue
        if -inf < setting.low and setting.high < inf:
            space[f"settings.{name}"] = Span(setting.low, setting.high)
        elif isinstance(setting.default, bool):
            space[f"settings.{name}"] = [False, True]
        elif get_origin(setting.kind) is Literal:
            space[f"settings.{name}"] = list(get_args(setting.kind))
    if not space:
        raise InputError(
            "vary",
            "there is no setting to tune. Give a range, as --vary NAME=LOW:HIGH, or declare one in "
            "the strategy with parameter(default, low, high)",
        )
    return space


def _search(
    experiment: Experiment,
    space: dict[str, Any],
    best: Values,
    trials: int,
    merits: Callable[[list[Values]], list[float]],
) -> Values:
    """It is the same each time, so a stored one picks up again. The first trial wins any tie."""
    import optuna

    verbosity = optuna.logging.get_verbosity()
    optuna.logging.set_verbosity(optuna.logging.ERROR)
    try:
        sampler = optuna.samplers.TPESampler(seed=experiment.seeds[0] % 2**32)
        study = optuna.create_study(direction="maximize", sampler=sampler)
        (best_merit,) = merits([best])
        for done in range(1, trials, _AT_ONCE):
            asked = [study.ask() for _ in range(min(_AT_ONCE, trials - done))]
            batch = [
                {n: _pick(trial, n, among, experiment.parameter(n)) for n, among in space.items()}
                for trial in asked
            ]
            for trial, values, merit in zip(asked, batch, merits(batch), strict=True):
                study.tell(trial, merit)
                if merit > best_merit:
                    best, best_merit = values, merit
    finally:
        optuna.logging.set_verbosity(verbosity)
    return best


def _pick(trial: Any, name: str, among: Span | Sequence[Any], parameter: Parameter) -> Any:
    if not isinstance(among, Span):
        return among[trial.suggest_categorical(name, range(len(among)))]
    if parameter.is_whole(*among):
        return trial.suggest_int(name, int(among.low), int(among.high))
    # More digits would be noise, and a chore to type.
    return min(max(float(f"{trial.suggest_float(name, *among):.4g}"), among.low), among.high)
