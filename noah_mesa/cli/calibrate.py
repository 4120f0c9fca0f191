"""`noah calibrate`."""

import argparse
from typing import Any

from noah_mesa.cli.experiments import experiment_command
from noah_mesa.cli.output import show
from noah_mesa.core.files.output import checked_output, write_whole


def add_command(commands: Any) -> None:
    add = experiment_command(
        commands,
        calibrate,
        "fit parameters to data",
        "Find the values with which a model makes data like yours, and how sure they are.",
        argparse.SUPPRESS,
        "what to fit: a range, as beta=0.05:0.9, or a list",
        "scenario",
    )
    add_first = commands.choices["calibrate"].add_argument  # the data stand before any scenario
    data = "a CSV or Excel file, with a column of steps and columns named like reporters"
    add_first("observed", metavar="OBSERVED", help=data)
    add_first("scenario", nargs="?", metavar="SCENARIO", help="as for noah run")
    add_first("--trust", action="store_true", help="run the Python code that the scenario names")
    add("--runs", metavar="N", help="the most runs that it may play (default: 2000)")
    add("--csv", metavar="FILE.csv", help="write the draws, for noah sweep --points")


def calibrate(args: argparse.Namespace, **keywords: Any) -> None:
    from noah_mesa.core.files.frames import csv_bytes
    from noah_mesa.experiments.calibrate import Calibration
    from noah_mesa.experiments.reports.fit import tables_of
    from noah_mesa.experiments.runner.runner import Runner

    file = args.csv is not None and checked_output("--csv", args.csv, ".csv")
    calibration = Calibration(args.observed, args.runs, **keywords)
    with Runner(calibration.experiment) as runner:
        draws = calibration.draws(runner)
        runs = runner.table([], with_earlier=calibration.runs)
    if file:
        write_whole(file, csv_bytes(draws))
    show(args, runs, **tables_of(draws))
