"""Trying stored programs and chunks on a new pair, to see which move it toward its output."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from dsl.programs import ENTRY, Program, ProgramError
from dsl.programs.execution import result_grid
from dsl.task import Pair
from dsl.types import Grid
from mining.retrieval.features import cell_count
from mining.retrieval.lessons import Lesson
from mining.retrieval.metering import metered_call
from reasoner.effort import Budget
from reasoner.sandbox import Limits, Sandbox

RUN_WORK = 12_000
"""The most that one run may take."""

SETUP_WORK = 300

_SANDBOX = Sandbox(Limits(cpu_seconds=1))


@dataclass(frozen=True)
class Trial:
    """How far a source's best piece of code got."""

    progress: float = 0.0
    chunk: str | None = None
    """The name of that chunk, or `None` if it was the whole program."""


def try_lesson(lesson: Lesson, trusted: bool, pair: Pair, budget: Budget) -> Trial:
    """Return the best that a lesson's program, or one of its chunks, does on a pair."""
    best = Trial()
    for chunk, source in _runnable(lesson):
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
    before, after, made = np.array(pair.input), np.array(pair.output), np.array(grid)
    if made.shape != after.shape:
        return 0.0
    if grid == pair.output:
        return 1.0
    if before.shape != after.shape:
        return 0.3 + 0.6 * _overlap(_edges(made), _edges(after)) ** 2
    return (
        0.9
        * _overlap(made != before, after != before)
        * _overlap(_edges(made) ^ _edges(before), _edges(after) ^ _edges(before)) ** 0.5
    )


def _edges(cells: np.ndarray) -> np.ndarray:
    """Return which neighboring cells differ, which is a grid's drawing without its colors."""
    return np.concatenate([np.diff(cells, axis=axis).ravel() != 0 for axis in (0, 1)])


def _overlap(first: np.ndarray, second: np.ndarray) -> float:
    either = np.count_nonzero(first | second)
    return float(np.count_nonzero(first & second) / either) if either else 1.0


def _runnable(lesson: Lesson) -> Iterator[tuple[str | None, str]]:
    yield None, lesson.program
    for tool in lesson.tools:
        if tool.call and len(lesson.tools) > 1:  # A lone chunk is the program over again.
            yield (
                tool.chunk.name,
                f"{tool.chunk.source}\n\ndef {ENTRY}(I):\n    return {tool.call}\n",
            )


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
