"""Watches the places that a team could share, and names those that change during a game."""

from collections.abc import Iterator
from contextlib import suppress
from hashlib import sha256
from types import CodeType, FunctionType, ModuleType
from typing import Any

from noah_mesa.teaching.contents import contents
from noah_mesa.teaching.places import Place, code_behind, globals_in, is_strategy_code, places_in

_TURNS_APART = 211  # a prime, so as not to fall in step with a strategy's own rhythm
_BYTES_A_TURN = 5000  # large tables are read less often
_MOST_ENTRIES = 200  # of a cache, to work out again


class Watch:
    def __init__(self, make: object) -> None:
        self.next_turn = 0  # in which it is worth looking again
        self._start = [Place("The strategy", "", make)]
        self._functions: list[FunctionType] = []
        self._changed: dict[str, tuple[Place, int]] = {}
        self._digests: dict[str, bytes] = {}
        self._filled: set[str] = set()
        self._size = 0
        for place, digest in self._read():
            self._note(place, digest)

    def add(self, name: str, value: object) -> None:
        """Something that the game itself hands to the whole team."""
        if all(place.name != name for place in self._start):
            self._start.append(Place(name, "", value))

    def look(self, turn: int) -> None:
        for place, digest in self._read():
            # Until the first move everyone knows the same. So what is filled by then, at one go,
            # and never changes again, is a constant table that was built late.
            is_news = turn > 0 or place.name in self._filled
            if is_news and digest != self._digests.get(place.name):
                self._changed[place.name] = place, turn
            self._note(place, digest)

    def rest(self, turn: int) -> None:
        self.next_turn = turn + max(_TURNS_APART if turn else 1, self._size // _BYTES_A_TURN)

    def shared(self) -> dict[str, int]:
        """Each place's name, and the turn by which it had changed. Call it last: it runs code."""
        found: dict[object, tuple[str, int]] = {}
        for name, (place, turn) in self._changed.items():
            is_container = isinstance(place.value, list | dict | set)  # it may have several names
            found.setdefault(id(place.value) if is_container else name, (name, turn))
        for place, _ in self._changed.values():
            if id(place.value) in found and self._is_pure_cache(place):
                del found[id(place.value)]
        return dict(found.values())

    def _note(self, place: Place, digest: bytes) -> None:
        self._digests[place.name] = digest
        value = place.value
        if not (value is None or (isinstance(value, list | dict | set | tuple) and not value)):
            self._filled.add(place.name)

    def _read(self) -> list[tuple[Place, bytes]]:
        code: list[object] = []
        read: dict[str, tuple[Place, bytes]] = {}
        self._size = 0
        for place in self._places(code):
            if place.name not in self._changed:
                held = contents(place.value, code)
                self._size += len(held)
                # Two lambdas, say, can have places of one name.
                namesake = read[place.name][1] if place.name in read else b""
                read[place.name] = place, sha256(namesake + held).digest()
        return list(read.values())

    def _places(self, code: list[object]) -> Iterator[Place]:
        yield from self._start
        self._functions, seen = [], set()
        for thing in code:  # grows as the places are read
            if id(thing) in seen:
                continue
            seen.add(id(thing))
            is_code = isinstance(thing, type | FunctionType | ModuleType)
            if is_code and not is_strategy_code(thing):
                code += code_behind(thing) if isinstance(thing, FunctionType) else []
                continue
            code += code_behind(thing)
            if isinstance(thing, FunctionType):
                self._functions.append(thing)
            yield from places_in(thing)
            if isinstance(thing, FunctionType | ModuleType):
                scope = vars(thing) if isinstance(thing, ModuleType) else thing.__globals__
                if id(scope) not in seen:
                    seen.add(id(scope))
                    yield from globals_in(scope)

    def _is_pure_cache(self, place: Place) -> bool:
        """Whether it is a dict that one function alone uses, and can refill from its keys."""
        users = [f for f in self._functions if _mentions(f.__code__, place.variable)]
        # The function that only made the dict, for a closure, is no user of it.
        users = [f for f in users if place.variable not in f.__code__.co_cellvars]
        if not (isinstance(place.value, dict) and place.value and len(users) == 1):
            return False
        entries = list(place.value.items())
        sample = entries[:: 1 + len(entries) // _MOST_ENTRIES]
        return all(_recomputes(users[0], place.value, key, value) for key, value in sample)


def _mentions(code: CodeType, variable: str) -> bool:
    inner = (constant for constant in code.co_consts if isinstance(constant, CodeType))
    names = code.co_names + code.co_freevars + code.co_varnames
    return variable in names or any(_mentions(each, variable) for each in inner)


def _recomputes(function: FunctionType, cache: dict[Any, Any], key: Any, value: object) -> bool:
    no_self = [None] if function.__code__.co_varnames[:1] in (("self",), ("cls",)) else []
    for arguments in [key, [key]] if isinstance(key, tuple) else [[key]]:
        with suppress(Exception):
            cache.clear()
            first, again = (function(*no_self, *arguments) for _ in range(2))
            if key in cache and repr(first) == repr(again) == repr(value):
                return True
    return False
