"""Choosing where per-task work runs."""

from collections.abc import Callable

from mining.workers.base import Job, Pool, Result
from mining.workers.cluster import Cluster
from mining.workers.local import Processes


def open_pool(
    function: Callable[[Job], Result], workers: int | None = None, scheduler: str | None = None
) -> Pool[Job, Result]:
    """Return a pool on the Dask cluster at `scheduler`, or else of local processes."""
    return Cluster(function, scheduler) if scheduler else Processes(function, workers)
