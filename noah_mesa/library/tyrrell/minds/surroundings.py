"""Answers the questions that every mind asks of a view. It knows nothing but that view."""

from collections.abc import Mapping
from functools import cached_property
from math import hypot

from ..actions import MOVE, PATHS, Action, Offset
from ..mind import Kind, Sighting, View

#: In cells to the east and to the south.
Way = tuple[float, float]
_DRY = 0.02  # a source with less is not worth a step


class Surroundings:
    def __init__(self, view: View) -> None:
        self.view = view
        self.seen: dict[Kind, list[Sighting]] = {}
        for one in view.sightings:
            if one.value > _DRY:
                self.seen.setdefault(one.kind, []).append(one)
        #: The kinds on its own cell.
        self.here = {k for k, seen in self.seen.items() for s in seen if not (s.dx or s.dy)}

    def nearest(self, *kinds: Kind) -> Way | None:
        """The way to the nearest such thing in sight."""
        ways = [(one.dx, one.dy) for kind in kinds for one in self.seen.get(kind, ())]
        return min(ways, key=lambda way: hypot(*way), default=None)

    def known(self, *kinds: Kind) -> Way | None:
        """The same, or else to the nearest that it remembers, beyond those that it should see."""
        if way := self.nearest(*kinds):
            return way
        x, y = self.view.position
        ways = [
            (m.x - x, m.y - y) for m in self.view.memories if m.kind in kinds and m.value > _DRY
        ]
        return min((w for w in ways if hypot(*w) > 1.5), key=lambda w: hypot(*w), default=None)

    @property
    def home(self) -> Way:
        """The way to the den, as it reckons that."""
        return -self.view.position[0], -self.view.position[1]

    @cached_property
    def dangers(self) -> set[Offset]:
        """The dangerous places that it sees or remembers."""
        (x, y), memories = self.view.position, self.view.memories
        recalled = {(round(m.x - x), round(m.y - y)) for m in memories if m.kind == Kind.DANGER}
        return recalled | {(one.dx, one.dy) for one in self.seen.get(Kind.DANGER, ())}

    @cached_property
    def herd(self) -> set[Offset]:
        """The cells on which it sees irrelevant animals."""
        return {(one.dx, one.dy) for one in self.seen.get(Kind.IRRELEVANT, ())}

    def toward(self, way: Way, moves: Mapping[Offset, Action] = MOVE) -> dict[Action, float]:
        """For each move, how well it follows a way: from 1 along it to -1 against it."""
        (x, y), length = way, hypot(*way) or 1
        return {
            action: (x * dx + y * dy) / length / hypot(dx, dy)
            for (dx, dy), action in moves.items()
            if (dx, dy) not in self.view.blocked
        }

    def go(self, way: Way, moves: Mapping[Offset, Action] = MOVE) -> Action:
        """The move nearest to a way that leads into no known danger or herd."""
        unsafe, fits = self.dangers | self.herd, self.toward(way, moves)
        safe = [action for action in fits if unsafe.isdisjoint(PATHS[action])]
        return max(safe, key=fits.__getitem__, default=Action.FREEZE)
