"""What a person does to the run on a timeline: sliders, buttons, edits, and other futures."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import NamedTuple

from noah_mesa.core.changes import Change, by_step
from noah_mesa.core.data import is_same
from noah_mesa.core.errors import CodeError, InputError, as_sentence
from noah_mesa.core.spec import Values
from noah_mesa.dashboard.choose.choices import Choices
from noah_mesa.dashboard.kit import Kit
from noah_mesa.dashboard.play.futures import RefusedError
from noah_mesa.dashboard.play.timeline import Timeline


class Answer(NamedTuple):
    """To the last thing that was done."""

    control: str = ""  # of Set up, if it was done there
    words: str = ""
    is_refusal: bool = False


@dataclass(frozen=True)
class Changes:
    """What the page shows of them."""

    now: Choices  # the values at the moment that is shown, as if a run began with them
    moments: dict[int, str]
    others: dict[str, str]  # futures, by their keys
    beside: str | None
    live: frozenset[str] | None  # the controls that act at once. It is None until the run begins
    aim: Change | None  # a button that waits for a click on the map
    moved: tuple[str, ...]  # each control that has changed the run, in order
    answer: Answer
    notices: list[str]


class Hand:
    """Use it from the player's thread."""

    def __init__(self, timeline: Timeline, kit: Kit) -> None:
        self._timeline, self._kit, self._futures = timeline, kit, timeline.futures
        self.is_used = False
        self._aim: Change | None = None
        self._moved: tuple[str, ...] = ()
        self._answer = Answer()
        lane = timeline.lanes[0]
        self._live = frozenset(name for name in kit.spec.parameters if not lane.why_waits(name))
        self._now: tuple[Choices | None, int, Choices] = None, 0, timeline.choices

    def shown(self, has_begun: bool) -> Changes:
        futures, simulation = self._futures, self._timeline.games[0].simulation
        return Changes(
            now=self.now,
            moments=by_step(self._timeline.choices.changes),
            others=futures.others,
            beside=futures.beside.key if futures.beside else None,
            live=self._live if has_begun else None,
            aim=self._aim,
            moved=self._moved,
            answer=self._answer,
            notices=list(
                map(as_sentence, simulation.schedule.notices(False) if simulation else ())
            ),
        )

    @property
    def now(self) -> Choices:
        choices, turn = self._timeline.choices, self._timeline.shown
        count = sum(one.step <= turn for one in choices.changes)
        if self._now[0] is not choices or self._now[1] != count:
            self._now = choices, count, choices.after(choices.changes[:count], self._kit.menu)
        return self._now[2]

    def move(self, control: str, wanted: Choices) -> None:
        """A control of Set up has been moved, and these are its choices now."""
        menu, lanes = self._kit.menu, self._futures.own.lanes
        if why := lanes[0].why_waits(wanted.world.parameter_of(control)):
            self._answer = Answer(control, f"This waits for Reset: {why}.")
            return
        self._live |= {control}
        if is_same(value := wanted.value_of(control, menu), self.now.value_of(control, menu)):
            self._answer = Answer()
            return
        sides = range(1 if control in self._timeline.choices.right else len(lanes))
        with self._answering(control):
            words = self._make(Change(0, "set", {control: value}), sides)
            self._moved += (control,)
            self._answer = Answer(control, f"Changed at {self._timeline.shown:,}. {words}".strip())

    def press(self, button: str, arguments: Values) -> None:
        """One that acts on a cell or an agent waits for `click`. To press it again ends that."""
        change, was = Change(0, "press", arguments, button), self._aim
        self._aim, self._answer = None, Answer()
        if not self._kit.spec.buttons[button].on:
            self._do(change)
        elif change != was:
            self._aim = change

    def click(self, on: str, target: object) -> None:
        """On the map of the run itself."""
        if self._aim and target is not None and self._kit.spec.buttons[self._aim.button].on == on:
            self._do(replace(self._aim, values={on: target} | self._aim.values))

    def edit(self, agent: int, name: str, value: object) -> None:
        self._do(Change(0, "edit", {name: value}, number=agent))

    def refuse(self, words: str) -> None:
        self._answer = Answer("", words, is_refusal=True)

    def switch_to(self, key: str) -> None:
        with self._answering():
            self._futures.switch_to(key, self._timeline.shown)
            self._stay()

    def show_beside(self, key: str | None) -> None:
        with self._answering():
            self._futures.show_beside(key, self._timeline.reached)
            self._stay()

    def _do(self, change: Change) -> None:
        with self._answering():
            self._answer = Answer("", self._make(change, range(len(self._futures.own.lanes))))

    def _make(self, change: Change, sides: range) -> str:
        if any(lane.game.failure for lane in self._futures.own.lanes):
            raise RefusedError("This run broke off. Mend the cause, and press Reset.")
        words = self._futures.change(change, self._timeline.shown, sides)
        self._stay()
        return words

    def _stay(self) -> None:
        self.is_used = True
        self._timeline.go_exactly_to(self._timeline.shown)

    @contextmanager
    def _answering(self, control: str = "") -> Iterator[None]:
        self._answer = Answer()
        try:
            yield
        except (InputError, CodeError) as error:
            words = str(error) if isinstance(error, RefusedError) else f"{error}."
            waits = " The new value waits for Reset." * bool(control)
            self._answer = Answer(control, words + waits, is_refusal=True)
