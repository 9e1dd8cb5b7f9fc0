"""Choosing where per-task work runs."""

from collections.abc import Callable

from mining.workers.base import Job, Pool, Result
from mining.workers.cluster import Cluster
from mining.workers.local import Processes
from mining.workers.threads import Threads


def open_pool(
    function: Callable[[Job], Result],
    workers: int | None = None,
    scheduler: str | None = None,
    *,
    in_process: bool = False,
) -> Pool[Job, Result]:
    """Return a pool on the Dask cluster at `scheduler`, or else of local processes.

    `in_process` is for work that is too little to start workers for.
    """
    if in_process:
        return Threads(function, 1)
    return Cluster(function, scheduler) if scheduler else Processes(function, workers)
