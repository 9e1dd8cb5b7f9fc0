"""A pool of threads, for jobs that mostly wait on a model."""

import threading
from collections.abc import Iterable, Iterator
from concurrent.futures import Future

from mining.workers.base import Failure, Job, Pool, Result


class Threads(Pool[Job, Result]):
    """One daemon thread per job, so that a call in flight never holds up Ctrl-C."""

    def map(
        self, jobs: Iterable[Job], deadline: float | None = None, *, backlog: int = 0
    ) -> Iterator[tuple[Job, Result | Failure]]:
        """Keep no backlog, as a job starts when it is drawn."""
        return super().map(jobs, deadline)

    def _submit(self, job: Job) -> Future[Result]:
        future: Future[Result] = Future()

        def work() -> None:
            try:
                future.set_result(self.function(job))
            except BaseException as error:
                future.set_exception(error)

        threading.Thread(target=work, daemon=True).start()
        return future

    def _collect(self, future: Future[Result]) -> Result | Failure:
        error = future.exception()
        return Failure.of(error) if error else future.result()

    def close(self) -> None:
        """Do nothing: threads cannot be ended, and daemons keep no one waiting."""
