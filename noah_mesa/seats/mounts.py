"""Hides from this process and its children what Landlock cannot: the marks that a seat leaves.

Anybody may ask whether /proc/ID/fd/7 exists, or when a library's file was last read. So helpers
could talk by opening files. All this needs a namespace, which some systems do not allow.
"""

import ctypes
import os
from collections.abc import Iterable
from pathlib import Path

libc = ctypes.CDLL(None)

_NEW_MOUNTS, _NEW_USER = 0x20000, 0x10000000
_READ_ONLY, _BIND, _RECURSIVE, _PRIVATE = 1, 0x1000, 0x4000, 0x40000
_MOUNT_SETATTR, _AT_RECURSIVE = 442, 0x8000  # that call has this number on every processor


def take_own_mounts() -> bool:
    """Whether mounting now affects nobody else. Call it before any library starts a thread."""
    if libc.unshare(_NEW_MOUNTS):  # only root may do that by itself
        # There is no way back from a half-made namespace, so a child tries it first.
        if not (child := os.fork()):
            os._exit(not _take_own_user())
        if os.waitpid(child, 0)[1] or not _take_own_user():
            return False
    return _mount(None, b"/", None, _RECURSIVE | _PRIVATE)


def hide(readable: Iterable[Path]) -> None:
    """Only after `take_own_mounts`. A read-only mount does not note when a file is read."""
    _mount(b"none", b"/proc", b"tmpfs", _READ_ONLY)
    read_only = (ctypes.c_uint64 * 4)(_READ_ONLY)
    for folder in map(os.fsencode, readable):
        if _mount(folder, folder, None, _BIND | _RECURSIVE):
            size = ctypes.c_size_t(ctypes.sizeof(read_only))
            libc.syscall(_MOUNT_SETATTR, -1, folder, _AT_RECURSIVE, read_only, size)


def _take_own_user() -> bool:
    user, group = os.geteuid(), os.getegid()
    maps = {"setgroups": "deny", "uid_map": f"{user} {user} 1", "gid_map": f"{group} {group} 1"}
    if libc.unshare(_NEW_USER | _NEW_MOUNTS):
        return False
    try:
        for name, text in maps.items():
            Path("/proc/self", name).write_text(text)
    except OSError:
        return False
    return True


def _mount(source: bytes | None, place: bytes, kind: bytes | None, flags: int) -> bool:
    return not libc.mount(source, place, kind, ctypes.c_ulong(flags), None)
