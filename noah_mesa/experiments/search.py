"""Optuna's search over settings. It is the same each time, so a stored one picks up again."""

from collections.abc import Callable, Sequence
from typing import Any, Literal, get_args, get_origin

from agents.checks import InputError
from noah_mesa.experiments.design import Design, given_settings
from noah_mesa.experiments.request import Request
from noah_mesa.experiments.values import Span, span_or_list

Values = dict[str, Any]
Space = dict[str, Span | Sequence[Any]]

_AT_ONCE = 4  # trials. It is fixed, so that the search does not depend on the number of workers


def space_of(design: Design, request: Request) -> Space:
    """What `vary` names, or else each setting with a range or choices that is not held fixed."""
    space: Space = {}
    for parameter, given in design.parameters(request.vary).items():
        if not parameter.startswith("settings."):
            raise InputError("vary", f"only settings are tuned, and {parameter} is not one")
        space[parameter] = span_or_list(parameter, given)
    for name, setting in () if space else design.settings.items():
        if name in given_settings(request.setup):
            continue
        if "low" in setting.metadata and "high" in setting.metadata:
            space[f"settings.{name}"] = Span(setting.metadata["low"], setting.metadata["high"])
        elif isinstance(setting.default, bool):
            space[f"settings.{name}"] = [False, True]
        elif get_origin(setting.type) is Literal:
            space[f"settings.{name}"] = list(get_args(setting.type))
    if not space:
        raise InputError(
            "strategy",
            f"{design.strategies[0].name} has no setting to tune. Declare one with "
            "parameter(default, low, high), or give its range, as --vary NAME=LOW:HIGH",
        )
    design.require_allowed(space)
    return space


def search(
    design: Design, space: Space, trials: int, seed: int, judge: Callable[[list[Values]], Any]
) -> Values:
    """The best values found. The first trial changes nothing, and wins any tie."""
    import optuna

    verbosity = optuna.logging.get_verbosity()
    optuna.logging.set_verbosity(optuna.logging.ERROR)
    try:
        sampler = optuna.samplers.TPESampler(seed=seed % 2**32)
        study = optuna.create_study(direction="maximize", sampler=sampler)
        best: Values = {}
        (best_share,) = judge([best])
        for done in range(1, trials, _AT_ONCE):
            asked = [study.ask() for _ in range(min(_AT_ONCE, trials - done))]
            batch = [{name: _pick(t, name, space[name], design) for name in space} for t in asked]
            for trial, values, share in zip(asked, batch, judge(batch), strict=True):
                study.tell(trial, share)
                if share > best_share:
                    best, best_share = values, share
    finally:
        optuna.logging.set_verbosity(verbosity)
    return best


def _pick(trial: Any, name: str, among: Span | Sequence[Any], design: Design) -> Any:
    if not isinstance(among, Span):
        return among[trial.suggest_categorical(name, range(len(among)))]
    if design.is_whole(name):
        return trial.suggest_int(name, int(among.low), int(among.high))
    # More digits would be noise, and a chore to type.
    return min(max(float(f"{trial.suggest_float(name, *among):.4g}"), among.low), among.high)
