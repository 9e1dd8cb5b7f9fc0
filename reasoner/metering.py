"""Running a trusted program on grids it was not written for, within an allowance of work.

Work is counted from what the program does, never from the clock, so a run is cut short at the same
point on every machine.
"""

import ast
from collections.abc import Callable, Sequence
from functools import lru_cache
from types import CodeType
from typing import Any

from dsl.programs import ProgramError
from dsl.programs.compiler import code_of
from dsl.programs.environment import predefined
from dsl.programs.execution import execute
from dsl.programs.syntax import parse
from dsl.vocabulary import functions
from reasoner.effort import Budget
from reasoner.prices import CELLS_PER_UNIT, price, size

TICK = "__tick__"
"""A name that no program can spell."""

LOOP_WORK = 1


class Spent(BaseException):
    """The allowance ran out. A program's own `except Exception` does not catch this."""


def metered_call(source: str, function: str, arguments: Sequence[object], budget: Budget) -> Any:
    """Return a function's result, or raise `ProgramError`, charging the budget as it goes."""
    code, used = instrumented(source)

    def charge(work: int = LOOP_WORK) -> bool:
        if budget.spent + work > budget.allowed:
            raise Spent
        budget.spent += work
        return True

    names = {name: _charging(name, charge) for name in used}
    try:
        return execute(code, function, arguments, **names, **{TICK: charge})
    except Spent:
        raise ProgramError("the program used up its allowance of work") from None


def _charging(name: str, charge: Callable[[int], bool]) -> Callable[..., Any]:
    function: Any = predefined()[name]

    def call(*arguments: object, **keywords: object) -> Any:
        charge(price(name, (*arguments, *keywords.values())))
        result = function(*arguments, **keywords)
        charge(size(result) // CELLS_PER_UNIT)
        return result

    return call


@lru_cache(maxsize=2048)
def instrumented(source: str) -> tuple[CodeType, frozenset[str]]:
    """Return the code with a tick wherever it can repeat, and the DSL functions that it names."""
    tree, used = parse(source), set()
    for node in list(ast.walk(tree)):
        if isinstance(node, ast.Name) and node.id in functions():
            used.add(node.id)
        elif isinstance(node, ast.For | ast.While | ast.FunctionDef):
            node.body.insert(0, ast.copy_location(ast.Expr(_tick(node)), node))
        elif isinstance(node, ast.comprehension):
            node.ifs.insert(0, _tick(node.iter))
        elif isinstance(node, ast.Lambda):
            node.body = ast.copy_location(ast.BoolOp(ast.And(), [_tick(node), node.body]), node)
    return code_of(tree), frozenset(used)


def _tick(place: ast.AST) -> ast.Call:
    name = ast.copy_location(ast.Name(TICK, ast.Load()), place)
    return ast.copy_location(ast.Call(name, [], []), place)
