"""Minds that are played from other computers, for a model whose strategies have only `act(view)`.

A seat is one strategy of the game, with all its minds. Where nobody sits, that strategy plays.
"""

import json
import weakref
from collections.abc import Callable, Mapping
from functools import cache, partial
from itertools import count
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, ClassVar, cast, get_type_hints

from noah_mesa.core.code import Code, CodeParameter
from noah_mesa.core.declaration import Values
from noah_mesa.core.errors import InputError, RelayedError, shown
from noah_mesa.core.parameters import Parameter
from noah_mesa.core.spec import BoundSpec
from noah_mesa.seats.answers import FILE, Answers, Columns, Script, mind_with, whole
from noah_mesa.seats.players import Player, Program
from noah_mesa.seats.records import json_of, named, unnamed
from noah_mesa.seats.seating import argument_of, attributes_of, rules_in
from noah_mesa.seats.service import asked, dice_of, legible


class Guest:
    """One mind on the program's side. It gives the reply to each question."""

    def __init__(self, parameter: CodeParameter, code: Code, settings: object) -> None:
        self.code, self.settings, self._base = code, settings, resolve_name(parameter.base)

    @classmethod
    def rehearse(cls) -> None:
        """Before it takes a seat: whatever would make its first answers late."""

    def reply(self, question: Values) -> Values:
        if question["ask"] == "brief":
            told = question["briefing"]
            own = {"settings": self.settings, "rng": dice_of(tuple(told["rng"]))}
            self._briefing = briefing = argument_of(self._base.__init__)(**told | own)
            self._mind, action = asked("__init__", self.code.make, briefing), {}
        else:
            self._take_news(question)
            view = unnamed(argument_of(self._base.act), question["view"])
            action = {"action": named(asked("act", self._mind.act, view))}
        reply = action | _shown_by(self._mind, self._base)
        try:
            json_of(reply)
        except Exception:
            raise RelayedError("act", f"gave {shown(reply)}, which is no answer") from None
        return reply

    def _take_news(self, question: Values) -> None:
        if "rules" in question:
            old = self._briefing
            self._briefing = self._mind.briefing = old._replace(**question["rules"])
            asked("rules_changed", self._mind.rules_changed, old)


class Remote:
    """The game's side, for one game. A strategy's `CodeParameter` may name a subclass."""

    guest: ClassVar[type[Guest]] = Guest

    def __init__(self, parameters: Mapping[str, Parameter], values: Values) -> None:
        """`values` are loaded, and their strategies are the room's."""
        self.parameters, self.values = parameters, values
        #: By the number of the seat, from 1. The room sets them before each step.
        self.players: Mapping[int, Player] = {}
        self.answers: list[Answers] = []
        self.model: Any = None  # once it is built
        self.minds = count(1)
        #: The first of the room's own strategy, if the game has gone on in spite of it.
        self.fault = ""

    @property
    def seats(self) -> int:
        return sum(len(self._parts(name)) for name in self._strategies)

    def playing(self) -> Values:
        """The values with which the game is started."""
        return self.values | self._each(self._stand_in)

    def saved(self) -> Values:
        """Those that play it again."""
        codes = [one.code() for one in self.answers]
        return self.values | self._each(lambda seat, _: codes[seat - 1]) | {"settings": {}}

    def watch(self, model: Any) -> None:
        self.model = model

    def present(self, seat: int) -> Player | None:
        if (player := self.players.get(seat)) and not player.is_present:
            player.was_away = True
            return None
        return player

    @classmethod
    def replay(cls, parameter: CodeParameter, path: Path) -> tuple[type, bytes]:
        """The strategy that gives the answers in a file, and that file's bytes."""
        base = resolve_name(parameter.base)
        script = Script(path, _columns_of(base))

        def show(mind: Any) -> object:
            row = script.row(mind.key, next(mind.steps))
            vars(mind).update({name: row[name] or vars(base)[name] for name in attributes_of(base)})
            return row["action"]

        def __init__(mind: Any, briefing: Any) -> None:  # noqa: N807
            base.__init__(mind, briefing)
            mind.key, mind.steps = mind_with(briefing.rng), count()
            show(mind)

        members = {"__init__": __init__, "act": lambda mind, view: show(mind)}
        return type("Answers", (base,), members), script.source

    @property
    def _strategies(self) -> list[str]:
        return [name for name, one in self.parameters.items() if getattr(one, "remote", "")]

    def _parts(self, name: str) -> tuple[Code, ...]:
        code: Code = self.values[name]
        return (code,) if code.parts is None else code.parts

    def _each(self, change: Callable[[int, Code], Code]) -> Values:
        found, seats = {}, count(1)
        for name in self._strategies:
            parts = [change(next(seats), one) for one in self._parts(name)]
            found[name] = parts[0] if self.values[name].parts is None else Code.of_parts(parts)
        return found

    def _stand_in(self, seat: int, code: Code) -> Code:
        parameter: Any = self.parameters["strategy"]
        base = resolve_name(parameter.base)
        file = FILE if seat == 1 else FILE.replace(".", f"-{seat}.")
        self.answers.append(Answers(list(_columns_of(base)), file))

        def __init__(mind: Any, briefing: Any) -> None:  # noqa: N807
            base.__init__(mind, briefing)
            mind.relay = _Relay(self, seat, code, briefing)
            mind.relay.answer(mind, None)

        members = {"__init__": __init__, "act": lambda mind, view: mind.relay.answer(mind, view)}
        members["rules_changed"] = lambda mind, old: mind.relay.rules_changed(mind.briefing)
        members |= {"Settings": code.make.Settings} if hasattr(code.make, "Settings") else {}
        return Code(file, type("Answers", (base,), members))


