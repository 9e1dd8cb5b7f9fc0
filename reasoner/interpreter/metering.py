"""The metered interpreter: it runs a DSL program in this process, within an allowance of work.

Work is counted from what the program does, never from the clock, so a run is cut short at the same
point on every machine. Each loop turn and call is charged, and so is whatever can grow a value.
"""

import ast
import operator
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from types import CodeType
from typing import Any

from dsl import ir
from dsl.ir import Call, Constant, Function, Syntax, Target
from dsl.programs import Program, ProgramError
from dsl.programs.environment import predefined
from dsl.programs.execution import execute, result_grid
from dsl.programs.stdlib import MODULES
from dsl.types import Grid
from dsl.vocabulary import functions
from reasoner.effort import Budget
from reasoner.interpreter.evaluation import compiled
from reasoner.interpreter.prices import CELLS_PER_UNIT, price, size

TICK, GROWN, OPERATE = "__tick__", "__grown__", "__operate__"
"""The meter's own functions, under names that no program can spell."""

LARGEST_NUMBER = 2**64

_UNMETERED_SYNTAX = (ast.Import, ast.ImportFrom, ast.JoinedStr)
_UNMETERED_NAMES = frozenset({*MODULES, "str", "bin", "pow", "comb", "factorial", "lcm", "prod"})
_UNMETERED_METHODS = frozenset({"join", "replace", "zfill", "elements", "from_iterable"})
_EXTENDING = frozenset({"extend", "extendleft"})
_EXPLOSIVE: Mapping[type, str] = {
    ast.Mult: "mul",
    ast.Pow: "pow",
    ast.LShift: "lshift",
    ast.Mod: "mod",
}


class Spent(BaseException):
    """The allowance ran out. A program's own `except Exception` does not catch this."""


def is_meterable(program: object) -> bool:
    """Return whether a program, or its source, may run in this process and not the sandbox.

    It must parse, and call only the DSL and those of Python's functions whose work can be counted.
    """
    source = program.source if isinstance(program, Program) else program
    return isinstance(source, str) and _is_meterable(source)


def metered_run(program: Program, grid: Grid, budget: Budget) -> Grid | None:
    """Return the grid that a program makes of this one, or `None` if it fails."""
    try:
        return result_grid(metered_call(program.source, program.entry, [grid], budget), line=0)
    except ProgramError:
        return None


def metered_call(source: str, function: str, arguments: Sequence[object], budget: Budget) -> Any:
    """Return a function's result, or raise `ProgramError`, charging the budget as it goes."""
    if not is_meterable(source):
        raise ProgramError("the program must run in the sandbox")
    body = ir.parse(source)
    names = Meter(budget, budget.allowed).names([name for line in body for name in line.reads])
    try:
        return execute(metered_code(body), function, arguments, **names)
    except Spent:
        raise ProgramError("the program used up its allowance of work") from None


