"""Relations between the objects of a scene.

Each kind yields a number of edges linear in the grid's cells. Listing every aligned or congruent
pair would take millions of edges on a noisy grid, so those two kinds link each object to the next
of its group, and `contains` links an object to its innermost container only.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import chain, pairwise

from dsl.geometry.components import holes_in
from dsl.geometry.directions import ALL_DIRECTIONS
from dsl.scenes.objects import SceneObject
from dsl.types import Location

Edge = tuple[int, int]


class RelationKind(StrEnum):
    """How two objects are related."""

    TOUCHES = "touches"
    CONTAINS = "contains"
    ALIGNED = "aligned"
    SAME_SHAPE = "same shape"


@dataclass(frozen=True)
class Relation:
    """An edge between two positions in `Scene.objects`: container first, else the earlier."""

    kind: RelationKind
    first: int
    second: int


def relations_among(objects: Sequence[SceneObject]) -> tuple[Relation, ...]:
    """Return the relations between the objects, by kind and then by position."""
    owners = {location: n for n, obj in enumerate(objects) for _, location in obj.cells}
    middles = ([obj.box.doubled_center[axis] for obj in objects] for axis in (0, 1))
    edges = {
        RelationKind.TOUCHES: _touching(owners),
        RelationKind.CONTAINS: _containing(objects, owners),
        RelationKind.ALIGNED: chain.from_iterable(map(_chained, middles)),
        RelationKind.SAME_SHAPE: _chained(obj.canonical_shape for obj in objects),
    }
    return tuple(Relation(kind, *edge) for kind in edges for edge in sorted(set(edges[kind])))


def _touching(owners: dict[Location, int]) -> Iterator[Edge]:
    """Yield the pairs with cells that share a side or a corner."""
    for (row, column), owner in owners.items():
        for down, right in ALL_DIRECTIONS:
            other = owners.get((row + down, column + right), owner)
            if owner < other:
                yield owner, other


def _containing(objects: Sequence[SceneObject], owners: dict[Location, int]) -> Iterator[Edge]:
    """Yield each object that lies wholly in a hole, after the owner of the smallest such hole."""
    holes = [(hole, n) for n, obj in enumerate(objects) for hole in holes_in(obj.indices)]
    containers: dict[int, int] = {}
    for hole, container in sorted(holes, key=lambda entry: len(entry[0])):
        for inner in {owners[location] for location in hole if location in owners}:
            if inner not in containers and objects[inner].indices <= hole:
                containers[inner] = container
                yield container, inner


def _chained(keys: Iterable[Hashable]) -> Iterator[Edge]:
    """Yield each position with the next one that has the same key."""
    groups: dict[Hashable, list[int]] = defaultdict(list)
    for position, key in enumerate(keys):
        groups[key].append(position)
    for group in groups.values():
        yield from pairwise(group)
