"""One game of a check, as a worker plays it: timed, traced and watched."""

import pickle
import random
import time
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from agents.checks import InputError
from agents.strategies.greedy import Greedy
from noah_mesa.core.code import Code, split_file_and_class
from noah_mesa.experiments.runner.worker import seed_shared_dice
from noah_mesa.model.parameters import STRATEGY
from noah_mesa.teaching import faults
from noah_mesa.teaching.faults import Fault
from noah_mesa.teaching.sharing import Watch
from noah_mesa.teaching.stopwatch import OutOfTime, Stopwatch
from noah_mesa.teaching.trials import SEED, Trial
from noah_mesa.teaching.typos import misspelt_methods

if TYPE_CHECKING:
    from noah_mesa.model.model import NoahModel

SLOWEST = 20  # times as long as `greedy` takes
_LOADING_SECONDS = 10
_BASELINE_HELPER_TURNS = 600
_HELPERS_WATCHED = 2


@dataclass
class Record:
    faults: list[Fault] = field(default_factory=list)
    trace: list[int] = field(default_factory=list)  # a hash of each turn
    score: int | None = None  # None unless it was played to the flood
    km: float = 0.0
    used_global_dice: bool = False
    makes_promises: bool = False  # with `stands_until`


def play(strategy: str, trial: Trial, attempt: int, rests: bool = False) -> Record:
    """It needs a new process. Attempts differ in all the chance that is not the game's own.

    Everyone is asked in every turn, unless `rests` is true.
    """
    return _Game(strategy, trial, rests).played(attempt)


class _Game:
    def __init__(self, strategy: str, trial: Trial, rests: bool) -> None:
        self.name, self.trial, self.rests, self.record = strategy, trial, rests, Record()
        self.files = {Path(split_file_and_class(strategy)[0]).name}
        self.allowed = SLOWEST * _baseline_seconds(trial)  # before any of the strategy's code
        self.stopwatch = Stopwatch()
        self.watch: Watch | None = None
        self.turn = 0

    def played(self, attempt: int) -> Record:
        seed_shared_dice(attempt)
        dice = None
        try:
            with self.stopwatch.allowing(_LOADING_SECONDS):
                strategy = STRATEGY.load(self.name)
            self.files |= {Path(name).name for name, _ in strategy.sources}
            self.record.faults += [faults.typo(*each) for each in misspelt_methods(strategy)]
            self.watch, dice = Watch(strategy.make), _global_dice()
            with self.stopwatch.allowing(self.allowed):
                self._play(strategy)
        except InputError:
            raise
        except OutOfTime:
            self.record.faults.append(faults.slowness(self._how_slow()))
        except BaseException as error:  # a strategy can raise anything
            self.record.faults.append(faults.of_error(error, self.files, self.watch is None))
        if self.watch:
            self.record.used_global_dice = dice != _global_dice()
            self.watch.look(self.turn)
            self.record.faults += [faults.sharing(*each) for each in self.watch.shared().items()]
        if self.record.used_global_dice:  # `noah run` would throw them differently
            self.record.faults = [replace(f, shows_in_a_run=False) for f in self.record.faults]
        return self.record

    def _play(self, strategy: Code) -> None:
        from noah_mesa.model.model import NoahModel

        given: dict[str, Any] = {"strategy": strategy}
        if not self.rests:
            given["helper_class"] = self._watched_helper()
        model = NoahModel(scenario=self.trial.scenario, seed=SEED, **given)
        helpers = list(model.helpers)
        people = model.scheduler.people
        self.record.makes_promises = any(one.strategy.makes_promises() for one in people)
        for turn in range(self.trial.opening or model.turns):
            self.turn = turn
            model.step()
            self.stopwatch.check()
            self.record.trace.append(_hash_of_turn(model, helpers))
            if self._look(model):
                assert self.watch
                self.watch.rest(self.turn)
        self.record.km = sum(helper.distance for helper in helpers)
        if model.flooded:
            self.record.score = model.score
        if model.stranded:
            self.record.faults.append(faults.stranding(model))

    def _watched_helper(self) -> type:
        """It looks between one person and the next, since a note may be gone by the turn's end."""
        from agents.helper import Helper

        look = self._look

        class Watched(Helper):
            def __init__(self, model: Any, briefing: Any, *more: Any) -> None:
                look(model, briefing.id)
                super().__init__(model, briefing, *more)

            def signal(self) -> None:
                look(self.model, self.id)
                super().signal()

            def step(self) -> None:
                look(self.model, self.id)
                super().step()

        return Watched

    def _look(self, model: Any, helper: int = 0) -> bool:
        if not (self.watch and self.turn >= self.watch.next_turn and helper <= _HELPERS_WATCHED):
            return False
        with self.stopwatch.paused():
            self.watch.add("briefing.settings", model.settings)
            self.watch.look(self.turn)
        return True

    def _how_slow(self) -> str:
        line = self.stopwatch.busiest_line(self.files)
        where = f" Most of the time went to {line}." if line else ""
        if self.watch is None:
            return f"The file was still loading after {_LOADING_SECONDS} seconds.{where}"
        return (
            f"By turn {self.turn:,} of {self.trial.turns:,} it had used {self.allowed:.1f} "
            f"seconds, which is {SLOWEST} times what greedy needs for the whole game.{where}"
        )


def _baseline_seconds(trial: Trial) -> float:
    """The processor time of this game with `greedy`, here and now, judged by its opening."""
    from noah_mesa.model.model import NoahModel

    class Restless(Greedy):
        """It is asked in every turn, as a student's strategy is."""

    model = NoahModel(scenario=trial.scenario, strategy=Restless, seed=SEED)
    turns, started = _BASELINE_HELPER_TURNS // trial.helpers, time.thread_time()
    for _ in range(turns):
        model.step()
    return (time.thread_time() - started) / turns * trial.turns


def _hash_of_turn(model: "NoahModel", helpers: list[Any]) -> int:
    """Of numbers only, which hash alike in every process."""
    flocks = tuple(animal.number for helper in helpers for animal in helper.flock)
    return hash((tuple(h.position for h in helpers), flocks, tuple(model.signals.values())))


def _global_dice() -> bytes:
    import numpy as np

    return pickle.dumps([random.getstate(), np.random.get_state()])
