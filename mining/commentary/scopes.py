"""Which names a statement reads and changes, and which other statements it therefore needs."""

import ast

from dsl.programs.scopes import free_names, names_bound_by, own_nodes, parameters


def written(node: ast.AST) -> tuple[str, ...]:
    """Return the names that `node` binds in the scope around it, in order."""
    return tuple(dict.fromkeys(name for part in own_nodes([node]) for name in names_bound_by(part)))


def read(node: ast.AST) -> tuple[str, ...]:
    """Return the names that `node` takes from the scope around it, in order."""
    updated = [part.target for part in own_nodes([node]) if isinstance(part, ast.AugAssign)]
    names = [name for name in (*updated, *free_names(node)) if isinstance(name, ast.Name)]
    return tuple(dict.fromkeys(name.id for name in names))


def mutated(node: ast.AST) -> tuple[str, ...]:
    """Return the names whose value `node` changes in place: `name[i] = x` or `name.method()`."""
    names: list[str] = []
    for part in own_nodes([node]):
        match part:
            case ast.Subscript(target, ctx=ast.Store()) | ast.Expr(ast.Call(ast.Attribute(target))):
                while isinstance(target, ast.Subscript):
                    target = target.value
                if isinstance(target, ast.Name):
                    names.append(target.id)
    return tuple(dict.fromkeys(names))


def changed(node: ast.AST) -> tuple[str, ...]:
    """Return the names that `node` binds or mutates."""
    return tuple(dict.fromkeys(written(node) + mutated(node)))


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
    while more := [s for s in module.body if s not in needed and wanted.intersection(changed(s))]:
        needed.update(more)
        wanted.update(name for statement in more for name in read(statement))
    return [statement for statement in module.body if statement in needed - {node}]
