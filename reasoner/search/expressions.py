"""Expressions: nested DSL calls over the input `I`, as source text."""

import re
from collections.abc import Iterable
from typing import Any

from dsl.programs import Program
from dsl.types import Grid

PIECE = "each"
"""The variable of every comprehension and lambda."""

NAME = re.compile(r"\b[A-Za-z_]\w*\b(?!=[^=]|\()")


def substitute(template: str, **values: str) -> str:
    """Return the template with each of these variables replaced by its expression."""
    return NAME.sub(lambda match: values.get(match[0], match[0]), template)


def evaluate(expression: str, grids: Iterable[Grid]) -> tuple[Any, ...]:
    """Return the expression's value with each grid as `I`. A failure is a `ProgramError`."""
    program = Program(f"def solver_virtual(I):\n    return {expression}\n")
    return tuple(program.call(program.entry, grid) for grid in grids)
