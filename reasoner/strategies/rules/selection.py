"""Learning which object, panel or frame of the input is the output's canvas."""

from collections.abc import Callable, Iterator

from dsl.extensions.framing import crop_inside, to_grid
from dsl.extensions.panels import split_blocks
from dsl.extensions.rectangles import grown_box
from dsl.primitives.cutting import smallest_subgrid_containing
from dsl.primitives.patches import get_shape
from dsl.types import Grid
from reasoner.strategies.rules.examples import Examples
from reasoner.strategies.rules.objects.choosing import Chooser
from reasoner.strategies.rules.objects.population import Population, populations, segmentations
from reasoner.strategies.rules.terms import GRID, OBJ, Term, call, formula

Rendering = Callable[[Term], Term]
"""Makes the term for a grid from the term for an object."""

Likeness = Callable[[Grid, Grid], float]
"""Says how like an output a grid is, and gives zero if it will not do at all."""

COSTLIEST = 11.0


def selections(examples: Examples, likeness: Likeness) -> Iterator[Term]:
    """Yield terms for a view of a chosen object: of all objects, the most like each output."""
    for population in populations(
        examples, (*segmentations(examples, thorough=True), *_blocks(examples))
    ):
        chooser = Chooser(population)
        for view in _views(examples):
            if fitting := _fitting(population, view(OBJ), likeness):
                for choice in chooser.choices(fitting):
                    shown = view(choice)
                    if shown.cost + population.cost <= COSTLIEST and examples.values(shown):
                        yield shown.costing(shown.cost + population.cost)


def _blocks(examples: Examples) -> Iterator[Term]:
    """Yield the input cut into blocks of the outputs' size, if they have one that divides it."""
    (height, width), *others = {get_shape(pair.output) for pair in examples.puzzle.train}
    if not others and not any(len(g) % height or len(g[0]) % width for g in examples.puzzle.inputs):
        yield formula(
            "[as_object(block) for row in a for block in row]",
            call(split_blocks, GRID, (height, width), cost=0),
        )


def _views(examples: Examples) -> list[Rendering]:
    return [
        lambda obj: call(smallest_subgrid_containing, obj, GRID, cost=0),
        lambda obj: call(to_grid, obj, examples.background, cost=0.3),
        lambda obj: call(crop_inside, GRID, obj, cost=0.5),
        lambda obj: call(smallest_subgrid_containing, call(grown_box, obj, 1), GRID, cost=0),
    ]


def _fitting(population: Population, shown: Term, likeness: Likeness) -> int:
    """Return the training members whose view is most like the output; none if a pair has none."""
    examples, fitting = population.examples, 0
    for number, pair in enumerate(examples.puzzle.train):
        scores = {}
        for place, member in enumerate(population.members):
            if member.grid == number and examples.budget.spend(12 + len(member.obj) // 4):
                grid = member.scope[shown]
                scores[place] = likeness(grid, pair.output) if grid and grid[0] else 0
        best = max(scores.values(), default=0)
        if not best:
            return 0
        fitting |= sum(1 << place for place, score in scores.items() if score == best)
    return fitting
