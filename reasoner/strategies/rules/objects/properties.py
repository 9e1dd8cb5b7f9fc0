"""What can be said of an object: numbers, traits that may be equal, and yes-or-no tests."""

from collections.abc import Iterator

from dsl.extensions.colors import main_color
from dsl.extensions.objects import union_all
from dsl.extensions.regions import holes
from dsl.extensions.selection import box_area, is_inside, is_rectangle, silhouette, touches
from dsl.primitives.colors import color_count, count_colors, of_color, palette
from dsl.primitives.containers import size
from dsl.primitives.cutting import smallest_subgrid_containing
from dsl.primitives.lines_and_boxes import bounding_box_delta
from dsl.primitives.patches import (
    get_height,
    get_shape,
    get_width,
    is_portrait,
    is_square,
    shift_to_origin,
)
from dsl.primitives.relations import bordering, horizontal_matching, vertical_matching
from dsl.primitives.transformations import diagonal_mirror, horizontal_mirror, vertical_mirror
from reasoner.strategies.rules.objects import relations
from reasoner.strategies.rules.objects.population import Population
from reasoner.strategies.rules.terms import (
    GRID,
    OBJ,
    Term,
    call,
    color_term,
    infix,
)

OWN_COLOR = call(main_color, OBJ, cost=0.7)
SHAPE = call(silhouette, OBJ)
BOXED = call(smallest_subgrid_containing, OBJ, GRID)


def measures(population: Population, thorough: bool) -> Iterator[Term]:
    """Yield terms for a number that describes `obj`."""
    yield call(size, OBJ, cost=0.7)
    for measure in (get_height, get_width, box_area):
        yield call(measure, OBJ, cost=1.4)
    yield call(size, call(holes, OBJ), cost=0.3)
    if thorough:
        yield call(size, call(bounding_box_delta, OBJ))
        yield call(size, call(union_all, call(holes, OBJ)), cost=0)
        yield call(count_colors, BOXED, cost=0.7)
        for color in (
            *map(color_term, population.examples.shared_colors[:3]),
            *population.examples.color_roles[:2],
        ):
            yield call(color_count, BOXED, color, cost=0.5)
    if population.multicolored:
        yield call(count_colors, OBJ)
        examples = population.examples
        for color in (
            *map(color_term, examples.shared_colors),
            *examples.color_roles,
            examples.background,
        ):
            yield call(color_count, OBJ, color, cost=0.7)
        yield infix(call(size, OBJ, cost=0), "-", call(color_count, OBJ, OWN_COLOR))
    if thorough and population.crowd <= relations.MOST_RELATED:
        for relation in (relations.INSIDE, relations.TOUCHING, relations.SAME_SHAPE):
            yield call(size, relation.among(population.objects), cost=0.7)
        yield call(size, relations.SAME_COLOR.among(population.objects))


def ranks(population: Population) -> Iterator[Term]:
    """Yield terms for how many objects come before `obj` in some order."""
    orders = (relations.LARGER, relations.LEFT_OF, relations.RIGHT_OF, relations.HIGHER)
    for relation in orders if population.crowd <= relations.MOST_RELATED else ():
        yield call(size, relation.among(population.objects), cost=0.7)


def traits(population: Population, thorough: bool) -> Iterator[Term]:
    """Yield terms for something about `obj` that can only be equal or not."""
    yield from (OWN_COLOR, SHAPE, call(get_shape, OBJ, cost=1.8))
    yield call(shift_to_origin, OBJ, cost=1.3)
    if thorough and not population.is_ground:
        yield call(silhouette, OBJ, cost=1.6, any_orientation=True)
    if population.multicolored:
        yield call(palette, OBJ, cost=1.5)


def tests(population: Population, thorough: bool) -> Iterator[Term]:
    """Yield terms for something that holds of `obj` or does not."""
    examples = population.examples
    yield from (call(test, OBJ, cost=1.6) for test in (is_rectangle, is_square, is_portrait))
    yield call(bordering, OBJ, GRID, cost=1.6)
    yield call(holes, OBJ, cost=1.6)
    yield infix(call(get_height, OBJ), "==", call(get_width, OBJ))
    yield infix(call(get_width, OBJ), ">", call(get_height, OBJ))
    for mirror in (vertical_mirror, horizontal_mirror, diagonal_mirror):
        yield infix(call(mirror, OBJ, cost=2), "==", OBJ)
    colors = [*map(color_term, examples.shared_colors), *examples.color_roles]
    yield from (infix(OWN_COLOR, "==", color) for color in colors)
    if population.multicolored:
        yield from (infix(color, "in", call(palette, OBJ, cost=0.8)) for color in colors)
    for color in colors[: 6 if thorough else 3]:
        cells = call(of_color, GRID, color, cost=0.3)
        yield call(touches, OBJ, cells)
        if thorough:
            yield call(touches, OBJ, cells, cost=1.2, diagonal=True)
            for test in (horizontal_matching, vertical_matching, is_inside):
                yield call(test, OBJ, cells, cost=1.8)
    if thorough and population.crowd <= relations.MOST_RELATED:
        for relation in (
            relations.TOUCHING,
            relations.INSIDE,
            relations.AROUND,
            relations.TWIN,
            relations.SAME_ROWS,
            relations.SAME_COLUMNS,
        ):
            yield relation.among(population.objects).costing(relation.cost + 1.2)
