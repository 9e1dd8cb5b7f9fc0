"""Constructing and rewriting trees."""

import ast
from collections.abc import Iterable, Mapping
from functools import lru_cache

from dsl.color import Color
from dsl.constants import CONSTANTS
from dsl.ir.nodes import Assign, Body, Call, Constant, Keyword, Name, Node, Syntax, Target
from dsl.ir.parser import parse_expression

INPUT, OUTPUT = Name("I"), Name("O")
"""A solver's body reads the one and leaves its result in the other."""

_DIRECTIONS = {
    value: name
    for name, value in CONSTANTS.items()
    if name.startswith(("UP", "DOWN", "LEFT", "RIGHT", "ORTHOGONALS", "DIAGONALS", "ALL_"))
}


def literal(value: object) -> Node:
    """Return the tree of a value. Colors and functions go by name, and a tree is itself."""
    match value:
        case Node():
            return value
        case Color():
            return Name(value.name)
        case tuple():
            return Syntax(ast.Tuple, (tuple(map(literal, value)), ast.Load))
        case frozenset():
            return Syntax(ast.Set, (tuple(map(literal, sorted(value))),))
        case int() if value < 0:
            return Syntax(ast.UnaryOp, (ast.USub, literal(-value)))
    name = getattr(value, "__name__", None)
    return Name(name) if name else Constant(value, type(value))


def direction(value: object) -> Node:
    """Return the tree of a value, under the DSL's name if it is a step or a set of steps."""
    return Name(_DIRECTIONS[value]) if value in _DIRECTIONS else literal(value)


def call(function: str, *arguments: object, **keywords: object) -> Call:
    """Return the call of a named function on trees or plain values."""
    named = tuple(Keyword(name, literal(value)) for name, value in keywords.items())
    return Call(Name(function), tuple(map(literal, arguments)), named)


def expression(template: str, /, **values: object) -> Node:
    """Return the tree of an expression, with trees or plain values in place of some names."""
    return substitute(parse_expression(template), {k: literal(v) for k, v in values.items()})


def assign(variable: str, value: Node) -> Assign:
    """Return the statement that gives a variable a value."""
    return Assign(Target(variable), value)


def returning(value: Node) -> Body:
    """Return the body of the solver whose output is an expression."""
    return (assign(OUTPUT.id, value),)


def loop(variable: str, items: Node, body: Iterable[Node]) -> Node:
    """Return a `for` statement."""
    return Syntax(ast.For, (Target(variable), items, tuple(body), (), None))


def branch(condition: Node, body: Iterable[Node]) -> Node:
    """Return an `if` statement."""
    return Syntax(ast.If, (condition, tuple(body), ()))


def comprehension(element: Node, variable: str, items: Node, *conditions: Node) -> Node:
    """Return `[element for variable in items if condition]`."""
    clause = Syntax(ast.comprehension, (Target(variable), items, conditions, 0))
    return Syntax(ast.ListComp, (element, (clause,)))


def abstraction(variable: str, value: Node) -> Node:
    """Return `lambda variable: value`."""
    (parameters, _) = parse_expression(f"lambda {variable}: 0").children
    return Syntax(ast.Lambda, (parameters, value))


def substitute(node: Node, values: Mapping[str, Node]) -> Node:
    """Return the tree with these trees in place of the free reads of some names."""
    if isinstance(node, Name):
        return values.get(node.id, node)
    wanted = {name: values[name] for name in node.reads if name in values}
    return node.map(lambda child: substitute(child, wanted)) if wanted else node


def rename(node: Node, names: Mapping[str, str]) -> Node:
    """Return the tree with other names for some variables, wherever they are read or assigned."""
    pairs = tuple((old, names[old]) for old in (*node.reads, *node.binds) if old in names)
    return _renamed(node, pairs) if pairs else node


@lru_cache(maxsize=16384)
def _renamed(node: Node, pairs: tuple[tuple[str, str], ...]) -> Node:
    names = dict(pairs)
    match node:
        case Name(name) | Target(name):
            return type(node)(names.get(name, name))
        case Syntax(ast.arg | ast.FunctionDef as kind, (name, *others)):
            node = Syntax(kind, (names.get(name, name), *others))
    return node.map(lambda child: _renamed(child, pairs))


def replace(node: Node, old: Node, new: Node) -> Node:
    """Return the tree with one subtree in place of another."""
    return new if node is old else node.map(lambda child: replace(child, old, new))
