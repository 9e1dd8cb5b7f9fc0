"""Ways to cut the inputs into objects, and the objects that one of them finds."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any, NamedTuple

from dsl.color import Color
from dsl.extensions.objects import (
    color_layers,
    connected_parts,
    find_objects,
    foreground,
    objects_of_color,
)
from dsl.extensions.panels import panel_objects
from dsl.types import Object
from reasoner.strategies.rules.examples import Examples
from reasoner.strategies.rules.terms import GRID, Scope, Term, call, formula

MOST_OBJECTS = 100
"""Per grid. Any more are noise, which cell rules handle better."""


class Member(NamedTuple):
    """An object, the number of its grid, and the scope in which it is `obj`."""

    grid: int
    obj: Object
    scope: Scope


class Population:
    """The objects that one term finds in all inputs. A set of them is the bits of an integer."""

    def __init__(self, examples: Examples, objects: Term) -> None:
        self.examples, self.cost, self.objects = examples, objects.cost, objects.costing(0)
        self.members = [
            Member(number, obj, scope.at(obj))
            for number, scope in enumerate(examples.scopes)
            for obj in scope[objects]
        ]
        self.grids = [
            self.subset(member.grid == number for member in self.members)
            for number in range(len(examples.scopes))
        ]
        self.pairs = self.grids[: examples.pair_count]
        self.everyone = (1 << len(self.members)) - 1
        self.crowd = max(grid.bit_count() for grid in self.grids)
        """The most objects in one grid."""
        self.is_ground = not {"objects_of_color", "BELOW"}.isdisjoint(objects.node.reads)
        """Whether the objects are areas that things lie on, which never move."""

    @staticmethod
    def subset(flags: Iterable[object]) -> int:
        """Return the set of the members whose flags, given in order, are true."""
        return sum(1 << place for place, flag in enumerate(flags) if flag)

    @staticmethod
    def places(members: int) -> list[int]:
        """Return the places of a set's members."""
        return [place for place in range(members.bit_length()) if members >> place & 1]

    def values(self, term: Term, work: float = 1.0) -> list[Any]:
        """Return the term's value for each member. `work` is what it takes for each cell."""
        fresh = [len(member.obj) for member in self.members if term not in member.scope]
        self.examples.budget.spend(int(len(self.members) + 9 * len(fresh) + work * sum(fresh) / 2))
        return [member.scope[term] for member in self.members]

    @cached_property
    def multicolored(self) -> bool:
        """Whether some object has several colors."""
        return any(len({color for color, _ in member.obj}) > 1 for member in self.members)


def populations(examples: Examples, segmentations: Iterable[Term]) -> Iterator[Population]:
    """Yield a population for each segmentation that finds other objects than those before it."""
    seen = set()
    for objects in segmentations:
        if not examples.budget.spend(100 + 2 * examples.area):
            return
        found = examples.shared_values(objects)
        if found and all(0 < len(each) <= MOST_OBJECTS and all(each) for each in found):
            key = tuple(map(frozenset, found))
            if key not in seen:
                seen.add(key)
                yield Population(examples, objects)


def segmentations(examples: Examples, thorough: bool) -> Iterator[Term]:
    """Yield terms for the objects of a grid, the commonest readings first."""
    background = examples.background

    def connected(cost: float, **options: bool) -> Term:
        return call(find_objects, GRID, background, cost=cost, **options)

    yield connected(0.5, diagonal=True)
    yield connected(0.7)
    yield connected(0.7, diagonal=True, multicolor=True)
    yield call(color_layers, GRID, background, cost=0.8)
    yield call(objects_of_color, GRID, background, cost=1)
    if all(len(panels) > 1 for panels in examples.shared_values(call(panel_objects, GRID)) or [()]):
        yield call(panel_objects, GRID, cost=1)
    if thorough:
        yield connected(1.2, multicolor=True)
        drawn = call(foreground, GRID, background, cost=0)
        yield call(connected_parts, drawn, cost=1.5, diagonal=True, gap=1)
        yield call(find_objects, GRID, Color.BELOW, cost=1.5)
        yield formula("[a]", drawn, cost=2)
