"""What the strategies have published: their notes, their marks, and what their bytes mean."""

import pickle
from collections.abc import Mapping
from itertools import compress, count
from operator import ne
from typing import NamedTuple

from noah_mesa.agents.compiler import Array
from noah_mesa.agents.geometry import Point
from noah_mesa.agents.notes import Mark
from noah_mesa.agents.person import Person

_NOTES_KEPT = 6  # for each person


class Entry(NamedTuple):
    """A note, with when and where it was first published."""

    turn: int  # -1 if that was before the first
    text: str
    at: Point


class Thought(NamedTuple):
    """One person's, at one moment."""

    goal: Point | None
    path: list[Point]  # round obstacles, to the goal
    marks: list[Mark]
    notes: list[Entry]  # newest first


class Thoughts:
    """Everyone's, at one moment. Pickled, they take far less room, and their size is known."""

    def __init__(self, plain: list[tuple[object, ...]], meanings: Mapping[int, str]) -> None:
        self._people, self._meanings = pickle.dumps(plain), pickle.dumps(dict(meanings))
        self.size = len(self._people) + len(self._meanings)

    def of(self, person: int) -> Thought:
        goal, path, marks, notes = pickle.loads(self._people)[person]
        return Thought(goal, path, list(map(Mark._make, marks)), list(map(Entry._make, notes)))

    def meanings(self) -> dict[int, str]:
        """Of the bytes of the last turn, by sender."""
        return dict(pickle.loads(self._meanings))


class NoteLog:
    """It reads the notes after every turn, since the history may keep only a few of the turns."""

    def __init__(self, people: list[Person], positions: Array) -> None:
        self._people = people
        self._texts: list[str] = []
        self._notes: list[tuple[tuple[int, str, Point], ...]] = []
        self.take_in(-1, positions)

    def take_in(self, turn: int, positions: Array) -> None:
        """Those who have been added to the list of people."""
        new = len(self._people) - len(self._texts)
        self._texts, self._notes = self._texts + [""] * new, self._notes + [()] * new
        self.add(turn, positions)

    def add(self, turn: int, positions: Array) -> None:
        """Call it when this turn has been played, with where the people stood as it began."""
        texts = [person.note.text for person in self._people]
        if texts == self._texts:
            return
        for person in compress(count(), map(ne, texts, self._texts)):
            x, y = positions[person].tolist()
            earlier = self._notes[person][: _NOTES_KEPT - 1]
            self._notes[person] = ((turn, texts[person], (x, y)), *earlier)
        self._texts = texts

    def thoughts(self, meanings: Mapping[int, str]) -> Thoughts:
        # Plain tuples, which pickle many times faster than named ones.
        plain: list[tuple[object, ...]] = [
            (person.proposed_goal, person.path_ahead(), list(map(tuple, person.note.marks)), notes)
            for person, notes in zip(self._people, self._notes, strict=True)
        ]
        return Thoughts(plain, meanings)
