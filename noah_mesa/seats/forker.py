"""The process from which confined ones are forked, since starting Python takes far longer.

It starts afresh and is told nothing, so its memory holds no seed, no world and no student's file.
Run as: python -m noah_mesa.seats.forker SOCKET MODULE...
"""

import errno
import gc
import os
import shutil
import signal
import socket
import sys
import tempfile
from contextlib import suppress
from importlib import import_module
from pathlib import Path

from msgspec.msgpack import decode

from noah_mesa.core.files.output import write_files
from noah_mesa.core.ownership import is_installed
from noah_mesa.seats import mounts
from noah_mesa.seats.confinement import Confinement
from noah_mesa.seats.limits import FOLDER_PREFIX
from noah_mesa.seats.protocol import COPYING, Channel, encoded
from noah_mesa.seats.service import rehearse, serve

_PR_SET_PDEATHSIG, _PR_SET_DUMPABLE = 1, 4
_BAD_NAMES = errno.ENAMETOOLONG, errno.EEXIST, errno.ENOTDIR, errno.EISDIR, errno.EILSEQ
_prctl = mounts.libc.prctl


def main(game: socket.socket, modules: list[str]) -> None:
    """An order is two pipes for a new process, or the id of one to end. It ends with the game."""
    has_own_mounts = mounts.take_own_mounts()
    for name in modules:
        (rehearse if ":" in name else import_module)(name)
    confinement, children = Confinement(), set()
    # A clone has an `analysis` at its top, which must not stand in for a student's.
    sys.path[:] = [one for one in sys.path if is_installed(Path(one))]
    with suppress(OSError):  # if memory runs out, the largest seat goes first
        Path("/proc/self/oom_score_adj").write_text("1000")
    last_file = max(int(one.name) for one in Path("/proc/self/fd").iterdir())
    if has_own_mounts:
        mounts.hide(confinement.readable)
    _prctl(_PR_SET_DUMPABLE, 0, 0, 0, 0)  # where /proc stays, this closes most of it to its owner
    gc.freeze()  # or each child would copy the pages that the collector walks through
    root = Path(tempfile.mkdtemp(prefix=FOLDER_PREFIX))
    try:
        with suppress(ConnectionError):
            game.send(encoded(list(map(os.fsencode, confinement.readable))))
            while (order := socket.recv_fds(game, 16, 2))[0]:
                if pipes := order[1]:
                    children.add(child := _fork(pipes, last_file, root, confinement))
                    game.send(encoded(child))
                else:
                    children.remove(child := decode(order[0]))
                    game.send(encoded(_end(child, root)))
    finally:
        for child in children:
            _end(child, root)
        shutil.rmtree(root, ignore_errors=True)


def _fork(pipes: list[int], last_file: int, root: Path, confinement: Confinement) -> int:
    if child := os.fork():
        for pipe in pipes:
            os.close(pipe)
        return child
    try:
        _prctl(_PR_SET_PDEATHSIG, signal.SIGKILL, 0, 0, 0)
        for own in set(range(3, last_file + 1)).difference(pipes):
            os.closerange(own, own + 1)
        _confine(Channel(*pipes), root, confinement)
    finally:
        os._exit(1)


def _confine(channel: Channel, root: Path, confinement: Confinement) -> None:
    service, files = decode(channel.receive(), type=tuple[str, list[tuple[str, bytes]]])
    (own := root / str(os.getpid())).mkdir()
    folder = Path(tempfile.mkdtemp(dir=own))  # no other seat can guess it, and watch a file's size
    try:
        write_files(folder, files)
    except OSError as error:
        if error.errno not in _BAD_NAMES:
            raise
        channel.send((None, (COPYING, f"has a file that cannot be copied: {error.strerror}")))
        return
    os.chdir(folder)
    os.environ["HOME"] = os.environ["TMPDIR"] = tempfile.tempdir = str(folder)
    with suppress(OSError):
        # It then waits for the game to ask everyone, and does not push in.
        os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))
    try:
        confinement.apply(folder)
    except OSError as error:
        channel.send((None, ("confine", str(error))))
        return
    channel.send((os.fsencode(folder), None))
    os.dup2(1, 2)  # which leads nowhere
    serve(channel, service)


def _end(child: int, root: Path) -> tuple[int, float]:
    """Its exit code, and the processor time that it has used."""
    os.kill(child, signal.SIGKILL)
    _, status, used = os.wait4(child, 0)
    shutil.rmtree(root / str(child), ignore_errors=True)
    return os.waitstatus_to_exitcode(status), used.ru_utime + used.ru_stime


if __name__ == "__main__":
    main(socket.socket(fileno=int(sys.argv[1])), sys.argv[2:])
