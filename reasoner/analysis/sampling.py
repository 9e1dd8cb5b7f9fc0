"""Cutting a puzzle with very many grids down to a sample that a search can afford."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from dsl.extensions.selection import box_area
from dsl.task import Pair, Puzzle

Item = TypeVar("Item")

MAX_PAIRS, MAX_TESTS = 10, 4
"""As many as any of ARC's own tasks has."""


def sampled(puzzle: Puzzle) -> Puzzle:
    """Return the puzzle, or a few of its grids from the smaller half if it has too many."""
    if len(puzzle.train) <= MAX_PAIRS and len(puzzle.test_inputs) <= MAX_TESTS:
        return puzzle
    pairs = sorted(puzzle.train, key=_burden)
    tests = sorted(puzzle.test_inputs, key=lambda grid: (box_area(grid), grid))
    return Puzzle(tuple(_spread(pairs, MAX_PAIRS)), tuple(_spread(tests, MAX_TESTS)))


def _burden(pair: Pair) -> tuple[object, ...]:
    cells = box_area(pair.input) + box_area(pair.output)
    return pair.input == pair.output, cells, pair.input, pair.output


def _spread(items: Sequence[Item], limit: int) -> Iterator[Item]:
    """Yield all the items if they are within the limit, and else half that many, evenly spaced."""
    count = len(items) if len(items) <= limit else limit // 2
    span = max(count, len(items) // 2)
    return (items[place * span // count] for place in range(count))
