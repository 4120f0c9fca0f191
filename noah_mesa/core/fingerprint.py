"""Hashes of code, which change when the code is edited and are the same in every process."""

import dis
import inspect
import sys
from collections.abc import Iterable, Iterator, Mapping, Set
from functools import cache, cached_property, partial
from hashlib import sha256
from pathlib import Path
from types import CodeType, FunctionType, MethodType, ModuleType
from typing import Any

from noah_mesa.core.observer import unobserved
from noah_mesa.core.ownership import is_users


def of_sources(sources: Iterable[bytes]) -> str:
    """Line endings do not count: git changes them on the way to Windows."""
    return sha256(b"\0".join(text.replace(b"\r\n", b"\n") for text in sources)).hexdigest()


def of_folders(*folders: Path) -> str:
    """Of their Python files, as those are on the disk now."""
    return of_sources(file.read_bytes() for one in folders for file in sorted(one.rglob("*.py")))


#: The same as when it was first asked, which a worker does as it imports them.
as_imported = cache(of_folders)


def of_class(kind: type) -> str:
    """For a library's class: its module, with the other modules of its folder."""
    file = Path(inspect.getfile(kind))
    files = sorted(file.parent.glob("*.py")) if "." in kind.__module__ else [file]
    return of_sources(one.read_bytes() for one in files)


def of_object(thing: object, with_values: bool = True) -> str:
    """For a class or function, whose source a notebook does not keep: its compiled code, and
    the user's other classes, functions and constants that it names.

    Results of format 1 were hashed without the values of a library's objects, such as `Rules`.
    """
    return sha256(repr(list(_parts(thing, {}, with_values))).encode()).hexdigest()


def matches(stored: str, thing: object) -> bool:
    return any(of_object(thing, values).startswith(stored) for values in (True, False))


def _parts(thing: Any, seen: dict[int, object], with_values: bool) -> Iterator[object]:
    thing = unobserved(thing)
    if isinstance(thing, str | bytes | int | float | complex | range | None):
        yield repr(thing)
    elif isinstance(thing, type | FunctionType) and not is_users(thing.__module__):
        yield thing.__qualname__
    elif isinstance(thing, Set):  # its order differs from one process to the next
        yield sorted(repr(list(_parts(member, dict(seen), with_values))) for member in thing)
    elif isinstance(thing, tuple) or id(thing) not in seen:
        seen[id(thing)] = thing
        parts = _made_of(thing, with_values)
        yield type(thing).__name__, [list(_parts(part, seen, with_values)) for part in parts]


def _made_of(thing: Any, with_values: bool) -> Iterable[object]:
    match thing:
        case type():
            # From Python 3.14 annotations are functions, which hold a cache and line numbers.
            left_out = ("__annotat",) if with_values else ()
            members = [pair for pair in vars(thing).items() if not pair[0].startswith(left_out)]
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
            owner = [thing.__self__] if with_values and isinstance(thing, MethodType) else []
            return [thing.__func__, *owner]
    if hasattr(thing, "to_numpy") or hasattr(thing, "tolist"):
        array = getattr(thing, "values", thing)
        if with_values and not getattr(getattr(array, "dtype", None), "hasobject", True):
            digest = sha256(array.tobytes()).digest()  # the array may be vast
            return repr(array.dtype), array.shape, digest
        return [array.tolist()]
    if is_users(type(thing).__module__):
        return type(thing), getattr(thing, "__dict__", None)
    wrapped = [getattr(thing, "__wrapped__", None), getattr(thing, "func", None)]
    return _state(thing) if with_values and wrapped == [None, None] else wrapped


def _state(thing: Any) -> Iterable[object]:
    """Of a library's object, such as a graph or a date: what pickle would keep, without caches."""
    if thing is getattr(sys.modules.get("numpy.random.mtrand"), "_rand", None):
        return []  # NumPy's shared generator, which SciPy's distributions hold. Each run seeds it
    try:
        reduced = thing.__reduce_ex__(4)
    except Exception:  # it cannot be sent to a worker either, and that will say so
        return []
    parts = [list(part) if isinstance(part, Iterator) else part for part in reduced]
    if len(parts) > 2 and isinstance(parts[2], dict):
        caches = {
            n for n in parts[2] if isinstance(getattr(type(thing), str(n), 0), cached_property)
        }
        parts[2] = {n: v for n, v in parts[2].items() if n not in caches and "_cache" not in str(n)}
    return parts


def _names(code: CodeType, *operations: str) -> Iterator[str]:
    yield from (step.argval for step in dis.get_instructions(code) if step.opname in operations)
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names(constant, *operations)
