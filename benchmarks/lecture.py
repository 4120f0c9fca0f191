"""Whether a code pays in the `lecture` preset, for a class of simulated students.

A student chooses once a second, and reads on the projector what is aboard. It returns to a place
where it has seen a missing animal. If it knows of none, and meets somebody who leads an animal, it
searches in the direction from which they have come. With the code, one who knows of a place sends
its column and row as one number. A student hears those in sight, and on the projector all that
Noah hears.
"""

import argparse
from collections.abc import Iterable
from random import Random
from typing import Any, ClassVar

import pandas as pd
from noah_mesa.agents.geometry import Point, centre
from noah_mesa.agents.observation import Briefing
from noah_mesa.agents.strategies.checklist import nearest

from benchmarks.measure import print_header, print_row, with_interval
from noah_mesa import Encounter, Greedy, NoahModel, Rules, Sighting, Signal, View
from noah_mesa.model.lectures import LECTURES, PACE

_SQUARES = 10  # along each edge, as a phone shows them


class Student(Greedy):
    projector: ClassVar[NoahModel]
    has_code: ClassVar[bool]

    def __init__(self, briefing: Briefing) -> None:
        super().__init__(briefing)
        self._side = briefing.rules.map_size / _SQUARES
        self._quarry: int | None = None  # a species
        self._find: Point | None = None
        self._is_following = False  # a hint, toward its goal
        self._tried: set[int] = set()  # the bytes that it has followed in vain

    def signal(self, view: View) -> int | None:
        if not (self.has_code and self._find):
            return None
        return _SQUARES * int(self._find[0] / self._side) + int(self._find[1] / self._side)

    def move(self, view: View, heard: tuple[Signal, ...]) -> Point | None:
        model = self.projector
        self.checklist.update(view._replace(aboard=model.ark.aboard))
        if not self.briefing.id or view.flock or self.homing.must_return(view):
            self._quarry, self.goal, self._is_following = None, self._find, bool(self._find)
            return self.homing.home
        wanted = self.checklist.wanted(view)
        if (view.turn + self.briefing.id) % PACE == 0:
            animal = nearest(view.position, wanted)
            self._quarry = animal.species if animal else None
            self._take_hints(view, heard + next(iter(model.scheduler.people)).hear())
        if animal := nearest(view.position, (a for a in wanted if a.species == self._quarry)):
            self._find = centre(animal.cell)
            return self._find
        if self.goal in (None, view.position):
            self.goal, self._find, self._is_following = self.next_goal(view), None, False
        return self.goal

    def choose(self, encounter: Encounter) -> Iterable[Sighting]:
        here = tuple(one for one in encounter.here if one.species == self._quarry)
        return self.checklist.choose(encounter._replace(here=here))

    def _take_hints(self, view: View, heard: tuple[Signal, ...]) -> None:
        if self._is_following:
            return
        ark = complex(*self.homing.home)
        ways = (complex(*one.position) - ark for one in view.people if one.flock)
        if bytes_ := [byte for _, byte in heard if byte not in self._tried]:
            self._tried.add(bytes_[0])
            column, row = divmod(bytes_[0], _SQUARES)
            self.goal = self._side * (column + 0.5), self._side * (row + 0.5)
            self._is_following = True
        elif way := next(ways, None):
            edge = ark + way * ark.real / max(abs(way.real), abs(way.imag)) * 0.99
            self.goal, self._is_following = (edge.real, edge.imag), True


def share(world: dict[str, Any], seed: int, has_code: bool) -> float:
    """Of the best possible score, in per cent."""
    own: dict[str, Any] = {"rules": Rules(**world["rules"]), "strategy": Student}
    Student.has_code = has_code
    Student.projector = model = NoahModel(**world | own, seed=seed)
    model.run_model()
    return model.score / len(model.populations)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=30, help="rounds of each class")
    seeds = range(parser.parse_args().seeds)
    print_header("Players", "Silent (%)", "With the code (%)", "Gain")
    for players in 10, 30, 60:
        worlds = [LECTURES["lecture"].for_class(players, players, Random(seed)) for seed in seeds]
        silent, coded = (
            pd.Series([share(world, seed, has_code) for seed, world in enumerate(worlds)])
            for has_code in (False, True)
        )
        print_row(
            players, f"{silent.mean():.0f}", f"{coded.mean():.0f}", with_interval(coded - silent)
        )


if __name__ == "__main__":
    main()
