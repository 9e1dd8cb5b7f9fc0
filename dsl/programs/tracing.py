"""Recording the values that a program's entry function names."""

import ast
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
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

_RECORD = "__record__"
"""A name that no program can spell."""


@dataclass(frozen=True)
class TracedValue:
    """The last value that one line gave to one name."""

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


def trace(source: str, entry: str, grid: Grid) -> Trace:
    """Return the trace of one run. Lists, sets and dicts appear as they stood at its end."""
    seen: dict[tuple[int, str], object] = {}

    def record(line: int, name: str, value: object) -> object:
        seen[line, name] = value
        return value

    result = execute(_instrumented(source, entry), entry, (grid,), **{_RECORD: record})
    output = result_grid(result, compiled(source).result_lines[entry])
    by_line = sorted(seen.items(), key=lambda item: item[0][0])
    values = (TracedValue(name, line, type_name(value), value) for (line, name), value in by_line)
    return Trace(tuple(values), output)


@lru_cache(maxsize=64)
def _instrumented(source: str, entry: str) -> CodeType:
    """Return the program's code, with a call to the recorder after each binding in the entry."""
    tree = parse(source)
    function = function_named(tree, entry)
    for node in [function, *own_nodes(function.body)]:
        if isinstance(node, ast.NamedExpr):
            node.value = _recording(node.lineno, node.target.id, node.value)
        elif node is function or not isinstance(node, ast.FunctionDef | ast.expr):
            _record_assignments(node)
        if isinstance(node, ast.For):
            node.body[:0] = _recordings(node.lineno, _targets([node.target]))
    function.body[:0] = _recordings(function.lineno, parameters(function))
    return code_of(ast.fix_missing_locations(tree))


def _record_assignments(node: ast.AST) -> None:
    for field in ("body", "orelse", "finalbody"):
        if block := getattr(node, field, None):
            block[:] = [each for statement in block for each in (statement, *_after(statement))]


def _after(statement: ast.stmt) -> list[ast.stmt]:
    match statement:
        case ast.Assign(targets):
            return _recordings(statement.lineno, _targets(targets))
        case ast.AugAssign(target):
            return _recordings(statement.lineno, _targets([target]))
    return []


def _targets(targets: list[ast.expr]) -> list[str]:
    bound = bound_names(targets)
    names = (node.id for node in own_nodes(targets) if isinstance(node, ast.Name))
    return [name for name in names if name in bound and name.strip("_")]


def _recordings(line: int, names: Iterable[str]) -> list[ast.stmt]:
    return [ast.Expr(_recording(line, name, ast.Name(name, ast.Load()))) for name in names]


def _recording(line: int, name: str, value: ast.expr) -> ast.Call:
    arguments = [ast.Constant(line), ast.Constant(name), value]
    return ast.Call(ast.Name(_RECORD, ast.Load()), arguments, [])
