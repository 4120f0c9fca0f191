"""Plays runs on the cores of this machine."""

import threading
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, InvalidStateError
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from multiprocessing.pool import ThreadPool
from typing import Any, TypeVar

from pebble import ProcessExpired, ProcessPool

from noah_mesa.core.errors import InputError
from noah_mesa.core.spec import spec_of
from noah_mesa.experiments.runner import processes, time_limit
from noah_mesa.experiments.runner.worker import Result

_Item = TypeVar("_Item")
_Answer = TypeVar("_Answer")
_TRIES = 3  # a worker may be killed from outside, but hardly this often in one run
_TICK_SECONDS, _GAP_SECONDS = 0.2, 1.0


def cores() -> int:
    """That this process may use, in a container too."""
    from loky import cpu_count

    return int(cpu_count())


def in_threads(
    function: Callable[[_Item], _Answer], items: Iterable[_Item], workers: int | None = None
) -> Iterator[_Answer]:
    """Like `map`, for a function that waits for other processes."""
    with ThreadPool(workers or cores()) as threads:  # after Ctrl-C, Python does not wait for these
        yield from threads.imap(function, items)


class Pool:
    """With `isolated`, each run gets a new process. Each imports `preload` before its first.

    `timeout` is in seconds of processor time. `humble` workers take only the time that no other
    program wants.
    """

    def __init__(
        self,
        workers: int,
        timeout: float | None,
        isolated: bool = False,
        start_method: str = "",
        preload: str = "",
        humble: bool = False,
    ) -> None:
        preload = preload or spec_of().preload
        self.workers = workers
        self._timeout, self._preload = timeout, preload
        self._start_method = start_method or processes.START_METHOD
        self._pauses = _Pauses()
        self._pool = ProcessPool(
            workers,
            max_tasks=int(isolated),
            initializer=processes.get_ready,
            initargs=[preload, humble],
            context=processes.context(self._start_method, preload),
        )

    @property
    def is_broken(self) -> bool:
        """Whether it can play no more, as when a worker was killed between two runs."""
        return not self._pool.active

    def warm_up(self) -> None:
        """Have the workers begin their imports, and do not wait for them."""
        if self._start_method == "forkserver":
            processes.start_fork_server(self._preload)
        else:
            self._pool.schedule(int)  # Pebble starts its workers for the first task

    def call(self, function: Callable[..., Any], *arguments: Any) -> Future[Any]:
        """It is tried again after an accident: a lost worker, or time spent suspended.

        Cancelling the future ends the call, and its worker gets a successor.
        """
        future: Future[Any] = Future()
        wall = self._timeout and time_limit.by_the_clock(self._timeout)
        if self._timeout:
            function, arguments = time_limit.limited, (self._timeout, function, *arguments)

        def attempt(tries: int) -> None:
            pauses = self._pauses.count()
            task = self._pool.schedule(function, arguments, timeout=wall)
            task.add_done_callback(lambda task: ended(task, tries, pauses))
            future.add_done_callback(lambda _: future.cancelled() and task.cancel())

        def ended(task: Future[Any], tries: int, pauses: int) -> None:
            try:
                try:
                    future.set_result(task.result())
                except TimeoutError:
                    if self._pauses.count() == pauses:
                        raise
                    attempt(tries)
                except ProcessExpired as death:
                    if tries == 1 or death.exitcode == time_limit.KILLED:
                        raise
                    attempt(tries - 1)
            except BaseException as error:  # this is Pebble's thread, where nobody would see it
                with suppress(InvalidStateError):  # it has been cancelled
                    future.set_exception(error)

        attempt(_TRIES)
        return future

    def result(self, future: Future[Any]) -> Any:
        """What the call returned, or a `Result` with an error if it hung or killed its worker."""
        try:
            return future.result()
        except TimeoutError:
            return time_limit.timed_out(self._timeout or 0, is_waiting=True)
        except ProcessExpired as death:
            if self._timeout and death.exitcode == time_limit.KILLED:
                return time_limit.timed_out(self._timeout)
            code = death.exitcode
            how = f"signal {-code}" if code < 0 else f"exit status {code % processes.QUIT}"
            return Result(error=f"its process died, with {how}")
        except BrokenProcessPool as error:
            problem = f"they stopped working ({error.__cause__ or error}); run it again to go on"
            raise InputError("workers", problem) from error

    def close(self) -> None:
        """Ends the workers at once, and waits until they are gone."""
        self._pauses.stop()
        self._pool.stop()
        self._pool.join()


class _Pauses:
    """Counts the times that this process was suspended. Pebble's clock runs on meanwhile."""

    def __init__(self) -> None:
        self._count, self._last = 0, time.time()
        self._lock, self._stopped = threading.Lock(), threading.Event()
        self.stop = self._stopped.set
        threading.Thread(target=self._tick, name="pauses", daemon=True).start()

    def count(self) -> int:
        with self._lock:
            last, self._last = self._last, time.time()
            self._count += self._last - last > _GAP_SECONDS
            return self._count

    def _tick(self) -> None:
        while not self._stopped.wait(_TICK_SECONDS):
            self.count()
