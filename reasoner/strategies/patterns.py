"""Programs made of the unit patterns: one that fits alone, or a few that each explain a part."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from heapq import heappop, heappush
from itertools import count
from math import log2

from dsl import ir
from dsl.extensions.changes import merge_changes
from dsl.patterns.support.board import PatternError
from dsl.task import Pair, Puzzle
from dsl.types import Grid
from reasoner.detection.call_search import ALLOWANCE, best_calls
from reasoner.detection.change import Comparer
from reasoner.detection.proposal import PatternCall
from reasoner.detection.running import CallResult
from reasoner.effort import Budget
from reasoner.strategies.interface import Hypothesis, Problem

MOST_PROGRAMS = 4
MOST_LAYERS = 5
MOST_STEPS = 3
MOST_EXPANSIONS = 12
BRANCHES = 3
LEAST_GAIN = 0.1
"""The part of what remains that a step must explain for the search to go on from it."""


@dataclass(frozen=True)
class Chain:
    """Calls applied in turn, and then layers, which all see the same grid and are merged."""

    steps: tuple[PatternCall, ...] = ()
    layers: tuple[PatternCall, ...] = ()

    @property
    def cost(self) -> float:
        """The cost of all its calls."""
        return sum(call.cost for call in (*self.steps, *self.layers))

    def run(self, grid: Grid) -> Grid | None:
        """Return the chain's result, or `None` if a call refuses its grid."""
        try:
            grid = reduce(lambda result, step: step.run(result), self.steps, grid)
            return merge_changes(grid, [layer.run(grid) for layer in self.layers])
        except PatternError:
            return None

    def body(self) -> ir.Body:
        """Return the chain as a solver's body."""
        grid: ir.Node = ir.INPUT
        for step in self.steps:
            grid = step.expression(grid)
        layers = tuple(layer.expression(grid) for layer in self.layers)
        return ir.returning(ir.call("merge_changes", grid, layers) if layers else grid)


def propose(problem: Problem, budget: Budget) -> Iterator[Hypothesis]:
    """Yield programs of patterns that reproduce every training pair, shortest first.

    Each answers the test inputs differently. One that leaves a test input as it is comes last.
    """
    puzzle = problem.puzzle
    answers: dict[tuple[Grid | None, ...], Chain] = {}
    for chain in fitting_chains(puzzle, budget):
        answers.setdefault(tuple(map(chain.run, puzzle.test_inputs)), chain)

    def lapses(outputs: tuple[Grid | None, ...]) -> int:
        return sum(
            out in (None, grid) for out, grid in zip(outputs, puzzle.test_inputs, strict=True)
        )

    for outputs in sorted(answers, key=lapses)[:MOST_PROGRAMS]:
        yield Hypothesis(answers[outputs].body(), answers[outputs].cost)


def fitting_chains(puzzle: Puzzle, budget: Budget) -> list[Chain]:
    """Return the first chains found that fit, by best-first search over what steps leave to do."""
    ticket = count()
    frontier: list[tuple[float, int, tuple[PatternCall, ...], tuple[Pair, ...]]] = []
    heappush(frontier, (1.0, next(ticket), (), puzzle.train))
    seen = {puzzle.train}
    comparers = [Comparer(pair) for pair in puzzle.train]
    # A long chain can fit a few changed cells by accident, so its length must be earned.
    most_cost = 1.5 + log2(1 + sum(comparer.size for comparer in comparers))
    for _ in range(MOST_EXPANSIONS):
        if not frontier or budget.exhausted:
            break
        left, _, steps, pairs = heappop(frontier)
        tests = tuple(Chain(steps).run(grid) or grid for grid in puzzle.test_inputs)
        trials = best_calls(Puzzle(pairs, tests), budget, ALLOWANCE // 2 if steps else None)
        found = [chain for chain in _completions(steps, pairs, trials) if chain.cost <= most_cost]
        if found or not all(comparer.comparable for comparer in comparers):
            return found
        for rank, trial in enumerate(_next_steps(trials) if len(steps) + 1 < MOST_STEPS else ()):
            results = zip(trial.marks, pairs, strict=True)
            rest = tuple(Pair(mark.grid or pair.input, pair.output) for mark, pair in results)
            if rest not in seen:
                seen.add(rest)
                priority = left * (1 - trial.merit) + 0.25 * (len(steps) + rank)
                heappush(frontier, (priority, next(ticket), (*steps, trial.call), rest))
    return []


def _completions(
    steps: tuple[PatternCall, ...], pairs: Sequence[Pair], trials: Sequence[CallResult]
) -> list[Chain]:
    survivors = [trial for trial in trials if trial.survived and (trial.recurs or not steps)]
    if alone := [Chain((*steps, trial.call)) for trial in survivors]:
        return alone[: 6 * MOST_PROGRAMS]
    if not (layers := _cover(pairs, trials)):
        return []
    in_turn = (Chain(layers[::-1]), Chain(layers))
    fitting = [chain for chain in in_turn if all(chain.run(p.input) == p.output for p in pairs)]
    return [*(Chain(steps + chain.steps) for chain in fitting), Chain(steps, layers)]


def _cover(pairs: Sequence[Pair], trials: Sequence[CallResult]) -> tuple[PatternCall, ...]:
    """Return calls, topmost first, whose changes make up the outputs; none if there are none such.

    A layer may be wrong only where one above it is right.
    """
    missing = [Comparer(pair).changed for pair in pairs]
    sizes = [max(cells.bit_count(), 1) for cells in missing]
    harmless = [trial for trial in trials if trial.harmless]
    layers: list[PatternCall] = []

    def gain(trial: CallResult) -> float:
        parts = [mark.touched & cells for mark, cells in zip(trial.marks, missing, strict=True)]
        clean = not any(part & mark.wrong for part, mark in zip(parts, trial.marks, strict=True))
        recurs = sum(map(bool, parts)) >= min(2, len(pairs))
        share = sum(part.bit_count() / size for part, size in zip(parts, sizes, strict=True))
        return share / trial.call.cost**0.5 if clean and recurs else 0

    while any(missing):
        best = max(harmless, key=gain, default=None)
        if best is None or not gain(best) or len(layers) == MOST_LAYERS:
            return ()
        layers.append(best.call)
        missing = [cells & ~mark.touched for mark, cells in zip(best.marks, missing, strict=True)]
    return tuple(layers)


def _next_steps(trials: Sequence[CallResult]) -> list[CallResult]:
    """Return the best trial of each of a few patterns; those that spoil nothing are preferred."""

    def promise(trial: CallResult) -> float:
        return trial.merit * (1 if trial.harmless else 0.6)

    best: dict[str, CallResult] = {}
    for trial in sorted(trials, key=promise, reverse=True):
        if promise(trial) >= LEAST_GAIN and trial.recurs and all(m.grid for m in trial.marks):
            best.setdefault(trial.call.pattern, trial)
    return list(best.values())[:BRANCHES]
