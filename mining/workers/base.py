"""The base of every worker pool: a bounded number of jobs in flight, and failures as values."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from dataclasses import dataclass
from queue import Empty, SimpleQueue
from time import monotonic
from typing import Generic, Self, TypeVar

Job = TypeVar("Job")
Result = TypeVar("Result")

POLL_SECONDS = 5.0

BACKLOG = 16
"""Jobs of a task each that last a worker about as long as storing a batch takes."""


@dataclass(frozen=True)
class Failure:
    """Why a job has no result: it raised, or its worker died."""

    reason: str

    @classmethod
    def of(cls, error: BaseException) -> Self:
        """Return the failure that an exception stands for."""
        first_line = str(error).partition("\n")[0]
        return cls(f"{type(error).__name__}: {first_line}")


class Pool(ABC, Generic[Job, Result]):
    """Workers that each apply the same function. Leaving its `with` block ends them at once."""

    depth = 1
    """How many jobs may be in flight for each that runs."""

    def __init__(self, function: Callable[[Job], Result], width: int) -> None:
        self.function = function
        self.width = width
        """How many jobs run at once."""

    def start(self, job: Job) -> None:
        """Start a job whose result is not wanted. It ends with the pool, finished or not."""
        self._submit(job)

    def map(
        self, jobs: Iterable[Job], deadline: float | None = None, *, backlog: int = 0
    ) -> Iterator[tuple[Job, Result | Failure]]:
        """Yield each job with its result, as they finish.

        A job is drawn only when there is room for it, so the stream may be of any length. At
        `deadline`, on the monotonic clock, whatever is unfinished is given up. A `backlog` of so
        many more for each worker keeps them busy while the caller reads or writes the store.
        """
        waiting = iter(jobs)
        finished: SimpleQueue[Future[Result]] = SimpleQueue()
        running: dict[Future[Result], Job] = {}

        def time_left() -> float:
            return math.inf if deadline is None else max(0, deadline - monotonic())

        def fill() -> None:
            while len(running) < self.width * (self.depth + backlog) and time_left() != 0:
                if (job := next(waiting, None)) is None:
                    return
                running[future := self._submit(job)] = job
                future.add_done_callback(finished.put)
                if not finished.empty():  # Drawing may be slow, and a result should not wait on it.
                    return

        fill()
        while running:
            try:
                future = finished.get(timeout=min(time_left(), POLL_SECONDS))
            except Empty:
                if time_left() == 0:
                    return
                self._check_workers()
                continue
            job, result = running.pop(future), self._collect(future)
            fill()
            yield job, result

    def _check_workers(self) -> None:
        """Raise if no result can be expected. It is called every few seconds of waiting."""

    @abstractmethod
    def _submit(self, job: Job) -> Future[Result]:
        """Start a job."""

    @abstractmethod
    def _collect(self, future: Future[Result]) -> Result | Failure:
        """Return what a finished job gave."""

    @abstractmethod
    def close(self) -> None:
        """End the workers, and whatever they are doing."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()
