"""What a strategy tells its audience. Nobody in the game sees any of it. After HOG2's displays."""

from collections.abc import Iterable
from itertools import islice
from typing import Any, NamedTuple, Self

from noah_mesa.agents.answers import IllegalAnswerError, checked_point
from noah_mesa.agents.checks import InputError, is_finite, shown
from noah_mesa.agents.geometry import Point

LONGEST_TEXT = 200  # characters
MOST_POINTS = 200  # in all the marks of a note


class Mark(NamedTuple):
    """Something to draw on the map: `Mark([a])` is a dot, and `Mark([a, b, c])` a line.

    Args:
        points: One or more points (x, y), in km.
        label: A word or two to write beside it.
        radius: If it is above 0, a circle of so many km is drawn around the last point.
    """

    points: Iterable[Point]
    label: str = ""
    radius: float = 0.0


class Note(NamedTuple):
    """What a strategy last published.

    Args:
        text: What it is doing, in a few words.
        marks: What it wants drawn on the map.
    """

    text: str = ""
    marks: tuple[Mark, ...] = ()


class Byte(int):
    """A signal with its meaning, as `Byte(4, "I have a lion")`. Listeners get only the number.

    Args:
        value: From 0 to 255.
        meaning: The words that the dashboard and the table of signals show.
    """

    meaning: str

    def __new__(cls, value: int, meaning: str = "") -> Self:
        if isinstance(value, bool) or not hasattr(value, "__index__"):
            raise InputError("Byte", f"needs an integer from 0 to 255, not {shown(value)}")
        byte = super().__new__(cls, value)
        byte.meaning = _text(meaning)
        return byte


def checked_note(text: object, marks: tuple[Any, ...]) -> Note:
    """A copy that the strategy cannot change later."""
    if marks:
        marks = tuple(map(_checked_mark, marks))
        if sum(len(mark.points) for mark in marks) > MOST_POINTS:
            raise InputError("marks", f"may have {MOST_POINTS} points in all, and these have more")
    return Note(_text(text), marks)


def _checked_mark(mark: Any) -> Mark:
    points, label, radius = mark if isinstance(mark, Mark) else Mark([mark])
    if not (is_finite(radius) and radius >= 0):
        raise InputError("marks", f"a radius must be a number of at least 0, not {shown(radius)}")
    try:
        points = tuple(map(checked_point, islice(points, MOST_POINTS + 1)))
    except (IllegalAnswerError, TypeError):
        points = ()
    if not points:
        problem = "each must be a point (x, y), or a Mark with a list of points"
        raise InputError("marks", f"{problem}, not {shown(mark)}")
    return Mark(points, _text(label), float(radius))


def _text(given: object) -> str:
    text = str(given)
    return text if len(text) <= LONGEST_TEXT else text[: LONGEST_TEXT - 1] + "…"
