"""Confinement by the Linux kernel: Landlock limits what is read, and seccomp all else."""

import ctypes
import errno
import os
import re
import sys
import sysconfig
from collections.abc import Callable, Iterator
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from reasoner.sandbox import kernel

LIBRARIES = ("numpy", "scipy", "dsl")
"""What may be imported besides the standard library. The rest of the installation stays hidden,
for it holds the answers: `arckit` has every test output."""

_SYSTEM_CALLS = """
    read readv pread64 write writev lseek close getdents64 fstat newfstatat stat lstat statx
    readlink readlinkat getcwd brk mmap munmap mremap mprotect madvise futex sched_yield
    sched_getaffinity rt_sigaction rt_sigprocmask rt_sigreturn sigaltstack setitimer clock_gettime
    clock_getres gettimeofday getrusage getrandom getpid gettid getuid geteuid uname
    restart_syscall exit exit_group
"""
"""All that a confined process may ask of the kernel, besides opening a file to read it."""

_WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC
_PR_SET_SECCOMP, _SECCOMP_MODE_FILTER, _INSTRUCTION_BYTES = 22, 2, 8


@cache
def missing() -> str | None:
    """Return what this system lacks for confinement and how to get it, or None if nothing."""
    if sys.platform != "linux":
        return "only Linux offers it, so run arcmine in WSL 2, Docker or a Linux virtual machine"
    import py_landlock

    try:
        py_landlock.get_abi_version()
    except (py_landlock.LandlockError, OSError):
        return (
            "the kernel has no Landlock. Use Linux 5.13 or later with `landlock` in its `lsm=` "
            "boot parameter; in a container, use Docker 23 or later, without gVisor"
        )
    try:
        import pyseccomp  # noqa: F401
    except (RuntimeError, OSError):
        return "libseccomp is not installed. Install it, as with `apt install libseccomp2`"
    return None


def restrict_files() -> None:
    """Let this thread, and all that it starts, read only Python and `LIBRARIES`, and write none."""
    from py_landlock import AccessFs, Landlock

    rules = Landlock(strict=False)
    rules.add_path_rule(sysconfig.get_path("stdlib"), access=AccessFs.READ_DIR)
    for path in filter(Path.exists, set(_readable())):
        listing = AccessFs.READ_DIR if path.is_dir() else AccessFs(0)
        rules.add_path_rule(path, access=AccessFs.READ_FILE | listing)
    rules.apply()


def system_call_filter() -> Callable[[], None]:
    """Return what bars a thread from sockets, processes, signals and writing.

    Call it after `restrict_files`, which gives up new privileges as the kernel demands.
    """
    import pyseccomp

    rules = pyseccomp.SyscallFilter(pyseccomp.ERRNO(errno.EPERM))
    for name in _SYSTEM_CALLS.split():
        rules.add_rule(pyseccomp.ALLOW, name)
    rules.add_rule(pyseccomp.ALLOW, "openat", pyseccomp.Arg(2, pyseccomp.MASKED_EQ, _WRITING, 0))
    # Compiled once: `rules.load` would do that anew in each fork, and double a short run's cost.
    with os.fdopen(os.memfd_create("filter"), "w+b") as file:
        rules.export_bpf(file)
        file.seek(0)
        code = file.read()
    program = ctypes.byref(_FilterProgram(len(code) // _INSTRUCTION_BYTES, code))

    def load() -> None:
        if kernel.prctl(_PR_SET_SECCOMP, _SECCOMP_MODE_FILTER, program):
            raise OSError(ctypes.get_errno(), "the kernel refused the seccomp filter")

    return load


class _FilterProgram(ctypes.Structure):
    _fields_ = (("length", ctypes.c_ushort), ("code", ctypes.c_char_p))


def _readable() -> Iterator[Path]:
    standard = Path(sysconfig.get_path("stdlib"))
    yield from (path for path in standard.iterdir() if not path.name.endswith("-packages"))
    for name in LIBRARIES:
        if (spec := find_spec(name)) and spec.origin:
            package = Path(spec.origin).parent
            yield from (package, package.with_name(f"{name}.libs"))
    # The shared libraries that extension modules load lie beside those that are loaded already.
    mapped = re.findall(r"/.*\.so\b.*", Path("/proc/self/maps").read_text())
    for folder in {Path(library).parent for library in mapped}:
        yield from folder.glob("lib*.so*")
    yield Path("/etc/ld.so.cache")
