"""Whole tables in and out of a store, as Parquet files."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

import pyarrow as pa
import pyarrow.dataset
import pyarrow.parquet
from duckdb import DuckDBPyConnection as Connection

from mining.store import statements
from mining.store.errors import StoreError
from mining.store.format import FORMAT_VERSION, copy_by_name, shared_columns
from mining.store.migration import derive_columns
from mining.store.store import Store
from mining.store.table import Row

ROWS_PER_GROUP = 2_000


def dump(store: Store, files: Mapping[type[Row], Path]) -> None:
    """Write each table to its file, in key order, all from one state of the store."""
    with store.reading() as db:
        for table, path in files.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            order = ", ".join(statements.quoted(table, table.key))
            batches = db.table(table.table).order(order).to_arrow_reader(ROWS_PER_GROUP)
            with pyarrow.parquet.ParquetWriter(path, batches.schema, compression="zstd") as writer:
                for batch in batches:
                    writer.write_batch(batch)


def load(store: Store, files: Mapping[type[Row], Path], version: int = FORMAT_VERSION) -> None:
    """Fill an empty store from files of some format, all or none. One that equals them is fine."""
    with store.writing() as db:
        if any(db.table(table.table).limit(1).fetchall() for table in files):
            if not all(_equals(db, table, path) for table, path in files.items()):
                raise StoreError(f"{store.path} holds other data; restore into a new --db")
            return
        for table, path in files.items():
            with _incoming(db, path):
                copy_by_name(db, "incoming", table.table)
        if version < FORMAT_VERSION:
            derive_columns(db, store.path.resolve().parent)


def row_count(path: Path) -> int:
    """Return the number of rows in a Parquet file."""
    with _naming(path):
        return int(pyarrow.parquet.read_metadata(path).num_rows)


def _equals(db: Connection, table: type[Row], path: Path) -> bool:
    with _incoming(db, path):
        columns = shared_columns(db, "incoming", table.table)
        lacking = db.sql(
            f"SELECT {columns} FROM incoming EXCEPT SELECT {columns} FROM {table.table}"
        )
        if len(lacking):
            return False
    return len(db.table(table.table)) == row_count(path)


@contextmanager
def _incoming(db: Connection, path: Path) -> Iterator[None]:
    # Through Arrow, as DuckDB would read `[` or `*` in a path as a pattern.
    with _naming(path):
        db.register("incoming", pyarrow.dataset.dataset(path, format="parquet"))
    yield
    db.unregister("incoming")


@contextmanager
def _naming(path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, pa.ArrowException):
        raise StoreError(f"{path}: is missing, or is not a whole Parquet file") from None
