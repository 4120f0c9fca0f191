"""Limits a worker's processor time, which a busy machine does not stretch."""

import _thread
import signal
import sys
import threading
from collections.abc import Callable
from dataclasses import replace
from time import process_time
from typing import Any

from noah_mesa.experiments.runner.worker import Result

#: The exit code of a worker that was killed since it could not be interrupted.
KILLED = None if sys.platform == "win32" else -signal.SIGVTALRM

_GRACE_SECONDS, _TICK_SECONDS = 1, 0.05


class _OutOfTime(BaseException):
    """Not an `Exception`, or a strategy's own handlers would swallow it."""


def by_the_clock(seconds: float) -> float:
    """The limit for code that sleeps or waits, and so uses no processor time."""
    return 10 * seconds + 5


def timed_out(seconds: float, is_waiting: bool = False) -> Result:
    spent = f"{by_the_clock(seconds):g} seconds by the clock" if is_waiting else ""
    spent = spent or f"{seconds:g} seconds of processor time"
    return Result(error=f"timed out: not finished after {spent}", timeout=seconds)


def limited(seconds: float, function: Callable[..., Any], *arguments: Any) -> Any:
    """It is first interrupted, so that a run can still tell which files it has read."""
    deadline, is_late, has_ended = process_time() + seconds, threading.Event(), threading.Event()

    def watch() -> None:
        while not has_ended.wait(_TICK_SECONDS):
            if process_time() > deadline:
                is_late.set()
                return _thread.interrupt_main()

    def interrupt(*_: object) -> None:
        if is_late.is_set() and not has_ended.is_set():
            raise _OutOfTime

    signal.signal(signal.SIGINT, interrupt)  # the keyboard's never gets through to a worker
    _kill_after(seconds + _GRACE_SECONDS)
    threading.Thread(target=watch, daemon=True).start()
    answer = None
    try:
        try:
            answer = function(*arguments)
        finally:
            has_ended.set()
    except _OutOfTime:
        pass
    finally:
        _kill_after(0)
    if process_time() <= deadline:
        return answer
    read = {"reads": answer.reads, "place": answer.place} if isinstance(answer, Result) else {}
    return replace(timed_out(seconds), **read)  # type: ignore[arg-type]


def _kill_after(seconds: float) -> None:
    """The system does that even in the midst of C code. On Windows only the clock's limit does."""
    if sys.platform != "win32":
        signal.setitimer(signal.ITIMER_VIRTUAL, seconds)
