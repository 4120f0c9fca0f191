"""A run as one flat row: its parameters up to `seed`, then its outcomes, then its origin."""

import json
from typing import Any

from noah_mesa.experiments.design import WORLD
from noah_mesa.experiments.job import OUTCOMES, Result
from noah_mesa.rule_names import STANDARD_RULES, is_rule

Row = dict[str, Any]

LABELS = ["run", "experiment", "suite", "scenario", "stage", "model"]
VERSIONS = {f"{name}_version": name for name in ("noah_mesa", "rules", "mesa", "numpy", "python")}
ORIGIN = ["error", "settings", "turns_drawn", "strategy_hash", *VERSIONS]

_OURS = {*LABELS, *WORLD, "seed", *OUTCOMES, *ORIGIN, "series"}


def flat_row(run: str, parameters: dict[str, Any], result: Result) -> Row:
    populations = parameters["populations"]
    row = {
        "run": run,
        **parameters["labels"],
        "strategy": str(parameters["strategy"]),
        "helpers": int(parameters["helpers"]),
        "species": len(populations),
        "population": populations[0] if len(set(populations)) == 1 else None,
        "populations": populations,
        "ark": parameters["ark"],
        "turns": parameters["turns"] or result.outcomes.get("turns"),
        **STANDARD_RULES,  # for the rules that came after this run was stored
        **parameters["rules"],
        **{setting_column(name): value for name, value in parameters["settings"].items()},
        "seed": int(parameters["seed"]),
        **{name: result.outcomes.get(name) for name in OUTCOMES},
        **result.reported,
        "error": result.error,
        "settings": parameters["changed_settings"],
        "turns_drawn": parameters["turns"] is None,
        "strategy_hash": str(parameters["strategy_hash"]),
        **{column: result.versions.get(name) for column, name in VERSIONS.items()},
    }
    # As text a list can be grouped by, sorted and exported.
    return {n: json.dumps(v) if isinstance(v, list | dict) else v for n, v in row.items()}


def setting_column(name: str) -> str:
    return f"settings.{name}" if is_taken(name) else name


def is_taken(column: str) -> bool:
    return column in _OURS or is_rule(column)
