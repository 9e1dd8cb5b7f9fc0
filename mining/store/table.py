"""How a table is declared in Python, and how changes to tables are described."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, fields
from functools import cache
from typing import Any, ClassVar, TypeVar

from pydantic import ConfigDict, TypeAdapter

TABLES: dict[str, type["Row"]] = {}
"""Every kind of row, by the name of its table."""


@dataclass(frozen=True)
class Row:
    """A row of a table, with one field per column. Writing it replaces the row with its key."""

    table: ClassVar[str]
    key: ClassVar[tuple[str, ...]]

    def __init_subclass__(cls, table: str, key: tuple[str, ...]) -> None:
        cls.table, cls.key = table, key
        TABLES[table] = cls

    @classmethod
    @cache
    def columns(cls) -> tuple[str, ...]:
        """Return the names of the table's columns."""
        return tuple(
            column.name for column in sorted(fields(cls), key=lambda one: one.kw_only is True)
        )

    @classmethod
    @cache
    def adapter(cls) -> TypeAdapter[list[Any]]:
        """Return the converter between lists of these rows and plain data."""
        config = ConfigDict(ser_json_inf_nan="constants")
        return TypeAdapter(list[cls], config=config)  # type: ignore[valid-type]


AnyRow = TypeVar("AnyRow", bound=Row)


@dataclass(frozen=True)
class Drop:
    """The rows of a table whose columns hold the given values. With none given, all its rows."""

    table: type[Row]
    where: Mapping[str, str] = field(default_factory=dict)

    def covers(self, row: Row) -> bool:
        """Return whether this is one of the rows."""
        return type(row) is self.table and self.where.items() <= vars(row).items()


@dataclass(frozen=True)
class Change:
    """Rows to drop and then rows to write, all or none. Applying it twice does no harm."""

    rows: tuple[Row, ...] = ()
    drops: tuple[Drop, ...] = ()

    def __add__(self, later: "Change") -> "Change":
        """Return the one change that does this and then `later`."""
        kept = (row for row in self.rows if not any(drop.covers(row) for drop in later.drops))
        return Change((*kept, *later.rows), self.drops + later.drops)

    def __bool__(self) -> bool:
        return bool(self.rows or self.drops)

    def by_table(self) -> dict[type[Row], list[Row]]:
        """Return the rows of each table. Of rows with the same key, the last stands."""
        tables: dict[type[Row], dict[tuple[object, ...], Row]] = {}
        for row in self.rows:
            key = tuple(getattr(row, column) for column in row.key)
            tables.setdefault(type(row), {})[key] = row
        return {table: list(rows.values()) for table, rows in tables.items()}

    def applied_to(self, table: type[AnyRow], rows: Iterable[AnyRow]) -> list[AnyRow]:
        """Return what this change would make of a table that held just these rows."""
        after = (Change(tuple(rows)) + self).by_table().get(table, [])
        return [row for row in after if isinstance(row, table)]


def merged(changes: Iterable[Change]) -> Iterator[Change]:
    """Yield as few changes as have the same effect.

    A merged change drops before it writes, so a change starts a new one if it might drop a row
    that was written earlier in this one.
    """
    rows: list[Row] = []
    drops: list[Drop] = []
    tasks: set[str | None] = {None}
    for change in changes:
        if any(drop.where.get("task_id") in tasks for drop in change.drops):
            yield Change(tuple(rows), tuple(drops))
            rows, drops, tasks = [], [], {None}
        rows += change.rows
        drops += change.drops
        tasks.update(getattr(row, "task_id", None) for row in change.rows)
    yield Change(tuple(rows), tuple(drops))
