"""The store as a file: creating it, recognising it, and waiting for its lock."""

import logging
import os
import re
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from importlib import resources
from pathlib import Path

import duckdb
from duckdb import DuckDBPyConnection as Connection
from filelock import FileLock

from mining.common.outputs import is_duckdb
from mining.store.errors import StoreError, StoreLocked

FORMAT_VERSION = 1
WAIT_VARIABLE = "ARCMINE_LOCK_WAIT"
DEFAULT_WAIT = 30.0
GRACE = 0.5
"""Seconds enough for a passing reader, such as `status`, to let go."""

log = logging.getLogger(__name__)

_deadline: ContextVar[float | None] = ContextVar("deadline", default=None)


def exists(path: Path) -> bool:
    """Return whether there is something at `path`. An empty file, as `mktemp` leaves, is not."""
    return path.exists() and (not path.is_file() or path.stat().st_size > 0)


def create(path: Path) -> None:
    """Put an empty store at `path`, whole or not at all, unless another process just did."""
    real = path.resolve()  # A link to another disk stays a link.
    # Fixed names, so that the next attempt clears up after one that was killed.
    draft, lock = (real.with_name(f".{real.name}.{suffix}") for suffix in ("draft", "lock"))
    try:
        with FileLock(lock):
            if not exists(path):
                # A log left by a deleted store would be replayed into this one.
                for stale in (draft, Path(f"{draft}.wal"), Path(f"{real}.wal")):
                    stale.unlink(missing_ok=True)
                _write_empty(draft)
                draft.replace(real)
        lock.unlink(missing_ok=True)
    except OSError as error:
        raise StoreError(f"{path}: cannot create the store: {error.strerror}") from None


def check(path: Path) -> None:
    """Raise `StoreError`, having changed nothing, unless `path` is a store this version reads."""
    not_a_store = StoreError(f"{path} is not an arcmine store; choose another file with --db")
    try:
        # DuckDB would happily open a CSV or SQLite file, so look for its mark first.
        if not (path.is_file() and is_duckdb(path)):
            raise not_a_store
    except OSError as error:
        raise StoreError(f"{path}: cannot open the store: {error.strerror}") from None
    with connect(path, write=False) as db:
        try:
            row = db.execute("SELECT format_version FROM meta WHERE application = 'arcmine'")
            (version,) = row.fetchone() or (None,)
        except (duckdb.CatalogException, duckdb.BinderException):
            raise not_a_store from None
    if version is None:
        raise not_a_store
    if version > FORMAT_VERSION:
        raise StoreError(
            f"{path} has format version {version}, and this arcmine reads up to "
            f"{FORMAT_VERSION}; upgrade arcmine to open it"
        )


def require_writable(path: Path) -> None:
    """Raise `StoreError` unless both the store and the folder for its journal can be written."""
    for needed in (path, path.absolute().parent):
        if not os.access(needed, os.W_OK):
            raise StoreError(
                f"{path}: cannot write to the store, as {needed} is read-only; choose another "
                "--db (`solve` can still read this one with --hints-from)"
            )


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
    try:
        with _await_lock(path, write, _patience() if wait is None else wait) as db:
            # In a notebook without ipywidgets there is no bar, and DuckDB refuses the setting.
            with suppress(duckdb.InvalidInputException):
                db.execute("SET enable_progress_bar = false")
            yield db
    except duckdb.Error as error:
        if isinstance(error, duckdb.InterruptException):
            raise KeyboardInterrupt from None
        cause = str(error).splitlines()[0]
        if re.search("Could not read enough bytes|Corrupt database", cause):
            cause = f"the store is damaged, perhaps by a copy that was cut short ({cause})"
        raise StoreError(f"{path}: {cause}") from error


def table_names() -> list[str]:
    """Return the tables that hold rows of data, in the schema's order."""
    return [name for name in re.findall(r"CREATE TABLE (\w+)", _schema()) if name != "meta"]


def _schema() -> str:
    files = resources.files(__package__).joinpath("schema").iterdir()
    return "\n".join(file.read_text("utf-8") for file in sorted(files, key=lambda file: file.name))


def _write_empty(path: Path) -> None:
    # Older DuckDB clients can open this storage version.
    with duckdb.connect(path.resolve(), config={"storage_compatibility_version": "v1.4.0"}) as db:
        db.execute(f"BEGIN; {_schema()}")
        db.execute(f"INSERT INTO meta VALUES ('arcmine', {FORMAT_VERSION}); COMMIT")


def _patience() -> float:
    try:
        wait = float(os.environ.get(WAIT_VARIABLE) or DEFAULT_WAIT)
    except ValueError:
        raise StoreError(f"{WAIT_VARIABLE} should be a number of seconds") from None
    deadline = _deadline.get()
    return wait if deadline is None else min(wait, max(GRACE, deadline - time.monotonic()))


def _await_lock(path: Path, write: bool, wait: float) -> Connection:
    started, told = time.monotonic(), False
    while True:
        try:
            return _open(path, write)
        except (duckdb.IOException, duckdb.ConnectionException) as error:
            if (holder := _holder(error)) is None:
                raise
        waited = time.monotonic() - started
        if waited >= wait:
            raise StoreLocked(path, holder)
        if waited > 2 and not told:
            log.warning("Waiting for %s, which is locked by %s", path, holder)
            told = True
        time.sleep(0.05)


def _open(path: Path, write: bool) -> Connection:
    # An absolute path, because DuckDB gives names such as `md:x` and `:memory:` other meanings.
    name = str(path.resolve())
    try:
        return duckdb.connect(name, read_only=not write)
    except duckdb.ConnectionException:
        # This very process, a notebook say, has it open for writing: we may read through that.
        return duckdb.connect(name)


def _holder(error: duckdb.Error) -> str | None:
    """Return who holds the lock that an error complains of, or `None` if it is about no lock."""
    if isinstance(error, duckdb.ConnectionException):
        return f"another connection in this process (PID {os.getpid()})"
    if found := re.search(r"(?:held|already open) in\s+(.*?\(PID \d+\))", str(error), re.DOTALL):
        return found[1]
    return "another process" if "lock" in str(error).lower() else None
