"""The far side of a seat: it loads a student's file, and answers the game's questions."""

import random
import sys
import traceback
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from functools import cache
from inspect import isfunction
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, NamedTuple, TypeVar, get_type_hints

from msgspec.msgpack import Decoder

from noah_mesa.core.code import Code, CodeParameter
from noah_mesa.core.errors import CodeError, InputError, RelayedError, StrategyError
from noah_mesa.seats.protocol import Channel, Fault, question_in

_Answer = TypeVar("_Answer")
_LONGEST_PROBLEM = 1000


class Source(NamedTuple):
    """Which strategy a seat is to load."""

    file: str  # as "mine.py" or "mine.py:Mine"
    base: str  # the class that it must derive from
    takes_functions: bool

    def load(self, kind: type[CodeParameter] | None = None) -> Code:
        parameter = (kind or _Alone)(
            "strategy", base=self.base, takes_functions=self.takes_functions, error=StrategyError
        )
        return parameter.load(self.file)


class _Alone(CodeParameter):
    """A seat loads no other file, so it is spared the work of keeping their modules apart."""

    def importing(self, folder: Path, neighbours: object) -> AbstractContextManager[object]:
        sys.path.append(str(folder))
        return nullcontext()


def rehearse(service: str) -> None:
    """What is done before the fork need not be done in each seat."""
    kind = resolve_name(service)
    for method in (one for name, one in vars(kind).items() if name[0] != "_" and isfunction(one)):
        _reader_for(method)
    getattr(kind, "rehearse", int)()


def serve(channel: Channel, service: str) -> None:
    """Each verb is a method of the class that `service` names, and its annotations read them."""
    server = (kind := resolve_name(service))()
    while True:
        verb, arguments = question_in(channel.receive())
        try:
            method = getattr(kind, verb)
            channel.send((method(server, *_reader_for(method)(arguments)), None))
        except RelayedError as error:
            channel.send((None, Fault(error.method, legible(error.problem))))
        except BaseException as error:
            channel.send((None, Fault("__init__", legible(_described(error)))))


def asked(method: str, question: Callable[..., _Answer], *given: object) -> _Answer:
    """Run the strategy's code, and word any exception as the game would."""
    try:
        return question(*given)
    except BaseException as error:
        raise RelayedError(method, _described(error)) from None


def dice_of(state: tuple[int, ...]) -> random.Random:
    """A strategy's own. The shared dice follow from them, and so repeat without the seed."""
    random.seed(str(state))
    if numpy := sys.modules.get("numpy"):
        numpy.random.seed(random.getrandbits(32))
    dice = random.Random()
    dice.setstate((3, state, None))
    return dice


def legible(text: object) -> str:
    """Short, and with nothing that a terminal would obey."""
    return "".join(one if one.isprintable() else " " for one in str(text)[:_LONGEST_PROBLEM])


@cache
def _reader_for(method: Callable[..., object]) -> Callable[[Any], tuple[Any, ...]]:
    kinds = [kind for name, kind in get_type_hints(method).items() if name != "return"]
    return Decoder(tuple[*kinds] if kinds else tuple[()]).decode  # type: ignore[valid-type]


def _described(error: BaseException) -> str:
    """With the last line of the student's own files."""
    is_worded = isinstance(error, CodeError | InputError)
    text = str(error) if is_worded else f"raised {type(error).__name__}: {error}"
    frames = traceback.extract_tb(((is_worded and error.__cause__) or error).__traceback__)
    own = [one for one in frames if Path(one.filename).absolute().is_relative_to(Path.cwd())]
    own = [one for one in own if one.filename.endswith(".py")]
    places = [f" ({Path(one.filename).name}, line {one.lineno})" for one in own]
    return text[: _LONGEST_PROBLEM // 2] + "".join(places[-1:])
