"""The Python and the command line that repeat what is on the screen."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from noah_mesa.core import shell
from noah_mesa.core.code import Code
from noah_mesa.core.data import is_data
from noah_mesa.core.parameters import OWN
from noah_mesa.dashboard.choose.controls import as_text
from noah_mesa.dashboard.choose.source import path_of


class Recipe(NamedTuple):
    python: str
    command: str


def call(function: str, arguments: Mapping[str, Any]) -> str:
    """An object that the dashboard was given stands there by its parameter's name."""
    lines = [f"    {n}={repr(v) if is_data(v) else n},\n" for n, v in arguments.items()]
    return f"{function}(\n{''.join(lines)})"


def noah(*words: str) -> str:
    return shell.command("noah", *words, anywhere=True)  # the browser may be on another computer


def keywords(values: Mapping[str, Any]) -> dict[str, Any]:
    """A model's own parameters, as its constructor takes them."""
    return {name.removeprefix(f"{OWN}."): value for name, value in values.items()}


def pairs(flag: str, values: Mapping[str, Any]) -> list[str]:
    return [word for name, value in values.items() for word in (flag, f"{name}={as_text(value)}")]


def varied(vary: Mapping[str, Sequence[Any]], seeds: int) -> list[str]:
    lists = {name: ",".join(map(as_text, values)) for name, values in vary.items()}
    return [*pairs("--vary", lists), "--seeds", str(seeds)]


def import_of(code: Code) -> str:
    module = code.file.stem if code.file else code.make.__module__
    return "" if module == "__main__" else f"from {module} import {code.make.__name__}\n"


def name_of(code: Code) -> str:
    """As --model takes it."""
    if code.declared and not code.file:  # one of Mesa's examples
        return code.name
    return path_of(code) or f"{code.make.__module__}:{code.make.__name__}"
