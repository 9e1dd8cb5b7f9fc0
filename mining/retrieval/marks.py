"""Marks: digests of a task's pairs that are invariant to rotation, mirroring and recoloring.

A training pair has a second mark, of its grids in reduced form, to ignore padding and scale too.
"""

import hashlib
from base64 import b64decode, b64encode
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, starmap
from math import comb, factorial, gcd, log2
from typing import Self

import numpy as np

from dsl.task import Pair, Task
from dsl.types import Grid
from mining.store.rows.retrieval import Mark

TELLING_BITS = 24.0
"""The information that unrelated tasks do not share by chance. A two-color 3x3 grid has 11."""

Example = tuple[Grid, Grid | None]
"""An input, and its output where that is known."""


@dataclass(frozen=True)
class Marks:
    """The marks of a task's pairs, as they are and in reduced form."""

    exact: tuple[Mark, ...]
    reduced: tuple[Mark, ...]

    def as_text(self) -> str:
        """Return the marks in base 64, for a generated task to carry those of its parents."""
        forms = ([(one.input, one.pair or 0) for one in form] for form in vars(self).values())
        return " ".join(b64encode(np.array(form, "<i8").tobytes()).decode() for form in forms)

    @classmethod
    def from_text(cls, text: str) -> Self:
        """Return the marks that `as_text` wrote, or raise `ValueError`."""
        exact, reduced = (
            tuple(Mark(input, pair or None) for input, pair in numbers.reshape(-1, 2).tolist())
            for numbers in (np.frombuffer(b64decode(form), "<i8") for form in text.split(" "))
        )
        return cls(exact, reduced)


def marks_of(task: Task) -> Marks:
    """Return the marks of a task's training and test pairs."""
    outputs = (*(pair.output for pair in task.train), *task.test_outputs)
    exact = map(mark_of, task.puzzle.inputs, outputs)
    reduced = starmap(mark_of, reduced_pairs(task.train))
    return Marks(tuple(dict.fromkeys(exact)), tuple(dict.fromkeys(reduced)))


def mark_of(grid: Grid, output: Grid | None) -> Mark:
    """Return the mark of one pair."""
    return Mark(_digest(grid), _digest(grid, output) if output else None)


def reduced_pairs(pairs: Sequence[Pair]) -> list[Example]:
    """Return pairs without their plain margins, at the smallest scale that loses nothing.

    Each grid is reduced alone. Where that would leave mere dots and bars, as it does of many
    unrelated tasks, only the margins and the scale that all the grids share are taken off.
    """
    grids = [grid for pair in pairs for grid in (pair.input, pair.output)]
    small = [reduced_grids([grid])[0] for grid in grids]
    if sum(map(information, set(small[::2]))) < TELLING_BITS:
        small = reduced_grids(grids)
    return list(zip(small[::2], small[1::2], strict=True))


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


def reduced_grids(grids: Sequence[Grid]) -> list[Grid]:
    """Return grids without the plain margins and the scale that they all share."""
    cells = [np.array(grid, np.uint8) for grid in grids]
    while True:
        sides = zip(*((one[0], one[-1], one[:, 0], one[:, -1]) for one in cells), strict=True)
        top, bottom, left, right = (len(set(np.concatenate(side).tobytes())) == 1 for side in sides)
        inner = [one[top : len(one) - bottom, left : one.shape[1] - right] for one in cells]
        if not (top or bottom or left or right) or not all(one.size for one in inner):
            break
        cells = inner
    down, across = gcd(*map(_scale, cells)), gcd(*(_scale(one.T) for one in cells))
    return [tuple(map(tuple, one[::down, ::across].tolist())) for one in cells]


def _scale(cells: np.ndarray) -> int:
    """Return the greatest number that divides the length of every run of equal rows."""
    starts = 1 + np.flatnonzero((cells[1:] != cells[:-1]).any(axis=1))
    return gcd(*starts.tolist(), len(cells))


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
