"""A pool on an existing Dask cluster, whose workers have arcmine installed."""

import hashlib
import logging
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from contextlib import suppress
from functools import cached_property
from importlib.util import find_spec
from pathlib import Path
from time import monotonic
from typing import Any

from dsl.errors import ArcmineError
from mining.workers.base import Failure, Job, Pool, Result

CONNECT_SECONDS = 10
PATIENCE_MINUTES = 30
"""How long to wait with no worker. A batch system may be slow to grant one."""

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
        self._address = address
        self._checked: set[str] = set()
        self._empty_since: float | None = None
        super().__init__(function, 1)
        try:
            _require_same_code({"scheduler": self._client.run_on_scheduler(_code_digest())})
            self._check_workers()
        except ClusterError:
            self.close()
            raise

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
        self._check_workers()  # Before its result is used, as this one may be new.
        return result

    def close(self) -> None:
        # Closing a client that is trying to reconnect has Dask log a page of traceback.
        noisy = logging.getLogger("distributed.client")
        was_disabled, noisy.disabled = noisy.disabled, True
        try:
            self._client.close()
        finally:
            noisy.disabled = was_disabled

    def _check_workers(self) -> None:
        """Count the workers, which come and go, and refuse a new one that has other code."""
        self._require_scheduler()
        with suppress(OSError):
            threads = self._client.nthreads()
            self.width = max(1, sum(threads.values()))
            if new := sorted(threads.keys() - self._checked):
                digests = self._client.run(_code_digest(), workers=new, on_error="ignore")
                _require_same_code({f"worker at {at}": digest for at, digest in digests.items()})
                self._checked.update(digests)
            if threads:
                self._empty_since = None
            elif self._empty_since is None:
                self._empty_since = monotonic()
                log.warning("The Dask cluster at %s has no workers; waiting for one", self._address)
            elif monotonic() - self._empty_since > 60 * PATIENCE_MINUTES:
                raise ClusterError(
                    f"the Dask cluster at {self._address} has had no worker for "
                    f"{PATIENCE_MINUTES} minutes; run this again to go on"
                )

    def _require_scheduler(self) -> None:
        if self._client.status != "running":
            raise ClusterError("the Dask scheduler is gone; run this again to go on") from None


def _code_digest() -> Callable[[], str | None]:
    """Return a function that digests the arcmine installed where it runs, if there is one.

    It is a closure so that it is pickled whole, and runs where this module is missing or older.
    """

    def digest() -> str | None:
        code = hashlib.sha256()
        for package in ("dsl", "reasoner", "mining"):
            if not (spec := find_spec(package)) or not spec.origin:
                return None
            for path in sorted(Path(spec.origin).parent.rglob("*.py")):
                code.update(path.read_bytes())
        return code.hexdigest()

    return digest


def _require_same_code(digests: Mapping[str, str | None]) -> None:
    """Refuse members that would die of a job, or answer it by other rules than this process's."""
    own = _code_digest()()
    if others := sorted(member for member, digest in digests.items() if digest != own):
        raise ClusterError(f"install this very version of arcmine for Dask's {', '.join(others)}")


class _Opaque:
    """Keeps Dask from walking through a job's grids in search of task keys."""

    def __init__(self, job: object) -> None:
        self.job = job


def _apply(function: Callable[[Any], Any], wrapped: _Opaque) -> object:
    return function(wrapped.job)