def remote_of(spec: BoundSpec) -> type[Remote]:
    if not (name := getattr(spec.parameters.get("strategy"), "remote", "")):
        raise InputError("--model", "has no strategy whose seat a player could take")
    return cast(type[Remote], resolve_name(name))


class _Relay:
    """Gets one mind's answers from whoever has its seat now, and writes them down."""

    def __init__(self, remote: Remote, seat: int, code: Code, briefing: Any) -> None:
        self._remote, self._seat, self._code, self._briefing = remote, seat, code, briefing
        self._parameter = cast(CodeParameter, remote.parameters["strategy"])
        self._base, self._dice = resolve_name(self._parameter.base), briefing.rng.getstate()[1]
        self._number, self._key, self._steps = next(remote.minds), mind_with(briefing.rng), count()
        self._own: Any = None  # the room's strategy, once it is needed
        self._briefed: Program | None = None
        self._news: Values = {}  # for that program, with its next question

    def answer(self, mind: Any, view: object) -> object:
        """With no view it only shows what it does from its birth, such as a brain's byte."""
        if isinstance(player := self._remote.present(self._seat), Program):
            reply = self._reply_of(player, view)
            # Whoever loses a turn does what the base class does, which is nothing.
            action = reply.pop("action", view and self._base.act(mind, view))
        else:
            self._own = self._own or self._code.make(self._briefing)
            action, reply = view and self._own.act(view), _shown_by(self._own, self._base)
        vars(mind).update(reply)
        cell = action if isinstance(action, str | None) else json_of(action).decode()
        row = [next(self._steps), player.name if player else "", cell]
        row += [*_shown_by(mind, self._base).values(), self._key]
        self._remote.answers[self._seat - 1].rows.append(row)
        return action

    def rules_changed(self, briefing: Any) -> None:
        old, self._briefing = self._briefing, briefing
        self._news["rules"] = rules_in(briefing)
        if self._own:
            self._own.briefing = briefing
            self._own.rules_changed(old)

    def _reply_of(self, program: Program, view: object) -> Values:
        reply: Values = {}
        ask = partial(program.ask, mind=self._number, check=self._checked)
        if program is not self._briefed:
            told = self._briefing._asdict() | {"rng": self._dice}
            del told["settings"]  # those are the room's
            question = ask("brief", is_first=not self._remote.model, briefing=told)
            reply = program.answer(question) or {}
            if not question.was_sent:
                return reply
            self._briefed, self._news = program, {}
            weakref.finalize(self, program.gone.append, self._number)  # as when an organism dies
        if view is not None:
            question = ask("act", check=self._checked_act, view=view, **self._news)
            reply |= program.answer(question) or {}
            if question.was_sent:
                self._news = {}
        return reply

    def _checked(self, reply: Values) -> Values:
        """What the mind shows."""
        kinds, referee = attributes_of(self._base), self._parameter.referee
        given = {name: reply[name] for name in kinds if reply.get(name) is not None}
        return {n: legible(one) if kinds[n] else referee[n](one) for n, one in given.items()}

    def _checked_act(self, reply: Values) -> Values:
        action = reply.get("action")
        if isinstance(action, dict):
            action = unnamed(_action_of(self._base), action)
        return self._checked(reply) | {"action": self._parameter.referee["action"](action)}


@cache
def _action_of(base: Any) -> Any:
    return get_type_hints(base.act)["return"]


def _shown_by(mind: object, base: type) -> Values:
    return {name: getattr(mind, name) for name in attributes_of(base)}


def _columns_of(base: type) -> Columns:
    shown: Columns = {n: str if is_text else whole for n, is_text in attributes_of(base).items()}
    return {"step": whole, "player": str, "action": _action_in, **shown}


def _action_in(cell: str) -> object:
    return tuple(json.loads(cell)) if cell.startswith("[") else cell
