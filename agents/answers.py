"""The referee: a strategy proposes, and these check its answers before the game applies them."""

import numbers
from collections import defaultdict, deque
from collections.abc import Mapping, Set
from typing import Any

from noah_mesa.agents.checks import is_finite, shown
from noah_mesa.agents.geometry import Point
from noah_mesa.agents.observation import Sighting

# Beyond this the length of a move would overflow a float.
_FAR = 1e300


class IllegalAnswerError(Exception):
    """Says which rule an answer broke. The person adds who gave it, and when."""


def checked_byte(answer: object) -> int:
    if isinstance(answer, int | numbers.Integral) and not isinstance(answer, bool):
        byte = int(answer)
        if 0 <= byte <= 255:
            return byte
    raise IllegalAnswerError(
        f"returned {shown(answer)}, but a signal is one byte: an integer from 0 to 255, or None"
    )


def checked_point(answer: Any) -> Point:
    if type(answer) is tuple and len(answer) == 2:  # the usual answer, checked quickly
        x, y = answer
        if type(x) is float and type(y) is float and -_FAR < x < _FAR and -_FAR < y < _FAR:
            return answer
    try:
        x, y = answer
    except (TypeError, ValueError):
        x = y = None
    if is_finite(x) and is_finite(y) and not isinstance(answer, bytes | Set | Mapping):
        x, y = float(x), float(y)
        return (x, y) if max(abs(x), abs(y)) < _FAR else (x / 1e100, y / 1e100)
    raise IllegalAnswerError(
        f"returned {shown(answer)}, but a move needs a point (x, y) of two finite numbers, or None"
    )


def checked_choice(answer: object, offered: tuple[Sighting, ...], flock_size: int) -> list[int]:
    """The places in `offered` of the chosen animals. Of those that look alike, the first."""
    if not isinstance(answer, tuple) or isinstance(answer, Sighting):
        raise IllegalAnswerError(
            f"returned {shown(answer)}, but it must return a list of the animals to keep"
        )
    if len(answer) > flock_size:
        raise IllegalAnswerError(f"kept too many animals: a flock holds at most {flock_size}")
    alike: defaultdict[object, deque[int]] = defaultdict(deque)
    for index, there in enumerate(offered):
        alike[there].append(index)
    places: list[int] = []
    for animal in answer:
        try:
            place = alike[animal].popleft() if isinstance(animal, tuple) else None
        except (IndexError, TypeError):  # none is left, or it holds a list
            place = None
        if place is None:
            raise IllegalAnswerError(
                f"kept {shown(animal)}, which is not there: each animal must come from "
                "encounter.flock or encounter.here, and can be kept once"
            )
        places.append(place)
    return places
