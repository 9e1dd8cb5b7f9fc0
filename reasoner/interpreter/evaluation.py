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


def compiled(body: ir.Body) -> CodeType:
    """Return the code of some statements."""
    return code_of(ast.Module([statement.to_python() for statement in body], []))


@lru_cache(maxsize=1024)
def as_function(expression: ir.Node, *parameters: str) -> Callable[..., Any]:
    """Return the function that gives an expression's value for values of some of its names."""
    returns = ir.Syntax(ast.Return, (expression,))
    definition = ir.Function(ir.Target("value"), tuple(map(ir.Target, parameters)), (returns,))
    namespace: dict[str, Any] = {"__builtins__": predefined()}
    exec(compiled((definition,)), namespace)
    function: Callable[..., Any] = namespace["value"]
    return function


def evaluate(expression: ir.Node, grids: Iterable[Grid]) -> tuple[Any, ...] | None:
    """Return an expression's value with each grid as `I`, or `None` if it fails on any."""
    function = as_function(expression, ir.INPUT.id)
    try:
        return tuple(map(function, grids))
    except Exception:  # The DSL's functions are partial, and fail as Python's own do.
        return None
