"""What a Python file imports and defines, found without running it."""

import ast
import re
import sys
import warnings
from contextlib import suppress
from importlib.util import decode_source
from typing import NamedTuple

from noah_mesa.core.files.text import decoded

#: What the parser raises on bad or monstrous code.
NOT_PYTHON = (SyntaxError, ValueError, RecursionError, MemoryError)

_NO_STRATEGY = re.compile(
    r"object|dict|list|set|tuple|str|int|float|ABC|Generic|Protocol|NamedTuple|TypedDict|TestCase"
    r"|Rules|WhatIf|\w*(Enum|Flag|Error|Exception|Model|Agent)"
)


class Outline(NamedTuple):
    #: Dotted names, any of which may be a module of the student's.
    imports: frozenset[str] = frozenset()
    #: It defines a class with a base, which may be a strategy.
    has_class: bool = False
    is_broken: bool = False

    @property
    def has_strategy(self) -> bool:
        return self.has_class and "noah_mesa" in self.imports


def as_source(data: bytes) -> bytes:
    """As it is if Python can read it. Notepad's other encodings become UTF-8."""
    with suppress(SyntaxError, ValueError, LookupError):
        if "\0" not in decode_source(data):
            return data
    return as_text(data).encode() or data


def as_text(data: bytes) -> str:
    """Empty if it is no text."""
    return decoded(data, len(data) + 1) or ""


def parsed(source: str | bytes) -> ast.Module:
    with warnings.catch_warnings(action="ignore"):  # such as of "\d", which is not our affair
        return ast.parse(source)


def outline_of(source: bytes) -> Outline:
    try:
        nodes = list(ast.walk(parsed(source)))
    except NOT_PYTHON:
        text = source.decode(errors="replace")
        names = re.findall(r"(?m)^[ \t]*(?:from|import) +([\w.]+)", text)
        return Outline(_modules(names), bool(re.search(r"(?m)^[ \t]*class +\w+ *\(", text)), True)
    names = []
    for node in nodes:
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            names += [f"{node.module or ''}.{alias.name}".lstrip(".") for alias in node.names]
    has_class = any(isinstance(node, ast.ClassDef) and bases_of(node) for node in nodes)
    return Outline(_modules(names), has_class)


def bases_of(definition: ast.ClassDef) -> list[str]:
    """The names of those that a strategy could have."""
    bases = (base.value if isinstance(base, ast.Subscript) else base for base in definition.bases)
    names = (getattr(base, "id", "") or getattr(base, "attr", "") for base in bases)
    return [name for name in names if name and not _NO_STRATEGY.fullmatch(name)]


def _modules(names: list[str]) -> frozenset[str]:
    """Importing a.b imports a too."""
    paths = (name.split(".")[:20] for name in names)
    own = (path for path in paths if path[0] not in sys.stdlib_module_names)
    return frozenset(".".join(path[: end + 1]) for path in own for end in range(len(path)))
