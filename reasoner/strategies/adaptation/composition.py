"""Composition: short runs of the other strategies, each building on a few partial solutions.

A search with many to choose from stays shallow and fits by chance, so several short ones do better.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from dsl import ir
from dsl.color import Color
from dsl.ir import INPUT, Type
from dsl.task import Puzzle
from dsl.types import Grid
from reasoner.effort import Budget
from reasoner.strategies import enumeration, patterns
from reasoner.strategies.adaptation.evaluation import PartialSolution
from reasoner.strategies.adaptation.pictures import CLEAR, MARKED, Picture
from reasoner.strategies.enumeration.bank import Seed
from reasoner.strategies.enumeration.engine import Engine
from reasoner.strategies.interface import Hypothesis, Problem, composed
from reasoner.strategies.rules.examples import Extra
from reasoner.strategies.rules.painting import learn_layers
from reasoner.strategies.rules.terms import GRID, lifted, variable
from reasoner.strategies.rules.writing import painted

PER_PROGRAM, PER_SEARCH, ROUNDS, PAINTED_FROM, MAX_RESULTS = 4, 3, 4, 10, 3
MOST_OVERLAP = 0.8
"""A partial solution that shares more of its footprint with a better one has nothing to add."""

ENGINE_WORK, PATTERN_WORK, PAINTING_WORK, LEAST_WORK, SEED_WORK = (
    100_000,
    70_000,
    200_000,
    25_000,
    300,
)
LEAST_SHARE = 0.1
"""With a large budget, each search gets this share of it instead."""

SEED_COST = 2
WORTH_PAINTING = 0.33
CONVINCING_COST = 25.0
PATTERN_BITS, RULE_BITS = 7.0, 1.8
"""What a unit of the patterns' and the rules' own costs is on the enumeration's scale."""

_Helpers: TypeAlias = Mapping[str, PartialSolution]
"""Partial solutions, each under the name of the function of `I` that computes it."""

_Search: TypeAlias = Callable[[Problem, _Helpers, Budget], Iterable[Hypothesis]]


def compose(
    problem: Problem, found: Sequence[PartialSolution], budget: Budget
) -> Iterator[Hypothesis]:
    """Yield programs built on partial solutions, until one is convincing or the work runs out."""
    least = LEAST_SHARE * budget.left
    for search, parts, work in _searches(_varied(problem.puzzle, found)):
        if budget.left < LEAST_WORK or budget.exhausted:
            return
        with budget.part(max(work, least)) as part:
            results = built_on(parts, search, replace(problem, allowance=part.allowed), part)
        yield from results
        if any(one.cost < CONVINCING_COST for one in results):
            return


def built_on(
    parts: Sequence[PartialSolution], search: _Search, problem: Problem, budget: Budget
) -> list[Hypothesis]:
    """Return a search's exact programs, each with the helpers that it calls and their costs."""
    helpers: dict[str, PartialSolution] = {}
    for one in parts:
        noun = "draft" if one.variable == ir.OUTPUT.id else one.variable.rstrip("_0123456789")
        helpers[ir.fresh_name(f"make_{noun}", helpers)] = one

    def whole(hypothesis: Hypothesis) -> Hypothesis:
        used = {name: helpers[name] for name in helpers if name in ir.names_in(hypothesis.body)}
        definitions = (ir.function(name, one.lines, one.result) for name, one in used.items())
        sources = dict.fromkeys(source for one in used.values() for source in one.variant.sources)
        cost = hypothesis.cost + sum(one.cost for one in used.values())
        body = (*definitions, *ir.flatten(hypothesis.body, hoist=True))
        return Hypothesis(body, cost, tuple(sources))

    exact = (one for one in search(problem, helpers, budget) if not one.errors)
    return list(map(whole, islice(exact, MAX_RESULTS)))


def as_seeds(problem: Problem, helpers: _Helpers, budget: Budget) -> Iterable[Hypothesis]:
    """Enumerate with the partial solutions as values beside the input, the best one cheapest."""
    seeds = [
        seed
        for place, (name, one) in enumerate(helpers.items(), start=1)
        for seed in seeds_of(
            ir.call(name, INPUT), one.pictures, problem.puzzle, SEED_COST + place.bit_length() - 1
        )
    ]
    budget.spend(SEED_WORK * len(seeds))
    return Engine(problem, seeds).advance(budget)


def as_first_step(
    by_patterns: bool, problem: Problem, helpers: _Helpers, budget: Budget
) -> Iterator[Hypothesis]:
    """Take one grid as the first step, and let the patterns or the enumeration do the rest."""
    ((name, one),) = helpers.items()
    step, grids = _as_grids(ir.call(name, INPUT), one)
    propose, scale = (patterns.propose, PATTERN_BITS) if by_patterns else (enumeration.propose, 1)
    for rest in propose(problem.after_step(grids), budget):
        yield replace(rest, body=composed(step, rest.body), cost=scale * rest.cost)


