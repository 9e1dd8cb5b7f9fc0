"""The types of the DSL's values: of a value at run time, and of an expression by inference."""

import ast
from collections.abc import Mapping
from enum import StrEnum
from functools import cache
from typing import Any

from dsl.color import Color
from dsl.constants import CONSTANTS
from dsl.ir.nodes import Call, Constant, Name, Node, Syntax
from dsl.spelling import Speller
from dsl.vocabulary import functions


class Type(StrEnum):
    """What an expression gives. A patch is an object or a set of locations."""

    GRID = "grid"
    GRIDS = "grids"
    PATCH = "patch"
    PATCHES = "patches"
    COLOR = "color"
    NUMBER = "number"
    VECTOR = "vector"
    TRUTH = "truth"


_LISTS = {Type.GRID: Type.GRIDS, Type.PATCH: Type.PATCHES}
_MEMBERS = {many: one for one, many in _LISTS.items()}
_SPELLED = {
    **dict.fromkeys(("Object", "Indices", "Patch"), Type.PATCH),
    **dict.fromkeys(("Location", "Vector"), Type.VECTOR),
    "Objects": Type.PATCHES,
    "Grid": Type.GRID,
    "Color": Type.COLOR,
    "int": Type.NUMBER,
    "bool": Type.TRUTH,
}


def type_of_value(value: Any) -> Type | None:
    """Return a value's type, judging a container by its first member."""
    if isinstance(value, int):
        return {Color: Type.COLOR, bool: Type.TRUTH}.get(type(value), Type.NUMBER)
    if not isinstance(value, tuple | list | frozenset | set):
        return None
    first = next(iter(value), None)
    if isinstance(first, frozenset | set):
        return Type.PATCHES
    if isinstance(first, int):
        return Type.VECTOR if isinstance(value, tuple) and len(value) == 2 else None
    if not isinstance(first, tuple) or not first:
        return None
    if isinstance(value, frozenset | set):
        return Type.PATCH
    if isinstance(first[-1], int):
        return Type.GRID
    return Type.GRIDS if isinstance(first[0], tuple) else None


def type_of(node: Node, variables: Mapping[str, Type | None]) -> Type | None:
    """Return an expression's type, or `None` where the DSL's signatures leave it open."""
    match node:
        case Name(name):
            return variables[name] if name in variables else type_of_value(CONSTANTS.get(name))
        case Constant(value):
            return type_of_value(value)
        case Syntax(ast.Compare) | Syntax(ast.UnaryOp, (ast.Not, _)):
            return Type.TRUTH
        case Syntax(ast.Tuple, (parts, _)):
            numbers = [type_of(part, variables) for part in parts] == [Type.NUMBER] * 2
            return Type.VECTOR if numbers else None
        case Syntax(ast.BinOp, (left, _, right)):
            return _only({type_of(left, variables), type_of(right, variables)})
        case Syntax(ast.Subscript, (items, Constant() | Syntax(ast.UnaryOp), _)):
            return _member(type_of(items, variables))
        case Syntax(ast.ListComp | ast.GeneratorExp, (element, (loop,))):
            own = dict.fromkeys(loop["target"].binds, _member(type_of(loop["iter"], variables)))
            one = type_of(element, {**variables, **own})
            return one and _LISTS.get(one)
        case Call(Name(name), arguments) if name in functions() and name not in variables:
            return _result(name, [type_of(argument, variables) for argument in arguments])
    return None


def _result(function: str, arguments: list[Type | None]) -> Type | None:
    """Return what a call gives. A generic function gives what it is given, or a member of that."""
    spelled, first = _spelled_result(function), next(iter(arguments), None)
    match spelled:
        case "Numeric":
            return _only(set(arguments))
        case "Container" | "frozenset[Container]":
            return next((one for one in arguments if one in _MEMBERS), first)
        case "T":
            return _member(first)
        case "Piece" | "Element" | "Place":
            return _member(first) or first
    return _spelled_type(spelled)


def _spelled_type(spelled: str) -> Type | None:
    container, _, inside = spelled.partition("[")
    if container in ("tuple", "frozenset"):
        one = _spelled_type(inside.partition(",")[0].removesuffix("]"))
        return one and _LISTS.get(one)
    return _only({_SPELLED.get(option) for option in spelled.split(" | ")})


@cache
def _spelled_result(function: str) -> str:
    return Speller().signature(functions()[function]).rpartition(" -> ")[2]


def _member(many: Type | None) -> Type | None:
    return many and _MEMBERS.get(many)


def _only(types: set[Type | None]) -> Type | None:
    return next(iter(types)) if len(types) == 1 else None
