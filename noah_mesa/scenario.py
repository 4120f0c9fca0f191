"""The parameters of a world, checked against the limits."""

import json
import numbers
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import dataclass, field, fields
from itertools import islice
from typing import Any

from agents.checks import InputError, is_finite, shown, unknown, whole_number
from agents.geometry import Cell
from agents.rules import Rules

MAX_HELPERS = 1000
MAX_SPECIES = 10_000
MAX_ANIMALS = 1_000_000
MAX_TURNS = 1_000_000
MAX_SEED = 2**128 - 1
MAX_NAME = 200
# Leaves room for the rest of a saved scenario within the 1 MB that a file may have.
MAX_NAMES_BYTES = 800_000
MIN_POPULATION = 2

_ORDINALS = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth"]


def spread(species: int, rarest: int, commonest: int) -> tuple[int, ...]:
    """Populations that rise by a constant factor from the rarest species to the commonest."""
    steps = max(1, species - 1)
    return tuple(round(rarest * (commonest / rarest) ** (i / steps)) for i in range(species))


@dataclass(frozen=True, kw_only=True)
class Scenario:
    helpers: int = 8  # not counting Noah
    populations: Sequence[int] = spread(16, 2, 100)
    ark: Cell | None = None  # None: the centre of the map
    turns: int | None = None  # None: drawn from the seed
    rules: Rules = field(default_factory=Rules)
    names: Sequence[str] | None = None  # None: "species 0", "species 1"...

    def __post_init__(self) -> None:
        rules = _checked_rules(self.rules)
        populations = _checked_populations(self.populations)
        checked = {
            "rules": rules,
            "populations": populations,
            "helpers": whole_number("helpers", self.helpers, 1, MAX_HELPERS),
            "ark": None if self.ark is None else _checked_ark(self.ark, rules),
            "turns": None if self.turns is None else _checked_turns(self.turns, rules),
            "names": None if self.names is None else _checked_names(self.names, len(populations)),
        }
        for name, value in checked.items():
            object.__setattr__(self, name, value)

    @property
    def ark_cell(self) -> Cell:
        middle = self.rules.map_size // 2
        return self.ark or (middle, middle)

    @property
    def species_names(self) -> tuple[str, ...]:
        return tuple(self.names or (f"species {i}" for i in range(len(self.populations))))

    @property
    def most_turns(self) -> int:
        return self.turns or self.rules.longest_drawn_game

    def track_interval(self, most_rows: int) -> int:
        """Turns between track points, so that the table of tracks stays about this short."""
        return max(10, self.helpers * self.most_turns // most_rows)


def checked_seed(seed: object) -> int:
    if isinstance(seed, float) and abs(seed) > 2**53:  # its last digits are already lost
        raise InputError("seed", f"must be written with all its digits, not as {seed}")
    checked = whole_number("seed", seed, 0)
    if checked > MAX_SEED:
        raise InputError("seed", "must be a whole number from 0 to 2**128 - 1")
    return checked


def _checked_rules(rules: object) -> Rules:
    if isinstance(rules, Rules):
        return rules
    if not isinstance(rules, Mapping):
        raise InputError("rules", f"must be Rules, or names with values, not {shown(rules)}")
    known = [rule.name for rule in fields(Rules)]
    for name in rules:
        if name not in known:
            raise InputError("rules", unknown("a rule", name, known))
    return Rules(**rules)


def _checked_populations(value: object) -> tuple[int, ...]:
    entries = _entries("populations", value, "one population for each species", "[2, 6, 20]")
    if not 1 <= len(entries) <= MAX_SPECIES:
        raise InputError("populations", f"must list from 1 to {MAX_SPECIES:,} species")
    for index, entry in enumerate(entries):
        if not (is_finite(entry) and entry == int(entry) and entry >= MIN_POPULATION):
            raise InputError(
                "populations",
                f"{_entry(index)} must be a whole number of at least {MIN_POPULATION} "
                f"(a male and a female), not {shown(entry)}",
            )
    populations = tuple(map(int, entries))
    if sum(populations) > MAX_ANIMALS:
        raise InputError(
            "populations",
            f"the total is {shown(sum(populations))}, over the limit of {MAX_ANIMALS:,} animals",
        )
    return populations


def _checked_ark(value: object, rules: Rules) -> Cell:
    entries = _entries("ark", value, "the Ark's x and y", "(500, 500)")
    if len(entries) != 2:
        raise InputError("ark", f"must be two numbers, x and y, not {shown(value)}")
    x, y = (whole_number("ark", entry, 0, rules.map_size - 1) for entry in entries)
    return x, y


def _checked_turns(value: object, rules: Rules) -> int:
    try:
        return whole_number("turns", value, rules.shortest_game, MAX_TURNS)
    except InputError as error:
        why = f"T is at least twice the rain warning of {rules.rain_warning}"
        if isinstance(value, int) and 2 <= value < MAX_TURNS:
            why += "; for a shorter game, lower the rule rain_warning"
        raise InputError("turns", f"{error.problem} ({why})") from None


def _checked_names(value: object, species: int) -> tuple[str, ...]:
    names = _entries("names", value, "one name for each species", "['lion', 'zebra']")
    if len(names) != species:
        raise InputError("names", f"there are {len(names)} names for {species} species")
    for index, name in enumerate(names):
        if not (isinstance(name, str) and 0 < len(name.strip()) <= MAX_NAME and _is_plain(name)):
            raise InputError(
                "names",
                f"{_entry(index)} must be one line of text, of 1 to {MAX_NAME} characters, "
                f"not {shown(name)}",
            )
    name, times = Counter(names).most_common(1)[0]
    if times > 1:
        raise InputError("names", f"{shown(name)} stands {times} times; each must be different")
    if len(json.dumps(names, ensure_ascii=False).encode()) > MAX_NAMES_BYTES:
        raise InputError("names", f"together they are over the limit of {MAX_NAMES_BYTES:,} bytes")
    return tuple(map(str, names))


def _entries(name: str, value: object, holding: str, example: str) -> list[Any]:
    if isinstance(value, numbers.Number) or getattr(value, "ndim", None) == 0:
        raise InputError(
            name,
            f"must be a list of {holding}, not the single number {shown(value)}; "
            f"for example, {example}. "
            f"(mesa.batch_run splits a list into separate runs: give it {name}=[{example}])",
        )
    if not isinstance(value, Iterable) or isinstance(value, str | bytes | Mapping | Set):
        raise InputError(name, f"must be a list of {holding}, as {example}, not {shown(value)}")
    return list(islice(value, MAX_SPECIES + 1))  # enough to see that there are too many


def _entry(index: int) -> str:
    return f"the {_ORDINALS[index]} entry" if index < len(_ORDINALS) else f"entry {index + 1}"


def _is_plain(name: str) -> bool:
    """Control characters would act on a terminal, and half a character cannot be saved."""
    return not any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name)
