"""Concurrent calls that never keep a process from ending."""

import queue
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future, wait
from typing import TypeVar

from reasoner.models.errors import Cancelled, RunStopped

Item = TypeVar("Item")
Result = TypeVar("Result")

_POLL_SECONDS = 0.1


class CancelToken:
    """A signal to every thread of a run that no more calls may start, and why."""

    def __init__(self) -> None:
        self._reason: RunStopped | None = None
        self._stopped = threading.Event()

    def stop(self, reason: RunStopped) -> None:
        """Stop the run. The first reason stands, unless the run is then cancelled."""
        if self._reason is None or isinstance(reason, Cancelled):
            self._reason = reason
        self._stopped.set()

    def check(self) -> None:
        """Raise the reason, if there is one."""
        if self._reason:
            raise type(self._reason)(*self._reason.args)

    def sleep(self, seconds: float) -> None:
        """Sleep, but raise the reason as soon as there is one."""
        self._stopped.wait(seconds)
        self.check()

    @property
    def cancelled(self) -> bool:
        """Whether even the calls in flight are to be abandoned."""
        return isinstance(self._reason, Cancelled)


def run_all(
    function: Callable[[Item], Result], items: Sequence[Item], width: int, token: CancelToken
) -> list[Future[Result]]:
    """Return a finished future for each item, having run at most `width` at a time.

    The threads are daemons because Python joins an executor's threads at exit, and one that is
    waiting for a model would make Ctrl-C take minutes.
    """
    futures: list[Future[Result]] = [Future() for _ in items]
    jobs: queue.SimpleQueue[tuple[Item, Future[Result]] | None] = queue.SimpleQueue()

    def work() -> None:
        while job := jobs.get():
            item, future = job
            try:
                future.set_result(function(item))
            except Exception as error:
                future.set_exception(error)

    for job in zip(items, futures, strict=True):
        jobs.put(job)
    for _ in range(min(width, len(items))):
        jobs.put(None)
        threading.Thread(target=work, daemon=True).start()
    while wait(futures, _POLL_SECONDS).not_done:
        if token.cancelled:
            token.check()
    return futures
