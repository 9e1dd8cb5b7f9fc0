"""Importing UMAP without compiling what clustering never calls.

On its first import, umap-learn compiles every function of its own and of pynndescent that declares
a signature, which takes over a minute. Here each waits for its first call. UMAP's loops are also
compiled for one thread, which takes half as long and leaves no threads to spin on a busy machine.
"""

import logging
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from typing import Any

from platformdirs import user_cache_path

log = logging.getLogger(__name__)


def umap_class() -> Any:
    """Return `umap.UMAP`. If the package was imported before, it is left as it is."""
    if "umap" not in sys.modules:
        if not is_compiled():
            log.info("Compiling UMAP, which is done once on a machine.")
        with deferred_compilation(_cache_folder(), serial="umap."):
            import_module("umap")
    return import_module("umap").UMAP


def is_compiled() -> bool:
    """Return whether some process has begun to compile UMAP on this machine."""
    return _cache_folder().exists()


def _cache_folder() -> Path:
    return Path(os.environ.get("NUMBA_CACHE_DIR") or user_cache_path("arcmine"), "umap")


@contextmanager
def deferred_compilation(cache: Path, serial: str) -> Iterator[None]:
    """Make the `numba.njit` functions defined inside compile when first called.

    Those of the modules whose names start with `serial` are not parallelized. numba's cache does
    not tell such code from the usual, so it goes to a folder of its own.
    """
    import numba

    usual = numba.njit, numba.config.CACHE_DIR

    def njit(declared: Any = None, **options: Any) -> Any:
        if hasattr(declared, "__code__"):  # It is the function, with no signature.
            return njit(**options)(declared)

        def decorate(function: Callable[..., Any]) -> Any:
            own = {"parallel": False} if function.__module__.startswith(serial) else {}
            dispatcher = usual[0](**options | own)(function)
            if declared is not None and dispatcher is not function:
                _defer(dispatcher, declared if isinstance(declared, list) else [declared])
            return dispatcher

        return decorate

    numba.njit, numba.config.CACHE_DIR = njit, str(cache)
    try:
        yield
    finally:
        numba.njit, numba.config.CACHE_DIR = usual


def _defer(dispatcher: Any, signatures: list[Any]) -> None:
    """Compile the declared signatures, and no others, when the first one is asked for."""
    from numba.core.typeinfer import register_dispatcher

    def compile_declared(_: object) -> Any:
        del dispatcher.compile
        with register_dispatcher(dispatcher):  # As numba does, so that it may call itself.
            for signature in signatures:
                dispatcher.compile(signature)
        dispatcher.disable_compile()
        return dispatcher

    dispatcher.compile = compile_declared
