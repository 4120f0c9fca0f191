"""The controls of Set up, in their folds, as browser/setup.vue shows them."""

from dataclasses import replace

from noah_mesa.core.code import CodeListParameter
from noah_mesa.core.data import is_data
from noah_mesa.core.parameters import OWN, Parameter
from noah_mesa.core.spec import Values
from noah_mesa.dashboard.choose import uploads
from noah_mesa.dashboard.choose.choices import SETTINGS, Choices
from noah_mesa.dashboard.choose.controls import (
    Control,
    around,
    as_text,
    control,
    own_control,
    slider,
)
from noah_mesa.dashboard.choose.menu import Menu, default_of
from noah_mesa.dashboard.limits import STEPS

_ALIKE = "To compare, change a parameter under The right side."


def panel(choices: Choices, menu: Menu, compares: bool) -> Values:
    """The props `offer`, `game`, `controls` and `folds`."""
    controls: dict[str, list[Control]] = {"world": []}
    for one in _left(choices, menu):
        controls.setdefault(one["fold"], []).append(one)
    titles = dict(choices.world.folds) | {"settings": "Strategy's settings"}
    if menu.names:
        controls["settings"] = controls.pop("settings", [])
    folds = {fold: titles.get(fold, fold) for fold in controls if fold != "world"}
    if compares:
        controls["right"], folds["right"] = [], "The right side"
        for one in _right(choices, menu):
            own = one | {"name": choices.right_control(one["name"], menu)}
            controls.setdefault(fold := _right_fold(one), []).append(own)
            folds.setdefault(fold, f"Its {folds.get(one['fold']) or one['fold']}".capitalize())
        if menu.names:
            controls.setdefault("rival", [])
            folds["rival"] = "Rival's settings"
    presets = {name: preset.about for name, preset in menu.spec.presets.items()}
    game = {
        "strategy": choices.strategy,
        "rival": choices.rival if compares else None,
        "seed": str(choices.seed),  # too long for a JavaScript number
        "hint": compares and not (choices.right or menu.names) and _ALIKE,
    }
    return {
        "offer": {"presets": presets or None, "strategies": menu.names}
        | uploads.offer(choices.world),
        "game": game | choices.world.table(),
        "controls": controls,
        "folds": folds,
    }


def restored(choices: Choices, fold: str, menu: Menu) -> Choices:
    """With one fold at its defaults."""
    left = [one["name"] for one in _left(choices, menu) if one["fold"] == fold]
    right = {one["name"] for one in _right(choices, menu) if _right_fold(one) == fold}
    after = choices.without(left).without(right, is_right=True)
    return replace(after, world=after.world.restored(fold, menu.spec))


def sliders(choices: Choices, menu: Menu) -> dict[str, Control]:
    """A student's setting seldom has a range. It is typed into a field, and gets a curve too."""
    guessed = (
        own_control(SETTINGS + name, one, choices.settings.get(name, one.default), one.default)
        for name, one in menu.settings(choices.strategy).items()
    )
    every = (*guessed, *_left(choices, menu))
    return {one["name"]: one for one in every if one["kind"] == "slider"}


def suggestions(choices: Choices, menu: Menu) -> dict[str, str]:
    """What Explore may vary, with values to start from. Never code, which its runner would load."""
    plain = (one for one in _parameters(choices, menu) if one["name"] not in menu.lists)
    found = {one["name"]: around(one) for one in plain}
    for name in found.keys() & menu.spec.own:
        one = menu.spec.own[name]
        if isinstance(value := choices.values.get(name, one.default), list | tuple | dict):
            found[name] = as_text([one.stored(v) for v in one.choices or [value]])
    settings = {one["name"]: around(one) for one in _settings(choices, menu)}
    return found | choices.world.suggestions() | settings


def _left(choices: Choices, menu: Menu) -> list[Control]:
    controls = [*_parameters(choices, menu), *choices.world.controls(menu.spec, choices.seed)]
    if steps := choices.steps:
        controls.append(slider("steps", "Steps", steps, 1, max(10 * STEPS, steps)))
    return [{"fold": "world"} | one for one in controls] + _settings(choices, menu)


def _right(choices: Choices, menu: Menu) -> list[Control]:
    side = choices.right_side
    controls = [*_parameters(side, menu), *side.world.controls(menu.spec, side.seed, is_right=True)]
    return [
        {"fold": "world"} | one | {"changed": one["name"] in choices.right}
        for one in controls + _settings(side, menu)
    ]


def _right_fold(one: Control) -> str:
    return {"world": "right", "settings": "rival"}.get(one["fold"], f"right_{one['fold']}")


def _parameters(choices: Choices, menu: Menu) -> list[Control]:
    given = choices.values
    return [
        _control(name, one, given.get(name, default_of(one)), menu) | {"fold": one.topic or "world"}
        for name, one in menu.adjustable.items()
        if one.choices or is_data(given.get(name))
    ]


def _settings(choices: Choices, menu: Menu) -> list[Control]:
    given = choices.settings
    return [
        _control(SETTINGS + name, one, given.get(name, one.default), menu) | {"fold": "settings"}
        for name, one in menu.settings(choices.strategy).items()
    ]


def _control(name: str, one: Parameter, value: object, menu: Menu) -> Control:
    if one.group == OWN:
        return own_control(name, one, value, menu.first(one))
    if one.usual and isinstance(value, int | float):
        one = replace(one, low=min(one.usual[0], value), high=max(one.usual[1], value))
    plain = control(name, replace(one, default=default_of(one)), value)
    if isinstance(one, CodeListParameter):
        return plain | {"kind": "picks", "options": menu.names, "doc": ""}
    return plain
