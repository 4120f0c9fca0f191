"""The `noah` command. Nothing heavy is imported until the input has been checked."""

import gc
import io
import os
import sys
import traceback
from collections.abc import Sequence

from noah_mesa.cli import (
    calibrate,
    check,
    dashboard,
    discover,
    experiments,
    lessons,
    mark,
    new,
    results,
    room,
    run,
)
from noah_mesa.cli.parser import Parser
from noah_mesa.core import shell
from noah_mesa.core.errors import CodeError, InputError, RelayedError, UntrustedError
from noah_mesa.core.ownership import is_users
from noah_mesa.core.versions import __version__

BAD_INPUT, CODE_FAILED = 2, 1
INTERRUPTED, PIPE_CLOSED = 130, 141  # as a shell reports SIGINT and SIGPIPE
_OURS = (
    "noah_mesa.cli",
    "noah_mesa.core",
    "noah_mesa.experiments",
    "noah_mesa.agents.person",
    "contextlib",
)


def main(argv: Sequence[str] | None = None) -> int:
    if argv is None:  # the process is ours
        gc.set_threshold(20_000)  # the libraries make many objects as they load, and no garbage
    parser = Parser(prog="noah", description="Noah's helpers: an agent-based model to teach with.")
    parser.add_argument("--version", action="version", version=f"noah-mesa {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    asking = experiments, calibrate, discover
    for module in (run, dashboard, room, lessons, new, check, mark, *asking, results):
        module.add_command(commands)
    words = sys.argv[1:] if argv is None else list(argv)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a name that the console cannot show
    try:
        args = parser.parse_args(words or ["--help"])
        return args.command(args) or 0
    except UntrustedError as error:
        end = [*words, "--"].index("--")  # no word after that is a flag
        again = shell.command("noah", *words[:end], "--trust", *words[end:])
        print(f"noah: {error.field}: {error.refusal}. If you trust it: {again}", file=sys.stderr)
        return BAD_INPUT
    except InputError as error:
        print(f"noah: {error}", file=sys.stderr)
        return BAD_INPUT
    except BrokenPipeError:
        return _leave_closed_pipe()
    except CodeError as error:
        if isinstance(error.__cause__, BrokenPipeError):  # its prints, piped into `head`
            return _leave_closed_pipe()
        _print_users_traceback(error.__cause__)
        print(f"noah: {error}", *getattr(error, "__notes__", ()), sep="\n", file=sys.stderr)
        return CODE_FAILED
    except KeyboardInterrupt as interrupt:
        notes = getattr(interrupt, "__notes__", ())
        print(f"noah: interrupted{_in_users_code(interrupt)}", *notes, sep=". ", file=sys.stderr)
        return INTERRUPTED


def _in_users_code(interrupt: KeyboardInterrupt) -> str:
    """Whoever stops an endless loop wants to know where it is."""
    places = [
        f" in {frame.f_code.co_filename}, line {line}"
        for frame, line in traceback.walk_tb(interrupt.__traceback__)
        if "__file__" in frame.f_globals and is_users(frame.f_globals["__name__"])
    ]
    return places[-1] if places else ""


def _leave_closed_pipe() -> int:
    # Or Python would complain once more when it flushes on exit.
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return PIPE_CLOSED


def _print_users_traceback(error: BaseException | None) -> None:
    if error is None or isinstance(error, RelayedError):  # its words are all that there is
        return
    frames = error.__traceback__  # the first are ours, which called the user's code
    while frames and frames.tb_frame.f_globals["__name__"].startswith(_OURS):
        frames = frames.tb_next
    traceback.print_exception(type(error), error, frames)
