"""Plays runs on the workers of a Dask scheduler."""

from concurrent.futures import CancelledError, Future
from contextlib import closing
from typing import Any

from distributed import Client, KilledWorker

from noah_mesa.core.errors import InputError, say, shown
from noah_mesa.experiments.runner.pool import Pool

_CONNECT_SECONDS = 10
_FEWEST_AT_ONCE = 16  # more workers may join


class Cluster:
    def __init__(self, scheduler: Any, timeout: float | None, preload: str) -> None:
        self._timeout, self._preload = timeout, preload
        self._is_our_client = not isinstance(scheduler, Client)
        self._client: Any = _connected(scheduler) if self._is_our_client else scheduler
        self._executor = self._client.get_executor(pure=False)
        threads: int = sum(self._client.nthreads().values())
        self.workers = max(_FEWEST_AT_ONCE, threads)
        if not threads:
            say("the scheduler has no workers yet; waiting for one")

    def call(self, *work: Any) -> Future[Any]:
        future: Future[Any] = self._executor.submit(call_there, self._timeout, self._preload, *work)
        return future

    def result(self, future: Future[Any]) -> Any:
        try:
            return future.result()
        except (CancelledError, KilledWorker, OSError, ImportError) as error:
            # Not the strategy's fault, so the run stays missing.
            problem = f"lost a run ({type(error).__name__}: {error}); run it again to go on"
            raise InputError("scheduler", " ".join(problem.split())) from error

    def close(self) -> None:
        self._executor.shutdown(wait=False)
        if self._is_our_client:
            self._client.close()


def call_there(timeout: float | None, preload: str, *work: Any) -> Any:
    """In a process of its own, so that a hang or a crash ends just as it does without Dask."""
    with closing(Pool(1, timeout, preload=preload)) as pool:
        return pool.result(pool.call(*work))


def _connected(address: object) -> Any:
    if not (isinstance(address, str) and address.strip()):
        raise InputError("scheduler", f"must be an address or a Client, not {shown(address)}")
    try:
        return Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError("scheduler", f"cannot connect to {shown(address)}: {error}") from None
