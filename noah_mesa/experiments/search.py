"""Optuna's search. It is the same each time, so a stored one picks up again."""

from collections.abc import Callable, Sequence
from math import inf
from typing import Any, Literal, get_args, get_origin

from noah_mesa.core.errors import InputError, is_finite
from noah_mesa.core.parameters import Parameter
from noah_mesa.core.spec import Values
from noah_mesa.experiments.experiment import Experiment
from noah_mesa.experiments.values import Span

_AT_ONCE = 4  # trials. It is fixed, so that the search does not depend on the number of workers


def declared_ranges(experiment: Experiment) -> dict[str, Any]:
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


def search(
    experiment: Experiment,
    space: dict[str, Any],
    best: Values,
    trials: int,
    merits: Callable[[list[Values]], list[float]],
) -> Values:
    """The values of the highest merit. `best` is the first trial, which wins any tie."""
    import optuna

    verbosity = optuna.logging.get_verbosity()
    optuna.logging.set_verbosity(optuna.logging.ERROR)
    try:
        sampler = optuna.samplers.TPESampler(seed=experiment.seeds[0] % 2**32)
        study = optuna.create_study(direction="maximize", sampler=sampler)
        (best_merit,) = merits([best])
        if any(not _holds(experiment, name, space[name]) for name in space.keys() - best):
            best_merit = -inf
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


def _holds(experiment: Experiment, name: str, among: Span | Sequence[Any]) -> bool:
    """Whether the first trial's value may win. A strategy's own settings always may."""
    if name not in experiment.spec.parameters:
        return True
    value = experiment.setup.get(parameter := experiment.parameter(name))
    if isinstance(among, Span):
        return is_finite(value) and among.low <= value <= among.high
    return any(repr(value) == repr(parameter.read(one)) for one in among)


def _pick(trial: Any, name: str, among: Span | Sequence[Any], parameter: Parameter) -> Any:
    if not isinstance(among, Span):
        return among[trial.suggest_categorical(name, range(len(among)))]
    if parameter.is_whole(*among):
        return trial.suggest_int(name, int(among.low), int(among.high))
    # More digits would be noise, and a chore to type.
    return min(max(float(f"{trial.suggest_float(name, *among):.4g}"), among.low), among.high)
