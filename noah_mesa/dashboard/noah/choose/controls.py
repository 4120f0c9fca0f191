"""Describes each control of the set-up panel, from the definitions that the model itself checks."""

from noah_mesa.dashboard.choose.controls import Control, control, own_control, slider
from noah_mesa.dashboard.noah.choose.choices import SIDES, SPREAD_RANGES, Choices, fold_of
from noah_mesa.dashboard.noah.choose.menu import StrategyMenu
from noah_mesa.model.parameters import WORLD
from noah_mesa.model.rules import RULES, WITH_FILES

_SPREAD_LABELS = {
    "species": "Species",
    "rarest": "Population, rarest",
    "commonest": "Population, commonest",
}


def world_controls(choices: Choices) -> list[Control]:
    scenario, rules = choices.scenario, choices.scenario.rules
    (x, y), edge = scenario.ark_cell, rules.map_size - 1
    lengths = rules.shortest_game, rules.longest_drawn_game
    return [
        slider("helpers", "Helpers", scenario.helpers, WORLD["helpers"].low, WORLD["helpers"].high),
        *(
            slider(name, _SPREAD_LABELS[name], value, *SPREAD_RANGES[name])
            for name, value in choices.spread.items()
        ),
        slider("ark_x", "Ark x (km)", x, 0, edge) | {"even": True},
        slider("ark_y", "Ark y (km)", y, 0, edge) | {"even": True},
        slider("turns", "Turns to the flood, T", choices.turns, *lengths),
        {
            "name": "turns_from_seed",
            "label": "Draw T from the seed",
            "kind": "switch",
            "value": scenario.turns is None,
        },
    ]


def rule_controls(choices: Choices, menu: StrategyMenu, with_files: bool = False) -> list[Control]:
    """Those that take a file stand apart from the others, near the button that uploads one."""
    values = menu.spec.values_in(choices.scenario)
    return [
        control(name, rule, values[name]) | ({"label": name.capitalize()} if with_files else {})
        for name, rule in RULES.items()
        if name in values and (name in WITH_FILES) == with_files
    ]


def setting_controls(choices: Choices, menu: StrategyMenu, side: str = "settings") -> list[Control]:
    strategy, settings = (getattr(choices, one) for one in SIDES[side])
    return [
        control(f"{side}.{name}", setting, settings.get(name, setting.default))
        for name, setting in menu.settings(strategy).items()
    ]


def right_controls(choices: Choices, menu: StrategyMenu) -> dict[str, list[Control]]:
    """Those of the game again, for the right side of Compare, by their folds."""
    side, changed = choices.right_side, {*choices.right, *choices.rival_parameters}
    species = enumerate(zip(side.scenario.species_names, side.scenario.populations, strict=True))
    folds: dict[str, list[Control]] = {"right": [], "right_rules": [], "right_populations": []}
    for one in (
        *own_controls(side, menu),
        *rule_controls(side, menu, with_files=True),
        *world_controls(side),
        *rule_controls(side, menu),
        *(
            {"name": f"population.{i}", "label": name, "kind": "text", "value": size}
            for i, (name, size) in species
        ),
    ):
        own = {"name": choices.rival_control(one["name"], menu), "changed": one["name"] in changed}
        folds[fold_of(one["name"])].append(one | own)
    return folds


def guessed_sliders(choices: Choices, menu: StrategyMenu) -> dict[str, Control]:
    """A student's setting seldom has a range. It is typed into a field, and gets a curve too."""
    guessed = (
        own_control(f"settings.{name}", one, choices.settings, one.default)
        for name, one in menu.settings(choices.strategy).items()
    )
    return {one["name"]: one for one in guessed if one["kind"] == "slider"}


def side_effects(before: Choices, after: Choices, changed: str) -> str:
    """A sentence on the values that had to give way to a change, if any did."""
    fixed = ["ark_x", "ark_y"] * bool(before.scenario.ark) + ["turns"] * bool(before.scenario.turns)
    words = [
        f"{new['label']} from {old['value']:,} to {new['value']:,}"
        for old, new in zip(world_controls(before), world_controls(after), strict=True)
        if old["value"] != new["value"]
        and new["name"] in fixed
        and not changed.startswith(new["name"])
    ]
    return f"To fit, this also changed: {'; '.join(words)}." if words else ""


def own_controls(choices: Choices, menu: StrategyMenu) -> list[Control]:
    """Of a changed game."""
    own = menu.model.adjustable.items()
    return [own_control(n, one, choices.parameters, menu.first(one)) for n, one in own]
