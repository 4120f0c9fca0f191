"""What Noah and the helpers have in common: they see, signal, hear and think."""

from collections.abc import Callable
from operator import attrgetter
from time import perf_counter
from typing import Any, TypeVar

import mesa
from noah_mesa.agents.animal import Animal
from noah_mesa.agents.answers import IllegalAnswerError, checked_byte
from noah_mesa.agents.checks import RelayedError
from noah_mesa.agents.geometry import Cell, Point
from noah_mesa.agents.notes import Byte, Note
from noah_mesa.agents.observation import Briefing, Sighting, Signal, View
from noah_mesa.agents.strategy import Strategy, StrategyError, StrategyMaker
from noah_mesa.agents.until import Until, checked_until
from noah_mesa.agents.world import World, put

Answer = TypeVar("Answer")
_id = attrgetter("id")
_SILENT = Strategy.signal


class _ViewOnDemand:
    """The scheduler sets `view` for those whom it asks. For one who rests it is made when read."""

    def __get__(self, person: "Person | None", _: type) -> Any:
        return self if person is None else person.model.view_of(person)


class Person(mesa.Agent):
    model: World
    #: What it saw at the start of this turn.
    view: View = _ViewOnDemand()  # type: ignore[assignment]

    def __init__(self, model: World, briefing: Briefing, make_strategy: StrategyMaker) -> None:
        self.standing_on: Any = None  # its cell, unless it rests
        self.is_resting = False  # its strategy's answer stands, and compiled code walks it
        self.is_awake = True  # it is in the game, and does not rest
        self.walker_row = model.grid.walkers.enrol(self)
        super().__init__(model)
        self.id = briefing.id
        self.flock: tuple[Animal, ...] = ()
        self.thinking_seconds = 0.0
        self.proposed_goal: Point | None = None  # the last answer of its strategy's `move`
        self.next_bend: Point | None = None  # where it heads, on its way to that goal
        self._has_chart = briefing.chart is not None
        self._rules = model.rules  # at hand, since each move needs them
        self._new_briefing: Briefing | None = None  # once a rule has changed
        self.position = float(briefing.ark[0]), float(briefing.ark[1])
        self.strategy = self._brief(briefing, make_strategy)

    def signal(self) -> None:
        """Step 1: broadcast one byte, or stay silent."""
        signal = self._strategy.signal
        if getattr(signal, "__func__", None) is _SILENT:  # most strategies have nothing to say
            return
        answer = self._ask("signal", signal, self.view)
        if answer is not None:
            try:
                self.model.signals[self.id] = Signal(self.id, checked_byte(answer))
            except IllegalAnswerError as error:
                raise self._fault("signal", error) from None
            if isinstance(answer, Byte):
                self.model.signal_meanings[self.id] = answer.meaning

    def hear(self) -> tuple[Signal, ...]:
        """This turn's signals from those who were in sight when it looked."""
        if not (self.model.signals and self.model.rules.signals):
            return ()
        return tuple(filter(None, map(self.model.signals.get, map(_id, self.view.people))))

    def flock_as_seen(self) -> tuple[Sighting, ...]:
        """Its flock as it looks from within the same cell."""
        return ()

    def ask_until(self) -> Until | None:
        """How long this turn's answer stands."""
        answer = self._ask("stands_until", self._strategy.stands_until, self.view)
        try:
            return None if answer is None else checked_until(answer)
        except IllegalAnswerError as error:
            raise self._fault("stands_until", error) from None

    def rebrief(self, briefing: Briefing) -> None:
        """Tell its strategy that the rules have changed."""
        self._new_briefing, self._rules = briefing, self.model.rules
        self._ask("rules_changed", self.strategy.rebrief, briefing)

    def begin_rest(self) -> None:
        self.is_resting, self.is_awake = True, False
        self.__dict__.pop("view", None)

    def end_rest(self, position: Point, km: float) -> None:
        """It has come to `position`, and walked so many km in the game."""
        self.is_resting, self.is_awake, self._position = False, True, position
        self.standing_on = int(position[0]), int(position[1])

    @property
    def pos(self) -> Any:
        """Its cell."""
        if self.is_resting:
            x, y = self.position
            return int(x), int(y)
        return self.standing_on

    @pos.setter
    def pos(self, cell: Cell | None) -> None:
        put(self, cell)

    @property
    def position(self) -> Point:
        """Where it stands, in km. `pos` is the cell of that point."""
        return self.model.grid.walkers.progress(self)[0] if self.is_resting else self._position

    @position.setter
    def position(self, point: Point) -> None:
        self.model.grid.move_person(self, point)
        self._position = point

    @property
    def strategy(self) -> Strategy:
        """Its mind. You may change it in mid-game, or give it another."""
        if self.is_resting:  # whoever asks may change what the last answer rested on
            self.model.grid.walkers.wake(self)
        return self._strategy

    @strategy.setter
    def strategy(self, strategy: Strategy) -> None:
        self.model.grid.walkers.wake(self)
        self._strategy = strategy
        self.may_rest = bool(getattr(strategy, "promised_for", ()))
        if self._new_briefing:  # this one may have been set aside when the rules changed
            self.rebrief(self._new_briefing)

    @property
    def note(self) -> Note:
        """What its strategy last published."""
        return self._strategy.published_note

    @property
    def played_by(self) -> str:
        """In a room, the name of the player who has its seat."""
        return self._strategy._played_by

    def path_ahead(self) -> list[Point]:
        """On terrain, the points that its search unit means to head for."""
        unit = self._has_chart and self.proposed_goal and self._strategy.search_unit
        return unit.path if unit else []

    @property
    def home(self) -> bool:
        """Whether it stands on the Ark's cell."""
        return bool(self.pos == self.model.ark.pos)

    def _brief(self, briefing: Briefing, make_strategy: StrategyMaker) -> Strategy:
        self._strategy_name = getattr(make_strategy, "__name__", type(make_strategy).__name__)
        strategy: object = self._ask("__init__", make_strategy, briefing)
        if not isinstance(strategy, Strategy):
            raise self._fault("__init__", f"gave a {type(strategy).__name__}, not a Strategy")
        self._strategy_name = type(strategy).__name__
        if not hasattr(strategy, "briefing"):  # its __init__ did not call super's
            Strategy.__init__(strategy, briefing)
        return strategy

    def _ask(
        self, method: str, question: Callable[..., Answer], given: Any, more: Any = None
    ) -> Answer:
        """Run the strategy's code on the clock, and lay any exception at its door."""
        started = perf_counter()
        try:
            answer = question(given) if more is None else question(given, more)
        except RelayedError as error:
            raise self._fault(error.method or method, error) from error
        except (Exception, SystemExit) as error:
            raise self._fault(method, f"raised {type(error).__name__}: {error}") from error
        self.thinking_seconds += perf_counter() - started
        return answer

    def _fault(self, method: str, problem: object) -> StrategyError:
        who = f"helper {self.id}" if self.id else "Noah (person 0)"
        return StrategyError(
            f"strategy {self._strategy_name}, {who}, turn {self.model.turn}: {method}() {problem}"
        )
