"""Compiling the search's kernels before its workers start, on several cores and in plain view."""

import logging
from importlib import import_module

from more_itertools import consume

from mining.common.progress import Progress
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

    if scheduler or not (modules := uncompiled()):
        return
    log.info("Compiling the search's kernels, which is done once on a machine.")
    with Processes(_compile, min(workers or available_cores(), MOST_WORKERS)) as pool:
        consume(progress.track(pool.map(modules, deadline), "Compiling", len(modules)))


def _compile(module: str) -> None:
    import_module(module)
