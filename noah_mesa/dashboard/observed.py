"""Observed data that were dropped on a tab's chart. They stay until others take their place."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field
from math import ceil

from noah_mesa.core.errors import as_sentence
from noah_mesa.core.files.observed import FINAL, read_observed
from noah_mesa.core.files.text import MAX_FILE_BYTES, as_file

Points = list[tuple[int, float]]

_MOST_POINTS = 1000  # of one reporter


@dataclass(frozen=True)
class Observed:
    #: By reporter. A final value has the step `FINAL`.
    series: dict[str, Points] = field(default_factory=dict)
    words: str = ""
    problem: str = ""  # with the last file, which has left the earlier data as they were

    @classmethod
    def read(cls, name: str, data: bytes, reporters: Collection[str]) -> "Observed":
        notices: list[str] = []
        suffix = re.search(r"(\.[a-z]{1,5})?$", name.lower())
        with as_file(name, data, MAX_FILE_BYTES, suffix[0] if suffix else "") as path:
            table = read_observed(path, reporters, notices.append)
        series = {}
        for reporter, column in table.items():
            values = column.dropna()
            if (every := ceil(len(values) / _MOST_POINTS)) > 1:
                notices.append(f"of {reporter}, one value in {every:,} is drawn")
            kept = values.iloc[::every]
            series[str(reporter)] = list(zip(kept.index.tolist(), kept.tolist(), strict=True))
        return cls(series, " ".join([f"The dots are {name}.", *map(as_sentence, notices)]))

    def points(self, end: int) -> dict[str, Points]:
        """For a run that ends at this step."""
        return {
            name: [(end if step == FINAL else step, value) for step, value in points]
            for name, points in self.series.items()
        }
