"""Painting on a canvas of another size: a crop, a panel, a tiling or an enlargement of the input.

The rules also see the canvases that were not chosen, and the input's objects stretched to the
same size, so they can combine panels, mask a tiling, or color a shape from a key.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain

from dsl.primitives.patches import get_shape
from dsl.programs import Program
from dsl.task import Pair, Puzzle, keeps_shape
from dsl.types import Grid
from reasoner.effort import Budget
from reasoner.induction.answers import best_answers
from reasoner.induction.canvases import plain_canvases, stretched_objects
from reasoner.induction.painting import learn_layers
from reasoner.induction.rules import limited
from reasoner.induction.selection import selections
from reasoner.induction.study import Extra, Study, backgrounds
from reasoner.induction.terms import Term, variable
from reasoner.induction.writing import program_of

MOST_CANVASES = 2
MOST_PICTURES = 8
COSTLIEST = 26.0


def reframing_programs(puzzle: Puzzle, budget: Budget) -> Iterator[Program]:
    """Yield programs that make a grid of the output's size from the input, and paint on that."""
    if keeps_shape(puzzle) or budget.exhausted:
        return
    study = Study(puzzle, backgrounds(puzzle)[0], budget)
    with limited(budget, 0.3):
        crops = list(selections(study, likeness, turned=False))
    canvases = _ranked(study, [*plain_canvases(study), *crops])
    found: list[tuple[float, Program]] = []
    for canvas in canvases[:MOST_CANVASES]:
        with limited(budget, 0.7):
            found += _painted(study, canvas, canvases)
    found.sort(key=lambda entry: entry[0])
    yield from best_answers((program for _, program in found), puzzle, budget)


def likeness(grid: Grid, output: Grid) -> float:
    """Return how much a grid's colors tell of an output's; zero if their sizes differ."""
    if get_shape(grid) != get_shape(output):
        return 0.0
    together = Counter(zip(chain(*grid), chain(*output), strict=True))
    before, after = Counter(chain(*grid)), Counter(chain(*output))
    dependence = sum(n * n / (before[a] * after[b]) for (a, b), n in together.items())
    agreement = sum(n for (a, b), n in together.items() if a == b) / together.total()
    return dependence / len(after) + agreement / 2


def _ranked(study: Study, terms: Sequence[Term]) -> list[Term]:
    """Return the distinct terms that have the outputs' sizes, likest for their cost first."""
    scores: dict[tuple[Grid, ...], tuple[float, Term]] = {}
    for term in sorted(terms, key=lambda term: term.cost):
        if not study.budget.spend(60 + study.area // 6):
            break
        grids = tuple(study.values(term) or ())
        if grids and all(grid and grid[0] for grid in grids) and grids not in scores:
            each = [
                likeness(g, pair.output) for g, pair in zip(grids, study.puzzle.train, strict=False)
            ]
            if all(each):
                scores[grids] = (sum(each) / len(each) - term.cost / 40, term)
    return [term for _, term in sorted(scores.values(), key=lambda entry: -entry[0])]


def _painted(study: Study, canvas: Term, rivals: Sequence[Term]) -> Iterator[tuple[float, Program]]:
    """Yield the programs that paint on one canvas, each with its description length."""
    if study.budget.exhausted:
        return
    grids = study.values(canvas) or []
    outputs = [pair.output for pair in study.puzzle.train]
    puzzle = Puzzle(tuple(map(Pair, grids, outputs)), tuple(grids[len(outputs) :]))
    if grids[: len(outputs)] == outputs:
        yield canvas.cost, program_of(canvas)
    pictures = _ranked(study, [*rivals, *stretched_objects(study, canvas)])
    others = [term for term in pictures if study.values(term) != grids][:MOST_PICTURES]
    named = [(variable(f"layer_{n}", 1 + t.cost / 2), t) for n, t in enumerate(others, start=1)]
    named += [
        (variable(f"input_{role.name}", role.cost), role.named("")) for role in study.color_roles
    ]
    extras = [Extra(name, tuple(study.values(term) or ())) for name, term in named]
    for layers in learn_layers(puzzle, study.budget, thorough=False, extras=extras)[:3]:
        if (cost := canvas.cost + layers.cost) <= COSTLIEST:
            yield cost, program_of(canvas, layers.steps, named)
