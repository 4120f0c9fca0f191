"""A stored run as the cells of one row."""

import json
from typing import Any, NamedTuple

from noah_mesa.analysis.point_columns import NAMES, NUMBER, TABLE, WEIGHT
from noah_mesa.analysis.twin_columns import AT_START, CHANGE_AT, CHANGE_LIST, CHANGED, PRESS, STATUS
from noah_mesa.core.data import plain, unmarked
from noah_mesa.core.parameters import OWN
from noah_mesa.core.spec import SET_BY_MODEL, SUBMISSION, VERSIONS, Values, spec_named
from noah_mesa.experiments.runner.worker import Result
from noah_mesa.experiments.runs import FORK, POINT, Fork, Point

#: In a row's record. It only tells runs apart, and is no column of a table.
READS = "files read"


class Row(NamedTuple):
    parameters: Values  # with the seed
    outcomes: Values
    record: Values  # how it came to be played
    unchanged: Values  # the outcomes of its twin, if it has one


def row_of(run: str, stored: dict[str, Any], result: Result) -> Row:
    spec, labels = spec_named(stored["spec"]), dict(stored["labels"])
    columns = spec.columns(stored["values"], result.played)
    record = {
        "run": run,
        "error": result.error,
        READS: {} if result.error and result.reads is None else result.reads,
        "experiment": labels.pop("experiment"),
        "spec_name": spec.name,
        "not_legal": spec.illegal(columns),
        "settings": stored["changed_settings"],
        **{name: columns.pop(name) for name in spec.remarks},
        **{f"{name}_hash": code for name, code in stored["hashes"].items()},
        **{column: result.versions.get(name) for column, name in VERSIONS.items()},
    }
    if SET_BY_MODEL in columns:
        record[SET_BY_MODEL] = columns.pop(SET_BY_MODEL)
    if SUBMISSION in stored:
        record[SUBMISSION] = stored[SUBMISSION]
    if "declared" in stored:
        record["spec_outcomes"] = stored["declared"]
    # In a CSV file their own columns cannot tell 7 from "7", or None from "".
    others = {*spec.parameters, *stored["hashes"]}
    if own := {name: value for name, value in stored["values"].items() if name not in others}:
        record[OWN] = own
    settings = {
        f"settings.{name}" if spec.is_taken(name) or name in columns else name: value
        for name, value in sorted(stored["settings"].items())
    }
    columns |= {name: plain(unmarked(columns[name])) for name in own}
    if FORK in stored:
        columns = _after(fork := Fork(**stored[FORK]), columns)
        record[CHANGED] = " ".join(fork.values) or None
        record[STATUS] = result.twin and result.twin.status
    if POINT in stored:
        point = Point(**stored[POINT])
        labels[TABLE] = point.table
        names = [_column_of(name, columns, settings) for name in point.names]
        record |= {NUMBER: point.number, NAMES: names}
        record |= {} if point.weight is None else {WEIGHT: point.weight}
    parameters = labels | columns | settings | {"seed": int(stored["seed"])}
    outcomes = (
        dict.fromkeys(spec.outcomes) | result.outcomes | dict(sorted(result.reported.items()))
    )
    unchanged = result.twin.outcomes if result.twin else {}
    return Row(_as_text(parameters), outcomes, _as_text(record), unchanged)


def _after(fork: Fork, columns: Values) -> Values:
    """A changed parameter's column has its new value. The list, which follows, comes last."""
    presses = fork.presses.items()
    return {
        **{name: value for name, value in columns.items() if name != CHANGE_LIST},
        **{name: plain(unmarked(value)) for name, value in fork.values.items()},
        **({PRESS: " ".join(fork.presses)} if presses else {}),
        **{f"{button}.{name}": value for button, own in presses for name, value in own.items()},
        CHANGE_AT: fork.step,
        **{AT_START + name: columns[name] for name in fork.values if name in columns},
        CHANGE_LIST: columns[CHANGE_LIST],
    }


def _column_of(name: str, columns: Values, settings: Values) -> str:
    """That which has the value that a run began with."""
    if AT_START + name in columns:
        return AT_START + name
    return name if name in settings else name.removeprefix("settings.")


def _as_text(cells: Values) -> Values:
    """As text a list can be grouped by, sorted and exported."""
    return {n: json.dumps(v) if isinstance(v, list | dict) else v for n, v in cells.items()}
