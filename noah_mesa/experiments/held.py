"""The values that a fit held fixed. Its draws mean something only beside those."""

import json
from collections.abc import Collection

from noah_mesa.core.attachments import FileParameter
from noah_mesa.core.code import CodeParameter
from noah_mesa.core.data import is_data
from noah_mesa.core.errors import InputError, say
from noah_mesa.core.parameters import Parameter
from noah_mesa.core.spec import spelled
from noah_mesa.experiments.experiment import Experiment

#: In the `attrs` of the draws.
HELD = "held"


def held_in(experiment: Experiment) -> str:
    """As JSON. Call it before any code is loaded."""
    spec, values = experiment.spec, {}
    for name, value in experiment.setup.values.items():
        if name != "steps" and (name in spec.parameters or name.startswith("settings.")):
            one = spec.parameters.get(name, Parameter())
            # In a list, to tell the value None from one that a table cannot carry.
            values[name] = [one.stored(value)] if _is_plain(one, value) else []
    return json.dumps({"model": spec.model_class.__name__, "values": values})


def take_over(experiment: Experiment, held: str, columns: Collection[object]) -> None:
    """A sweep of the draws gets those that it was not given."""
    setup, spec, fit = experiment.setup, experiment.spec, json.loads(held)
    if fit["model"] != spec.model_class.__name__ and not (spec.model or spec.flag):
        raise InputError("points", f"are a fit of {fit['model']}; give that as model_class")
    chosen = [*columns, *([] if experiment.moments else experiment.vary)]
    given = {*setup.values, *spec.outdated(setup.values), *(setup.name_of(str(n)) for n in chosen)}
    strategy = fit["values"].get("strategy", [getattr(setup.strategy, "default", None)])
    has_settings = "strategy" not in given or [setup.values.get("strategy")] == strategy
    taken = {}
    for name, value in fit["values"].items():
        if name in given or not (
            has_settings if name.startswith("settings.") else name in spec.parameters
        ):
            continue
        if value and _is_plain(spec.parameters.get(name, Parameter()), value[0]):
            taken[name] = value[0]
        else:
            raise InputError(name, "was given to the fit, so give it to this sweep too")
    if taken:
        experiment.setup = setup.changed(taken, "the fit")
        say(f"as in the fit, every run has {spelled(taken)}")


def _is_plain(parameter: Parameter, value: object) -> bool:
    """A table may come from a file, so it names no code and no other file."""
    if isinstance(parameter, CodeParameter):
        return isinstance(value, str) and parameter.is_built_in(value)
    if isinstance(parameter, FileParameter):
        return isinstance(value, str) and value in parameter.built_in
    return is_data(value)
