"""Learning which object, panel or frame the output shows."""

import operator
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations, product

from dsl.extensions.colors import main_color
from dsl.extensions.framing import crop_inside, to_grid
from dsl.extensions.rectangles import grown_box
from dsl.primitives.colors import least_common_color
from dsl.primitives.cutting import smallest_subgrid_containing
from dsl.primitives.geometry import (
    diagonal_mirror,
    horizontal_mirror,
    rot90,
    rot180,
    rot270,
    upscale,
    vertical_mirror,
)
from dsl.primitives.painting import create_grid
from dsl.primitives.patches import get_shape, shift_to_origin
from dsl.programs import Program
from dsl.task import Puzzle
from dsl.types import Grid
from reasoner.effort import Budget
from reasoner.induction.objects.population import Population, populations, segmentations
from reasoner.induction.objects.properties import measures, object_literals
from reasoner.induction.study import Study, backgrounds, keeps_shape
from reasoner.induction.terms import GRID, OBJ, Term, call, extreme, infix, item, those
from reasoner.induction.writing import program_of

View = Callable[[Term], Term]
"""Makes the term for a grid from the term for an object."""

ANSWERS = 3
MOST_FILTERS = 40
TIE_COST = 3.0
COSTLIEST = 11.0


def selection_programs(puzzle: Puzzle, budget: Budget) -> Iterator[Program]:
    """Yield programs that choose an object by its properties and return a view of it."""
    if keeps_shape(puzzle):
        return
    cheapest: dict[tuple[Grid, ...], Term] = {}
    for background in backgrounds(puzzle):
        study = Study(puzzle, background, budget)
        for term in selections(study, operator.eq, turned=True):
            answers = tuple(study.values(term) or ())
            if answers not in cheapest or term.cost < cheapest[answers].cost:
                cheapest[answers] = term
    for term in sorted(cheapest.values(), key=lambda term: term.cost)[:ANSWERS]:
        yield program_of(term)


def selections(study: Study, fits: Callable[[Grid, Grid], bool], turned: bool) -> Iterator[Term]:
    """Yield terms for a view of a chosen object that `fits` the output of every pair."""
    for population in populations(study, segmentations(study, thorough=True)):
        chooser = Chooser(population)
        for view in _views(study, turned):
            if fitting := _fitting(population, view(OBJ), fits):
                for choice in chooser.choices(fitting):
                    shown = view(choice.named("chosen"))
                    if shown.cost + population.cost <= COSTLIEST and study.values(shown):
                        yield shown.costing(shown.cost + population.cost)


def _views(study: Study, turned: bool) -> Iterator[View]:
    crops: list[View] = [
        lambda obj: call(smallest_subgrid_containing, obj, GRID, cost=0),
        lambda obj: call(to_grid, obj, study.background, cost=0.3),
        lambda obj: call(crop_inside, GRID, obj, cost=0.5),
        lambda obj: call(smallest_subgrid_containing, call(grown_box, obj, 1), GRID, cost=0),
    ]
    yield from crops
    if not turned:
        return
    for crop, turn in product(crops[:3], _TURNS):
        yield lambda obj, crop=crop, turn=turn: turn(crop(obj))  # type: ignore[misc]
    shape, *others = {get_shape(pair.output) for pair in study.puzzle.train}
    for read in () if others else (main_color, least_common_color):
        yield lambda obj, read=read: call(create_grid, call(read, obj), shape, cost=0.5)  # type: ignore[misc]


_TURNS: Sequence[View] = (
    *(
        lambda grid, turn=turn: call(turn, grid, cost=2)  # type: ignore[misc]
        for turn in (horizontal_mirror, vertical_mirror, diagonal_mirror, rot90, rot180, rot270)
    ),
    lambda grid: call(upscale, grid, 2, cost=2),
)


def _fitting(population: Population, shown: Term, fits: Callable[[Grid, Grid], bool]) -> int:
    """Return the training members whose view fits their output; none unless each pair has one."""
    study, fitting = population.study, 0
    for number, pair in enumerate(study.puzzle.train):
        for place, member in enumerate(population.members):
            if member.grid == number and study.budget.spend(12 + len(member.obj) // 4):
                grid = member.scope[shown]
                fitting |= bool(grid and grid[0] and fits(grid, pair.output)) << place
        if not fitting & population.pairs[number]:
            return 0
    return fitting


class Chooser:
    """Finds short ways to single out one of some objects in every grid."""

    def __init__(self, population: Population) -> None:
        self._population = population
        self._known: dict[int, list[Term]] = {}

    def choices(self, fitting: int) -> list[Term]:
        """Return terms for an object that is among `fitting` in each pair, cheapest first."""
        if fitting not in self._known:
            self._known[fitting] = sorted(self._search(fitting), key=lambda t: t.cost)[:6]
        return self._known[fitting]

    def _search(self, fitting: int) -> Iterator[Term]:
        population = self._population
        objects = population.objects
        if population.crowd == 1:
            yield item(objects, 0)
            return
        required = [fitting & pair for pair in population.pairs]
        required += population.grids[len(required) :]
        allowed = sum(required)
        filters = [
            (term, members)
            for term, members in object_literals(population)
            if all(members & some for some in required)
        ][:MOST_FILTERS]
        population.study.budget.spend(len(filters) ** 2)
        both = ((infix(a, "and", b), x & y) for (a, x), (b, y) in combinations(filters, 2)
                if not x & y & ~allowed and x & ~allowed and y & ~allowed)  # fmt: skip
        for test, members in (*filters, *both):
            if not members & ~allowed and all(members & some for some in required):
                tied = _crowded(population, members)
                yield item(those(test, objects, "candidates"), 0, cost=TIE_COST * tied)
        pools = [(objects, population.everyone)]
        pools += [(those(test, objects, "candidates"), members) for test, members in filters[:12]]
        yield from self._extremes(pools, allowed)

    def _extremes(self, pools: Sequence[tuple[Term, int]], allowed: int) -> Iterator[Term]:
        """Yield terms for the object of a pool with the highest or lowest measure."""
        population = self._population
        for measure in measures(population, thorough=True):
            values = population.values(measure, work=len(pools))
            for (pool, members), pick in product(pools if None not in values else (), (max, min)):
                leaders = 0
                for grid in population.grids:
                    places = [p for p in range(len(values)) if (members & grid) >> p & 1]
                    best = pick(values[place] for place in places)
                    leaders |= sum(1 << place for place in places if values[place] == best)
                if not leaders & ~allowed:
                    tied = TIE_COST * _crowded(population, leaders)
                    yield extreme(pick, measure, pool, cost=0.7 + tied)


def _crowded(population: Population, members: int) -> bool:
    """Return whether the members leave a choice between unlike objects in some test input."""
    tests = range(population.study.pair_count, len(population.grids))
    designs = [
        {
            shift_to_origin(m.obj)
            for p, m in enumerate(population.members)
            if m.grid == grid and members >> p & 1
        }
        for grid in tests
    ]
    return any(len(each) > 1 for each in designs)
