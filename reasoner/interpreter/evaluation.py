"""Evaluating the search's own expressions, which need no meter."""

import ast
from collections.abc import Callable, Iterable
from functools import lru_cache
from types import CodeType
from typing import Any

from dsl import ir
from dsl.programs.compiler import code_of
from dsl.programs.environment import predefined
from dsl.types import Grid

_NAME = "value"


def compiled(body: ir.Body) -> CodeType:
    """Return the code of some statements."""
    return code_of(ast.Module([statement.to_python() for statement in body], []))


@lru_cache(maxsize=1024)
def as_function(expression: ir.Node, *parameters: str) -> Callable[..., Any]:
    """Return the function that gives an expression's value for values of some of its names."""
    returns = ir.Syntax(ast.Return, (expression,))
    return _defined(ir.Function(ir.Target(_NAME), tuple(map(ir.Target, parameters)), (returns,)))


@lru_cache(maxsize=1024)
def _of_input(expression: ir.Node) -> Callable[[Grid], Any]:
    """Return the function of `I`, computing a repeated part once, as its printed program would."""
    return _defined(ir.function(_NAME, ir.flatten(ir.returning(expression), hoist=True)))


def _defined(definition: ir.Function) -> Callable[..., Any]:
    namespace: dict[str, Any] = {"__builtins__": predefined()}
    exec(compiled((definition,)), namespace)
    function: Callable[..., Any] = namespace[_NAME]
    return function


def evaluate(expression: ir.Node, grids: Iterable[Grid]) -> tuple[Any, ...] | None:
    """Return an expression's value with each grid as `I`, or `None` if it fails on any."""
    function = _of_input(expression)
    try:
        return tuple(map(function, grids))
    except Exception:  # The DSL's functions are partial, and fail as Python's own do.
        return None
