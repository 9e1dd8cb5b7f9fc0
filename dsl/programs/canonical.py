"""What a program says, apart from how it is written."""

import ast

from dsl.color import Color
from dsl.constants import CONSTANTS
from dsl.programs.calls import argument_names, dsl_calls
from dsl.programs.compiler import function_named, is_idle
from dsl.programs.program import ENTRY
from dsl.programs.python import AnyProgram, PythonProgram
from dsl.programs.scopes import free_names, own_nodes
from dsl.programs.syntax import parse, parse_python


def canonical_source(program: AnyProgram) -> str:
    """Return one spelling of the program.

    It leaves out comments, layout, docstrings, annotations and the entry's name. Arguments are
    named and sorted, colors go by their plain names, and `return dict(..., O=O)` is `return O`.
    Of ordinary Python it leaves out the names of variables and functions as well.
    """
    if isinstance(program, PythonProgram):
        return _canonical_python(program)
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
    return without_idle_statements(tree)


def _canonical_python(program: PythonProgram) -> str:
    """Return the code with the names that it binds numbered in order, and without annotations."""
    tree = parse_python(program.code)
    tree.body += parse_python(program.entry).body
    numbers: dict[str, str] = {}
    for node in ast.walk(tree):
        match node:
            case ast.Name(name, ast.Store()) | ast.arg(name) | ast.FunctionDef(name):
                numbers.setdefault(name, f"_{len(numbers)}")
    for node in ast.walk(tree):
        for field in ("id", "arg", "name"):
            if isinstance(old := getattr(node, field, None), str):
                setattr(node, field, numbers.get(old, old))
        if isinstance(node, ast.arg | ast.FunctionDef):
            setattr(node, "annotation" if isinstance(node, ast.arg) else "returns", None)
    modules = (without_idle_statements(parse_python(code)) for _, code in program.modules)
    return "\n".join([without_idle_statements(tree), *modules])


def without_idle_statements(tree: ast.Module) -> str:
    """Return the text of a tree, having taken its docstrings out."""
    for node in ast.walk(tree):
        if isinstance(block := getattr(node, "body", None), list):
            block[:] = [statement for statement in block if not is_idle(statement)] or [ast.Pass()]
    return ast.unparse(ast.fix_missing_locations(tree))


def _output(result: ast.expr | None) -> ast.expr | None:
    match result:
        case ast.Call(ast.Name("dict"), [], keywords):
            return next((keyword.value for keyword in keywords if keyword.arg == "O"), result)
    return result
