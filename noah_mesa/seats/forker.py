"""The process from which confined ones are forked, since starting Python takes far longer.

It starts afresh and is told nothing, so its memory holds no seed, no world and no student's file.
Run as: python -m noah_mesa.seats.forker SOCKET MODULE...
"""

import ctypes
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

from noah_mesa.seats.confinement import Confinement
from noah_mesa.seats.limits import FOLDER_PREFIX
from noah_mesa.seats.protocol import Channel, encoded
from noah_mesa.seats.service import rehearse, serve

_PR_SET_PDEATHSIG = 1
_prctl = ctypes.CDLL(None).prctl


def main(game: socket.socket, modules: list[str]) -> None:
    """An order is two pipes for a new process, or the id of one to end. It ends with the game."""
    for name in modules:
        (rehearse if ":" in name else import_module)(name)
    confinement, children = Confinement(), set()
    gc.freeze()  # or each child would copy the pages that the collector walks through
    root = Path(tempfile.mkdtemp(prefix=FOLDER_PREFIX))
    try:
        with suppress(ConnectionError):
            game.send(encoded(list(map(os.fsencode, confinement.readable))))
            while (order := socket.recv_fds(game, 16, 2))[0]:
                if pipes := order[1]:
                    children.add(child := _fork(pipes, root, confinement))
                    game.send(encoded(child))
                else:
                    children.remove(child := decode(order[0]))
                    game.send(encoded(_end(child, root)))
    finally:
        for child in children:
            _end(child, root)
        shutil.rmtree(root, ignore_errors=True)


def _fork(pipes: list[int], root: Path, confinement: Confinement) -> int:
    if child := os.fork():
        for pipe in pipes:
            os.close(pipe)
        return child
    try:
        _prctl(_PR_SET_PDEATHSIG, signal.SIGKILL, 0, 0, 0)
        _close_all_but(pipes)
        _confine(Channel(*pipes), root, confinement)
    finally:
        os._exit(1)


def _confine(channel: Channel, root: Path, confinement: Confinement) -> None:
    service, files = decode(channel.receive(), type=tuple[str, list[tuple[str, bytes]]])
    (own := root / str(os.getpid())).mkdir()
    folder = Path(tempfile.mkdtemp(dir=own))  # no other seat can guess it, and watch a file's size
    for name, data in files:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    os.chdir(folder)
    os.environ["HOME"] = os.environ["TMPDIR"] = tempfile.tempdir = str(folder)
    with suppress(OSError):
        Path("/proc/self/oom_score_adj").write_text("1000")  # if memory runs out, it goes first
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


def _close_all_but(kept: list[int]) -> None:
    low, high = sorted(kept)
    for first, end in (3, low), (low + 1, high), (high + 1, 2**31 - 1):
        os.closerange(first, end)


def _end(child: int, root: Path) -> tuple[int, float]:
    """Its exit code, and the processor time that it has used."""
    os.kill(child, signal.SIGKILL)
    _, status, used = os.wait4(child, 0)
    shutil.rmtree(root / str(child), ignore_errors=True)
    return os.waitstatus_to_exitcode(status), used.ru_utime + used.ru_stime


if __name__ == "__main__":
    main(socket.socket(fileno=int(sys.argv[1])), sys.argv[2:])
