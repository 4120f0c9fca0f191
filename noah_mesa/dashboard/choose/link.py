"""Choices and a view as the query of a URL, so that a link repeats what is on the screen."""

import json
from dataclasses import replace
from itertools import groupby
from typing import Any, NamedTuple
from urllib.parse import parse_qsl, urlencode

from noah_mesa.core.parameters import count
from noah_mesa.dashboard.choose.choices import SPREAD_RANGES, Choices, overridden
from noah_mesa.dashboard.choose.menu import StrategyMenu
from noah_mesa.model.rules import RULES, changed_rules
from noah_mesa.model.scenario import MAX_SPECIES, Scenario, spread

# Names play no part in the game, and a server refuses a very long address.
_LONGEST_NAMES = 2000


class Link(NamedTuple):
    choices: Choices
    view: str | None
    lacking: list[str]  # the strategies that it names and the menu does not have


def query_of(choices: Choices, view: str | None = None) -> str:
    scenario = choices.scenario
    values: dict[str, Any] = {"seed": choices.seed, "strategy": choices.strategy}
    values["helpers"] = scenario.helpers
    if scenario.populations == spread(**choices.spread):
        values |= choices.spread
    else:
        alike = [(size, len(list(group))) for size, group in groupby(scenario.populations)]
        values["populations"] = ",".join(f"{n}x{k}" if k > 1 else str(n) for n, k in alike)
    if scenario.ark:
        values["ark_x"], values["ark_y"] = scenario.ark
    if scenario.turns:
        values["turns"] = scenario.turns
    values |= changed_rules(scenario.rules)
    values |= {f"settings.{name}": value for name, value in choices.settings.items()}
    if choices.rival != Choices.rival:
        values["rival"] = choices.rival
    if scenario.names and len(names := json.dumps(scenario.names)) <= _LONGEST_NAMES:
        values["names"] = names
    if view:
        values["view"] = view
    return urlencode(values, safe=",")


def read_link(query: str, menu: StrategyMenu, launched: Choices) -> Link:
    """What it leaves out of the world is at the model's default. The strategy is the launch's."""
    given = dict(parse_qsl(query))
    view = given.pop("view", None)
    given.pop("token", None)
    if not given:
        return Link(launched, view, [])

    lacking = {}
    for side in ("strategy", "rival"):
        if side in given and given[side] not in menu.names:
            lacking[side] = given.pop(side)
    if "strategy" in lacking:
        given = {name: value for name, value in given.items() if not name.startswith("settings.")}

    choices = Choices(scenario=_pop_scenario(given))
    if "strategy" in given:  # first, since its settings depend on it
        choices = choices.changed("strategy", given.pop("strategy"), menu)
    else:
        own = launched.with_own_strategy()
        choices = replace(choices, strategy=own.strategy, settings=own.settings)
    for name, value in given.items():
        choices = choices.changed(name, value, menu)
    return Link(choices, view, list(dict.fromkeys(lacking.values())))


def _pop_scenario(given: dict[str, str]) -> Scenario:
    """From the values that depend on each other, and so cannot be changed one at a time."""
    world: dict[str, Any] = {n: given.pop(n) for n in (*RULES, "turns", "names") if n in given}
    usual = Choices().spread
    sizes = {
        name: count(name, given.pop(name, usual[name]), *SPREAD_RANGES[name]) for name in usual
    }
    listed = given.pop("populations", None)
    world["populations"] = _populations(listed) if listed else spread(**sizes)
    return overridden(Scenario(), world)


def _populations(text: str) -> list[int]:
    """2,100x3 is one species of 2 animals and three of 100."""
    populations: list[int] = []
    for part in text.split(","):
        size, _, times = part.partition("x")
        room = MAX_SPECIES - len(populations)
        populations += [count("populations", size)] * count("populations", times or 1, 1, room)
    return populations
