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
from dsl.primitives.lines_and_boxes import line_between
from dsl.primitives.painting import create_grid, fill
from dsl.primitives.patches import get_shape, leftmost, uppermost
from dsl.primitives.transformations import diagonal_mirror, upscale
from dsl.types import Grid
from reasoner.effort import Budget
from reasoner.strategies.interface import Hypothesis, Problem
from reasoner.strategies.rules.examples import Examples, backgrounds
from reasoner.strategies.rules.objects.conditions import object_literals
from reasoner.strategies.rules.objects.population import Population, populations, segmentations
from reasoner.strategies.rules.objects.properties import OWN_COLOR, measures
from reasoner.strategies.rules.terms import (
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
from reasoner.strategies.rules.writing import painted

MOST_LISTED = 30
SMALL = 16
"""The most cells of a summary that happens to have its input's size."""


def propose_summaries(problem: Problem, budget: Budget) -> Iterator[Hypothesis]:
    """Yield programs that draw a count of objects, or line objects or their colors up."""
    outputs = list(problem.analysis.outputs)
    roomy = any(len(output) * len(output[0]) > SMALL for output in outputs)
    if (problem.analysis.keeps_shape and roomy) or len(set(outputs)) < 2:
        return
    examples = Examples(problem.puzzle, backgrounds(problem.analysis)[0], budget)
    groups = list(populations(examples, segmentations(examples, thorough=False)))
    found = list(_counting(examples, groups, outputs))
    for population in groups:
        found += _lining_up(population, outputs)
    cheapest: dict[tuple[Grid, ...], Term] = {}
    for term in sorted(found, key=lambda term: term.cost):
        if answers := examples.values(term):
            cheapest.setdefault(tuple(answers), term)
    yield from (Hypothesis(painted(term), term.cost) for term in cheapest.values())


def _reproduces(examples: Examples, term: Term) -> bool:
    pairs = zip(examples.scopes, examples.puzzle.train, strict=False)
    return examples.budget.spend(40) and all(scope[term] == pair.output for scope, pair in pairs)


def _counting(
    examples: Examples, groups: Sequence[Population], outputs: list[Grid]
) -> Iterator[Term]:
    """Yield terms that draw a number found in the input, in a way that fits the outputs."""
    readings = {tuple(map(len, outputs)), tuple(len(output[0]) for output in outputs)}
    readings |= {tuple(color_count(output, color) for output in outputs) for color in COLORS}
    readings.add(tuple(len(foreground(output, Color.BLACK)) for output in outputs))
    scales = [divmod(len(pair.output), len(pair.input)) for pair in examples.puzzle.train]
    scaled = all(factor > 1 and not rest for factor, rest in scales)
    if scaled:
        readings.add(tuple(factor for factor, _ in scales))
    elif any(len(palette(output)) > 2 for output in outputs):
        return
    for number in _numbers(examples, groups, {one for one in readings if len(set(one)) > 1}):
        drawings = _drawings(examples, number, outputs)
        yield from (drawing for drawing in drawings if _reproduces(examples, drawing))


def _numbers(
    examples: Examples, groups: Sequence[Population], wanted: set[tuple[int, ...]]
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
                yield call(size, those(test, population.objects), cost=population.cost)
    for number in plain:
        for term in (number, infix(number, "-", 1, cost=1), infix(number, "+", 1, cost=1.5)):
            if tuple(examples.values(term) or ())[: examples.pair_count] in wanted:
                yield term


def _drawings(examples: Examples, number: Term, outputs: list[Grid]) -> Iterator[Term]:
    """Yield terms for a grid that shows a number."""
    used = sorted(frozenset.union(*map(palette, outputs)))
    colors = [*map(color_term, used), *examples.color_roles]
    square = _pair(number, number)
    yield call(upscale, GRID, number)
    for color in colors:
        for shape in (_pair(1, number), _pair(number, 1), square):
            yield call(create_grid, color, shape)
    for color, paper in product(colors, map(color_term, used[:3])):
        yield call(tally, number, get_shape(outputs[0]), color, paper)
        last = infix(number, "-", 1)
        diagonal = call(line_between, (0, 0), _pair(last, last))
        yield call(fill, call(create_grid, paper, square), color, diagonal).costing(number.cost + 3)


def _pair(first: object, second: object) -> Term:
    return formula("(a, b)", first, second, cost=0)


def _lining_up(population: Population, outputs: list[Grid]) -> Iterator[Term]:
    """Yield terms that put some objects, or their colors, in a row or a column."""
    examples, objects = population.examples, population.objects
    if not 1 < population.crowd <= MOST_LISTED:
        return
    pools = [(objects, population.everyone)]
    if all(1 in get_shape(output) for output in outputs):
        literals = object_literals(population)
        pools += [(those(test, objects), members) for test, members in literals]
    for pool, members in pools:
        counts = [(members & pair).bit_count() for pair in population.pairs]
        sizes = zip(counts, map(get_shape, outputs), strict=True)
        if pool is objects:
            plausible = all(height % n == 0 or width % n == 0 for n, (height, width) in sizes)
        else:
            plausible = all(height * width == n for n, (height, width) in sizes)
        for order in _orders(population, pool) if plausible else ():
            lines = _lines(examples, order.costing(order.cost + population.cost))
            yield from (line for line in lines if _reproduces(examples, line))


def _orders(population: Population, pool: Term) -> Iterator[Term]:
    yield pool
    keys = [call(leftmost, OBJ), call(uppermost, OBJ), *measures(population, thorough=False)]
    for key, reverse in product(keys, (False, True)):
        yield ordered_by(key, pool, reverse)


def _lines(examples: Examples, order: Term) -> Iterator[Term]:
    """Yield terms for the objects, or their colors, side by side and one below the other."""
    colors = each(OWN_COLOR, order)
    row = formula("[a]", colors, cost=0)
    stripes = formula("[a] * len(a)", colors, cost=1)
    for grid in (row, stripes):
        yield from (grid, call(diagonal_mirror, grid, cost=0.1))
    for view in (
        call(smallest_subgrid_containing, OBJ, GRID),
        call(to_grid, OBJ, examples.background),
    ):
        pieces = each(view, order)
        yield call(join_panels, formula("[a]", pieces))
        stacked = formula("[[piece] for piece in a]", pieces)
        yield call(join_panels, stacked)
