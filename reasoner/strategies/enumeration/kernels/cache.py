"""Where numba keeps the compiled kernels.

Its own cache notices a change only in a function's own file, so after an upgrade a kernel would go
on running its old helpers. This one is keyed on every file that is compiled, on the compiler, and
on the processor, as machines may share a home folder.
"""

import atexit
import hashlib
import os
import shutil
import sys
import tempfile
from collections.abc import Callable
from contextlib import nullcontext
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any, Self

from filelock import FileLock
from platformdirs import user_cache_path

_LOCATOR = f"{__name__}.Locator"
_READY = "ready"


@cache
def cache_folder() -> Path:
    """Return the folder for these kernels: a temporary one if the user's is not writable."""
    from llvmlite.binding import get_host_cpu_name

    sources = b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py")))
    versions = [version(name) for name in ("numba", "llvmlite", "numpy")]
    platform = (*versions, sys.implementation.cache_tag, get_host_cpu_name())
    digest = hashlib.sha256(sources + repr(platform).encode()).hexdigest()[:16]
    root = Path(os.environ.get("NUMBA_CACHE_DIR") or user_cache_path("arcmine"))
    try:
        (folder := root / f"kernels-{digest}").mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        # Through the environment, the workers of this process share it.
        os.environ["NUMBA_CACHE_DIR"] = temporary = tempfile.mkdtemp(prefix="arcmine-")
        atexit.register(shutil.rmtree, temporary, True)
        (folder := Path(temporary, folder.name)).mkdir()
    return folder


class Locator:
    """The interface that numba's `NUMBA_CACHE_LOCATOR_CLASSES` asks for."""

    def __init__(self, function: Callable[..., Any], file: str) -> None:
        self._line, self._py_file = function.__code__.co_firstlineno, file

    @classmethod
    def from_function(cls, function: Callable[..., Any], file: str) -> Self:
        return cls(function, file)

    def ensure_cache_path(self) -> None:
        cache_folder().mkdir(parents=True, exist_ok=True)

    def get_cache_path(self) -> str:
        return str(cache_folder())

    def get_source_stamp(self) -> str:
        return cache_folder().name

    def get_disambiguator(self) -> str:
        return str(self._line)


def is_compiled() -> bool:
    """Return whether every kernel is in the cache."""
    return (cache_folder() / _READY).exists()


def mark_compiled() -> None:
    """Record that every kernel is in the cache."""
    (cache_folder() / _READY).touch()


def jit(function: Callable[..., Any], signature: object, **options: object) -> Any:
    """Return the function compiled: by the first process that wants it, while the others wait."""
    import numba

    lock = cache_folder() / f"{function.__module__}.{function.__name__}.lock"
    # The setting is global, and other libraries' functions should keep their own caches.
    usual, numba.config.CACHE_LOCATOR_CLASSES = numba.config.CACHE_LOCATOR_CLASSES, _LOCATOR
    try:
        with nullcontext() if is_compiled() else FileLock(lock):
            return numba.njit([signature], cache=True, **options)(function)
    finally:
        numba.config.CACHE_LOCATOR_CLASSES = usual
