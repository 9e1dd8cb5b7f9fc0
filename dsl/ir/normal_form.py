"""A-normal form: each call on a line of its own, so that every intermediate value has a name."""

import ast
from collections.abc import Iterable

from dsl.ir.building import assign
from dsl.ir.dataflow import names_in, writes
from dsl.ir.naming import fresh_name, name_for
from dsl.ir.nodes import COMPREHENSIONS, Assign, Body, Call, Name, Node, Syntax

_LAZY = (ast.Lambda, ast.IfExp, ast.BoolOp, *COMPREHENSIONS)
"""Expressions whose parts may be computed many times, or never."""


def flatten(body: Body, *, hoist: bool = False) -> Body:
    """Return the statements with the calls inside their assignments named first.

    With `hoist`, loops and conditions are entered too, a value that does not change in one is
    computed before it, and a repeated value is computed once. That is sound only for code whose
    calls have no effects and cannot fail, as a search's are on the grids that it has seen.
    """
    scope = _Scope(names_in(body), hoist)
    scope.add(body)
    return tuple(scope.statements)


class _Scope:
    """The statements of a block so far, and the variables that hold values at its end."""

    def __init__(
        self, taken: set[str], hoist: bool, outer: "_Scope | None" = None, own: Iterable[str] = ()
    ) -> None:
        self.statements: list[Node] = []
        self._taken, self._hoist, self._outer = taken, hoist, outer
        self._own = set(own)
        """The variables whose values are not those of the block around this one."""
        self._known: dict[Node, Name] = {}

    def add(self, body: Body) -> None:
        for statement in body:
            match statement:
                case Assign(target, value):
                    flat: Node = Assign(target, self._parts_named(value, frozenset()))
                case Syntax(ast.For | ast.If) if self._hoist:
                    flat = self._nested(statement)
                case _:
                    flat = statement
            self.statements.append(flat)
            changed = set(writes(statement))
            self._known = {v: n for v, n in self._known.items() if changed.isdisjoint(v.reads)}

    def _nested(self, statement: Syntax) -> Node:
        """Return a loop or a branch. What a condition computes for one turn stays inside it."""
        head, bound = ("iter", ()) if statement.kind is ast.For else ("test", self._own)
        statement = statement.changed(**{head: self._named(statement[head], frozenset(bound))})
        inner = _Scope(self._taken, True, self, self._own.union(writes(statement)))
        inner.add(statement["body"])
        return statement.changed(body=tuple(inner.statements))

    def _parts_named(self, node: Node, bound: frozenset[str]) -> Node:
        """Return the node with variables in place of its parts. `bound` ones exist only inside."""
        if isinstance(node, Syntax) and node.kind in _LAZY:
            if not self._hoist:
                return node
            bound |= {name for part in node.walk() for name in part.binds}
            if node.kind in (ast.IfExp, ast.BoolOp):
                bound |= self._own
        return node.map(lambda child: self._named(child, bound))

    def _named(self, node: Node, bound: frozenset[str]) -> Node:
        node = self._parts_named(node, bound)
        is_call = isinstance(node, Call) and node.name != "range"
        is_list = isinstance(node, Syntax) and node.kind is ast.ListComp
        stands_alone = (is_call or is_list) and bound.isdisjoint(node.reads)
        return self._variable(node) if stands_alone else node

    def _variable(self, value: Node) -> Name:
        if self._outer and self._own.isdisjoint(value.reads):
            return self._outer._variable(value)
        if not (self._hoist and value in self._known):
            name = fresh_name(name_for(value), self._taken)
            self._taken.add(name)
            if self._outer:
                self._own.add(name)
            self.statements.append(assign(name, value))
            self._known[value] = Name(name)
        return self._known[value]
