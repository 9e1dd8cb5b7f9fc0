"""The store as a file: creating it, recognising it, and waiting for its lock."""

import logging
import os
import re
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass
from pathlib import Path

import duckdb
from duckdb import DuckDBPyConnection as Connection
from filelock import FileLock

from mining.store.errors import StoreError, StoreLocked
from mining.store.format import FORMAT_VERSION, create_tables, definitions

HEADER_BYTES = 3 * 4096
"""What a DuckDB file holds before its first block."""

DAMAGED = "the store is damaged, perhaps by a copy that was cut short"
WAIT_VARIABLE = "ARCMINE_LOCK_WAIT"
DEFAULT_WAIT = 30.0
GRACE = 0.5
"""Seconds enough for a passing reader, such as `status`, to let go."""

log = logging.getLogger(__name__)

_IN_THIS_PROCESS = (duckdb.ConnectionException, duckdb.ResourceInUseException)
_deadline: ContextVar[float | None] = ContextVar("deadline", default=None)


@dataclass(frozen=True)
class Header:
    """What identifies a store."""

    version: int
    journal_id: str | None
    """The id that its journals bear. Those of format 1 bear none, and are taken for its own only
    if it has a run that never ended: then this is empty, and otherwise `None`."""


def exists(path: Path) -> bool:
    """Return whether there is something at `path`. An empty file, as `mktemp` leaves, is not."""
    return path.exists() and (not path.is_file() or path.stat().st_size > 0)


def create(path: Path) -> None:
    """Put an empty store at `path`, whole or not at all, unless another process just did."""
    real = path.resolve()  # A link to another disk stays a link.
    # Fixed names, so that the next attempt clears up after one that was killed.
    draft, lock = (real.with_name(f".{real.name}.{suffix}") for suffix in ("draft", "lock"))
    scraps = (draft, Path(f"{draft}.wal"))
    try:
        with FileLock(lock), _explained(path):
            if not exists(path):
                # A log left by a deleted store would be replayed into this one.
                _remove(*scraps, Path(f"{real}.wal"))
                try:
                    _write_empty(draft)
                    draft.replace(real)
                finally:
                    _remove(*scraps)
        _remove(lock)
    except OSError as error:
        raise StoreError(f"{path}: cannot create the store: {error.strerror}") from None


def check(path: Path) -> Header:
    """Return a store's header. Raise `StoreError`, having changed nothing, if it is unreadable."""
    not_a_store = StoreError(f"{path} is not an arcmine store; choose another file with --db")
    if not (path.is_file() and _may_be_duckdb(path)):
        raise not_a_store
    with connect(path, write=False) as db:
        try:
            found = header(db)
        except (duckdb.CatalogException, duckdb.BinderException, ValueError):
            raise not_a_store from None
        if _is_cut_short(db, path):
            raise StoreError(f"{path}: {DAMAGED}")
    if found.version > FORMAT_VERSION:
        raise StoreError(
            f"{path} has format version {found.version}, and this arcmine reads up to "
            f"{FORMAT_VERSION}; upgrade arcmine to open it"
        )
    return found


def header(db: Connection) -> Header:
    """Return the header of an open store."""
    ((version,),) = db.sql(
        "SELECT format_version FROM meta WHERE application = 'arcmine'"
    ).fetchall()
    if version == 1:
        interrupted = db.sql("FROM runs WHERE ended IS NULL").fetchall()
        return Header(version, "" if interrupted else None)
    ((id,),) = (
        db.sql("SELECT store_id FROM meta").fetchall() if version == FORMAT_VERSION else [[""]]
    )
    return Header(version, id)


def has_log(path: Path) -> bool:
    """Return whether part of a store lies in DuckDB's write-ahead log beside it."""
    return Path(f"{path.resolve()}.wal").exists()


def copy(path: Path, target: Path) -> None:
    """Copy a store to a new file."""
    with connect(path, write=False) as db:
        ((name,),) = db.sql("SELECT current_database()").fetchall()
        file, source = str(target).replace("'", "''"), name.replace('"', '""')
        alias = f"copy_{uuid.uuid4().hex}"
        db.execute(f"ATTACH '{file}' AS {alias} (READ_WRITE)")
        db.execute(f'COPY FROM DATABASE "{source}" TO {alias}; DETACH {alias}')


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
    with _explained(path), _await_lock(path, write, _patience() if wait is None else wait) as db:
        # In a notebook without ipywidgets there is no bar, and DuckDB refuses the setting.
        with suppress(duckdb.InvalidInputException):
            db.execute("SET enable_progress_bar = false")
        yield db


@contextmanager
def transaction(db: Connection) -> Iterator[None]:
    """Commit what is done inside, and move it from the write-ahead log into the store's file.

    Closing a connection does that too, but in silence if it fails, and not while another is open.
    """
    db.begin()
    yield
    db.commit()
    db.execute("CHECKPOINT")


def _remove(*paths: Path) -> None:
    for path in paths:
        path.unlink(missing_ok=True)


def _write_empty(path: Path) -> None:
    # Older DuckDB clients can open this storage version.
    config = {"storage_compatibility_version": "v1.4.0"}
    with duckdb.connect(path, config=config) as db, transaction(db):  # type: ignore[arg-type]
        create_tables(db)


@contextmanager
def _explained(path: Path) -> Iterator[None]:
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


def _may_be_duckdb(path: Path) -> bool:
    """Return `False` for the other files that DuckDB would open, such as CSV and SQLite.

    Only DuckDB may look inside: its lock is a POSIX lock, which this whole process would lose on
    closing any descriptor of the file.
    """
    try:
        duckdb.connect(f"duckdb:{path.resolve()}", read_only=True).close()
    except duckdb.Error as error:
        return "not a valid DuckDB database file" not in str(error)
    return True


def _is_cut_short(db: Connection, path: Path) -> bool:
    """Return whether the file ends before a block that is in use."""
    ((size, total),) = db.sql(
        "SELECT block_size, total_blocks FROM pragma_database_size() "
        "WHERE database_name = current_database()"
    ).fetchall()
    blocks = (path.stat().st_size - HEADER_BYTES) // size
    beyond = "FROM pragma_storage_info(?) WHERE list_max(additional_block_ids || [block_id]) >= ?"
    return blocks < total and any(
        db.execute(beyond, [table, blocks]).fetchall()
        for (table,) in db.execute("SHOW TABLES").fetchall()
        if table in definitions()
    )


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
    if isinstance(error, _IN_THIS_PROCESS):
        return f"another connection in this process (PID {os.getpid()})"
    if found := re.search(r"(?:held|already open) in\s+(.*?\(PID \d+\))", str(error), re.DOTALL):
        return found[1]
    return "another process" if "set lock" in str(error).lower() else None
