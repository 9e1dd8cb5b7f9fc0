"""The store as a file: creating, checking and copying it."""

import os
import uuid
from dataclasses import dataclass
from pathlib import Path

import duckdb
from duckdb import DuckDBPyConnection as Connection
from filelock import FileLock

from mining.store.attachments import opened
from mining.store.connections import DAMAGED, connect, explained, transaction
from mining.store.errors import StoreError
from mining.store.format import FORMAT_VERSION, create_tables, definitions

HEADER_BYTES = 3 * 4096
"""What a DuckDB file holds before its first block."""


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
        with FileLock(lock), explained(path):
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
    if not path.is_file():
        raise not_a_store
    try:
        with connect(path, write=False) as db:
            try:
                found = header(db)
            except (duckdb.CatalogException, duckdb.BinderException, ValueError):
                raise not_a_store from None
            if _is_cut_short(db, path):
                raise StoreError(f"{path}: {DAMAGED}")
    except StoreError as error:
        if "not a valid DuckDB database file" in str(error):
            raise not_a_store from None
        raise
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


def _remove(*paths: Path) -> None:
    for path in paths:
        path.unlink(missing_ok=True)


def _write_empty(path: Path) -> None:
    with opened(path, write=True) as db, transaction(db):
        create_tables(db)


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
