"""The `noah` command. Nothing heavy is imported until the input has been checked."""

import argparse
import io
import sys
import traceback
from collections.abc import Sequence

import noah_mesa
from agents.checks import InputError
from agents.strategy import StrategyError
from noah_mesa.cli import dashboard, run

BAD_INPUT, STRATEGY_FAILED, INTERRUPTED = 2, 1, 130


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        prog="noah", description="Noah's helpers: an agent-based model to teach with."
    )
    parser.add_argument("--version", action="version", version=f"noah-mesa {noah_mesa.__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    run.add_command(commands)
    dashboard.add_command(commands)
    args = parser.parse_args(argv)

    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a name that the console cannot show
    try:
        args.command(args)
    except InputError as error:
        print(f"noah: {error}", file=sys.stderr)
        return BAD_INPUT
    except StrategyError as error:
        _print_users_traceback(error.__cause__)
        print(f"noah: {error}", *getattr(error, "__notes__", ()), sep="\n", file=sys.stderr)
        return STRATEGY_FAILED
    except KeyboardInterrupt:
        print("noah: interrupted", file=sys.stderr)
        return INTERRUPTED
    return 0


def _print_users_traceback(error: BaseException | None) -> None:
    if error is None:
        return
    ours = error.__traceback__  # the first frame is the one that called the user's code
    traceback.print_exception(type(error), error, ours and ours.tb_next)
