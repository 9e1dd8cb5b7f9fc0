"""A pool of processes on this machine."""

import gc
import os
import shutil
import signal
import threading
import time
import warnings
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import cloudpickle
from loky import ProcessPoolExecutor, cpu_count
from loky.process_executor import BrokenProcessPool

from mining.common import mapped_pickles
from mining.workers.base import Failure, Job, Pool, Result

ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")


def available_cores() -> int:
    """Return how many cores this process may use, container limits included."""
    return int(cpu_count())


class Processes(Pool[Job, Result]):
    """Worker processes, started as they are needed.

    Each has an executor to itself, because one death breaks a whole executor and should cost one
    job. They are loky's, which need no `__main__` guard in a user's script. A thread for each
    hands it the next job, whatever the caller is doing.
    """

    def __init__(self, function: Callable[[Job], Result], workers: int | None = None) -> None:
        super().__init__(function, workers or available_cores())
        # With psutil, loky replaces a worker that has grown by 300 MB: a bound, and no fault.
        warnings.filterwarnings("ignore", "A worker was restarted", module="loky")
        self._cleanup = ExitStack()
        self._threads = ThreadPoolExecutor(self.width)
        self._idle: list[Any] = []
        self._executors: set[Any] = set()
        self._turn, self._is_closed = threading.Lock(), False

    def _submit(self, job: Job) -> Future[Result]:
        return self._threads.submit(self._run, job)

    def _run(self, job: Job) -> Any:
        """Return a job's result or `Failure`. What this raises is no fault of the job's."""
        with self._turn:
            if self._is_closed:
                return None
            self._executors.add(executor := self._idle.pop() if self._idle else self._start())
            try:
                future = executor.submit(_work, job)
            except BrokenProcessPool:  # It died between jobs.
                future = None
        error = future and future.exception()
        if future is None or isinstance(error, BrokenProcessPool):
            with self._turn:
                self._executors.discard(executor)
            executor.shutdown(kill_workers=True)
            return Failure("its worker process died") if future else self._run(job)
        self._idle.append(executor)
        return Failure.of(error) if error else future.result()

    def _collect(self, future: Future[Result]) -> Result | Failure:
        return future.result()

    def close(self) -> None:
        with self._turn:
            self._is_closed, executors, self._executors = True, self._executors, set()
        for executor in executors:
            executor.shutdown(kill_workers=True)
        self._threads.shutdown(cancel_futures=True)
        self._cleanup.close()

    @cached_property
    def _pickle_path(self) -> Path:
        """The function in a file. A large index would block the pipe to a worker that has died."""
        folder = self._cleanup.enter_context(TemporaryDirectory(prefix="arcmine-"))
        pickled = Path(folder, "function.pickle")
        mapped_pickles.dump(pickled, "", self.function, cloudpickle.dumps)
        return pickled

    def _start(self) -> Any:
        return ProcessPoolExecutor(
            1, initializer=_initialize, initargs=(self._pickle_path, os.getpid()), env=ONE_THREAD
        )


_function: Callable[[Any], Any]


def _initialize(pickled: Path, parent: int) -> None:
    """Load the function once. It may carry a large index, whose arrays all the workers share."""
    global _function
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent hears Ctrl-C, and ends us.
    threading.Thread(target=_die_with, args=(parent, pickled), daemon=True).start()
    _function = mapped_pickles.load(pickled, "")
    gc.freeze()  # Or every full collection would walk the index and all the loaded modules.
    gc.set_threshold(20_000)  # Jobs make millions of small objects, and few cycles.


def _die_with(parent: int, pickled: Path) -> None:
    while os.getppid() == parent:
        time.sleep(0.2)
    shutil.rmtree(pickled.parent, ignore_errors=True)  # A parent that was killed could not.
    os._exit(1)


def _work(job: object) -> object:
    return _function(job)
