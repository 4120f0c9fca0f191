"""`noah new`: write a strategy or a model to start from."""

import argparse
import os
from pathlib import Path
from typing import Any

from noah_mesa.core import shell
from noah_mesa.core.errors import InputError, shown
from noah_mesa.core.files.text import user_path
from noah_mesa.core.ownership import PACKAGE
from noah_mesa.core.spec import DEFAULT, MODELS, spec_of

_MODEL = PACKAGE / "teaching" / "starter_model.py"


def add_command(commands: Any) -> None:
    about = "Write a short strategy that already scores, or a small model. It never overwrites."
    brief = "write a strategy or a model to start from"
    add = (parser := commands.add_parser("new", help=brief, description=about)).add_argument
    add("file", nargs="?", metavar="FILE.py", help="(default: mine.py, or my_model.py for a model)")
    models = f"the strategy is for one of {', '.join(MODELS)} (default: {DEFAULT})"
    own = "alone, or with the name of a new file: write a Mesa model of your own"
    add("--model", nargs="?", default=DEFAULT, help=f"{own}. With a name, {models}")
    parser.set_defaults(command=new)


def new(args: argparse.Namespace) -> None:
    if args.model is None:
        _new_model(_python_file(args.file, "my_model.py"))
    elif args.file is None and args.model.lower().endswith(".py") and not _exists(args.model):
        _new_model(user_path(args.model))
    else:
        _new_strategy(_python_file(args.file, "mine.py"), args.model)


def _new_strategy(path: Path, model: str) -> None:
    spec = spec_of(model)
    if spec.declared.starter is None:
        problem = f"has no strategy to start from; these have: {', '.join(MODELS)}"
        raise InputError("--model", f"{problem}. For a new model, name a file that does not exist")
    _copy(spec.declared.starter, path)
    name = shell.command(path.as_posix())
    flag = "" if model == DEFAULT else f" --model {shell.command(model)}"
    print(
        f"Wrote {path}. Edit it, and then:",
        f"  play a game       noah run --strategy {name}{flag} --seed 1",
        f"  watch it          noah dashboard --strategy {name}{flag}",
        f"  look for faults   noah check {name}{flag}",
        f"  compare it        noah tournament {name} {spec.declared.baseline}{flag}",
        sep="\n",
    )


def _new_model(path: Path) -> None:
    _copy(_MODEL, path)
    flag = f"--model {shell.command(path.as_posix())}"
    print(
        f"Wrote {path}, a model of rabbits and grass. Make it your own, and then:",
        f"  watch it           noah dashboard {flag}",
        f"  make a clip        noah run {flag} --seed 1 --clip clip.html",
        f"  vary a parameter   noah sweep {flag} --vary regrowth=0.02,0.04 --report sweep.html",
        sep="\n",
    )


def _exists(name: str) -> bool:
    return os.path.lexists(user_path(name))


def _python_file(given: str | None, usual: str) -> Path:
    path = user_path(usual if given is None else given)
    if path.suffix.lower() != ".py":
        raise InputError("FILE.py", f"must end in .py, as {usual} does, not {shown(given)}")
    return path


def _copy(starter: Path, path: Path) -> None:
    text = starter.read_bytes()
    try:
        if not path.parent.exists():
            path.parent.mkdir(parents=True)
        with path.open("xb") as file:
            file.write(text)
    except FileExistsError:
        raise InputError(str(path), "already exists, and is left as it is; name another") from None
    except OSError as error:
        raise InputError(str(path), f"cannot be written: {error.strerror}") from None
