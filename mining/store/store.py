"""The store: typed rows in one DuckDB file, reached through short connections."""

import logging
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypeAlias

from duckdb import DuckDBPyConnection as Connection

from mining.common.defaults import DEFAULT_DB
from mining.common.textfiles import require_unicode
from mining.store import file, journal, recovery, statements
from mining.store.connections import GRACE, connect, transaction
from mining.store.errors import StoreError
from mining.store.format import FORMAT_VERSION, definitions
from mining.store.table import AnyRow, Change, Row

log = logging.getLogger(__name__)


class Store:
    """An arcmine store. It holds no lock between calls, so other processes may use it too."""

    def __init__(self, path: str | PathLike[str] = DEFAULT_DB, *, create: bool = False) -> None:
        """Open the store at `path`, refusing anything else. With `create`, make it if need be."""
        self.path = require_unicode(Path(path).expanduser())
        self._turn = threading.RLock()
        self._held: Connection | None = None
        self._copy: TemporaryDirectory[str] | None = None
        if not file.exists(self.path):
            if not create:
                raise StoreError(f"there is no store at {self.path}; `arcmine build` makes one")
            file.create(self.path)
        self.header = file.check(self.path)
        if foreign := journal.foreign(self.path, self.header):
            log.warning(
                "%s holds unsaved work of another store, which is left alone. "
                "Move it beside that store, or delete it.",
                foreign[0].parent,
            )
        self.catch_up()

    def __repr__(self) -> str:
        return f"Store({str(self.path)!r})"

    def read(self, table: type[AnyRow], /, **where: object) -> list[AnyRow]:
        """Return the rows whose columns hold the given values, in key order.

        A collection stands for any of its members: `read(TacticRow, task_id=["a", "b"])`.
        """
        with self.reading() as db:
            return statements.read(db, table, where)

    def select(self, table: type[Row], /, *columns: str, **where: object) -> list[tuple[Any, ...]]:
        """Return just some columns of the rows that `read` would return."""
        with self.reading() as db:
            return statements.select(db, table, columns, where)

    def in_stored_order(self, table: type[Row], column: str) -> list[Any]:
        """Return a column's distinct values as they were stored, the quickest order to read by."""
        (name,) = statements.quoted(table, [column])
        query = f"SELECT {name} FROM {table.table} GROUP BY ALL ORDER BY min(rowid)"
        return [value for (value,) in self.sql(query)]

    def sql(self, query: str, parameters: Sequence[object] = ()) -> list[tuple[Any, ...]]:
        """Return the result of your own read-only query."""
        with self.reading() as db:
            return db.execute(query, parameters).fetchall()

    def counts(self, *chosen: type[Row]) -> dict[str, int]:
        """Return the number of rows in some tables, or in all, as the stages fill them in turn."""
        tables = [row.table for row in chosen] or [name for name in definitions() if name != "meta"]
        counts = ", ".join(f"(SELECT count(*) FROM {table})" for table in tables)
        return dict(zip(tables, self.sql(f"SELECT {counts}")[0], strict=True))

    @contextmanager
    def snapshot(self) -> Iterator[None]:
        """Make the reads inside share one connection, and so see one state. Writers must wait."""
        with self.reading():
            yield

    def apply(self, *changes: Change, wait: float | None = None) -> None:
        """Carry out changes in order, all or none, waiting up to `wait` seconds for the lock."""
        with self.writing(wait) as db:
            for change in changes:
                statements.apply(db, change)

    def recover(self, wait: float | None = None) -> None:
        """Migrate the file if its format is old, and store what interrupted commands left."""
        with self._turn:
            if self._lacks_rows() or file.has_log(self.path):
                recovery.recover(self.path, wait)
                self.header = file.check(self.path)
            self._copy = None

    def catch_up(self) -> None:
        """Recover the store or, if it cannot be written now, read from a recovered copy."""
        with self._turn:
            if self._held is not None or self._copy is not None:
                return
            try:
                self.recover(GRACE)
            except StoreError:
                if self._lacks_rows():
                    copy = TemporaryDirectory(prefix="arcmine-store-")
                    recovery.recover_copy(self.path, Path(copy.name, DEFAULT_DB))
                    self._copy = copy

    def _lacks_rows(self) -> bool:
        journals = journal.belonging(self.path, self.header)
        return self.header.version < FORMAT_VERSION or journal.any_abandoned(journals)

    @contextmanager
    def writing(self, wait: float | None = None) -> Iterator[Connection]:
        """Hold a DuckDB connection inside a transaction."""
        with self._turn:
            if self._copy is not None:
                self.recover(wait)
            with connect(self.path, write=True, wait=wait) as db, transaction(db):
                yield db

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """Hold a read-only DuckDB connection, or share the one already held."""
        with self._turn:
            if self._held is not None:
                yield self._held
                return
            path = Path(self._copy.name, DEFAULT_DB) if self._copy else self.path
            with connect(path, write=False) as self._held:
                try:
                    yield self._held
                finally:
                    self._held = None


StoreLike: TypeAlias = str | PathLike[str] | Store


def open_store(db: StoreLike = DEFAULT_DB, *, create: bool = False) -> Store:
    """Return the store at a path, or the store itself if given one."""
    if not isinstance(db, Store):
        return Store(db, create=create)
    db.catch_up()
    return db


def find_store(db: StoreLike = DEFAULT_DB) -> Store | None:
    """Return the store at a path, or `None` if there is nothing there."""
    return open_store(db) if isinstance(db, Store) or file.exists(Path(db).expanduser()) else None


def optional_store(db: StoreLike = DEFAULT_DB) -> Store | None:
    """Return a store to read. Only the default one may be missing: any other is a typing error."""
    is_default = not isinstance(db, Store) and Path(db) == Path(DEFAULT_DB)
    return find_store(db) if is_default else open_store(db)
