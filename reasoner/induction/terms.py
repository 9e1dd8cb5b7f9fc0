"""Expressions that can be both evaluated and written into a program.

A learner only ever combines terms, so whatever it learns already has its source text.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from dsl.color import Color
from dsl.constants import CONSTANTS
from dsl.types import Grid, Object

UNDEFINED = (ArithmeticError, LookupError, TypeError, ValueError)
"""How the DSL says that a term has no value, such as the largest of no objects."""

_VECTOR_NAMES = {
    value: name
    for name, value in CONSTANTS.items()
    if name.startswith(("UP", "DOWN", "LEFT", "RIGHT", "ORTHOGONALS", "DIAGONALS", "ALL_"))
}


@dataclass(eq=False, slots=True)
class Term:
    """An expression: `form` with its arguments filled in is its source, `function` its meaning.

    `cost` is its description length, arguments included. A term with a `name` gets a line of its
    own in a program. One that `loops` has its first argument evaluated for each object of its
    second.
    """

    form: str
    function: Callable[..., Any]
    arguments: tuple["Term", ...] = ()
    cost: float = 0.0
    name: str = ""
    loops: bool = False
    text: str = field(init=False)
    per_object: bool = field(init=False)

    def __post_init__(self) -> None:
        self.text = self.form.format(*[argument.text for argument in self.arguments])
        free = self.arguments[1:] if self.loops else self.arguments
        self.per_object = self.form == "obj" or any(argument.per_object for argument in free)

    def __repr__(self) -> str:
        return self.text

    def mentions(self, other: "Term") -> bool:
        """Return whether the other term is this one or a part of it."""
        return self.text == other.text or any(part.mentions(other) for part in self.arguments)

    def named(self, name: str) -> "Term":
        """Return the same expression, to be assigned to a variable of this name."""
        return Term(self.form, self.function, self.arguments, self.cost, name, self.loops)

    def costing(self, cost: float) -> "Term":
        """Return the same expression with another description length."""
        return Term(self.form, self.function, self.arguments, cost, self.name, self.loops)


def variable(name: str, cost: float = 0.0) -> Term:
    """Return the term of a name that has a value before any other term is worked out."""

    def unbound() -> None:
        raise NameError(f"{name} has no value here")

    return Term(name, unbound, cost=cost)


GRID = variable("I")
CANVAS = variable("O")
OBJ = variable("obj")


def literal(value: object, cost: float = 0.0) -> Term:
    """Return the term of a constant, written by name if the DSL has one for it."""
    if isinstance(value, Term):
        return value
    if isinstance(value, frozenset):
        source = "{{" + ", ".join(map(repr, sorted(value))) + "}}"
    else:
        source = getattr(value, "__name__", None) or _VECTOR_NAMES.get(value) or repr(value)
    return Term(source, lambda: value, cost=cost)


def color_term(color: int) -> Term:
    """Return the term of a color, written by its name."""
    return literal(Color(color), cost=1)


def formula(
    form: str, function: Callable[..., Any], *arguments: object, cost: float = 1.0, name: str = ""
) -> Term:
    """Return the term that is written as `form` and computed by `function`."""
    terms = tuple(map(literal, arguments))
    paid_once = {term.text: term.cost for term in terms}
    return Term(form, function, terms, cost + sum(paid_once.values()), name)


def call(
    function: Callable[..., Any],
    *arguments: object,
    cost: float = 1.0,
    name: str = "",
    **keywords: object,
) -> Term:
    """Return the term of a call to a DSL function or a built-in."""
    slots = ["{}"] * len(arguments) + [f"{keyword}={{}}" for keyword in keywords]
    form = f"{function.__name__}({', '.join(slots)})"
    if not keywords:
        return formula(form, function, *arguments, cost=cost, name=name)
    count = len(arguments)

    def with_keywords(*values: object) -> Any:
        return function(*values[:count], **dict(zip(keywords, values[count:], strict=True)))

    return formula(form, with_keywords, *arguments, *keywords.values(), cost=cost, name=name)


_OPERATORS: Mapping[str, Callable[[Any, Any], Any]] = {
    "==": lambda a, b: a == b,
    "!=": lambda a, b: a != b,
    ">": lambda a, b: a > b,
    "<=": lambda a, b: a <= b,
    "+": lambda a, b: a + b,
    "-": lambda a, b: a - b,
    "*": lambda a, b: a * b,
    "//": lambda a, b: a // b,
    "%": lambda a, b: a % b,
    "&": lambda a, b: a & b,
    "|": lambda a, b: a | b,
    "in": lambda a, b: a in b,
    "not in": lambda a, b: a not in b,
    "and": lambda a, b: a and b,
}
_OPPOSITES = {"==": "!=", ">": "<=", "in": "not in"}


def infix(left: object, operator: str, right: object, cost: float = 0.0, name: str = "") -> Term:
    """Return the term `left operator right`."""
    form = f"({{}} {operator} {{}})"
    return formula(form, _OPERATORS[operator], left, right, cost=cost, name=name)


def negation(term: Term) -> Term:
    """Return the term that holds when this one does not."""
    for operator, opposite in _OPPOSITES.items():
        if term.form == f"({{}} {operator} {{}})":
            return infix(term.arguments[0], opposite, term.arguments[1])
    return formula("(not {})", lambda value: not value, term, cost=0)


def without_indices(patch: Term) -> Term:
    """Return the patch that a term takes the locations of, or else the term itself."""
    return patch.arguments[0] if patch.form == "to_indices({})" else patch


def singleton(member: Term) -> Term:
    """Return the term for the set of just one member."""
    return formula("{{{}}}", lambda value: frozenset([value]), member, cost=0)


def item(sequence: Term, index: int, cost: float = 0.0) -> Term:
    """Return the term `sequence[index]`."""
    return formula("{}[{}]", lambda items, at: items[at], sequence, index, cost=cost)


def each(body: Term, objects: Term, name: str = "") -> Term:
    """Return the term that lists `body` for each of the objects."""
    form, cost = "[{} for obj in {}]", body.cost + objects.cost
    return Term(form, lambda values, _: values, (body, objects), cost, name, loops=True)


def those(condition: Term, objects: Term, name: str = "") -> Term:
    """Return the term that lists the objects which meet the condition."""

    def kept(verdicts: tuple[object, ...], listed: tuple[Object, ...]) -> tuple[Object, ...]:
        return tuple(obj for obj, verdict in zip(listed, verdicts, strict=True) if verdict)

    form, cost = "[obj for obj in {1} if {0}]", condition.cost + objects.cost
    return Term(form, kept, (condition, objects), cost, name, loops=True)


def extreme(pick: Callable[..., Any], measure: Term, objects: Term, cost: float = 1.0) -> Term:
    """Return the term for the first object with the `max` or the `min` of a measure."""

    def chosen(values: tuple[int, ...], listed: tuple[Object, ...]) -> Object:
        return listed[values.index(pick(values))]

    form = f"{pick.__name__}({{1}}, key={_as_key(measure)})"
    return Term(form, chosen, (measure, objects), cost + measure.cost + objects.cost, loops=True)


def ordered_by(measure: Term, objects: Term, reverse: bool, name: str = "") -> Term:
    """Return the term that lists the objects by a measure."""

    def in_order(values: tuple[int, ...], listed: tuple[Object, ...]) -> tuple[Object, ...]:
        places = sorted(range(len(listed)), key=values.__getitem__, reverse=reverse)
        return tuple(listed[place] for place in places)

    form = f"sorted({{1}}, key={_as_key(measure)}{', reverse=True' * reverse})"
    return Term(form, in_order, (measure, objects), measure.cost + objects.cost, name, loops=True)


def _as_key(measure: Term) -> str:
    """Return the form of a function of `obj`: a bare name if it is just one call."""
    return measure.form.removesuffix("({})") if measure.arguments == (OBJ,) else "lambda obj: {0}"


class Scope:
    """The values of terms for one grid, or for one object in it. Each is computed once.

    A term that has no value is `None`, and so is every term that needs it.
    """

    def __init__(self, grid: Grid, outer: "Scope | None" = None, obj: Object | None = None) -> None:
        self._values: dict[str, Any] = {GRID.text: grid, OBJ.text: obj}
        self._outer = outer
        self._inner: dict[Object, Scope] = {}

    def at(self, obj: Object) -> "Scope":
        """Return the scope in which `obj` is this object."""
        if obj not in self._inner:
            self._inner[obj] = Scope(self[GRID], self, obj)
        return self._inner[obj]

    def bind(self, variable: Term, value: object) -> None:
        """Give a variable its value."""
        self._values[variable.text] = value

    def __contains__(self, term: Term) -> bool:
        return term.text in self._values

    def __getitem__(self, term: Term) -> Any:
        if term.text not in self._values:
            outer = None if term.per_object else self._outer
            self._values[term.text] = self._compute(term) if outer is None else outer[term]
        return self._values[term.text]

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
