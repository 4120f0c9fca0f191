"""Who takes a seat from another computer. The game's thread asks, and the server's answers."""

import secrets
import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from time import monotonic
from typing import Any

from noah_mesa.core.declaration import Values
from noah_mesa.core.errors import shown
from noah_mesa.seats.records import json_of, named
from noah_mesa.seats.service import legible

#: For an answer, unless people are waiting too.
PATIENCE_SECONDS = 5.0
_SILENCE_SECONDS = 3.0
_FIRST_SECONDS = 120.0  # in which it may have to load and compile its libraries
_LATE_ANSWERS_BORNE = 3


class Player:
    kind = "person"

    def __init__(self, name: str, address: str = "") -> None:
        self.name, self.address = name, address
        #: Whoever has it is this player.
        self.key = secrets.token_urlsafe(16)
        self.heard_at = monotonic()
        self.late = self.illegal = 0  # answers
        self.was_away = False  # in a turn, since it was last told so

    def begin_round(self) -> None:
        self.late = self.illegal = 0
        self.was_away = False

    @property
    def silence(self) -> float:
        """In seconds."""
        return monotonic() - self.heard_at

    @property
    def is_present(self) -> bool:
        return self.silence < _SILENCE_SECONDS


@dataclass(eq=False)
class Question:
    number: int
    message: Values
    #: It gives the answer in a reply, or raises ValueError.
    check: Callable[[Values], Any]
    seconds: float
    posted_at: float = field(default_factory=monotonic)
    was_sent: bool = False
    answer: Any = None  # it stays None if the reply was late or illegal
    is_settled: threading.Event = field(default_factory=threading.Event)


class Program(Player):
    kind = "program"

    def __init__(self, name: str, address: str = "") -> None:
        super().__init__(name, address)
        self.patience, self._is_hurried, self._spent = PATIENCE_SECONDS, False, 0.0
        #: Whether the game no longer waits for anybody.
        self.is_given_up: Callable[[], bool] = bool
        self.has_hung_up = False
        #: Tells the server that there is a message.
        self.wake: Callable[[], object] = bool
        self.listeners = 0  # its requests that wait for one
        self.gone: list[int] = []  # minds that will not be asked again. Any thread may add one
        self._open: dict[int, Question] = {}
        self._words: list[Values] = []  # messages that need no answer
        self._problem, self._number, self._is_overdue = "", 0, False
        self._lock = threading.Lock()

    @property
    def is_present(self) -> bool:
        limit = max(_SILENCE_SECONDS, _LATE_ANSWERS_BORNE * self.patience)
        return self.listeners > 0 or (self.silence < limit and not self.has_hung_up)

    # For the game

    def allow(self, seconds: float, is_hurried: bool) -> None:
        """For each answer of the next step. If people are waiting, for all of them together."""
        self.patience, self._is_hurried, self._spent = seconds, is_hurried, 0.0

    def ask(
        self,
        verb: str,
        mind: int,
        check: Callable[[Values], Any],
        is_first: bool = False,
        **told: Any,
    ) -> Question:
        """It can think meanwhile. Take its `answer` later. `is_first` is before the game begins."""
        seconds = self.patience - self._spent
        if is_first:
            seconds = _SILENCE_SECONDS if self._is_hurried else _FIRST_SECONDS
        with self._lock:
            self._number += 1
            message = {"number": self._number, "ask": verb, "mind": mind, **told}
            question = Question(self._number, message, check, seconds)
            # It is still busy with an old question. Programs wait for that only a few times.
            if self._is_overdue and (self._is_hurried or self.late >= _LATE_ANSWERS_BORNE):
                self.late += 1
                question.is_settled.set()
            else:
                self._open[question.number] = question
        self.wake()
        return question

    def answer(self, question: Question) -> Any:
        """It is None if that was late or illegal."""
        end = question.posted_at + question.seconds
        while (left := end - monotonic()) > 0 and not (self.has_hung_up or self.is_given_up()):
            if question.is_settled.wait(min(left, 0.1)):
                break
        with self._lock:
            if self._open.pop(question.number, None):
                self.late += 1
                self._is_overdue |= question.was_sent
                self._problem = (
                    f"question {question.number} was not answered within "
                    f"{max(0, question.seconds):.2g} seconds, so that turn is lost"
                )
        return question.answer

    def tell(self, verb: str, **told: object) -> None:
        """Nothing that was asked before counts any more."""
        with self._lock:
            for question in self._open.values():
                question.is_settled.set()
            self._open.clear()
            self._words.append({"ask": verb, **told})
        self.wake()

    # For the server

    def take(self, reply: Values) -> bool:
        """Whether it was an answer that the game was waiting for."""
        with self._lock:
            self.heard_at, self._is_overdue, self.has_hung_up = monotonic(), False, False
            if self.was_away:
                self._problem = "you were silent for too long, so the room has played your seat"
                self.was_away = False
            if (number := reply.get("number")) is None:
                return False
            if type(number) is not int or not 0 < number <= self._number:
                self._problem = f"no question has the number {shown(number)}"
                return False
            if not (question := self._open.pop(number, None)):
                return False  # it has been told that it was late, or it has sent this twice
            try:
                if fault := reply.get("fault"):
                    raise ValueError(fault if isinstance(fault, str) else shown(fault))
                question.answer = question.check(reply)
            except (ValueError, RecursionError) as error:
                self.illegal += 1
                self._problem = f"the answer to question {number} is illegal, so that turn is lost"
                self._problem += f": {legible(error)}"
            if self._is_hurried and question.message["ask"] != "brief":
                self._spent += monotonic() - question.posted_at
            question.is_settled.set()
            return True

    def message(self) -> bytes | None:
        """The next, if there is any. A question is given until it is answered."""
        with self._lock:
            if self._words:
                message = self._words.pop(0)
            elif question := next(iter(self._open.values()), None):
                message, question.was_sent = dict(question.message), True
                if gone := [self.gone.pop() for _ in range(len(self.gone))]:
                    message["gone"] = gone
            elif self._problem:
                message = {"ask": "wait"}
            else:
                return None
            if self._problem:
                message["problem"], self._problem = self._problem, ""
        return json_of(named(message))

    @property
    def has_news(self) -> bool:
        return bool(self._words)
