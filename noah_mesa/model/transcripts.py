"""The tables that are kept only on request: the strategies' notes, and who heard which byte."""

from __future__ import annotations

from array import array
from collections import defaultdict
from functools import partial
from math import nan
from operator import attrgetter
from typing import TYPE_CHECKING, ClassVar

import numpy as np
import pandas as pd

from noah_mesa.agents.observation import Signal
from noah_mesa.agents.person import Person
from noah_mesa.core.errors import ModelError

if TYPE_CHECKING:
    from noah_mesa.model.model import NoahModel

MAX_ROWS = 5_000_000  # of one table
_NOBODY = -1


class Transcript:
    """How long it grows is up to the strategies, so it cannot be refused before the game."""

    name: ClassVar[str]

    def __init__(self, model: NoahModel) -> None:
        self.model = model
        self.rows = 0
        self.is_open = True  # once closed, it keeps the rows that it has

    def add_person(self, person: Person) -> None:
        """Call it for one who joins the game."""

    def add_turn(self, turn: int) -> None:
        """Call it when this turn has been played."""
        raise NotImplementedError

    def table(self) -> pd.DataFrame:
        raise NotImplementedError

    def _make_room(self, rows: int, turn: int) -> None:
        if self.rows + rows > MAX_ROWS:
            problem = f"in turn {turn:,} this table would pass the limit of {MAX_ROWS:,} rows"
            raise ModelError(self.name, f"{problem}. Keep it for fewer helpers or turns")
        self.rows += rows


class Notes(Transcript):
    name = "notes"

    def __init__(self, model: NoahModel) -> None:
        super().__init__(model)
        self._latest: dict[Person, str] = {}
        self._texts: list[str] = []
        self._numbers = array("d")  # six to a row
        self._add(model.turn - 1, model.grid.walkers.people)  # one may publish as it is made

    def add_turn(self, turn: int) -> None:
        self._add(turn, self.model.grid.walkers.stirred)

    def _add(self, turn: int, people: list[Person]) -> None:
        changed = {one for one in people if one.note.text != self._latest.get(one, "")}
        self._make_room(len(changed), turn)
        for person in sorted(changed, key=attrgetter("walker_row")):
            goal, self._latest[person] = person.proposed_goal or (nan, nan), person.note.text
            self._numbers.extend((turn, person.id, *person.position, *goal))
            self._texts.append(person.note.text)

    def table(self) -> pd.DataFrame:
        columns = ["turn", "helper", "x", "y", "goal_x", "goal_y"]
        table = pd.DataFrame(np.array(self._numbers).reshape(-1, 6), columns=columns)
        table.insert(2, "note", pd.Series(self._texts, dtype=str))
        return table.astype({"turn": int, "helper": int})


class Signals(Transcript):
    name = "signals"

    def __init__(self, model: NoahModel) -> None:
        super().__init__(model)
        self._sent = array("i")  # four to a byte: turn, sender, byte, and its number of rows
        self._meanings: list[str] = []
        self._listeners = array("i")
        self._heard: dict[int, tuple[Signal, ...]] = {}  # in this turn, by listener
        for person in model.scheduler.people:
            self.add_person(person)

    def add_person(self, person: Person) -> None:
        """Listen in: a user's `hear` may lose bytes by chance, so it must not be called twice."""
        person.hear = partial(self._overhear, person)  # type: ignore[method-assign]

    def add_turn(self, turn: int) -> None:
        if signals := self.model.signals:
            listeners = self._listeners_by_sender()
            self._make_room(sum(len(listeners[sender]) or 1 for sender in signals), turn)
            for sender, (_, byte) in sorted(signals.items()):
                rows = sorted(listeners[sender]) or [_NOBODY]
                self._sent.extend((turn, sender, byte, len(rows)))
                self._meanings.append(self.model.signal_meanings.get(sender, ""))
                self._listeners.extend(rows)
        self._heard.clear()

    def table(self) -> pd.DataFrame:
        sent = np.array(self._sent, int).reshape(-1, 4)
        table = pd.DataFrame(sent[:, :3], columns=["turn", "sender", "byte"])
        table["meaning"] = pd.Series(self._meanings, dtype=str)
        table = table.take(np.repeat(table.index, sent[:, 3])).reset_index(drop=True)
        listeners = np.array(self._listeners, np.int64)
        return table.assign(listener=pd.arrays.IntegerArray(listeners, listeners == _NOBODY))

    def _listeners_by_sender(self) -> dict[int, list[int]]:
        model, listeners = self.model, defaultdict(list)
        for listener, heard in self._heard.items():
            for signal in heard:
                listeners[signal.sender].append(listener)
        # One who rests is not asked to listen, but the bytes reach it all the same.
        if model.rules.signals and (look := model.scheduler.sight):
            people = model.grid.walkers.people
            for sender in (person for person in people if person.id in model.signals):
                start, end = look.spans[sender.walker_row, 2:].tolist()
                in_sight = (people[row].id for row in look.people[start:end].tolist())
                listeners[sender.id] += (
                    one for one in in_sight if one not in self._heard and one != sender.id
                )
        return listeners

    def _overhear(self, person: Person) -> tuple[Signal, ...]:
        self._heard[person.id] = heard = type(person).hear(person)
        return heard


TRANSCRIPTS: dict[str, type[Transcript]] = {kind.name: kind for kind in (Notes, Signals)}
