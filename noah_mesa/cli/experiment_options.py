"""The flags that all experiments share."""

import argparse
from pathlib import Path
from typing import Any

from agents.checks import InputError, shown
from noah_mesa.cli.options import setup_from
from noah_mesa.files.output import checked_output
from noah_mesa.files.text import user_path
from noah_mesa.setup import EXPERIMENT_KEYS
from noah_mesa.shadowing import require_ours

RESULTS = "results.db"


def add_experiment_options(
    parser: argparse.ArgumentParser, seeds: str, vary: str = "", timeout: str = "none"
) -> Any:
    """Returns the function that adds a flag of the command's own."""
    add = parser.add_argument_group("experiment").add_argument
    if vary:
        add("--vary", action="append", default=[], metavar="NAME=VALUES", help=vary)
    add("--seeds", metavar="N", help=seeds)
    shared = parser.add_argument_group("running and results").add_argument
    shared("--out", metavar="FILE", help=f"the results file, new or to extend (default: {RESULTS})")
    shared("--report", metavar="PAGE.html", help="also write a page, and its figures beside it")
    shared("--series-every", metavar="K", help="also record every Kth turn of each run")
    shared(
        "--timeout", metavar="SECONDS", help=f"a run that takes longer fails (default: {timeout})"
    )
    shared("--workers", metavar="N", help="processes (default: one for each core)")
    shared("--scheduler", metavar="ADDRESS", help="play on the workers of this Dask scheduler")
    return add


def keywords_from(args: argparse.Namespace) -> dict[str, Any]:
    """For the Python function that the command stands for."""
    require_ours("analysis")
    if args.report is not None:
        args.report = checked_output("--report", args.report, ".html")
    setup = setup_from(args, EXPERIMENT_KEYS)
    if args.out is None:
        in_file = setup.extras.get("out")
        args.out = setup.folder / user_path(in_file) if isinstance(in_file, str) else Path(RESULTS)
    names = ("seeds", "out", "series_every", "timeout", "workers", "scheduler")
    keywords = {"scenario": setup} | {name: getattr(args, name) for name in names}
    return keywords | ({"vary": _varied(args.vary)} if getattr(args, "vary", None) else {})


def _varied(pairs: list[str]) -> dict[str, str]:
    vary: dict[str, str] = {}
    for pair in pairs:
        name, equals, values = (part.strip() for part in pair.partition("="))
        if not (name and equals):
            raise InputError("--vary", f"must be NAME=VALUES, as helpers=2,8,24, not {shown(pair)}")
        if name in vary:
            raise InputError("--vary", f"names {name} twice; give all its values in one list")
        vary[name] = values
    return vary
