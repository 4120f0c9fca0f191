"""A person in Noah's game whom a program plays over HTTP: the game's side, and the program's."""

from collections.abc import Callable
from functools import partial
from importlib import import_module
from typing import Any

from noah_mesa.agents.answers import IllegalAnswerError, checked_byte, checked_point
from noah_mesa.agents.observation import Briefing, Encounter, Kind, Signal, View
from noah_mesa.core.declaration import Values
from noah_mesa.model.answerer import Course, Said, answerer_of
from noah_mesa.model.relay import checked_places
from noah_mesa.model.rules import RULES
from noah_mesa.model.seated import Seated
from noah_mesa.model.told import Seen, Told, briefing_of, with_rules
from noah_mesa.seats.players import Program, Question
from noah_mesa.seats.records import named, unnamed
from noah_mesa.seats.remote import Guest
from noah_mesa.seats.service import dice_of


class Line:
    """The game's side. Each question can be put ahead of time, so that all think at once."""

    def __init__(self, program: Program, told: Told, cells: list[Seen], is_first: bool) -> None:
        """`cells` are all that its chart has learnt, and will learn."""
        self.program, self._told, self._cells, self._cells_sent = program, told, cells, 0
        briefing = named(told)
        del briefing["settings"]  # those are the room's
        self._brief = program.ask("brief", told.id, bool, is_first, briefing=briefing)
        self._asked: tuple[object, Question] | None = None
        self._news: Values = {}  # rules that have changed, until they have been sent
        self._largest_flock: int = told.rules["flock_size"]  # as for a `Helper`
        #: Once an answer has failed, it is asked no more in that turn.
        self.has_lost_turn = False

    def is_briefed(self) -> bool:
        self.program.answer(self._brief)
        return self._brief.was_sent

    def put_rules(self, rules: Values) -> None:
        """They go with the next turn's first question."""
        self._news = {"rules": rules}
        self._largest_flock = max(self._largest_flock, rules["flock_size"])

    def put_signal(self, view: View, aboard: list[Kind] | None) -> None:
        """`aboard` is in the order of boarding, on which the order of a set depends."""
        self.has_lost_turn = False
        self._put("signal", view, _byte_in, view=named(view) | {"aboard": aboard}, **self._news)

    def signal(self, view: View) -> Said:
        return self._answer(), None

    def put_move(self, heard: tuple[Signal, ...]) -> None:
        self._put("move", heard, _goal_in, heard=heard)

    def move(self, view: View, heard: tuple[Signal, ...]) -> Course:
        self.put_move(heard)
        return self._answer(), None

    def put_choose(self, encounter: Encounter) -> None:
        offered, room = len(encounter.flock + encounter.here), self._largest_flock
        self._put("choose", encounter, partial(_keep_in, offered, room), encounter=encounter)

    def choose(self, encounter: Encounter) -> list[int] | None:
        self.put_choose(encounter)
        keep: list[int] | None = self._answer()
        return keep

    def _put(self, verb: str, about: object, read: Callable[[Values], Any], **told: Any) -> None:
        if self.has_lost_turn or (self._asked and self._asked[0] == (verb, about)):
            return
        if cells := self._cells[self._cells_sent :]:
            told["cells"] = cells
        question = self.program.ask(verb, self._told.id, partial(_checked, read), **told)
        self._asked = (verb, about), question

    def _answer(self) -> Any:
        if not self._asked:
            return None
        question, self._asked = self._asked[1], None
        answer = self.program.answer(question)
        self._cells_sent += question.was_sent * len(question.message.get("cells", ()))
        if question.was_sent and "rules" in question.message:
            self._news = {}
        self.has_lost_turn = answer is None
        return answer and answer[0]


def _checked(read: Callable[[Values], Any], reply: Values) -> tuple[Any]:
    """In a tuple, since None is an answer too."""
    try:
        return (read(reply),)
    except IllegalAnswerError as error:
        raise ValueError(f"it {error}") from None
    except KeyError as error:
        raise ValueError(f'it lacks "{error.args[0]}", which may be null') from None


def _byte_in(reply: Values) -> int | None:
    return None if reply["byte"] is None else checked_byte(reply["byte"])


def _goal_in(reply: Values) -> object:
    return None if reply["goal"] is None else checked_point(reply["goal"])


def _keep_in(offered: int, room: int, reply: Values) -> list[int] | None:
    if reply["keep"] is not None and len(checked_places(reply["keep"], offered)) > room:
        raise IllegalAnswerError(f"kept too many animals: a flock holds at most {room}")
    keep: list[int] | None = reply["keep"]
    return keep


class NoahGuest(Guest):
    """The program's side."""

    _briefing: Briefing

    @classmethod
    def rehearse(cls) -> None:
        Seated.rehearse()

    def reply(self, question: Values) -> Values:
        if question["ask"] == "brief":
            told = unnamed(Told, question["briefing"] | {"settings": {}})
            if told.rules["terrain"]:  # a room must not have us open a file
                RULES["terrain"].read(told.rules["terrain"])
            if told.map:
                import_module("noah_mesa.model.warm_terrain")
            self._briefing = briefing_of(told, self.settings, dice_of(told.rng))
            self._answerer = answerer_of(self.code.make, self._briefing)
            return {}
        seen = question.get("cells", [])
        if "rules" in question:  # they changed before this turn's look
            earlier = [one for one in seen if one[0] < question["view"]["turn"]]
            self._learn(earlier)
            seen = seen[len(earlier) :]
            self._briefing = with_rules(self._briefing, question["rules"])
            self._answerer.rebrief(self._briefing)
        self._learn(seen)
        if question["ask"] == "signal":
            self._view = unnamed(View, question["view"])
            if self._view.aboard:  # as the Ark makes it, so that a loop goes in the same order
                kinds = unnamed(list[Kind], question["view"]["aboard"])
                self._view = self._view._replace(aboard=frozenset(dict.fromkeys(kinds)))
            return {"byte": self._answerer.signal(self._view)[0]}
        if question["ask"] == "move":
            heard = unnamed(tuple[Signal, ...], question["heard"])
            goal, bend = self._answerer.move(self._view, heard)
            return {"goal": bend or goal}
        return {"keep": self._answerer.choose(unnamed(Encounter, question["encounter"]))}

    def _learn(self, seen: list[Seen]) -> None:
        for turn, cells in seen:
            self._briefing.chart.learn_from(turn, cells)  # type: ignore[union-attr]
