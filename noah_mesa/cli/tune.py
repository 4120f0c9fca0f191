"""`noah tune`: search a strategy's settings."""

import argparse
import json
import shlex
from typing import Any

from noah_mesa.cli.experiment_options import add_experiment_options, keywords_from
from noah_mesa.cli.experiment_output import resumable, show
from noah_mesa.cli.options import add_game_options
from noah_mesa.cli.tournament import SUITES
from noah_mesa.files.output import checked_output, write_whole
from noah_mesa.files.scenario_file import scenario_json
from noah_mesa.strategy_loader import relative_to


def add_command(commands: Any) -> None:
    about = "Search a strategy's settings, and test the best on seeds that the search never saw."
    parser = commands.add_parser("tune", help="search a strategy's settings", description=about)
    parser.add_argument("strategy", metavar="STRATEGY", help="a built-in name, or FILE.py[:CLASS]")
    add = add_experiment_options(
        parser,
        vary="a setting to search, as patience=0:50 (default: all that declare a range)",
        seeds="games of each trial, in each scenario (default: 5)",
    )
    add("--trials", metavar="N", help="sets of settings to try (default: 32)")
    add("--test-seeds", metavar="N", help="unseen games that measure the gain (default: 20)")
    add("--suite", help=f"tune on {SUITES}, and not on one game")
    add("--save", metavar="FILE.json", help="write the game and the settings, for noah run")
    add_game_options(parser, in_experiment=True, strategy=False)
    parser.set_defaults(command=tune)


def tune(args: argparse.Namespace) -> None:
    keywords = keywords_from(args)
    save = args.save is not None and checked_output("--save", args.save, ".json")

    from noah_mesa.experiments.tune import tuned

    with resumable(args):
        result, runs = tuned(args.strategy, args.trials, args.test_seeds, args.suite, **keywords)
    settings: Any = result["settings"].iloc[0]
    words = ["--strategy", args.strategy]
    for name, value in settings.items():
        words += ["--set", f"{name}={value if isinstance(value, str) else json.dumps(value)}"]
    if save:
        world, strategy = keywords["scenario"].scenario(), relative_to(save.parent, args.strategy)
        write_whole(save, scenario_json(world, strategy=strategy, settings=settings))
        words = [save.as_posix()]
    show(args, runs, tune=result)
    print(f"To play with these settings: noah run {shlex.join(words)}")
