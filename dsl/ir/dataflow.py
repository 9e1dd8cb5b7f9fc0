"""Def-use analysis: which variables a statement changes, and which statements a value needs."""

import ast
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from dsl.ir.nodes import Assign, Body, Call, Function, Name, Node, Syntax


def mutates(node: Node) -> tuple[str, ...]:
    """Return the variables that it changes in place: `name[i] = x` or `name.method()`."""
    return tuple(dict.fromkeys(_mutated(node)))


@lru_cache(maxsize=16384)
def writes(node: Node) -> tuple[str, ...]:
    """Return the variables that it assigns or changes in place."""
    return tuple(dict.fromkeys((*node.binds, *mutates(node))))


def needed_for(variable: str, statements: Sequence[Node]) -> Body:
    """Return the backward slice of a variable: the statements on which its last value depends."""
    wanted, needed = {variable}, []
    for statement in reversed(statements):
        if not wanted.isdisjoint(writes(statement)):
            needed.append(statement)
            if isinstance(statement, Assign):
                wanted.discard(statement.target.id)
            wanted.update(statement.reads)
    return tuple(reversed(needed))


def names_in(nodes: Iterable[Node]) -> set[str]:
    """Return every name that the trees read or bind, in any scope."""
    return {name for node in nodes for name in _names(node)}


@lru_cache(maxsize=16384)
def _names(node: Node) -> frozenset[str]:
    return frozenset((*node.reads, *node.binds)).union(*map(_names, node.children))


def _mutated(node: Node) -> Iterator[str]:
    match node:
        case Function() | Syntax(ast.FunctionDef | ast.Lambda):
            return
        case Syntax(ast.Subscript, (owner, _, ast.Store | ast.Del)) | Syntax(
            ast.Expr, (Call(Syntax(ast.Attribute, (owner, *_))),)
        ):
            while isinstance(owner, Syntax) and owner.kind is ast.Subscript:
                owner = owner["value"]
            if isinstance(owner, Name):
                yield owner.id
    for child in node.children:
        yield from _mutated(child)
