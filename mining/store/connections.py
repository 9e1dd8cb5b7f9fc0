"""DuckDB connections: waiting for the lock, transactions, and errors in plain words."""

import logging
import os
import re
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from pathlib import Path

import duckdb
from duckdb import DuckDBPyConnection as Connection

from mining.store.attachments import opened
from mining.store.errors import StoreError, StoreLocked

DAMAGED = "the store is damaged, perhaps by a copy that was cut short"
WAIT_VARIABLE = "ARCMINE_LOCK_WAIT"
DEFAULT_WAIT = 30.0
GRACE = 0.5
"""Seconds enough for a passing reader, such as `status`, to let go."""

log = logging.getLogger(__name__)

_IN_THIS_PROCESS = (duckdb.ConnectionException, duckdb.ResourceInUseException)
_deadline: ContextVar[float | None] = ContextVar("deadline", default=None)


@contextmanager
def waiting_until(deadline: float | None) -> Iterator[None]:
    """Make this thread give up on a locked store by a time on the monotonic clock, if any."""
    token = _deadline.set(deadline)
    try:
        yield
    finally:
        _deadline.reset(token)


@contextmanager
def connect(path: Path, *, write: bool, wait: float | None = None) -> Iterator[Connection]:
    """Hold a connection. Keep it short: a writer locks out readers, and a reader, writers."""
    with explained(path), ExitStack() as held:
        yield _await_lock(held, path, write, _patience() if wait is None else wait)


@contextmanager
def transaction(db: Connection) -> Iterator[None]:
    """Commit what is done inside, and move it from the write-ahead log into the store's file.

    Closing a connection does that too, but in silence if it fails, and not while another is open.
    """
    db.begin()
    yield
    db.commit()
    db.execute("CHECKPOINT")


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turn DuckDB's errors into a `StoreError` that names the file and the cause."""
    try:
        yield
    except duckdb.InterruptException:
        raise KeyboardInterrupt from None
    except duckdb.Error as error:
        cause = str(error).splitlines()[0]
        if re.search("Could not read enough bytes|Corrupt database", cause):
            cause = f"{DAMAGED} ({cause})"
        elif found := re.search(
            "No space left on device|File too large|Disk quota exceeded", cause
        ):
            cause = f"disk full ({found[0]}); make room and run this again"
        raise StoreError(f"{path}: {cause}") from error


def _patience() -> float:
    try:
        wait = float(os.environ.get(WAIT_VARIABLE) or DEFAULT_WAIT)
    except ValueError:
        raise StoreError(f"{WAIT_VARIABLE} should be a number of seconds") from None
    deadline = _deadline.get()
    return wait if deadline is None else min(wait, max(GRACE, deadline - time.monotonic()))


def _await_lock(held: ExitStack, path: Path, write: bool, wait: float) -> Connection:
    started, told = time.monotonic(), False
    while True:
        try:
            # Absolute, because DuckDB gives names such as `md:x` and `:memory:` other meanings.
            return held.enter_context(opened(path.resolve(), write))
        except (duckdb.IOException, *_IN_THIS_PROCESS) as error:
            if (holder := _holder(error)) is None:
                raise
        waited = time.monotonic() - started
        if waited >= wait:
            raise StoreLocked(path, holder)
        if waited > 2 and not told:
            log.warning("Waiting for %s, which is locked by %s", path, holder)
            told = True
        time.sleep(0.05)


def _holder(error: duckdb.Error) -> str | None:
    """Return who holds the lock that an error complains of, or `None` if it is about no lock."""
    if isinstance(error, _IN_THIS_PROCESS):
        return f"another connection in this process (PID {os.getpid()})"
    if found := re.search(r"(?:held|already open) in\s+(.*?\(PID \d+\))", str(error), re.DOTALL):
        return found[1]
    return "another process" if "set lock" in str(error).lower() else None
