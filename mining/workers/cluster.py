"""A pool on an existing Dask cluster, whose workers have arcmine installed."""

import logging
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import cached_property
from importlib.util import find_spec
from typing import Any

from dsl.errors import ArcmineError
from mining.workers.base import Failure, Job, Pool, Result

CONNECT_SECONDS = 10

log = logging.getLogger(__name__)


class ClusterError(ArcmineError):
    """A Dask cluster cannot be used."""


class Cluster(Pool[Job, Result]):
    """Dask reruns the jobs of a lost worker, and gives up on a job that keeps killing workers."""

    depth = 2  # So that no thread idles while a result travels.

    def __init__(self, function: Callable[[Job], Result], address: str) -> None:
        try:
            from distributed import Client
        except ImportError:
            raise ClusterError("--scheduler needs Dask: install arcmine's `dask` extra") from None
        try:
            self._client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError) as error:
            raise ClusterError(f"no Dask scheduler answers at {address}: {error}") from None
        if lacking := self._without_arcmine():
            self.close()
            raise ClusterError(f"install arcmine for Dask's {', '.join(lacking)}")
        if not (threads := self._threads()):
            log.warning("The Dask cluster at %s has no workers yet; waiting for one", address)
        super().__init__(function, max(1, threads))

    @cached_property
    def _function(self) -> Any:
        # The result of a task, unlike scattered data, survives the loss of the worker holding it.
        function = self.function
        return self._client.submit(lambda: function, pure=False)

    def _submit(self, job: Job) -> Future[Result]:
        self._require_scheduler()
        future: Any = self._client.submit(_apply, self._function, _Opaque(job), pure=False)
        return future  # type: ignore[no-any-return]

    def _collect(self, future: Future[Result]) -> Result | Failure:
        try:
            result = future.result()
        except BaseException as error:
            if isinstance(error, KeyboardInterrupt):
                raise
            self._require_scheduler()
            return Failure.of(error)
        with suppress(OSError):
            self.width = max(1, self._threads())  # Workers come and go.
        return result

    def close(self) -> None:
        # Closing a client that is trying to reconnect has Dask log a page of traceback.
        noisy = logging.getLogger("distributed.client")
        was_disabled, noisy.disabled = noisy.disabled, True
        try:
            self._client.close()
        finally:
            noisy.disabled = was_disabled

    def _without_arcmine(self) -> list[str]:
        """Return the members that cannot read a job. A worker would die of it, and jobs wait."""

        def lacks() -> bool:
            return find_spec("reasoner") is None

        workers = self._client.run(lacks, on_error="ignore")
        members = {f"worker at {address}": answer for address, answer in workers.items()}
        members["scheduler"] = self._client.run_on_scheduler(lacks)
        return [member for member in sorted(members) if members[member]]

    def _threads(self) -> int:
        return sum(self._client.nthreads().values())

    def _require_scheduler(self) -> None:
        if self._client.status != "running":
            raise ClusterError("the Dask scheduler is gone; run this again to go on") from None


class _Opaque:
    """Keeps Dask from walking through a job's grids in search of task keys."""

    def __init__(self, job: object) -> None:
        self.job = job


def _apply(function: Callable[[Any], Any], wrapped: _Opaque) -> object:
    return function(wrapped.job)
