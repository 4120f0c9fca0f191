"""`noah discover`."""

import argparse
from typing import Any

from noah_mesa.cli.experiments import experiment_command
from noah_mesa.cli.output import show


def add_command(commands: Any) -> None:
    add = experiment_command(
        commands,
        discover,
        "find where a condition holds",
        "Find the bounds on parameters inside which a condition mostly holds, and test them on "
        "fresh runs.",
        "runs at each point (default: 1)",
        "a range, as sight=2:10, or a list (default: the team's size and its abilities)",
    )
    where = 'the runs to look for, as "score < 100", "2 < loss <= 5 and not alive" or "failed"'
    add("--where", metavar="CONDITION", required=True, help=where)
    add("--samples", metavar="N", help="points for the search (default: 300)")
    add("--test-samples", metavar="N", help="fresh points that measure a box (default: as many)")


def discover(args: argparse.Namespace, **keywords: Any) -> None:
    from noah_mesa.experiments.discover import discovered

    noted, runs = discovered(args.where, args.samples, args.test_samples, **keywords)
    show(args, runs, **noted)
