"""Learning outputs that sum a grid up: a count of its objects, or the objects in some order."""

from collections.abc import Iterator, Sequence
from itertools import product

from dsl.color import COLORS, Color
from dsl.extensions.framing import tally, to_grid
from dsl.extensions.objects import foreground
from dsl.extensions.panels import join_panels
from dsl.primitives.colors import color_count, count_colors, palette
from dsl.primitives.containers import size
from dsl.primitives.cutting import smallest_subgrid_containing
from dsl.primitives.figures import line_between
from dsl.primitives.geometry import diagonal_mirror, upscale
from dsl.primitives.painting import create_grid, fill
from dsl.primitives.patches import get_shape, leftmost, uppermost
from dsl.programs import Program
from dsl.task import Puzzle, keeps_shape
from dsl.types import Grid
from reasoner.effort import Budget
from reasoner.induction.answers import best_answers
from reasoner.induction.objects.conditions import object_literals
from reasoner.induction.objects.population import Population, populations, segmentations
from reasoner.induction.objects.properties import OWN_COLOR, measures
from reasoner.induction.study import Study, backgrounds
from reasoner.induction.terms import (
    GRID,
    OBJ,
    Term,
    call,
    color_term,
    each,
    formula,
    infix,
    ordered_by,
    those,
)
from reasoner.induction.writing import program_of

MOST_LISTED = 30
SMALL = 16
"""The most cells of a summary that happens to have its input's size."""


def summary_programs(puzzle: Puzzle, budget: Budget) -> Iterator[Program]:
    """Yield programs that draw a count of objects, or line objects or their colors up."""
    outputs = [pair.output for pair in puzzle.train]
    roomy = any(len(output) * len(output[0]) > SMALL for output in outputs)
    if (keeps_shape(puzzle) and roomy) or len(set(outputs)) < 2:
        return
    study = Study(puzzle, backgrounds(puzzle)[0], budget)
    groups = list(populations(study, segmentations(study, thorough=False)))
    found = list(_counting(study, groups, outputs))
    for population in groups:
        found += _lining_up(population, outputs)
    cheapest: dict[tuple[Grid, ...], Term] = {}
    for term in sorted(found, key=lambda term: term.cost):
        if answers := study.values(term):
            cheapest.setdefault(tuple(answers), term)
    yield from best_answers(map(program_of, cheapest.values()), puzzle, budget)


def _reproduces(study: Study, term: Term) -> bool:
    pairs = zip(study.scopes, study.puzzle.train, strict=False)
    return study.budget.spend(40) and all(scope[term] == pair.output for scope, pair in pairs)


def _counting(study: Study, groups: Sequence[Population], outputs: list[Grid]) -> Iterator[Term]:
    """Yield terms that draw a number found in the input, in a way that fits the outputs."""
    readings = {tuple(map(len, outputs)), tuple(len(output[0]) for output in outputs)}
    readings |= {tuple(color_count(output, color) for output in outputs) for color in COLORS}
    readings.add(tuple(len(foreground(output, Color.BLACK)) for output in outputs))
    scales = [divmod(len(pair.output), len(pair.input)) for pair in study.puzzle.train]
    scaled = all(factor > 1 and not rest for factor, rest in scales)
    if scaled:
        readings.add(tuple(factor for factor, _ in scales))
    elif any(len(palette(output)) > 2 for output in outputs):
        return
    for number in _numbers(study, groups, {one for one in readings if len(set(one)) > 1}):
        drawings = _drawings(study, number.named("number"), outputs)
        yield from (drawing for drawing in drawings if _reproduces(study, drawing))


def _numbers(
    study: Study, groups: Sequence[Population], wanted: set[tuple[int, ...]]
) -> Iterator[Term]:
    """Yield terms for a number whose values in the training inputs are among those wanted."""
    if not wanted:
        return
    plain = [call(count_colors, GRID)]
    for population in groups:
        plain.append(call(size, population.objects, cost=population.cost))
        plain.append(call(sum, each(call(size, OBJ), population.objects), cost=0))
        for test, members in object_literals(population):
            if tuple((members & pair).bit_count() for pair in population.pairs) in wanted:
                yield call(size, those(test, population.objects, "counted"), cost=population.cost)
    for number in plain:
        for term in (number, infix(number, "-", 1, cost=1), infix(number, "+", 1, cost=1.5)):
            if tuple(study.values(term) or ())[: study.pair_count] in wanted:
                yield term


def _drawings(study: Study, number: Term, outputs: list[Grid]) -> Iterator[Term]:
    """Yield terms for a grid that shows a number."""
    used = sorted(frozenset.union(*map(palette, outputs)))
    colors = [*map(color_term, used), *study.color_roles]
    square = _pair(number, number)
    yield call(upscale, GRID, number)
    for color in colors:
        for shape in (_pair(1, number), _pair(number, 1), square):
            yield call(create_grid, color, shape)
    for color, paper in product(colors, map(color_term, used[:3])):
        yield call(tally, number, get_shape(outputs[0]), color, paper)
        last = infix(number, "-", 1)
        diagonal = call(line_between, (0, 0), _pair(last, last), name="diagonal")
        yield call(fill, call(create_grid, paper, square), color, diagonal).costing(number.cost + 3)


def _pair(first: object, second: object) -> Term:
    return formula("({}, {})", lambda *both: both, first, second, cost=0)


def _lining_up(population: Population, outputs: list[Grid]) -> Iterator[Term]:
    """Yield terms that put some objects, or their colors, in a row or a column."""
    study, objects = population.study, population.objects
    if not 1 < population.crowd <= MOST_LISTED:
        return
    pools = [(objects, population.everyone)]
    if all(1 in get_shape(output) for output in outputs):
        literals = object_literals(population)
        pools += [(those(test, objects, "kept"), members) for test, members in literals]
    for pool, members in pools:
        counts = [(members & pair).bit_count() for pair in population.pairs]
        sizes = zip(counts, map(get_shape, outputs), strict=True)
        if pool is objects:
            plausible = all(height % n == 0 or width % n == 0 for n, (height, width) in sizes)
        else:
            plausible = all(height * width == n for n, (height, width) in sizes)
        for order in _orders(population, pool) if plausible else ():
            lines = _lines(study, order.costing(order.cost + population.cost))
            yield from (line for line in lines if _reproduces(study, line))


def _orders(population: Population, pool: Term) -> Iterator[Term]:
    yield pool
    keys = [call(leftmost, OBJ), call(uppermost, OBJ), *measures(population, thorough=False)]
    for key, reverse in product(keys, (False, True)):
        yield ordered_by(key, pool, reverse, "in_order")


def _lines(study: Study, order: Term) -> Iterator[Term]:
    """Yield terms for the objects, or their colors, side by side and one below the other."""
    colors = each(OWN_COLOR, order, "colors")
    row = formula("[{}]", lambda listed: (listed,), colors, cost=0)
    stripes = formula("[{0}] * len({0})", lambda listed: (listed,) * len(listed), colors, cost=1)
    for grid in (row, stripes):
        yield from (grid, call(diagonal_mirror, grid, cost=0.1))
    for view in (
        call(smallest_subgrid_containing, OBJ, GRID),
        call(to_grid, OBJ, study.background),
    ):
        pieces = each(view, order, "pieces")
        yield call(join_panels, formula("[{}]", lambda listed: (listed,), pieces))
        stacked = formula("[[piece] for piece in {}]", lambda xs: tuple((x,) for x in xs), pieces)
        yield call(join_panels, stacked)
