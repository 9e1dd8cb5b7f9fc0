"""Trying stored programs and chunks on a new pair, to see which move it toward its output."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import sqrt

import numpy as np

from dsl.programs import Program, ProgramError, load_program
from dsl.task import Pair
from dsl.types import Grid
from mining.retrieval.features import cell_count
from mining.retrieval.repository import HintRecord
from reasoner.analysis.grids import Cells, Mask
from reasoner.effort import Budget
from reasoner.interpreter import is_meterable, metered_run
from reasoner.sandbox import Limits, Sandbox

RUN_WORK = 12_000
"""The most that one run may take."""

SETUP_WORK = 300

RIGHT_SHAPE = 0.3
INEXACT = 0.9
"""The progress of a grid that has only its new shape right, and of one that lacks only colors."""

_SANDBOX = Sandbox(Limits(cpu_seconds=1))


@dataclass(frozen=True)
class Trial:
    """How far a source's best piece of code got."""

    progress: float = 0.0
    chunk: str | None = None
    """The name of that chunk, or `None` if it was a whole program."""
    solution: int = 0
    """Which of the source's programs it is, or is from."""
    solves: bool = False
    """Whether it reproduces every pair that it was given."""

    def __str__(self) -> str:
        code = f"its chunk {self.chunk}" if self.chunk else "its program"
        if self.solves:
            return f"{code} reproduces the training pairs"
        if self.progress == 1:
            return f"{code} reproduces a training pair"
        return f"{code} takes a training input {self.progress:.0%} of the way to its output"


def try_record(record: HintRecord, pairs: Sequence[Pair], budget: Budget) -> Trial:
    """Return the best that a record's programs and chunks do. Of equals, the first counts.

    Only code that reproduces the first pair is tried on the others.
    """
    best, (first, *rest) = Trial(), pairs
    for solution, chunk, source in _runnable(record):
        if budget.exhausted or best.solves:
            break
        grid = _run(source, first, budget)
        gain = progress(first, grid) if grid else 0.0
        solves = gain == 1 and all(_run(source, pair, budget) == pair.output for pair in rest)
        if solves or gain > best.progress:
            best = Trial(gain, chunk, solution, solves)
    return best


def progress(pair: Pair, grid: Grid) -> float:
    """Return how much of the way from the pair's input to its output a grid has come, up to 1.

    Colors count for little, since a stored program names its own task's.
    """
    before, after, made = (np.array(one, np.int8) for one in (pair.input, pair.output, grid))
    if made.shape != after.shape or grid == pair.input:
        return 0.0
    if grid == pair.output:
        return 1.0
    drawn, wanted = _edges(made), _edges(after)
    if before.shape != after.shape:
        return RIGHT_SHAPE + (INEXACT - RIGHT_SHAPE) * _overlap(drawn, wanted) ** 2
    right_cells = _overlap(made != before, after != before)
    right_drawing = _overlap(drawn ^ _edges(before), wanted ^ _edges(before))
    return INEXACT * right_cells * sqrt(right_drawing)


def _edges(cells: Cells) -> Mask:
    """Return which neighboring cells differ, which is a grid's drawing without its colors."""
    return np.concatenate([np.diff(cells, axis=axis).ravel() != 0 for axis in (0, 1)])


def _overlap(first: Mask, second: Mask) -> float:
    either = np.count_nonzero(first | second)
    return float(np.count_nonzero(first & second) / either) if either else 1.0


def _runnable(record: HintRecord) -> Iterator[tuple[int, str | None, str]]:
    """Yield every program, then the chunks of the first."""
    yield from ((at, None, solution.program) for at, solution in enumerate(record.solutions))
    explanation = record.solutions[0].explanation if record.solutions else None
    if explanation and len(explanation.chunks) > 1:  # A lone chunk is the program over again.
        for one in explanation.chunks:
            if one.call:
                yield 0, one.chunk.name, one.chunk.applied(one.call)


def _run(source: str, pair: Pair, budget: Budget) -> Grid | None:
    """Run under the meter if the code allows, or else in the sandbox, where work is estimated."""
    budget.spend(SETUP_WORK)
    try:
        program = load_program(source)
    except ProgramError:
        return None
    if not (isinstance(program, Program) and is_meterable(program)):
        budget.spend(cell_count(pair) // 2)
        return _SANDBOX.run(program, [pair.input])[0].grid
    with budget.part(RUN_WORK) as allowance:
        return metered_run(program, pair.input, allowance)
