"""Merging patterns that behave alike on each other's traced arguments."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import permutations

from more_itertools import interleave_longest

from dsl import ir
from dsl.ir import Node
from dsl.vocabulary import functions
from mining.abstracting import terms
from mining.abstracting.checking import (
    NAME,
    Subject,
    TracedCall,
    Use,
    checked_uses,
    function_of,
    reproduces,
)
from mining.abstracting.growing import Match, Pattern, parameter
from mining.abstracting.printing import definition
from mining.abstracting.signatures import RESULT, declared, family, traced_type

CALLS_COMPARED = 24


@dataclass(frozen=True, eq=False)
class Checked:
    """A pattern, and the tasks' programs that it is known to shorten."""

    pattern: Pattern
    uses: tuple[Use, ...]

    @cached_property
    def calls(self) -> tuple[TracedCall, ...]:
        """Its traced calls, taking the tasks in turn."""
        return tuple(interleave_longest(*(use.calls for use in self.uses)))

    @cached_property
    def types(self) -> tuple[str, ...]:
        """The traced type of each parameter, and last of the result."""
        rows = ((*call.arguments, call.result) for call in self.calls)
        return tuple(map(traced_type, zip(*rows, strict=True)))

    @cached_property
    def function(self) -> Node:
        """Its definition."""
        return function_of(self.pattern)


def merged(checked: Iterable[Checked], subjects: Mapping[str, Subject]) -> list[Checked]:
    """Return the first of each group that behaves alike, with the others' tasks if it serves them.

    A pattern that behaves like one function of the DSL is left out.
    """
    leaders: dict[tuple[str, ...], list[Checked]] = defaultdict(list)
    for one in checked:
        group = leaders[key := _key(_families(one))]
        if any(any(_orders(function, kinds, one)) for function, kinds in _dsl().get(key, ())):
            continue
        for at, leader in enumerate(group):
            if order := _agreement(leader, one):
                group[at] = _joined(leader, one, order, subjects)
                break
        else:
            group.append(one)
    return [leader for group in leaders.values() for leader in group]


def _agreement(leader: Checked, other: Checked) -> Sequence[int] | None:
    """Return the order in which the leader takes the other's arguments, if they behave alike."""
    for order in _orders(leader.function, _families(leader), other):
        back = [order.index(at) for at in range(len(order))]
        if reproduces(other.function, leader.calls[:CALLS_COMPARED], back):
            return order
    return None


def _orders(function: Node, families: Sequence[str], other: Checked) -> Iterator[Sequence[int]]:
    """Yield each order of the other's arguments on which a function gives the other's results."""
    given = _families(other)[:-1]
    for order in permutations(range(len(given))):
        fits = all(given[at] == wanted for at, wanted in zip(order, families, strict=False))
        if fits and reproduces(function, other.calls[:CALLS_COMPARED], order):
            yield order


def _joined(
    leader: Checked, other: Checked, order: Sequence[int], subjects: Mapping[str, Subject]
) -> Checked:
    served = {use.subject.task_id for use in leader.uses}
    matches = tuple(
        Match(site, tuple(arguments[at] for at in order))
        for site, arguments, _ in other.pattern.matches
        if site.task_id not in served
    )
    gained = checked_uses(replace(leader.pattern, matches=matches), subjects) if matches else ()
    return Checked(leader.pattern, (*leader.uses, *gained))


def _families(checked: Checked) -> tuple[str, ...]:
    return tuple(map(family, checked.types))


def _key(families: Sequence[str]) -> tuple[str, ...]:
    return (*sorted(families[:-1]), families[-1])


@cache
def _dsl() -> Mapping[tuple[str, ...], Sequence[tuple[Node, Sequence[str]]]]:
    """Return the DSL's functions by their types, with each number of their optional arguments."""
    found = defaultdict(list)
    for name in functions():
        defaults = terms.slots(name)
        types = [family(declared(name)[slot]) for slot in defaults]
        required = list(defaults.values()).count(None)
        for count in range(required, min(len(defaults), required + 3) + 1):
            names = tuple(map(parameter, range(count)))
            function = definition(NAME, list(map(str, names)), ir.call(name, *names))
            families = (*types[:count], family(declared(name)[RESULT]))
            found[_key(families)].append((function, families))
    return found
