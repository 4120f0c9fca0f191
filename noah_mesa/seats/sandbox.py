"""Starts confined processes, in which code that nobody trusts can do no harm."""

import atexit
import os
import socket
import subprocess
import sys
import threading
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

from msgspec.msgpack import decode

from noah_mesa.core.errors import SandboxError
from noah_mesa.core.ownership import PACKAGE, is_installed
from noah_mesa.seats.protocol import encoded

#: What a process imports, and then all that a student's file is likely to. That is slower to fork.
BASIC = ("noah_mesa.analysis", "noah_mesa.seats.examination")
FULL = (*BASIC, "noah_mesa.seats.libraries")

_CACHES = "HOME", "MPLCONFIGDIR", "NUMBA_CACHE_DIR", "XDG_CACHE_HOME", "XDG_CONFIG_HOME"
_PASSED_ON = *_CACHES, "LD_LIBRARY_PATH", "TMPDIR"
_ALONE = "OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "NUMBA_NUM_THREADS"
_REMEDY = (
    "It needs Linux 5.13 or later with Landlock, and the package libseccomp2. On Windows use "
    "WSL 2, and on a Mac a virtual machine. If you trust all the code, give --no-sandbox, or in "
    "Python sandbox=False"
)
_lock = threading.Lock()


def refusal(cause: str) -> SandboxError:
    return SandboxError("submissions", f"there is no sandbox to run them in: {cause}. {_REMEDY}")


class Sandbox:
    """Its processes have imported `modules`, and are ended when this process ends."""

    def __init__(self, modules: Sequence[str], hash_seed: int) -> None:
        if sys.platform != "linux":
            raise refusal("this is not Linux")
        import resource

        _, most = resource.getrlimit(resource.RLIMIT_NOFILE)  # each process takes two pipes
        resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 2**20) if most > 0 else 2**20, most))
        self._socket, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        self._lock = threading.Lock()
        with theirs:
            self._forker = subprocess.Popen(
                [sys.executable, "-PBm", "noah_mesa.seats.forker", str(theirs.fileno()), *modules],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.PIPE,
                cwd="/",
                env=_environment(hash_seed),
                pass_fds=[theirs.fileno()],
                start_new_session=True,  # Ctrl-C must not stop it before it has cleared up
            )
        if not (first := self._socket.recv(2**16)):
            last_line = self._forker.communicate()[1].decode(errors="replace").splitlines()[-1:]
            raise refusal("".join(last_line) or "its process has died")
        #: The folders that its processes can read.
        self.readable = [Path(os.fsdecode(one)) for one in decode(first)]
        atexit.register(self._close)

    def require_out_of_reach(self, path: Path) -> None:
        for folder in filter(path.resolve().is_relative_to, self.readable):
            raise SandboxError(str(path), f"lies in {folder}, which submissions can read; move it")

    def fork(self, pipes: Sequence[int]) -> int:
        """The id of a new process, which reads the first pipe and writes to the second."""
        return int(self._ask(0, pipes, int))

    def end(self, process: int) -> tuple[int, float]:
        """Its exit code, and the processor time that it has used. Its folder is deleted."""
        code, seconds = self._ask(process, (), tuple[int, float])
        return code, seconds

    def _ask(self, order: int, pipes: Sequence[int], kind: Any) -> Any:
        with self._lock:
            try:
                socket.send_fds(self._socket, [encoded(order)], pipes)
                return decode(self._socket.recv(64), type=kind)
            except (OSError, ValueError):
                raise SandboxError("sandbox", "its process has died; run this again") from None

    def _close(self) -> None:
        self._socket.close()
        self._forker.communicate()


def sandbox_with(modules: Sequence[str], hash_seed: int = 0) -> Sandbox:
    """This process has one of each kind. `hash_seed` decides the order of a set of texts."""
    with _lock:
        return _started(tuple(modules), hash_seed)


_started = cache(Sandbox)


def _environment(hash_seed: int) -> dict[str, str]:
    """None of the teacher's other variables, which may hold passwords."""
    path = [one for one in sys.path if one and is_installed(Path(one))]
    own = {
        "PYTHONPATH": os.pathsep.join(dict.fromkeys([*path, str(PACKAGE.parent)])),
        "PYTHONHASHSEED": str(hash_seed),
        "PYTHONUTF8": "1",
        "MPLBACKEND": "Agg",
        "PATH": os.defpath,
    }
    theirs = {name: os.environ[name] for name in _PASSED_ON if name in os.environ}
    return theirs | own | dict.fromkeys(_ALONE, "1")
