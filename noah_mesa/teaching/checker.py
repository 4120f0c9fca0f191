"""Plays the trials of a check, each in a process of its own, where it may hang or die."""

from collections.abc import Iterator, Sequence
from concurrent.futures import Future
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Any

from noah_mesa.core.errors import InputError
from noah_mesa.core.spec import BoundSpec
from noah_mesa.experiments.runner.pool import Pool, cores
from noah_mesa.experiments.runner.worker import Result
from noah_mesa.teaching import faults
from noah_mesa.teaching.game import Record, play
from noah_mesa.teaching.trials import Trial

_TIMEOUT = 60  # as in marking. It is for what the stopwatch cannot interrupt


def checked(
    strategy: str, trials: Sequence[Trial], spec: BoundSpec
) -> Iterator[tuple[Trial, Record]]:
    """Each trial with its record, until a fault ends the check."""
    parameter: Any = spec.parameters["strategy"]
    if strategy not in parameter.built_in and Path(strategy).is_dir():
        raise InputError(strategy, "holds no Python file")
    with ExitStack() as pools:
        size = min(cores(), len(trials))
        pool = pools.enter_context(
            closing(Pool(size, _TIMEOUT, isolated=True, preload=spec.preload))
        )
        firsts = [pool.call(play, strategy, trial, 1) for trial in trials]
        # Forked workers all put a set in the same order. Two runs of `noah` do not, nor does this.
        afresh = pools.enter_context(closing(Pool(1, _TIMEOUT, start_method="spawn")))
        seconds = {t: afresh.call(play, strategy, t, 2) for t in trials if t.twice}
        has_differed = False
        for trial, first in zip(trials, firsts, strict=True):
            record = _record(pool, first)
            is_last = any(fault.ends_the_check for fault in record.faults)
            if (trial.twice or record.used_global_dice) and not (is_last or has_differed):
                second = seconds.get(trial) or pool.call(play, strategy, trial, 2)
                turn = _first_difference(record, _record(pool, second))
                if turn is not None:
                    has_differed = True
                    record.faults.append(faults.difference(turn, record.used_global_dice))
            if record.makes_promises and not (is_last or has_differed or record.faults):
                record.faults += _broken_promise(pool, strategy, trial, record)
            yield trial, record
            if is_last:
                return


def _broken_promise(pool: Pool, strategy: str, trial: Trial, asked: Record) -> list[faults.Fault]:
    """Plays the game again, with people left at rest for as long as the strategy says."""
    rested = _record(pool, pool.call(play, strategy, trial, 1, True))
    turn = _first_difference(asked, rested)
    if turn is None:
        return rested.faults
    # The cause may as well be chance that is not the game's own.
    again = _record(pool, pool.call(play, strategy, trial, 1))
    is_chance = _first_difference(asked, again) is not None
    return [faults.difference(turn, False) if is_chance else faults.broken_promise(turn)]


def _record(pool: Pool, future: Future[Record]) -> Record:
    answer: Record | Result = pool.result(future)
    if isinstance(answer, Record):
        return answer
    if answer.timeout:
        return Record([faults.slowness(f"The game was not over after {answer.timeout:g} seconds.")])
    return Record([faults.death(str(answer.error))])


def _first_difference(one: Record, other: Record) -> int | None:
    turns = enumerate(zip(one.trace, other.trace, strict=False))
    return next((turn for turn, (first, second) in turns if first != second), None)
