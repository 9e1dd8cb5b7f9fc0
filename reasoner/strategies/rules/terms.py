"""Terms: expression trees annotated with a description length, and evaluated on demand.

A learner only ever combines terms, so whatever it learns is already a program.
"""

from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any

from dsl import ir
from dsl.color import Color
from dsl.programs.leniency import frozen
from dsl.types import Grid, Object
from reasoner.interpreter import as_function

UNDEFINED = (ArithmeticError, LookupError, TypeError, ValueError)
"""How the DSL says that a term has no value, such as the largest of no objects."""

SLOTS = "abcdefgh"
"""The names that stand for a term's arguments in its template."""

_OBJ = ir.Name("obj")


class Term:
    """A `template` applied to `arguments`, and the `function` that computes it from their values.

    `cost` includes the arguments'. A term that `loops` has its first argument evaluated for each
    object of its second. Most terms are only ever counted, so the tree is built when asked for,
    and terms that are built alike are known by their `key`.
    """

    __slots__ = ("_node", "arguments", "cost", "function", "key", "loops", "per_object", "template")

    def __init__(
        self,
        template: ir.Node,
        function: Callable[..., Any],
        arguments: tuple["Term", ...] = (),
        cost: float = 0.0,
        loops: bool = False,
    ) -> None:
        self.template, self.function, self.arguments = template, function, arguments
        self.cost, self.loops = cost, loops
        free = arguments[1:] if loops else arguments
        self.per_object: bool = template is _OBJ or any(one.per_object for one in free)
        self._node = None if arguments else template
        self.key: object = (
            _key(template, *[one.key for one in arguments]) if arguments else template
        )

    def __repr__(self) -> str:
        return str(self.node)

    @property
    def node(self) -> ir.Node:
        """The expression's tree."""
        if self._node is None:
            parts = {slot: one.node for slot, one in zip(SLOTS, self.arguments, strict=False)}
            self._node = ir.substitute(self.template, parts)
        return self._node

    def costing(self, cost: float) -> "Term":
        """Return the same expression with another description length."""
        term = Term(self.template, self.function, self.arguments, cost, self.loops)
        term._node = self._node
        return term


@lru_cache(maxsize=1 << 16)
def _key(template: ir.Node, *arguments: object) -> object:
    return object()


def variable(name: str, cost: float = 0.0) -> Term:
    """Return the term of a name that has a value before any other term is worked out."""

    def unbound() -> None:
        raise NameError(f"{name} has no value here")

    return Term(ir.Name(name), unbound, cost=cost)


GRID, CANVAS, OBJ = (variable(name.id) for name in (ir.INPUT, ir.OUTPUT, _OBJ))


def literal(value: object, cost: float = 0.0) -> Term:
    """Return the term of a constant, written by name if the DSL has one for it."""
    return value if isinstance(value, Term) else Term(ir.direction(value), lambda: value, (), cost)


def color_term(color: int) -> Term:
    """Return the term of a color, written by its name."""
    return literal(Color(color), cost=1)


def lifted(expression: ir.Node, cost: float = 0.0) -> Term:
    """Return the term of an expression of the input."""
    template = ir.substitute(expression, {ir.INPUT.id: ir.Name(SLOTS[0])})
    return Term(template, as_function(template, SLOTS[0]), (GRID,), cost)


def formula(
    template: str, *arguments: object, cost: float = 1.0, twin: Callable[..., Any] | None = None
) -> Term:
    """Return the term of an expression over `a`, `b` and so on. A `twin` computes it faster."""
    node, function = _compiled(template, len(arguments))
    return _applied(node, twin or function, arguments, cost)


def call(
    function: Callable[..., Any], *arguments: object, cost: float = 1.0, **keywords: object
) -> Term:
    """Return the term of a call to a DSL function or a built-in."""
    template = _call_template(function.__name__, len(arguments), *keywords)
    count, plain = len(arguments), function

    def with_keywords(*values: object) -> Any:
        return plain(*values[:count], **dict(zip(keywords, values[count:], strict=True)))

    given = (*arguments, *keywords.values())
    return _applied(template, with_keywords if keywords else plain, given, cost)


def infix(left: object, operator: str, right: object, cost: float = 0.0) -> Term:
    """Return the term `left operator right`."""
    return formula(f"a {operator} b", left, right, cost=cost)


def is_form(term: Term, template: str) -> bool:
    """Return whether a term applies this template."""
    return term.template is ir.parse_expression(template)


def negation(term: Term) -> Term:
    """Return the term that holds when this one does not."""
    for form, opposite in (("a == b", "a != b"), ("a > b", "a <= b"), ("a in b", "a not in b")):
        if is_form(term, form):
            return formula(opposite, *term.arguments, cost=0)
    return formula("not a", term, cost=0)


