"""Cutting a file into its top-level definitions, so that a broken one spoils no other."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from dsl.programs.scopes import bound_names, free_names
from dsl.programs.stdlib import IMPORTABLE

_STARTS_STATEMENT = re.compile(r"[^\s#)\]}]")
_FUNCTION_NAME = re.compile(r"def\s+(\w+)")
_DSL_MODULES = ("dsl", "constants", "arc_types")
_UNPARSABLE = (SyntaxError, ValueError, RecursionError, MemoryError)


@dataclass(frozen=True)
class Block:
    """A top-level statement. One that does not parse has no known `uses`."""

    lines: range
    defines: frozenset[str]
    uses: tuple[str, ...] = ()
    function: str = ""
    """Its name, if it is a `def`."""


def split_blocks(lines: list[str]) -> list[Block]:
    """Return the statements of a file, less its imports of the DSL. Lines count from 1."""
    try:
        return list(_parse(lines, range(1, len(lines) + 1)))
    except _UNPARSABLE:
        starts = [n for n, line in enumerate(lines, 1) if _STARTS_STATEMENT.match(line)]
        spans = (range(*ends) for ends in pairwise([*starts, len(lines) + 1]))
        return [block for span in spans for block in _parse_or_name(lines, span)]


def _parse_or_name(lines: list[str], span: range) -> list[Block]:
    try:
        return list(_parse(lines, span))
    except _UNPARSABLE:
        header = _FUNCTION_NAME.match(lines[span.start - 1])
        return [Block(span, frozenset(header.groups()), function=header[1])] if header else []


def _parse(lines: list[str], span: range) -> Iterator[Block]:
    offset = span.start - 1
    for statement in ast.parse("\n".join(lines[offset : span.stop - 1])).body:
        if _imports_dsl(statement):
            continue
        _forget_unknown_stars(statement)
        first = min(node.lineno for node in (statement, *getattr(statement, "decorator_list", ())))
        yield Block(
            range(offset + first, offset + (statement.end_lineno or first) + 1),
            bound_names([statement]),
            tuple(use.id for use in free_names(ast.Module([statement], []))),
            statement.name if isinstance(statement, ast.FunctionDef) else "",
        )


def _imports_dsl(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.ImportFrom) and (statement.module or "").endswith(_DSL_MODULES)


def _forget_unknown_stars(statement: ast.stmt) -> None:
    """Make `from numpy import *` bind nothing, since there is no telling what it would."""
    for node in ast.walk(statement):
        if isinstance(node, ast.ImportFrom) and node.module not in IMPORTABLE:
            node.names = [alias for alias in node.names if alias.name != "*"]
