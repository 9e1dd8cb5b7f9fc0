"""Writing a long job's results as they come, without keeping anyone out of the store for long."""

import logging
import time
from contextlib import suppress
from types import TracebackType
from typing import Self

from mining.store import file, journal
from mining.store.connections import GRACE
from mining.store.errors import StoreError, StoreLocked
from mining.store.store import Store
from mining.store.table import Change, merged

FLUSH_SECONDS = 10.0
FLUSH_ROWS = 10_000

log = logging.getLogger(__name__)


class Writer:
    """Takes changes one at a time, journals each at once, and stores them in batches.

    Entering it first stores whatever a killed or locked-out writer left behind.
    """

    def __init__(self, store: Store) -> None:
        self.store = store
        self._pending: list[Change] = []
        self._rows = 0
        self._flushed = time.monotonic()
        self._locked_out = False

    def __enter__(self) -> Self:
        file.require_writable(self.store.path)
        self.store.recover()
        self._journal = journal.Journal(self.store.path, self.store.header)
        return self

    def __exit__(
        self,
        kind: type[BaseException] | None,
        error: BaseException | None,
        traceback: TracebackType | None,
    ) -> None:
        try:
            if error is None:
                self.flush()
            elif isinstance(error, Exception):
                with suppress(StoreError):
                    self.flush(wait=0)
            # On Ctrl-C there is no time for a batch, and the journal has it all.
        finally:
            self._journal.close()

    def write(self, change: Change) -> None:
        """Accept a change, and store the batch if it is time to."""
        self.accept(change)
        if self._rows > FLUSH_ROWS:
            self.flush()
        elif time.monotonic() - self._flushed > FLUSH_SECONDS:
            self._flush_unless_locked()

    def accept(self, change: Change) -> None:
        """Journal a change, which never waits. Once this returns, no crash can lose it."""
        if change:
            self._journal.append(change)
            self._pending.append(change)
            self._rows += len(change.rows)

    def flush(self, wait: float | None = None) -> None:
        """Put every accepted change in the store."""
        if self._pending:
            self.store.apply(*merged(self._pending), wait=wait)
            self._journal.clear()
        self._pending, self._rows, self._flushed = [], 0, time.monotonic()

    def _flush_unless_locked(self) -> None:
        """The journal is safe, so a notebook that holds the store need not hold up the work."""
        try:
            self.flush(wait=GRACE)
        except StoreLocked as lock:
            if not self._locked_out:
                log.warning("%s is locked by %s; going on meanwhile", self.store.path, lock.holder)
            self._locked_out, self._flushed = True, time.monotonic()
