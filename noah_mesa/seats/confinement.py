"""Takes from this process, for good, all that a strategy has no need of. It runs on Linux alone.

Landlock decides which files it may open, and seccomp which system calls it may make.
"""

import errno
import mmap
import os
import resource
import signal
import sys
from collections.abc import Iterator
from pathlib import Path

import psutil
import pyseccomp as seccomp
from landlock import FSAccess, Ruleset

from noah_mesa.core.ownership import AGENTS, ANALYSIS, PACKAGE, is_installed
from noah_mesa.seats.limits import FILE_BYTES, SEAT_BYTES

#: None of these makes a process, a thread or a socket, sends a signal, or changes a file's owner,
#: mode, times or locks.
_HARMLESS = """
    read write readv writev pread64 lseek close dup dup2 dup3 getdents64 getcwd chdir
    stat lstat fstat newfstatat statx access faccessat faccessat2 readlink readlinkat
    brk munmap mremap mprotect rt_sigaction rt_sigprocmask rt_sigreturn sigaltstack
    clock_gettime clock_getres gettimeofday time times getrusage getrandom uname sched_yield
    getpid gettid getuid geteuid getgid getegid exit exit_group
"""
_LIBRARIES = "/lib", "/lib64", "/usr/lib", "/usr/lib64"  # shared ones, which Python's modules load
_DEVICES = "/etc/ld.so.cache", "/dev/urandom"
_ALL_BITS, _OPEN_FILES = 2**32 - 1, 64
_HARMLESS_FCNTL = 0, 1, 2, 3, 1030  # to copy a descriptor, and for its flags
_HARMLESS_ADVICE = 0, 4, 8, 14, 15  # of madvise, as memory allocators give it


class Confinement:
    """It is made once, and then applied in each new process."""

    def __init__(self) -> None:
        pythons = [Path(one) for one in sys.path if is_installed(Path(one))]
        libraries = [Path(one) for one in (*_LIBRARIES, f"{sys.base_prefix}/lib")]
        folders = {one.resolve() for one in (*pythons, *libraries, PACKAGE, AGENTS, ANALYSIS)}
        self.readable = sorted(filter(Path.is_dir, folders))
        self._size = psutil.Process().memory_info().vms
        self._filter = seccomp.SyscallFilter(seccomp.ERRNO(errno.EPERM))
        for call, *conditions in _allowed():
            if seccomp.resolve_syscall(seccomp.system_arch(), call) >= 0:  # ARM lacks the old ones
                self._filter.add_rule(seccomp.ALLOW, call, *conditions)
        # They return at once, and so hold up nobody. With one thread no lock is ever contested.
        for call in ("nanosleep", "clock_nanosleep", "futex"):
            self._filter.add_rule(seccomp.ERRNO(0), call)

    def apply(self, folder: Path) -> None:
        """In `folder` it may make and change files. It cannot hide one by deleting it there."""
        limits = {
            resource.RLIMIT_AS: self._size + SEAT_BYTES,
            resource.RLIMIT_FSIZE: FILE_BYTES,
            resource.RLIMIT_NOFILE: _OPEN_FILES,
            resource.RLIMIT_CORE: 0,
        }
        for name, most in limits.items():
            if (hard := resource.getrlimit(name)[1]) == resource.RLIM_INFINITY or most < hard:
                resource.setrlimit(name, (most, most))
        rules, read = Ruleset(), FSAccess.READ_FILE | FSAccess.READ_DIR
        write = (FSAccess.WRITE_FILE | FSAccess.TRUNCATE) & rules.restrict_rules
        rules.allow(*self.readable, rules=read)
        rules.allow(*filter(os.path.exists, _DEVICES), rules=FSAccess.READ_FILE)
        rules.allow(os.devnull, rules=FSAccess.READ_FILE | write)
        rules.allow(folder, rules=read | write | FSAccess.MAKE_REG)
        rules.apply()
        self._filter.load()


def _allowed() -> Iterator[tuple[str, *tuple[object, ...]]]:
    def masked(argument: int, mask: int, value: int) -> object:
        return seccomp.Arg(argument, seccomp.MASKED_EQ, mask, value)

    yield from ((call,) for call in _HARMLESS.split())
    # Memory that is shared through a library's file would let helpers talk.
    yield "mmap", masked(3, mmap.MAP_SHARED, 0)
    # With no alarm by the clock, a seat that waits does so for good, and is soon found out.
    yield "setitimer", masked(0, _ALL_BITS, signal.ITIMER_PROF)
    yield from (("fcntl", masked(1, _ALL_BITS, one)) for one in _HARMLESS_FCNTL)
    yield from (("madvise", masked(2, _ALL_BITS, one)) for one in _HARMLESS_ADVICE)
    yield "sched_getaffinity", masked(0, _ALL_BITS, 0)
    yield "prlimit64", masked(0, _ALL_BITS, 0), seccomp.Arg(2, seccomp.EQ, 0)  # only to read one
    # Before Linux 6.2, Landlock lets a file be emptied by opening it to read.
    unnamed = os.O_TMPFILE & ~os.O_DIRECTORY
    for call, flags in ("open", 1), ("openat", 2):
        yield call, masked(flags, unnamed | os.O_TRUNC, 0)
        for mode in os.O_WRONLY, os.O_RDWR:
            yield call, masked(flags, unnamed | os.O_ACCMODE, mode)
