"""Taking many things a few at a time, or a kind at a time."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TypeVar

Item = TypeVar("Item")

BATCH = 200
"""Tasks read from the store at a time. Between readings, a writer may have it."""


def batches(items: Iterable[Item], size: int = BATCH) -> Iterator[list[Item]]:
    """Yield lists of up to `size` items."""
    iterator = iter(items)
    while batch := list(islice(iterator, size)):
        yield batch


def grouped(field: str, records: Iterable[Item]) -> defaultdict[str, list[Item]]:
    """Return the records that have each value of a field. Any other value has none."""
    groups = defaultdict(list)
    for record in records:
        groups[getattr(record, field)].append(record)
    return groups
