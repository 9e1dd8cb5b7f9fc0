"""Conditions on an object: on its measures, on how they compare with the others', on relations."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache, reduce
from typing import Any

from dsl.color import COLORS
from dsl.extensions.colors import main_color
from dsl.extensions.objects import union_all
from dsl.extensions.regions import holes
from dsl.extensions.selection import box_area, is_inside, is_rectangle, silhouette, touches
from dsl.primitives.colors import color_count, count_colors, of_color, palette
from dsl.primitives.containers import size
from dsl.primitives.cutting import smallest_subgrid_containing
from dsl.primitives.figures import bounding_box_delta
from dsl.primitives.geometry import diagonal_mirror, horizontal_mirror, vertical_mirror
from dsl.primitives.patches import (
    get_height,
    get_shape,
    get_width,
    is_portrait,
    is_square,
    leftmost,
    lowermost,
    rightmost,
    shift_to_origin,
    uppermost,
)
from dsl.primitives.relations import bordering, horizontal_matching, vertical_matching
from reasoner.induction.covering import NEGATION_COST, Conjunction, Feature, FeatureTable, distinct
from reasoner.induction.objects import relations
from reasoner.induction.objects.population import Population
from reasoner.induction.terms import (
    GRID,
    OBJ,
    Term,
    call,
    color_term,
    each,
    formula,
    infix,
    literal,
    negation,
)

OWN_COLOR = call(main_color, OBJ, cost=0.7)
SHAPE = call(silhouette, OBJ)
BOXED = call(smallest_subgrid_containing, OBJ, GRID, name="boxed")
SMALL_SHAPE = 9


def table_of(population: Population, features: Iterable[Feature]) -> FeatureTable:
    """Return the table of those conditions that tell some of the objects from the others."""
    telling = [one for one in distinct(features) if one.members != population.everyone]
    population.study.budget.spend(1500 + 25 * len(telling))
    return FeatureTable(telling, population.everyone, population.pairs)


@lru_cache(maxsize=1)
def object_literals(population: Population) -> list[Feature]:
    """Return the telling conditions and their negations, cheapest first."""
    features = table_of(population, object_features(population, thorough=True)).features
    opposites = [
        Feature(negation(term).costing(term.cost + NEGATION_COST), population.everyone & ~members)
        for term, members in features
    ]
    return distinct([*features, *opposites])


def object_features(population: Population, thorough: bool) -> Iterator[Feature]:
    """Yield conditions, each with the objects that meet it."""
    for test in _tests(population, thorough):
        if None not in (verdicts := population.values(test)):
            yield Feature(test, population.subset(verdicts))
    for measure in measures(population, thorough):
        if None not in (values := population.values(measure)) and len(set(values)) > 1:
            yield from _by_number(population, measure, values)
            yield from _by_rank(population, measure, values)
            yield from _by_frequency(population, measure, values)
    for rank in _ranks(population) if thorough else ():
        values = population.values(rank)
        yield from _by_number(population, rank, values)
        for remainder in range(3):
            members = population.subset(value % 3 == remainder for value in values)
            yield Feature(infix(infix(rank, "%", 3), "==", remainder, cost=3), members)
    for edge in (uppermost, lowermost, leftmost, rightmost):
        position = call(edge, OBJ, cost=1.8)
        yield from _by_rank(population, position, population.values(position))
    for trait in traits(population, thorough):
        if None not in (values := population.values(trait)) and len(set(values)) > 1:
            yield from _by_frequency(population, trait, values)
            yield from _by_example(population, trait, values)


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
            *map(color_term, population.study.shared_colors[:3]),
            *population.study.color_roles[:2],
        ):
            yield call(color_count, BOXED, color, cost=0.5)
    if population.multicolored:
        yield call(count_colors, OBJ)
        study = population.study
        for color in (*map(color_term, study.shared_colors), *study.color_roles, study.background):
            yield call(color_count, OBJ, color, cost=0.7)
        yield infix(call(size, OBJ, cost=0), "-", call(color_count, OBJ, OWN_COLOR))
    if thorough and population.crowd <= relations.MOST_RELATED:
        for relation in (relations.INSIDE, relations.TOUCHING, relations.SAME_SHAPE):
            yield call(size, relation.among(population.objects), cost=0.7)
        yield call(size, relations.SAME_COLOR.among(population.objects))


def _ranks(population: Population) -> Iterator[Term]:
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


def _tests(population: Population, thorough: bool) -> Iterator[Term]:
    study = population.study
    yield from (call(test, OBJ, cost=1.6) for test in (is_rectangle, is_square, is_portrait))
    yield call(bordering, OBJ, GRID, cost=1.6)
    yield call(holes, OBJ, cost=1.6)
    yield infix(call(get_height, OBJ), "==", call(get_width, OBJ))
    yield infix(call(get_width, OBJ), ">", call(get_height, OBJ))
    for mirror in (vertical_mirror, horizontal_mirror, diagonal_mirror):
        yield infix(call(mirror, OBJ, cost=2), "==", OBJ)
    colors = [*map(color_term, study.shared_colors), *study.color_roles]
    yield from (infix(OWN_COLOR, "==", color) for color in colors)
    if population.multicolored:
        yield from (infix(color, "in", call(palette, OBJ, cost=0.8)) for color in colors)
    for color in colors[: 6 if thorough else 3]:
        name = f"{color.name}_cells" if color.name else color.text.lower()
        cells = call(of_color, GRID, color, cost=0.3, name=name)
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


def _by_number(population: Population, measure: Term, values: list[int]) -> Iterator[Feature]:
    """Yield comparisons of a measure with small numbers."""
    numbers = sorted(set(values))[:8]
    for number, following in zip(numbers, [*numbers[1:], None], strict=True):
        cost = 0.8 + number.bit_length() / 2.5
        equal = population.subset(value == number for value in values)
        yield Feature(infix(measure, "==", number, cost), equal)
        if following is not None:
            above = population.subset(value > number for value in values)
            yield Feature(infix(measure, ">", number, cost + 0.5), above)
    even = population.subset(value % 2 == 0 for value in values)
    yield Feature(infix(infix(measure, "%", 2), "==", 0, cost=2), even)


def _by_rank(population: Population, measure: Term, values: list[int]) -> Iterator[Feature]:
    """Yield the tests for having the highest, the lowest or a next value in the grid."""
    listed = listing(measure, population)
    for pick in (max, min):
        members = _per_grid(population, values, lambda here, pick=pick: {pick(here)})  # type: ignore[misc]
        yield Feature(infix(measure, "==", call(pick, listed, cost=0.8)), members)
    for place in (-2, 1):
        if all(len(set(_within(population, values, grid))) > 1 for grid in population.grids):
            rank = formula(
                "sorted(set({}))[{}]", lambda xs, at: sorted(set(xs))[at], listed, place, cost=2.2
            )
            members = _per_grid(population, values, lambda xs, at=place: {sorted(set(xs))[at]})  # type: ignore[misc]
            yield Feature(infix(measure, "==", rank), members)


def _by_frequency(population: Population, trait: Term, values: list[Any]) -> Iterator[Feature]:
    """Yield the tests for having a value that no other object has, or that most have."""
    listed = listing(trait, population)
    times = formula("{}.count({})", lambda xs, x: xs.count(x), listed, trait, cost=1)
    most = formula("max(Counter({}).values())", lambda xs: max(Counter(xs).values()), listed)

    def occurring(here: Sequence[Any], wanted: Callable[[Counter[Any]], int]) -> set[Any]:
        counts = Counter(here)
        return {value for value, count in counts.items() if count == wanted(counts)}

    unique = _per_grid(population, values, lambda here: occurring(here, lambda _: 1))
    usual = _per_grid(population, values, lambda here: occurring(here, lambda c: max(c.values())))
    yield Feature(infix(times, "==", 1), unique)
    yield Feature(infix(times, "==", most).costing(trait.cost + 1.3), usual)


def _by_example(population: Population, trait: Term, values: list[Any]) -> Iterator[Feature]:
    """Yield the tests for having a trait in common with a landmark, or a given small shape."""
    for landmark in relations.landmarks(population) if trait in (OWN_COLOR, SHAPE) else ():
        example = call(trait.function, landmark, cost=0.7)
        if theirs := population.study.values(example):
            pairs = zip(population.members, values, strict=True)
            members = population.subset(value == theirs[member.grid] for member, value in pairs)
            yield Feature(infix(trait, "==", example), members)
    for value, count in Counter(values).items():
        members = population.subset(each == value for each in values)
        if trait is OWN_COLOR:
            yield Feature(infix(trait, "==", color_term(COLORS[value]), cost=0.5), members)
        elif trait is SHAPE and count > 2 and len(value) <= SMALL_SHAPE:
            yield Feature(infix(trait, "==", literal(value, 1.5 + len(value) / 4)), members)


def listing(trait: Term, population: Population) -> Term:
    """Return the term for every object's value of a trait, named after the trait."""
    noun = trait.form.partition("(")[0].removeprefix("get_")
    name = _PLURALS.get(noun, f"{noun}s") if trait.arguments[0] is OBJ else "counts"
    return each(trait, population.objects, name).costing(0)


_PLURALS = {
    "count_colors": "color_counts",
    "shift_to_origin": "designs",
    "uppermost": "tops",
    "lowermost": "bottoms",
    "leftmost": "lefts",
    "rightmost": "rights",
}


def _within(population: Population, values: list[Any], grid: int) -> list[Any]:
    """Return the values of one grid's members, which stand together."""
    return values[grid.bit_length() - grid.bit_count() : grid.bit_length()]


def _per_grid(
    population: Population, values: list[Any], chosen: Callable[[Sequence[Any]], set[Any]]
) -> int:
    """Return the members whose value is among those chosen from the values of their grid."""
    accepted = [chosen(_within(population, values, grid)) for grid in population.grids]
    pairs = zip(population.members, values, strict=True)
    return population.subset(value in accepted[member.grid] for member, value in pairs)


def condition_of(conjunction: Conjunction) -> Term | None:
    """Return the term that holds of the objects which meet every literal, if there is any."""
    tests = [negation(each.term) if each.negated else each.term for each in conjunction.literals]
    return reduce(lambda left, right: infix(left, "and", right), tests) if tests else None
