"""Compiling the search's kernels before its workers start, on several cores and in plain view."""

import logging
from importlib import import_module

from mining.common.progress import Progress
from mining.workers.base import Failure
from mining.workers.local import Processes, available_cores

MOST_WORKERS = 4
"""More would only wait for the largest module."""

log = logging.getLogger(__name__)


def compile_kernels(
    workers: int | None, scheduler: str | None, progress: Progress, deadline: float | None = None
) -> None:
    """Compile the kernels, unless this machine has them or a Dask cluster will run them.

    Whatever fails here is left to the first worker that needs it, which reports why.
    """
    from reasoner.strategies.enumeration import uncompiled
    from reasoner.strategies.enumeration.kernels.cache import mark_compiled

    if scheduler or not (modules := uncompiled()):
        return
    log.info("Compiling the search's kernels, which is done once on a machine.")
    with Processes(_compile, min(workers or available_cores(), MOST_WORKERS)) as pool:
        results = progress.track(pool.map(modules, deadline), "Compiling", len(modules))
        if sum(not isinstance(result, Failure) for _, result in results) == len(modules):
            mark_compiled()


def _compile(module: str) -> None:
    import_module(module)
