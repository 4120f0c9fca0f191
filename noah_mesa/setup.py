"""What a user asks for, gathered from a file and flags. It remembers where each value came from."""

import copy
import re
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import fields
from pathlib import Path
from typing import Any, Self

from agents.checks import InputError, unknown, whole_number
from agents.rules import Rules
from agents.strategies import DEFAULT
from noah_mesa.dotted import flattened, nested
from noah_mesa.files.numbers import number_if_text
from noah_mesa.rule_names import STANDARD_RULES, changed_rules, is_whole_rule
from noah_mesa.scenario import MAX_HELPERS, Scenario, checked_seed
from noah_mesa.settings import checked_settings
from noah_mesa.strategy_loader import LoadedStrategy, load_strategy, strategy_file

_WORLD = [field.name for field in fields(Scenario)]
_ALIASES = {"animals": "populations", "num_helpers": "helpers", "t": "turns"}
KEYS = [
    *_WORLD,
    "strategy",
    "settings",
    "seed",
    "track_every",
    "versions",
    "animals",
    "num_helpers",
]
#: What an experiment file may hold beside those.
EXPERIMENT_KEYS = ["vary", "seeds", "timeout", "series_every", "out"]
_HERDING_SWITCH = "herding.enabled"
_TRUTHS = {"true": True, "false": False}


class Setup:
    def __init__(self) -> None:
        self.values: dict[str, Any] = {}
        #: For each field, how to point a user at it: "map.json: animals", or "--helpers".
        self.origins: dict[str, str] = {}
        self.strategy_folder: Path | None = None  # None: not named by a file
        #: What a file holds beside the game, such as an experiment's seeds, and where it lies.
        self.extras: dict[str, Any] = {}
        self.folder = Path()
        #: The fields, rules and settings that were set after the file was read.
        self.overridden: frozenset[str] = frozenset()

    def copy(self) -> Self:
        twin = copy.copy(self)
        twin.values, twin.origins = dict(self.values), dict(self.origins)
        return twin

    def update(
        self,
        given: Mapping[str, Any],
        source: str,
        folder: Path = Path(),
        extras: Collection[str] = (),
    ) -> None:
        """Take the values of a file. Its strategy file, if any, is found from `folder`."""
        written: dict[str, str] = {}
        for spelling, value in given.items():
            key = _plain(spelling)
            if key not in [*KEYS, *_ALIASES, *extras]:
                known = [*KEYS, *extras]
                raise InputError(source, unknown("a field of a scenario", spelling, known))
            if value is None:
                continue
            if key in extras:
                self.extras[key] = value
                continue
            field = _ALIASES.get(key, key)
            earlier = self.values.get(field)
            self.set(key, value, f"{source}: {spelling.strip()}")
            if field in written and earlier != self.values[field]:
                why = " (num_helpers counts Noah, helpers does not)" if field == "helpers" else ""
                raise InputError(source, f"{written[field]} and {spelling} disagree{why}; keep one")
            written[field] = spelling
        self.strategy_folder = self.folder = folder
        self.overridden = frozenset()

    def set(self, key: str, value: Any, origin: str) -> None:
        """Override one value. Rules and settings are added to those that are there."""
        field = _ALIASES.get(key, key)
        self.origins[field] = origin
        is_group = field in ("rules", "settings") and isinstance(value, Mapping)
        self.overridden |= set(map(_plain, map(str, flattened(value)))) if is_group else {field}
        with self._pointing_at_origins():
            if is_group:
                value = self._merged(field, value, origin)
            elif field == "populations" and isinstance(value, Mapping):
                self.set("names", list(value), origin)
                value = list(value.values())
            elif field == "ark" and isinstance(value, Mapping):
                axes = {_plain(axis): at for axis, at in value.items()}
                value = [axes["x"], axes["y"]] if sorted(axes) == ["x", "y"] else value
            elif field == "strategy":
                self.strategy_folder = None
                value = value.strip() if isinstance(value, str) else value

            if field in ("populations", "ark") and isinstance(value, list):
                value = [number_if_text(field, entry, whole=True) for entry in value]
            elif field in ("helpers", "turns", "seed", "track_every"):
                value = number_if_text(field, value, whole=True)
            if key == "num_helpers":
                value = _without_noah(value)
        self.values[field] = value

    def scenario(self) -> Scenario:
        with self._pointing_at_origins():
            return Scenario(**{name: self.values[name] for name in _WORLD if name in self.values})

    def code_named_by_file(self) -> Path | None:
        """The Python file that a scenario file would run, which its user may not expect."""
        strategy = self.values.get("strategy")
        if self.strategy_folder is None or not isinstance(strategy, str):
            return None
        return strategy_file(strategy, self.strategy_folder)

    def arguments(self) -> dict[str, Any]:
        """Checked arguments for `NoahModel`. This runs the strategy's file, if one is named."""
        scenario = self.scenario()
        seed, track_every = self.values.get("seed"), self.values.get("track_every")
        with self._pointing_at_origins():
            return {
                "scenario": scenario,
                "seed": None if seed is None else checked_seed(seed),
                "track_every": track_every
                if track_every is None
                else whole_number("track_every", track_every, 1),
                "strategy": self._checked_strategy(),
                "settings": self.values.get("settings"),
            }

    def _checked_strategy(self) -> LoadedStrategy:
        folder = self.strategy_folder or Path()
        strategy = load_strategy(self.values.get("strategy", DEFAULT), folder)
        checked_settings(strategy, self.values.get("settings"))
        return strategy

    def _merged(self, field: str, more: Mapping[str, Any], origin: str) -> dict[str, Any]:
        earlier = self.values.get(field)
        merged = dict(earlier) if isinstance(earlier, Mapping) else {}
        if field != "rules":
            return merged | dict(more)
        merged = flattened(merged)
        for spelling, value in flattened(more).items():
            name = _plain(spelling)
            if name == "herding":
                name = _HERDING_SWITCH  # so that the group's other values stay
            elif name.startswith("herding.") and not {"herding", _HERDING_SWITCH} & self.overridden:
                merged.pop(_HERDING_SWITCH, None)  # to tune herding is to ask for it
            self.origins[name] = f"{origin}: {name}" if origin else name
            merged.pop(name, None)
            if value is not None or name not in STANDARD_RULES:  # null means the default
                merged[name] = _rule_value(name, value)
        return nested(merged)

    @contextmanager
    def _pointing_at_origins(self) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            raise InputError(self.origins.get(error.field, error.field), error.problem) from None


def rules_with(rules: Rules, changes: Mapping[str, object]) -> Rules:
    """As `--rule` would change them. A value may be text."""
    setup = Setup()
    setup.values["rules"] = changed_rules(rules)
    setup.set("rules", changes, origin="")
    return setup.scenario().rules


def field_named(spelling: str) -> str:
    return _ALIASES.get(_plain(spelling), _plain(spelling))


def _rule_value(name: str, value: object) -> object:
    if isinstance(value, str) and value.strip().lower() in _TRUTHS:
        return _TRUTHS[value.strip().lower()]
    return number_if_text(name, value, whole=is_whole_rule(name))


def _plain(name: str) -> str:
    """A name without its style: Num Helpers, numHelpers and num-helpers are num_helpers."""
    return re.sub(r"[\s-]+|(?<=[a-z])(?=[A-Z])", "_", name.strip()).lower()


def _without_noah(people: object) -> int:
    try:
        return whole_number("helpers", people, 2, MAX_HELPERS + 1) - 1
    except InputError as error:
        why = f"it counts Noah, and the limit is {MAX_HELPERS:,} helpers"
        raise InputError("helpers", f"{error.problem} ({why})") from None
