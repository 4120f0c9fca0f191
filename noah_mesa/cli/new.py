"""`noah new`: write a strategy to start from."""

import argparse
from importlib.resources import files
from typing import Any

from noah_mesa.core import shell
from noah_mesa.core.errors import InputError, shown
from noah_mesa.core.files.text import user_path


def add_command(commands: Any) -> None:
    about = "Write a short strategy that already scores and gets home. It never overwrites."
    parser = commands.add_parser("new", help="write a strategy to start from", description=about)
    parser.add_argument(
        "file", nargs="?", default="mine.py", metavar="FILE.py", help="(default: mine.py)"
    )
    parser.set_defaults(command=new)


def new(args: argparse.Namespace) -> None:
    path = user_path(args.file)
    if path.suffix.lower() != ".py":
        raise InputError("FILE.py", f"must end in .py, as mine.py does, not {shown(args.file)}")
    starter = files("noah_mesa.teaching").joinpath("starter.py").read_bytes()
    try:
        if not path.parent.exists():
            path.parent.mkdir(parents=True)
        with path.open("xb") as file:
            file.write(starter)
    except FileExistsError:
        raise InputError(str(path), "already exists, and is left as it is; name another") from None
    except OSError as error:
        raise InputError(str(path), f"cannot be written: {error.strerror}") from None

    name = shell.command(path.as_posix())
    print(
        f"Wrote {path}. Edit it, and then:",
        f"  play a game       noah run --strategy {name} --seed 1",
        f"  watch it          noah dashboard --strategy {name}",
        f"  look for faults   noah check {name}",
        f"  compare it        noah tournament {name} greedy",
        sep="\n",
    )
