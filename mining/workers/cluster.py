"""A pool on an existing Dask cluster, whose workers have arcmine installed."""

from collections.abc import Callable
from concurrent.futures import Future
from typing import Any

from dsl.errors import ArcmineError
from mining.workers.base import Failure, Job, Pool, Result

CONNECT_SECONDS = 10


class ClusterError(ArcmineError):
    """A Dask cluster cannot be used."""


class Cluster(Pool[Job, Result]):
    """Dask reruns the jobs of a lost worker, and gives up on a job that keeps killing workers."""

    def __init__(self, function: Callable[[Job], Result], address: str) -> None:
        try:
            from distributed import Client
        except ImportError:
            raise ClusterError("--scheduler needs Dask: install arcmine's `dask` extra") from None
        try:
            self._client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError) as error:
            raise ClusterError(f"no Dask scheduler answers at {address}: {error}") from None
        # Two jobs a thread, so that none idles while a result travels.
        super().__init__(function, 2 * max(1, sum(self._client.nthreads().values())))
        # The result of a task, unlike scattered data, survives the loss of the worker holding it.
        self._function = self._client.submit(lambda: function, pure=False)

    def _submit(self, job: Job) -> Future[Result]:
        future: Any = self._client.submit(_apply, self._function, _Opaque(job), pure=False)
        return future  # type: ignore[no-any-return]

    def _collect(self, future: Future[Result]) -> Result | Failure:
        try:
            return future.result()
        except BaseException as error:
            if isinstance(error, KeyboardInterrupt):
                raise
            if self._client.status != "running":
                raise ClusterError("the Dask scheduler is gone; run this again to go on") from None
            return Failure.of(error)

    def close(self) -> None:
        self._client.close()


class _Opaque:
    """Keeps Dask from walking through a job's grids in search of task keys."""

    def __init__(self, job: object) -> None:
        self.job = job


def _apply(function: Callable[[Any], Any], wrapped: _Opaque) -> object:
    return function(wrapped.job)
