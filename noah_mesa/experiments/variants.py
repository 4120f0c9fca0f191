"""A variant is all that decides a game, but for the seed. A run is a variant with a seed."""

import json
from collections.abc import Mapping
from dataclasses import MISSING, dataclass, field
from enum import Enum
from functools import cached_property
from hashlib import sha256
from typing import Any, NamedTuple

from agents.checks import InputError
from agents.rules import RULES_VERSION
from noah_mesa.experiments.entries import Entry
from noah_mesa.rule_names import changed_rules, rule_values
from noah_mesa.scenario import Scenario
from noah_mesa.settings import checked_settings, setting_fields
from noah_mesa.strategy_loader import LoadedStrategy


class Settings(NamedTuple):
    """A strategy's settings as plain data."""

    every: dict[str, Any]
    changed: dict[str, Any]  # those that are not at their default


@dataclass(frozen=True)
class Variant:
    scenario: Scenario
    entry: Entry
    settings: Settings
    labels: dict[str, str] = field(default_factory=dict)  # such as the scenario's name

    @cached_property
    def parameters(self) -> dict[str, Any]:
        """As the results file keeps them."""
        scenario = self.scenario
        return {
            "labels": self.labels,
            "strategy": self.entry.name,
            "strategy_hash": self.entry.hash,
            "helpers": scenario.helpers,
            "populations": list(scenario.populations),
            "ark": list(scenario.ark_cell),
            "turns": scenario.turns,
            "rules": rule_values(scenario.rules),
            "settings": self.settings.every,
            "changed_settings": self.settings.changed,
        }

    @cached_property
    def identity(self) -> str:
        """What is at its default is left out, so a rule added later changes no run's identity."""
        changed = changed_rules(self.scenario.rules)
        essence = self.parameters | {"rules": changed, "settings": None, "version": RULES_VERSION}
        return sha256(json.dumps(essence, sort_keys=True).encode()).hexdigest()


class Run(NamedTuple):
    variant: Variant
    seed: int


def settings_for(strategy: LoadedStrategy, given: Mapping[str, Any]) -> Settings:
    """Of the given settings, it takes those that this strategy has."""
    known = setting_fields(strategy)
    checked = checked_settings(strategy, {name: given[name] for name in given if name in known})
    settings = Settings({}, {})
    for name, setting in known.items():
        value = getattr(checked, name)
        is_changed = name in given and (setting.default is MISSING or value != setting.default)
        try:
            settings.every[name] = json.loads(json.dumps(value, default=plain))
        except (TypeError, ValueError):
            if is_changed:
                problem = "cannot be stored: use numbers, text, true or false, or lists of them"
                raise InputError("settings", f"{name}: {problem}") from None
        if is_changed:
            settings.changed[name] = settings.every[name]
    return settings


def plain(value: Any) -> object:
    """For `json.dumps`: NumPy's numbers and arrays, and enums, as Python's own values."""
    if isinstance(value, Enum):
        return value.value
    if hasattr(value, "tolist"):
        return value.tolist()
    raise TypeError(f"a {type(value).__name__} cannot be stored")
