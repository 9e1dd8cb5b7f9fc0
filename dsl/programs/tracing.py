"""Recording the values that a program's entry function names, and on request its helpers."""

import ast
from collections import Counter, deque
from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from copy import copy
from dataclasses import dataclass, field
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
from dsl.programs.values import abbreviate, picture, type_name_in_run
from dsl.types import Grid

RECORDER = "__recorder__"
"""The name by which instrumented code reaches its `Recorder`. No `Program` can spell it."""

_CALL = "__call_recorder__"
"""The local name of the `Recorder` of one call of a helper."""

RETURNED = "return"
"""The name under which a helper's result is traced."""

CALLS_TRACED = 3
"""Of each helper. Later calls are only counted."""

_DEEPEST_COPY = 8
"""Deeper than any plain data, so that copying a list that holds itself ends."""


@dataclass(frozen=True)
class TracedValue:
    """What one name held when one line had last assigned it or changed it in place."""

    name: str
    line: int
    type_name: str
    value: Any
    times: int = field(default=1, compare=False)
    """How many values the line gave the name, of which this is the last."""

    def __str__(self) -> str:
        return f"{self.name}: {self.type_name} = {self.text()}"

    def text(self, limit: int = 200) -> str:
        """Return the value in one line."""
        return abbreviate(self.value, limit, self.type_name)

    def picture(self, grid: Grid) -> Grid | None:
        """Return the value drawn on a blank the size of `grid`, or None if it cannot be drawn."""
        return picture(self.value, grid, self.type_name)


@dataclass(frozen=True)
class TracedHelper:
    """A helper that was called, and the values of its first calls, the arguments first."""

    name: str
    line: int
    count: int
    calls: tuple[tuple[TracedValue, ...], ...]


@dataclass(frozen=True)
class Trace:
    """One run of a program: its named values by line, the input first, and its output."""

    values: tuple[TracedValue, ...]
    output: Grid
    helpers: tuple[TracedHelper, ...] = ()

    def __str__(self) -> str:
        return "\n".join(map(str, self.values))

    def value_of(self, name: str) -> Any:
        """Return the value that the last line to assign this name gave it."""
        return {traced.name: traced.value for traced in self.values}[name]

    def _repr_html_(self) -> str:
        grid = self.values[0].value if self.values[0].type_name == "Grid" else self.output
        pictures = (traced.picture(grid) for traced in self.values)
        drawings = (drawn and grid_svg(drawn, cell=10) for drawn in pictures)
        return render(
            "trace.html",
            rows=zip(self.values, drawings, strict=True),
            output=grid_svg(self.output, cell=10),
        )


class Recorder:
    """What instrumented code reports to. It copies each value, which the code may later change."""

    def __init__(self, snapshot: Callable[[Any], object]) -> None:
        self._snapshot = snapshot
        self._values: dict[tuple[int, str], object] = {}
        self._mutable: dict[str, tuple[object, object]] = {}
        """For each name of a mutable value, that value and its last copy."""
        self._times: Counter[tuple[int, str]] = Counter()
        self._entries: Counter[tuple[int, str]] = Counter()
        self._calls: dict[tuple[int, str], list[Recorder]] = {}

    def assigned(self, line: int, name: str, value: object) -> object:
        """Note the value that a line gave to a name, and return it."""
        self._times[line, name] += 1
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

    def entered(self, line: int, name: str) -> "Recorder":
        """Note a call of the helper defined on a line, and return the recorder for that call."""
        self._entries[line, name] += 1
        calls = self._calls.setdefault((line, name), [])
        if len(calls) == CALLS_TRACED:
            return _IDLE
        calls.append(Recorder(self._snapshot))
        return calls[-1]

    def trace(self, grid: Grid, output: Grid) -> Trace:
        """Return all that was noted, by line, of the run that made `output` of `grid`."""
        helpers = (
            TracedHelper(
                name, line, count, tuple(c._noted(grid, output) for c in self._calls[line, name])
            )
            for (line, name), count in sorted(self._entries.items())
        )
        return Trace(self._noted(grid, output), output, tuple(helpers))

    def _noted(self, *grids: Grid) -> tuple[TracedValue, ...]:
        return tuple(
            TracedValue(name, line, type_name_in_run(one, grids), one, self._times[line, name])
            for (line, name), one in sorted(self._values.items(), key=lambda item: item[0][0])
        )


class _Idle(Recorder):
    """Notes nothing."""

    def assigned(self, line: int, name: str, value: object) -> object:
        return value


