"""The combinations of a sweep, each of which gives its runs for any of its seeds."""

from collections.abc import Iterator
from itertools import product
from math import prod
from typing import NamedTuple

from noah_mesa.core.setup import Setup
from noah_mesa.experiments.experiment import Experiment
from noah_mesa.experiments.forks import forked, require_changeable
from noah_mesa.experiments.points import Start, design_of
from noah_mesa.experiments.runs import Fork, Run, seed_by_seed
from noah_mesa.experiments.values import require_few_enough


class Combination(NamedTuple):
    """One place in the grid, at one point."""

    place: int
    start: Start
    setup: Setup
    fork: Fork | None = None
    unchanged: Setup | None = None  # of its twins


class Plan:
    def __init__(self, experiment: Experiment) -> None:
        starts, self._grid, self.seeds = design_of(experiment)
        self._experiment, moments = experiment, experiment.moments
        lists = [
            *self._grid.values(),
            *([moments.steps, *moments.arguments.values()] if moments else ()),
        ]
        require_few_enough(self.seeds * len(starts) * prod(map(len, lists)))
        self.combinations = [one for start in starts for one in self._from(start)]

    def first_runs(self) -> list[Run]:
        return seed_by_seed([self.runs(one, range(self.seeds)) for one in self.combinations])

    def runs(self, combination: Combination, places: range) -> list[Run]:
        """`places` says which of its seeds, counted from 0."""
        _, start, setup, fork, unchanged = combination
        maker, seeds = self._experiment.maker, start.seeds(self._experiment.seeds[0], places)
        runs = maker.runs(setup, seeds, fork=fork, point=start.point)
        if not (fork and unchanged):
            return runs
        pairs = zip(runs, maker.runs(unchanged, seeds), strict=True)
        return [run._replace(watched=(fork.step,), twin=twin) for run, twin in pairs]

    def _from(self, start: Start) -> Iterator[Combination]:
        setup = self._experiment.setup.changed(start.values, start.origin)
        if not (moments := self._experiment.moments):
            for place, values in enumerate(product(*self._grid.values())):
                varied = dict(zip(self._grid, values, strict=True))
                yield Combination(place, start, setup.changed(varied, "vary"))
            return
        require_changeable(setup, moments, self._grid)
        space = self._grid | moments.arguments
        for place, (step, values) in enumerate(product(moments.steps, product(*space.values()))):
            changed, fork = forked(setup, moments, step, dict(zip(space, values, strict=True)))
            yield Combination(place, start, changed, fork, setup)
