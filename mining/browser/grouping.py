"""Rows, gathered by one of their columns."""

from collections import defaultdict
from collections.abc import Iterable

from mining.store.table import AnyRow


def grouped(column: str, rows: Iterable[AnyRow]) -> defaultdict[str, list[AnyRow]]:
    """Return the rows that have each value of a column. Any other value has none."""
    groups = defaultdict(list)
    for row in rows:
        groups[getattr(row, column)].append(row)
    return groups
