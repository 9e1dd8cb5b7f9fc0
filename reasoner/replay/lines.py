"""A program as a list of statements that each do one thing, so that every value has a name."""

import ast
import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from dsl.programs import Program
from dsl.programs.compiler import function_named, is_idle
from dsl.programs.scopes import bound_names, own_nodes, parameters
from dsl.programs.syntax import parse
from reasoner.search.naming import fresh_name, name_for

_LAZY = (ast.Lambda, ast.IfExp, ast.BoolOp, ast.GeneratorExp, ast.SetComp, ast.DictComp)
"""Expressions whose parts may be computed many times, or never."""


_NAME = re.compile(r"\b[A-Za-z_]\w*\b(?!=[^=])")


class Line(NamedTuple):
    """One statement, and the variables that it sets."""

    text: str
    writes: tuple[str, ...]


@lru_cache(maxsize=16384)
def names_in(text: str) -> tuple[str, ...]:
    """Return every name that some source might read."""
    return tuple(dict.fromkeys(_NAME.findall(text)))


def renamed(line: Line, names: Mapping[str, str]) -> Line:
    """Return a line with other names for some of its variables."""
    if names.keys().isdisjoint(names_in(line.text)):
        return line
    text = _NAME.sub(lambda found: names.get(found[0], found[0]), line.text)
    return Line(text, tuple(names.get(name, name) for name in line.writes))


def needed_for(variable: str, lines: Sequence[Line]) -> tuple[Line, ...]:
    """Return the lines on which a variable's last value depends."""
    wanted, needed = {variable}, []
    for line in reversed(lines):
        if not wanted.isdisjoint(line.writes):
            needed.append(line)
            target, _, source = line.text.partition(" = ")
            if target.isidentifier():
                wanted.discard(target)
            wanted.update(names_in(source if target.isidentifier() else line.text))
    return tuple(reversed(needed))


def straightened(program: Program) -> list[ast.stmt]:
    """Return statements that make `O` of `I`: the helpers, then the entry's body."""
    tree = parse(program.source)
    entry = function_named(tree, program.entry)
    body = [node for node in (*tree.body, *entry.body) if node is not entry and not is_idle(node)]
    if parameters(entry) != ("I",) or _leaves_early(entry):
        entry.name = "solve_whole"
        body = [*tree.body, *ast.parse(f"O = {entry.name}(I)").body]
    taken = {getattr(node, "id", None) or getattr(node, "name", "") for node in ast.walk(tree)}
    return list(_split(body, _Naming(taken)))


def written_by(statement: ast.stmt) -> frozenset[str]:
    """Return the variables that a statement assigns, or may change in place."""
    changed = (
        node.value.id
        for node in own_nodes([statement])
        if isinstance(node, ast.Attribute | ast.Subscript)
        and isinstance(node.value, ast.Name)
        and not isinstance(statement, ast.Assign if isinstance(node.ctx, ast.Load) else ())
    )
    return bound_names([statement]).union(changed)


def _leaves_early(function: ast.FunctionDef) -> bool:
    returns = [node for node in own_nodes(function.body) if isinstance(node, ast.Return)]
    return returns != function.body[-1:]


def _split(body: list[ast.stmt], naming: "_Naming") -> Iterator[ast.stmt]:
    for statement in body:
        if isinstance(statement, ast.Return):
            if statement.value and ast.unparse(statement.value) != "O":
                yield from _split([_assignment("O", statement.value)], naming)
            return
        if isinstance(statement, ast.Assign) and not isinstance(
            statement.value, (ast.ListComp, *_LAZY)
        ):
            naming.generic_visit(statement.value)
            yield from naming.lines
            naming.lines.clear()
        yield statement


class _Naming(ast.NodeTransformer):
    """Moves each call and list that it visits to a line of its own."""

    def __init__(self, taken: set[str]) -> None:
        self.lines: list[ast.stmt] = []
        self._taken = taken

    def visit(self, node: ast.AST) -> ast.AST:
        if isinstance(node, _LAZY):
            return node
        if not isinstance(node, ast.ListComp):
            self.generic_visit(node)
        if isinstance(node, ast.ListComp) or (
            isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.args
        ):
            self._taken.add(name := fresh_name(name_for(node), self._taken))
            self.lines.append(_assignment(name, node))
            return ast.Name(name, ast.Load())
        return node


def _assignment(name: str, value: ast.expr) -> ast.Assign:
    return ast.Assign([ast.Name(name, ast.Store())], value, lineno=1)