_IDLE = _Idle(lambda value: value)


def snapshot(value: Any, depth: int = 0) -> object:
    """Return the value with its lists, sets and dicts copied: the value itself if it has none."""
    if depth > _DEEPEST_COPY:
        return value
    if isinstance(value, dict):
        copied = copy(value)
        for key, member in value.items():
            copied[key] = snapshot(member, depth + 1)
        return copied
    if type(value) is tuple and set(map(type, value)) == {int}:
        return value
    if type(value) in (list, tuple, deque):
        members = [one if type(one) is int else snapshot(one, depth + 1) for one in value]
        unchanged = type(value) is tuple and all(map(is_, members, value))
        return value if unchanged else type(value)(members)
    return set(value) if isinstance(value, set) else value


def trace(source: str, entry: str, grid: Grid, helpers: bool = False) -> Trace:
    """Return the trace of one run."""
    recorder = Recorder(snapshot)
    result = execute(_instrumented(source, entry, helpers), entry, (grid,), **{RECORDER: recorder})
    return recorder.trace(grid, result_grid(result, compiled(source).result_lines[entry]))


@lru_cache(maxsize=64)
def _instrumented(source: str, entry: str, helpers: bool) -> CodeType:
    tree = parse(source)
    instrument(tree, [function_named(tree, entry)], helpers)
    return code_of(tree)


def instrument(tree: ast.Module, entries: Collection[ast.FunctionDef], helpers: bool) -> None:
    """Have some functions report to `RECORDER`, and with `helpers` each call of any other."""
    for function in [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]:
        if function in entries:
            _Reports(RECORDER).add_to(function)
        elif helpers:
            _instrument_helper(function)
    ast.fix_missing_locations(tree)


def _instrument_helper(function: ast.FunctionDef) -> None:
    reports = _Reports(_CALL)
    for node in list(own_nodes(function.body)):
        if isinstance(node, ast.Return) and node.value:
            node.value = reports.call("assigned", node.lineno, RETURNED, node.value)
    reports.add_to(function)
    entered = _Reports(RECORDER).call("entered", function.lineno, function.name)
    function.body.insert(0, ast.Assign([ast.Name(_CALL, ast.Store())], entered))


@dataclass(frozen=True)
class _Reports:
    """Code that reports to the `Recorder` that has some name."""

    recorder: str

    def add_to(self, function: ast.FunctionDef) -> None:
        """Have a function report each binding, and each of its own statements."""
        for node in list(own_nodes(function.body)):
            if isinstance(node, ast.NamedExpr):
                node.value = self.call("assigned", node.lineno, node.target.id, node.value)
            elif not isinstance(node, ast.FunctionDef | ast.ClassDef | ast.expr):
                self._add_to_blocks(node)
            if isinstance(node, ast.For):
                node.body[:0] = self._of(node.lineno, _targets([node.target]))
        body = self._of(function.lineno, parameters(function))
        for statement in function.body:
            passed = ast.Expr(self.call("passed", statement.end_lineno or statement.lineno))
            body += [statement, *self._after(statement), passed]
        function.body = body

    def call(self, method: str, *arguments: int | str | ast.expr) -> ast.Call:
        """Return a call of one of the recorder's methods."""
        nodes = [one if isinstance(one, ast.expr) else ast.Constant(one) for one in arguments]
        recorder = ast.Name(self.recorder, ast.Load())
        return ast.Call(ast.Attribute(recorder, method, ast.Load()), nodes, [])

    def _add_to_blocks(self, node: ast.AST) -> None:
        for name in ("body", "orelse", "finalbody"):
            if block := getattr(node, name, None):
                block[:] = [each for one in block for each in (one, *self._after(one))]

    def _after(self, statement: ast.stmt) -> list[ast.stmt]:
        match statement:
            case ast.Assign(targets):
                return self._of(statement.lineno, _targets(targets))
            case ast.AugAssign(target) | ast.AnnAssign(target, _, ast.expr()):
                return self._of(statement.lineno, _targets([target]))
        return []

    def _of(self, line: int, names: Iterable[str]) -> list[ast.stmt]:
        calls = (self.call("assigned", line, name, ast.Name(name, ast.Load())) for name in names)
        return list(map(ast.Expr, calls))


def _targets(targets: list[ast.expr]) -> list[str]:
    bound = bound_names(targets)
    names = (node.id for node in own_nodes(targets) if isinstance(node, ast.Name))
    return [name for name in names if name in bound and name.strip("_")]
