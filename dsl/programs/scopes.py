"""Which names a piece of code binds, and which it takes from outside."""

import ast
from collections.abc import Iterable, Iterator

from dsl.programs.stdlib import IMPORTABLE

_Comprehension = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp
_Function = ast.FunctionDef | ast.Lambda


def free_names(node: ast.AST) -> list[ast.Name]:
    """Return the reads of names that no scope within `node` binds."""
    found, pending = [], [(node, frozenset[str]())]
    while pending:
        node, bound = pending.pop()
        if isinstance(node, ast.Name):
            if node.id not in bound and isinstance(node.ctx, ast.Load):
                found.append(node)
        elif isinstance(node, ast.Module):
            inside = bound | bound_names(node.body) | _declared_global(node)
            pending += [(child, inside) for child in node.body]
        elif isinstance(node, _Function):
            body = node.body if isinstance(node.body, list) else [node.body]
            inside = bound | bound_names(body) | set(parameters(node))
            pending += [(node.args, bound), *((child, inside) for child in body)]
        elif isinstance(node, _Comprehension):
            first = node.generators[0]
            inside = bound | bound_names(loop.target for loop in node.generators)
            rest = [child for child in ast.iter_child_nodes(node) if child is not first]
            pending += [(first.iter, bound), *((child, inside) for child in (*first.ifs, *rest))]
        else:
            pending += [(child, bound) for child in _children(node)]
    return sorted(found, key=lambda name: (name.lineno, name.col_offset))


def parameters(function: _Function) -> tuple[str, ...]:
    """Return the names of the function's parameters."""
    given = function.args
    every = (*given.posonlyargs, *given.args, given.vararg, *given.kwonlyargs, given.kwarg)
    return tuple(parameter.arg for parameter in every if parameter)


def own_nodes(nodes: Iterable[ast.AST]) -> Iterator[ast.AST]:
    """Yield one scope's nodes in order, without function bodies or comprehension targets."""
    pending = list(nodes)[::-1]
    while pending:
        yield (node := pending.pop())
        if isinstance(node, ast.comprehension):
            pending += [*node.ifs, node.iter]
        elif not isinstance(node, (ast.Name, ast.FunctionDef, ast.ClassDef, ast.Lambda)):
            pending += _children(node)[::-1]


def bound_names(nodes: Iterable[ast.AST]) -> frozenset[str]:
    """Return the names that these nodes bind in their own scope."""
    return frozenset(name for node in own_nodes(nodes) for name in names_bound_by(node))


def names_bound_by(node: ast.AST) -> Iterable[str]:
    """Return the names that this one node binds."""
    match node:
        case ast.Name(name, ast.Store()) | ast.FunctionDef(name) | ast.ExceptHandler(_, str(name)):
            return (name,)
        case ast.ClassDef(name):
            return (name,)
        case ast.ImportFrom(str(module), [ast.alias("*")]):
            return IMPORTABLE.get(module, ())
        case ast.alias(name, alias) if name != "*":
            return (alias or name.partition(".")[0],)
    return ()


def _children(node: ast.AST) -> list[ast.AST]:
    """Return what `ast.iter_child_nodes` yields, in two thirds of the time."""
    found = []
    for field in node._fields:
        if isinstance(value := getattr(node, field, None), list):
            found += [one for one in value if isinstance(one, ast.AST)]
        elif isinstance(value, ast.AST):
            found.append(value)
    return found


def _declared_global(tree: ast.Module) -> set[str]:
    names: set[str] = set()
    pending: list[ast.AST] = [*tree.body]
    while pending:
        if isinstance(node := pending.pop(), ast.Global):
            names.update(node.names)
        for block in ("body", "handlers", "orelse", "finalbody", "cases"):
            pending += getattr(node, block, ())
    return names
