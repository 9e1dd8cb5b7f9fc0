"""Point mutations of a statement: what could stand in the place of each of its subtrees."""

import ast
import inspect
import tomllib
from collections.abc import Iterator
from functools import cache, lru_cache
from importlib import resources
from itertools import count
from typing import NamedTuple

from dsl import ir
from dsl.extensions.panels import MASK_RULES
from dsl.ir import Call, Constant, Keyword, Name, Node, Syntax
from dsl.vocabulary import functions

_TABLE = tomllib.loads(resources.files(__package__).joinpath("mutations.toml").read_text("utf-8"))

WRAPPERS = {size: list(map(ir.parse_expression, all)) for size, all in _TABLE["wrappers"].items()}
_DIRECTION_SETS = list(map(ir.parse_expression, _TABLE["direction_sets"]))
_NAMES = {name: family.split() for family in _TABLE["names"] for name in family.split()}
_OPERATORS = {
    getattr(ast, name): [getattr(ast, other) for other in family.split()]
    for family in _TABLE["operators"]
    for name in family.split()
}
_FORMS = {
    function: list(map(ir.parse_expression, family["forms"]))
    for family in _TABLE["families"]
    for function in (*family["also"], *(form.partition("(")[0] for form in family["forms"]))
}
_PAINT_POSITIONS = {"fill": 1, "fill_background": 1, "recolor": 0}
_STEPS = {Name(name) for name in (*_NAMES["UP"], *_NAMES["UP_LEFT"])}


class Mutation(NamedTuple):
    """A new subtree, and the children to follow to its place."""

    path: tuple[int, ...]
    subtree: Node

    def applied(self, node: Node, depth: int = 0) -> Node:
        """Return the tree with the mutation made."""
        if depth == len(self.path):
            return self.subtree
        places = count(-self.path[depth])
        return node.map(lambda child: child if next(places) else self.applied(child, depth + 1))


@lru_cache(maxsize=8192)
def mutations(node: Node, pieces: tuple[str, ...] = ()) -> tuple[Mutation, ...]:
    """Return a tree's mutations, the deepest first. `pieces` are the innermost loop's variables."""
    if isinstance(node, Syntax) and node.kind in (ast.For, ast.ListComp, ast.GeneratorExp):
        loops = (node,) if node.kind is ast.For else node["generators"]
        pieces = tuple(loop["target"].id for loop in loops if isinstance(loop["target"], ir.Target))
    inner = (
        Mutation((place, *one.path), one.subtree)
        for place, child in enumerate(node.children)
        for one in mutations(child, pieces)
    )
    own = dict.fromkeys(other for other in _alternatives(node, pieces) if other is not node)
    return (*inner, *(Mutation((), other) for other in own))


def _alternatives(node: Node, pieces: tuple[str, ...]) -> Iterator[Node]:
    match node:
        case Name(name):
            yield from map(Name, _NAMES.get(name, ()))
        case Constant(bool(switch)):
            yield ir.literal(not switch)
        case Constant(int(number)):
            yield from (
                ir.literal(number + step) for step in (1, -1, 2) if 0 <= number + step <= 10
            )
        case Constant(str(word)) if word in MASK_RULES:
            yield from map(ir.literal, MASK_RULES)
        case Syntax(ast.Tuple, (parts, _)) if parts and _STEPS.issuperset(parts):
            yield from _DIRECTION_SETS
        case Syntax(ast.BinOp, (_, operator, _)):
            yield from (node.changed(op=other) for other in _OPERATORS.get(operator, ()))
        case Syntax(ast.Compare, (_, (operator, *rest), _)):
            yield from (node.changed(ops=(other, *rest)) for other in _OPERATORS.get(operator, ()))
        case Call(_, (subject, *_)):
            yield from (ir.substitute(f, {"SUBJECT": subject}) for f in _FORMS.get(node.name, ()))
            yield from _with_options(node)
            yield from _in_own_color(node, pieces)


def _with_options(call: Call) -> Iterator[Node]:
    """Yield the call with each switch or set of directions that it leaves out set otherwise."""
    given = {keyword.name for keyword in call.keywords}
    for position, keyword in _options(call.name):
        if position >= len(call.arguments) and keyword.name not in given:
            yield Call(call.function, call.arguments, (*call.keywords, keyword))


def _in_own_color(call: Call, pieces: tuple[str, ...]) -> Iterator[Node]:
    """Yield a call that paints inside a loop, changed to paint in the color of the loop's piece."""
    position = _PAINT_POSITIONS.get(call.name, len(call.arguments))
    for piece in pieces if position < len(call.arguments) else ():
        for reader in ("most_common_color", "least_common_color"):
            yield Mutation((1 + position,), ir.call(reader, Name(piece))).applied(call)


@cache
def _options(function: str) -> list[tuple[int, Keyword]]:
    known = inspect.signature(functions()[function]).parameters if function in functions() else {}
    options = []
    for position, (name, parameter) in enumerate(known.items()):
        if isinstance(parameter.default, bool):
            options.append((position, Keyword(name, ir.literal(not parameter.default))))
        elif name == "directions":
            options += [(position, Keyword(name, steps)) for steps in _DIRECTION_SETS]
    return options
