"""Numbers, vectors and logic."""

import operator
from collections.abc import Callable

from dsl.primitives.argument_types import Numeric, T, U
from dsl.types import Vector

__all__ = [
    "add",
    "condition_if_else",
    "crement",
    "decrement",
    "divide",
    "double",
    "greater_than",
    "halve",
    "increment",
    "is_equal",
    "is_even",
    "is_positive",
    "logical_and",
    "logical_not",
    "logical_or",
    "multiply",
    "negate",
    "sign",
    "subtract",
    "to_horizontal_vec",
    "to_vertical_vec",
]


def add(a: Numeric, b: Numeric) -> Numeric:
    """Return a + b; vectors add by component, and a number is added to both components."""
    return _componentwise(operator.add, a, b)


def subtract(a: Numeric, b: Numeric) -> Numeric:
    """Return a - b, for numbers or vectors."""
    return _componentwise(operator.sub, a, b)


def multiply(a: Numeric, b: Numeric) -> Numeric:
    """Return a * b, for numbers or vectors."""
    return _componentwise(operator.mul, a, b)


def divide(a: Numeric, b: Numeric) -> Numeric:
    """Return a / b rounded down, for numbers or vectors."""
    return _componentwise(operator.floordiv, a, b)


def double(n: Numeric) -> Numeric:
    """Return twice a number or vector."""
    return multiply(n, 2)


def halve(n: Numeric) -> Numeric:
    """Return half a number or vector, rounded down."""
    return divide(n, 2)


def negate(n: Numeric) -> Numeric:
    """Return minus a number, or the opposite vector."""
    return multiply(n, -1)


def increment(x: Numeric) -> Numeric:
    """Return a number, or each component of a vector, plus 1."""
    return add(x, 1)


def decrement(x: Numeric) -> Numeric:
    """Return a number, or each component of a vector, minus 1."""
    return subtract(x, 1)


def crement(x: Numeric) -> Numeric:
    """Return a number, or each component of a vector, 1 further from zero; 0 stays 0."""
    return add(x, sign(x))


def sign(x: Numeric) -> Numeric:
    """Return -1, 0 or 1 for a number, or for each component of a vector."""
    return _componentwise(lambda a, b: (a > b) - (a < b), x, 0)


def to_vertical_vec(i: int) -> Vector:
    """Return the vector (i, 0), which points i rows down."""
    return (i, 0)


def to_horizontal_vec(j: int) -> Vector:
    """Return the vector (0, j), which points j columns right."""
    return (0, j)


def is_even(n: int) -> bool:
    """Return whether n is divisible by 2."""
    return n % 2 == 0


def is_positive(x: int) -> bool:
    """Return whether x > 0."""
    return x > 0


def is_equal(a: object, b: object) -> bool:
    """Return whether two values of any type are equal."""
    return a == b


def greater_than(a: int, b: int) -> bool:
    """Return whether a > b."""
    return a > b


def logical_not(a: bool) -> bool:
    """Return whether a is false."""
    return not a


def logical_and(a: bool, b: bool) -> bool:
    """Return whether both a and b hold."""
    return a and b


def logical_or(a: bool, b: bool) -> bool:
    """Return whether a or b holds."""
    return a or b


def condition_if_else(condition: bool, a: T, b: U) -> T | U:
    """Return a if the condition holds, else b."""
    return a if condition else b


def _componentwise(operation: Callable[[int, int], int], a: Numeric, b: Numeric) -> Numeric:
    if isinstance(a, int) and isinstance(b, int):
        return operation(a, b)
    left = (a, a) if isinstance(a, int) else a
    right = (b, b) if isinstance(b, int) else b
    return (operation(left[0], right[0]), operation(left[1], right[1]))
