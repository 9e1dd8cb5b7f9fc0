"""The one order in which elements are taken from a set, whatever the hash seed.

Numbers ascend, tuples compare element by element, and sets compare as their sorted tuples.
`order_key` is the definition; `ordered` skips it when Python's own comparison must agree.
"""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from contextlib import suppress
from itertools import chain
from types import FunctionType
from typing import Any

from dsl.color import Color
from dsl.primitives.argument_types import T

_NOTHING, _NUMBER, _TEXT, _CONTAINER, _FUNCTION, _OTHER = range(6)
_INTEGERS = frozenset({int, bool, Color})
_INTEGERS_AND_TUPLES = _INTEGERS | {tuple}


def ordered(container: Iterable[T]) -> Sequence[T]:
    """Return a set's elements in ascending order, and any other container's as they stand."""
    if not isinstance(container, frozenset | set):
        return container if isinstance(container, tuple | list) else tuple(container)
    values: list[Any] = list(container)
    if len(values) < 2:
        return values
    with suppress(TypeError):  # A number met a tuple: only `order_key` ranks those.
        if _are_plain(values):
            return sorted(values)
        if set(map(type, values)) == {frozenset} and _are_plain([*chain.from_iterable(values)]):
            return sorted(values, key=sorted)
    return sorted(values, key=order_key)


def by_count(values: Iterable[T], pick: Callable[[Iterable[int]], int]) -> T:
    """Return the smallest of the values whose count is the one that `pick` (min or max) chooses."""
    counts = Counter(values)
    wanted = pick(counts.values())
    return ordered({value for value, count in counts.items() if count == wanted})[0]


def order_key(value: object, inside: tuple[int, ...] = ()) -> tuple[Any, ...]:
    """Return a sort key under which any two values compare.

    `inside` holds the ids of the functions being described, so that a recursive one ends.
    """
    if value is None:
        return (_NOTHING,)
    if isinstance(value, int | float):
        return (_NUMBER, value)
    if isinstance(value, str):
        return (_TEXT, value)
    if isinstance(value, frozenset | set):
        return (_CONTAINER, sorted(order_key(member, inside) for member in value), True)
    if isinstance(value, Collection):
        members = value.items() if isinstance(value, dict) else value
        return (_CONTAINER, [order_key(member, inside) for member in members], False)
    if isinstance(value, FunctionType) and id(value) not in inside:
        captured = order_key(_captured(value), (*inside, id(value)))
        # Not `__qualname__`: inside a comprehension it differs between Python versions.
        return (_FUNCTION, value.__name__, value.__module__ or "", _place(value), captured)
    return (_OTHER, getattr(value, "__qualname__", type(value).__qualname__))


def _are_plain(values: list[Any]) -> bool:
    """Return whether there are only integers and tuples, at any depth.

    Sets are the danger: Python compares them by inclusion, and raises no error.
    """
    while not (kinds := set(map(type, values))) <= _INTEGERS:
        if not kinds <= _INTEGERS_AND_TUPLES:
            return False
        tuples = values if len(kinds) == 1 else [v for v in values if type(v) is tuple]
        values = [*chain.from_iterable(tuples)]
    return True


def _place(function: FunctionType) -> tuple[int, int]:
    """Return the line and column where a function's text ends, which tells lambdas apart."""
    positions = function.__code__.co_positions()
    return max((line or 0, column or 0) for _, line, _, column in positions)


def _captured(function: FunctionType) -> list[object]:
    """Return the values that tell apart functions made from the same text."""
    values: list[object] = [function.__defaults__, function.__kwdefaults__]
    for cell in function.__closure__ or ():
        with suppress(ValueError):  # The variable has not been assigned yet.
            values.append(cell.cell_contents)
    return values
