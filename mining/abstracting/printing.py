"""From terms back to Python: variables for shared values, comprehensions and `for` loops."""

import ast
from collections import Counter
from collections.abc import Sequence

from dsl import ir
from dsl.ir import Body, Call, Function, Keyword, Name, Node, Syntax, Target
from dsl.ir.naming import name_for
from dsl.vocabulary import functions
from mining.abstracting import terms
from mining.abstracting.terms import FILTER, FOLD, LOOPS, MAP

NESTED = 3
"""The operations that one expression holds before it gets a variable."""

_ITERATORS = {"enumerate", "zip", "reversed", "map", "filter", "product", "combinations"}
"""What these give can be read only once, so it is made again for each use."""

(_FOLDING,) = ir.parse(
    f"def {FOLD}(state, items, step):\n"
    "    for item in items:\n"
    "        state = step(state, item)\n"
    "    return state"
)
"""For a fold inside a comprehension or a lambda, where no statement can stand."""


def definition(name: str, parameters: Sequence[str], term: Node) -> Function:
    """Return the function that computes a term."""
    body, result = _block(term, {name, *parameters, *term.reads}, frozenset())
    body = (*body, Syntax(ast.Return, (result,)))
    if any(FOLD in statement.reads for statement in body):
        body = (_FOLDING, *body)
    return _with_plain_names(Function(Target(name), tuple(map(Target, parameters)), body))


def _with_plain_names(made: Function) -> Function:
    """Return printed code with `item` for `item__3`, numbered only where that is taken."""
    taken, plain = ir.names_in([made]), dict[str, str]()
    for node in made.walk():
        for variable in filter(terms.is_variable, node.binds):
            if variable not in plain:
                plain[variable] = ir.fresh_name(variable.partition("__")[0].lstrip("_"), taken)
                taken.add(plain[variable])
    return made.map(lambda part: terms.renamed(part, plain)) if plain else made


def _named_parts(
    term: Node, taken: set[str], bound: frozenset[str]
) -> tuple[dict[str, Node], Node]:
    """Return variables for a term's shared, long and loop-invariant parts, and what is left."""
    nodes = list(terms.children_first(term))
    uses = Counter(child for node in nodes for child in node.children)
    in_loop = {
        node for node in nodes if any(terms.is_variable(name) for name in set(node.reads) - bound)
    }
    invariant = {child for node in in_loop for child in node.children}
    parts: dict[str, Node] = {}
    done: dict[Node, Node] = {}
    for node in nodes:
        done[node] = made = node.map(done.__getitem__)
        if node is term or node in in_loop or not terms.is_operation(node):
            continue
        if terms.called(node) in _ITERATORS:
            continue
        is_pure = terms.called(node) in functions() or terms.called(node) in LOOPS
        is_long = is_pure and (node in invariant or terms.length(made) >= NESTED)
        if uses[node] > 1 or is_long or terms.called(node) == FOLD:
            name = ir.fresh_name(name_for(python_of(made)), taken)
            taken.add(name)
            parts[name], done[node] = made, Name(name)
    return parts, done[term]


def python_of(term: Node) -> Node:
    """Return a term as one expression, which names the optional arguments that it gives."""
    if not isinstance(term, Call):
        return term.map(python_of)
    if term.name in (MAP, FILTER):
        return _comprehension(term)
    if not (given := terms.arguments_of(term)):
        return Call(python_of(term.function), *_arguments(term))
    defaults = terms.slots(term.name)
    required = tuple(_argument(value) for slot, value in given.items() if defaults[slot] is None)
    optional = tuple(
        Keyword(slot, _argument(value))
        for slot, value in given.items()
        if defaults[slot] not in (None, value)
    )
    return Call(term.function, required, optional)


def _block(term: Node, taken: set[str], bound: frozenset[str]) -> tuple[Body, Node]:
    """Return some statements, and the expression that then has a term's value."""
    parts, rest = _named_parts(term, taken, bound)
    if terms.called(rest) == FOLD:
        name = ir.fresh_name("result", taken)
        taken.add(name)
        parts[name], rest = rest, Name(name)
    body: list[Node] = []
    for name, part in parts.items():
        if isinstance(part, Call) and part.name == FOLD:
            start, items, step = part.arguments
            state, item = terms.variables_of(step)
            turn = terms.substituted(step.children[-1], {state: Name(name)})
            inner, result = _block(turn, taken, bound | {item})
            loop = ir.loop(item, python_of(items), (*inner, ir.assign(name, result)))
            body += [ir.assign(name, python_of(start)), loop]
        else:
            body.append(ir.assign(name, python_of(part)))
    return tuple(body), python_of(rest)


def _comprehension(loop: Call) -> Node:
    items, function = loop.arguments
    (item,), element, tests = terms.variables_of(function), function.children[-1], []
    if loop.name == FILTER:
        items, element = loop, Name(item)
    while isinstance(items, Call) and items.name == FILTER:
        items, test = items.arguments
        tests.append(
            terms.substituted(test.children[-1], {terms.variables_of(test)[0]: Name(item)})
        )
    return ir.comprehension(
        python_of(element), item, python_of(items), *map(python_of, tests[::-1])
    )


def _arguments(call: Call) -> tuple[tuple[Node, ...], tuple[Keyword, ...]]:
    return tuple(map(_argument, call.arguments)), tuple(one.map(_argument) for one in call.keywords)


def _argument(term: Node) -> Node:
    """Return an argument, with `f` for `lambda x: f(x)`."""
    made, names = python_of(term), terms.variables_of(term)
    if names and isinstance(body := made.children[-1], Call) and body.name and not body.keywords:
        return body.function if body.arguments == tuple(map(Name, names)) else made
    return made
