"""Plays the trials of a check, each in a process of its own, where it may hang or die."""

import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path
from typing import NamedTuple

from noah_mesa.core.errors import InputError, SandboxError
from noah_mesa.core.files.output import write_files
from noah_mesa.core.spec import BoundSpec
from noah_mesa.experiments.runner.pool import Pool, cores
from noah_mesa.experiments.runner.worker import Result
from noah_mesa.submissions.submission import Submission
from noah_mesa.teaching import faults
from noah_mesa.teaching.faults import Fault
from noah_mesa.teaching.game import TIMEOUT, Record, play
from noah_mesa.teaching.sandboxed import played_in_sandbox
from noah_mesa.teaching.trials import Trial

#: Begins a trial's attempt 1 or 2, with resting or without, and gives what waits for its record.
Start = Callable[[Trial, int, bool], Callable[[], Record]]


class Verdict(NamedTuple):
    """Of a whole check."""

    faults: list[tuple[str, Fault]]  # each once, after the name of the first trial that showed it
    imports: list[str]

    @property
    def titles(self) -> str:
        return faults.titles(fault for _, fault in self.faults)


def checked(
    entrant: str | Submission, trials: Sequence[Trial], spec: BoundSpec, sandbox: bool = True
) -> Iterator[tuple[Trial, Record]]:
    """Each trial with its record, until a fault ends the check."""
    if isinstance(entrant, Submission) and entrant.problem:
        raise InputError(entrant.entry, entrant.problem)
    with ExitStack() as opened:
        if isinstance(entrant, Submission) and sandbox:
            start: Start = partial(partial, played_in_sandbox, entrant, spec)
        else:
            start = _on_workers(entrant, len(trials), spec, opened)
        firsts = [start(trial, 1, False) for trial in trials]
        seconds = {trial: start(trial, 2, False) for trial in trials if trial.twice}
        has_differed = False
        for trial, first in zip(trials, firsts, strict=True):
            record = first()
            is_last = any(fault.ends_the_check for fault in record.faults)
            if (trial.twice or record.used_global_dice) and not (is_last or has_differed):
                second = seconds.get(trial) or start(trial, 2, False)
                if (turn := _first_difference(record, second())) is not None:
                    has_differed = True
                    record.faults.append(faults.difference(turn, record.used_global_dice))
            if record.makes_promises and not (is_last or has_differed or record.faults):
                record.faults += _broken_promise(start, trial, record)
            yield trial, record
            if is_last:
                return


def verdict_of(records: Sequence[tuple[Trial, Record]]) -> Verdict:
    found: dict[tuple[str, str], tuple[str, Fault]] = {}
    for trial, record in records:
        for fault in record.faults:
            found.setdefault((fault.title, fault.cause), (trial.name, fault))
    imports = dict.fromkeys(name for _, record in records for name in record.imports)
    return Verdict(list(found.values()), list(imports))


def verdict_on(
    trials: Sequence[Trial], spec: BoundSpec, sandbox: bool, entrant: str | Submission
) -> Verdict:
    try:
        return verdict_of(list(checked(entrant, trials, spec, sandbox)))
    except SandboxError:
        raise
    except InputError as error:
        return Verdict([(trials[0].name, faults.unplayable(error.problem))], [])


def _on_workers(entrant: str | Submission, games: int, spec: BoundSpec, opened: ExitStack) -> Start:
    """With the user's rights."""
    if isinstance(entrant, Submission):
        folder = Path(opened.enter_context(tempfile.TemporaryDirectory()))
        write_files(folder, entrant.files)
        entrant = str(folder / entrant.file)
    forked = Pool(min(cores(), games), TIMEOUT, isolated=True, preload=spec.preload)
    opened.enter_context(closing(forked))
    # Forked workers all put a set in the same order. Two runs of `noah` do not, nor does this.
    afresh = opened.enter_context(closing(Pool(1, TIMEOUT, start_method="spawn")))

    def start(trial: Trial, attempt: int, rests: bool) -> Callable[[], Record]:
        pool = afresh if trial.twice and attempt == 2 else forked
        future = pool.call(play, entrant, trial, attempt, rests)
        return lambda: _record(pool.result(future))

    return start


def _broken_promise(start: Start, trial: Trial, asked: Record) -> list[Fault]:
    """Plays the game again, with people left at rest for as long as the strategy says."""
    rested = start(trial, 1, True)()
    turn = _first_difference(asked, rested)
    if turn is None:
        return rested.faults
    # The cause may as well be chance that is not the game's own.
    is_chance = _first_difference(asked, start(trial, 1, False)()) is not None
    return [faults.difference(turn, False) if is_chance else faults.broken_promise(turn)]


def _record(answer: Record | Result) -> Record:
    if isinstance(answer, Record):
        return answer
    return Record([faults.endless(answer.timeout, str(answer.error))])


def _first_difference(one: Record, other: Record) -> int | None:
    turns = enumerate(zip(one.trace, other.trace, strict=False))
    return next((turn for turn, (first, second) in turns if first != second), None)
