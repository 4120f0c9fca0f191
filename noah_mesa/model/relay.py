"""A strategy that passes on answers from elsewhere and writes them down, or plays them again."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import ClassVar, Protocol

from noah_mesa.agents.answers import IllegalAnswerError
from noah_mesa.agents.checks import shown
from noah_mesa.agents.geometry import Point
from noah_mesa.agents.observation import Briefing, Encounter, Sighting, Signal, View
from noah_mesa.agents.strategy import Strategy
from noah_mesa.model.answerer import Course, Said, judged
from noah_mesa.seats.answers import Answers, Columns, Row, Script, mind_with, whole


def _km(cell: str) -> float:
    return float(cell.replace(",", "."))  # as a German spreadsheet saves it


COLUMNS: Columns = {"turn": whole, "helper": whole, "player": str, "byte": whole}
COLUMNS |= {"goal_x": _km, "goal_y": _km, "keep": json.loads}


class Source(Protocol):
    """An `Answerer` is one."""

    def signal(self, view: View) -> Said: ...
    def move(self, view: View, heard: tuple[Signal, ...]) -> Course: ...
    def choose(self, encounter: Encounter) -> list[int] | None: ...


class Relay(Strategy):
    """It is its own search unit, since its source has found the way already."""

    source: Source
    path: ClassVar[list[Point]] = []

    def __init__(self, briefing: Briefing, answers: Answers | None = None) -> None:
        super().__init__(briefing)
        vars(self)["search_unit"] = self
        self._answers, self.mind = answers, mind_with(briefing.rng)

    def play_from(self, source: Source, player: str = "") -> None:
        self.source, self._played_by = source, player

    def signal(self, view: View) -> int | None:
        byte, _ = self.source.signal(view)  # a replay would not have its meaning
        self._row: list[object] = [view.turn, self.briefing.id, self._played_by, byte]
        self._row += None, None, None, self.mind
        if self._answers:
            self._answers.rows.append(self._row)
        return byte

    def move(self, view: View, heard: tuple[Signal, ...]) -> Point | None:
        goal, bend = self.course(view, heard)
        self._row[4:6] = bend or goal or (None, None)
        return bend or goal

    def choose(self, encounter: Encounter) -> Iterable[Sighting]:
        if (keep := self.source.choose(encounter)) is None:
            return encounter.flock
        offered = encounter.flock + encounter.here
        self._row[6] = keep = judged("choose", checked_places, keep, len(offered))
        return tuple(offered[place] for place in keep)

    def course(self, view: View, heard: tuple[Signal, ...]) -> Course:
        return self.source.move(view, heard)

    def toward(self, view: View, goal: Point) -> Point:
        return goal


def checked_places(keep: object, offered: int) -> list[int]:
    is_list = isinstance(keep, list) and all(type(one) is int for one in keep)
    if not (isinstance(keep, list) and is_list and len({*keep} & {*range(offered)}) == len(keep)):
        raise IllegalAnswerError(
            f"kept {shown(keep)}, but that must be a list of different places among the "
            f"{offered} animals of flock and here, counted from 0"
        )
    return keep


def replay(path: Path) -> tuple[type, bytes]:
    """The strategy that gives the answers in a file, and that file's bytes."""
    script = Script(path, COLUMNS)

    class Answers(Relay):
        def __init__(self, briefing: Briefing) -> None:
            super().__init__(briefing)
            script.require(self.mind)

        def signal(self, view: View) -> int | None:
            row = script.row(self.mind, view.turn)
            self.play_from(_Row(row), row["player"] or "")
            return super().signal(view)

    return Answers, script.source


class _Row:
    """One turn of a script. The game checks these answers as it does any."""

    def __init__(self, row: Row) -> None:
        self._row = row

    def signal(self, view: View) -> Said:
        return self._row["byte"], None

    def move(self, view: View, heard: tuple[Signal, ...]) -> Course:
        goal = self._row["goal_x"], self._row["goal_y"]
        return None if goal == (None, None) else goal, None

    def choose(self, encounter: Encounter) -> list[int] | None:
        keep: list[int] | None = self._row["keep"]
        return keep
