"""Plays a stored run again, or says why it would not be the same game."""

from __future__ import annotations

import json
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

from agents.checks import InputError, is_finite, shown
from agents.strategies import BUILT_IN
from noah_mesa.dotted import nested
from noah_mesa.experiments.entries import hash_of
from noah_mesa.experiments.instruments import model_label
from noah_mesa.experiments.job import seed_shared_dice
from noah_mesa.experiments.rows import VERSIONS
from noah_mesa.notices import say
from noah_mesa.rule_names import is_rule
from noah_mesa.scenario import Scenario
from noah_mesa.strategy_loader import load_strategy
from noah_mesa.versions import versions

if TYPE_CHECKING:
    from noah_mesa.model import NoahModel


class Rerun(NamedTuple):
    arguments: dict[str, Any]  # for `NoahModel`
    doubt: str  # what has changed that may make it another game, if anything


def replay(row: Any, *, strategy: Any = None, model_class: Any = None) -> NoahModel:
    """Play a row of a table of runs again, and return the finished model.

    A row never names code to load: give your own `strategy` and `model_class`, if it had them.
    """
    from noah_mesa.model import NoahModel

    arguments, doubt = rerun_of(row, strategy, model_class)
    if doubt:
        say(doubt)
    seed_shared_dice(arguments["seed"])
    model: NoahModel = (model_class or NoahModel)(**arguments)
    model.run_model()
    if is_finite(stored := row.get("score")) and stored != model.score:
        say(f"this was another game: it scored {model.score:,}, and the stored run {stored:,.0f}")
    return model


def rerun_of(row: Any, strategy: Any = None, model_class: Any = None) -> Rerun:
    try:
        # Where pandas has no value it puts NaN, which is unequal to itself.
        given = {name: value for name, value in dict(row).items() if value == value}
        name, stored_hash = strategy_of(given), given["strategy_hash"]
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

    if strategy is None and name not in BUILT_IN:
        problem = f"this run was played by {shown(name)}. A results file never loads code"
        raise InputError("strategy", f"{problem}, so give that strategy yourself")
    loaded = load_strategy(name if strategy is None else strategy)
    must_match = {
        "the version of the rules": (given.get("rules_version"), versions()["rules"]),
        "the model": (
            given.get("model") or "NoahModel",
            "NoahModel" if model_class is None else model_label(model_class),
        ),
    }
    may_differ = {ours: (given.get(column), versions()[ours]) for column, ours in VERSIONS.items()}
    source = {"the strategy's source": (stored_hash[:12], hash_of(loaded)[:12])}
    if loaded.make is BUILT_IN.get(name):  # a release may edit it, and its old text is then gone
        may_differ = source | may_differ
    else:
        must_match = source | must_match
    if differences := _differences(must_match):
        raise InputError("replay", f"this would be another game: {differences}")
    differences = _differences(may_differ)
    arguments = {"scenario": Scenario(**world), "strategy": loaded, **game}
    return Rerun(arguments, f"{differences}; the game may differ" if differences else "")


def strategy_of(row: Any) -> str:
    """Its name, without the hash that tells an edited strategy's versions apart."""
    return str(row["strategy"]).removesuffix(f"@{row['strategy_hash'][:8]}")


def _differences(pairs: Mapping[str, tuple[object, object]]) -> str:
    return "; ".join(
        f"{what} was {old} and is now {new}" for what, (old, new) in pairs.items() if old != new
    )


def _plain(value: Any) -> Any:
    return value.item() if hasattr(value, "item") else value
