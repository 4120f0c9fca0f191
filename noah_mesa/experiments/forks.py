"""What a sweep with `change_at` does to its runs. Those of one seed share a past, and a twin."""

from collections.abc import Collection, Iterator

from noah_mesa.analysis.twin_columns import CHANGE_AT
from noah_mesa.core.changes import CHANGE_LIST, Change
from noah_mesa.core.errors import InputError, counted, pointing_at
from noah_mesa.core.setup import Setup
from noah_mesa.core.spec import Values
from noah_mesa.experiments.moments import Moments
from noah_mesa.experiments.runs import Fork


def forked(setup: Setup, moments: Moments, step: int, values: Values) -> tuple[Setup, Fork]:
    """With the changes in its list. `values` has the parameters, and the buttons' arguments."""
    changes = list(_changes(setup, moments, step, values))
    fork = Fork(
        step,
        {n: v for one in changes if one.kind == "set" for n, v in one.values.items()},
        {one.button: one.values for one in changes if one.kind == "press"},
    )
    lines = list(map(str, [*setup.changes(), *changes]))
    return setup.set(CHANGE_LIST.name, lines, "vary"), fork


def require_changeable(setup: Setup, moments: Moments, varied: Collection[str]) -> None:
    if not (varied or moments.presses):
        advice = "A range gives the points that the runs begin with, so vary a list too"
        raise InputError(CHANGE_AT, f"there is nothing to change at that step. {advice}")
    for name in varied:
        if why := setup.spec.why_fixed(name):
            advice = "To vary it from the start, leave out change_at"
            raise InputError(name, f"cannot change in mid-run: {why}. {advice}")
    _require_before_the_end(setup, max(moments.steps))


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
