"""The data flow of `dsl.ir`, asked of Python's own trees, which keep their lines and comments."""

import ast
from functools import lru_cache

from dsl import ir
from dsl.programs.python import is_foreign_star
from dsl.programs.scopes import bound_names, parameters


def written(node: ast.AST) -> tuple[str, ...]:
    """Return the names that `node` binds in the scope around it, in order."""
    return _tree(node).binds


def read(node: ast.AST) -> tuple[str, ...]:
    """Return the names that `node` takes from the scope around it, in order."""
    return _tree(node).reads


def mutated(node: ast.AST) -> tuple[str, ...]:
    """Return the names whose value `node` changes in place."""
    return ir.mutates(_tree(node))


def changed(node: ast.AST) -> tuple[str, ...]:
    """Return the names that `node` binds or mutates."""
    return ir.writes(_tree(node))


@lru_cache(maxsize=4096)
def _tree(node: ast.AST) -> ir.Node:
    tree: ir.Node = ir.from_python(node)
    return tree


def local_names(function: ast.FunctionDef) -> tuple[str, ...]:
    """Return a function's parameters, then the names that its body binds."""
    bound = (name for statement in function.body for name in written(statement))
    return tuple(dict.fromkeys((*parameters(function), *bound)))


def functions_of(module: ast.Module) -> dict[str, ast.FunctionDef]:
    """Return the top-level functions by name."""
    return {node.name: node for node in module.body if isinstance(node, ast.FunctionDef)}


def needed_by(node: ast.stmt, module: ast.Module) -> list[ast.stmt]:
    """Return the other top-level statements that `node` needs, directly or not, in order."""
    wanted, needed = set(read(node)), {node}
    defined = {s: {*bound_names([s]), *mutated(s)} for s in module.body}
    needed.update(filter(is_foreign_star, module.body))
    while more := [s for s in module.body if s not in needed and wanted & defined[s]]:
        needed.update(more)
        wanted.update(name for statement in more for name in read(statement))
    return [statement for statement in module.body if statement in needed - {node}]
