"""The contract between the game and whoever makes the decisions."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar

from noah_mesa.agents.briefed import Briefed
from noah_mesa.agents.checks import StrategyError as StrategyError
from noah_mesa.agents.geometry import Point
from noah_mesa.agents.notes import Mark, Note, checked_note
from noah_mesa.agents.observation import Briefing, Encounter, Sighting, Signal, View
from noah_mesa.agents.rules import StandardRules
from noah_mesa.agents.until import Until

if TYPE_CHECKING:
    from noah_mesa.agents.strategies.search_unit import SearchUnit


@dataclass(frozen=True)
class NoSettings:
    """The settings of a strategy that has nothing to tune."""


class Strategy(Briefed):
    """The mind of one person. Noah and each helper get an instance of their own.

    Override what you need. As it stands it is silent, stays put and takes what it steps on.
    For settings of your own, nest a frozen dataclass called `Settings`: see `parameter`.

    Args:
        briefing: What the person knows from the start. It is kept as `self.briefing`.
    """

    Settings: ClassVar[type[Any]] = NoSettings
    #: "astar", "refine" or a function. On terrain a `SearchUnit` then leads it round obstacles.
    path_search: ClassVar[Any] = None
    published_note = Note()
    _played_by = ""  # the name of a player, for whom it only stands in
    promised_for: ClassVar[tuple[object, ...]] = ()  # see `makes_promises`

    def __init_subclass__(cls, **keywords: Any) -> None:
        super().__init_subclass__(**keywords)
        has_own = "stands_until" in vars(cls)
        cls.promised_for = (cls, cls.signal, cls.move, cls.choose) if has_own else ()

    def __init__(self, briefing: Briefing) -> None:
        # In a mixed team the settings may be meant for another member.
        if self.Settings is not NoSettings and not isinstance(briefing.settings, self.Settings):
            briefing = briefing._replace(settings=self.Settings())
        self.briefing = briefing

    @cached_property
    def search_unit(self) -> "SearchUnit | None":
        """The one that walks to the goals of `move`, on terrain and with a `path_search`."""
        if not (self.briefing.chart and type(self).path_search):
            return None
        from noah_mesa.agents.strategies.search_unit import SearchUnit  # it needs Numba

        return SearchUnit(self.briefing, type(self).path_search)

    def signal(self, view: View) -> int | None:
        """Step 1: a byte (0..255) for everyone in sight to hear, or None to stay silent."""
        return None

    def move(self, view: View, heard: tuple[Signal, ...]) -> Point | None:
        """Step 2: the point to head for, or None to stay. Noah is asked too, but never moves."""
        return None

    def choose(self, encounter: Encounter) -> Iterable[Sighting]:
        """Step 4: the animals to keep, out of `encounter.flock` and `encounter.here`.

        Of two that are alike, the one in the flock is kept.
        """
        if not encounter.here:
            return encounter.flock
        no_two_alike = dict.fromkeys(encounter.flock + encounter.here)
        return list(no_two_alike)[: self.briefing.rules.flock_size]

    def stands_until(self, view: View) -> Until | None:
        """For speed alone: how long this turn's answer stands, or None to be asked in the next.

        It promises that asking earlier would change nothing. A subclass may have other reasons to
        turn aside, so it is asked in every turn unless it has a `stands_until` of its own.
        """
        return None

    def rules_changed(self, old: StandardRules) -> None:
        """Called when a rule has changed in mid-game, to redo what was worked out from `old`.

        `self.briefing` has the new rules by then. So has any `Homing`, `Checklist`, `SearchUnit`
        or other strategy that is an attribute of this one.
        """

    def rebrief(self, briefing: Briefing) -> None:
        """How the game tells it of new rules. Override `rules_changed`, and not this."""
        if (old := self.briefing.rules) is briefing.rules:  # two strategies may hold each other
            return
        self.briefing = self.briefing._replace(
            rules=briefing.rules, chart=briefing.chart, first_warning=briefing.first_warning
        )
        if briefing.chart:
            briefing.chart.rebrief(briefing)
        for part in [one for one in vars(self).values() if isinstance(one, Briefed)]:
            part.rebrief(self.briefing)
        self.rules_changed(old)

    def makes_promises(self) -> bool:
        """Whether `stands_until` was written for the very methods that would be asked."""
        kind = type(self)
        return (
            bool(kind.promised_for)
            and kind.promised_for == (kind, kind.signal, kind.move, kind.choose)
            and vars(self).keys().isdisjoint(("signal", "move", "choose"))
        )

    def publish_note(self, text: str, *marks: Mark | Point) -> None:
        """Tell the audience what you are doing. It stands until the next, and changes no game.

        Args:
            text: A few words, such as "going home". More than 200 characters are cut.
            marks: Points, and `Mark`s, for the dashboard to draw on the map: 200 points at most.
        """
        if marks or text != self.published_note.text or self.published_note.marks:
            self.published_note = checked_note(text, marks)

    def _publish_errand(self, text: str) -> None:
        """For the built-in strategies. Noah is asked to move too, but he goes nowhere."""
        note = self.published_note
        if (text != note.text or note.marks) and self.briefing.id:
            self.publish_note(text)


StrategyMaker = Callable[[Briefing], Strategy]
