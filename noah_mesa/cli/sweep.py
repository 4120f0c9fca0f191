"""`noah sweep`: how the score depends on some parameters."""

import argparse
from typing import Any

from noah_mesa.cli.experiment_options import add_experiment_options, keywords_from
from noah_mesa.cli.experiment_output import resumable, show
from noah_mesa.cli.options import add_game_options


def add_command(commands: Any) -> None:
    about = "Play every combination of some values. SCENARIO may also be an experiment file."
    parser = commands.add_parser("sweep", help="vary parameters", description=about)
    add_experiment_options(
        parser,
        vary="a list, as helpers=2,8,24, or a range, as sight=2:10:2; may be repeated",
        seeds="games of each combination (default: 10)",
    )
    add_game_options(parser, in_experiment=True)
    parser.set_defaults(command=sweep)


def sweep(args: argparse.Namespace) -> None:
    keywords = keywords_from(args)

    from noah_mesa.experiments.sweep import sweep

    with resumable(args):
        runs = sweep(**keywords)
    show(args, runs)
