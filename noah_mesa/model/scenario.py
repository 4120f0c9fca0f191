"""The parameters of a world, checked against the limits."""

import json
import numbers
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from noah_mesa.agents.checks import (
    InputError,
    check_fields,
    is_finite,
    option,
    parameter,
    shown,
    whole_number,
)
from noah_mesa.agents.geometry import Cell
from noah_mesa.model.rules import Rules, checked_rules, loads
from noah_mesa.model.what_ifs import WHAT_IFS

MAX_HELPERS = 1000
MAX_SPECIES = 10_000
MAX_ANIMALS = 1_000_000
MAX_TURNS = 1_000_000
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
    """A world, as one frozen and checked value. `load_scenario` reads one from a file.

    Args:
        helpers: How many there are, not counting Noah.
        populations: The number of animals of each species.
        ark: The Ark's cell, (x, y), or None for the centre.
        turns: T, the number of turns until the flood, or None to draw it from the seed.
        rules: The game's `Rules`, or their names with values.
        names: One name for each species, or None for "species 0", "species 1" and so on.
    """

    helpers: int = parameter(8, 1, MAX_HELPERS, "without Noah, while num_helpers counts Noah")
    populations: Sequence[int] = option(
        spread(16, 2, 100), "one for each species (default: 16 species, from 2 to 100)"
    )
    ark: Cell | None = option(None, "the Ark's cell (default: the centre)")
    turns: int | None = option(None, "turns until the flood (default: drawn from the seed)")
    rules: Rules = field(default_factory=Rules)
    names: Sequence[str] | None = option(None, "one for each species")

    def __post_init__(self) -> None:
        check_fields(self)
        rules = checked_rules(self.rules)
        populations = _checked_populations(self.populations)
        checked = {
            "rules": rules,
            "populations": populations,
            "ark": None if self.ark is None else _checked_ark(self.ark, rules),
            "turns": None if self.turns is None else _checked_turns(self.turns, rules),
            "names": None if self.names is None else _checked_names(self.names, len(populations)),
        }
        for name, value in checked.items():
            object.__setattr__(self, name, value)
        self.ark_cell  # noqa: B018 (a what-if may refuse it)
        for load in loads(self.helpers, sum(populations), rules):
            load.require()

    @property
    def ark_cell(self) -> Cell:
        """The Ark's cell, with the default filled in."""
        ark, middle = self.ark, self.rules.map_size // 2
        for what_if in WHAT_IFS:
            ark = what_if.ark_cell(self.rules, ark)
        return ark or (middle, middle)

    @property
    def species_names(self) -> tuple[str, ...]:
        """The names, with the default filled in."""
        return tuple(self.names or (f"species {i}" for i in range(len(self.populations))))

    @property
    def most_turns(self) -> int:
        """T, or the greatest that a seed can draw."""
        return self.turns or self.rules.longest_drawn_game

    def track_interval(self, most_rows: int) -> int:
        """Turns between track points, so that the table of tracks stays about this short."""
        return max(10, self.helpers * self.most_turns // most_rows)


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
