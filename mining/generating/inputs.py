"""`inputs`: new inputs for a program, drawn from its examples and kept if its invariants hold."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import cycle
from random import Random

import numpy as np

from dsl import ir
from dsl.task import Pair
from mining.generating.drafts import Cause, Draft, Limits, Rejected, difficulty_of
from mining.generating.invariants import Invariants
from mining.generating.parents import Parent
from mining.generating.quality import Tolerance, named_colors, pruned, with_test_last
from mining.generating.running import MeteredRunner, Runner, SandboxRunner, body_of
from mining.generating.sampling import SAMPLERS, Cells, Example, examples_of
from mining.generating.sampling.examples import grid_of
from mining.generating.symmetries import UPRIGHT, random_palette, transformed
from mining.retrieval.marks import mark_of

FEWEST_PAIRS, MOST_PAIRS = 4, 6
PROPOSALS, PROPOSALS_PER_PAIR = 30, 12
"""An attempt may fail this many times, and so many more for each pair that it has found."""
PER_EXAMPLE = 8
"""After so many proposals from one example, the next has its turn."""
DISCOUNT = 0.5
"""What a failure does to a sampler's weight, for the rest of the attempt. A success undoes it."""
LEAST_CHANGE = 0.3
"""A new input differs from its example in this share of the cells that are not background."""


class PairSampler:
    """Draws pairs that are like some examples, for the program that gives those."""

    def __init__(
        self, runner: Runner, pairs: Sequence[Pair], named: Sequence[int], limits: Limits
    ) -> None:
        """`named` are the colors that the program names."""
        runs = list(filter(None, (runner(pair.input) for pair in pairs)))
        if [run.pair for run in runs] != list(pairs):
            raise Rejected(Cause.PROGRAM_FAILS)
        palettes = [set[int]().union(*pair.input) for pair in pairs]
        fixed = {0, *set.intersection(*palettes)}
        self._named = sorted(set[int]().union(*palettes).intersection(named) - fixed)
        self._invariants = Invariants(runner, runs, sorted(set(range(10)) - fixed - set(named)))
        self._examples = examples_of(runs, limits.max_side)
        self._inputs = {mark_of(pair.input, None) for pair in pairs}
        self._tolerance, self._limits = Tolerance.of(pairs), limits

    def pairs(self, rng: Random) -> list[Pair]:
        """Return the pairs of one task. The examples take turns, so that each case shows."""
        wanted = min(max(len(self._examples), FEWEST_PAIRS), MOST_PAIRS)
        found: list[Pair] = []
        examples = cycle(rng.sample(self._examples, len(self._examples)))
        weights, proposals = dict(SAMPLERS), 0.0
        while len(found) < wanted and proposals < PROPOSALS + PROPOSALS_PER_PAIR * len(found):
            example = next(examples)
            for _ in range(PER_EXAMPLE):
                (sampler,) = rng.choices(list(weights), list(weights.values()))
                cells = sampler(example, rng)
                if cells is None or not _is_new(example, cells):
                    proposals, weights[sampler] = proposals + 0.25, weights[sampler] * DISCOUNT**2
                elif pair := self._accepted(cells, found, rng):
                    found.append(pair)
                    weights[sampler] /= DISCOUNT
                    break
                else:
                    proposals, weights[sampler] = proposals + 1, weights[sampler] * DISCOUNT
        if len(found) < FEWEST_PAIRS:
            raise Rejected(Cause.NO_INPUTS)
        return found

    def _accepted(self, cells: Cells, found: Sequence[Pair], rng: Random) -> Pair | None:
        if max(cells.shape) > self._limits.max_side:
            return None
        grid = grid_of(cells)
        for colors in (self._invariants.free_colors, self._named if rng.random() < 0.3 else ()):
            grid = transformed(grid, UPRIGHT, random_palette(colors, rng))
        if rng.random() < 0.6:
            grid = rng.choice(self._invariants.orientations).apply(grid)
        run = self._invariants.run(np.array(grid, np.int8))
        if not run or self._tolerance.fault(run.pair, found, self._limits):
            return None
        return None if mark_of(grid, None) in self._inputs else run.pair


def new_inputs(parent: Parent, rng: Random, limits: Limits) -> Draft:
    """Return a task with the parent's program and none of its grids."""
    body, source = program_of(parent)
    limits.require_difficulty(difficulty := difficulty_of(source))
    pairs = with_test_last(body, _sampler(parent, limits).pairs(rng), difficulty)
    return Draft(pairs, source, difficulty, (parent,))


@lru_cache(maxsize=1024)
def program_of(parent: Parent) -> tuple[ir.Body | None, str]:
    """Return a parent's body, less any idle step, and its text, less the comments on its grids."""
    if not (body := body_of(parent.program)):
        return None, parent.source
    body = pruned(body, parent.task.pairs)
    return body, ir.source_of(body)


def sampler_for(body: ir.Body, pairs: Sequence[Pair], limits: Limits) -> PairSampler:
    """Return the sampler for a body, which watches the result of every call."""
    return PairSampler(MeteredRunner(ir.flatten(body)), pairs, named_colors(body), limits)


@lru_cache(maxsize=1024)
def _sampler(parent: Parent, limits: Limits) -> PairSampler:
    if body := program_of(parent)[0]:
        return sampler_for(body, parent.task.pairs, limits)
    return PairSampler(SandboxRunner(parent.program), parent.task.pairs, (), limits)


def _is_new(example: Example, cells: Cells) -> bool:
    """Return whether a proposal is more than its example with a few cells or one line changed."""
    if cells.shape != example.cells.shape:
        return int(np.abs(np.subtract(cells.shape, example.cells.shape)).sum()) > 1
    filled = int((example.cells != example.background).sum())
    return int((cells != example.cells).sum()) >= max(2, LEAST_CHANGE * filled)
