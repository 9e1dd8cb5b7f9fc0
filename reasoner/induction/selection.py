"""Learning which object, panel or frame the output shows."""

import operator
from collections.abc import Callable, Iterator
from functools import partial
from itertools import product

from dsl.extensions.colors import main_color
from dsl.extensions.framing import crop_inside, to_grid
from dsl.extensions.panels import split_blocks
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
from dsl.primitives.objects import as_object
from dsl.primitives.painting import create_grid
from dsl.primitives.patches import get_shape
from dsl.programs import Program
from dsl.task import Puzzle, keeps_shape
from dsl.types import Grid, Vector
from reasoner.effort import Budget
from reasoner.induction.answers import best_answers
from reasoner.induction.objects.choosing import Chooser
from reasoner.induction.objects.population import Population, populations, segmentations
from reasoner.induction.study import Study, backgrounds
from reasoner.induction.terms import GRID, OBJ, Term, call, formula
from reasoner.induction.writing import program_of

View = Callable[[Term], Term]
"""Makes the term for a grid from the term for an object."""

Likeness = Callable[[Grid, Grid], float]
"""Says how like an output a grid is, and gives zero if it will not do at all."""

COSTLIEST = 11.0
TURNS: tuple[Callable[..., Grid], ...] = (
    horizontal_mirror,
    vertical_mirror,
    diagonal_mirror,
    rot90,
    rot180,
    rot270,
)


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
    terms = sorted(cheapest.values(), key=lambda term: term.cost)
    yield from best_answers(map(program_of, terms), puzzle, budget)


def selections(study: Study, likeness: Likeness, turned: bool) -> Iterator[Term]:
    """Yield terms for a view of a chosen object: of all objects, the most like each output."""
    for population in populations(study, (*segmentations(study, thorough=True), *_blocks(study))):
        chooser = Chooser(population)
        for view in _views(study, turned):
            if fitting := _fitting(population, view(OBJ), likeness):
                for choice in chooser.choices(fitting):
                    shown = view(choice.named("chosen"))
                    if shown.cost + population.cost <= COSTLIEST and study.values(shown):
                        yield shown.costing(shown.cost + population.cost)


def _blocks(study: Study) -> Iterator[Term]:
    """Yield the input cut into blocks of the outputs' size, if they have one that divides it."""
    (height, width), *others = {get_shape(pair.output) for pair in study.puzzle.train}
    if not others and not any(len(g) % height or len(g[0]) % width for g in study.puzzle.inputs):
        yield formula(
            "[as_object(block) for row in {} for block in row]",
            lambda table: tuple(as_object(block) for row in table for block in row),
            call(split_blocks, GRID, (height, width), cost=0),
            name="blocks",
        )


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
    for crop, turn in product(crops[:3], TURNS):
        yield partial(_then, crop, turn)
    for crop in crops[:3]:
        yield partial(_then, crop, upscale, arguments=(2,))
    shape, *others = {get_shape(pair.output) for pair in study.puzzle.train}
    for read in () if others else (main_color, least_common_color):
        yield partial(_swatch, read, shape)


def _then(
    crop: View, change: Callable[..., Grid], obj: Term, arguments: tuple[object, ...] = ()
) -> Term:
    return call(change, crop(obj), *arguments, cost=2)


def _swatch(read: Callable[..., int], shape: Vector, obj: Term) -> Term:
    return call(create_grid, call(read, obj), shape, cost=0.5)


def _fitting(population: Population, shown: Term, likeness: Likeness) -> int:
    """Return the training members whose view is most like the output; none if a pair has none."""
    study, fitting = population.study, 0
    for number, pair in enumerate(study.puzzle.train):
        scores = {}
        for place, member in enumerate(population.members):
            if member.grid == number and study.budget.spend(12 + len(member.obj) // 4):
                grid = member.scope[shown]
                scores[place] = likeness(grid, pair.output) if grid and grid[0] else 0
        best = max(scores.values(), default=0)
        if not best:
            return 0
        fitting |= sum(1 << place for place, score in scores.items() if score == best)
    return fitting
