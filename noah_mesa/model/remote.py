"""The seats of Noah's game in a room. A person, a program or the room plays each helper."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar

from noah_mesa.agents.briefed import Briefed
from noah_mesa.agents.geometry import Cell, Point, centre
from noah_mesa.agents.observation import Briefing, Encounter, Kind, Sighting, Signal, View
from noah_mesa.agents.rules import StandardRules
from noah_mesa.agents.strategies.homing import Homing
from noah_mesa.agents.strategy import Strategy
from noah_mesa.core.code import Code, CodeParameter
from noah_mesa.core.declaration import Values
from noah_mesa.core.errors import InputError, RelayedError
from noah_mesa.model.answerer import Answerer, Course, Said, answerer_of, as_boarded, can_ask_ahead
from noah_mesa.model.program import Line, NoahGuest
from noah_mesa.model.relay import COLUMNS, Relay, Source, replay
from noah_mesa.model.steering import Steered
from noah_mesa.model.told import cells_of, require_own_charts, rules_told, told_of
from noah_mesa.seats.answers import FILE, Answers
from noah_mesa.seats.players import Player, Program
from noah_mesa.seats.remote import Remote

if TYPE_CHECKING:
    from noah_mesa.agents.person import Person

_Answer = TypeVar("_Answer")


class NoahRemote(Remote):
    guest = NoahGuest

    def __init__(self, parameters: Any, values: Values) -> None:
        super().__init__(parameters, values)
        require_own_charts(values)
        self.answers.append(Answers(list(COLUMNS)))
        #: By the id of the person, Noah's too.
        self.chairs: dict[int, Seat] = {}
        self._noahs: Player | None = None
        self._stage: tuple[int, str] | None = None

    @property
    def seats(self) -> int:
        return int(self.values["helpers"])

    def playing(self) -> Values:
        code: Code = self.values["strategy"]
        members = {"remote": self, "Settings": getattr(code.make, "Settings", Strategy.Settings)}
        return self.values | {"strategy": Code(FILE, type(code.name, (Seat,), members))}

    def watch(self, model: Any) -> None:
        super().watch(model)
        for person in model.scheduler.people:
            if not isinstance(seat := person.strategy, Seat):
                raise InputError("model", "chooses its own strategy, so nobody can take a seat")
            seat.person = person
        self._is_plain = can_ask_ahead(model)
        # A strategy is Noah's mind too. So if programs have every seat, the first plays him.
        if all(isinstance(self.players.get(i + 1), Program) for i in range(self.seats)):
            self._noahs = self.players[1]

    def present(self, seat: int) -> Player | None:
        if seat:
            return super().present(seat)
        return self._noahs if self._noahs and self._noahs is super().present(1) else None

    @classmethod
    def replay(cls, parameter: CodeParameter, path: Path) -> tuple[type, bytes]:
        return replay(path)

    def aboard(self, view: View) -> list[Kind] | None:
        return None if view.aboard is None else as_boarded(view.aboard, self.model.ark.berths)

    def ask_ahead(self, verb: str) -> None:
        """To ask one after another would add up their delays."""
        if not self._is_plain or self._stage == (stage := (self.model.turn, verb)):
            return
        self._stage, grid, seats = stage, self.model.grid, self.chairs.values()

        def is_alone(cell: Cell) -> bool:
            """Then nobody can change what it meets."""
            return bool(grid.count_helpers(cell) == 1 and not grid.count_free(cell))

        if verb == "signal":  # all are briefed at once too
            for seat in seats:
                seat.meet_player()
        for seat in seats:
            person = seat.person
            if verb == "signal":
                seat.begin_turn(person.view)
            elif verb == "move" and seat.line:
                seat.line.put_move(person.hear())
            elif verb == "choose" and seat.line and person.flock and is_alone(person.pos):
                flock = person.flock_as_seen()
                seat.line.put_choose(Encounter(self.model.turn, person.position, flock, ()))


class Seat(Relay):
    """In each turn it passes on the answers of whoever is there."""

    remote: ClassVar[NoahRemote]
    person: "Person"

    def __init__(self, briefing: Briefing) -> None:
        super().__init__(briefing, self.remote.answers[0])
        self.remote.chairs[briefing.id] = self
        self._told, self._cells = told_of(briefing, {}), cells_of(briefing)
        if (noahs := self.remote.chairs[0]._told.map) == self._told.map:  # it may be megabytes
            self._told = self._told._replace(map=noahs)
        self._own = _Own(self)
        self.homing, self._way_home = Homing(briefing), Answerer(_Homeward(briefing), briefing)
        self.player: Player | None = None  # in this turn
        self.line: Line | None = None  # to that player, if it is a program
        self._last_line: Line | None = None
        self.steered: Steered | None = None  # by the last person who has had the seat
        self._steerer: Player | None = None
        self.is_leashed = self._is_due = False
        #: Whether its person has chosen to stay out, though the flood may catch the helper.
        self.is_risking = False
        #: All that it knows in this turn, and what it last saw aboard.
        self.view: View | None = None
        self.heard: tuple[Signal, ...] = ()
        self.aboard: frozenset[Kind] = frozenset()
        self.turns_left: int | None = None  # after this one

    @property
    def is_sent_home(self) -> bool:
        """No lost phone or lost turn may drown the team. A program that answers is left alone."""
        is_free = self.is_risking or (self.line and not self.line.has_lost_turn)
        return self._is_due and self.is_leashed and not is_free

    def rules_changed(self, old: StandardRules) -> None:
        """A program is no attribute of ours, so it must be told here."""
        rules = rules_told(self.briefing)
        self._told = self._told._replace(rules=rules, first_warning=self.briefing.first_warning)
        if self._last_line:
            self._last_line.put_rules(rules)

    def meet_player(self) -> None:
        player, self.line = self.remote.present(self.briefing.id), None
        if player is not self.player:
            self.is_risking = False
            if self.steered:  # it has been moved meanwhile
                self.steered.stay()
        self.player = player
        if isinstance(player, Program):
            if not (self._last_line and self._last_line.program is player):
                is_first = not self.remote.model.turn
                self._last_line = Line(player, self._told, self._cells, is_first)
            self.line = self._last_line
        elif player and player is not self._steerer:
            self._steerer, self.steered = player, Steered(self.person)
            self.steered.is_picky = True

    def begin_turn(self, view: View) -> None:
        if view is self.view:
            return
        self.view, self.aboard = view, self.aboard if view.aboard is None else view.aboard
        if view.raining:  # it has seen every turn, and so the first wet one
            self.turns_left = (self.turns_left or self.briefing.rules.rain_warning) - 1
        self._is_due = self.homing.must_return(view)
        self.meet_player()
        if self.line and not self.line.is_briefed():
            self.player = self.line = self._last_line = None
        self.is_leashed |= bool(self.player)
        if self.line:
            self.line.put_signal(view, self.remote.aboard(view))
        self.play_from(self.line or self._answerer(), self.player.name if self.player else "")

    def signal(self, view: View) -> int | None:
        self.remote.ask_ahead("signal")
        self.begin_turn(view)
        return super().signal(view)

    def move(self, view: View, heard: tuple[Signal, ...]) -> Point | None:
        self.remote.ask_ahead("move")
        self.heard = heard
        return super().move(view, heard)

    def choose(self, encounter: Encounter) -> Iterable[Sighting]:
        self.remote.ask_ahead("choose")
        return super().choose(encounter)

    def course(self, view: View, heard: tuple[Signal, ...]) -> Course:
        course = self.source.move(view, heard)
        return self._way_home.move(view, heard) if self.is_sent_home else course

    def _answerer(self) -> Source:
        if self.player and self.steered:
            return Answerer(self.steered, self.briefing)
        return self._own


class _Own(Briefed):
    """The room's strategy. Once players are in the game, its faults must not end their round."""

    def __init__(self, seat: Seat) -> None:
        self._seat, self._code = seat, seat.remote.values["strategy"]
        self._answerer: Answerer | None = None  # until it is needed

    def rebrief(self, briefing: Briefing) -> None:
        if self._answerer:
            self._asked(Answerer.rebrief, briefing)

    def signal(self, view: View) -> Said:
        return self._asked(Answerer.signal, view) or (None, None)

    def move(self, view: View, heard: tuple[Signal, ...]) -> Course:
        return self._asked(Answerer.move, view, heard) or (None, None)

    def choose(self, encounter: Encounter) -> list[int] | None:
        return self._asked(Answerer.choose, encounter)

    def _asked(self, method: Callable[..., _Answer], *given: object) -> _Answer | None:
        seat, remote = self._seat, self._seat.remote
        try:
            self._answerer = self._answerer or answerer_of(self._code.make, seat.briefing)
            return method(self._answerer, *given)
        except RelayedError as error:
            if isinstance(error.__context__, KeyboardInterrupt):
                raise error.__context__ from None
            if not (remote.players or any(one.is_leashed for one in remote.chairs.values())):
                raise
            words = f"{self._code.name} has lost a turn: {error.method}() {error.problem}"
            seat.is_leashed, remote.fault = True, remote.fault or words
            return None


class _Homeward(Strategy):
    path_search = "refine"

    def move(self, view: View, heard: tuple[Signal, ...]) -> Point:
        return centre(self.briefing.ark)
