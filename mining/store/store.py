"""The store: typed rows in one DuckDB file, reached through short connections."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from typing import Any, TypeAlias

from duckdb import DuckDBPyConnection as Connection

from mining.common.defaults import DEFAULT_DB
from mining.common.textfiles import require_unicode
from mining.store import file, journal, statements
from mining.store.errors import StoreError
from mining.store.table import AnyRow, Change, Row


class Store:
    """An arcmine store. It holds no lock between calls, so other processes may use it too."""

    def __init__(self, path: str | PathLike[str] = DEFAULT_DB, *, create: bool = False) -> None:
        """Open the store at `path`, refusing anything else. With `create`, make it if need be."""
        self.path = require_unicode(Path(path).expanduser())
        self._turn = threading.RLock()
        self._held: Connection | None = None
        if not file.exists(self.path):
            if not create:
                raise StoreError(f"there is no store at {self.path}; `arcmine build` makes one")
            journal.discard_abandoned(self.path)
            file.create(self.path)
        file.check(self.path)

    def __repr__(self) -> str:
        return f"Store({str(self.path)!r})"

    def read(self, table: type[AnyRow], /, **where: object) -> list[AnyRow]:
        """Return the rows whose columns hold the given values, in key order.

        A collection stands for any of its members: `read(TacticRow, task_id=["a", "b"])`.
        """
        columns = table.columns()
        found = self.select(table, *columns, **where)
        return table.adapter().validate_python(
            [dict(zip(columns, row, strict=True)) for row in found]
        )

    def select(self, table: type[Row], /, *columns: str, **where: object) -> list[tuple[Any, ...]]:
        """Return just some columns of the rows that `read` would return."""
        with self.reading() as db:
            return statements.select(db, table, columns, where).fetchall()

    def sql(self, query: str, parameters: Sequence[object] = ()) -> list[tuple[Any, ...]]:
        """Return the result of your own read-only query."""
        with self.reading() as db:
            return db.execute(query, parameters).fetchall()

    def counts(self) -> dict[str, int]:
        """Return the number of rows in each table, in the order of the stages that fill them."""
        tables = file.table_names()
        counts = ", ".join(f"(SELECT count(*) FROM {table})" for table in tables)
        return dict(zip(tables, self.sql(f"SELECT {counts}")[0], strict=True))

    @contextmanager
    def snapshot(self) -> Iterator[None]:
        """Make the reads inside share one connection, and so see one state. Writers must wait."""
        with self.reading():
            yield

    def apply(self, *changes: Change, wait: float | None = None) -> None:
        """Carry out changes in order, all or none, waiting up to `wait` seconds for the lock."""
        with self._turn, file.connect(self.path, write=True, wait=wait) as db:
            db.begin()
            for change in changes:
                statements.apply(db, change)
            db.commit()

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """Hold a read-only DuckDB connection, or share the one already held."""
        with self._turn:
            if self._held is not None:
                yield self._held
                return
            with file.connect(self.path, write=False) as self._held:
                try:
                    yield self._held
                finally:
                    self._held = None


StoreLike: TypeAlias = str | PathLike[str] | Store


def open_store(db: StoreLike = DEFAULT_DB, *, create: bool = False) -> Store:
    """Return the store at a path, or the store itself if given one."""
    return db if isinstance(db, Store) else Store(db, create=create)


def find_store(db: StoreLike = DEFAULT_DB) -> Store | None:
    """Return the store at a path, or `None` if there is nothing there."""
    return open_store(db) if isinstance(db, Store) or file.exists(Path(db).expanduser()) else None
