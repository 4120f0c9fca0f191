"""One game of a check, as a worker plays it: timed, traced and watched."""

from dataclasses import dataclass, field, replace
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, ClassVar

import mesa

from noah_mesa.core.code import Code, split_file_and_class
from noah_mesa.core.errors import InputError
from noah_mesa.core.seeding import seed_shared_dice, shared_dice
from noah_mesa.core.spec import spec_of
from noah_mesa.experiments.imports import built_ins_imported
from noah_mesa.teaching import faults
from noah_mesa.teaching.faults import Fault
from noah_mesa.teaching.sharing import Watch
from noah_mesa.teaching.stopwatch import OutOfTime, Stopwatch
from noah_mesa.teaching.trials import Trial
from noah_mesa.teaching.typos import misspelt_methods

SLOWEST = 20  # times as long as a built-in strategy takes
TIMEOUT = 60  # as in marking. It is for what the stopwatch cannot interrupt
_LOADING_SECONDS = 10


@dataclass
class Record:
    faults: list[Fault] = field(default_factory=list)
    trace: list[int] = field(default_factory=list)  # a hash of each turn
    result: str = ""  # how it did, if it was played to the end
    idleness: str = ""  # words for a strategy that has done nothing at all
    used_global_dice: bool = False
    makes_promises: bool = False  # with `stands_until`
    imports: tuple[str, ...] = ()  # built-in strategies, which is no fault


def play(strategy: str, trial: Trial, attempt: int, rests: bool = False) -> Record:
    """It needs a new process. Attempts differ in all the chance that is not the game's own.

    Everyone is asked in every turn, unless `rests` is true.
    """
    record: Record = resolve_name(trial.game)(strategy, trial, rests).played(attempt)
    return record


class Game:
    """A subclass must give `length`, `baseline_seconds` and `play`."""

    #: The methods of a strategy that the model calls.
    contract: ClassVar[tuple[str, ...]] = ("__init__", "act")

    def __init__(self, strategy: str, trial: Trial, rests: bool) -> None:
        self.name, self.rests, self.record = strategy, rests, Record()
        self.trial: Any = trial
        self.spec = spec_of(trial.model)
        self.files = {Path(split_file_and_class(strategy)[0]).name}
        self.allowed = SLOWEST * self.baseline_seconds()  # before any of the strategy's code
        self.stopwatch = Stopwatch()
        self.watch: Watch | None = None
        self.turn = 0

    @property
    def length(self) -> int:
        raise NotImplementedError

    def baseline_seconds(self) -> float:
        """The processor time of this game with the spec's `baseline`, here and now."""
        raise NotImplementedError

    def play(self, strategy: Code) -> None:
        """Fill the record."""
        raise NotImplementedError

    def played(self, attempt: int) -> Record:
        seed_shared_dice(attempt)
        dice, found, parts = None, self.record.faults, _parts_of_games()
        parameter: Any = self.spec.parameters["strategy"]
        try:
            with self.stopwatch.allowing(_LOADING_SECONDS):
                strategy = parameter.load(self.name)
            self.record.imports = built_ins_imported(strategy, parameter)
            self.files |= {Path(name).name for name, _ in strategy.sources}
            found += [faults.typo(*each) for each in misspelt_methods(strategy, self.contract)]
            self.watch, dice = Watch(strategy.make), shared_dice()
            with self.stopwatch.allowing(self.allowed):
                self.play(strategy)
        except InputError:
            raise
        except OutOfTime:
            found.append(faults.slowness(self._how_slow()))
        except BaseException as error:  # a strategy can raise anything
            found.append(
                faults.of_error(error, self.files, self.watch is None, self.spec.declared.manual)
            )
        changed = (key for key, part in parts.items() if vars(key[0]).get(key[1]) is not part)
        found += [faults.meddling(f"{kind.__name__}.{name}") for kind, name in changed]
        if self.watch:
            self.record.used_global_dice = dice != shared_dice()
            self.watch.look(self.turn)
            found += [faults.sharing(*each) for each in self.watch.shared().items()]
        if self.record.used_global_dice:  # `noah run` would throw them differently
            self.record.faults = [replace(fault, shows_in_a_run=False) for fault in found]
        return self.record

    def look(self, model: Any) -> bool:
        """For shared state, if that is due."""
        if not (self.watch and self.turn >= self.watch.next_turn):
            return False
        with self.stopwatch.paused():
            self.watch.add("briefing.settings", model.settings)
            self.watch.look(self.turn)
        return True

    def end_turn(self, model: Any, trace: int) -> None:
        """`trace` is a hash of numbers only, which hash alike in every process."""
        self.stopwatch.check()
        self.record.trace.append(trace)
        if self.look(model):
            assert self.watch
            self.watch.rest(self.turn)

    def _how_slow(self) -> str:
        line = self.stopwatch.busiest_line(self.files)
        where = f" Most of the time went to {line}." if line else ""
        if self.watch is None:
            return f"The file was still loading after {_LOADING_SECONDS} seconds.{where}"
        baseline = self.spec.declared.baseline
        return (
            f"By turn {self.turn:,} of {self.length:,} it had used {self.allowed:.1f} seconds, "
            f"which is {SLOWEST} times what {baseline} needs for the whole game.{where}"
        )


def _parts_of_games() -> dict[tuple[type, str], object]:
    """The methods and properties of every model and agent."""
    kinds: list[type] = [mesa.Model, mesa.Agent]
    for kind in kinds:  # it grows
        kinds += kind.__subclasses__()
    parts = ((kind, name, part) for kind in kinds for name, part in vars(kind).items())
    return {(k, name): part for k, name, part in parts if hasattr(part, "__get__")}
