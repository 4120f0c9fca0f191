"""The game's side of the seats in Noah's game. Each person gets a stand-in for its strategy."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, ClassVar

from msgspec import Raw

from noah_mesa.agents.answers import IllegalAnswerError, checked_point
from noah_mesa.agents.geometry import Point
from noah_mesa.agents.notes import Byte, Mark, checked_note
from noah_mesa.agents.observation import Briefing, Encounter, Sighting, Signal, View, record
from noah_mesa.agents.rules import StandardRules
from noah_mesa.agents.strategy import Strategy
from noah_mesa.agents.until import Until
from noah_mesa.core.declaration import Values
from noah_mesa.core.errors import RelayedError
from noah_mesa.model.answerer import as_boarded, can_ask_ahead
from noah_mesa.model.parameters import scenario_of
from noah_mesa.model.seated import Answer, News, PlainNote, Promise, Traits
from noah_mesa.model.told import cells_of, rules_told, told_of
from noah_mesa.model.what_ifs import WHAT_IFS
from noah_mesa.seats import seating
from noah_mesa.seats.protocol import encoded
from noah_mesa.seats.sandbox import BASIC, FULL
from noah_mesa.seats.seat import Team
from noah_mesa.seats.service import Source, legible

if TYPE_CHECKING:
    from noah_mesa.model.model import NoahModel

_NOTHING, _OFF_THE_ARK = Answer(), Raw(encoded(None))


class Seating(seating.Seating):
    service = "noah_mesa.model.seated:Seated"
    model: "NoahModel | None" = None

    def __init__(self, team: Team, source: Source, settings: Values, values: Values) -> None:
        super().__init__(team, source, settings, values)
        #: Whether all are asked just as the rules say, so that each can be asked ahead.
        self.is_plain = False
        #: Whether one who sees nobody can tell from its view what it will meet in this turn.
        self.can_foresee = False
        self._turn = -1
        self._aboard: tuple[object, Raw] = None, _OFF_THE_ARK

    @classmethod
    def modules(cls, source: Source, needs_libraries: bool, values: Values) -> tuple[str, ...]:
        rules = scenario_of(values).rules
        if any(one.gives_charts and one.is_on(rules) for one in WHAT_IFS):
            return *FULL, cls.service, "noah_mesa.model.warm_terrain"
        ours = cls.service, "noah_mesa.agents.strategies"
        return *(FULL if needs_libraries else BASIC), *ours

    def stand_in(self) -> type:
        return type("Seated", (StandIn,), {"seating": self, "Settings": self.settings_class()})

    def watch(self, model: Any) -> None:
        self.model, self.is_plain = model, can_ask_ahead(model)
        self.can_foresee = not model.what_ifs and model.rules.sight > 2 * model.rules.speed + 2

    def ask_everyone(self, turn: int) -> None:
        """To ask one after another would switch between the processes twice as often."""
        if self.is_plain and self.model and turn != self._turn:
            self._turn = turn
            for person in self.model.scheduler.rests.awake():
                person.strategy.look(person.view)  # type: ignore[attr-defined]

    def aboard(self, view: View) -> Raw:
        if view.aboard is None:
            return _OFF_THE_ARK
        if view.aboard is not self._aboard[0]:
            berths = self.model.ark.berths if self.model else ()
            self._aboard = view.aboard, Raw(encoded(as_boarded(view.aboard, berths)))
        return self._aboard[1]


class StandIn(Strategy):
    """It also stands in for the strategy's search unit and its `Homing`, when the game asks."""

    seating: ClassVar[Seating]

    def __init__(self, briefing: Briefing) -> None:
        super().__init__(briefing)
        seating, self._cells = self.seating, cells_of(briefing)
        self._seat = seating.team.seat(seating.service)
        traits = self._seat.ask(
            Traits, "brief", seating.source, told_of(briefing, seating.settings)
        )
        name, promises, has_unit, note = traits or Traits("", False, False, None)
        type(self).__name__ = legible(name)[:100]
        vars(self).update(promised_for=(name,) * promises, search_unit=self if has_unit else None)
        self._publish(note)
        self._view: View | None = None  # the last that was sent
        self._dry_turn: int | None = None
        self._moves_too, self._answer = False, _NOTHING

    def look(self, view: View) -> None:
        self._moves_too = self.seating.is_plain and not view.people
        if self._moves_too:
            # One who may rest is asked about that before it chooses.
            can_foresee = self.seating.can_foresee and not self.promised_for
            self._seat.send("turn", *self._sight(view), can_foresee)
        else:
            self._seat.send("signal", *self._sight(view))

    def signal(self, view: View) -> int | None:
        self.seating.ask_everyone(view.turn)
        if view is not self._view:
            self.look(view)
        byte, meaning = self._take_answer()[:2]
        return byte if byte is None or meaning is None else Byte(byte, meaning)

    def move(self, view: View, heard: tuple[Signal, ...]) -> Point | None:
        if view is not self._view:
            self._seat.send("look_and_move", *self._sight(view), heard)
        elif self._moves_too:
            return self._answer.goal
        else:
            self._seat.send("move", heard)
        return self._take_answer().goal

    def choose(self, encounter: Encounter) -> Iterable[Sighting]:
        answer = self._answer
        if encounter.here or not (answer.has_chosen and self._moves_too) or self.promised_for:
            answer = self._seat.ask(Answer, "choose", encounter, self._news()) or _NOTHING
            self._publish(answer.note)
        if answer.keep is None:
            return encounter.flock
        offered = encounter.flock + encounter.here
        if not all(0 <= place < len(offered) for place in answer.keep):
            raise RelayedError("choose", "kept an animal that is not there")
        return tuple([offered[place] for place in answer.keep])

    def rules_changed(self, old: StandardRules) -> None:
        if model := self.seating.model:
            self.seating.watch(model)  # what can be foreseen depends on the rules
        answer = self._seat.ask(Answer, "rules_changed", rules_told(self.briefing), self._news())
        self._publish((answer or _NOTHING).note)

    def makes_promises(self) -> bool:
        return True  # the seat knows, and answers None if it does not

    def stands_until(self, view: View) -> Until | None:
        goal = self._answer.bend or self._answer.goal or view.position
        if (promise := self._seat.ask(Promise, "stands_until", goal)) is None:
            return None
        turn, species, people, signals, self._turn_to_return = promise
        homing: Any = None if self._turn_to_return is None else self
        return Until(turn, species, people, signals, homing)

    # As its search unit

    path: ClassVar[list[Point]] = []

    def toward(self, view: View, goal: Point) -> Point:
        try:
            return checked_point(self._answer.bend or goal)
        except IllegalAnswerError as error:
            raise RelayedError("move", str(error)) from None

    # As its Homing

    def turn_to_return(self, view: View, goal: Point) -> float:
        return max(0.0, self._turn_to_return)

    def note_dry_turn(self, turn: int) -> None:
        self._dry_turn = turn

    def _sight(self, view: View) -> tuple[View, Raw, News | None]:
        self._view, aboard = view, self.seating.aboard(view)
        if view.aboard is not None:
            view = record(View, (*view[:6], None, view.shared))
        return view, aboard, self._news()

    def _news(self) -> News | None:
        if self._dry_turn is None and not self._cells:
            return None
        news, self._dry_turn = News(self._dry_turn, self._cells.copy()), None
        self._cells.clear()
        return news

    def _take_answer(self) -> Answer:
        self._answer = answer = self._seat.answer(Answer) or _NOTHING
        if answer.note:
            self._publish(answer.note)
        return answer

    def _publish(self, note: PlainNote | None) -> None:
        if note:
            self.published_note = checked_note(note[0], tuple(Mark(*one) for one in note[1]))
