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
from dsl.primitives.figures import bounding_box_indices, box, corner_indices
from dsl.primitives.objects import as_indices
from dsl.primitives.patches import (
    center,
    lower_right_corner,
    to_indices,
    upper_left_corner,
)
from dsl.primitives.regularities import solid_color_strips_in_grid
from reasoner.induction.covering import Feature, distinct
from reasoner.induction.operators import Operator
from reasoner.induction.study import Comparison
from reasoner.induction.terms import (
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
    study: Comparison, operators: Sequence[Operator], thorough: bool
) -> list[Feature]:
    """Return the features of a puzzle's cells. `thorough` also applies operators to parts."""
    bases = distinct(_bases(study))
    shapes = distinct(_evaluated(study, _object_shapes(study)))
    found = [*bases, *shapes, *_colors(study, COLORS), *_evaluated(study, _places())]
    found += _evaluated(study, (t for base in bases[:MOST_BASES] for t in _extents(base.term)))
    parts_work = PARTS_WORK * study.area * len(bases[:MOST_BASES])
    if thorough and parts_work < study.budget.left:
        study.budget.spend(parts_work)
        parts = (term for base in bases[:MOST_BASES] for term in _parts(base.term))
        found += _evaluated(study, (t for base in bases[:MOST_BASES] for t in _rhythms(base.term)))
        bases = distinct([*bases, *shapes, *_evaluated(study, [*parts, *_landmarks()])])
    for base in bases:
        if study.support(base.members) >= min(2, len(study.pairs)) and not study.budget.exhausted:
            found += derived(study, base, operators)
    return found


def derived(study: Comparison, base: Feature, operators: Sequence[Operator]) -> list[Feature]:
    """Return a feature, and what each operator makes of it."""
    study.budget.spend(int(sum(8 + operator.work * study.pace for operator in operators)))
    results = ((operator, operator.apply(base.members)) for operator in operators)
    return [base, *(Feature(op.write(base.term), cells) for op, cells in results if cells)]


def _evaluated(study: Comparison, terms: Iterable[Term]) -> list[Feature]:
    return [Feature(term, study.cells(term)) for term in terms if not study.budget.exhausted]


def _colors(study: Comparison, colors: Iterable[int]) -> Iterator[Feature]:
    for color in colors:
        term = call(of_color, GRID, color_term(color), cost=0.5, name=COLORS[color].name.lower())
        yield Feature(term, study.given_planes[color])


def _bases(study: Comparison) -> Iterator[Feature]:
    """Yield the sets that colors define."""
    drawn = call(to_indices, call(foreground, GRID, study.background), cost=0, name="drawn")
    yield Feature(study.blank_cells, study.blank)
    yield Feature(drawn, study.board.everything & ~study.blank)
    yield from _colors(study, study.shared_colors)
    for role in study.color_roles:
        term = call(of_color, GRID, role, cost=0.5, name=f"{role.name or role}_cells")
        yield Feature(term, study.having(role, study.given_planes))
    for color in _colors(study, study.shared_colors if study.color_roles else ()):
        others = infix(drawn, "-", color.term, name=f"not_{color.term.name}")
        yield Feature(others, study.board.everything & ~study.blank & ~color.members)


def _object_shapes(study: Comparison) -> Iterator[Term]:
    """Yield sets that objects define."""
    objects = call(find_objects, GRID, study.background, name="objects", diagonal=True)
    study.budget.spend(3 * study.area)
    for choose in (largest, smallest):
        yield call(to_indices, call(choose, objects), name=f"{choose.__name__}_object")
    for shape, name in ((bounding_box_indices, "boxes"), (corner_indices, "corners")):
        yield call(union_all, each(call(shape, OBJ), objects), cost=0.5, name=name)
    yield call(frozenset, each(call(center, OBJ), objects), name="centers")
    strips = call(union_all, call(solid_color_strips_in_grid, GRID))
    yield call(to_indices, strips, cost=0.5, name="strips")


def _landmarks() -> Iterator[Term]:
    yield call(box, EVERYWHERE, cost=2, name="border")
    yield call(corner_indices, EVERYWHERE, cost=3, name="grid_corners")
    yield singleton(call(center, EVERYWHERE, cost=3))


def _places() -> Iterator[Term]:
    """Yield sets that depend only on a grid's size."""
    yield from _landmarks()
    far_corner = call(lower_right_corner, EVERYWHERE, cost=0.5)
    for direction, name in ((RIGHT, "row"), (DOWN, "column")):
        for place in ((0, 0), far_corner, call(center, EVERYWHERE, cost=0.5)):
            yield call(lines_through, GRID, place, direction, cost=3, name=name)
    for step in ((2, 1), (1, 2), (3, 1), (1, 3)):
        for start in ((0, 0), far_corner):
            yield call(lattice, GRID, step, start, cost=1 + max(step), name="stripes")
    for start in ((0, 0), (1, 1)):
        yield call(lattice, GRID, (2, 2), start, cost=4, name="dots")


def _extents(patch: Term) -> Iterator[Term]:
    yield call(bounding_box_indices, patch, cost=1.5, name="extent")
    yield call(box, patch, cost=2.5, name="rim")


def _rhythms(patch: Term) -> Iterator[Term]:
    """Yield stripes in step with a patch."""
    for step in ((2, 1), (1, 2), (2, 2)):
        yield call(lattice, GRID, step, call(upper_left_corner, patch), cost=2.5, name="stripes")


def _parts(patch: Term) -> Iterator[Term]:
    """Yield notable subsets of a patch, and notable places near it."""
    yield (
        infix(patch, "-", call(next_to, patch, ALL_DIRECTIONS, cost=0))
        .costing(patch.cost + 1.5)
        .named("specks")
    )
    joints = call(next_to, patch, ORTHOGONALS, at_least=2)
    yield infix(patch, "-", joints, name="ends").costing(patch.cost + 2)
    rows, columns = (call(lines_through, GRID, patch, step) for step in (RIGHT, DOWN))
    yield infix(rows, "&", columns, name="crossings").costing(patch.cost + 2.5)
    yield call(interior, patch, cost=2, name="inner")
    yield call(solid_blocks, patch, 2, cost=2, name="blocks")
    yield call(union_all, call(holes, patch), name="enclosed")
    yield call(lines_between, patch, cost=2, name="between")
    yield call(largest_rectangle, patch, cost=2, name="slab", min_side=2)
