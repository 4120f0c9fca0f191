"""Plays a stored run again, or says why it would not be the same game."""

from __future__ import annotations

import json
import sys
from typing import TYPE_CHECKING, Any

from agents.checks import InputError, shown
from agents.strategies import BUILT_IN
from noah_mesa.dotted import nested
from noah_mesa.experiments.entries import hash_of
from noah_mesa.experiments.instruments import model_label
from noah_mesa.experiments.job import seed_shared_dice, versions_here
from noah_mesa.experiments.rows import VERSIONS
from noah_mesa.experiments.variants import is_rule
from noah_mesa.scenario import Scenario
from noah_mesa.strategy_loader import load_strategy

if TYPE_CHECKING:
    from noah_mesa.model import NoahModel


def replay(row: Any, *, strategy: Any = None, model_class: Any = None) -> NoahModel:
    """Play a row of a table of runs again, and return the finished model.

    A row never names code to load: give your own `strategy` and `model_class`, if it had them.
    """
    from noah_mesa.model import NoahModel

    arguments = replay_arguments(row, strategy, model_class)
    seed_shared_dice(arguments["seed"])
    model: NoahModel = (model_class or NoahModel)(**arguments)
    model.run_model()
    return model


def replay_arguments(row: Any, strategy: Any = None, model_class: Any = None) -> dict[str, Any]:
    """The arguments for `NoahModel` that give this run's game."""
    try:
        # Where pandas has no value it puts NaN, which is unequal to itself.
        given = {name: value for name, value in dict(row).items() if value == value}
        name, stored_hash = given["strategy"], given["strategy_hash"]
        rules = {n: _plain(v) for n, v in given.items() if is_rule(n) and v is not None}
        world = {
            "helpers": given["helpers"],
            "populations": json.loads(given["populations"]),
            "ark": json.loads(given["ark"]),
            "turns": None if given["turns_drawn"] else given["turns"],
            "rules": nested(rules),
        }
        game = {"settings": json.loads(given["settings"]), "seed": int(given["seed"])}
    except (KeyError, TypeError, ValueError):
        raise InputError("row", "must be one whole row of a table of runs: runs.iloc[0]") from None

    name = name.removesuffix(f"@{stored_hash[:8]}")
    if strategy is None and name not in BUILT_IN:
        problem = f"this run was played by {shown(name)}. A results file never loads code"
        raise InputError("strategy", f"{problem}, so give that strategy yourself")
    loaded = load_strategy(name if strategy is None else strategy)
    pairs = {
        "the strategy's source": (stored_hash[:12], hash_of(loaded)[:12]),
        "the version of the rules": (given.get("rules_version"), versions_here()["rules"]),
        "the model": (
            given.get("model") or "NoahModel",
            "NoahModel" if model_class is None else model_label(model_class),
        ),
    }
    if differences := _differences(pairs):
        raise InputError("replay", f"this would be another game: {differences}")
    libraries = {
        name: (given.get(column), versions_here()[name]) for column, name in VERSIONS.items()
    }
    if differences := _differences(libraries):
        print(f"noah: {differences}; the game may differ", file=sys.stderr)
    return {"scenario": Scenario(**world), "strategy": loaded, **game}


def _differences(pairs: dict[str, tuple[object, object]]) -> str:
    return "; ".join(
        f"{what} was {old} and is now {new}" for what, (old, new) in pairs.items() if old != new
    )


def _plain(value: Any) -> Any:
    return value.item() if hasattr(value, "item") else value