def as_pictures(problem: Problem, helpers: _Helpers, budget: Budget) -> Iterator[Hypothesis]:
    """Learn rules that may read the partial solutions, and paint on the best if sizes change."""
    drawn = [_as_grids(ir.call(name, INPUT), one) for name, one in helpers.items()]
    canvas = GRID
    if not problem.analysis.keeps_shape:
        step, grids = drawn.pop(0)
        canvas, problem = lifted(step), problem.after_step(grids)
    names = [variable(f"layer_{place + 1}", 2 + place / 6) for place in range(len(drawn))]
    extras = [Extra(name, grids) for name, (_, grids) in zip(names, drawn, strict=True)]
    terms = [(name, lifted(node)) for name, (node, _) in zip(names, drawn, strict=True)]
    for layers in learn_layers(problem.puzzle, budget, False, extras):
        yield Hypothesis(painted(canvas, layers.steps, terms), RULE_BITS * layers.cost)


def _searches(
    found: Sequence[PartialSolution],
) -> Iterator[tuple[_Search, Sequence[PartialSolution], int]]:
    """Yield each search, what it builds on and the work it deserves, the most promising first."""
    grids = [one for one in found if one.pictures[0].is_grid]
    for turn in range(ROUNDS):
        if few := found[turn * PER_SEARCH :][:PER_SEARCH]:
            yield as_seeds, few, ENGINE_WORK
        if not turn and found[0].gain > WORTH_PAINTING:
            yield as_pictures, found[:PAINTED_FROM], PAINTING_WORK
        if draft := grids[turn : turn + 1]:
            yield partial(as_first_step, False), draft, ENGINE_WORK
            if not turn:
                yield partial(as_first_step, True), draft, PATTERN_WORK


def seeds_of(
    call: ir.Node, pictures: Sequence[Picture], puzzle: Puzzle, cost: int
) -> Iterator[Seed]:
    """Yield a patch as an object, and a grid both whole and as the cells that it changes."""
    cells = tuple(picture.cells for picture in pictures)
    both = list(zip(cells, map(np.array, puzzle.inputs), strict=True))
    if pictures[0].is_grid:
        yield Seed(call, Type.GRID, cost, cells)
        if all(own.shape == given.shape for own, given in both):
            changes = tuple(np.where(own == given, CLEAR, own) for own, given in both)
            changed = ir.expression("difference(as_object(made), as_object(I))", made=call)
            yield Seed(changed, Type.PATCH, cost + 1, changes)
    elif any((own == MARKED).any() for own in cells):
        shown = tuple(np.where(own == CLEAR, CLEAR, given) for own, given in both)
        yield Seed(ir.call("to_object", call, INPUT), Type.PATCH, cost, shown)
    else:
        yield Seed(call, Type.PATCH, cost, cells)


def _as_grids(call: ir.Node, one: PartialSolution) -> tuple[ir.Node, tuple[Grid, ...]]:
    """Return a partial solution's expression as a grid, and its values. A patch lies on black."""
    cells = [picture.cells for picture in one.pictures]
    blank = ir.parse_expression("create_grid(BLACK, get_shape(I))")
    if any((own == MARKED).any() for own in cells):
        call = ir.call("fill", blank, Color.BLUE, call)
        cells = [np.where(own == CLEAR, CLEAR, Color.BLUE) for own in cells]
    elif not one.pictures[0].is_grid:
        call = ir.call("paint_onto_grid", blank, call)
    return call, tuple(tuple(map(tuple, own.clip(Color.BLACK).tolist())) for own in cells)


def _varied(puzzle: Puzzle, found: Sequence[PartialSolution]) -> list[PartialSolution]:
    """Return those that repeat no better one, and are among the first few of their program."""
    seen: Counter[int] = Counter()
    kept: list[tuple[PartialSolution, NDArray[np.bool_]]] = []
    for one in found:
        seen[one.variant.rank] += 1
        if seen[one.variant.rank] <= PER_PROGRAM and len(kept) < ROUNDS * PER_SEARCH:
            drawn = zip(one.pictures, puzzle.train, strict=False)
            own = np.concatenate([picture.footprint(pair.input) for picture, pair in drawn])
            if not any(_overlap(own, other) for _, other in kept):
                kept.append((one, own))
    return [one for one, _ in kept]


def _overlap(one: NDArray[np.bool_], other: NDArray[np.bool_]) -> bool:
    alike = one.shape == other.shape
    return alike and bool((one & other).sum() > MOST_OVERLAP * (one | other).sum())
