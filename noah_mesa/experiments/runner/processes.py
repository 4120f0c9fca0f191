"""Worker processes that start quickly, never run the user's script again, and die with us."""

import multiprocessing
import os
import signal
import sys
import threading
import time
import warnings
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from importlib import import_module
from pathlib import Path
from types import ModuleType, SimpleNamespace
from typing import Any

# A fork server imports the libraries once for all workers. Forking is not safe on macOS.
START_METHOD = "forkserver" if sys.platform == "linux" else "spawn"
QUIT = 256  # stands for an exit status of 0 in mid-game, which Pebble would not notice
#: NumPy's idle threads then sleep at once. As it loads they would spin, on every core.
NO_SPINNING = {"OPENBLAS_THREAD_TIMEOUT": "4"}

_RETIRED = 113
_starting = threading.Lock()


def context(start_method: str, preload: str) -> Any:
    """What Pebble needs of a `multiprocessing` context."""
    base: Any = multiprocessing.get_context(start_method)
    if start_method == "forkserver":
        base.set_forkserver_preload([preload, "noah_mesa.experiments.runner.worker"])
    # Pebble drops its locks before it stops the workers. One that is starting must still find them.
    locks = []

    def kept_lock() -> Any:
        locks.append(base.RLock())
        return locks[-1]

    return SimpleNamespace(Process=partial(Worker, start_method), Pipe=base.Pipe, RLock=kept_lock)


def start_fork_server(preload: str) -> None:
    """It returns at once. Starting a worker would wait until the server has done its imports."""
    from multiprocessing import forkserver, resource_tracker

    context("forkserver", preload)
    resource_tracker.ensure_running()  # first, since starting it lets Ctrl-C through again
    with _starting, _ctrl_c_put_off(), _clean_start():
        forkserver.ensure_running()


class Worker(multiprocessing.Process):
    def __init__(self, start_method: str, **arguments: Any) -> None:
        super().__init__(**arguments)
        self.start_method = start_method

    @staticmethod
    def _Popen(worker: Any) -> Any:  # noqa: N802 (multiprocessing's name)
        base: Any = multiprocessing.get_context(worker.start_method)
        return base.Process._Popen(worker)

    def start(self) -> None:
        try:
            with _starting, _ctrl_c_put_off(), _clean_start():
                super().start()
        except KeyboardInterrupt:  # the pool does not know of this worker yet
            if self.pid is not None:
                self.kill()
                self.join()
            raise

    def run(self) -> None:
        _die_with_parent()
        super().run()
        os._exit(_RETIRED)  # without waiting for threads that a strategy left behind

    @property
    def exitcode(self) -> int | None:
        code = super().exitcode
        if code is None or code == _RETIRED:
            return code and 0
        time.sleep(0.05)  # Pebble must first read which run it had taken, or that run is lost
        return code or QUIT


def get_ready(preload: str, humble: bool = False) -> None:
    """Runs in each new worker."""
    if humble:
        _lower_priority()
    signal.signal(signal.SIGTERM, signal.SIG_DFL)  # Pebble's handler would wait for busy C code
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # a strategy's prints would bury the results
    # On a Windows console the old one does not write through that descriptor, and would now fail.
    sys.stdout = Path(os.devnull).open("w", errors="replace")  # noqa: SIM115
    import_module(preload)
    # Only now, so that a failed import can still be read.
    sys.stderr = Path(os.devnull).open("w", errors="replace")  # noqa: SIM115
    warnings.showwarning = lambda *_, **__: None  # or it would read the script, to quote a line


def _lower_priority() -> None:
    if sys.platform == "win32":
        import ctypes

        this_process, idle_priority_class = ctypes.c_void_p(-1), 0x40
        ctypes.windll.kernel32.SetPriorityClass(this_process, idle_priority_class)
    else:
        with suppress(OSError):  # a sandbox may forbid it
            os.nice(19)


def _die_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None

    def watch() -> None:
        parent.join()
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
    if sys.platform == "linux":
        # No thread runs while a strategy is stuck in C code. So have the kernel do it too,
        # when the pipe from the parent closes.
        import fcntl

        fcntl.fcntl(parent.sentinel, fcntl.F_SETOWN, os.getpid())
        fcntl.fcntl(parent.sentinel, fcntl.F_SETSIG, signal.SIGKILL)
        fcntl.fcntl(parent.sentinel, fcntl.F_SETFL, os.O_ASYNC)


@contextmanager
def _clean_start() -> Iterator[None]:
    with ExitStack() as undo:
        # A worker would run the user's script again, if it could tell where that is.
        main = sys.modules["__main__"]
        stand_in = sys.modules["__main__"] = ModuleType("__main__")
        vars(stand_in).update(vars(main), __file__=None, __spec__=None)
        undo.callback(sys.modules.__setitem__, "__main__", main)

        # It must find our modules, and not a random.py that lies in the current folder.
        path = os.pathsep.join(map(str, sys.path))
        variables = {"PYTHONSAFEPATH": "1", "PYTHONPATH": path}
        variables |= {name: os.environ.get(name, value) for name, value in NO_SPINNING.items()}
        for name, value in variables.items():
            if name in os.environ:
                undo.callback(os.environ.__setitem__, name, os.environ[name])
            else:
                undo.callback(os.environ.pop, name)
            os.environ[name] = value

        # Dask's workers are daemons, which may have no children lest they leave orphans.
        this = multiprocessing.current_process()
        undo.callback(setattr, this, "daemon", this.daemon)
        this.daemon = False
        yield


@contextmanager
def _ctrl_c_put_off() -> Iterator[None]:
    """In mid-start it would leave a worker that nobody knows of."""
    presses: list[int] = []
    with ExitStack() as undo:
        if threading.current_thread() is threading.main_thread():
            handler = signal.signal(signal.SIGINT, lambda number, _: presses.append(number))
            undo.callback(signal.signal, signal.SIGINT, handler)
        if sys.platform != "win32":  # the worker inherits this, and so imports undisturbed
            blocked = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
            undo.callback(signal.pthread_sigmask, signal.SIG_SETMASK, blocked)
        yield
    if presses:
        signal.raise_signal(signal.SIGINT)
