"""Choices as the query of a URL, so that a link repeats what is on the screen."""

from typing import NamedTuple

from noah_mesa.core.attachments import attached, label_of
from noah_mesa.core.changes import CHANGE_LIST
from noah_mesa.core.data import is_data
from noah_mesa.core.errors import InputError, StrategyError
from noah_mesa.core.spec import BoundSpec, Values
from noah_mesa.dashboard.choose.choices import RIGHT, SETTINGS, Choices
from noah_mesa.dashboard.choose.controls import as_text
from noah_mesa.dashboard.choose.menu import Menu

_SIDES = ("strategy", "rival")


class Link(NamedTuple):
    choices: Choices
    lacking: list[str]  # the strategies that it names and the menu does not have
    faults: list[str]  # why each other part of it was left out


def query_of(choices: Choices, menu: Menu) -> Values:
    rival = choices.rival if choices.rival != menu.rival else ""
    run = {"steps": choices.steps, "strategy": choices.strategy, "rival": rival}
    left, right = (_texts(values, menu.spec) for values in (choices.values, choices.right))
    return (
        {"seed": choices.seed}
        | {name: value for name, value in run.items() if value}
        | choices.world.query(menu.spec)
        | left
        | {choices.right_control(name, menu): text for name, text in right.items()}
        | ({CHANGE_LIST.name: as_text(choices.change_list)} if choices.changes else {})
    )


def read_link(given: dict[str, str], menu: Menu, launched: Choices) -> Link:
    """A parameter that it leaves out is at the model's default. The strategy is the launch's.

    A fault in one part costs only that part.
    """
    given = dict(given)
    faults: list[str] = []
    sides = [side for side in _SIDES if side in given and menu.names]
    lacking = {side: given.pop(side) for side in sides if given[side] not in menu.names}
    for name in list(given):
        side = "rival" if name.startswith(RIGHT) else "strategy"
        own = launched.right_name(name, menu) if side == "rival" else name
        if side in lacking and own.startswith(SETTINGS):
            del given[name]

    ours = given.keys() - menu.spec.own
    together = {name: given.pop(name) for name in launched.world.in_link if name in ours}
    choices = Choices(
        seed=launched.seed,
        world=launched.world.from_link(together, menu.spec, faults),
        steps=launched.steps,
        strategy=launched.strategy,
        rival=menu.rival,
        values=menu.lasting,
    )
    if "strategy" not in given:
        own_choices = launched.with_own_strategy()
        choices = choices.with_strategy(own_choices.strategy, own_choices.settings)
    # Settings depend on the strategies, and the right side on the left.
    waiting = sorted(given, key=lambda name: (name not in _SIDES, name.startswith(RIGHT)))
    while True:  # a later value may make room for an earlier one
        refused: dict[str, str] = {}
        for name in waiting:
            try:
                choices = choices.changed(name, given[name], menu)
            except (InputError, StrategyError) as error:
                refused[name] = str(error)
        if len(refused) == len(waiting):
            break
        waiting = list(refused)
    has_effect = together or lacking or len(refused) < len(given)
    missing = list(dict.fromkeys(lacking.values()))
    return Link(choices if has_effect else launched, missing, [*faults, *refused.values()])


def stored(values: Values, spec: BoundSpec) -> Values:
    """For a link or a command, which must give the model the same tuples and keys again."""
    own = {n: spec.own[n].stored(v) for n, v in values.items() if n in spec.own and is_data(v)}
    return values | own


def _texts(values: Values, spec: BoundSpec) -> dict[str, str]:
    """An object has none, unless it is a file."""
    files = {name: label_of(file) for name, file in attached(spec.parameters, values).items()}
    return {
        name: as_text(value)
        for name, value in (stored(values, spec) | files).items()
        if is_data(value)
    }
