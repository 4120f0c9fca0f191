"""The far side of a seat in Noah's game: one person's strategy, and the messages that it gets."""

from random import Random
from typing import Any, NamedTuple

from msgspec import Raw
from msgspec.msgpack import decode

from noah_mesa.agents.geometry import Point, walk
from noah_mesa.agents.notes import Note
from noah_mesa.agents.observation import (
    Encounter,
    Gender,
    Kind,
    Sighting,
    Signal,
    View,
    record,
)
from noah_mesa.agents.until import checked_until
from noah_mesa.core.parameters import checked_settings
from noah_mesa.model.answerer import Said, answerer_of, judged
from noah_mesa.model.rules import RULES
from noah_mesa.model.told import Seen, Told, briefing_of, with_rules
from noah_mesa.seats.protocol import encoded
from noah_mesa.seats.service import Source, asked, dice_of


class News(NamedTuple):
    """What a person has learnt without being asked."""

    dry_turn: int | None  # the last, if it has just rested
    cells: list[Seen]


class Traits(NamedTuple):
    name: str  # of its class
    promises: bool  # with `stands_until`
    has_search_unit: bool
    note: "PlainNote | None"


PlainNote = tuple[str, list[tuple[list[Point], str, float]]]


class Answer(NamedTuple):
    """It has the parts that were asked for, and the note if that has changed."""

    byte: int | None = None
    meaning: str | None = None
    goal: Point | None = None
    bend: Point | None = None  # where its search unit heads, on the way to the goal
    keep: list[int] | None = None  # places among `flock` and `here`. None keeps the flock
    note: PlainNote | None = None
    has_chosen: bool = False


class Promise(NamedTuple):
    """An `Until`. In place of its `Homing`, it has the turn that this names."""

    turn: int | None
    species: list[int] | bool
    people: bool
    signals: bool
    turn_to_return: float | None


class Seated:
    """It checks each answer for the sake of a clear message. The game trusts none of that."""

    @classmethod
    def rehearse(cls) -> None:
        """It loads and warms all that the toolkit needs."""
        rules = {name: rule.default for name, rule in RULES.items()}
        told = Told(1, 1, (2, 2), (0, 0), rules, {}, Random(0).getstate()[1], None)
        sheep = (Sighting(0, (9, 9), Gender.MALE),)
        for name in "Greedy", "Planner":
            source = Source(f"noah_mesa.agents.strategies:{name}", "noah_mesa:Strategy", False)
            (seated := cls()).brief(source, told)
            for turn in range(20):
                view = View(turn, (9.5, 9.5), False, sheep, (), (), None)
                seated.turn(view, Raw(encoded(None)), None, True)

    def brief(self, source: Source, told: Told) -> Traits:
        dice, code = dice_of(told.rng), source.load()
        briefing = briefing_of(told, checked_settings(code, told.settings), dice)
        self._chart = chart = briefing.chart
        self._answerer = answerer_of(code.make, briefing)
        self._strategy = strategy = self._answerer.strategy
        self._briefing, self._note = briefing, Note()
        self._aboard: tuple[Raw | None, frozenset[Kind] | None] = None, None
        has_unit = bool(chart and told.id and asked("move", getattr, strategy, "search_unit"))
        return Traits(type(strategy).__name__, bool(strategy.promised_for), has_unit, self._noted())

    def rules_changed(self, rules: dict[str, Any], news: News | None) -> Answer:
        self._learn(news)
        self._briefing = with_rules(self._briefing, rules)
        self._answerer.rebrief(self._briefing)
        return Answer(note=self._noted())

    def signal(self, view: View, aboard: Raw, news: News | None) -> Answer:
        return Answer(*self._signal_at(view, aboard, news), None, None, None, self._noted())

    def move(self, heard: tuple[Signal, ...]) -> Answer:
        return Answer(None, None, *self._answerer.move(self._view, heard), None, self._noted())

    def turn(self, view: View, aboard: Raw, news: News | None, can_foresee: bool) -> Answer:
        """For one who sees nobody, and so can hear nobody. It saves a message or two."""
        byte, meaning = self._signal_at(view, aboard, news)
        goal, bend = self._answerer.move(self._view, ())
        if can_foresee and view.flock and (encounter := self._foreseen(view, goal)):
            keep = self._answerer.choose(encounter)
            return record(Answer, (byte, meaning, goal, bend, keep, self._noted(), True))
        return record(Answer, (byte, meaning, goal, bend, None, self._noted(), False))

    def look_and_move(
        self, view: View, aboard: Raw, news: News | None, heard: tuple[Signal, ...]
    ) -> Answer:
        """For one who was woken by a signal."""
        self._look(view, aboard, news)
        return self.move(heard)

    def choose(self, encounter: Encounter, news: News | None) -> Answer:
        self._learn(news)
        return Answer(None, None, None, None, self._answerer.choose(encounter), self._noted(), True)

    def stands_until(self, goal: Point) -> Promise | None:
        strategy, view = self._strategy, self._view
        answer = strategy.makes_promises() and asked("stands_until", strategy.stands_until, view)
        if answer is None or not strategy.makes_promises():
            return None
        turn, species, people, signals, homing = judged("stands_until", checked_until, answer)
        back = asked("stands_until", homing.turn_to_return, view, goal) if homing else None
        self._homing = homing
        wanted = species if isinstance(species, bool) else list(map(int, species))
        turn = None if turn is None else max(0, min(int(turn), 2**62))
        return Promise(turn, wanted, bool(people), bool(signals), back)

    def _signal_at(self, view: View, aboard: Raw, news: News | None) -> Said:
        self._look(view, aboard, news)
        return self._answerer.signal(self._view)

    def _foreseen(self, view: View, goal: Point | None) -> Encounter | None:
        """That of this turn, if its view shows that it will meet no animal and not the Ark."""
        rules, at = self._briefing.rules, view.position
        at = at if goal is None else walk(at, goal, rules.speed, rules.map_size)
        cell = int(at[0]), int(at[1])
        if cell == self._briefing.ark or any(one.cell == cell for one in view.animals):
            return None
        flock = [record(Sighting, (one.species, cell, one.gender)) for one in view.flock]
        return record(Encounter, (view.turn, at, tuple(flock), ()))

    def _look(self, view: View, aboard: Raw, news: News | None) -> None:
        self._learn(news)
        if aboard != self._aboard[0]:
            kinds = decode(aboard, type=list[Kind] | None)
            # As the Ark makes it, so that a loop over it goes in the same order.
            self._aboard = aboard, None if kinds is None else frozenset(dict.fromkeys(kinds))
        known = self._aboard[1]
        self._view = view if known is None else record(View, (*view[:6], known, view.shared))

    def _learn(self, news: News | None) -> None:
        if news is None:
            return
        if news.dry_turn is not None and self._homing:
            asked("stands_until", self._homing.note_dry_turn, news.dry_turn)
        for turn, cells in news.cells:
            self._chart.learn_from(turn, cells)  # type: ignore[union-attr]

    def _noted(self) -> PlainNote | None:
        if (note := self._strategy.published_note) is self._note:
            return None
        self._note = note
        marks = [(list(points), _text(label), radius) for points, label, radius in note.marks]
        return _text(note.text), marks


def _text(text: str) -> str:
    return text.encode(errors="replace").decode()
