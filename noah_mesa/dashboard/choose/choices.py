"""All that decides a game. Making or changing `Choices` checks them, and loads no code."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from agents.checks import InputError, unknown
from agents.strategies import DEFAULT
from noah_mesa.core.parameters import Parameter, checked_seed, checked_settings, count
from noah_mesa.core.setup import Setup
from noah_mesa.core.spec import spec_of
from noah_mesa.dashboard.choose.menu import StrategyMenu
from noah_mesa.dashboard.limits import MAX_ANIMALS, require_watchable
from noah_mesa.model.dice import Dice
from noah_mesa.model.parameters import scenario_of, values_in
from noah_mesa.model.rules import RULES
from noah_mesa.model.scenario import MAX_SPECIES, MIN_POPULATION, Scenario, spread

SPREAD_RANGES = {
    "species": (1, MAX_SPECIES),
    "rarest": (MIN_POPULATION, MAX_ANIMALS),
    "commonest": (MIN_POPULATION, MAX_ANIMALS),
}


def new_seed() -> int:
    return checked_seed(None)


def overridden(scenario: Scenario, given: Mapping[str, object]) -> Scenario:
    """As flags would override a file. A value may be text."""
    setup = Setup(spec_of(), values := values_in(scenario), from_file=frozenset(values))
    return scenario_of(setup.changed(given).checked())


@dataclass(frozen=True, kw_only=True)
class Choices:
    scenario: Scenario = field(default_factory=Scenario)
    strategy: str = DEFAULT
    settings: Mapping[str, Any] = field(default_factory=dict)  # only those that were set
    seed: int = field(default_factory=new_seed)
    rival: str = "greedy"  # the other strategy of a comparison
    #: The user's own strategy and settings, while a preset's strategy plays in their place.
    set_aside: tuple[str, Mapping[str, Any]] | None = field(default=None, compare=False)

    def __post_init__(self) -> None:
        require_watchable(self.scenario)

    @property
    def turns(self) -> int:
        return self.scenario.turns or Dice(self.seed).turns(self.scenario.rules)

    @property
    def spread(self) -> dict[str, int]:
        populations = self.scenario.populations
        values = len(populations), min(populations), max(populations)
        return dict(zip(SPREAD_RANGES, values, strict=True))

    def sides(self, with_rival: bool) -> list["Choices"]:
        """The rival plays in the same world, with its own default settings."""
        return [self, replace(self, strategy=self.rival, settings={})] if with_rival else [self]

    def changed(self, name: str, value: object, menu: StrategyMenu) -> "Choices":
        """With one control changed, and any other that has to give way. `value` may be text."""
        group, _, member = name.partition(".")
        if name == "seed":
            return replace(self, seed=checked_seed(Parameter(name, int).read(value)))
        if name == "rival":
            return replace(self, rival=menu.checked(value))
        if name == "strategy":
            settings = self.settings if menu.checked(value) == self.strategy else {}
            return replace(self, strategy=str(value), settings=settings, set_aside=None)
        if group == "settings":
            return self._with_setting(member, value, menu)
        return replace(self, scenario=overridden(self.scenario, self._world_changes(name, value)))

    def with_preset(self, setup: Setup, menu: StrategyMenu) -> "Choices":
        """A strategy that a preset brings will leave with it."""
        own, choices = self.with_own_strategy(), self.taken_from(setup, menu)
        if "strategy" not in setup.values:
            return choices
        return replace(choices, set_aside=(own.strategy, own.settings))

    def with_own_strategy(self) -> "Choices":
        if self.set_aside is None:
            return self
        strategy, settings = self.set_aside
        return replace(self, strategy=strategy, settings=settings, set_aside=None)

    def taken_from(self, setup: Setup, menu: StrategyMenu) -> "Choices":
        """The game of a preset or a file. A strategy that is not in the menu is left out."""
        choices = replace(self.with_own_strategy(), scenario=scenario_of(setup.checked()))
        if "seed" in setup.values:
            choices = choices.changed("seed", setup.values["seed"], menu)
        strategy = setup.values.get("strategy", choices.strategy)
        if strategy not in menu.names:
            return choices
        if "strategy" in setup.values:
            choices = replace(choices, strategy=strategy, settings={})
        if setup.settings:
            checked_settings(menu.latest(strategy), setup.settings)
        for name, value in setup.settings.items():
            choices = choices._with_setting(name, value, menu)
        return choices

    def _with_setting(self, name: str, value: object, menu: StrategyMenu) -> "Choices":
        known = menu.settings(self.strategy)
        if name not in known:
            raise InputError("settings", unknown(f"a setting of {self.strategy}", name, known))
        settings = {n: v for n, v in self.settings.items() if n in known} | {name: value}
        checked = getattr(checked_settings(menu.latest(self.strategy), settings), name)
        if checked == known[name].default:
            del settings[name]
        elif type(checked) in (bool, int, float):
            settings[name] = checked
        return replace(self, settings=settings)

    def _world_changes(self, name: str, value: object) -> dict[str, Any]:
        if name in RULES:
            return self._with_rule(name, value)
        if name == "turns_from_seed":
            return {"turns": None if Parameter(name, bool).read(value) else self.turns}
        group, _, member = name.partition(".")
        species = range(len(self.scenario.populations))
        if group == "name":
            names = list(self.scenario.species_names)
            names[_index(member, species)] = str(value).strip()
            return {"names": names}

        if name in ("helpers", "turns"):
            return {name: value}
        if name in ("ark_x", "ark_y"):
            x, y = self.scenario.ark_cell
            return {"ark": [value, y] if name == "ark_x" else [x, value]}
        if name in SPREAD_RANGES:
            return self._with_spread(name, count(name, value, *SPREAD_RANGES[name]))
        if group == "population":
            populations = list(self.scenario.populations)
            populations[_index(member, species)] = count(group, value, MIN_POPULATION)
            return {"populations": populations, "names": self.scenario.names}
        raise InputError("link", unknown("a parameter", name, ["helpers", "turns", *RULES]))

    def _with_spread(self, name: str, number: int) -> dict[str, Any]:
        values = self.spread | {name: number}
        if values["rarest"] > values["commonest"] or values["species"] == 1:
            size = values["commonest"] if name == "species" else number
            values["rarest"] = values["commonest"] = size
        names = None if name == "species" else self.scenario.names
        return {"populations": spread(**values), "names": names}

    def _with_rule(self, name: str, value: object) -> dict[str, Any]:
        old = self.scenario
        rules = overridden(Scenario(rules=old.rules), {name: value}).rules
        changes = {name: value}
        if old.ark:
            changes["ark"] = [at * rules.map_size // old.rules.map_size for at in old.ark]
        if old.turns:
            changes["turns"] = max(old.turns, rules.shortest_game)
        return changes


def _index(text: str, species: range) -> int:
    return count("species", text, 0, species[-1])
