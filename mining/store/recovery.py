"""Making a store's file current and whole: its format, leftover journals and write-ahead log."""

import logging
from pathlib import Path

from duckdb import DuckDBPyConnection as Connection

from mining.store import file, journal, statements
from mining.store.connections import connect, transaction
from mining.store.format import FORMAT_VERSION
from mining.store.migration import migrate
from mining.store.table import merged

log = logging.getLogger(__name__)


def recover(path: Path, wait: float | None = None) -> None:
    """Put in the store's file all that belongs there, and delete the journals that held it."""
    file.require_writable(path)
    with connect(path, write=True, wait=wait) as db:
        header = file.header(db)
        with journal.claimed(journal.belonging(path, header)) as journals:
            _replay(db, header, journals, path)
    if header.version < FORMAT_VERSION:
        log.info("Upgraded %s from format %d to %d", path, header.version, FORMAT_VERSION)


def recover_copy(path: Path, copy: Path) -> None:
    """Write to `copy` what `recover` would make of a store, and leave the store as it is."""
    file.copy(path, copy)
    with connect(copy, write=True) as db:
        header = file.header(db)
        _replay(db, header, journal.belonging(path, header), path)


def _replay(db: Connection, header: file.Header, journals: list[Path], path: Path) -> None:
    changes = (change for one in journals for change in merged(journal.changes_in(one)))
    with transaction(db):
        if header.version < FORMAT_VERSION:
            migrate(db, changes, path.resolve().parent)
        else:
            for change in changes:
                statements.apply(db, change)
