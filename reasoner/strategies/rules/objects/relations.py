"""Terms for the other objects that an object stands in some relation to.

Each is written as a comprehension over DSL functions, and computed from cached geometry, since
there are as many comparisons as pairs of objects.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from dsl import ir
from dsl.extensions.colors import main_color
from dsl.extensions.objects import find_objects
from dsl.extensions.places import locations_of
from dsl.extensions.regions import halo
from dsl.extensions.selection import largest, silhouette, smallest
from dsl.geometry.box import Box
from dsl.primitives.colors import count_colors, of_color, palette
from dsl.primitives.objects import to_object
from dsl.primitives.selection import argmax
from dsl.types import Indices, Object
from reasoner.strategies.rules.objects.population import Population
from reasoner.strategies.rules.terms import GRID, OBJ, Term, call, color_term, formula

MOST_RELATED = 24
"""The most objects per grid among which relations are looked for."""


@dataclass(frozen=True)
class _Geometry:
    locations: Indices
    reach: Indices
    rows: frozenset[int]
    columns: frozenset[int]
    box: Box
    shape: Indices
    color: int
    palette: frozenset[int]
    points: NDArray[np.int16]


@lru_cache(maxsize=1024)
def _geometry(obj: Object) -> _Geometry:
    own = locations_of(obj)
    rows, columns = map(frozenset, zip(*own, strict=True))
    reach, points = own | halo(own), np.array(list(own), np.int16)
    return _Geometry(
        own,
        reach,
        rows,
        columns,
        Box.of(own),
        silhouette(own),
        main_color(obj),
        palette(obj),
        points,
    )


@dataclass(frozen=True)
class Relation:
    """A test of `other` against `obj`: its source, and its equal on their geometry."""

    source: str
    holds: Callable[[_Geometry, _Geometry], bool]
    cost: float = 1.0

    def among(self, objects: Term) -> Term:
        """Return the term for the other objects that stand in this relation to `obj`."""

        def related(listed: Sequence[Object], obj: Object) -> tuple[Object, ...]:
            mine = _geometry(obj)
            return tuple(o for o in listed if o != obj and self.holds(_geometry(o), mine))

        return formula(self._template, objects, OBJ, cost=self.cost, twin=related)

    @cached_property
    def _template(self) -> str:
        test = ir.expression(self.source, obj=ir.Name("b"))
        return str(ir.expression("[other for other in a if other != b and test]", test=test))


TOUCHING = Relation(
    "touches(other, obj, diagonal=True)",
    lambda other, obj: not other.locations.isdisjoint(obj.reach),
)
INSIDE = Relation("is_inside(other, obj)", lambda other, obj: obj.box.covers(other.box))
AROUND = Relation("is_inside(obj, other)", lambda other, obj: other.box.covers(obj.box))
SAME_SHAPE = Relation(
    "silhouette(other) == silhouette(obj)",
    lambda other, obj: other.shape == obj.shape,
)
SAME_COLOR = Relation(
    "main_color(other) == main_color(obj)",
    lambda other, obj: other.color == obj.color,
)
OTHER_COLOR = Relation(
    "main_color(other) != main_color(obj)",
    lambda other, obj: other.color != obj.color,
    cost=0.7,
)
LARGER = Relation("size(other) > size(obj)", lambda other, obj: len(other.points) > len(obj.points))
SAME_ROWS = Relation(
    "horizontal_matching(other, obj)",
    lambda other, obj: not other.rows.isdisjoint(obj.rows),
    cost=1.5,
)
SAME_COLUMNS = Relation(
    "vertical_matching(other, obj)",
    lambda other, obj: not other.columns.isdisjoint(obj.columns),
    cost=1.5,
)
LEFT_OF = Relation(
    "leftmost(other) < leftmost(obj)",
    lambda other, obj: other.box.left < obj.box.left,
)
RIGHT_OF = Relation(
    "leftmost(other) > leftmost(obj)",
    lambda other, obj: other.box.left > obj.box.left,
)
HIGHER = Relation(
    "uppermost(other) < uppermost(obj)", lambda other, obj: other.box.top < obj.box.top
)
RICHER = Relation("palette(other) > palette(obj)", lambda other, obj: other.palette > obj.palette)
TWIN = Relation(
    "silhouette(other) == silhouette(obj) and main_color(other) != main_color(obj)",
    lambda other, obj: other.shape == obj.shape and other.color != obj.color,
    cost=1.3,
)


def landmarks(population: Population) -> Iterator[Term]:
    """Yield terms for an object that stands out in its grid."""
    objects = population.objects
    yield call(largest, objects)
    yield call(smallest, objects, cost=1.2)
    if population.multicolored:
        yield call(argmax, objects, count_colors, cost=1.2)
    for color in population.examples.shared_colors[:4]:
        cells = call(of_color, GRID, color_term(color), cost=0.3)
        yield call(to_object, cells, GRID, cost=0)


def partners(population: Population) -> Iterator[Term]:
    """Yield terms for the one object that `obj` is related to in some way."""
    examples, objects = population.examples, population.objects
    if "objects_of_color" in objects.node.reads:
        objects = call(find_objects, GRID, examples.background, cost=0.3)
    if not 1 < max(map(len, examples.values(objects) or [()])) <= MOST_RELATED:
        return
    yield _nearest(objects)
    for relation in (OTHER_COLOR, LARGER, SAME_COLOR, SAME_ROWS, SAME_COLUMNS, TWIN):
        yield _nearest(relation.among(objects))
    yield call(smallest, AROUND.among(objects), cost=0.5)
    yield call(largest, INSIDE.among(objects), cost=0.5)
    yield call(largest, SAME_COLOR.among(objects))
    if population.multicolored:
        yield call(largest, RICHER.among(objects), cost=0.5)
    # A legend: the object beside the smallest one of the same color.
    yield _nearest(objects, call(smallest, SAME_COLOR.among(objects)))


def _nearest(candidates: Term, target: Term = OBJ) -> Term:
    def closest(listed: Sequence[Object], obj: Object) -> Object:
        return min((o for o in listed if o != obj), key=lambda other: _distance(other, obj))

    return formula("nearest(a, b)", candidates, target, twin=closest)


@lru_cache(maxsize=8192)
def _distance(a: Object, b: Object) -> int:
    first, second = _geometry(a), _geometry(b)
    if len(a) * len(b) <= 30:
        return min(abs(r - s) + abs(c - d) for r, c in first.locations for s, d in second.locations)
    # A block at a time, so that two huge objects do not need a huge table.
    blocks = (first.points[start : start + 256, None] for start in range(0, len(a), 256))
    return min(int(np.abs(block - second.points).sum(axis=2).min()) for block in blocks)
