"""Asks a strategy, and gives its answers as checked plain data, which can be sent or stored."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import TYPE_CHECKING, TypeVar

from noah_mesa.agents.answers import IllegalAnswerError, checked_byte, checked_choice, checked_point
from noah_mesa.agents.briefed import Briefed
from noah_mesa.agents.geometry import Point
from noah_mesa.agents.notes import Byte
from noah_mesa.agents.observation import Briefing, Encounter, Kind, Signal, View
from noah_mesa.agents.strategy import Strategy, StrategyMaker
from noah_mesa.core.errors import RelayedError
from noah_mesa.seats.service import asked, legible

if TYPE_CHECKING:
    from noah_mesa.model.model import NoahModel

_Checked = TypeVar("_Checked")
#: The byte, and what it means.
Said = tuple[int | None, str | None]
#: The goal, and where a search unit heads on the way to it.
Course = tuple[Point | None, Point | None]


class Answerer(Briefed):
    """Any fault of the strategy's raises a `RelayedError`."""

    def __init__(self, strategy: Strategy, briefing: Briefing) -> None:
        self.strategy, self._briefing = strategy, briefing
        self._largest_flock = briefing.rules.flock_size  # as for a `Helper`

    def rebrief(self, briefing: Briefing) -> None:
        self._briefing = briefing
        self._largest_flock = max(self._largest_flock, briefing.rules.flock_size)
        asked("rules_changed", self.strategy.rebrief, briefing)

    def signal(self, view: View) -> Said:
        self._watch(view)
        if (answer := asked("signal", self.strategy.signal, view)) is None:
            return None, None
        meaning = legible(answer.meaning) if isinstance(answer, Byte) else None
        return judged("signal", checked_byte, answer), meaning

    def move(self, view: View, heard: tuple[Signal, ...]) -> Course:
        self._watch(view)
        answer: object = asked("move", self.strategy.move, view, heard)
        if answer is None or not self._briefing.id:  # Noah goes nowhere
            return None, None
        if type(answer) is not tuple and isinstance(answer, Iterator):
            answer = asked("move", tuple, islice(answer, 3))
        goal = judged("move", checked_point, answer)
        unit = self._briefing.chart and self.strategy.search_unit
        return goal, asked("move", unit.toward, view, goal) if unit else None

    def choose(self, encounter: Encounter) -> list[int] | None:
        """The places among `flock` and `here` of the animals to keep. None keeps the flock."""
        answer: object = asked("choose", self.strategy.choose, encounter)
        if answer is encounter.flock:
            return None
        room = self._largest_flock
        if isinstance(answer, Iterable) and not isinstance(answer, tuple | str):
            answer = asked("choose", tuple, islice(answer, room + 1))
        return judged("choose", checked_choice, answer, encounter.flock + encounter.here, room)

    def _watch(self, view: View) -> None:
        """Outside the game's process, nobody else tells its chart how the water stands."""
        if chart := self._briefing.chart:
            chart.watch(view.turn, view.raining)


def answerer_of(make: StrategyMaker, briefing: Briefing) -> Answerer:
    strategy: object = asked("__init__", make, briefing)
    if not isinstance(strategy, Strategy):
        raise RelayedError("__init__", f"gave a {type(strategy).__name__}, not a Strategy")
    if not hasattr(strategy, "briefing"):
        Strategy.__init__(strategy, briefing)
    return Answerer(strategy, briefing)


def judged(method: str, check: Callable[..., _Checked], *given: object) -> _Checked:
    try:
        return check(*given)
    except IllegalAnswerError as error:
        raise RelayedError(method, str(error)) from None


def can_ask_ahead(model: "NoahModel") -> bool:
    """Whether it asks everyone just as the rules say. A changed game may ask otherwise."""
    from noah_mesa.agents.helper import Helper  # a seat imports this module, and needs no Mesa
    from noah_mesa.model.changes import people_are_plain
    from noah_mesa.model.model import NoahModel

    are_ours = type(model) is NoahModel and all(type(one) is Helper for one in model.helpers)
    return are_ours and people_are_plain()


def as_boarded(aboard: frozenset[Kind], berths: Iterable[Kind]) -> list[Kind]:
    """The order in which a loop goes over a set depends on that in which it was filled."""
    return list(dict.fromkeys([*(one for one in berths if one in aboard), *aboard]))
