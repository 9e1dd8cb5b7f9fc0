"""Batching, limiting and grouping records."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

from more_itertools import chunked

from dsl.errors import ArcmineError

Item = TypeVar("Item")

BATCH = 200
"""Tasks read from the store at a time. Between readings, a writer may have it."""


def batches(items: Iterable[Item], size: int = BATCH) -> Iterator[list[Item]]:
    """Yield lists of up to `size` items."""
    return chunked(items, size)


def limited(items: Sequence[Item], limit: int | None) -> Sequence[Item]:
    """Return the first `limit` items, or all."""
    if limit is not None and limit < 1:
        raise ArcmineError(f"the limit should be at least 1, not {limit}")
    return items[:limit]


def grouped(field: str, records: Iterable[Item]) -> defaultdict[object, list[Item]]:
    """Return the records that have each value of a field. Any other value has none."""
    groups = defaultdict(list)
    for record in records:
        groups[getattr(record, field)].append(record)
    return groups
