"""Where numba keeps the compiled kernels.

Its own cache notices a change only in a function's own file, so after an upgrade a kernel would go
on running its old helpers. This one is keyed on every file that is compiled.
"""

import atexit
import hashlib
import os
import shutil
import tempfile
from collections.abc import Callable
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any, Self

from platformdirs import user_cache_path

_LOCATOR = f"{__name__}.Locator"


@cache
def cache_folder() -> Path:
    """Return the folder for these kernels: a temporary one if the user's is not writable."""
    sources = b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py")))
    digest = hashlib.sha256(sources + version("numba").encode()).hexdigest()[:16]
    root = Path(os.environ.get("NUMBA_CACHE_DIR") or user_cache_path("arcmine"))
    try:
        (folder := root / f"kernels-{digest}").mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        atexit.register(shutil.rmtree, folder := Path(tempfile.mkdtemp(prefix="arcmine-")), True)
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


def jit(function: Callable[..., Any], *signature: object, **options: object) -> Any:
    """Return the function compiled, at once if it has a signature, and cached in this folder."""
    import numba

    # The setting is global, and other libraries' functions should keep their own caches.
    usual, numba.config.CACHE_LOCATOR_CLASSES = numba.config.CACHE_LOCATOR_CLASSES, _LOCATOR
    try:
        return numba.njit(*signature, cache=True, error_model="numpy", **options)(function)
    finally:
        numba.config.CACHE_LOCATOR_CLASSES = usual
