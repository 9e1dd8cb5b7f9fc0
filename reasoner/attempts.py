"""From any number of candidates to two attempts at each test input."""

from collections.abc import Iterable, Sequence

from dsl.task import Puzzle
from dsl.types import Grid
from reasoner.solution import Attempt, Candidate

FALLBACK = "fallback"
"""The solver named by an attempt that no solver made: it is the test input, unchanged."""

KNOWN = "training pair"
"""The solver named by the output of a training pair whose input is the test input."""


def choose_attempts(
    puzzle: Puzzle, candidates: Iterable[Candidate]
) -> tuple[tuple[Attempt, Attempt], ...]:
    """Return the first two different grids for each test input, of candidates given best first.

    If the test input is a training input too, that pair's output comes first. The test input fills
    an empty place; if that leaves only one grid, both attempts are that grid.
    """
    ranked = list(candidates)
    return tuple(_best_two(puzzle, ranked, index) for index in range(len(puzzle.test_inputs)))


def distinct_attempts(candidates: Iterable[Candidate], index: int) -> list[Attempt]:
    """Return each different answer to one test input, credited to the first that gave it."""
    attempts: dict[Grid, Attempt] = {}
    for one in candidates:
        if (grid := one.outputs[index]) and grid not in attempts:
            attempts[grid] = Attempt(
                grid, one.solver, one.program, one.verified, one.hints, one.confidence
            )
    return list(attempts.values())


def _best_two(puzzle: Puzzle, ranked: Sequence[Candidate], index: int) -> tuple[Attempt, Attempt]:
    given = puzzle.test_inputs[index]
    offered = {attempt.grid: attempt for attempt in distinct_attempts(ranked, index)}
    seen = dict.fromkeys(pair.output for pair in puzzle.train if pair.input == given)
    known = [offered.pop(grid, Attempt(grid, KNOWN, confidence=1 / len(seen))) for grid in seen]
    first, second, *_ = *known, *offered.values(), *[Attempt(given, FALLBACK)] * 2
    return first, second
