"""From a program to its data flow, by symbolic execution.

Programs that differ only in their variables, their lines or how they name arguments give the same
term. Straight-line helpers are inlined, combinators become lambdas, and a `for` that carries one
value becomes a fold. Any other statement moves whole into a helper, whose inside is not mined.
"""

import ast
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import count
from typing import TypeAlias

from dsl import ir
from dsl.ir import Assign, Body, Call, Function, Name, Node, Syntax, Target
from dsl.ir.nodes import COMPREHENSIONS
from dsl.programs import Program
from mining.abstracting import terms
from mining.abstracting.signatures import gives_set
from mining.abstracting.terms import FILTER, FOLD, MAP

MAX_STEPS = 20_000
"""The nodes that inlining one program may visit. A program that needs more is not mined."""

Scope: TypeAlias = dict[str, Node]

_SET_OPERATORS = {ast.BitOr: "union", ast.BitAnd: "intersection", ast.Sub: "difference"}
_SYNONYMS = {
    name: ir.parse_expression(meaning)
    for name, meaning in {
        "len": "lambda a: size(a)",
        "is_equal": "lambda a, b: a == b",
        "greater_than": "lambda a, b: a > b",
        "contains": "lambda a, b: a in b",
        "logical_not": "lambda a: not a",
        "condition_if_else": "lambda a, b, c: b if a else c",
        "as_tuple": "lambda a, b: (a, b)",
        "identity": "lambda a: a",
        "compose": "lambda f, g: lambda item: f(g(item))",
        "chain": "lambda f, g, h: lambda item: f(g(h(item)))",
        "combine_two_function_results": "lambda f, g, h: lambda item: f(g(item), h(item))",
        "equals": "lambda f, a: lambda item: f(item) == a",
    }.items()
}
_PARTIAL = {
    "fix_first_argument": ir.parse_expression("lambda f, a: lambda item: f(a, item)"),
    "fix_last_argument": ir.parse_expression("lambda f, a: lambda item: f(item, a)"),
}


@dataclass(frozen=True)
class DataFlow:
    """A program as one term over its input, and the helpers that the term calls."""

    result: Node
    helpers: Body


def data_flow(program: Program) -> DataFlow | None:
    """Return a program's data flow, or `None` if it is too large."""
    inliner, body = _Inliner(), ir.body_of(program)
    scope: Scope = {ir.INPUT.id: ir.INPUT}
    try:
        for at, statement in enumerate(body):
            read_later = {ir.OUTPUT.id}.union(*(later.reads for later in body[at + 1 :]))
            try:
                scope = inliner.executed([statement], scope, read_later)
            except _NoTerm:
                scope = inliner.set_aside(statement, scope, read_later)
    except (_TooLarge, RecursionError):
        return None
    result = scope[ir.OUTPUT.id]
    return DataFlow(result, tuple(inliner.helpers)) if _can_be_printed(result) else None


def _can_be_printed(result: Node) -> bool:
    """Return whether the parts that no variable can hold, and so are repeated, stay small."""
    sizes: dict[Node, int] = {}
    for node in terms.children_first(result):
        size = 1 + sum(sizes[child] for child in node.children)
        if size > MAX_STEPS:
            return False
        can_be_named = terms.is_operation(node) and not any(map(terms.is_variable, node.reads))
        sizes[node] = 1 if can_be_named else size
    return True


class _NoTerm(Exception):
    """No term expresses this statement."""


class _TooLarge(Exception):
    """Inlining has taken `MAX_STEPS`."""


