"""What a report says of a discovery."""

from collections.abc import Iterator

import pandas as pd

from noah_mesa.experiments.reports.section import Section
from noah_mesa.experiments.reports.summaries import Tables


def sections(noted: Tables, runs: pd.DataFrame) -> Iterator[Section]:
    yield from ()
