"""`noah report`, `noah export` and `noah replay`: what is done with a results file."""

import argparse
import sys
from typing import Any

from agents.checks import InputError, shown
from noah_mesa.cli.experiment_options import RESULTS
from noah_mesa.cli.summary import summary
from noah_mesa.files.output import beside
from noah_mesa.shadowing import require_ours


def add_command(commands: Any) -> None:
    def command(function: Any, about: str, **results: Any) -> Any:
        parser = commands.add_parser(function.__name__, help=about, description=about)
        usual = f" (default: {results['default']})" if results else ""
        parser.add_argument("results", metavar="RESULTS", help=f"a results file{usual}", **results)
        parser.set_defaults(command=function)
        return parser.add_argument

    add = command(report, "write results as a page with figures", nargs="?", default=RESULTS)
    add("--out", metavar="PAGE.html", help="(default: the results file's name)")
    add("--figures", choices=["png", "svg"], default="png", help="(default: png)")

    add = command(export, "write results as CSV or Parquet", nargs="?", default=RESULTS)
    add("--out", metavar="FILE", help="a .csv or .parquet file (default: the results file's name)")
    add("--series", action="store_true", help="the time series, in place of one row a run")

    add = command(replay, "play a stored run again")
    add("run", metavar="RUN", help="its name in the column `run`, or the start of that")
    add("--strategy", metavar="FILE.py[:CLASS]", help="needed unless it was a built-in one")


def report(args: argparse.Namespace) -> None:
    require_ours("analysis")
    from noah_mesa.experiments.report import report

    report(args.results, args.out, figures=args.figures)
    print(f"Wrote {args.out or beside(args.results, '.html')}", file=sys.stderr)


def export(args: argparse.Namespace) -> None:
    from noah_mesa.experiments.export import export

    out = args.out or beside(args.results, "-series.csv" if args.series else ".csv")
    table = export(args.results, out, series=args.series)
    print(f"Wrote {len(table):,} rows to {out}", file=sys.stderr)


def replay(args: argparse.Namespace) -> None:
    from noah_mesa.experiments.replay import replay
    from noah_mesa.experiments.results import load_results

    runs = load_results(args.results)
    found = runs[[name.startswith(args.run) for name in runs["run"]]]
    if len(found) != 1:
        problem = f"{len(found):,} runs of {args.results} begin with {shown(args.run)}"
        raise InputError("RUN", f"{problem}; `noah export` lists their names")
    print(summary(replay(found.iloc[0], strategy=args.strategy)))
