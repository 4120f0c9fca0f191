"""When a sweep changes its runs, and which buttons it presses then."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from noah_mesa.analysis.twin_columns import CHANGE_AT, PRESS
from noah_mesa.core.changes import parsed
from noah_mesa.core.errors import InputError, pointing_at, shown, unknown
from noah_mesa.core.parameters import LIST, Parameter, Typed, count
from noah_mesa.core.setup import Setup
from noah_mesa.core.spec import Values
from noah_mesa.experiments.values import listed

_LATEST = 10**9 - 1  # that a line of a change list can name


class Moments(NamedTuple):
    steps: list[int]
    #: Each button that is pressed, with the arguments that are not varied.
    presses: dict[str, Values]
    #: The values of those that are, by BUTTON.ARGUMENT.
    arguments: dict[str, Sequence[object]]


def moment_name(setup: Setup, spelling: str) -> str | None:
    """If a varied name is the step, or a button's argument. The model's parameters come first."""
    if setup.name_of(name := spelling.strip()):
        return None
    if name.replace("-", "_") == CHANGE_AT:
        return CHANGE_AT
    if name == PRESS:
        problem = "cannot be varied. To compare buttons, give each a sweep with the same `out`"
        raise InputError(PRESS, problem)
    return name if "." in name and name.partition(".")[0] in setup.spec.buttons else None


def moments_of(setup: Setup, varied: Mapping[str, object], varies_more: bool) -> Moments | None:
    """`varied` goes by `moment_name`. `varies_more` says whether any parameter is varied too."""
    presses = _presses(setup)
    arguments = {n: _argument(setup, n, given) for n, given in varied.items() if n != CHANGE_AT}
    for name in arguments:
        presses.setdefault(name.partition(".")[0], {})
    if (given := varied.get(CHANGE_AT, setup.values.get(CHANGE_AT))) is None:
        for button in presses:
            problem = "is a button, so say when it is pressed, as change_at=500 (--change-at 500)"
            raise InputError(button, problem)
        return None
    with pointing_at(setup.origins):
        if not (presses or varies_more):
            advice = "Vary a parameter, or name a button with press (--press)"
            raise InputError(CHANGE_AT, f"there is nothing to change at that step. {advice}")
        is_many = isinstance(given, Iterable) and getattr(given, "ndim", None) != 0
        steps = listed(CHANGE_AT, given) if is_many else [given]
        return Moments([count(CHANGE_AT, one, 0, _LATEST) for one in steps], presses, arguments)


def _presses(setup: Setup) -> dict[str, Values]:
    given, presses = setup.values.get(PRESS, []), {}
    for words in given if isinstance(given, list | tuple) else [given]:
        try:
            [change] = parsed([f"0: {words}"])
        except InputError:
            change = None
        if not (isinstance(words, str) and change and change.kind == "press"):
            forms = 'must be a button, as "release" or "release(count=5)"'
            raise InputError(PRESS, f"{forms}, not {shown(words)}")
        if change.button not in (buttons := setup.spec.buttons):
            raise InputError(PRESS, unknown("a button of this model", change.button, buttons))
        if change.button in presses:
            advice = f"To compare its arguments, vary {change.button}.ARGUMENT"
            raise InputError(PRESS, f"names {change.button} twice. {advice}")
        presses[change.button] = change.values
    return presses


def _argument(setup: Setup, name: str, given: object) -> Sequence[object]:
    button_name, _, argument = name.partition(".")
    button = setup.spec.buttons[button_name]
    if argument and argument == button.on:  # a cell is a list, or else the name of a node
        values = listed(name, given, Parameter(name, LIST))
        return [Parameter(name).read(one) if isinstance(one, Typed) else one for one in values]
    if argument not in button.arguments:
        known = [*filter(None, [button.on]), *button.arguments]
        raise InputError("vary", unknown(f"an argument of {button_name}", argument, known))
    return listed(name, given, button.arguments[argument])