class Meter:
    """Charges a budget on behalf of instrumented code, until it has spent `limit` in all."""

    def __init__(self, budget: Budget, limit: int) -> None:
        self.budget, self.limit = budget, limit

    def charge(self, work: int = 1) -> bool:
        """Charge for some work, or raise `Spent` instead of passing the limit."""
        if self.budget.spent + work > self.limit:
            raise Spent
        self.budget.spent += work
        return True

    def names(self, used: Sequence[str]) -> dict[str, object]:
        """Return the meter's own functions, and those among `used` that it must stand in for."""
        priced = {name: self.priced(name) for name in used if name in _priced_names()}
        return {**priced, TICK: self.charge, GROWN: self._grown, OPERATE: self._operate}

    def environment(self, used: Sequence[str]) -> dict[str, Any]:
        """Return a namespace in which to run instrumented code that reads these names."""
        return {"__builtins__": predefined(), **self.names(used)}

    def priced(self, name: str) -> Callable[..., Any]:
        """Return a predefined function that charges for its arguments and its result."""
        function: Any = predefined()[name]

        def call(*arguments: object, **keywords: object) -> Any:
            self.charge(price(name, (*arguments, *keywords.values())))
            return self._grown(function(*arguments, **keywords))

        return call

    def _grown(self, value: Any) -> Any:
        if type(value) is int:
            return value if abs(value) < LARGEST_NUMBER else self.charge(self.limit + 1)
        if isinstance(value, Iterator):
            return (item for item in value if self.charge())
        self.charge(size(value) // CELLS_PER_UNIT)
        return value

    def _operate(self, name: str, left: Any, right: Any) -> Any:
        numbers = isinstance(left, int | float) and isinstance(right, int | float)
        if not numbers:
            items, times = (right, left) if isinstance(left, int) else (left, right)
            repeats = name == "mul" and isinstance(times, int)
            self.charge(size(items) * times // CELLS_PER_UNIT if repeats else self.limit + 1)
        elif name in ("pow", "lshift") and right > LARGEST_NUMBER.bit_length():
            raise Spent
        return self._grown(getattr(operator, name)(left, right))


@lru_cache(maxsize=16384)
def metered_code(body: ir.Body) -> CodeType:
    """Return the code of some statements, with calls to the meter set into it."""
    return compiled(tuple(map(_instrumented, body)))


@lru_cache(maxsize=16384)
def _instrumented(node: ir.Node) -> ir.Node:
    node, tick = node.map(_instrumented), ir.call(TICK)
    match node:
        case Function(name, parameters, body):
            return Function(name, parameters, (Syntax(ast.Expr, (tick,)), *body))
        case Syntax(ast.For | ast.While | ast.FunctionDef):
            return node.changed(body=(Syntax(ast.Expr, (tick,)), *node["body"]))
        case Syntax(ast.comprehension):
            return node.changed(ifs=(tick, *node["ifs"]))
        case Syntax(ast.Lambda):
            return node.changed(body=Syntax(ast.BoolOp, (ast.And, (tick, node["body"]))))
        case Syntax(ast.BinOp, (left, kind, right)) if kind in _EXPLOSIVE:
            return ir.call(OPERATE, _EXPLOSIVE[kind], left, right)
        case Syntax(ast.BinOp, (left, ast.Add, right)) if Constant not in map(type, (left, right)):
            return ir.call(GROWN, node)
        case Syntax(ast.AugAssign, (Target(name), kind, value)) if kind in _EXPLOSIVE:
            return ir.assign(name, ir.call(OPERATE, _EXPLOSIVE[kind], ir.Name(name), value))
        case Syntax(ast.AugAssign) | Syntax(ast.Starred, (_, ast.Load)):
            return node.changed(value=ir.call(GROWN, node["value"]))
        case Call(Syntax(ast.Attribute, (_, method, _)), (items,)) if method in _EXTENDING:
            return Call(node.function, (ir.call(GROWN, items),), ())
    return node


@lru_cache(maxsize=4096)
def _is_meterable(source: str) -> bool:
    try:
        body = ir.parse(source)
    except ProgramError:
        return False
    own = {name for statement in body for name in statement.binds}
    outside = {name for statement in body for name in statement.reads} - own
    known = outside <= predefined().keys() - _UNMETERED_NAMES
    return known and not any(_escapes(node) for statement in body for node in statement.walk())


def _escapes(node: ir.Node) -> bool:
    """Return whether a construct could do much work without the meter seeing it."""
    match node:
        case Syntax(ast.Attribute, (_, method, _)):
            return method in _UNMETERED_METHODS
        case Syntax(ast.AugAssign, (target, kind, _)):
            return kind in _EXPLOSIVE and not isinstance(target, Target)
    return isinstance(node, Syntax) and node.kind in _UNMETERED_SYNTAX


@cache
def _priced_names() -> frozenset[str]:
    return frozenset({*functions(), *MODULES["itertools"], "range", "sum", "iter"})
