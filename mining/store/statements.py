"""The SQL behind reading rows and applying changes. Values always travel as data, never as text.

Whole rows travel as JSON, which DuckDB and pydantic both convert without a Python object for each
cell of a grid.
"""

import json
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

from duckdb import DuckDBPyConnection as Connection

from mining.store.table import AnyRow, Change, Drop, Row


def select(
    db: Connection, table: type[Row], columns: Sequence[str], where: Mapping[str, object]
) -> list[tuple[Any, ...]]:
    """Return some columns of the matching rows, in key order."""
    return _query(db, table, ", ".join(quoted(table, columns)), where)


def read(db: Connection, table: type[AnyRow], where: Mapping[str, object]) -> list[AnyRow]:
    """Return the matching rows, in key order."""
    columns = ", ".join(quoted(table, table.columns()))
    found = _query(db, table, f"to_json(struct_pack({columns}))", where)
    return table.adapter().validate_json(f"[{','.join(row for (row,) in found)}]") if found else []


def apply(db: Connection, change: Change) -> None:
    """Carry out a change, inside the caller's transaction."""
    _drop(db, change.drops)
    for table, rows in change.by_table().items():
        _delete_matching(db, table, [{key: getattr(row, key) for key in table.key} for row in rows])
        incoming = _incoming(db, table, table.columns())
        db.execute(
            f"INSERT INTO {table.table} BY NAME {incoming}",
            [table.adapter().dump_json(rows).decode()],
        )


def quoted(table: type[Row], columns: Collection[str]) -> list[str]:
    """Return some of a table's columns as SQL spells them."""
    if unknown := set(columns) - set(table.columns()):
        raise ValueError(f"{table.table} has no column {min(unknown)!r}")
    return [f'"{column}"' for column in columns]


def _query(
    db: Connection, table: type[Row], selected: str, where: Mapping[str, object]
) -> list[tuple[Any, ...]]:
    tests = [
        f"{name} IN (SELECT unnest(?))" if _is_many(value) else f"{name} IS NOT DISTINCT FROM ?"
        for name, value in zip(quoted(table, where), where.values(), strict=True)
    ]
    if any(_is_many(value) and not value for value in where.values()):
        return []
    return db.execute(
        f"SELECT {selected} FROM {table.table} "
        f"WHERE {' AND '.join(tests) or 'true'} ORDER BY {', '.join(quoted(table, table.key))}",
        [list(value) if _is_many(value) else value for value in where.values()],  # type: ignore[call-overload]
    ).fetchall()


def _drop(db: Connection, drops: Iterable[Drop]) -> None:
    """Delete with one statement for each table and set of columns, however many drops there are."""
    groups: dict[tuple[type[Row], tuple[str, ...]], list[dict[str, str]]] = defaultdict(list)
    for drop in drops:
        groups[drop.table, tuple(drop.where)].append(dict(drop.where))
    for (table, columns), values in groups.items():
        if columns:
            _delete_matching(db, table, values)
        else:
            db.execute(f"DELETE FROM {table.table}")


def _delete_matching(
    db: Connection, table: type[Row], unwanted: Sequence[Mapping[str, object]]
) -> None:
    same = " AND ".join(f"stored.{name} = unwanted.{name}" for name in quoted(table, unwanted[0]))
    incoming = _incoming(db, table, unwanted[0])
    db.execute(
        f"DELETE FROM {table.table} AS stored USING ({incoming}) AS unwanted WHERE {same}",
        [json.dumps(unwanted)],
    )


def _incoming(db: Connection, table: type[Row], columns: Iterable[str]) -> str:
    """Return a query for the records in its parameter: a JSON list, with some of the columns."""
    relation = db.table(table.table)
    types = dict(zip(relation.columns, map(str, relation.types), strict=True))
    structure = json.dumps([{column: types[column] for column in columns}])
    return f"SELECT record.* FROM (SELECT unnest(from_json_strict(?, '{structure}')) AS record)"


def _is_many(value: object) -> bool:
    return isinstance(value, Collection) and not isinstance(value, str)
