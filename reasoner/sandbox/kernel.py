"""The limits that the operating system enforces, which hold even inside one long C call.

Windows has none of them. There the worker's own watcher and the parent's wall clock remain.
"""

import ctypes
import os
import signal
import sys
from pathlib import Path

if sys.platform != "win32":
    import fcntl
    import resource

if sys.platform == "linux":
    prctl = ctypes.CDLL(None, use_errno=True).prctl

_PR_SET_PDEATHSIG = 1


def end_when_closed(lifeline: int) -> None:
    """Have this process ended as soon as the other end of the pipe closes.

    Unlike Linux's parent-death signal, this follows the parent process, not the thread that
    happened to start the worker.
    """
    if sys.platform == "win32":
        return
    # The signal is fatal by default on Linux alone.
    signal.signal(signal.SIGIO, signal.SIG_DFL if sys.platform == "linux" else _exit)
    signal.pthread_sigmask(signal.SIG_SETMASK, ())
    fcntl.fcntl(lifeline, fcntl.F_SETOWN, os.getpid())
    fcntl.fcntl(lifeline, fcntl.F_SETFL, os.O_ASYNC)


def end_with_parent() -> None:
    """Have Linux kill this process when the thread that forked it ends."""
    prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)


def end_after(cpu_seconds: float) -> None:
    """Have this process ended once it has used this much more processor time; 0 calls it off."""
    if sys.platform != "win32":
        signal.setitimer(signal.ITIMER_PROF, cpu_seconds)


def ended_for_time(status: int) -> bool:
    """Return whether a process with this exit status was ended by `end_after`."""
    return sys.platform != "win32" and status == -signal.SIGPROF


def limit_memory(megabytes: int) -> None:
    """Have allocations beyond this total refused, and a crash leave no core file."""
    if sys.platform != "win32":
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    if sys.platform == "linux":
        _lower(resource.RLIMIT_DATA, megabytes * 2**20)


def limit_address_space(megabytes: int) -> None:
    """Have Linux refuse to map more than this much anew, which shared memory cannot get around."""
    pages = int(Path("/proc/self/statm").read_text().split()[0])
    _lower(resource.RLIMIT_AS, pages * resource.getpagesize() + megabytes * 2**20)


def _lower(limit: int, size: int) -> None:
    _, ceiling = resource.getrlimit(limit)
    size = size if ceiling == resource.RLIM_INFINITY else min(size, ceiling)
    resource.setrlimit(limit, (size, size))


def overdrawn(megabytes: int) -> bool:
    """Return whether this process has outgrown the limit on macOS, which refuses no allocation."""
    if sys.platform == "darwin":
        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss > megabytes * 2**20
    return False


def _exit(*_: object) -> None:
    os._exit(1)
