"""Plays runs on the workers of a Dask scheduler."""

import logging
from collections.abc import Iterator
from concurrent.futures import CancelledError, Future
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from distributed import Client, KilledWorker
from distributed.client import ClosedClientError

from noah_mesa.core.errors import InputError, say, shown
from noah_mesa.experiments.runner.pool import Pool
from noah_mesa.experiments.runner.reads import digest
from noah_mesa.experiments.runner.worker import Result

_LOG = logging.getLogger("distributed.client")
_GO_ON = "Finished runs are kept, and the same command does the rest"
_CONNECT_SECONDS = 10
_FEWEST_AT_ONCE = 16  # more workers may join


class Cluster:
    def __init__(self, scheduler: Any, timeout: float | None, preload: str) -> None:
        self._how = timeout, preload
        self._work: dict[Future[Any], tuple[Any, ...]] = {}
        self._fail_here_too: set[str | None] = set()
        self._is_our_client = not isinstance(scheduler, Client)
        self._client: Any = _connected(scheduler) if self._is_our_client else scheduler
        self._executor = self._client.get_executor(pure=False)
        threads: int = sum(self._client.nthreads().values())
        self.workers = max(_FEWEST_AT_ONCE, threads)
        _LOG.addFilter(self._is_connected)  # of a lost scheduler it logs only tracebacks
        if not threads:
            say("the scheduler has no workers yet; waiting for one")

    def call(self, *work: Any) -> Future[Any]:
        with self._explained():
            future: Future[Any] = self._executor.submit(call_there, *self._how, *work)
        self._work[future] = work
        return future

    def result(self, future: Future[Any]) -> Result:
        work = self._work.pop(future)
        with self._explained():
            result: Result = future.result()
        self._require_same_files(result, work)
        return result

    def close(self) -> None:
        try:
            with suppress(CancelledError, OSError, ClosedClientError):
                self._executor.shutdown(wait=False)
                if self._is_our_client:
                    self._client.close()
        finally:
            _LOG.removeFilter(self._is_connected)

    def _is_connected(self, _: object = None) -> bool:
        return bool(self._client.status == "running")

    @contextmanager
    def _explained(self) -> Iterator[None]:
        """None of this is the strategy's fault, so the run stays missing."""
        try:
            yield
        except (CancelledError, KilledWorker, OSError, ImportError, ClosedClientError) as error:
            what = " ".join(f"lost a run ({type(error).__name__}: {error})".split())
            what = what if self._is_connected() else "the connection to it was lost"
            raise InputError("scheduler", f"{what}. {_GO_ON}") from None

    def _require_same_files(self, result: Result, work: tuple[Any, ...]) -> None:
        """As here. A run that a worker's files have spoilt must not be stored."""
        problem = ""
        for name, there in (result.reads or {}).items():
            # Two machines' folders may well hold other files beside those that are read.
            if digest(Path(name)) not in (None, there) and not (there and name.endswith("*")):
                problem = f"has another {name} than this computer" if there else f"lacks {name}"
        if result.reads is None and result.error not in self._fail_here_too:
            if call_there(*self._how, *work).reads is not None:
                problem = f"lacks a file or a module that this computer has ({result.error})"
            self._fail_here_too.add(result.error)
        if problem:
            raise InputError("scheduler", f"a worker {problem}. Copy it to each machine. {_GO_ON}")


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
