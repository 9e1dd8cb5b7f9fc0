"""What an object rule may draw for `obj`: shapes to fill, copies to paint, and colors to use."""

from collections.abc import Iterator
from itertools import product
from typing import Any

from dsl.extensions.colors import main_color, only_color, surrounding_color
from dsl.extensions.fitting import align_with, slide_until_blocked
from dsl.extensions.lines import cast_rays, direction_to, lines_between, lines_through
from dsl.extensions.matching import match_template
from dsl.extensions.motion import slide_to
from dsl.extensions.objects import union_all
from dsl.extensions.orientation import mirror_about, mirror_beside, rotate_about
from dsl.extensions.placement import center_on
from dsl.extensions.rectangles import gap_between, grown_box
from dsl.extensions.regions import halo, holes, leading_edge, outline
from dsl.extensions.tiling import repeat_along
from dsl.geometry.directions import ALL_DIRECTIONS, DIAGONALS, DOWN, ORTHOGONALS, RIGHT
from dsl.primitives.arithmetic import increment, multiply, negate
from dsl.primitives.colors import least_common_color, palette, switch
from dsl.primitives.containers import size
from dsl.primitives.lines_and_boxes import (
    bounding_box_delta,
    bounding_box_indices,
    box,
    corner_indices,
    inbox,
    outbox,
)
from dsl.primitives.objects import to_object
from dsl.primitives.patches import (
    center,
    get_height,
    get_shape,
    get_width,
    shift_by_vector,
    to_indices,
)
from dsl.primitives.transformations import diagonal_mirror, horizontal_mirror, vertical_mirror
from reasoner.strategies.rules.objects.population import Population
from reasoner.strategies.rules.objects.properties import OWN_COLOR
from reasoner.strategies.rules.objects.relations import landmarks, partners
from reasoner.strategies.rules.terms import (
    GRID,
    OBJ,
    Term,
    call,
    formula,
    infix,
    literal,
    singleton,
)

ITSELF = call(to_indices, OBJ, cost=0)
RARE_COLOR = call(least_common_color, OBJ, cost=1.2)
MARKER = call(only_color, OBJ, RARE_COLOR, cost=0.3)
CENTER = singleton(call(center, OBJ, cost=1.3))
LARGEST_TEMPLATE = 50
OUTWARD = frozenset(
    {
        *("shift_by_vector", "slide_to", "slide_until_blocked", "align_with", "repeat_along"),
        *("cast_rays", "gap_between", "lines_between", "match_template"),
        *("mirror_about", "mirror_beside", "rotate_about"),
    }
)
"""The functions whose drawings are of no use unless some blank cell changes."""


def references(population: Population) -> list[Term]:
    """Return terms for another object that `obj` may act on or take after, no two alike."""
    found: dict[tuple[object, ...], Term] = {}
    for term in (*landmarks(population), *partners(population)):
        others = population.values(term, work=population.crowd / 4)
        pairs = zip(others, population.members, strict=True)
        if any(other and other != member.obj for other, member in pairs):
            found.setdefault(tuple(others), term)
    return list(found.values())


def colors(population: Population) -> Iterator[Term]:
    """Yield terms for a color that `obj` has, or has around it."""
    yield OWN_COLOR
    if population.multicolored:
        yield RARE_COLOR
    yield call(surrounding_color, GRID, OBJ, population.examples.background, cost=2)


def borrowed(population: Population, others: list[Term]) -> Iterator[Term]:
    """Yield terms for a color of another object."""
    for other in others:
        yield call(main_color, other, cost=0.5)
        if population.multicolored:
            yield call(least_common_color, other)


def anchors(population: Population) -> Iterator[Term]:
    """Yield terms for the parts of `obj` that operators may start from, besides all of it."""
    yield CENTER
    yield call(bounding_box_indices, OBJ)
    if population.multicolored:
        yield MARKER


def own_shapes(population: Population) -> Iterator[Term]:
    """Yield terms for locations that `obj` alone decides."""
    yield ITSELF
    yield CENTER
    yield call(bounding_box_indices, OBJ)
    for figure in (bounding_box_delta, box, inbox, outbox, corner_indices, outline):
        yield call(figure, OBJ, cost=1.3)
    yield from (call(grown_box, OBJ, margin, cost=1.5) for margin in (-1, 1))
    yield call(corner_indices, call(outbox, OBJ))
    yield from (call(leading_edge, OBJ, side, cost=2.5) for side in ORTHOGONALS)
    for corner in DIAGONALS:
        yield call(leading_edge, call(outbox, OBJ, cost=0), corner, cost=2.5)
    if population.multicolored:
        yield call(to_indices, MARKER, cost=0)


def framing_shapes() -> Iterator[Term]:
    """Yield terms for the shapes that most often take another object's color."""
    yield call(halo, OBJ)
    yield call(union_all, call(holes, OBJ), cost=0)
    yield call(lines_through, GRID, OBJ, cost=1.5)
    for step in (RIGHT, DOWN):
        yield call(lines_through, GRID, OBJ, step, cost=2)


