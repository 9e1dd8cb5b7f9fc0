"""Trying stored programs and chunks on a new pair, to see which move it toward its output."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import sqrt

import numpy as np

from dsl.programs import ENTRY, Program, ProgramError
from dsl.programs.execution import result_grid
from dsl.task import Pair
from dsl.types import Grid
from mining.retrieval.features import cell_count
from mining.retrieval.repository import HintRecord
from reasoner.analysis.grids import Cells, Mask
from reasoner.effort import Budget
from reasoner.interpreter import metered_call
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
    """The name of that chunk, or `None` if it was the whole program."""

    def __str__(self) -> str:
        code = f"its chunk {self.chunk}" if self.chunk else "its program"
        if self.progress == 1:
            return f"{code} reproduces a training pair"
        return f"{code} takes a training input {self.progress:.0%} of the way to its output"


def try_record(record: HintRecord, trusted: bool, pair: Pair, budget: Budget) -> Trial:
    """Return the best that a record's program, or one of its chunks, does on a pair."""
    best = Trial()
    for chunk, source in _runnable(record):
        if budget.exhausted or best.progress == 1:
            break
        grid = (_run_here if trusted else _run_apart)(source, pair, budget)
        if grid and (gain := progress(pair, grid)) > best.progress:
            best = Trial(gain, chunk)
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


def _runnable(record: HintRecord) -> Iterator[tuple[str | None, str]]:
    yield None, record.program
    for one in record.chunks:
        if one.call and len(record.chunks) > 1:  # A lone chunk is the program over again.
            yield one.chunk.name, one.chunk.applied(one.call)


def _run_here(source: str, pair: Pair, budget: Budget) -> Grid | None:
    budget.spend(SETUP_WORK)
    with budget.part(RUN_WORK) as allowance:
        try:
            return result_grid(metered_call(source, ENTRY, [pair.input], allowance), line=0)
        except ProgramError:
            return None


def _run_apart(source: str, pair: Pair, budget: Budget) -> Grid | None:
    """Run in the sandbox, where work cannot be counted and so is estimated."""
    budget.spend(SETUP_WORK + min(RUN_WORK, source.count("\n") * cell_count(pair) // 2))
    try:
        return _SANDBOX.run(Program(source), [pair.input])[0].grid
    except ProgramError:
        return None
