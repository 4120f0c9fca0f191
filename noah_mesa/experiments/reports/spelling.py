"""A table as text, for the terminal and the page alike."""

from itertools import pairwise
from math import inf, nan
from typing import Any

import pandas as pd

from noah_mesa.analysis.columns import WHEN_EMPTY
from noah_mesa.analysis.points import QUANTILES

_MEASURES = {"low", "high", "lead", "difference", "gain", "signed_effect", "spread", "first_order"}
_MEASURES |= {*QUANTILES}


def spelled(table: pd.DataFrame) -> pd.DataFrame:
    """As text, with as many digits as a reader can use."""
    names = list(table.columns)
    means = [name for name, after in pairwise(names) if after == "low"]
    measures = [n for n in names if n in (*_MEASURES, *means) or n.endswith(("_before", "_after"))]
    size = table[[*means, *measures[:1]]].astype(float).abs().replace(inf, nan).max().max()
    digits = dict.fromkeys(measures, ",.1f" if size >= 10 else ".3g" if 0 < size < 0.01 else ".3f")
    digits |= {"mean_rank": ".1f", "thinking_seconds": ".3f"}
    return pd.DataFrame(
        {n: [_spelled(n, v, digits.get(n, "g")) for v in table[n].tolist()] for n in names}
    )


def text_columns(table: pd.DataFrame) -> list[str]:
    """Those that are aligned on the left."""
    return list(table.select_dtypes(exclude=["number", "bool"]).columns)


def _spelled(name: str, value: Any, digits: str) -> str:
    if isinstance(value, dict):
        return " ".join(f"{name}={setting}" for name, setting in value.items()) or "defaults"
    if pd.isna(value):
        return WHEN_EMPTY.get(name, "-")
    if name == "within_noise":
        return "yes" if value else "no"
    return format(value, digits) if isinstance(value, float) else str(value)
