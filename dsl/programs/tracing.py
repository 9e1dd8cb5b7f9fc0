"""Recording the values that a program's entry function names."""

import ast
from collections import deque
from collections.abc import Callable, Iterable
from contextlib import suppress
from copy import copy
from dataclasses import dataclass
from functools import lru_cache
from operator import is_
from types import CodeType
from typing import Any

from dsl.drawing import grid_svg
from dsl.programs.compiler import code_of, compiled, function_named
from dsl.programs.display import render
from dsl.programs.execution import execute, result_grid
from dsl.programs.scopes import bound_names, own_nodes, parameters
from dsl.programs.syntax import parse
from dsl.programs.values import abbreviate, picture, type_name
from dsl.types import Grid

RECORDER = "__recorder__"
"""The name by which instrumented code reaches its `Recorder`. No `Program` can spell it."""

_DEEPEST_COPY = 8
"""Deeper than any plain data, so that copying a list that holds itself ends."""


@dataclass(frozen=True)
class TracedValue:
    """What one name held when one line had last assigned it or changed it in place."""

    name: str
    line: int
    type_name: str
    value: Any

    def __str__(self) -> str:
        return f"{self.name}: {self.type_name} = {abbreviate(self.value)}"


@dataclass(frozen=True)
class Trace:
    """One run of a program: its named values by line, the input first, and its output."""

    values: tuple[TracedValue, ...]
    output: Grid

    def __str__(self) -> str:
        return "\n".join(map(str, self.values))

    def value_of(self, name: str) -> Any:
        """Return the value that the last line to assign this name gave it."""
        return {traced.name: traced.value for traced in self.values}[name]

    def _repr_html_(self) -> str:
        grid = self.values[0].value if self.values[0].type_name == "Grid" else self.output
        pictures = (picture(traced.value, grid) for traced in self.values)
        drawings = (drawn and grid_svg(drawn, cell=10) for drawn in pictures)
        return render(
            "trace.html",
            rows=zip(self.values, drawings, strict=True),
            output=grid_svg(self.output, cell=10),
            abbreviate=abbreviate,
        )


class Recorder:
    """What instrumented code reports to. It copies each value, which the code may later change."""

    def __init__(self, snapshot: Callable[[Any], object]) -> None:
        self._snapshot = snapshot
        self._values: dict[tuple[int, str], object] = {}
        self._mutable: dict[str, tuple[object, object]] = {}
        """For each name of a mutable value, that value and its last copy."""

    def assigned(self, line: int, name: str, value: object) -> object:
        """Note the value that a line gave to a name, and return it."""
        kept = self._values[line, name] = self._snapshot(value)
        if kept is value:
            self._mutable.pop(name, None)
        else:
            self._mutable[name] = (value, kept)
        return value

    def passed(self, line: int) -> None:
        """Note the values that were changed in place by the statement that ends on this line."""
        for name, (value, kept) in list(self._mutable.items()):
            with suppress(RecursionError, ValueError):  # It holds itself, or arrays.
                if self._snapshot(value) != kept:
                    self.assigned(line, name, value)

    def trace(self, output: Grid) -> Trace:
        """Return all that was noted, by line."""
        noted = sorted(self._values.items(), key=lambda item: item[0][0])
        values = (TracedValue(name, line, type_name(one), one) for (line, name), one in noted)
        return Trace(tuple(values), output)


def snapshot(value: Any, depth: int = 0) -> object:
    """Return the value with its lists, sets and dicts copied: the value itself if it has none."""
    if depth > _DEEPEST_COPY:
        return value
    if isinstance(value, dict):
        copied = copy(value)
        for key, member in value.items():
            copied[key] = snapshot(member, depth + 1)
        return copied
    if type(value) in (list, tuple, deque):
        members = [one if type(one) is int else snapshot(one, depth + 1) for one in value]
        unchanged = type(value) is tuple and all(map(is_, members, value))
        return value if unchanged else type(value)(members)
    return set(value) if isinstance(value, set) else value


def trace(source: str, entry: str, grid: Grid) -> Trace:
    """Return the trace of one run."""
    recorder = Recorder(snapshot)
    result = execute(_instrumented(source, entry), entry, (grid,), **{RECORDER: recorder})
    return recorder.trace(result_grid(result, compiled(source).result_lines[entry]))


@lru_cache(maxsize=64)
def _instrumented(source: str, entry: str) -> CodeType:
    tree = parse(source)
    instrument(function_named(tree, entry))
    return code_of(ast.fix_missing_locations(tree))


def instrument(function: ast.FunctionDef) -> None:
    """Have a function report each binding, and each of its own statements, to `RECORDER`."""
    for node in list(own_nodes(function.body)):
        if isinstance(node, ast.NamedExpr):
            node.value = _report("assigned", node.lineno, node.target.id, node.value)
        elif not isinstance(node, ast.FunctionDef | ast.ClassDef | ast.expr):
            _record_assignments(node)
        if isinstance(node, ast.For):
            node.body[:0] = _recordings(node.lineno, _targets([node.target]))
    body = _recordings(function.lineno, parameters(function))
    for statement in function.body:
        passed = ast.Expr(_report("passed", statement.end_lineno or statement.lineno))
        body += [statement, *_after(statement), passed]
    function.body = body


def _record_assignments(node: ast.AST) -> None:
    for field in ("body", "orelse", "finalbody"):
        if block := getattr(node, field, None):
            block[:] = [each for statement in block for each in (statement, *_after(statement))]


def _after(statement: ast.stmt) -> list[ast.stmt]:
    match statement:
        case ast.Assign(targets):
            return _recordings(statement.lineno, _targets(targets))
        case ast.AugAssign(target) | ast.AnnAssign(target, _, ast.expr()):
            return _recordings(statement.lineno, _targets([target]))
    return []


def _targets(targets: list[ast.expr]) -> list[str]:
    bound = bound_names(targets)
    names = (node.id for node in own_nodes(targets) if isinstance(node, ast.Name))
    return [name for name in names if name in bound and name.strip("_")]


def _recordings(line: int, names: Iterable[str]) -> list[ast.stmt]:
    return [ast.Expr(_report("assigned", line, name, ast.Name(name, ast.Load()))) for name in names]


def _report(method: str, *arguments: int | str | ast.expr) -> ast.Call:
    nodes = [one if isinstance(one, ast.expr) else ast.Constant(one) for one in arguments]
    return ast.Call(ast.Attribute(ast.Name(RECORDER, ast.Load()), method, ast.Load()), nodes, [])
