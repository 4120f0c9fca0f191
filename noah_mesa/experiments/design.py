"""Turns values for the varied parameters into checked variants of one game."""

import dataclasses
from collections.abc import Iterable, Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any

from agents.checks import InputError, shown, unknown, whole_number
from agents.strategies import DEFAULT
from noah_mesa.experiments.entries import Entry, entry_for
from noah_mesa.experiments.values import Span
from noah_mesa.experiments.variants import Variant, settings_for
from noah_mesa.files.numbers import number_if_text
from noah_mesa.rule_names import STANDARD_RULES, is_rule, is_whole_rule
from noah_mesa.scenario import MAX_ANIMALS, MAX_SPECIES, MIN_POPULATION, spread
from noah_mesa.settings import setting_fields
from noah_mesa.setup import Setup, field_named
from noah_mesa.strategy_loader import LoadedStrategy, load_strategy

WORLD = ["strategy", "helpers", "species", "population", "populations", "ark", "turns"]
_MIXED = (2, 6, 20, 100)


class Design:
    """`strategies` are all that will play, if the strategy is varied, and start from `folder`."""

    def __init__(self, setup: Setup, strategies: Iterable[Any] = (), folder: Path = Path()) -> None:
        self._setup = setup
        self._players: dict[object, tuple[LoadedStrategy, Entry]] = {}
        self._usual = setup.values.get("strategy", DEFAULT)
        if not strategies:
            strategies, folder = [self._usual], setup.strategy_folder or Path()
        for given in strategies:
            strategy = load_strategy(given.strip() if isinstance(given, str) else given, folder)
            self._players[_key(given)] = strategy, entry_for(strategy)
        self.strategies = [strategy for strategy, _ in self._players.values()]
        require_distinct(entry for _, entry in self._players.values())
        self.settings: dict[str, dataclasses.Field[Any]] = {}
        for strategy in self.strategies:
            self.settings |= setting_fields(strategy)
        require_known(given_settings(setup), self.settings)

    def parameter(self, spelling: str) -> str:
        """The full name: one of `WORLD`, "rules.sight" or "settings.patience"."""
        group, _, rest = spelling.strip().partition(".")
        name = field_named(spelling)
        if group == "settings" and rest in self.settings:
            return f"settings.{rest}"
        if group == "rules" and is_rule(field_named(rest)):
            return f"rules.{field_named(rest)}"
        if name in ("seed", "seeds"):
            raise InputError("vary", "seeds are not varied: give their number, and the first one")
        if name in WORLD and spelling.strip() != "num_helpers":
            return name
        if is_rule(name):
            return f"rules.{name}"
        if spelling.strip() in self.settings:
            return f"settings.{spelling.strip()}"
        known = [*WORLD, *STANDARD_RULES, *self.settings]
        raise InputError("vary", unknown("a parameter", spelling, known))

    def parameters(self, vary: Mapping[str, Any]) -> dict[str, Any]:
        named = {self.parameter(spelling): values for spelling, values in vary.items()}
        if len(named) < len(vary):
            raise InputError("vary", "names one parameter twice; give all its values in one list")
        if "populations" in named and named.keys() & {"species", "population"}:
            raise InputError("vary", "populations settles species and population; vary either")
        return named

    def is_whole(self, parameter: str) -> bool:
        group, _, name = parameter.partition(".")
        if group == "settings":
            return self.settings[name].type in (int, "int")
        return group != "rules" or is_whole_rule(name)

    def require_allowed(self, space: Mapping[str, Span | Sequence[Any]]) -> None:
        """Refuse a bad value or end of a range now, and not when a search happens on it."""
        firsts = {name: among[0] for name, among in space.items()}
        for name, among in space.items():
            for value in among:
                self.variant(firsts | {name: value})

    def variant(self, values: Mapping[str, Any], labels: dict[str, str] | None = None) -> Variant:
        """The game with these values, by their full names."""
        setup = self._setup.copy()
        setup.values.pop("names", None)  # they play no part in the game
        for parameter, value in values.items():
            group, _, name = parameter.partition(".")
            if name:
                setup.set(group, {name: value}, "vary")
            elif parameter not in ("strategy", "species", "population"):
                setup.set(parameter, value, f"vary: {parameter}")
        if "species" in values or "population" in values:
            usual = setup.scenario().populations
            setup.set("populations", _populations(usual, values), "vary: population")
        strategy, entry = self._players[_key(values.get("strategy", self._usual))]
        settings = settings_for(strategy, given_settings(setup))
        return Variant(setup.scenario(), entry, settings, labels or {})


def mixed(species: int) -> list[int]:
    """As in the course: a quarter of the species each of 2, 6, 20 and 100 animals."""
    return [_MIXED[i * len(_MIXED) // species] for i in range(species)]


def given_settings(setup: Setup) -> Mapping[str, Any]:
    given = setup.values.get("settings") or {}
    if not isinstance(given, Mapping):
        raise InputError("settings", f"must be names with values, not {shown(given)}")
    return given


def require_known(given: Iterable[str], known: Iterable[str]) -> None:
    names = list(dict.fromkeys(known))
    for name in given:
        if name not in names:
            raise InputError("settings", unknown("a setting of a strategy here", name, names))


def require_distinct(entries: Iterable[Entry]) -> None:
    hashes: dict[str, str] = {}
    for entry in entries:
        if hashes.setdefault(entry.name, entry.hash) != entry.hash:
            raise InputError("strategy", f"two different ones are called {entry.name}; rename one")


def _key(strategy: object) -> object:
    return str(strategy) if isinstance(strategy, str | PathLike) else id(strategy)


def _populations(usual: Sequence[int], values: Mapping[str, Any]) -> list[int]:
    def whole(name: str, value: object, low: int, high: int) -> int:
        field = f"vary: {name}"
        return whole_number(field, number_if_text(field, value, whole=True), low, high)

    species = whole("species", values.get("species", len(usual)), 1, MAX_SPECIES)
    if "population" not in values:
        return list(spread(species, min(usual), max(usual)))
    if values["population"] == "mixed":
        return mixed(species)
    return [whole("population", values["population"], MIN_POPULATION, MAX_ANIMALS)] * species
