"""The SQL behind reading rows and applying changes. Values always travel as data, never as text."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

import pyarrow as pa
from duckdb import DuckDBPyConnection as Connection

from mining.store.table import AnyRow, Change, Drop, Row


def select(
    db: Connection, table: type[Row], columns: Sequence[str], where: Mapping[str, object]
) -> Connection:
    """Run a query for some columns of the matching rows, in key order, and return its cursor."""
    tests = [
        f"{name} IN (SELECT unnest(?))" if _is_many(value) else f"{name} IS NOT DISTINCT FROM ?"
        for name, value in zip(quoted(table, where), where.values(), strict=True)
    ]
    return db.execute(
        f"SELECT {', '.join(quoted(table, columns))} FROM {table.table} "
        f"WHERE {' AND '.join(tests) or 'true'} ORDER BY {', '.join(quoted(table, table.key))}",
        [list(value) if _is_many(value) else value for value in where.values()],  # type: ignore[call-overload]
    )


def read(db: Connection, table: type[AnyRow], where: Mapping[str, object]) -> list[AnyRow]:
    """Return the matching rows, in key order."""
    columns = table.columns()
    found = select(db, table, columns, where).fetchall()
    return table.adapter().validate_python([dict(zip(columns, row, strict=True)) for row in found])


def apply(db: Connection, change: Change) -> None:
    """Carry out a change, inside the caller's transaction."""
    _drop(db, change.drops)
    for table, rows in change.by_table().items():
        schema = db.table(table.table).limit(0).to_arrow_table().schema
        batch = pa.Table.from_pylist(table.adapter().dump_python(rows), schema=schema)
        _delete_matching(db, table, batch.select(table.key))
        db.from_arrow(batch).insert_into(table.table)


def _drop(db: Connection, drops: Iterable[Drop]) -> None:
    """Delete with one statement for each table and set of columns, however many drops there are."""
    groups: dict[tuple[type[Row], tuple[str, ...]], list[dict[str, str]]] = defaultdict(list)
    for drop in drops:
        groups[drop.table, tuple(drop.where)].append(dict(drop.where))
    for (table, columns), values in groups.items():
        if columns:
            _delete_matching(db, table, pa.Table.from_pylist(values))
        else:
            db.execute(f"DELETE FROM {table.table}")


def _delete_matching(db: Connection, table: type[Row], unwanted: Any) -> None:
    same = (f"stored.{name} = unwanted.{name}" for name in quoted(table, unwanted.column_names))
    db.register("unwanted", unwanted)
    db.execute(f"DELETE FROM {table.table} AS stored USING unwanted WHERE {' AND '.join(same)}")
    db.unregister("unwanted")


def quoted(table: type[Row], columns: Collection[str]) -> list[str]:
    """Return some of a table's columns as SQL spells them."""
    if unknown := set(columns) - set(table.columns()):
        raise ValueError(f"{table.table} has no column {min(unknown)!r}")
    return [f'"{column}"' for column in columns]


def _is_many(value: object) -> bool:
    return isinstance(value, Collection) and not isinstance(value, str)
