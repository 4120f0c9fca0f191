"""Describes each control of a scenario, from the definitions that the model itself checks."""

from noah_mesa.core.spec import Values
from noah_mesa.dashboard.choose.controls import Control, around, control, slider
from noah_mesa.dashboard.noah.choose.scenarios import ARK, SPREAD_RANGES, spread_of, turns_of
from noah_mesa.model.parameters import WORLD, values_in
from noah_mesa.model.rules import RULES, WITH_FILES
from noah_mesa.model.scenario import Scenario

_SPREAD_LABELS = {
    "species": "Species",
    "rarest": "Population, rarest",
    "commonest": "Population, commonest",
}


def of_scenario(scenario: Scenario, seed: int, own_defaults: Values) -> list[Control]:
    """A rule that takes a file stands apart from the others, near the button that uploads one."""
    rules, values = _of_rules(scenario), values_in(scenario)
    for name, usual in own_defaults.items():
        rules[name]["changed"] = values[name] != usual
    files = [rules.pop(name) | {"label": name.capitalize()} for name in WITH_FILES]
    return [*files, *_main(scenario, seed), *(one | {"fold": "rules"} for one in rules.values())]


def of_species(scenario: Scenario) -> list[Control]:
    species = enumerate(zip(scenario.species_names, scenario.populations, strict=True))
    field = {"kind": "text", "fold": "populations"}
    return [field | {"name": f"population.{i}", "label": n, "value": v} for i, (n, v) in species]


def suggestions(scenario: Scenario) -> dict[str, str]:
    rules, controls = scenario.rules, _of_rules(scenario)
    return {
        "helpers": "1, 2, 4, 8, 16",
        "species": "4, 8, 16, 32",
        "population": "2, 6, 20, 100",
        "turns": f"{rules.shortest_game}:{rules.longest_drawn_game}:{rules.shortest_game}",
    } | {name: around(controls[name]) for name in (*WITH_FILES, *controls)}


def side_effects(before: Scenario, after: Scenario, changed: str, seed: int) -> str:
    fixed = [*ARK] * bool(before.ark) + ["turns"] * bool(before.turns)
    words = [
        f"{new['label']} from {old['value']:,} to {new['value']:,}"
        for old, new in zip(_main(before, seed), _main(after, seed), strict=True)
        if old["value"] != new["value"]
        and new["name"] in fixed
        and not changed.startswith(new["name"])
    ]
    return f"To fit, this also changed: {'; '.join(words)}." if words else ""


def _of_rules(scenario: Scenario) -> dict[str, Control]:
    values = values_in(scenario)
    return {name: control(name, rule, values[name]) for name, rule in RULES.items()}


def _main(scenario: Scenario, seed: int) -> list[Control]:
    rules, (x, y) = scenario.rules, scenario.ark_cell
    lengths, edge = (rules.shortest_game, rules.longest_drawn_game), rules.map_size - 1
    return [
        slider("helpers", "Helpers", scenario.helpers, WORLD["helpers"].low, WORLD["helpers"].high),
        *(
            slider(name, _SPREAD_LABELS[name], value, *SPREAD_RANGES[name])
            for name, value in spread_of(scenario).items()
        ),
        slider("ark_x", "Ark x (km)", x, 0, edge) | {"even": True},
        slider("ark_y", "Ark y (km)", y, 0, edge) | {"even": True},
        slider("turns", "Turns to the flood, T", turns_of(scenario, seed), *lengths),
        {
            "name": "turns_from_seed",
            "label": "Draw T from the seed",
            "kind": "switch",
            "value": scenario.turns is None,
        },
    ]
