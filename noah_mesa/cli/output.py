"""What the commands print: a run, an experiment's tables, and where the rest has gone."""

from __future__ import annotations

import argparse
import sys
import textwrap
from importlib import import_module
from typing import TYPE_CHECKING

from noah_mesa.core.changes import CHANGE_LIST
from noah_mesa.core.code import Code
from noah_mesa.core.data import plain
from noah_mesa.core.spec import Values, spec_named, spelled

if TYPE_CHECKING:
    import pandas as pd

    from noah_mesa.core.simulation import Simulation

_MOST_ROWS = 60


def as_json(simulation: Simulation, reporters: Values) -> Values:
    spec, given = simulation.spec, simulation.values
    outcomes = {name: value for name, value in simulation.outcomes().items() if spec.repeats(name)}
    more = {"model": spec.model, "parameters": spec.own_arguments(given)} if spec.model else {}
    every = outcomes | simulation.reported(reporters) | simulation.details() | more
    if lines := simulation.schedule.lines:
        every[CHANGE_LIST.name] = lines
    every["seed"] = simulation.seed
    data: Values = plain(every, lambda code: code.name if isinstance(code, Code) else str(code))
    return data


def summary(simulation: Simulation, reporters: Values) -> str:
    data, lines, seed = as_json(simulation, reporters), simulation.summary(), simulation.seed
    told = spec_named(simulation.spec.name).outcomes if lines else ()
    said = {*told, *simulation.details(), "model", "parameters", "seed"}
    said |= {CHANGE_LIST.name} if simulation.schedule.made else set()
    lines |= {
        n: f"{v:.6g}" if isinstance(v, float) else str(v) for n, v in data.items() if n not in said
    }
    lines |= {"Model": data.get("model", ""), "Parameters": spelled(data.get("parameters", {}))}
    lines["Changes"] = simulation.schedule.words
    width = max(11, *map(len, lines)) + 1
    return "\n".join(
        textwrap.fill(text, 100, initial_indent=label.ljust(width), subsequent_indent=" " * width)
        for label, text in (lines | {"Seed": str(seed)}).items()
        if text
    )


def get_ready_to_show(args: argparse.Namespace) -> None:
    """Load the libraries that `show` needs, and for a report what its first figure would load."""
    import_module("tabulate")
    import_module("noah_mesa.experiments.reports.page")
    if args.report:
        from noah_mesa.analysis.style import picture

        picture(lambda ax: ax.plot([0, 1]), size=(2, 2))


def show(args: argparse.Namespace, runs: pd.DataFrame, **noted: pd.DataFrame) -> None:
    from noah_mesa.experiments.reports.page import figure_folder, series_in, write_report
    from noah_mesa.experiments.reports.sections import sections

    series = series_in(args.out) if args.report else None
    parts = list(sections(runs, noted, getattr(args, "outcome", None), series))
    saved = f"The runs are in {args.out}"
    if args.report:  # first, so that a closed pipe does not cost the page
        write_report(parts, runs, args.report)
        saved += f", the page is {args.report}"
        if any(part.plots for part in parts):
            saved += f", and its figures are in {figure_folder(args.report)}"
    for part in parts:
        print(part.title, textwrap.fill(part.about, 100), "", as_text(part.table), "", sep="\n")
    sys.stdout.flush()
    print(f"{saved}.", file=sys.stderr)


def as_text(table: pd.DataFrame) -> str:
    from tabulate import tabulate

    from noah_mesa.experiments.reports.spelling import spelled, text_columns

    most = len(table) if "rank" in table else _MOST_ROWS  # every student has a line
    cells, texts = spelled(table.head(most)), text_columns(table)
    sides = ["left" if name in texts else "right" for name in cells]
    rows = [[name.strip() for name in cells.columns], *cells.to_numpy().tolist()]
    text = tabulate(rows, tablefmt="plain", colalign=sides, disable_numparse=True)
    if len(table) > most:
        text += f"\n... and {len(table) - most:,} more rows, which `noah report` shows"
    return text
