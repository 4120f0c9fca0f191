"""The runs of a sweep with `change_at`. Those of one seed share a past, and an unchanged twin."""

from collections.abc import Iterator
from itertools import product
from math import prod

from noah_mesa.analysis.twin_columns import CHANGE_AT
from noah_mesa.core.changes import CHANGE_LIST, Change
from noah_mesa.core.errors import InputError, counted, pointing_at
from noah_mesa.core.setup import Setup
from noah_mesa.core.spec import Values
from noah_mesa.experiments.experiment import Experiment
from noah_mesa.experiments.moments import Moments
from noah_mesa.experiments.runs import Fork, Run, seed_by_seed
from noah_mesa.experiments.values import require_few_enough


def forked(experiment: Experiment, moments: Moments) -> list[Run]:
    varied, seeds = experiment.varied(), experiment.seeds
    setup, space = experiment.setup, varied | moments.arguments
    require_few_enough(len(seeds) * len(moments.steps) * prod(map(len, space.values())))
    for name in varied:
        if why := setup.spec.why_fixed(name):
            advice = "To vary it from the start, leave out change_at"
            raise InputError(name, f"cannot change in mid-run: {why}. {advice}")
    twins, given = experiment.maker.runs(setup, seeds), list(map(str, setup.changes()))
    _require_before_the_end(setup, max(moments.steps))

    groups = []
    for step, values in product(moments.steps, product(*space.values())):
        changes = list(_changes(setup, moments, step, dict(zip(space, values, strict=True))))
        fork = Fork(
            step,
            {n: v for one in changes if one.kind == "set" for n, v in one.values.items()},
            {one.button: one.values for one in changes if one.kind == "press"},
        )
        changed = setup.set(CHANGE_LIST.name, [*given, *map(str, changes)], "vary")
        runs = zip(experiment.maker.runs(changed, seeds, fork=fork), twins, strict=True)
        groups.append([run._replace(watched=(step,), twin=twin) for run, twin in runs])
    return seed_by_seed(groups)


def _changes(setup: Setup, moments: Moments, step: int, values: Values) -> Iterator[Change]:
    """The parameters come first, so that a button acts under their new values."""
    for name in sorted(values.keys() - moments.arguments):
        with pointing_at({name: f"vary: {name}"}):
            yield setup.checked_change(Change(step, "set", {name: values[name]}))
    for button, fixed in moments.presses.items():
        names = (name.partition(".") for name in moments.arguments)
        own = {argument: values[f"{of}.{argument}"] for of, _, argument in names if of == button}
        yield setup.checked_change(Change(step, "press", fixed | own, button))


def _require_before_the_end(setup: Setup, step: int) -> None:
    """Where the end is not known in advance, the runs tell afterwards."""
    if (length := setup.spec.length(setup.checked())) is not None and step >= length:
        problem = f"a run ends after {counted(length, 'step')}, so a change after step {step:,}"
        where = setup.origins.get(CHANGE_AT, CHANGE_AT)
        raise InputError(where, f"{problem} would come too late. The latest is {length - 1:,}")
