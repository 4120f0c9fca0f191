"""The workers for the curves and futures of all tabs. They stay warm, and give way to any other."""

import threading
from collections.abc import Iterator
from concurrent.futures import Future, InvalidStateError, wait
from contextlib import contextmanager, suppress
from queue import SimpleQueue
from time import monotonic

from noah_mesa.dashboard.limits import MAX_CURVE_RUN_SECONDS, MAX_CURVE_WORKERS
from noah_mesa.experiments.runner import processes
from noah_mesa.experiments.runner.pool import Pool, cores
from noah_mesa.experiments.runner.worker import Result, play
from noah_mesa.experiments.runs import Run

_POLL_SECONDS = 0.05
# Stopping a run ends its worker. Without a fork server, a new one takes this long to start.
_RESTART_SECONDS = 2.0

_Record = tuple[bytes, int | None]  # the packed reporters, and the interval of any series


class Workers:
    """Runs wait here and not in the pool, where calling one off would cost a worker."""

    def __init__(self, preload: str) -> None:
        self.size = min(cores(), MAX_CURVE_WORKERS)
        self._preload, self._lock = preload, threading.Lock()
        self._pool: Pool | None = None
        self._is_closed = False
        self._jobs: SimpleQueue[tuple[Future[Result], Run, _Record] | None] = SimpleQueue()
        self._working_pool().warm_up()
        for _ in range(self.size):
            threading.Thread(target=self._work, name="curve worker", daemon=True).start()

    def play(self, run: Run, reporters: bytes, series_every: int | None = None) -> Future[Result]:
        """First come, first served. The future can be cancelled even in mid-run."""
        future: Future[Result] = Future()
        self._jobs.put((future, run, (reporters, series_every)))
        return future

    def close(self) -> None:
        self._is_closed = True
        for _ in range(self.size):
            self._jobs.put(None)
        self._discard(self._pool)

    def _work(self) -> None:
        while job := self._jobs.get():
            future, run, record = job
            with suppress(InvalidStateError):  # it was cancelled meanwhile
                try:
                    self._play(future, run, record)
                except Exception as error:
                    future.set_exception(error)

    def _play(self, future: Future[Result], run: Run, record: _Record, tries: int = 2) -> None:
        """A pool breaks if one of its workers is killed while idle, as when memory is short."""
        if future.cancelled():
            return
        pool = self._working_pool()
        try:
            self._play_in(pool, future, run, record)
        except Exception:
            if not pool.is_broken:
                raise
            self._discard(pool)
            if tries == 1:
                raise
            self._play(future, run, record, tries - 1)

    def _play_in(self, pool: Pool, future: Future[Result], run: Run, record: _Record) -> None:
        task, wanted = pool.call(play, run, *record, []), monotonic()
        patience = 0 if processes.START_METHOD == "forkserver" else _RESTART_SECONDS
        while not wait([task], _POLL_SECONDS).done:
            if not future.cancelled():
                wanted = monotonic()
            elif monotonic() > wanted + patience:
                task.cancel()
                return
        future.set_result(pool.result(task))

    def _working_pool(self) -> Pool:
        with self._lock:
            if self._is_closed:
                raise RuntimeError("the workers of the curve have ended")
            self._pool = self._pool or Pool(
                self.size, MAX_CURVE_RUN_SECONDS, preload=self._preload, humble=True
            )
            return self._pool

    def _discard(self, pool: Pool | None) -> None:
        with self._lock:
            if pool and pool is self._pool:
                self._pool = None
                pool.close()


class _Sharing:
    def __init__(self) -> None:
        self._lock, self._users = threading.Lock(), 0

    @contextmanager
    def __call__(self, preload: str) -> Iterator[Workers]:
        with self._lock:
            if not self._users:
                self._workers = Workers(preload)
            self._users += 1
        try:
            yield self._workers
        finally:
            with self._lock:
                self._users -= 1
                if not self._users:
                    self._workers.close()


#: `with shared_workers(preload) as workers` gives the server's. They end with their last user.
shared_workers = _Sharing()
