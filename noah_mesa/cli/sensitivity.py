"""`noah sensitivity`: which parameters matter most."""

import argparse
from typing import Any

from noah_mesa.cli.experiment_options import add_experiment_options, keywords_from
from noah_mesa.cli.experiment_output import resumable, show
from noah_mesa.cli.options import add_game_options


def add_command(commands: Any) -> None:
    about = "Rank parameters by their effect on the score."
    parser = commands.add_parser("sensitivity", help="rank parameters", description=about)
    add = add_experiment_options(
        parser,
        vary="a range, as sight=2:10, or a list (default: the team's size and its abilities)",
        seeds="games at each point (default: 1)",
    )
    add("--method", choices=["morris", "sobol"], default="morris", help="(default: morris)")
    add("--samples", metavar="N", help="(default: 10 for morris, 64 for sobol)")
    add_game_options(parser, in_experiment=True)
    parser.set_defaults(command=sensitivity)


def sensitivity(args: argparse.Namespace) -> None:
    keywords = keywords_from(args)

    from noah_mesa.experiments.sensitivity import ranked

    with resumable(args):
        ranking, runs = ranked(args.method, args.samples, **keywords)
    show(args, runs, sensitivity=ranking)
