"""What each primitive does with colors, as a type that `color_flow` can unify.

A signature is a nested tuple that starts with its kind. A string in it is a type variable, and
`None` is anything at all. Most signatures are read from the function's annotations; the table
below states those that pass values through functions or tuples, where annotations are too loose.
"""

from collections.abc import Collection
from functools import cache
from typing import Any, TypeAlias, TypeVar, get_args, get_origin, get_type_hints

from dsl import primitives
from dsl.primitives.argument_types import AnyColor
from dsl.types import Cell

Signature: TypeAlias = tuple[Any, ...] | str | None

COLOR = ("color",)
NUMBER = ("number",)
FUNCTION = "function"
CONTAINER = "container"


def _function(*parameters_and_result: Signature) -> Signature:
    return (FUNCTION, *parameters_and_result)


def _pair(first: Signature, last: Signature) -> Signature:
    """Every container is known by its two ends, so a cell and a set of colors are one kind."""
    return (CONTAINER, first, last)


def _many(element: Signature) -> Signature:
    return _pair(element, element)


_AS, _BS, _CS = _many("a"), _many("b"), _many("c")
_ON_A, _A_TO_B, _AB_TO_C = _function("a", None), _function("a", "b"), _function("a", "b", "c")

_GENERIC = {
    name: signature
    for names, signature in {
        "is_equal greater_than": _function("a", "a", None),
        "condition_if_else": _function(None, "a", "a", "a"),
        "as_tuple": _function("a", "b", _pair("a", "b")),
        "get_first": _function(_pair("a", None), "a"),
        "get_last": _function(_pair(None, "a"), "a"),
        "get_other": _function(_AS, "a", "a"),
        "contains": _function("a", _AS, None),
        "insert remove": _function("a", _AS, _AS),
        "union intersection difference": _function("a", "a", "a"),
        "flatten": _function(_many("a"), "a"),
        "maximum minimum": _function(_AS, "a"),
        "valmax valmin": _function(_AS, _A_TO_B, "b"),
        "argmax argmin extract_first_matching": _function(_AS, _ON_A, "a"),
        "sort keep_if_condition": _function(_AS, _ON_A, _AS),
        "keep_if_condition_and_flatten": _function(_AS, _ON_A, "a"),
        "compose": _function(_function("b", "c"), _A_TO_B, _function("a", "c")),
        "chain": _function(_function("c", "d"), _function("b", "c"), _A_TO_B, _function("a", "d")),
        "equals": _function(_A_TO_B, "b", _ON_A),
        "fix_first_argument": _function(_AB_TO_C, "a", _function("b", "c")),
        "fix_last_argument": _function(_AB_TO_C, "b", _function("a", "c")),
        "power": _function("a", None, "a"),
        "combine_two_function_results": _function(
            _AB_TO_C, _function("x", "a"), _function("x", "b"), _function("x", "c")
        ),
        "transform": _function(_A_TO_B, _AS, _BS),
        "transform_and_flatten": _function(_A_TO_B, _AS, "b"),
        "apply_each_function": _function(_many(_A_TO_B), "a", _BS),
        "transform_both apply_function_on_cartesian_product": _function(_AB_TO_C, _AS, _BS, _CS),
        "transform_both_and_flatten": _function(_AB_TO_C, _AS, _BS, "c"),
        "color_at_location": _function(None, None, COLOR),
    }.items()
    for name in names.split()
}


@cache
def signature_of(name: str) -> Signature:
    """Return the signature of the primitive with this name, or None if there is none."""
    if name in _GENERIC or name not in primitives.NAMES:
        return _GENERIC.get(name)
    hints = get_type_hints(getattr(primitives, name), include_extras=True)
    return _function(*map(_from_annotation, hints.values()))


def _from_annotation(annotation: object) -> Signature:
    if annotation == AnyColor:
        return COLOR
    if annotation is int:
        return NUMBER
    if isinstance(annotation, TypeVar):
        return annotation.__name__
    if annotation == Cell:
        return _pair(COLOR, _many(NUMBER))
    if get_origin(annotation) in (tuple, frozenset, Collection):
        parts = [_from_annotation(part) for part in get_args(annotation) if part is not ...]
        return _pair(parts[0], parts[-1])
    return None
