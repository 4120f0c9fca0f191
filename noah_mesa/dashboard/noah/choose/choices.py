"""All that decides a game. Making or changing `Choices` checks them, and loads no code."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from noah_mesa.agents.checks import InputError, unknown
from noah_mesa.agents.strategies import DEFAULT
from noah_mesa.core.data import is_data
from noah_mesa.core.parameters import Parameter, checked_seed, checked_settings, count
from noah_mesa.core.setup import Setup
from noah_mesa.core.spec import spec_of, spelled
from noah_mesa.dashboard.choose.controls import own_value
from noah_mesa.dashboard.noah.choose.menu import StrategyMenu
from noah_mesa.dashboard.noah.choose.table import Table
from noah_mesa.dashboard.noah.limits import MAX_ANIMALS, require_watchable
from noah_mesa.model.dice import Dice
from noah_mesa.model.parameters import scenario_of, values_in
from noah_mesa.model.rules import RULES, WITH_FILES, Rules
from noah_mesa.model.scenario import MAX_SPECIES, MIN_POPULATION, Scenario, spread

SPREAD_RANGES = {
    "species": (1, MAX_SPECIES),
    "rarest": (MIN_POPULATION, MAX_ANIMALS),
    "commonest": (MIN_POPULATION, MAX_ANIMALS),
}
#: By how their controls' names begin: the fields that hold a strategy, and its settings.
SIDES = {"settings": ("strategy", "settings"), "rival": ("rival", "rival_settings")}
#: Stands before a control of the right side whose name is also that of a setting of the rival.
GAME = "game."
_ARK = ("ark_x", "ark_y")
WORLD_CONTROLS = ("helpers", "turns", "turns_from_seed", *_ARK, *SPREAD_RANGES, *RULES)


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
    #: Those of a changed game that are not at their defaults.
    parameters: Mapping[str, Any] = field(default_factory=dict)
    rival_settings: Mapping[str, Any] = field(default_factory=dict)
    #: Where the right side differs: in a changed game's parameters, and in the game's controls.
    rival_parameters: Mapping[str, Any] = field(default_factory=dict)
    right: Mapping[str, Any] = field(default_factory=dict)
    #: What one side of a comparison is called, if not by its strategy.
    label: str = field(default="", compare=False)
    #: The species as the user gave them, from which the three sliders start.
    table: Table | None = field(default=None, compare=False, repr=False)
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

    @cached_property
    def right_side(self) -> "Choices":
        """The game of the rival. It raises if what is in `right` does not fit the left side."""
        side = replace(self._left_side, strategy=self.rival, settings=self.rival_settings)
        side = replace(side, parameters={**self.parameters, **self.rival_parameters})
        if not self.right:
            return side
        # Fewer animals first, so that no world on the way is over a limit.
        sizes = [name for name in SPREAD_RANGES if name in self.right]
        for name in sorted(sizes, key=lambda name: self.right[name] > self.spread[name]):
            side = side._with_spread(name, self.right[name])
        rules = {name: value for name, value in self.right.items() if name in RULES}
        together = {n: v for n, v in self.right.items() if n in ("helpers", "turns")}
        side = replace(side, scenario=overridden(side.scenario, side._with_rules(rules) | together))
        if ark := [name for name in _ARK if name in self.right]:
            cell = dict(zip(_ARK, side.scenario.ark_cell, strict=True)) | {
                n: self.right[n] for n in ark
            }
            side = replace(side, scenario=overridden(side.scenario, {"ark": list(cell.values())}))
        for name in (name for name in self.right if name.startswith("population.")):
            side = side._with_world(name, self.right[name])
        return side

    @cached_property
    def _left_side(self) -> "Choices":
        return replace(self, rival=Choices.rival, rival_settings={}, rival_parameters={}, right={})

    def sides(self, with_rival: bool) -> list["Choices"]:
        """Each is named by its strategy, and by the values in which the two differ."""
        return self._both_sides if with_rival else [replace(self._left_side, label=self.strategy)]

    @cached_property
    def _both_sides(self) -> list["Choices"]:
        sides = self._left_side, self.right_side
        values = [
            {name: side.value_of(name) for name in self.right}
            | {
                name: side.parameters[name]
                for name in self.rival_parameters
                if name in side.parameters
            }
            | {f"settings.{name}": value for name, value in side.settings.items()}
            for side in sides
        ]
        labels = []
        for side, own, other in zip(sides, values, values[::-1], strict=True):
            differing = {
                name.removeprefix("settings."): getattr(value, "name", value)
                for name, value in own.items()
                if name not in other or value != other[name]
            }
            labels.append(f"{side.strategy} ({spelled(differing)})" if differing else side.strategy)
        if labels[0] == labels[1]:
            labels = [f"{labels[0]}, left", f"{labels[1]}, right"]
        return [replace(side, label=label) for side, label in zip(sides, labels, strict=True)]

    def value_of(self, control: str) -> Any:
        """Of one of the game's own controls."""
        scenario, (group, _, member) = self.scenario, control.partition(".")
        if group == "population":
            return dict(enumerate(scenario.populations)).get(int(member))
        ark = dict(zip(_ARK, scenario.ark_cell, strict=True))
        return (values_in(scenario) | self.spread | ark | {"turns": self.turns})[control]

    def fitted(self) -> tuple["Choices", str]:
        """Without those values of the right side that the left has no room for now."""
        with suppress(InputError):
            return self._with_right({}), ""
        kept, gone = replace(self, right={}), {}
        for name, value in self.right.items():
            try:
                kept = kept._with_right({name: value})
            except InputError:
                gone[name] = value
        return kept, f"The right side's {spelled(gone)} no longer fits, and was left out."

    def changed(self, name: str, value: object, menu: StrategyMenu) -> "Choices":
        """With one control changed, and any other that has to give way. `value` may be text."""
        group, _, member = name.partition(".")
        if one := menu.model.adjustable.get(name):
            values = {**self.parameters, name: own_value(one, value, menu.first(one))}
            return self.with_parameters(values, menu)
        if name == "seed":
            return replace(self, seed=checked_seed(Parameter(name, int).read(value)))
        if name == "rival":
            settings = self.rival_settings if menu.checked(value) == self.rival else {}
            return replace(self, rival=str(value), rival_settings=settings)
        if name == "strategy":
            settings = self.settings if menu.checked(value) == self.strategy else {}
            return replace(self, strategy=str(value), settings=settings, set_aside=None)
        if group == "rival" and member not in menu.settings(self.rival):
            return self._with_rivals(member.removeprefix(GAME), value, menu)
        if group in SIDES:
            return self._with_setting(member, value, menu, group)
        return self._with_world(name, value)

    def rival_control(self, name: str, menu: StrategyMenu) -> str:
        """What a control of the game is called on the right side."""
        return f"rival.{GAME * (name in menu.settings(self.rival))}{name}"

    def with_parameters(self, values: Mapping[str, Any], menu: StrategyMenu) -> "Choices":
        own = menu.model.spec.own
        kept = {n: v for n, v in values.items() if n in own and not _is_default(v, own[n])}
        return replace(self, parameters=kept)

    def restored(self, group: str) -> "Choices":
        """With one fold of Set up at its defaults, which on the right are the left side's."""
        if group.startswith("right"):
            right = {name: value for name, value in self.right.items() if fold_of(name) != group}
            own = {} if group == "right" else self.rival_parameters
            return replace(self, right=right, rival_parameters=own)
        if group in SIDES:
            return self._with_settings(group, {})
        rules = Rules()
        return replace(self, scenario=replace(self.scenario, rules=rules, **self._fitted(rules)))

    def without_unknown_settings(self, menu: StrategyMenu) -> tuple["Choices", str]:
        """After an edit of a strategy's file. The text names those that went."""
        changes: dict[str, Any] = {}
        gone: dict[str, Any] = {}
        for strategy, settings in SIDES.values():
            name, given = getattr(self, strategy), getattr(self, settings)
            known = menu.settings(name) if menu.latest(name) else given
            changes[settings] = {n: value for n, value in given.items() if n in known}
            gone |= {n: value for n, value in given.items() if n not in known}
        own, both = menu.model.spec.own, {**self.rival_parameters, **self.parameters}
        gone |= {n: value for n, value in both.items() if n not in own}
        changes["rival_parameters"] = {n: v for n, v in self.rival_parameters.items() if n in own}
        return replace(self, **changes).with_parameters(self.parameters, menu), spelled(gone)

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
        values = setup.checked()
        choices = replace(self.with_own_strategy(), scenario=menu.spec.scenario_of(values))
        choices = choices.with_parameters({**self.parameters, **values}, menu)
        if "seed" in setup.values:
            choices = choices.changed("seed", setup.values["seed"], menu)
        strategy = setup.values.get("strategy", choices.strategy)
        if strategy not in menu.names:
            return choices
        if "strategy" in setup.values:
            choices = replace(choices, strategy=strategy, settings={})
        if setup.settings and (code := menu.latest(strategy)):
            checked_settings(code, setup.settings)
        for name, value in setup.settings.items():
            choices = choices._with_setting(name, value, menu)
        return choices

    def _with_rivals(self, name: str, value: object, menu: StrategyMenu) -> "Choices":
        if one := menu.model.adjustable.get(name):
            own = {**self.rival_parameters, name: own_value(one, value, menu.first(one))}
            return replace(self, rival_parameters=own)
        if name not in WORLD_CONTROLS and not name.startswith("population."):
            return self._with_setting(name, value, menu, "rival")
        if name in SPREAD_RANGES and "right_populations" in map(fold_of, self.right):
            return self.restored("right_populations")._with_rivals(name, value, menu)  # it sets all
        after = self.right_side._with_world(name, value)
        if name in ("turns", "turns_from_seed"):
            return self._with_right({"turns": after.scenario.turns})
        # Of the rarest and the commonest, one may have pushed the other.
        names = [name, *(SPREAD_RANGES.keys() & self.right if name in SPREAD_RANGES else ())]
        return self._with_right({each: after.value_of(each) for each in names})

    def _with_right(self, values: Mapping[str, Any]) -> "Choices":
        after = replace(self, right={**self.right, **values})
        _ = after.right_side  # which checks them
        return after

    def _with_world(self, name: str, value: object) -> "Choices":
        if name in SPREAD_RANGES:
            return self._with_spread(name, count(name, value, *SPREAD_RANGES[name]))
        return replace(self, scenario=overridden(self.scenario, self._world_changes(name, value)))

    def _with_setting(
        self, name: str, value: object, menu: StrategyMenu, side: str = "settings"
    ) -> "Choices":
        strategy, settings = (getattr(self, one) for one in SIDES[side])
        if (code := menu.latest(strategy)) is None:  # its file has a fault, so none can be checked
            return self._with_settings(side, {**settings, name: value})
        known = menu.settings(strategy)
        if name not in known:
            raise InputError("settings", unknown(f"a setting of {strategy}", name, known))
        settings = {n: v for n, v in settings.items() if n in known} | {name: value}
        checked = getattr(checked_settings(code, settings), name)
        if checked == known[name].default:
            del settings[name]
        elif type(checked) in (bool, int, float):
            settings[name] = checked
        return self._with_settings(side, settings)

    def _with_settings(self, side: str, settings: dict[str, Any]) -> "Choices":
        changes: dict[str, Any] = {SIDES[side][1]: settings}
        return replace(self, **changes)

    def _world_changes(self, name: str, value: object) -> dict[str, Any]:
        if name in RULES:
            return self._with_rules({name: value})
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
        if group == "population":
            populations = list(self.scenario.populations)
            populations[_index(member, species)] = count(group, value, MIN_POPULATION)
            return {"populations": populations, "names": self.scenario.names}
        raise InputError("link", unknown("a parameter", name, ["helpers", "turns", *RULES]))

    def _with_spread(self, name: str, number: int) -> "Choices":
        old, values = self.scenario, self.spread | {name: number}
        if values["rarest"] > values["commonest"] or values["species"] == 1:
            size = values["commonest"] if name == "species" else number
            values["rarest"] = values["commonest"] = size
        table = self.table if self.table and self.table.gives(old) else None
        if not (table or old.names or old.populations != spread(**self.spread)):
            return replace(self, scenario=replace(old, populations=spread(**values)))
        table = table or Table.of(old)
        if name == "species":
            table = table.with_species(number)
        else:
            table = table.between(values["rarest"], values["commonest"])
        return replace(self, scenario=replace(old, **table.shown()), table=table)

    def _with_rules(self, changes: dict[str, object]) -> dict[str, Any]:
        rules = overridden(Scenario(rules=self.scenario.rules), changes).rules
        return changes | self._fitted(rules)

    def _fitted(self, rules: Rules) -> dict[str, Any]:
        """The Ark keeps its place on a map of another size, and T stays long enough."""
        old, changes = self.scenario, dict[str, Any]()
        if old.ark:
            changes["ark"] = [at * rules.map_size // old.rules.map_size for at in old.ark]
            try:
                Scenario(helpers=1, rules=rules, ark=changes["ark"])
            except InputError:  # that place is blocked now
                changes["ark"] = None
        return changes | ({"turns": max(old.turns, rules.shortest_game)} if old.turns else {})


def fold_of(control: str) -> str:
    """Where Set up has it for the right side."""
    if control.startswith("population."):
        return "right_populations"
    return "right_rules" if control in RULES and control not in WITH_FILES else "right"


def _is_default(value: object, parameter: Parameter) -> bool:
    return is_data(value) and is_data(parameter.default) and bool(value == parameter.default)


def _index(text: str, species: range) -> int:
    return count("species", text, 0, species[-1])
