"""The futures of one run. Each is its list of changes, and is played again from the seed."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from hashlib import sha256
from itertools import zip_longest
from math import inf

from noah_mesa.core.changes import Change, by_step
from noah_mesa.core.errors import InputError
from noah_mesa.dashboard.choose.choices import Choices
from noah_mesa.dashboard.kit import Kit
from noah_mesa.dashboard.limits import MAX_CHANGES, MAX_FUTURES
from noah_mesa.dashboard.play.faults import explained
from noah_mesa.dashboard.play.lane import Lane

NOT_REPEATED = (
    "Played again from its seed, this run went another way, so it can have no twin. "
    "The model may draw on a clock, an unseeded generator, or the order of a set."
)
_EDITED = "The code has been edited since this run began. Press Reset to start one with it."
_MOST_LETTERS = 24  # of a change, in a heading


class RefusedError(InputError):
    """In whole sentences."""

    def __init__(self, words: str) -> None:
        super().__init__("change", words)

    def __str__(self) -> str:
        return self.problem


@dataclass(eq=False)
class Future:
    choices: Choices
    #: One for each side. They are dropped to save memory, and what follows then stands for them.
    lanes: list[Lane] = field(default_factory=list)
    pasts: list[dict[int, str]] = field(default_factory=list)
    scripts: list[object] = field(default_factory=list)

    @property
    def key(self) -> str:
        return sha256("\n".join(map(str, self.choices.changes)).encode()).hexdigest()[:12]

    def without_lanes(self) -> "Future":
        if not self.lanes:
            return self
        pasts, scripts = [one.pasts for one in self.lanes], [one.game.script for one in self.lanes]
        return Future(self.choices, [], pasts, scripts)


class Futures:
    """Three at most are held as models: the one that is shown, one beside it, and the last left."""

    def __init__(self, kit: Kit, choices: Choices, with_rival: bool) -> None:
        self._kit, self._with_rival = kit, with_rival
        self.own = Future(choices, self._lanes_for(choices))
        self._edits = kit.menu.edits
        self.beside: Future | None = None
        self._left: list[Future] = []  # the latest first
        #: By their keys, the words for those that can be chosen.
        self.others: dict[str, str] = {}
        self._list_others()

    def change(self, change: Change, turn: int, sides: Sequence[int]) -> str:
        """At this turn, and for these sides. If that lies in the past, the run forks."""
        own = self.own
        if len(own.choices.changes) >= MAX_CHANGES:
            raise RefusedError(f"A run in the dashboard can have {MAX_CHANGES} changes at most.")
        has_plans = any(one.step > turn for one in own.choices.changes)
        left = [own.without_lanes()] * has_plans
        if any(turn < lane.game.turn for lane in own.lanes):
            left, own = [own], self._forked(turn)
        lanes = [own.lanes[side] for side in sides if not own.lanes[side].game.over]
        if not lanes:
            raise RefusedError("This run has ended. Go back on the timeline to change it.")
        try:
            words = [lane.change(change) for lane in lanes]
        except Exception as error:
            is_refusal = isinstance(error, InputError)
            if own is self.own and (len(lanes) > 1 or not is_refusal):
                self._undo(turn, error)
            raise (error if is_refusal else RefusedError(explained(error))) from None
        own.choices = replace(own.choices, changes=_merged(own.choices.changes, lanes[0]))
        self._go_over(own, *left)
        return words[0]

    def switch_to(self, key: str, turn: int) -> None:
        other = self._played(key, turn)
        for lane in other.lanes:
            lane.game.follow(None)
        if other is self.beside:  # they change places
            self.beside = self.own
        self._go_over(other, self.own)

    def show_beside(self, key: str | None, turn: int) -> None:
        self.beside = None if key is None or self._with_rival else self._played(key, turn)
        self._list_others()

    def require_same_code(self) -> None:
        if self._kit.menu.edits != self._edits:
            raise RefusedError(_EDITED)

    def _undo(self, turn: int, error: Exception) -> None:
        """A change may have been made in part, or on one side alone."""
        try:
            self.own = self._resumed(self.own.without_lanes(), turn)
        except RefusedError:
            self.own.lanes[0].game.failure = explained(error)
        for lane in self.own.lanes:
            lane.game.follow(None)
        self._list_others()

    def _forked(self, turn: int) -> Future:
        old = self.own
        fork = self._resumed(old.without_lanes(), turn)
        for lane, was in zip(fork.lanes, old.lanes, strict=True):
            if not lane.game.agrees_with(was.game, turn):
                raise RefusedError(NOT_REPEATED)
            lane.game.follow(None)
        return fork

    def _played(self, key: str, turn: int) -> Future:
        """At least as far as this turn."""
        known = [*filter(None, [self.beside]), *self._every_other()]
        found = next((one for one in known if one.key == key), None)
        if found is None:
            raise RefusedError("That future is no longer kept.")
        if not found.lanes:
            if not any(step for side in found.pasts for step in side):  # they share no past
                self._forked(min(turn, self.own.lanes[0].game.turn))  # so this one must repeat
            found = self._resumed(found, turn)
        for lane in found.lanes:
            lane.play_to(turn)
        return found

    def _resumed(self, future: Future, turn: int) -> Future:
        lanes = self._lanes_for(future.choices)
        self.require_same_code()
        for lane, pasts, script in zip(lanes, future.pasts, future.scripts, strict=True):
            lane.game.follow(script)
            lane.game.watch(pasts)
            lane.play_to(turn)
            if any(pasts.get(step, found) != found for step, found in lane.pasts.items()):
                raise RefusedError(NOT_REPEATED)
        for lane, was in zip(lanes, self.own.lanes, strict=True):
            lane.camera.take_view(was.camera)
        return Future(future.choices, lanes)

    def _lanes_for(self, choices: Choices) -> list[Lane]:
        return [Lane(self._kit, side) for side in self._kit.sides(choices, self._with_rival)]

    def _go_over(self, new: Future, *old: Future) -> None:
        left = [*old, *(one if one is self.beside else one.without_lanes() for one in self._left)]
        self.own = new
        if self.beside and self.beside.key == new.key:
            self.beside = None
        # One that only lacks the latest changes needs no keeping, unless it has been played on.
        kept = (one for one in left if one.key != new.key and (one.lanes or not self._is_part(one)))
        self._left = _distinct(kept)[:MAX_FUTURES]
        self._list_others()

    def _is_part(self, future: Future) -> bool:
        return not _after_parting(future.choices.changes, self.own.choices.changes)

    def _every_other(self) -> list[Future]:
        """Those that were left, and then the run as it was before each moment of change."""
        choices, found = self.own.choices, [*self._left, *filter(None, [self.beside])]
        whole = self.own.without_lanes()
        for step in reversed(by_step(choices.changes)):
            earlier = replace(choices, changes=tuple(c for c in choices.changes if c.step < step))
            pasts = [{at: one for at, one in side.items() if at <= step} for side in whole.pasts]
            found.append(replace(whole, choices=earlier, pasts=pasts))
        return _distinct(found)

    def _list_others(self) -> None:
        ours = self.own.choices.changes
        self.others, seen = {}, Counter[str]()
        for one in self._every_other():
            seen[words := _words(one.choices.changes, ours)] += 1
            self.others[one.key] = words + f" ({seen[words]})" * (seen[words] > 1)
        if self.beside:
            theirs = self.beside.choices.changes
            self.own.lanes[0].call(_words(ours, theirs))
            self.beside.lanes[0].call(_words(theirs, ours))
        elif not self._with_rival:
            self.own.lanes[0].call(self.own.choices.strategy)


def _distinct(futures: Iterable[Future]) -> list[Future]:
    """The first of each."""
    found: dict[str, Future] = {}
    for one in futures:
        found.setdefault(one.key, one)
    return list(found.values())


def _merged(planned: Sequence[Change], lane: Lane) -> tuple[Change, ...]:
    """A side's own list lacks the parameters that it does not share."""
    if lane.game.failure:
        return tuple(planned)
    last: Change = lane.game.choices.changes[-1]
    return (*(one for one in planned if one.step <= last.step), last)


def _after_parting(changes: Sequence[Change], others: Sequence[Change]) -> list[Change]:
    """Those of the first list, from the first moment at which the two differ."""
    pairs = (pair for pair in zip_longest(changes, others) if pair[0] != pair[1])
    parting = min((one.step for one in next(pairs, ()) if one), default=inf)
    return [one for one in changes if one.step >= parting]


def _words(changes: Sequence[Change], others: Sequence[Change]) -> str:
    """For how one future differs from another."""
    differing = _after_parting(changes, others)
    own = by_step(differing or _after_parting(others, changes))
    step, words = next(iter(own.items()))
    words = words if len(words) <= _MOST_LETTERS else f"{words[: _MOST_LETTERS - 1]}…"
    more = f", and more until {max(own):,}" * (len(own) > 1)
    return f"{'With' if differing else 'Without'} {words} at {step:,}{more}"
