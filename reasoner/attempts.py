"""From any number of candidates to two attempts at each test input."""

from collections.abc import Iterable, Sequence

from dsl.task import Puzzle
from dsl.types import Grid
from reasoner.solution import Attempt, Candidate

FALLBACK = "fallback"
"""The solver named by an attempt that no solver made: it is the test input, unchanged."""


def choose_attempts(
    puzzle: Puzzle, candidates: Iterable[Candidate]
) -> tuple[tuple[Attempt, Attempt], ...]:
    """Return the best two different grids for each test input.

    Verified candidates come first, and otherwise the given order stands. The test input fills an
    empty place; if that leaves only one grid, both attempts are that grid.
    """
    ranked = sorted(candidates, key=lambda candidate: not candidate.verified)
    return tuple(_best_two(ranked, index, grid) for index, grid in enumerate(puzzle.test_inputs))


def distinct_attempts(candidates: Iterable[Candidate], index: int) -> list[Attempt]:
    """Return each different answer to one test input, credited to the first that gave it."""
    attempts: dict[Grid, Attempt] = {}
    for candidate in candidates:
        if (grid := candidate.outputs[index]) and grid not in attempts:
            attempts[grid] = Attempt(
                grid, candidate.solver, candidate.program, candidate.verified, candidate.hints
            )
    return list(attempts.values())


def _best_two(ranked: Sequence[Candidate], index: int, test_input: Grid) -> tuple[Attempt, Attempt]:
    fallback = Attempt(test_input, FALLBACK)
    first, second, *_ = *distinct_attempts(ranked, index), fallback, fallback
    return first, second
