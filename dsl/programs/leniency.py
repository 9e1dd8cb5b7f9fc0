"""Letting programs hand lists, sets and generators to a DSL that computes on immutable values."""

from collections import deque
from collections.abc import Callable, ItemsView, Iterator, KeysView, ValuesView
from functools import cache, wraps
from inspect import signature
from types import FunctionType, NoneType, UnionType
from typing import Any, TypeVar, get_args

from dsl.color import Color
from dsl.programs.values import is_cell, is_location
from dsl.types import Indices, Object

_IMMUTABLE = frozenset({int, bool, str, NoneType, Color, frozenset, FunctionType})
_MUTABLE = frozenset({list, set})
_SEQUENTIAL = (list, range, deque, Iterator, KeysView, ValuesView, ItemsView)


def lenient(function: Callable[..., Any]) -> Callable[..., Any]:
    """Return the DSL function, taking Python's mutable containers as well as the DSL's own."""

    @wraps(function)
    def call(*arguments: Any, **keywords: Any) -> Any:
        if all(map(_is_frozen, (*arguments, *keywords.values()))):
            return function(*arguments, **keywords)
        return function(
            *[_converted(value, function, position) for position, value in enumerate(arguments)],
            **{name: _converted(value, function, name) for name, value in keywords.items()},
        )

    return call


def _is_frozen(value: Any) -> bool:
    if type(value) is tuple:
        # The DSL passes big tuples about all the time: judge each by its two ends.
        return not value or (type(value[0]) not in _MUTABLE and type(value[-1]) not in _MUTABLE)
    return type(value) in _IMMUTABLE


def frozen(value: Any) -> Any:
    """Return the value with its lists and iterators as tuples, and its sets as frozensets."""
    if _is_frozen(value):
        return value
    if isinstance(value, set):
        return frozenset(value)
    return tuple(map(frozen, value)) if isinstance(value, (tuple, *_SEQUENTIAL)) else value


def _converted(value: Any, function: Callable[..., Any], parameter: int | str) -> Any:
    """Return an argument frozen: as a patch, if it lists cells or locations where one may stand."""
    if _is_frozen(value):
        return value
    if isinstance(value, _SEQUENTIAL) and parameter in _patch_parameters(function):
        value = list(value)
        if all(map(is_location, value)) or all(map(is_cell, value)):
            return frozenset(value)
    return frozen(value)


@cache
def _patch_parameters(function: Callable[..., Any]) -> frozenset[int | str]:
    """Return the positions and the names of the parameters that take a patch."""
    parameters = signature(function, eval_str=True).parameters.values()
    return frozenset(
        key
        for position, parameter in enumerate(parameters)
        if _admits_patch(parameter.annotation)
        for key in (position, parameter.name)
    )


def _admits_patch(annotation: Any) -> bool:
    if isinstance(annotation, TypeVar):
        return any(map(_admits_patch, annotation.__constraints__ or [annotation.__bound__]))
    choices = get_args(annotation) if isinstance(annotation, UnionType) else (annotation,)
    return Object in choices or Indices in choices
