"""A table as text, for the terminal and the page alike."""

from typing import Any

import pandas as pd

from analysis import sweeps

_MEASURES = {
    *("score", "share", "low", "high", "mean_rank", "thinking_seconds", "lead", "difference"),
    *("share_before", "share_after", "gain", "effect", "signed_effect", "spread", "first_order"),
}


def spelled(table: pd.DataFrame) -> pd.DataFrame:
    """As text, with as many digits as a reader can use."""
    in_points = "score" in table or "signed_effect" in table  # and not in shares
    return pd.DataFrame({name: _spelled_column(table[name], in_points) for name in table})


def _spelled_column(column: pd.Series, in_points: bool) -> list[str]:
    digits = "g"
    if column.name in _MEASURES and column.dtype == float:
        digits = ",.1f" if in_points or column.name == "mean_rank" else ".3f"

    def spell(value: Any) -> str:
        if isinstance(value, dict):
            return " ".join(f"{name}={setting}" for name, setting in value.items()) or "defaults"
        if pd.isna(value):
            return sweeps.WHEN_EMPTY.get(str(column.name), "-")
        if column.name == "within_noise":
            return "yes" if value else "no"
        return format(value, digits) if isinstance(value, float) else str(value)

    return [spell(value) for value in column.tolist()]
