"""Terms: the expressions that are mined, in which a value used twice is one shared node.

A term is a tree of `dsl.ir` with no variables but the input and those that a `lambda` binds. A call
of the DSL gives every argument by position. Loops are calls of `MAP`, `FILTER` and `FOLD`.
"""

import ast
import inspect
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, lru_cache

from dsl import ir
from dsl.color import Color
from dsl.constants import CONSTANTS
from dsl.ir import Call, Constant, Name, Node, Syntax, Target
from dsl.vocabulary import functions

MAP, FILTER, FOLD = "map__", "filter__", "fold__"
"""Called as `MAP(items, f)`, `FILTER(items, test)` and `FOLD(start, items, step)`."""

LOOPS = (MAP, FILTER, FOLD)


def variable(word: str, number: int) -> str:
    """Return the name of a bound variable. The word is for readers, and the number is unique."""
    return f"{word}__{number}"


def is_variable(name: str) -> bool:
    """Return whether `variable` made this name."""
    return name.rpartition("__")[2].isdecimal()


def function_of(variables: Sequence[str], body: Node) -> Node:
    """Return `lambda variables: body`."""
    return ir.abstraction(", ".join(variables), body)


def variables_of(node: Node) -> tuple[str, ...]:
    """Return the parameters of a `lambda`, and nothing for any other node."""
    return node["args"].binds if isinstance(node, Syntax) and node.kind is ast.Lambda else ()


def called(node: Node) -> str:
    """Return the name of the function that a node calls, if it calls one by name."""
    return node.name if isinstance(node, Call) else ""


@lru_cache(maxsize=65536)
def is_constant(node: Node) -> bool:
    """Return whether a node is a literal, such as `RED`, `-1` or `(UP, DOWN)`."""
    match node:
        case Name(name):
            return name in CONSTANTS
        case Syntax(ast.Tuple | ast.List | ast.Set | ast.UnaryOp | ast.Slice):
            return all(map(is_constant, node.children))
    return isinstance(node, Constant)


def is_color(node: Node) -> bool:
    """Return whether a node names a color."""
    return isinstance(node, Name) and node.id in Color.__members__


@cache
def slots(function: str) -> Mapping[str, Node | None]:
    """Return a DSL function's parameters, each with its default. Other names have none."""
    if function not in functions():
        return {}
    parameters = inspect.signature(functions()[function]).parameters.values()
    if any(one.kind is one.VAR_POSITIONAL for one in parameters):
        return {}
    return {
        one.name: None if one.default is one.empty else ir.direction(one.default)
        for one in parameters
    }


def by_position(call: Call) -> Call:
    """Return a call of the DSL with every argument given, by position. Any other is unchanged."""
    known = slots(call.name)
    given = dict(zip(known, call.arguments, strict=False))
    given |= {keyword.name or "": keyword.value for keyword in call.keywords}
    arguments = tuple(filter(None, (given.get(name, default) for name, default in known.items())))
    whole = len(given) == len(call.arguments) + len(call.keywords) and len(arguments) == len(known)
    starred = any(isinstance(one, Syntax) and one.kind is ast.Starred for one in call.arguments)
    fits = known and whole and given.keys() <= known.keys() and not starred
    return Call(call.function, arguments, ()) if fits else call


def arguments_of(node: Node) -> dict[str, Node]:
    """Return the arguments of a call of the DSL by name, and nothing for any other node."""
    if not isinstance(node, Call) or len(node.arguments) != len(slots(node.name)):
        return {}
    return dict(zip(slots(node.name), node.arguments, strict=True))


def children_first(root: Node) -> Iterator[Node]:
    """Yield each distinct node once, after all those below it, however deep the term is."""
    seen, path = {root}, [(root, iter(root.children))]
    while path:
        _, children = path[-1]
        if child := next((child for child in children if child not in seen), None):
            seen.add(child)
            path.append((child, iter(child.children)))
        else:
            yield path.pop()[0]


def substituted(root: Node, values: Mapping[str, Node]) -> Node:
    """Return what `ir.substitute` would, visiting a shared node only once."""
    done: dict[Node, Node] = {Name(name): value for name, value in values.items()}

    def visit(node: Node) -> Node:
        if node not in done:
            done[node] = node if values.keys().isdisjoint(node.reads) else node.map(visit)
        return done[node]

    return visit(root)


def is_operation(node: Node) -> bool:
    """Return whether a node computes something: a call, an operator or a subscript."""
    operators = (ast.BinOp, ast.BoolOp, ast.Compare, ast.IfExp, ast.Subscript, ast.UnaryOp)
    is_operator = isinstance(node, Syntax) and node.kind in operators and not is_constant(node)
    return is_operator or isinstance(node, Call)


def length(root: Node) -> int:
    """Return how many operations a term has. A shared one counts once."""
    return sum(map(is_operation, root.walk()))


def bindings(form: Node, term: Node) -> dict[str, Node] | None:
    """Return what a form's own names stand for in a term, or `None` if the term has another form.

    A name stands for anything, unless it is the DSL's or is called. Where a call in the form has
    fewer arguments than the term's, the rest may be anything too.
    """
    found: dict[str, Node] = {}

    def fits(form: Node, term: Node) -> bool:
        if isinstance(form, Name) and form.id not in CONSTANTS and form.id not in functions():
            return found.setdefault(form.id, term) is term
        if isinstance(form, Call):
            given = term.arguments if isinstance(term, Call) and term.name == form.name else ()
            return len(given) >= len(form.arguments) and all(map(fits, form.arguments, given))
        alike = form.map(lambda _: ir.INPUT) is term.map(lambda _: ir.INPUT)
        return alike and all(map(fits, form.children, term.children))

    return found if fits(form, term) else None


def renamed(node: Node, names: Mapping[str, str]) -> Node:
    """Return what `ir.rename` would, but with the variables of lambdas and loops renamed too."""
    match node:
        case Name(name) | Target(name):
            return type(node)(names.get(name, name))
        case Syntax(ast.arg, (name, *others)):
            return Syntax(ast.arg, (names.get(name, name), *others))
    return node.map(lambda child: renamed(child, names))
