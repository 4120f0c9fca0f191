"""What an experiment is asked for: a game, what to vary in it, and how to run it."""

import os
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, fields
from pathlib import Path
from typing import Any

from agents.checks import InputError, number, shown, unknown, whole_number
from agents.rules import Rules
from noah_mesa.dotted import flattened
from noah_mesa.experiments.design import Design
from noah_mesa.experiments.values import listed
from noah_mesa.files.numbers import number_if_text
from noah_mesa.files.scenario_file import read_setup
from noah_mesa.files.text import user_path
from noah_mesa.notices import announce_code
from noah_mesa.rule_names import changed_rules
from noah_mesa.scenario import Scenario
from noah_mesa.setup import EXPERIMENT_KEYS, Setup, field_named
from noah_mesa.strategy_loader import strategy_file

_GAME = [*(part.name for part in fields(Scenario)), "strategy", "settings", "seed"]
_MAX_SEED = 10**15  # every seed must fit a column of a table, even a spreadsheet's


@dataclass(frozen=True, kw_only=True)
class Options:
    """How the runs are played and kept. docs/experiments.md describes each."""

    out: Path | None = None
    workers: int | None = None
    timeout: float | None = None
    scheduler: Any = None
    series_every: int | None = None
    progress: bool = True
    model_class: Any = None
    model_reporters: Mapping[str, Any] = field(default_factory=dict)


_OPTIONS = [option.name for option in fields(Options)]


class Request:
    """From the keywords of a public function. They override the scenario or experiment file."""

    def __init__(self, default_seeds: int, /, scenario: Any = None, **keywords: Any) -> None:
        given = {name: value for name, value in keywords.items() if value is not None}
        known = [*_GAME, *_OPTIONS, "scenario", "vary", "seeds"]
        for name in given.keys() - known:
            raise InputError("arguments", unknown("an argument", name, known))

        self.setup = _setup(scenario)
        for name in _GAME:
            if name in given:
                value = given[name]
                if isinstance(value, Rules):  # all of them, in place of the scenario's
                    self.setup.values.pop(name, None)
                    value = changed_rules(value)
                self.setup.set(name, value, name)
        in_file = dict(self.setup.extras)
        if isinstance(in_file.get("out"), str):
            in_file["out"] = self.setup.folder / user_path(in_file["out"])
        self._varied_in_file = _varied(in_file.get("vary", {}))
        self._varied_here = _varied(given.get("vary", {}))
        overridden = {*map(field_named, self._varied_here), *self.setup.overridden}
        self.vary = {
            name: values
            for name, values in self._varied_in_file.items()
            if field_named(name) not in overridden
        } | self._varied_here

        given = in_file | given
        self.seeds = count("seeds", given.get("seeds", default_seeds))
        self.first_seed = whole_number("seed", self.setup.values.get("seed", 1), 0, _MAX_SEED)
        self.options = _options(given)

    def design(self) -> Design:
        """This runs the strategies' files, and says so if it was a file that named them."""
        name = next((name for name in self.vary if field_named(name) == "strategy"), None)
        if name is None:
            announce_code(self.setup.code_named_by_file())
            return Design(self.setup)
        strategies = self.vary[name] = listed(name, self.vary[name])
        if name in self._varied_here:
            return Design(self.setup, strategies)
        for given in strategies:
            announce_code(strategy_file(str(given), self.setup.folder))
        return Design(self.setup, strategies, self.setup.folder)


def count(name: str, given: object, most: float = float("inf")) -> int:
    return whole_number(name, number_if_text(name, given, whole=True), 1, most)


def _setup(scenario: Any) -> Setup:
    if isinstance(scenario, Setup):
        return scenario.copy()
    if isinstance(scenario, Scenario):
        setup = Setup()
        setup.update(asdict(scenario), source="scenario")
        return setup
    return Setup() if scenario is None else read_setup(scenario, EXPERIMENT_KEYS)


def _varied(given: object) -> dict[str, Any]:
    if not (isinstance(given, Mapping) and all(isinstance(name, str) for name in given)):
        raise InputError("vary", f"must be names with lists or ranges, not {shown(given)}")
    return flattened(given)


def _options(given: Mapping[str, Any]) -> Options:
    values = {name: given[name] for name in _OPTIONS if name in given}
    if "out" in values:
        if not isinstance(values["out"], str | os.PathLike):
            raise InputError("out", f"must name a file, not {shown(values['out'])}")
        values["out"] = user_path(values["out"])
    if "workers" in values:
        values["workers"] = count("workers", values["workers"], 1024)
        if "scheduler" in values:
            raise InputError("workers", "has no effect with a scheduler, which has its own")
    if "series_every" in values:
        values["series_every"] = count("series_every", values["series_every"], 1_000_000)
    if "timeout" in values:
        values["timeout"] = number("timeout", number_if_text("timeout", values["timeout"]), 0.01)
    return Options(**values)
