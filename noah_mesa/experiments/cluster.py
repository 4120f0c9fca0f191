"""Plays runs on the workers of a Dask scheduler."""

from concurrent.futures import CancelledError, Future
from contextlib import closing
from typing import Any

from distributed import Client, KilledWorker

from agents.checks import InputError, shown
from agents.strategies import BUILT_IN
from noah_mesa.experiments.fingerprint import of_built_in
from noah_mesa.experiments.job import Job, Result
from noah_mesa.experiments.pool import Pool
from noah_mesa.notices import say
from noah_mesa.versions import versions

_CONNECT_SECONDS = 10
_FEWEST_AT_ONCE = 16  # more workers may join


class Cluster:
    def __init__(self, scheduler: Any, timeout: float | None) -> None:
        self._timeout = timeout
        self._is_our_client = not isinstance(scheduler, Client)
        self._client: Any = _connected(scheduler) if self._is_our_client else scheduler
        self._executor = self._client.get_executor(pure=False)
        threads: int = sum(self._client.nthreads().values())
        self.workers = max(_FEWEST_AT_ONCE, threads)
        if not threads:
            say("the scheduler has no workers yet; waiting for one")

    def submit(self, job: Job) -> Future[Result]:
        future: Future[Result] = self._executor.submit(play_there, job, self._timeout, _release())
        return future

    def result(self, future: Future[Result]) -> Result:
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


def play_there(job: Job, timeout: float | None, release: dict[str, Any]) -> Result:
    """In a process of its own, so that a hang or a crash ends just as it does without Dask."""
    if different := [name for name, version in _release().items() if release.get(name) != version]:
        raise InputError(
            "scheduler",
            f"a worker has another version of {' and '.join(different)}; "
            "install the same noah-mesa on every machine",
        )
    with closing(Pool(1, timeout)) as pool:
        result: Result = pool.result(pool.submit(job))
    return result


def _release() -> dict[str, Any]:
    ours = {name: versions()[name] for name in ("noah_mesa", "rules")}
    return ours | {name: of_built_in(strategy.__module__) for name, strategy in BUILT_IN.items()}


def _connected(address: object) -> Any:
    if not (isinstance(address, str) and address.strip()):
        raise InputError("scheduler", f"must be an address or a Client, not {shown(address)}")
    try:
        return Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError("scheduler", f"cannot connect to {shown(address)}: {error}") from None