def own_copies(population: Population) -> Iterator[Term]:
    """Yield terms for `obj` flipped, turned or moved in a way that needs no other object."""
    background = population.examples.background
    for mirror in (horizontal_mirror, vertical_mirror, diagonal_mirror):
        yield call(mirror, OBJ, cost=1.5)
    yield from (call(rotate_about, OBJ, OBJ, turns, cost=2) for turns in (1, 2, 3))
    if population.multicolored:
        swapped = call(switch, GRID, OWN_COLOR, RARE_COLOR, cost=0)
        yield call(to_object, OBJ, swapped, cost=0)
    for side in ORTHOGONALS:
        yield call(slide_until_blocked, GRID, OBJ, side, background, cost=2)
        yield call(align_with, OBJ, GRID, side, cost=2.3)
        yield call(mirror_beside, OBJ, side, cost=2.5)


def rarer_drawings(population: Population) -> Iterator[Term]:
    """Yield terms that take a distance or a direction from `obj` itself."""
    if population.multicolored and max(len(m.obj) for m in population.members) <= LARGEST_TEMPLATE:
        yield from _completions()
    for side in ALL_DIRECTIONS:
        stride = call(multiply, side, call(get_shape, OBJ), cost=1.5)
        yield call(shift_by_vector, OBJ, stride, cost=0.5)
        yield call(repeat_along, GRID, OBJ, stride)
    for side in ORTHOGONALS:
        stride = call(multiply, side, call(size, OBJ), cost=2)
        yield call(shift_by_vector, OBJ, stride, cost=0.5)
    for corner in DIAGONALS:
        yield call(repeat_along, GRID, OBJ, corner, cost=2.5)
    turns = "union_all([rotate_about(a, a, turns) for turns in range(4)])"
    yield formula(turns, OBJ, cost=2)
    for corner in DIAGONALS:
        yield call(cast_rays, GRID, call(leading_edge, OBJ, corner), corner, cost=2)
    for measure in (get_height, get_width):
        yield call(halo, OBJ, thickness=call(measure, OBJ, cost=1.5))
    yield call(lines_through, GRID, call(corner_indices, OBJ), cost=2)
    yield from _heading(population, call(bounding_box_delta, OBJ))
    if population.multicolored:
        yield from _heading(population, MARKER)
        for step in (RIGHT, DOWN):
            yield call(mirror_about, OBJ, MARKER, step, cost=1.5)


def _completions() -> Iterator[Term]:
    """Yield terms for copies of `obj` wherever some of its colors show in its arrangement."""
    minor_colors = infix(call(palette, OBJ, cost=0), "-", singleton(OWN_COLOR))
    liberties: tuple[dict[str, Any], ...] = ({}, {"any_orientation": True}, {"max_scale": 3})
    for key, options in product((OWN_COLOR, RARE_COLOR, minor_colors), liberties):
        copies = call(match_template, GRID, OBJ, key, cost=1 + len(options) / 2, **options)
        yield call(union_all, copies, cost=0)


def _heading(population: Population, part: Term) -> Iterator[Term]:
    """Yield terms for rays and moves in the direction of a part of `obj`, or away from it."""
    forward = call(direction_to, OBJ, part, cost=0.5)
    for heading in (forward, call(negate, forward, cost=0.5)):
        for start in (part, call(leading_edge, OBJ, heading), CENTER):
            ray = call(cast_rays, GRID, start, heading)
            yield ray.costing(heading.cost + 1.5 + (start is not part))
        background = population.examples.background
        yield call(slide_until_blocked, GRID, OBJ, heading, background)
        yield call(mirror_beside, OBJ, heading)


def related_drawings(other: Term) -> Iterator[Term]:
    """Yield terms for what `obj` and another object decide together."""
    toward = call(direction_to, OBJ, other, cost=0.5)
    away = call(direction_to, other, OBJ, cost=0.7)
    yield call(slide_to, OBJ, other)
    yield call(center_on, OBJ, other)
    yield call(center_on, other, OBJ)
    yield call(gap_between, OBJ, other, cost=1.2)
    yield call(lines_between, OBJ, other)
    yield call(lines_between, OBJ, other, DIAGONALS, cost=1.5)
    yield call(shift_by_vector, OBJ, toward)
    yield call(mirror_beside, OBJ, toward)
    yield call(mirror_about, OBJ, other, toward).costing(toward.cost + 1)
    for heading in (toward, away):
        yield call(cast_rays, GRID, OBJ, heading)
        stride = call(multiply, heading, call(get_shape, OBJ, cost=0.5), cost=0)
        yield call(shift_by_vector, OBJ, stride)
    for side in (RIGHT, DOWN):
        yield call(mirror_about, OBJ, other, side, cost=1.7)
    yield call(rotate_about, OBJ, other, 2, cost=1.7)
    stride = call(multiply, away, call(increment, call(get_shape, other)), cost=0)
    yield call(repeat_along, GRID, other, stride).costing(away.cost + 2)
    yield call(align_with, OBJ, GRID, away, cost=1.5)
    for side in ORTHOGONALS:
        yield call(align_with, OBJ, other, side, cost=1.8)
        if not other.per_object:
            stride = call(multiply, side, call(size, other))
            yield call(shift_by_vector, OBJ, stride, cost=0.5)


def constant_moves() -> Iterator[tuple[tuple[int, int], Term]]:
    """Yield short offsets, each with the term for `obj` moved by it."""
    for down, right in product(range(-6, 7), repeat=2):
        length = max(abs(down), abs(right))
        if 0 < length <= 3 or (length and not (down and right)):
            cost = 1.4 + length / 2 + bool(down and right) / 2
            offset = literal((down, right), cost)
            yield (down, right), call(shift_by_vector, OBJ, offset, cost=0)
