"""What a program says, apart from how it is written."""

import ast

from dsl.color import Color
from dsl.constants import CONSTANTS
from dsl.programs.calls import argument_names, dsl_calls
from dsl.programs.compiler import function_named, is_idle
from dsl.programs.program import ENTRY, Program
from dsl.programs.scopes import free_names, own_nodes
from dsl.programs.syntax import parse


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


def _output(result: ast.expr | None) -> ast.expr | None:
    match result:
        case ast.Call(ast.Name("dict"), [], keywords):
            return next((keyword.value for keyword in keywords if keyword.arg == "O"), result)
    return result
