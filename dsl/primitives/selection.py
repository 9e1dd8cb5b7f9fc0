"""Picking from tuples and sets (a set is read in ascending order)."""

from collections.abc import Collection
from typing import Any, cast

from dsl.primitives.argument_types import Container, Function, SameContainer, T, like
from dsl.primitives.containers import flatten, remove
from dsl.primitives.ordering import by_count, ordered

__all__ = [
    "argmax",
    "argmin",
    "extract_first_matching",
    "get_first",
    "get_last",
    "get_other",
    "keep_if_condition",
    "keep_if_condition_and_flatten",
    "least_common",
    "maximum",
    "minimum",
    "most_common",
    "size_filter",
    "sort",
    "valmax",
    "valmin",
]


def get_first(container: Collection[T]) -> T:
    """Return the first element of a tuple, or the smallest of a set."""
    return ordered(container)[0]


def get_last(container: Collection[T]) -> T:
    """Return the last element of a tuple, or the largest of a set."""
    return ordered(container)[-1]


def get_other(container: Collection[T], value: object) -> T:
    """Return the first element that differs from the value."""
    return get_first(remove(value, container))


def maximum(container: Collection[int]) -> int:
    """Return the largest number, or 0 if there is none."""
    return max(ordered(container), default=0)


def minimum(container: Collection[int]) -> int:
    """Return the smallest number, or 0 if there is none."""
    return min(ordered(container), default=0)


def valmax(container: Container, compfunc: Function) -> int:
    """Return the highest value of compfunc over the elements, or 0 if there are none."""
    return maximum([compfunc(element) for element in ordered(container)])


def valmin(container: Container, compfunc: Function) -> int:
    """Return the lowest value of compfunc over the elements, or 0 if there are none."""
    return minimum([compfunc(element) for element in ordered(container)])


def argmax(container: Collection[T], compfunc: Function) -> T:
    """Return the element for which compfunc is highest; the earliest wins a tie."""
    return max(ordered(container), key=compfunc)


def argmin(container: Collection[T], compfunc: Function) -> T:
    """Return the element for which compfunc is lowest; the earliest wins a tie."""
    return min(ordered(container), key=compfunc)


def most_common(container: Collection[T]) -> T:
    """Return the element that occurs most often; the smallest wins a tie."""
    return by_count(container, max)


def least_common(container: Collection[T]) -> T:
    """Return the element that occurs least often; the smallest wins a tie."""
    return by_count(container, min)


def sort(container: Collection[T], compfunc: Function) -> tuple[T, ...]:
    """Return the elements as a tuple, by ascending compfunc; ties keep their order."""
    return tuple(sorted(ordered(container), key=compfunc))


def keep_if_condition(container: SameContainer, condition: Function) -> SameContainer:
    """Return the elements for which the condition holds."""
    return cast(SameContainer, like(container, filter(condition, container)))


def keep_if_condition_and_flatten(container: Collection[Container], condition: Function) -> Any:
    """Return the inner containers for which the condition holds, merged into one."""
    return flatten(keep_if_condition(container, condition))


def extract_first_matching(container: Collection[T], condition: Function) -> T:
    """Return the first element for which the condition holds; there must be one."""
    for element in ordered(container):
        if condition(element):
            return element
    raise ValueError("no element meets the condition")


def size_filter(container: Collection[SameContainer], size: int) -> frozenset[SameContainer]:
    """Return the set of the objects, or other containers, that have exactly this many elements."""
    return frozenset(item for item in container if len(item) == size)
