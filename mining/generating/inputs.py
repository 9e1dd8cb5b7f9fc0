"""`inputs`: new inputs for a program, drawn from its examples and kept if its invariants hold."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import cycle, takewhile
from random import Random

import numpy as np

from dsl import ir
from dsl.task import Pair
from mining.generating.drafts import (
    Cause,
    Draft,
    Earlier,
    Limits,
    Rejected,
    difficulty_of,
    settled_once,
    task_of,
)
from mining.generating.invariants import Invariants
from mining.generating.novelty import pair_marks
from mining.generating.parents import Parent
from mining.generating.quality import Tolerance, named_colors, program_of, with_test_last
from mining.generating.running import MeteredRunner, Runner, SandboxRunner
from mining.generating.sampling import SAMPLERS, Cells, Example, examples_of
from mining.generating.sampling.examples import grid_of
from mining.generating.symmetries import random_palette
from mining.retrieval.marks import mark_of, reduced_grids

FEWEST_PAIRS, MOST_PAIRS = 4, 6
PROPOSALS, PROPOSALS_PER_PAIR = 30, 20
"""An attempt may fail this many times, and so many more for each pair that it has found."""
PROPOSAL_WORK = 25_000
"""Each time that the program has spent this much, it counts as one more failure."""
PER_EXAMPLE = 8
"""After so many proposals from one example, the next has its turn."""
DISCOUNT = 0.5
"""What a failure does to a sampler's weight, for the rest of the attempt. A success undoes it."""
UNPROVEN = 0.08
"""The weight that a sampler keeps if it has drawn none of the parent's earlier tasks."""
LEAST_CHANGE = 0.3
"""A new input differs from its example in this share of the cells that are not background."""
LEAST_CONTENT = 6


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
        self._own = frozenset(pair_marks(task_of(tuple(pairs), tests=0)))
        self._runner, self._tolerance, self._limits = runner, Tolerance.of(pairs), limits

    def pairs(self, rng: Random, earlier: Earlier) -> dict[Pair, str]:
        """Return the pairs of one task, each with the name of its sampler.

        The examples take turns, so that each case shows. An input that suits the program but has
        been used is itself redrawn, to get further.
        """
        wanted = min(max(len(self._examples), FEWEST_PAIRS), MOST_PAIRS)
        found: dict[Pair, str] = {}
        examples = cycle(rng.sample(self._examples, len(self._examples)))
        weights = {
            name: weight * (1 if name in earlier.samplers else UNPROVEN)
            for name, (_, weight) in SAMPLERS.items()
        }
        used, failures, before = earlier.marks | self._own, 0.0, self._runner.spent

        def may_go_on(_: object) -> bool:
            spent = failures + (self._runner.spent - before) / PROPOSAL_WORK
            return len(found) < wanted and spent < PROPOSALS + PROPOSALS_PER_PAIR * len(found)

        for example in takewhile(may_go_on, examples):
            start = example
            for _ in takewhile(may_go_on, range(PER_EXAMPLE)):
                (sampler,) = rng.choices(list(weights), list(weights.values()))
                cells = SAMPLERS[sampler][0](start, rng)
                if cells is None or not _is_new(example, cells):
                    failures, weights[sampler] = failures + 0.25, weights[sampler] * DISCOUNT**2
                    continue
                pair = self._pair_of(cells, list(found), rng)
                if pair and not _is_used(pair, used):
                    found[pair] = sampler
                    weights[sampler] /= DISCOUNT
                    break
                failures, weights[sampler] = failures + 1, weights[sampler] * DISCOUNT
                if pair:
                    start = replace(example, cells=cells, run=None)
        if len(found) < FEWEST_PAIRS:
            raise Rejected(Cause.NO_INPUTS)
        return found

    def _pair_of(self, cells: Cells, found: Sequence[Pair], rng: Random) -> Pair | None:
        if max(cells.shape) > self._limits.max_side or not self._invariants.has_texture(cells):
            return None
        for colors in (self._invariants.free_colors, self._named if rng.random() < 0.3 else ()):
            cells = np.array(random_palette(colors, rng), np.int8)[cells] if colors else cells
        grid = grid_of(cells)
        if rng.random() < 0.6:
            grid = rng.choice(self._invariants.orientations).apply(grid)
        run = self._invariants.run(grid)
        return (
            run.pair if run and not self._tolerance.fault(run.pair, found, self._limits) else None
        )


def new_inputs(parent: Parent, rng: Random, limits: Limits, earlier: Earlier) -> Draft:
    """Return a task with the parent's program and none of its grids."""
    body, source = program_of(parent)
    limits.require_difficulty(difficulty := difficulty_of(source))
    drawn = _sampler(parent, limits).pairs(rng, earlier)
    pairs = with_test_last(body, list(drawn), difficulty)
    return Draft(pairs, source, difficulty, (parent,), samplers=tuple(drawn.values()))


def sampler_for(body: ir.Body, pairs: Sequence[Pair], limits: Limits) -> PairSampler:
    """Return the sampler for a body, which watches the result of every call."""
    return PairSampler(MeteredRunner(ir.flatten(body)), pairs, named_colors(body), limits)


@settled_once
def _sampler(parent: Parent, limits: Limits) -> PairSampler:
    if body := program_of(parent)[0]:
        return sampler_for(body, parent.task.pairs, limits)
    return PairSampler(SandboxRunner(parent.program), parent.task.pairs, (), limits)


def _is_used(pair: Pair, used: frozenset[int]) -> bool:
    reduced = (reduced_grids([grid])[0] for grid in (pair.input, pair.output))
    return mark_of(pair.input, None).input in used or mark_of(*reduced).pair in used


def _is_new(example: Example, cells: Cells) -> bool:
    """Return whether a proposal is more than its example with a few cells or one line changed."""
    if cells.shape != example.cells.shape:
        return int(np.abs(np.subtract(cells.shape, example.cells.shape)).sum()) > 1
    filled = example.cells[example.cells != example.background]
    enough = max(2, LEAST_CHANGE * filled.size)
    # A lattice or a frame may stay, if what lies in it does not.
    if content := int(filled.size - np.bincount(filled, minlength=1).max()):
        enough = min(enough, max(LEAST_CONTENT, content))
    return int((cells != example.cells).sum()) >= enough
