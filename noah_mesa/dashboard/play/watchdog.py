"""Gets a player's thread out of a strategy's endless loop.

A strategy may be slow for a good reason, so this happens only when the user gives up on the game.
"""

import ctypes
import sys
import threading
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from math import inf
from time import monotonic
from typing import Any

from noah_mesa.core.code import CodeParameter

PATIENCE_SECONDS = 3.0
_LOOK_SECONDS = 0.1
_COMPILER = "numba.core.dispatcher"


def users_code(function: Callable[..., Any], *arguments: Any) -> Any:
    """Call it, and let it be interrupted. The caller must catch `Stuck`."""
    return function(*arguments)


#: All of a user's code runs under one of these functions. Panels may add their own.
CALLERS = {users_code.__code__, CodeParameter.load.__code__}


class Stuck(SystemExit):
    """Not an `Exception`, or the strategy's own handlers would swallow it."""

    def __str__(self) -> str:
        return "it did not return, and was stopped here. Is there an endless loop?"


class Watchdog:
    def __init__(self, thread: threading.Thread, patience: float | None = None) -> None:
        self._patience = patience
        self.interruptions = 0
        self._thread = thread
        self._deadline = inf
        self._lock = threading.Lock()  # so that `Stuck` cannot arrive after `timing` has ended

    @contextmanager
    def timing(self) -> Iterator[None]:
        """Around each piece of the thread's work."""
        self._start_clock()
        try:
            yield
        finally:
            with self._lock:
                self._deadline = inf

    def watch(self) -> Callable[[], None]:
        """Interrupts a strategy that takes too long, until the returned function is called."""
        called_off = threading.Event()
        threading.Thread(target=self._run, args=[called_off], name="watchdog", daemon=True).start()
        return called_off.set

    def _run(self, called_off: threading.Event) -> None:
        while not called_off.wait(_LOOK_SECONDS) and self._thread.is_alive():
            with self._lock:
                if monotonic() > self._deadline:
                    self._look()

    def _look(self) -> None:
        """Our own code is left alone, and so is Numba, which takes long to compile a loop."""
        stack = traceback.walk_stack(sys._current_frames()[self._thread.ident or 0])
        frames = [frame for frame, _ in stack]
        if any(frame.f_globals.get("__name__") == _COMPILER for frame in frames):
            self._start_clock()
        elif any(frame.f_code in CALLERS for frame in frames):
            self._interrupt()

    def _start_clock(self) -> None:
        self._deadline = monotonic() + (self._patience or PATIENCE_SECONDS)

    def _interrupt(self) -> None:
        self.interruptions += 1
        self._start_clock()  # a rival's strategy may be next
        # Only Python's C interface can raise an exception in another thread.
        thread, exception = ctypes.c_ulong(self._thread.ident or 0), ctypes.py_object(Stuck)
        ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, exception)
