"""Taking many things a few at a time, or a kind at a time."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import TypeVar

from dsl.errors import ArcmineError

Item = TypeVar("Item")

BATCH = 200
"""Tasks read from the store at a time. Between readings, a writer may have it."""


def batches(items: Iterable[Item], size: int = BATCH) -> Iterator[list[Item]]:
    """Yield lists of up to `size` items."""
    iterator = iter(items)
    while batch := list(islice(iterator, size)):
        yield batch


def limited(items: Sequence[Item], limit: int | None) -> Sequence[Item]:
    """Return the first `limit` items, or all."""
    if limit is not None and limit < 1:
        raise ArcmineError(f"the limit should be at least 1, not {limit}")
    return items[:limit]


def grouped(field: str, records: Iterable[Item]) -> defaultdict[str, list[Item]]:
    """Return the records that have each value of a field. Any other value has none."""
    groups = defaultdict(list)
    for record in records:
        groups[getattr(record, field)].append(record)
    return groups