class _Inliner:
    def __init__(self) -> None:
        self.helpers: list[Node] = []
        self._numbers, self._steps = count(), count()
        self._made: set[Node] = set()
        """Terms so far. Applying a lambda leaves those alone that do not read its variables."""

    def executed(self, body: Sequence[Node], scope: Scope, live: Collection[str]) -> Scope:
        """Return the variables' terms after some statements. The `live` ones are read later."""
        for statement in body:
            scope = scope | self._assigned(statement, scope, live)
        return scope

    def set_aside(self, statement: Node, scope: Scope, live: Collection[str]) -> Scope:
        """Move a statement into a helper, and return the variables' terms after its call."""
        written = [name for name in ir.writes(statement) if name in live]
        given = [name for name in dict.fromkeys((*statement.reads, *written)) if name in scope]
        name = f"step_{len(self.helpers) + 1}"
        results = Syntax(ast.Return, (ir.literal(tuple(map(Name, written))),))
        self.helpers.append(Function(Target(name), tuple(map(Target, given)), (statement, results)))
        call = ir.call(name, *(scope[one] for one in given))
        parts = (ir.expression("a[b]", a=call, b=at) for at in count())
        return scope | dict(zip(written, parts, strict=False))

    def _assigned(self, statement: Node, scope: Scope, live: Collection[str]) -> Scope:
        match statement:
            case Assign(Target(name), value):
                return {name: self._term(value, scope)}
            case Syntax(ast.Assign, ((Syntax(ast.Tuple) as left,), Syntax(ast.Tuple) as right, _)):
                if len(left.children) == len(right.children) and _are_names(left):
                    return dict(zip(left.binds, self._term(right, scope).children, strict=False))
            case Function(Target(name), parameters, (*body, Syntax(ast.Return, (Node() as last,)))):
                own = self._bound([one.id for one in parameters])
                inner = self.executed(body, scope | own, ir.names_in(statement.body))
                if own and name not in statement.reads:
                    return {name: _function(own, self._term(last, inner))}
            case Syntax(ast.If, (test, body, otherwise)):
                yes, no = (self.executed(branch, scope, live) for branch in (body, otherwise))
                condition = self._term(test, scope)
                return {
                    name: Syntax(ast.IfExp, (condition, yes[name], no[name]))
                    if name in yes and name in no
                    else (yes | no)[name]
                    for name in statement.binds
                }
            case Syntax(ast.For, (Target(item), items, body, (), _)):
                kept = {*live, *_read_before_written(body)} - {item}
                carried = [name for name in statement.binds if name in kept]
                if len(carried) == 1 and carried[0] in scope:
                    (state,), own = carried, self._bound([*carried, item])
                    inner = self.executed(body, scope | own, {state, *statement.reads})
                    step = _function(own, inner[state])
                    return {state: ir.call(FOLD, scope[state], self._term(items, scope), step)}
        raise _NoTerm

    def _term(self, node: Node, scope: Scope) -> Node:
        if next(self._steps) > MAX_STEPS:
            raise _TooLarge
        if node in self._made and scope.keys().isdisjoint(node.reads):
            return node
        match node:
            case Name(name):
                return scope.get(name, node)
            case Target(name) if name in scope:
                return Target(str(scope[name]))
            case Syntax(ast.NamedExpr):
                raise _NoTerm
            case Syntax(ast.Lambda, (parameters, body)):
                if len(parameters["args"]) != len(parameters.children) or not parameters.binds:
                    raise _NoTerm
                own = self._bound(parameters.binds)
                return _function(own, self._term(body, scope | own))
            case Syntax(ast.ListComp | ast.GeneratorExp, (element, (clause,))) if isinstance(
                clause["target"], Target
            ):
                return self._mapped(element, clause, scope)
            case Syntax(kind) if kind in COMPREHENSIONS:
                clauses = node["generators"]
                inner = scope | self._bound([n for one in clauses for n in one["target"].binds])
                made = node.map(lambda child: self._term(child, inner))
                first = made["generators"][0].changed(iter=self._term(clauses[0]["iter"], scope))
                return made.changed(generators=(first, *made["generators"][1:]))
        return self._simplified(node.map(lambda child: self._term(child, scope)))

    def _mapped(self, element: Node, clause: Syntax, scope: Scope) -> Node:
        items, item = self._term(clause["iter"], scope), clause["target"].id
        steps = [(FILTER, test) for test in clause["ifs"]]
        if element is not Name(item) or not steps:
            steps.append((MAP, element))
        for loop, body in steps:
            items = ir.call(loop, items, self._term(ir.abstraction(item, body), scope))
        return items

    def _simplified(self, node: Node) -> Node:
        """Return the one spelling of an operation whose operands are terms."""
        match node:
            case Syntax(ast.BinOp, (left, operator, right)) if operator in _SET_OPERATORS:
                if operator is not ast.Sub or gives_set(left) or gives_set(right):
                    return ir.call(_SET_OPERATORS[operator], left, right)
            case Syntax(ast.UnaryOp, (ast.Not, Syntax(ast.Compare, (_, (ast.Eq,), _)) as equal)):
                return equal.changed(ops=(ast.NotEq,))
            case Call(Name("next"), (Call() as items, *others)) if items.name in terms.LOOPS:
                return ir.call("next", ir.call("iter", items), *others)
            case Call():
                node = terms.by_position(node)
                function = self._meaning(node)
                names = terms.variables_of(function)
                if names and len(names) == len(node.arguments) and not node.keywords:
                    given = dict(zip(names, node.arguments, strict=True))
                    return self._term(function.children[-1], given)
        node.reads  # noqa: B018 - Cached from the leaves up, so that no later use recurses deeply.
        self._made.add(node)
        return node

    def _meaning(self, call: Call) -> Node:
        if call.name in _PARTIAL and call.arguments:
            fixed = call.arguments[0]
            needed = list(terms.slots(fixed.id).values()) if isinstance(fixed, Name) else []
            if needed.count(None) == 2:
                return _PARTIAL[call.name]
        return _SYNONYMS.get(call.name, call.function)

    def _bound(self, names: Sequence[str]) -> Scope:
        words = {name: name.partition("__")[0].lstrip("_") or "item" for name in names}
        return {name: Name(terms.variable(words[name], next(self._numbers))) for name in names}


def _function(own: Scope, body: Node) -> Node:
    return terms.function_of(list(map(str, own.values())), body)


def _are_names(targets: Node) -> bool:
    return all(isinstance(one, Target) for one in targets.children)


def _read_before_written(body: Body) -> set[str]:
    read, written = set[str](), set[str]()
    for statement in body:
        read |= set(statement.reads) - written
        written.update(statement.binds if isinstance(statement, Assign) else ())
    return read
