"""Expressions: nested DSL calls over the input `I`, as source text."""

import ast
import re
from collections.abc import Iterable
from typing import Any

from dsl.programs import Program
from dsl.types import Grid

NAME = re.compile(r"\b[A-Za-z_]\w*\b(?![=(])")


def substitute(template: str, **values: str) -> str:
    """Return the template with each of these variables replaced by its expression."""
    return NAME.sub(lambda match: values.get(match[0], match[0]), template)


def evaluate(expression: str, grids: Iterable[Grid]) -> tuple[Any, ...]:
    """Return the expression's value with each grid as `I`. A failure is a `ProgramError`."""
    program = Program(f"def solver_virtual(I):\n    return {expression}\n")
    return tuple(program.call(program.entry, grid) for grid in grids)


def as_function(template: str, parameter: str) -> str:
    """Return the template as a function of one of its variables, built from the DSL's combinators.

    For `box(x)` that is `box`, and for `size(crop(x, y))` it is
    `compose(size, fix_last_argument(crop, y))`.
    """
    return _abstracted(ast.parse(template, mode="eval").body, parameter)


def _mentions(node: ast.AST, parameter: str) -> bool:
    return any(isinstance(part, ast.Name) and part.id == parameter for part in ast.walk(node))


def _abstracted(node: ast.expr, parameter: str) -> str:
    if not isinstance(node, ast.Call):
        return "identity"
    function, arguments = ast.unparse(node.func), list(node.args)
    while not _mentions(arguments[-1], parameter):
        function = f"fix_last_argument({function}, {ast.unparse(arguments.pop())})"
    while not _mentions(arguments[0], parameter):
        function = f"fix_first_argument({function}, {ast.unparse(arguments.pop(0))})"
    inner = [_abstracted(argument, parameter) for argument in arguments]
    if len(inner) == 2:
        return f"combine_two_function_results({function}, {inner[0]}, {inner[1]})"
    (only,) = inner
    return function if only == "identity" else f"compose({function}, {only})"
