"""Killing a worker that takes too long, without a new thread for each of its many short replies."""

import math
import subprocess
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

_WATCH_SECONDS = 0.25


class Watchdog:
    """Watches one process for as long as it runs."""

    def __init__(self, process: subprocess.Popen[bytes]) -> None:
        self._process, self._deadline = process, math.inf
        self.fired = False
        threading.Thread(target=self._watch, daemon=True).start()

    @contextmanager
    def allowing(self, seconds: float) -> Iterator[None]:
        """Kill the process if the block lasts longer than this."""
        self._deadline = time.monotonic() + seconds
        try:
            yield
        finally:
            self._deadline = math.inf

    def _watch(self) -> None:
        while self._process.poll() is None:
            if time.monotonic() > self._deadline:
                self.fired = True
                self._process.kill()
            time.sleep(_WATCH_SECONDS)
