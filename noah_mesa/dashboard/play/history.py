"""Moments of the game so far, for the timeline, in bounded memory."""

from bisect import bisect_right
from operator import attrgetter
from typing import Generic, Protocol, TypeVar

MOST_MOMENTS = 1000
MOST_BYTES = 40_000_000


class _Sized(Protocol):
    @property
    def turn(self) -> int: ...
    @property
    def size(self) -> int: ...


Moment = TypeVar("Moment", bound=_Sized)


class History(Generic[Moment]):
    """Keeps every turn until it is full, then every second one, then every fourth..."""

    def __init__(self, turns: int) -> None:
        self.every = 1
        while turns // self.every >= MOST_MOMENTS:  # so none is taken only to be thrown away
            self.every *= 2
        self.moments: list[Moment] = []
        self.between: dict[int, Moment] = {}  # a few that were played again, by their turns
        self.size = 0

    def wants(self, turn: int) -> bool:
        return turn % self.every == 0

    def add(self, moment: Moment) -> None:
        self.moments.append(moment)
        self.size += moment.size
        while self.size > MOST_BYTES and len(self.moments) > 1:
            self.every *= 2
            self.moments = [kept for kept in self.moments if self.wants(kept.turn)]
            self.size = sum(kept.size for kept in self.moments)

    def retake(self, moment: Moment) -> None:
        """The present has been changed. A moment of it that is kept must show that."""
        if self.moments[-1].turn == moment.turn:
            self.size -= self.moments.pop().size
            self.add(moment)

    def at(self, turn: int) -> Moment:
        """The latest that is not after this turn."""
        if turn in self.between:
            return self.between[turn]
        return self.moments[bisect_right(self.moments, turn, key=attrgetter("turn")) - 1]
