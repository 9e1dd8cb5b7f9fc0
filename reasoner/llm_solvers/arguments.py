"""A pattern's arguments, from the text that a model gave for them."""

import ast
import inspect
import re
from collections.abc import Mapping
from functools import cache
from typing import Any

from pydantic import TypeAdapter, ValidationError

from dsl.color import Color, as_color
from dsl.constants import CONSTANTS
from dsl.patterns.catalog import PATTERNS
from dsl.types import MAX_SIDE
from reasoner.detection.record import Arguments
from reasoner.llm_solvers.replies import UnusableReply

_COLOR_PARAMETER = re.compile(r"(.*_)?colors?|background")


def read_arguments(pattern: str, given: Mapping[str, object]) -> Arguments:
    """Return the arguments in the order of the signature, typed as it asks, less any defaults."""
    parameters = PATTERNS[pattern].parameters
    if unknown := given.keys() - {parameter.name for parameter in parameters}:
        raise UnusableReply(f"{pattern} has no parameter {min(unknown)[:40]!r}")
    values = [
        (one, _value(pattern, one.name, given[one.name])) for one in parameters if one.name in given
    ]
    return tuple((one.name, value) for one, value in values if value != one.default)


def _value(pattern: str, name: str, given: object) -> object:
    text = str(given).strip()
    for reading in (_parsed(text), text.strip("\"'").lower()):
        try:
            _type_of(pattern, name).validate_python(reading, strict=True)
        except ValidationError:
            continue
        return _named(reading) if _COLOR_PARAMETER.fullmatch(name) else reading
    raise UnusableReply(f"{name} of {pattern} cannot be {text[:40]!r}")


@cache
def _type_of(pattern: str, name: str) -> TypeAdapter[Any]:
    return TypeAdapter(inspect.signature(PATTERNS[pattern].operator).parameters[name].annotation)


def _parsed(text: str) -> object:
    try:
        return _literal(ast.parse(text[:2000], mode="eval").body)
    except (SyntaxError, ValueError, TypeError, RecursionError, MemoryError):
        return text


def _literal(node: ast.expr) -> object:
    """Return the value of a literal, in which constants and colors may go by name in any case."""
    match node:
        case ast.Tuple(parts) | ast.List(parts):
            return tuple(map(_literal, parts))
        case ast.Name(word) | ast.Constant(str(word)) if word.upper() in Color.__members__:
            return Color[word.upper()]
        case ast.Name(word):
            spelled = {"true": True, "false": False, "null": None}
            return spelled.get(word, CONSTANTS.get(word, word))
    value = ast.literal_eval(node)
    if isinstance(value, int) and abs(value) > MAX_SIDE:
        raise ValueError("no pattern takes so large a number")
    return value


def _named(value: object) -> object:
    if isinstance(value, tuple):
        return tuple(map(_named, value))
    return as_color(value) if type(value) is int else value
