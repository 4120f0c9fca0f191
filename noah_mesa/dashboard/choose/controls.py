"""Describes each control of the set-up panel, from the definitions that the model itself checks."""

from dataclasses import MISSING, Field
from typing import Any

from agents.checks import is_finite
from noah_mesa.dashboard.choose.choices import SPREAD_RANGES, Choices
from noah_mesa.dashboard.choose.shelf import Shelf
from noah_mesa.rule_names import RULE_FIELDS, changed_rules, rule_values
from noah_mesa.scenario import MAX_HELPERS

Control = dict[str, Any]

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
        _slider("helpers", "Helpers", scenario.helpers, 1, MAX_HELPERS),
        *(
            _slider(name, _SPREAD_LABELS[name], value, *SPREAD_RANGES[name])
            for name, value in choices.spread.items()
        ),
        _slider("ark_x", "Ark x (km)", x, 0, edge) | {"even": True},
        _slider("ark_y", "Ark y (km)", y, 0, edge) | {"even": True},
        _slider("turns", "Turns to the flood, T", choices.turns, *lengths),
        {
            "name": "turns_from_seed",
            "label": "Draw T from the seed",
            "kind": "switch",
            "value": scenario.turns is None,
        },
    ]


def rule_controls(choices: Choices) -> list[Control]:
    values = rule_values(choices.scenario.rules)
    changed = changed_rules(choices.scenario.rules)
    return [
        _of_field(name, name, rule, values[name]) | {"changed": name in changed}
        for name, rule in RULE_FIELDS.items()
    ]


def setting_controls(choices: Choices, shelf: Shelf) -> list[Control]:
    return [
        _of_field(f"settings.{name}", name, setting, choices.settings.get(name, setting.default))
        for name, setting in shelf.settings(choices.strategy).items()
    ]


def _slider(name: str, label: str, value: float, low: float, high: float) -> Control:
    control = {"name": name, "label": label, "kind": "slider", "value": value}
    return control | {"low": low, "high": high, "whole": isinstance(value, int)}


def _of_field(name: str, label: str, field: Field[Any], value: object) -> Control:
    about = {"doc": field.metadata.get("doc", ""), "changed": value != field.default}
    if isinstance(value, bool):
        return {"name": name, "label": label, "kind": "switch", "value": value} | about
    span = field.metadata.get("low"), field.metadata.get("high")
    if isinstance(value, int | float) and all(map(is_finite, span)):
        slider = _slider(name, label, value, field.metadata["low"], field.metadata["high"])
        return slider | about | {"whole": field.type in (int, "int")}
    text = "" if value is MISSING else str(value)
    return {"name": name, "label": label, "kind": "text", "value": text} | about
