"""All that decides a game. Making or changing `Choices` checks them, and loads no code."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from agents.checks import InputError, truth, unknown, whole_number
from agents.strategies import DEFAULT
from noah_mesa.dashboard.choose.shelf import Shelf
from noah_mesa.dashboard.limits import MAX_ANIMALS, require_watchable
from noah_mesa.dice import Dice, settle_seed
from noah_mesa.files.numbers import number_if_text
from noah_mesa.rule_names import RULE_FIELDS
from noah_mesa.scenario import MAX_SPECIES, MIN_POPULATION, Scenario, checked_seed, spread
from noah_mesa.settings import checked_settings
from noah_mesa.setup import Setup, rules_with

SPREAD_RANGES = {
    "species": (1, MAX_SPECIES),
    "rarest": (MIN_POPULATION, MAX_ANIMALS),
    "commonest": (MIN_POPULATION, MAX_ANIMALS),
}


def new_seed() -> int:
    return settle_seed(None, None)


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

    def changed(self, name: str, value: object, shelf: Shelf) -> "Choices":
        """With one control changed, and any other that has to give way. `value` may be text."""
        group, _, member = name.partition(".")
        if name == "seed":
            return replace(self, seed=checked_seed(number_if_text(name, value, whole=True)))
        if name == "rival":
            return replace(self, rival=shelf.checked(value))
        if name == "strategy":
            settings = self.settings if shelf.checked(value) == self.strategy else {}
            return replace(self, strategy=str(value), settings=settings, set_aside=None)
        if group == "settings":
            return self._with_setting(member, value, shelf)
        return replace(self, scenario=replace(self.scenario, **self._world_changes(name, value)))

    def with_preset(self, setup: Setup, shelf: Shelf) -> "Choices":
        """A strategy that a preset brings will leave with it."""
        own, choices = self.with_own_strategy(), self.taken_from(setup, shelf)
        if "strategy" not in setup.values:
            return choices
        return replace(choices, set_aside=(own.strategy, own.settings))

    def with_own_strategy(self) -> "Choices":
        if self.set_aside is None:
            return self
        strategy, settings = self.set_aside
        return replace(self, strategy=strategy, settings=settings, set_aside=None)

    def taken_from(self, setup: Setup, shelf: Shelf) -> "Choices":
        """The game of a preset or a file. A strategy that is not on the shelf is left out."""
        choices = replace(self.with_own_strategy(), scenario=setup.scenario())
        if "seed" in setup.values:
            choices = choices.changed("seed", setup.values["seed"], shelf)
        strategy = setup.values.get("strategy", choices.strategy)
        if strategy not in shelf.names:
            return choices
        if "strategy" in setup.values:
            choices = replace(choices, strategy=strategy, settings={})
        settings = setup.values.get("settings", {})
        if settings != {}:
            checked_settings(shelf.latest(strategy), settings)
        for name, value in settings.items():
            choices = choices._with_setting(name, value, shelf)
        return choices

    def _with_setting(self, name: str, value: object, shelf: Shelf) -> "Choices":
        known = shelf.settings(self.strategy)
        if name not in known:
            raise InputError("settings", unknown(f"a setting of {self.strategy}", name, known))
        settings = {n: v for n, v in self.settings.items() if n in known} | {name: value}
        checked = getattr(checked_settings(shelf.latest(self.strategy), settings), name)
        if checked == known[name].default:
            del settings[name]
        elif type(checked) in (bool, int, float):
            settings[name] = checked
        return replace(self, settings=settings)

    def _world_changes(self, name: str, value: object) -> dict[str, Any]:
        if name in RULE_FIELDS:
            return self._with_rule(name, value)
        if name == "turns_from_seed":
            return {"turns": None if truth(name, value) else self.turns}
        group, _, member = name.partition(".")
        species = range(len(self.scenario.populations))
        if group == "name":
            names = list(self.scenario.species_names)
            names[_index(member, species)] = str(value).strip()
            return {"names": names}

        number: Any = number_if_text(name, value, whole=True)
        if name in ("helpers", "turns"):
            return {name: number}
        if name in ("ark_x", "ark_y"):
            x, y = self.scenario.ark_cell
            return {"ark": (number, y) if name == "ark_x" else (x, number)}
        if name in SPREAD_RANGES:
            return self._with_spread(name, whole_number(name, number, *SPREAD_RANGES[name]))
        if group == "population":
            populations = list(self.scenario.populations)
            populations[_index(member, species)] = whole_number(group, number, MIN_POPULATION)
            return {"populations": populations}
        raise InputError("link", unknown("a parameter", name, ["helpers", "turns", *RULE_FIELDS]))

    def _with_spread(self, name: str, number: int) -> dict[str, Any]:
        values = self.spread | {name: number}
        if values["rarest"] > values["commonest"] or values["species"] == 1:
            size = values["commonest"] if name == "species" else number
            values["rarest"] = values["commonest"] = size
        names = None if name == "species" else self.scenario.names
        return {"populations": spread(**values), "names": names}

    def _with_rule(self, name: str, value: object) -> dict[str, Any]:
        old = self.scenario
        rules = rules_with(old.rules, {name: value})
        changes: dict[str, Any] = {"rules": rules}
        if old.ark:
            changes["ark"] = [at * rules.map_size // old.rules.map_size for at in old.ark]
        if old.turns:
            changes["turns"] = max(old.turns, rules.shortest_game)
        return changes


def _index(text: str, species: range) -> int:
    return whole_number("species", number_if_text("species", text), 0, species[-1])
