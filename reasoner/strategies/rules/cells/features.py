"""Sets of cells that a cell rule may intersect: a few base sets, and operators applied to them."""

from collections.abc import Iterable, Iterator, Sequence

from dsl.color import COLORS
from dsl.extensions.cell_sets import lattice, next_to, solid_blocks
from dsl.extensions.lines import lines_between, lines_through
from dsl.extensions.objects import find_objects, foreground, union_all
from dsl.extensions.rectangles import largest_rectangle
from dsl.extensions.regions import holes, interior
from dsl.extensions.selection import largest, smallest
from dsl.geometry.directions import ALL_DIRECTIONS, DOWN, ORTHOGONALS, RIGHT
from dsl.primitives.colors import of_color
from dsl.primitives.lines_and_boxes import bounding_box_indices, box, corner_indices
from dsl.primitives.objects import as_indices
from dsl.primitives.patches import (
    center,
    lower_right_corner,
    to_indices,
    upper_left_corner,
)
from dsl.primitives.regularities import solid_color_strips_in_grid
from reasoner.strategies.rules.covering import Feature, distinct
from reasoner.strategies.rules.examples import AlignedExamples
from reasoner.strategies.rules.operators import SetOperator
from reasoner.strategies.rules.terms import (
    GRID,
    OBJ,
    Term,
    call,
    color_term,
    each,
    infix,
    singleton,
)

EVERYWHERE = call(as_indices, GRID, cost=0)
MOST_BASES = 6
PARTS_WORK = 12
"""What finding the parts of one base set takes, for each cell of the inputs."""


def cell_features(
    examples: AlignedExamples, operators: Sequence[SetOperator], thorough: bool
) -> list[Feature]:
    """Return the features of a puzzle's cells. `thorough` also applies operators to parts."""
    bases = distinct(_bases(examples))
    shapes = distinct(_evaluated(examples, _object_shapes(examples)))
    found = [*bases, *shapes, *_colors(examples, COLORS), *_evaluated(examples, _places())]
    found += _evaluated(examples, (t for base in bases[:MOST_BASES] for t in _extents(base.term)))
    parts_work = PARTS_WORK * examples.area * len(bases[:MOST_BASES])
    if thorough and parts_work < examples.budget.left:
        examples.budget.spend(parts_work)
        parts = (term for base in bases[:MOST_BASES] for term in _parts(base.term))
        found += _evaluated(
            examples, (t for base in bases[:MOST_BASES] for t in _rhythms(base.term))
        )
        bases = distinct([*bases, *shapes, *_evaluated(examples, [*parts, *_landmarks()])])
    for base in bases:
        if (
            examples.support(base.members) >= min(2, len(examples.pairs))
            and not examples.budget.exhausted
        ):
            found += derived(examples, base, operators)
    return found


def derived(
    examples: AlignedExamples, base: Feature, operators: Sequence[SetOperator]
) -> list[Feature]:
    """Return a feature, and what each operator makes of it."""
    examples.budget.spend(int(sum(8 + operator.work * examples.pace for operator in operators)))
    results = ((operator, operator.apply(base.members)) for operator in operators)
    return [base, *(Feature(op.write(base.term), cells) for op, cells in results if cells)]


def _evaluated(examples: AlignedExamples, terms: Iterable[Term]) -> list[Feature]:
    return [Feature(term, examples.cells(term)) for term in terms if not examples.budget.exhausted]


def _colors(examples: AlignedExamples, colors: Iterable[int]) -> Iterator[Feature]:
    for color in colors:
        term = call(of_color, GRID, color_term(color), cost=0.5)
        yield Feature(term, examples.given_planes[color])


def _bases(examples: AlignedExamples) -> Iterator[Feature]:
    """Yield the sets that colors define."""
    drawn = call(to_indices, call(foreground, GRID, examples.background), cost=0)
    yield Feature(examples.blank_cells, examples.blank)
    yield Feature(drawn, examples.board.everything & ~examples.blank)
    yield from _colors(examples, examples.shared_colors)
    for role in examples.color_roles:
        term = call(of_color, GRID, role, cost=0.5)
        yield Feature(term, examples.having(role, examples.given_planes))
    for color in _colors(examples, examples.shared_colors if examples.color_roles else ()):
        others = infix(drawn, "-", color.term)
        yield Feature(others, examples.board.everything & ~examples.blank & ~color.members)


def _object_shapes(examples: AlignedExamples) -> Iterator[Term]:
    """Yield sets that objects define."""
    objects = call(find_objects, GRID, examples.background, diagonal=True)
    examples.budget.spend(3 * examples.area)
    for choose in (largest, smallest):
        yield call(to_indices, call(choose, objects))
    for shape in (bounding_box_indices, corner_indices):
        yield call(union_all, each(call(shape, OBJ), objects), cost=0.5)
    yield call(frozenset, each(call(center, OBJ), objects))
    strips = call(union_all, call(solid_color_strips_in_grid, GRID))
    yield call(to_indices, strips, cost=0.5)


def _landmarks() -> Iterator[Term]:
    yield call(box, EVERYWHERE, cost=2)
    yield call(corner_indices, EVERYWHERE, cost=3)
    yield singleton(call(center, EVERYWHERE, cost=3))


def _places() -> Iterator[Term]:
    """Yield sets that depend only on a grid's size."""
    yield from _landmarks()
    far_corner = call(lower_right_corner, EVERYWHERE, cost=0.5)
    for direction in (RIGHT, DOWN):
        for place in ((0, 0), far_corner, call(center, EVERYWHERE, cost=0.5)):
            yield call(lines_through, GRID, place, direction, cost=3)
    for step in ((2, 1), (1, 2), (3, 1), (1, 3)):
        for start in ((0, 0), far_corner):
            yield call(lattice, GRID, step, start, cost=1 + max(step))
    for start in ((0, 0), (1, 1)):
        yield call(lattice, GRID, (2, 2), start, cost=4)


def _extents(patch: Term) -> Iterator[Term]:
    yield call(bounding_box_indices, patch, cost=1.5)
    yield call(box, patch, cost=2.5)


def _rhythms(patch: Term) -> Iterator[Term]:
    """Yield stripes in step with a patch."""
    for step in ((2, 1), (1, 2), (2, 2)):
        yield call(lattice, GRID, step, call(upper_left_corner, patch), cost=2.5)


def _parts(patch: Term) -> Iterator[Term]:
    """Yield notable subsets of a patch, and notable places near it."""
    yield (
        infix(patch, "-", call(next_to, patch, ALL_DIRECTIONS, cost=0)).costing(patch.cost + 1.5)
    )
    joints = call(next_to, patch, ORTHOGONALS, at_least=2)
    yield infix(patch, "-", joints).costing(patch.cost + 2)
    rows, columns = (call(lines_through, GRID, patch, step) for step in (RIGHT, DOWN))
    yield infix(rows, "&", columns).costing(patch.cost + 2.5)
    yield call(interior, patch, cost=2)
    yield call(solid_blocks, patch, 2, cost=2)
    yield call(union_all, call(holes, patch))
    yield call(lines_between, patch, cost=2)
    yield call(largest_rectangle, patch, cost=2, min_side=2)
