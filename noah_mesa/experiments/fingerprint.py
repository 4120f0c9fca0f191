"""Hashes of code, which change when the code is edited and are the same in every process."""

import ast
import dis
from collections.abc import Iterable, Iterator, Mapping, Set
from functools import cache, partial
from hashlib import sha256
from importlib.util import find_spec
from pathlib import Path
from types import CodeType, FunctionType, MethodType, ModuleType
from typing import Any

from noah_mesa.ownership import is_users


def of_sources(sources: Iterable[bytes]) -> str:
    """Line endings do not count: git changes them on the way to Windows."""
    return sha256(b"\0".join(text.replace(b"\r\n", b"\n") for text in sources)).hexdigest()


@cache
def of_built_in(module: str) -> str:
    """Of a strategy's file, and those of the other strategies and the toolkit that it uses."""
    # From the imports in the text, since what has been imported so far depends on what has run.
    sources: dict[str, bytes] = {}
    waiting = {module}
    while waiting:
        name = waiting.pop()
        spec: Any = find_spec(name)
        sources[name] = Path(spec.origin).read_bytes()
        nodes = ast.walk(ast.parse(sources[name]))
        imported = {node.module or "" for node in nodes if isinstance(node, ast.ImportFrom)}
        waiting |= {one for one in imported if one.startswith("agents.strategies.")} - set(sources)
    return of_sources(sources[name] for name in sorted(sources))


def of_object(thing: object) -> str:
    """For a class or function, whose source a notebook does not keep: its compiled code, and
    the user's other classes, functions and constants that it names."""
    return sha256(repr(list(_parts(thing, {}))).encode()).hexdigest()


def _parts(thing: Any, seen: dict[int, object]) -> Iterator[object]:
    if isinstance(thing, str | bytes | int | float | complex | range | None):
        yield repr(thing)
    elif isinstance(thing, type | FunctionType) and not is_users(thing.__module__):
        yield thing.__qualname__
    elif isinstance(thing, Set):  # its order differs from one process to the next
        yield sorted(repr(list(_parts(member, dict(seen)))) for member in thing)
    elif isinstance(thing, tuple) or id(thing) not in seen:
        seen[id(thing)] = thing
        yield type(thing).__name__, [list(_parts(part, seen)) for part in _made_of(thing)]


def _made_of(thing: Any) -> Iterable[object]:
    match thing:
        case type():
            members = vars(thing).items()
            own = {n: v for n, v in members if not n.startswith(("__", "_abc")) or callable(v)}
            return thing.__bases__, sorted(own.items())
        case FunctionType():
            code, scope = thing.__code__, thing.__globals__
            named = [scope[name] for name in _names(code, "LOAD_GLOBAL") if name in scope]
            modules = [m for m in named if isinstance(m, ModuleType) and is_users(m.__name__)]
            attributes = list(_names(code, "LOAD_ATTR", "LOAD_METHOD"))
            named += [vars(m)[name] for m in modules for name in attributes if name in vars(m)]
            closure = [cell.cell_contents for cell in thing.__closure__ or ()]
            return code, thing.__defaults__, thing.__kwdefaults__, closure, named
        case CodeType():
            return thing.co_code, thing.co_consts, thing.co_names
        case ModuleType():
            return [thing.__name__]
        case Mapping():
            return list(thing.items())
        case list() | tuple():
            return thing
        case partial():
            return thing.func, thing.args, thing.keywords
        case property():
            return [thing.fget]
        case staticmethod() | classmethod() | MethodType():
            return [thing.__func__]
    if hasattr(thing, "to_numpy") or hasattr(thing, "tolist"):
        return [getattr(thing, "values", thing).tolist()]
    if is_users(type(thing).__module__):
        return type(thing), getattr(thing, "__dict__", None)
    return [getattr(thing, "__wrapped__", None), getattr(thing, "func", None)]


def _names(code: CodeType, *operations: str) -> Iterator[str]:
    yield from (step.argval for step in dis.get_instructions(code) if step.opname in operations)
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names(constant, *operations)
