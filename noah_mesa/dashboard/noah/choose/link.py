"""Choices as the query of a URL, so that a link repeats what is on the screen."""

import json
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import groupby
from typing import Any, NamedTuple
from urllib.parse import quote_plus

from noah_mesa.agents.checks import InputError
from noah_mesa.agents.strategy import StrategyError
from noah_mesa.core.attachments import attached, label_of
from noah_mesa.core.data import is_data
from noah_mesa.core.parameters import count
from noah_mesa.dashboard.choose.controls import as_text
from noah_mesa.dashboard.noah.choose.choices import (
    SPREAD_RANGES,
    WORLD_CONTROLS,
    Choices,
    overridden,
)
from noah_mesa.dashboard.noah.choose.menu import StrategyMenu
from noah_mesa.dashboard.noah.limits import require_watchable
from noah_mesa.model.rules import RULES, changed_rules
from noah_mesa.model.scenario import MAX_NAMES_BYTES, MAX_SPECIES, Scenario, spread

# A proxy refuses a very long address. A longer list is packed, and if need be left out.
_LONGEST_NAMES, _LONGEST_PACKED_NAMES = 2000, 6000
_SIDES = ("strategy", "rival")
_WORLD = (*RULES, *SPREAD_RANGES, "populations", "turns", "names", "packed_names")


class Link(NamedTuple):
    choices: Choices
    lacking: list[str]  # the strategies that it names and the menu does not have
    faults: list[str]  # why each other part of it was left out


def query_of(choices: Choices) -> dict[str, Any]:
    """But for `right_query`."""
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
    values |= {name: label_of(file) for name, file in attached(RULES, values).items()}
    values |= {f"settings.{name}": value for name, value in choices.settings.items()}
    if choices.rival != Choices.rival:
        values["rival"] = choices.rival
    values |= {f"rival.{name}": value for name, value in choices.rival_settings.items()}
    values |= names_in_link(scenario.names)
    return values | {n: as_text(v) for n, v in choices.parameters.items() if is_data(v)}


def right_query(choices: Choices, menu: StrategyMenu) -> dict[str, str]:
    values = {**choices.right, **choices.rival_parameters}
    values |= {name: label_of(file) for name, file in attached(RULES, choices.right).items()}
    if values.get("turns", 0) is None:
        values["turns_from_seed"] = not values.pop("turns")
    return {choices.rival_control(name, menu): as_text(value) for name, value in values.items()}


@lru_cache(8)
def names_in_link(names: Sequence[str] | None) -> dict[str, str]:
    if names and len(quote_plus(text := json.dumps(names, ensure_ascii=False))) <= _LONGEST_NAMES:
        return {"names": text}
    packed = urlsafe_b64encode(zlib.compress(text.encode(), 9)).decode() if names else ""
    return {"packed_names": packed} if 0 < len(packed) <= _LONGEST_PACKED_NAMES else {}


def read_link(given: dict[str, str], menu: StrategyMenu, launched: Choices) -> Link:
    """What it leaves out of the world is at the model's default. The strategy is the launch's.

    A fault in one part costs only that part.
    """
    given = dict(given)
    faults: list[str] = []
    lacking = {s: given.pop(s) for s in _SIDES if s in given and given[s] not in menu.names}
    for prefix in ("settings." if side == "strategy" else "rival." for side in lacking):
        of_game = {f"rival.{name}" for name in (*WORLD_CONTROLS, *menu.spec.own)}
        given = {n: v for n, v in given.items() if n in of_game or not n.startswith(prefix)}

    ours = given.keys() - menu.spec.own
    world = {name: given.pop(name) for name in _WORLD if name in ours}
    choices, has_effect = Choices(scenario=_scenario(world, faults)), bool(world or lacking)
    # What only the start can give: an object, or a value that the model has no default for.
    kept = {
        n: v
        for n, v in launched.parameters.items()
        if not is_data(v) or n not in menu.model.spec.defaults
    }
    choices = replace(choices, parameters=kept)
    if "strategy" not in given:
        own = launched.with_own_strategy()
        choices = replace(choices, strategy=own.strategy, settings=own.settings)
    # Settings depend on the strategies, and the right side on the left.
    waiting = sorted(given, key=lambda name: (name not in _SIDES, name.startswith("rival.")))
    while True:  # a later value may make room for an earlier one
        refused: dict[str, str] = {}
        for name in waiting:
            try:
                choices, has_effect = choices.changed(name, given[name], menu), True
            except (InputError, StrategyError) as error:
                refused[name] = str(error)
        if len(refused) == len(waiting):
            break
        waiting = list(refused)
    faults += refused.values()
    missing = list(dict.fromkeys(lacking.values()))
    return Link(choices if has_effect else launched, missing, faults)


def _scenario(given: dict[str, str], faults: list[str]) -> Scenario:
    """From the values that depend on each other. Those at fault are taken out of `given`."""
    while True:
        try:
            require_watchable(scenario := overridden(Scenario(), _world(given)))
            return scenario
        except InputError as error:
            faults.append(str(error))
            field = error.field.removeprefix("rules.")
            related = {"populations": SPREAD_RANGES, "names": ["packed_names"]}.get(field, ())
            for name in [name for name in given if name in (field, *related)] or list(given):
                del given[name]


def _world(given: dict[str, str]) -> dict[str, Any]:
    world: dict[str, Any] = {n: given[n] for n in (*RULES, "turns", "names") if n in given}
    if "packed_names" in given:
        try:
            packed = urlsafe_b64decode(given["packed_names"])
            world["names"] = zlib.decompressobj().decompress(packed, MAX_NAMES_BYTES).decode()
        except (ValueError, zlib.error):
            raise InputError("names", "the link has been cut short or changed") from None
    usual = Choices().spread
    sizes = {
        name: count(name, given.get(name, usual[name]), *SPREAD_RANGES[name]) for name in usual
    }
    listed = given.get("populations")
    return world | {"populations": _populations(listed) if listed else spread(**sizes)}


def _populations(text: str) -> list[int]:
    """2,100x3 is one species of 2 animals and three of 100."""
    populations: list[int] = []
    for part in text.split(","):
        size, _, times = part.partition("x")
        room = MAX_SPECIES - len(populations)
        populations += [count("populations", size)] * count("populations", times or 1, 1, room)
    return populations