def without_indices(patch: Term) -> Term:
    """Return the patch that a term takes the locations of, or else the term itself."""
    return patch.arguments[0] if is_form(patch, "to_indices(a)") else patch


def singleton(member: Term) -> Term:
    """Return the term for the set of just one member."""
    return formula("{a}", member, cost=0)


def item(sequence: Term, index: int, cost: float = 0.0) -> Term:
    """Return the term `sequence[index]`."""
    return formula("a[b]", sequence, index, cost=cost)


def each(body: Term, objects: Term) -> Term:
    """Return the term that lists `body` for each of the objects."""
    return _over("[a for obj in b]", lambda values, _: values, body, objects)


def those(condition: Term, objects: Term) -> Term:
    """Return the term that lists the objects which meet the condition."""

    def kept(verdicts: tuple[object, ...], listed: tuple[Object, ...]) -> tuple[Object, ...]:
        return tuple(obj for obj, verdict in zip(listed, verdicts, strict=True) if verdict)

    return _over("[obj for obj in b if a]", kept, condition, objects)


def extreme(highest: bool, measure: Term, objects: Term, cost: float = 1.0) -> Term:
    """Return the term for the first object with the highest or the lowest measure."""

    def chosen(values: tuple[int, ...], listed: tuple[Object, ...]) -> Object:
        return listed[values.index((max if highest else min)(values))]

    template = "max(b, key=lambda obj: a)" if highest else "min(b, key=lambda obj: a)"
    return _over(template, chosen, measure, objects, cost)


def ordered_by(measure: Term, objects: Term, reverse: bool) -> Term:
    """Return the term that lists the objects by a measure."""

    def in_order(values: tuple[int, ...], listed: tuple[Object, ...]) -> tuple[Object, ...]:
        places = sorted(range(len(listed)), key=values.__getitem__, reverse=reverse)
        return tuple(listed[place] for place in places)

    template = "sorted(b, key=lambda obj: -a)" if reverse else "sorted(b, key=lambda obj: a)"
    return _over(template, in_order, measure, objects)


def _over(
    template: str, function: Callable[..., Any], body: Term, objects: Term, cost: float = 0.0
) -> Term:
    cost += body.cost + objects.cost
    return Term(ir.parse_expression(template), function, (body, objects), cost, loops=True)


def _applied(
    template: ir.Node, function: Callable[..., Any], arguments: tuple[object, ...], cost: float
) -> Term:
    terms = tuple(map(literal, arguments))
    paid_once = {term.key: term.cost for term in terms}
    return Term(template, function, terms, cost + sum(paid_once.values()))


@cache
def _compiled(template: str, count: int) -> tuple[ir.Node, Callable[..., Any]]:
    node = ir.parse_expression(template)
    function = as_function(node, *SLOTS[:count])
    return node, lambda *values: frozen(function(*values))


@cache
def _call_template(function: str, count: int, *keywords: str) -> ir.Node:
    slots = list(map(ir.Name, SLOTS))
    return ir.call(function, *slots[:count], **dict(zip(keywords, slots[count:], strict=False)))


class Scope:
    """The values of terms for one grid, or for one object in it. Each is computed once.

    A term that has no value is `None`, and so is every term that needs it.
    """

    def __init__(self, grid: Grid, outer: "Scope | None" = None, obj: Object | None = None) -> None:
        self._values: dict[object, Any] = {GRID.key: grid, OBJ.key: obj}
        self._outer = outer
        self._inner: dict[Object, Scope] = {}

    def at(self, obj: Object) -> "Scope":
        """Return the scope in which `obj` is this object."""
        if obj not in self._inner:
            self._inner[obj] = Scope(self[GRID], self, obj)
        return self._inner[obj]

    def bind(self, term: Term, value: object) -> None:
        """Give a term its value."""
        self._values[term.key] = value

    def __contains__(self, term: Term) -> bool:
        return term.key in self._values

    def __getitem__(self, term: Term) -> Any:
        key = term.key
        if key not in self._values:
            outer = None if term.per_object else self._outer
            self._values[key] = self._compute(term) if outer is None else outer[term]
        return self._values[key]

    def _compute(self, term: Term) -> Any:
        if term.loops:
            objects = self[term.arguments[1]]
            listed = tuple(self.at(obj)[term.arguments[0]] for obj in objects or ())
            arguments = [None if None in listed else listed, objects]
        else:
            arguments = [self[argument] for argument in term.arguments]
        if None in arguments:
            return None
        try:
            return term.function(*arguments)
        except UNDEFINED:
            return None
