"""Shapes drawn in each object's own color that are only partly right, and need trimming."""

from collections.abc import Callable, Sequence

from dsl.primitives.painting import fill
from reasoner.strategies.rules.cells.sources import ColorSource
from reasoner.strategies.rules.covering import Literal
from reasoner.strategies.rules.examples import AlignedExamples
from reasoner.strategies.rules.objects.population import Population
from reasoner.strategies.rules.objects.properties import OWN_COLOR
from reasoner.strategies.rules.terms import CANVAS, Term, call, infix

Shape = tuple[Callable[[], Term], Sequence[int | None]]
"""How to write a shape's term, and its cells for each member."""

MOST_SOURCES = 5


def partial_sources(
    examples: AlignedExamples, population: Population, shapes: Sequence[Shape]
) -> list[ColorSource]:
    """Return the shapes that get most changed cells right for the errors they make."""
    goals = [examples.goal_planes[color] for color in population.values(OWN_COLOR)]
    examples.budget.spend(len(shapes) * (4 + len(goals) // 2))
    scored = []
    for write, regions in shapes:
        reach = wrong = 0
        for region, goal in zip(regions, goals, strict=True):
            reach |= region or 0
            wrong |= (region or 0) & ~goal
        gain = (reach & ~wrong & examples.changed).bit_count()
        errors = (wrong & examples.train).bit_count()
        if gain and errors and None not in regions:
            scored.append((gain**3 / (gain + errors / 4), write, reach, wrong))
    scored.sort(key=lambda entry: -entry[0])
    return [
        _source(population, write(), reach, wrong)
        for _, write, reach, wrong in scored[:MOST_SOURCES]
    ]


def _source(population: Population, shape: Term, reach: int, wrong: int) -> ColorSource:
    return ColorSource(
        lambda cells: call(fill, CANVAS, OWN_COLOR, infix(shape, "&", cells)),
        reach & ~wrong,
        population.cost + shape.cost + OWN_COLOR.cost,
        Literal(shape, False, reach),
        population.objects,
    )
