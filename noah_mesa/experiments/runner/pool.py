"""Plays runs on the cores of this machine."""

import os
from collections.abc import Callable
from concurrent.futures import Future
from concurrent.futures.process import BrokenProcessPool
from typing import Any

from pebble import ProcessExpired, ProcessPool

from noah_mesa.core.errors import InputError
from noah_mesa.core.spec import spec_of
from noah_mesa.experiments.runner import processes
from noah_mesa.experiments.runner.worker import Result


def cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class Pool:
    """With `isolated`, each run gets a new process. Each imports `preload` before its first."""

    def __init__(
        self,
        workers: int,
        timeout: float | None,
        isolated: bool = False,
        start_method: str = "",
        preload: str = "",
    ) -> None:
        preload = preload or spec_of().preload
        self.workers = workers
        self._timeout = timeout
        self._pool = ProcessPool(
            workers,
            max_tasks=int(isolated),
            initializer=processes.get_ready,
            initargs=[preload],
            context=processes.context(start_method or processes.START_METHOD, preload),
        )

    def call(self, function: Callable[..., Any], *arguments: Any) -> Future[Any]:
        return self._pool.schedule(function, arguments, timeout=self._timeout)

    def result(self, future: Future[Any]) -> Any:
        """What the call returned, or a `Result` with an error if it hung or killed its worker."""
        try:
            return future.result()
        except TimeoutError:
            error = f"timed out: not finished after {self._timeout:g} seconds"
            return Result(error=error, timeout=self._timeout)
        except ProcessExpired as death:
            code = death.exitcode
            how = f"signal {-code}" if code < 0 else f"exit status {code % processes.QUIT}"
            return Result(error=f"its process died, with {how}")
        except BrokenProcessPool as error:
            problem = f"they stopped working ({error.__cause__ or error}); run it again to go on"
            raise InputError("workers", problem) from error

    def close(self) -> None:
        """Ends the workers at once, and waits until they are gone."""
        self._pool.stop()
        self._pool.join()
