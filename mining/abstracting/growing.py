"""Frequent patterns: anti-unification of many terms at once, from the root down.

A pattern starts as one hole that every node matches. Each step decides its leftmost open hole: it
becomes a parameter, repeats an earlier one, or becomes an operation with holes for operands. The
matches divide among those choices, and a choice that too few tasks make is dropped.
"""

import ast
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from heapq import nlargest
from typing import NamedTuple

from dsl import ir
from dsl.ir import Call, Name, Node, Syntax
from dsl.programs.environment import predefined
from mining.abstracting import terms

MAX_OPERATIONS = 8
MAX_OPERANDS = 3
"""The parameters to which programs pass computed values, as opposed to constants."""

BEAM = 4000
"""The unfinished patterns that go on after each step: those that match in most tasks."""

HOLE = Name("hole__")
_OWN = "_own"
"""The word for the variables that a pattern binds."""

_GROWN = (ast.BinOp, ast.Compare, ast.IfExp, ast.UnaryOp, ast.BoolOp, ast.Subscript, ast.Tuple)


class Site(NamedTuple):
    """A node of a program."""

    task_id: str
    program_id: str
    node: Node


class Match(NamedTuple):
    """A site that fits a pattern, and what stands there in place of each parameter."""

    site: Site
    arguments: tuple[Node, ...]
    pending: tuple[Node, ...] = ()
    """What stands in the holes that are still open."""


@dataclass(frozen=True, eq=False)
class Pattern:
    """A term over `parameter(0)`, `parameter(1)` and so on, and where it occurs."""

    body: Node
    matches: tuple[Match, ...]

    @property
    def parameters(self) -> tuple[Name, ...]:
        """What stands for each argument of a match."""
        return tuple(map(parameter, range(len(self.matches[0].arguments))))


def parameter(number: int) -> Name:
    """Return what stands for a parameter in a pattern."""
    return Name(f"p{number}")


def tasks_of(matches: Iterable[Match]) -> set[str]:
    """Return the tasks in whose programs the matches lie."""
    return {match.site.task_id for match in matches}


def frequent_patterns(sites: Iterable[Site], min_tasks: int) -> Iterator[Pattern]:
    """Yield the patterns that match in enough tasks, the smallest first."""
    roots = [Match(site, (), (site.node,)) for site in sites if terms.is_operation(site.node)]
    growing = [_Partial((), roots)] if roots else []
    while growing:
        grown = [
            one
            for partial in growing
            for one in _choices(partial)
            if len(one.matches) >= min_tasks and len(tasks_of(one.matches)) >= min_tasks
        ]
        finished = (one for one in grown if not one.matches[0].pending)
        yield from (Pattern(_built(iter(one.steps)), tuple(one.matches)) for one in finished)
        unfinished = (one for one in grown if one.matches[0].pending)
        growing = nlargest(BEAM, unfinished, key=lambda one: len(tasks_of(one.matches)))


class _Partial(NamedTuple):
    steps: tuple[Node, ...]
    """What each hole so far became, with `HOLE` for its operands."""
    matches: Sequence[Match]
    operations: int = 0
    variables: int = 0
    takes_function: bool = False


def _choices(partial: _Partial) -> Iterator[_Partial]:
    """Yield the pattern with each choice for its leftmost hole."""
    steps, matches, operations, variables, takes_function = partial
    new = parameter(len(matches[0].arguments))
    chosen: dict[Node, list[Match]] = defaultdict(list)
    for site, arguments, (node, *others) in matches:
        rest, own = tuple(others), _own_variables(node) if variables else ()
        room = sum(not terms.is_constant(one) for one in arguments) < MAX_OPERANDS
        if head := _head(node, variables):
            chosen[head[0]].append(Match(site, arguments, head[1] + rest))
        if not steps or terms.variables_of(node) or _is_function(node):
            continue
        if own:
            # Only what depends on the loop's item alone may be left to a function of the caller's.
            item = terms.variable(_OWN, variables - 1)
            if own == (item,) and node is not Name(item) and room and not takes_function:
                function = terms.function_of(own, node)
                chosen[ir.call(new.id, Name(item))].append(
                    Match(site, (*arguments, function), rest)
                )
        elif terms.is_constant(node):
            chosen[new].append(Match(site, (*arguments, node), rest))
        else:
            if node in arguments:
                chosen[parameter(arguments.index(node))].append(Match(site, arguments, rest))
            if room:
                chosen[new].append(Match(site, (*arguments, node), rest))
    repeats = (chosen.get(parameter(n), ()) for n in range(len(matches[0].arguments)))
    if any(len(repeated) == len(chosen.get(new, ())) for repeated in repeats):
        chosen.pop(new, None)
    for step, group in chosen.items():
        applies = terms.called(step) == new.id
        size = operations + (terms.is_operation(step) and not applies)
        if size <= MAX_OPERATIONS:
            bound = variables + len(terms.variables_of(step))
            yield _Partial((*steps, step), group, size, bound, takes_function or applies)


@lru_cache(maxsize=65536)
def _head(node: Node, variables: int) -> tuple[Node, tuple[Node, ...]] | None:
    """Return a node with holes for its operands, and those, if a pattern may hold it."""
    if names := terms.variables_of(node):
        own = [terms.variable(_OWN, variables + at) for at in range(len(names))]
        body = terms.substituted(node.children[-1], dict(zip(names, map(Name, own), strict=True)))
        return terms.function_of(own, HOLE), (body,)
    match node:
        case Name() if _is_function(node) or _own_variables(node):
            return node, ()
        case Call(function, arguments, ()) if _is_function(function) or node.name in terms.LOOPS:
            if not any(isinstance(one, Syntax) and one.kind is ast.Starred for one in arguments):
                return Call(function, (HOLE,) * len(arguments), ()), arguments
        case Syntax(kind) if kind in _GROWN and not terms.is_constant(node):
            parts = (one for one in node.children if isinstance(one, Syntax))
            if not any(one.kind in (ast.Starred, ast.Slice) for one in parts):
                return node.map(lambda _: HOLE), node.children
    return None


def _is_function(node: Node) -> bool:
    return isinstance(node, Name) and callable(predefined().get(node.id))


def _own_variables(node: Node) -> tuple[str, ...]:
    return tuple(name for name in node.reads if name.startswith(f"{_OWN}__"))


def _built(steps: Iterator[Node]) -> Node:
    return next(steps).map(lambda child: _built(steps) if child is HOLE else child)
