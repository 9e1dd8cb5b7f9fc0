"""Recognising a task in disguise: renamed, turned, mirrored, recolored, or with other pairs.

Each pair is reduced to a mark that no such disguise alters. Two tasks are the same when the marks
they share are too many, or too intricate, to be a coincidence.
"""

import hashlib
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import chain
from math import comb, factorial, log2

import numpy as np

from dsl.task import Puzzle, Task
from dsl.types import Grid
from mining.store.rows.retrieval import Mark

TELLING_BITS = 24.0
"""The information that unrelated tasks do not share by chance. A two-color 3x3 grid has 11."""

AGREEMENT_BITS = 4.0
"""What a shared pair tells beyond the richer of its grids: that the same thing was done to it."""


def marks_of(task: Task) -> tuple[Mark, ...]:
    """Return the marks of a task's training and test pairs."""
    outputs = (*(pair.output for pair in task.train), *task.test_outputs)
    return tuple(dict.fromkeys(map(_mark, task.puzzle.inputs, outputs)))


class CopyFinder:
    """The marks of many tasks, indexed by input."""

    def __init__(self, tasks: Sequence[Collection[Mark]]) -> None:
        marks = [(m.input, m.pair or 0, at) for at, task in enumerate(tasks) for m in task]
        self._inputs, self._pairs, self._owners = (
            np.array(sorted(marks), np.int64).reshape(-1, 3).T.copy()
        )
        self._sizes = np.array([len({mark.input for mark in task}) for task in tasks], np.int32)

    def copies_of(self, puzzle: Puzzle) -> list[int]:
        """Return the positions of the tasks that are this puzzle in some guise."""
        outputs = (*(pair.output for pair in puzzle.train), *(None for _ in puzzle.test_inputs))
        own: set[int] = set()
        agreeing: set[int] = set()
        shared: dict[int, dict[int, float]] = {}
        for grid, output in zip(puzzle.inputs, outputs, strict=True):
            mark = _mark(grid, output)
            own.add(mark.input)
            alone = information(grid)
            paired = max(alone, information(output)) + AGREEMENT_BITS if output else alone
            for owner, agrees in self._matches(mark):
                bits = shared.setdefault(owner, {})
                bits[mark.input] = max(bits.get(mark.input, 0), paired if agrees else alone)
                if agrees:
                    agreeing.add(owner)
        return sorted(
            owner
            for owner, bits in shared.items()
            if sum(bits.values()) >= TELLING_BITS
            or (owner in agreeing and _is_much(len(bits), min(len(own), int(self._sizes[owner]))))
        )

    def _matches(self, mark: Mark) -> Iterator[tuple[int, bool]]:
        """Yield who has this input with no different output, and whether with the same one."""
        first, last = self._inputs.searchsorted([mark.input, mark.input + 1])
        pairs, owners = self._pairs[first:last].tolist(), self._owners[first:last].tolist()
        for pair, owner in zip(pairs, owners, strict=True):
            if pair == mark.pair or not (pair and mark.pair):
                yield owner, pair == mark.pair


def information(grid: Grid) -> float:
    """Return about how many bits it takes to describe a grid, colors and orientation aside.

    A row or column that repeats another costs nothing, so blank grids, plain boxes and
    checkerboards come out trivial at any size.
    """
    height, width = len(grid), len(grid[0])
    columns = set(zip(*set(grid), strict=True))
    rows = len(set(grid))
    counts = sorted(Counter(chain.from_iterable(columns)).values())
    cells = sum(count * log2(rows * len(columns) / count) for count in counts)
    places = comb(height - 1, rows - 1) * comb(width - 1, len(columns) - 1)
    return round(cells + log2(places * height * width) - log2(factorial(len(counts))), 6)


def _is_much(shared: int, total: int) -> bool:
    """Return whether so many inputs are all of a task's, or at least two and half of them."""
    return shared >= min(total, max(2, total / 2))


def _mark(grid: Grid, output: Grid | None) -> Mark:
    return Mark(_digest(grid), _digest(grid, output) if output else None)


def _digest(*grids: Grid) -> int:
    """Return a positive number that is the same however the grids, together, are disguised."""
    views = zip(*map(_orientations, grids), strict=True)
    least = min(([part.shape for part in view], _in_order_of_color(view)) for view in views)
    return 1 + (int.from_bytes(hashlib.sha256(repr(least).encode()).digest()[:8]) >> 2)


def _orientations(grid: Grid) -> list[np.ndarray]:
    cells = np.array(grid, np.uint8)
    return [
        side[::down, ::across]
        for side in (cells, cells.T)
        for down in (1, -1)
        for across in (1, -1)
    ]


def _in_order_of_color(grids: Sequence[np.ndarray]) -> bytes:
    """Return the cells, with colors renumbered in the order in which they first appear."""
    cells = b"".join(grid.tobytes() for grid in grids)
    colors = bytes(sorted((color for color in range(10) if color in cells), key=cells.find))
    return cells.translate(bytes.maketrans(colors, bytes(range(len(colors)))))
