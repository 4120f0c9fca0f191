"""`noah new`: write a strategy to start from."""

import argparse
from typing import Any

from noah_mesa.core import shell
from noah_mesa.core.errors import InputError, shown
from noah_mesa.core.files.text import user_path
from noah_mesa.core.spec import DEFAULT, MODELS, spec_of


def add_command(commands: Any) -> None:
    about = "Write a short strategy that already scores. It never overwrites."
    parser = commands.add_parser("new", help="write a strategy to start from", description=about)
    parser.add_argument(
        "file", nargs="?", default="mine.py", metavar="FILE.py", help="(default: mine.py)"
    )
    parser.add_argument(
        "--model", default=DEFAULT, help=f"{', '.join(MODELS)} (default: {DEFAULT})"
    )
    parser.set_defaults(command=new)


def new(args: argparse.Namespace) -> None:
    path = user_path(args.file)
    if path.suffix.lower() != ".py":
        raise InputError("FILE.py", f"must end in .py, as mine.py does, not {shown(args.file)}")
    spec = spec_of(args.model)
    if spec.starter is None:
        raise InputError(
            "--model", f"has no strategy to start from; these have: {', '.join(MODELS)}"
        )
    starter = spec.starter.read_bytes()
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
    model = "" if args.model == DEFAULT else f" --model {shell.command(args.model)}"
    print(
        f"Wrote {path}. Edit it, and then:",
        f"  play a game       noah run --strategy {name}{model} --seed 1",
        f"  watch it          noah dashboard --strategy {name}{model}",
        f"  look for faults   noah check {name}{model}",
        f"  compare it        noah tournament {name} {spec.baseline}{model}",
        sep="\n",
    )
