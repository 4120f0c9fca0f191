"""What the strategies have published: their notes, their marks, and what their bytes mean."""

import pickle
from collections.abc import Mapping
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

    def __init__(self, people: list[bytes], meanings: Mapping[int, str]) -> None:
        self._people, self._meanings = people, pickle.dumps(dict(meanings))
        self.size = sum(map(len, people)) + len(self._meanings)

    def of(self, person: int) -> Thought:
        goal, path, marks, notes = pickle.loads(self._people[person])
        return Thought(goal, path, list(map(Mark._make, marks)), list(map(Entry._make, notes)))

    def meanings(self) -> dict[int, str]:
        """Of the bytes of the last turn, by sender."""
        return dict(pickle.loads(self._meanings))


class NoteLog:
    """It reads the notes after every turn, since the history may keep only a few of the turns."""

    def __init__(self, people: list[Person], positions: Array) -> None:
        self._people = people
        self._notes: dict[Person, tuple[tuple[int, str, Point], ...]] = {}
        self._pickled: dict[Person, bytes] = {}  # the thought of each who has rested since
        self.take_in(-1, positions)

    def take_in(self, turn: int, positions: Array) -> None:
        """Those who have been added to the list of people."""
        self._places = {person: place for place, person in enumerate(self._people)}
        self.add(turn, positions, self._people)

    def add(self, turn: int, positions: Array, asked: list[Person]) -> None:
        """Call it when this turn has been played, with where the people stood as it began."""
        for person in asked:
            self._pickled.pop(person, None)
            text, earlier = person.note.text, self._notes.get(person, ())
            if text != (earlier[0][1] if earlier else "") and person in self._places:
                x, y = positions[self._places[person]].tolist()
                self._notes[person] = ((turn, text, (x, y)), *earlier[: _NOTES_KEPT - 1])

    def thoughts(self, meanings: Mapping[int, str]) -> Thoughts:
        for person in self._people:
            if not (person.is_resting and person in self._pickled):
                # Plain tuples, which pickle many times faster than named ones.
                marks, notes = list(map(tuple, person.note.marks)), self._notes.get(person, ())
                thought = person.proposed_goal, person.path_ahead(), marks, notes
                self._pickled[person] = pickle.dumps(thought)
        return Thoughts([self._pickled[person] for person in self._people], meanings)
