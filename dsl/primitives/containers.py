"""Building and combining tuples and sets."""

from collections.abc import Collection
from itertools import chain, product
from typing import Any, cast

from dsl.primitives.argument_types import AnyColor, Container, SameContainer, T, U, like, plain
from dsl.primitives.ordering import ordered
from dsl.types import Cell, Location, Vector

__all__ = [
    "as_generic_tuple",
    "as_tuple",
    "cartesian_product",
    "contains",
    "difference",
    "flatten",
    "initset",
    "insert",
    "intersection",
    "interval",
    "make_cell",
    "pairwise",
    "remove",
    "remove_duplicates",
    "repeat",
    "size",
    "to_tuple",
    "union",
]


def size(container: Container) -> int:
    """Return the number of elements: cells of an object, rows of a grid."""
    return len(container)


def contains(value: object, container: Container) -> bool:
    """Return whether the value is in the container."""
    return value in container


def union(a: SameContainer, b: Container) -> SameContainer:
    """Return the elements of a, then those of b, in a container of a's type."""
    return cast(SameContainer, _flatten_like(a, (a, b)))


def intersection(a: SameContainer, b: Container) -> SameContainer:
    """Return the elements of a that are also in b."""
    if isinstance(a, frozenset) and isinstance(b, frozenset):
        return cast(SameContainer, a & b)
    return cast(SameContainer, like(a, (element for element in a if element in b)))


def difference(a: SameContainer, b: Container) -> SameContainer:
    """Return the elements of a that are not in b."""
    if isinstance(a, frozenset) and isinstance(b, frozenset):
        return cast(SameContainer, a - b)
    return cast(SameContainer, like(a, (element for element in a if element not in b)))


def initset(value: T) -> frozenset[T]:
    """Return the set that holds only this value."""
    return frozenset({value})


def insert(value: object, container: SameContainer) -> SameContainer:
    """Return the container with the value added."""
    return union(container, (value,))


def remove(value: object, container: SameContainer) -> SameContainer:
    """Return the container without any element equal to the value."""
    return difference(container, (value,))


def remove_duplicates(tup: Collection[T]) -> tuple[T, ...]:
    """Return a tuple with only the first of each repeated element (of a grid: each row)."""
    return tuple(dict.fromkeys(ordered(tup)))


def flatten(containers: Collection[Container]) -> Any:
    """Return all inner elements in one container of the outer type: objects merge into one."""
    return _flatten_like(containers, containers)


def repeat(item: T, times: int) -> tuple[T, ...]:
    """Return a tuple holding the item that many times."""
    return (item,) * times


def interval(start: int, stop: int, step: int) -> tuple[int, ...]:
    """Return the numbers from start up to, but not including, stop."""
    return tuple(range(start, stop, step))


def to_tuple(container: Collection[T]) -> tuple[T, ...]:
    """Return the elements as a tuple; those of a set ascend."""
    return tuple(ordered(container))


def as_tuple(a: int, b: int) -> Vector:
    """Return the vector or location (a, b)."""
    return (a, b)


def as_generic_tuple(a: T, b: U) -> tuple[T, U]:
    """Return the pair (a, b), for values of any type."""
    return (a, b)


def make_cell(color: AnyColor, location: Location) -> Cell:
    """Return the cell (color, location), an element of an object."""
    return (plain(color), location)


def cartesian_product(a: Collection[T], b: Collection[U]) -> frozenset[tuple[T, U]]:
    """Return the set of all pairs of an element of a and an element of b."""
    return frozenset(product(a, b))


def pairwise(a: Collection[T], b: Collection[U]) -> tuple[tuple[T, U], ...]:
    """Return the elements of a and b paired by position, as far as the shorter goes."""
    return tuple(zip(ordered(a), ordered(b), strict=False))


def _flatten_like(model: object, containers: Collection[Container]) -> Any:
    """Return all inner elements in a container of the model's type."""
    order_matters = not isinstance(model, frozenset | set)
    return like(
        model, chain.from_iterable(map(ordered, containers) if order_matters else containers)
    )
