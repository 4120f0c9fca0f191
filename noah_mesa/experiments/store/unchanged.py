"""The twins' values, as columns beside those of their runs."""

import json
from collections.abc import Collection, Mapping

import pandas as pd

from noah_mesa.analysis.twin_columns import LATER, NO_REPEAT, STATUS, UNCHANGED
from noah_mesa.experiments.runner.worker import Twin


def twin_names(outcomes: Collection[str], runs: pd.DataFrame) -> set[str]:
    """Those that no outcome of the model's own may have, among these runs."""
    return {name + UNCHANGED for name in outcomes} if STATUS in runs else set()


def with_doubt_shared(record: pd.DataFrame) -> pd.Series:
    """The statuses. If one run had another past, the same code's others agreed only by luck."""
    code = [record[name] for name in record.columns if name.endswith("_hash")]
    failed = record[STATUS].eq(NO_REPEAT).groupby(code, dropna=False).transform("any")
    return record[STATUS].mask(failed & record[STATUS].notna(), NO_REPEAT)


def series_beside(
    rows: pd.DataFrame, twins: Mapping[str, Twin], renamed: Mapping[str, str]
) -> pd.DataFrame:
    """`rows` are indexed by their run, and by their place in its series."""
    parts = {}
    for run, twin in twins.items():
        part = pd.DataFrame(twin.series).rename(columns=renamed).add_suffix(UNCHANGED)
        later = {renamed.get(name, name): one for name, one in (twin.later or {}).items()}
        parts[run] = part.assign(**{LATER: pd.Series({len(part) - 1: json.dumps(later)})})
    beside = pd.concat(parts)
    return rows.join(beside[[*beside.columns.drop(LATER), LATER]])
