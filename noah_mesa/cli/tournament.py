"""`noah tournament`: which strategy is better, and the marks of a class."""

import argparse
from typing import Any

from noah_mesa.cli.experiment_options import add_experiment_options, keywords_from
from noah_mesa.cli.experiment_output import resumable, show
from noah_mesa.cli.options import add_game_options
from noah_mesa.files.output import checked_output

SUITES = "quick, marking, course20, course720, or a folder of scenario files"


def add_command(commands: Any) -> None:
    about = "Compare strategies on the same games. A game's flags override every scenario."
    parser = commands.add_parser("tournament", help="compare strategies", description=about)
    entries = "a built-in name, FILE.py[:CLASS], or a folder of submissions"
    parser.add_argument("strategies", nargs="+", metavar="STRATEGY", help=entries)
    add = add_experiment_options(
        parser,
        seeds="games of each scenario (default: 3)",
        timeout="60 in quick and marking, or else 600",
    )
    add("--suite", default="quick", help=f"{SUITES} (default: quick)")
    add("--csv", metavar="FILE.csv", help="write the standings, one row for each entry")
    add_game_options(parser, in_experiment=True, scenario=False, strategy=False)
    parser.set_defaults(command=tournament)


def tournament(args: argparse.Namespace) -> None:
    keywords = keywords_from(args)
    marks = args.csv is not None and checked_output("--csv", args.csv, ".csv")

    from noah_mesa.experiments.tournament import played

    with resumable(args):
        runs = played(args.strategies, args.suite, **keywords)
    if marks:
        from noah_mesa.experiments.export import export
        from noah_mesa.experiments.summaries import standings

        export(standings(runs), marks)
    show(args, runs)
