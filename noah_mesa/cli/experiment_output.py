"""What an experiment prints: its tables, and where the rest has gone."""

from __future__ import annotations

import argparse
import sys
import textwrap
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import pandas as pd

_MOST_ROWS = 60


@contextmanager
def resumable(args: argparse.Namespace) -> Iterator[None]:
    try:
        yield
    except KeyboardInterrupt as interrupt:
        interrupt.add_note(f"Finished runs are in {args.out}. The same command does the rest.")
        raise


def show(args: argparse.Namespace, runs: pd.DataFrame, **noted: pd.DataFrame) -> None:
    from noah_mesa.experiments.report import figure_folder, write_report
    from noah_mesa.experiments.sections import sections

    parts, saved = list(sections(runs, noted)), f"The runs are in {args.out}"
    if args.report:  # first, so that a closed pipe does not cost the page
        write_report(parts, runs, args.report)
        saved += f", the page is {args.report}"
        if any(part.plots for part in parts):
            saved += f", and its figures are in {figure_folder(args.report)}"
    for part in parts:
        print(part.title, textwrap.fill(part.about, 100), "", _as_text(part.table), "", sep="\n")
    sys.stdout.flush()
    print(f"{saved}.", file=sys.stderr)


def _as_text(table: pd.DataFrame) -> str:
    from noah_mesa.experiments.spelling import spelled

    most = len(table) if "rank" in table else _MOST_ROWS  # every student has a line
    cells, texts = spelled(table.head(most)), table.select_dtypes(exclude=["number", "bool"])
    columns = []
    for name in cells:
        column = [str(name).strip(), *cells[name]]
        align = str.ljust if name in texts else str.rjust
        width = max(map(len, column))
        columns.append([align(cell, width) for cell in column])
    lines = ["  ".join(row).rstrip() for row in zip(*columns, strict=True)]
    if len(table) > most:
        lines.append(f"... and {len(table) - most:,} more rows, which `noah report` shows")
    return "\n".join(lines)
