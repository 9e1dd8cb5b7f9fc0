"""Checking a pattern: rewrite each program to call it, and run that on its task's pairs."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from dsl import ir
from dsl.ir import Node
from dsl.programs import ENTRY
from dsl.programs.execution import result_grid
from dsl.programs.leniency import frozen
from dsl.task import Pair
from mining.abstracting import terms
from mining.abstracting.growing import Match, Pattern
from mining.abstracting.inlining import DataFlow
from mining.abstracting.printing import definition
from reasoner.effort import Budget
from reasoner.interpreter.metering import Meter, Spent, metered_code

NAME = "abstraction__"
"""What a rewritten program calls a pattern, until that has a name."""

RUN_WORK = 2_000_000
"""What one run may take, in the units of `Budget`."""

CALLS_KEPT = 4
"""For each task, the first calls whose values are kept."""


@dataclass(frozen=True)
class Subject:
    """A program to mine, and its task's training pairs, the smallest first."""

    task_id: str
    program_id: str
    task_fingerprint: str
    flow: DataFlow
    pairs: Sequence[Pair]


class Table(dict[object, Any]):
    """A function of one value, as far as it was called."""

    def __call__(self, value: object) -> Any:
        return self[frozen(value)]


@dataclass(frozen=True)
class TracedCall:
    """The values of one call. A function among the arguments is a `Table`."""

    arguments: tuple[Any, ...]
    result: Any


@dataclass(frozen=True)
class Use:
    """A program that, rewritten to call a pattern, still gives its task's outputs."""

    subject: Subject
    matches: tuple[Match, ...]
    rewritten: Node
    calls: tuple[TracedCall, ...]

    @property
    def saved(self) -> int:
        """How many operations shorter the program has become."""
        return terms.length(self.subject.flow.result) - terms.length(self.rewritten)


def checked_uses(pattern: Pattern, subjects: Mapping[str, Subject]) -> Iterator[Use]:
    """Yield a use for each task that has a program which the pattern shortens and keeps right."""
    function, served = function_of(pattern), set()
    by_program: dict[str, list[Match]] = {}
    for match in pattern.matches:
        by_program.setdefault(match.site.program_id, []).append(match)
    for program_id, matches in by_program.items():
        subject = subjects[program_id]
        result = _rewritten(subject, matches)
        shorter = terms.length(result) < terms.length(subject.flow.result)
        if not shorter or subject.task_id in served:
            continue
        if calls := _traced(function, subject, result):
            served.add(subject.task_id)
            yield Use(subject, tuple(matches), result, calls)


def function_of(pattern: Pattern) -> Node:
    """Return a pattern's definition, under `NAME`."""
    return definition(NAME, [name.id for name in pattern.parameters], pattern.body)


def _rewritten(subject: Subject, matches: Iterable[Match]) -> Node:
    """Return a program's term with a call of `NAME` at each match."""
    arguments = {match.site.node: match.arguments for match in matches}
    done: dict[Node, Node] = {}
    for node in terms.children_first(subject.flow.result):
        if node in arguments:
            done[node] = ir.call(NAME, *(done.get(one, one) for one in arguments[node]))
        else:
            done[node] = node.map(done.__getitem__)
    return done[subject.flow.result]


def _traced(function: Node, subject: Subject, result: Node) -> tuple[TracedCall, ...]:
    """Return a rewritten program's first calls of a function, or none if it gets a pair wrong."""
    calls: list[TracedCall] = []
    solver = definition(ENTRY, [ir.INPUT.id], result)
    try:
        for pair in subject.pairs:
            names = _defined(function, *subject.flow.helpers, solver)
            names[NAME] = _recording(names[NAME], calls)
            if result_grid(names[ENTRY](pair.input), line=0) != pair.output:
                return ()
    except (Exception, Spent):  # Hoisting a guarded value, for one, can make a program fail.
        return ()
    return tuple(calls)


def reproduces(function: Node, calls: Iterable[TracedCall], order: Sequence[int]) -> bool:
    """Return whether a function gives these results, on their arguments taken in some order."""
    try:
        return all(
            frozen(_defined(function)[NAME](*(call.arguments[at] for at in order))) == call.result
            for call in calls
        )
    except (Exception, Spent):
        return False


def _defined(*definitions: Node) -> dict[str, Any]:
    used = [name for one in definitions for name in one.reads]
    names = Meter(Budget(RUN_WORK), RUN_WORK).environment(used)
    for one in definitions:
        exec(metered_code((one,)), names)
    return names


def _recording(function: Callable[..., Any], calls: list[TracedCall]) -> Callable[..., Any]:
    def call(*given: Any) -> Any:
        if len(calls) >= CALLS_KEPT:
            return function(*given)
        given = tuple(tuple(one) if isinstance(one, Iterator) else one for one in given)
        kept = tuple(Table() if callable(one) else frozen(one) for one in given)
        result = function(*map(_filling, kept, given))
        calls.append(TracedCall(kept, frozen(result)))
        return result

    return call


def _filling(table: object, argument: Any) -> Any:
    """Return the argument or, for a function, one that also enters its results in a table."""
    if not isinstance(table, Table):
        return argument

    def call(value: object) -> Any:
        table[frozen(value)] = result = frozen(argument(value))
        return result

    return call
