"""`noah report`, `noah export` and `noah replay`: what is done with a results file."""

import argparse
import sys
from typing import Any

from noah_mesa.cli.experiments import OUTCOME, RESULTS
from noah_mesa.cli.options import pairs
from noah_mesa.cli.output import summary
from noah_mesa.cli.run import add_folder_options, blaming_user, finish, recording
from noah_mesa.core.errors import InputError, shown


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
    add("--outcome", metavar="NAME", help=OUTCOME)

    add = command(export, "write results as CSV or Parquet", nargs="?", default=RESULTS)
    add("--out", metavar="FILE", help="a .csv or .parquet file (default: the results file's name)")
    add("--series", action="store_true", help="the time series, in place of one row a run")
    add("--table", metavar="NAME", help="a table that --tables kept, in place of one row a run")

    add = command(replay, "play a stored run again")
    add("run", metavar="RUN", help="its name in the column `run`, or the start of that")
    add("--strategy", metavar="FILE.py[:CLASS]", help="needed unless it was a built-in one")
    add("--model", help="likewise")
    code = "any other code that the run had, as animal_class=FILE.py"
    add("--param", action="append", default=[], metavar="NAME=FILE.py", help=code)
    add_folder_options(add)


def report(args: argparse.Namespace) -> None:
    from noah_mesa.experiments.reports.page import report, usual_page

    report(args.results, args.out, figures=args.figures, outcome=args.outcome)
    print(f"Wrote {args.out or usual_page(args.results)}", file=sys.stderr)


def export(args: argparse.Namespace) -> None:
    from noah_mesa.experiments.store.export import export, usual_file

    out = args.out or usual_file(args.results, args.series, args.table)
    table = export(args.results, args.out, series=args.series, table=args.table)
    print(f"Wrote {len(table):,} rows to {out}", file=sys.stderr)


def replay(args: argparse.Namespace) -> None:
    from noah_mesa.experiments.replay import replayed, rerun_of
    from noah_mesa.experiments.store.results import load_results

    record, runs = recording(args), load_results(args.results)
    found = runs[[name.startswith(args.run) for name in runs["run"]]]
    if args.run in set(found["run"]):  # the same run with edited files has a longer name
        found = found[found["run"] == args.run]
    if len(found) != 1:
        problem = f"{len(found):,} runs of {args.results} begin with {shown(args.run)}"
        raise InputError("RUN", f"{problem}; `noah export` lists their names")
    code = dict(pairs("--param", args.param)) | {"strategy": args.strategy}
    rerun = rerun_of(found.iloc[0], args.model, **code)
    with blaming_user(rerun.seed):
        simulation = replayed(rerun, found.iloc[0], **record)
    finish(summary(simulation, {}), args.out, simulation)
