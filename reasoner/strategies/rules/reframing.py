"""Painting on a canvas of another size: a crop, a panel, a tiling or an enlargement of the input.

The rules also see the canvases that were not chosen, and the input's objects stretched to the
same size, so they can combine panels, mask a tiling, or color a shape from a key.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain

from dsl.primitives.patches import get_shape
from dsl.types import Grid
from reasoner.effort import Budget
from reasoner.strategies.interface import Hypothesis, Problem, puzzle_of
from reasoner.strategies.rules.canvases import plain_canvases, stretched_objects
from reasoner.strategies.rules.examples import Examples, Extra, backgrounds
from reasoner.strategies.rules.painting import learn_layers
from reasoner.strategies.rules.rules import limited
from reasoner.strategies.rules.selection import selections
from reasoner.strategies.rules.terms import Term, variable
from reasoner.strategies.rules.writing import painted

MOST_CANVASES = 2
MOST_PICTURES = 8
COSTLIEST = 26.0


def propose_on_canvas(problem: Problem, budget: Budget) -> Iterator[Hypothesis]:
    """Yield programs that make a grid of the output's size from the input, and paint on that."""
    if problem.analysis.keeps_shape or budget.exhausted:
        return
    examples = Examples(problem.puzzle, backgrounds(problem.analysis)[0], budget)
    with limited(budget, 0.3):
        crops = list(selections(examples, likeness))
    canvases = _ranked(examples, [*plain_canvases(examples), *crops])
    found: list[Hypothesis] = []
    for canvas in canvases[:MOST_CANVASES]:
        with limited(budget, 0.7):
            found += _painted(examples, canvas, canvases)
    yield from sorted(found, key=lambda one: one.cost)


def likeness(grid: Grid, output: Grid) -> float:
    """Return how much a grid's colors tell of an output's; zero if their sizes differ."""
    if get_shape(grid) != get_shape(output):
        return 0.0
    together = Counter(zip(chain(*grid), chain(*output), strict=True))
    before, after = Counter(chain(*grid)), Counter(chain(*output))
    dependence = sum(n * n / (before[a] * after[b]) for (a, b), n in together.items())
    agreement = sum(n for (a, b), n in together.items() if a == b) / together.total()
    return dependence / len(after) + agreement / 2


def _ranked(examples: Examples, terms: Sequence[Term]) -> list[Term]:
    """Return the distinct terms that have the outputs' sizes, likest for their cost first."""
    scores: dict[tuple[Grid, ...], tuple[float, Term]] = {}
    for term in sorted(terms, key=lambda term: term.cost):
        if not examples.budget.spend(60 + examples.area // 6):
            break
        grids = tuple(examples.values(term) or ())
        if grids and all(grid and grid[0] for grid in grids) and grids not in scores:
            each = [
                likeness(g, pair.output)
                for g, pair in zip(grids, examples.puzzle.train, strict=False)
            ]
            if all(each):
                scores[grids] = (sum(each) / len(each) - term.cost / 40, term)
    return [term for _, term in sorted(scores.values(), key=lambda entry: -entry[0])]


def _painted(examples: Examples, canvas: Term, rivals: Sequence[Term]) -> Iterator[Hypothesis]:
    """Yield the programs that paint on one canvas."""
    if examples.budget.exhausted:
        return
    grids = examples.values(canvas) or []
    outputs = [pair.output for pair in examples.puzzle.train]
    puzzle = puzzle_of(grids, outputs)
    if grids[: len(outputs)] == outputs:
        yield Hypothesis(painted(canvas), canvas.cost)
    pictures = _ranked(examples, [*rivals, *stretched_objects(examples, canvas)])
    others = [term for term in pictures if examples.values(term) != grids][:MOST_PICTURES]
    named = [(variable(f"layer_{n}", 1 + t.cost / 2), t) for n, t in enumerate(others, start=1)]
    named += [
        (variable(f"color_{n}", role.cost), role) for n, role in enumerate(examples.color_roles, 1)
    ]
    extras = [Extra(name, tuple(examples.values(term) or ())) for name, term in named]
    for layers in learn_layers(puzzle, examples.budget, thorough=False, extras=extras)[:3]:
        if (cost := canvas.cost + layers.cost) <= COSTLIEST:
            yield Hypothesis(painted(canvas, layers.steps, named), cost)
