"""Stops a strategy that takes too long, and says where its time went.

It counts processor time, which a busy machine does not stretch as it does the time on the wall.
"""

import signal
import sys
import time
import traceback
from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path
from types import FrameType

_TICK = 0.05  # seconds


class OutOfTime(BaseException):
    """Not an `Exception`, or the strategy's own handlers would swallow it."""


class Stopwatch:
    """It takes over a signal and `time.sleep` for good, so it needs a process of its own."""

    def __init__(self) -> None:
        self._paused = True
        self._deadline = 0.0
        self._lines: Counter[tuple[str, int]] = Counter()
        self._sleep, time.sleep = time.sleep, self._counted_sleep  # type: ignore[assignment]
        if sys.platform != "win32":  # there, only the pool's time limit ends an endless loop
            signal.signal(signal.SIGPROF, self._tick)

    @contextmanager
    def allowing(self, seconds: float) -> Iterator[None]:
        self._deadline, self._paused = time.thread_time() + seconds, False
        _tick_every(_TICK)
        try:
            yield
        finally:
            self._paused = True
            _tick_every(0)

    @contextmanager
    def paused(self) -> Iterator[None]:
        was_paused, self._paused, started = self._paused, True, time.thread_time()
        yield
        self._deadline += time.thread_time() - started
        self._paused = was_paused

    def check(self) -> None:
        if not self._paused and time.thread_time() > self._deadline:
            raise OutOfTime

    def busiest_line(self, files: Collection[str]) -> str | None:
        own = (place for place, _ in self._lines.most_common() if place[0] in files)
        return next((f"{file}, line {line}" for file, line in own), None)

    def _counted_sleep(self, seconds: float) -> None:
        """Sleep costs the processor nothing, but holds up the game all the same."""
        self._deadline -= seconds
        self._tick(0, sys._getframe(1))
        self._sleep(seconds)

    def _tick(self, _: int, frame: FrameType | None) -> None:
        # The innermost line of each file: which files are the strategy's is not known as it loads.
        stack = reversed(list(traceback.walk_stack(frame)))
        self._lines.update({Path(f.f_code.co_filename).name: line for f, line in stack}.items())
        self.check()


def _tick_every(seconds: float) -> None:
    if sys.platform != "win32":
        signal.setitimer(signal.ITIMER_PROF, seconds, seconds)
