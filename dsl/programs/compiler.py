"""From source text to checked code, once per distinct text."""

import ast
from dataclasses import dataclass
from functools import lru_cache
from types import CodeType

from dsl.programs.environment import predefined
from dsl.programs.errors import ProgramError
from dsl.programs.scopes import free_names, own_nodes
from dsl.programs.syntax import FILENAME, parse, unknown_name


@dataclass(frozen=True)
class Compiled:
    """A checked program's code, and what is worth remembering of its syntax tree."""

    code: CodeType
    uses: frozenset[str]
    """The predefined names that it reads."""
    length: int
    result_lines: dict[str, int]
    """For each top-level function, the line to blame for a bad result."""


@lru_cache(maxsize=1024)
def compiled(source: str) -> Compiled:
    """Return the source checked and compiled, or raise `ProgramError`."""
    tree = parse(source)
    names = free_names(tree)
    for name in names:
        if name.id not in predefined():
            raise unknown_name(name)
    functions = [node for node in tree.body if isinstance(node, ast.FunctionDef)]
    return Compiled(
        code=code_of(tree),
        uses=frozenset(name.id for name in names),
        length=count_statements(tree),
        result_lines={function.name: _result_line(function) for function in functions},
    )


def code_of(tree: ast.Module) -> CodeType:
    """Return the code of a checked tree."""
    try:
        return compile(tree, FILENAME, "exec", dont_inherit=True, optimize=0)
    except SyntaxError as error:
        raise ProgramError(error.msg, error.lineno) from None


def function_named(tree: ast.Module, name: str) -> ast.FunctionDef:
    """Return the top-level function of this name: the last, as in Python, if there are several."""
    return next(
        node for node in tree.body[::-1] if isinstance(node, ast.FunctionDef) and node.name == name
    )


def is_idle(statement: ast.AST) -> bool:
    """Return whether the statement is a docstring, a `pass`, or something dropped by the parser."""
    match statement:
        case ast.Pass() | ast.Expr(ast.Constant()):
            return True
    return False


def count_statements(tree: ast.Module) -> int:
    """Return how many statements there are, but for headings, imports and docstrings."""
    return sum(map(_length, tree.body))


def _length(statement: ast.AST) -> int:
    heading = isinstance(statement, ast.FunctionDef | ast.ClassDef | ast.ExceptHandler)
    free = heading or is_idle(statement) or isinstance(statement, ast.Import | ast.ImportFrom)
    blocks = (getattr(statement, name, ()) for name in ("body", "handlers", "orelse", "finalbody"))
    return (not free) + sum(_length(inner) for block in blocks for inner in block)


def _result_line(function: ast.FunctionDef) -> int:
    lines = [node.lineno for node in own_nodes(function.body) if isinstance(node, ast.Return)]
    return lines[0] if len(lines) == 1 else function.lineno
