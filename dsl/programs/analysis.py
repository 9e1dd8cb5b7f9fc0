"""What a program says, apart from how it is written: its canonical form and its data flow."""

import ast
import re
from dataclasses import dataclass

from dsl.color import Color
from dsl.constants import CONSTANTS
from dsl.programs.calls import argument_names, dsl_calls
from dsl.programs.compiler import function_named, is_idle
from dsl.programs.program import ENTRY, Program
from dsl.programs.scopes import bound_names, free_names, names_bound_by, own_nodes, parameters
from dsl.programs.syntax import parse
from dsl.vocabulary import functions

_MUTATOR = re.compile(
    "add|append|clear|discard|extend|insert|pop|remove|reverse|rotate|setdefault|sort|.*update"
)


@dataclass(frozen=True)
class Statement:
    """One top-level statement of the entry function. A whole loop counts as one."""

    line: int
    end_line: int
    writes: tuple[str, ...]
    """The entry's variables that it assigns or changes in place."""
    reads: tuple[str, ...]
    """The entry's variables and parameters that it uses."""
    functions: tuple[str, ...]
    """The DSL functions that it uses."""


def canonical_source(program: Program) -> str:
    """Return one spelling of the program.

    It leaves out comments, layout, docstrings, annotations and the entry's name. Arguments are
    named and sorted, colors go by their plain names, and `return dict(..., O=O)` is `return O`.
    """
    tree = parse(program.source)
    for name in free_names(tree):
        if isinstance(color := CONSTANTS.get(name.id), Color):
            name.id = color.name
    for call, expected in list(dsl_calls(tree)):
        if (names := argument_names(call, expected)) is not None:
            named = [*map(ast.keyword, names, call.args), *call.keywords]
            call.args, call.keywords = [], sorted(named, key=lambda keyword: keyword.arg or "")
    entry = function_named(tree, program.entry)
    entry.name = ENTRY
    for node in own_nodes(entry.body):
        if isinstance(node, ast.Return):
            node.value = _output(node.value)
    for node in ast.walk(tree):
        if isinstance(block := getattr(node, "body", None), list):
            block[:] = [statement for statement in block if not is_idle(statement)] or [ast.Pass()]
    return ast.unparse(ast.fix_missing_locations(tree))


def same_program(first: Program, second: Program) -> bool:
    """Return whether the programs differ only in what `canonical_source` leaves out."""
    return canonical_source(first) == canonical_source(second)


def statements(program: Program) -> tuple[Statement, ...]:
    """Return the entry function's top-level statements, with what each reads and writes."""
    tree = parse(program.source)
    entry = function_named(tree, program.entry)
    local = bound_names(entry.body) | set(parameters(entry))
    from_dsl = {name for name in free_names(tree) if name.id in functions()}
    return tuple(_statement(node, local, from_dsl) for node in entry.body if not is_idle(node))


def variables(program: Program) -> tuple[str, ...]:
    """Return the names that the entry function assigns, in order of first appearance."""
    return tuple(dict.fromkeys(name for each in statements(program) for name in each.writes))


def dependencies(program: Program) -> dict[str, frozenset[str]]:
    """Return, for each variable of the entry, every name that flows into it, however indirectly."""
    sources: dict[str, frozenset[str]] = {}
    for statement in statements(program):
        inherited = (sources.get(name, frozenset()) for name in statement.reads)
        flowing = frozenset(statement.reads).union(*inherited)
        sources |= {name: flowing - {name} for name in statement.writes}
    return sources


def _statement(node: ast.stmt, local: frozenset[str], from_dsl: set[ast.Name]) -> Statement:
    nodes = list(own_nodes([node]))
    changed = [name for each in nodes if (name := _changed_in_place(each))]
    written = [*(name for each in nodes for name in names_bound_by(each)), *changed]
    used = free_names(node)
    read = [*(name.id for name in used), *changed]
    return Statement(
        line=node.lineno,
        end_line=node.end_lineno or node.lineno,
        writes=tuple(dict.fromkeys(name for name in written if name in local)),
        reads=tuple(dict.fromkeys(name for name in read if name in local)),
        functions=tuple(sorted({name.id for name in used if name in from_dsl})),
    )


def _changed_in_place(node: ast.AST) -> str | None:
    """Return `x` for `x += 1`, `x[i][j] = 1` and `x[i].append(1)`."""
    match node:
        case ast.AugAssign(target) | ast.Subscript(target, _, ast.Store() | ast.Del()):
            return _root(target)
        case ast.Call(ast.Attribute(owner, method)) if _MUTATOR.match(method):
            return _root(owner)
    return None


def _root(node: ast.expr) -> str | None:
    while isinstance(node, ast.Subscript):
        node = node.value
    return node.id if isinstance(node, ast.Name) else None


def _output(result: ast.expr | None) -> ast.expr | None:
    match result:
        case ast.Call(ast.Name("dict"), [], keywords):
            return next((keyword.value for keyword in keywords if keyword.arg == "O"), result)
    return result
