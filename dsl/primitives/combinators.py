"""Functions that make or apply functions."""

from collections.abc import Collection
from itertools import product, starmap
from typing import Any

from dsl.primitives.argument_types import Container, Function, T, like
from dsl.primitives.containers import flatten, pairwise

__all__ = [
    "apply_each_function",
    "apply_function_on_cartesian_product",
    "chain",
    "combine_two_function_results",
    "compose",
    "equals",
    "fix_first_argument",
    "fix_last_argument",
    "identity",
    "power",
    "transform",
    "transform_and_flatten",
    "transform_both",
    "transform_both_and_flatten",
]


def identity(x: T) -> T:
    """Return x unchanged."""
    return x


def compose(outer: Function, inner: Function) -> Function:
    """Return the function x -> outer(inner(x))."""
    return lambda x: outer(inner(x))


def chain(h: Function, g: Function, f: Function) -> Function:
    """Return the function x -> h(g(f(x)))."""
    return lambda x: h(g(f(x)))


def equals(function: Function, target: object) -> Function:
    """Return the condition x -> function(x) == target."""
    return lambda x: function(x) == target


def fix_first_argument(function: Function, fixed_arg: object) -> Function:
    """Return the function (...) -> function(fixed_arg, ...)."""
    return lambda *rest: function(fixed_arg, *rest)


def fix_last_argument(function: Function, fixed_arg: object) -> Function:
    """Return the function (...) -> function(..., fixed_arg)."""
    return lambda *rest: function(*rest, fixed_arg)


def power(function: Function, n: int) -> Function:
    """Return the function that applies this one n times over."""

    def repeated(x: Any) -> Any:
        for _ in range(n):
            x = function(x)
        return x

    return function if n == 1 else repeated


def combine_two_function_results(outer: Function, f1: Function, f2: Function) -> Function:
    """Return the function x -> outer(f1(x), f2(x))."""
    return lambda x: outer(f1(x), f2(x))


def transform(function: Function, container: Container) -> Any:
    """Return function(x) for each element x, in a container of the same type."""
    return like(container, [function(element) for element in container])


def transform_and_flatten(function: Function, container: Container) -> Any:
    """Return the containers function(x), for each element x, merged into one."""
    return flatten(transform(function, container))


def transform_both(function: Function, a: Container, b: Container) -> tuple[Any, ...]:
    """Return the tuple of function(x, y), for x of a and y of b paired by position."""
    return tuple(starmap(function, pairwise(a, b)))


def transform_both_and_flatten(function: Function, a: Container, b: Container) -> tuple[Any, ...]:
    """Return the containers function(x, y), for x and y paired by position, as one tuple."""
    return tuple(flatten(transform_both(function, a, b)))


def apply_each_function(functions: Collection[Function], value: object) -> Any:
    """Return f(value) for each function f, in a container of the same type."""
    return like(functions, [function(value) for function in functions])


def apply_function_on_cartesian_product(
    function: Function, a: Container, b: Container
) -> frozenset[Any]:
    """Return the set of function(x, y) for every x of a and every y of b."""
    return frozenset(starmap(function, product(a, b)))
