"""Reading a program's values as pictures, and measuring what a picture tells about an output."""

from dataclasses import dataclass
from math import lgamma
from typing import Any

import numpy as np
from numpy.typing import NDArray

from dsl import ir
from dsl.extensions.objects import union_all
from dsl.primitives.cutting import smallest_subgrid_containing
from dsl.programs.leniency import frozen
from dsl.programs.values import is_cell, is_location
from dsl.task import Pair
from dsl.types import MAX_SIDE, Grid

Cells = NDArray[np.int8]

CLEAR, MARKED = -1, 10
"""What a picture holds outside a patch, and in one that has no colors."""

CROP = "smallest_subgrid_containing"

STRAY, EXPECTED = 0.02, 0.5
"""Prior counts for an output color: any at all, and one that the input or the picture has."""

_EXPECTED_COLORS = [
    {before, shown} - {CLEAR, MARKED}
    for before in range(MARKED + 1)
    for shown in range(CLEAR, MARKED + 1)
]
"""By context: an input color (`MARKED` if there is none), and what the picture holds there."""


@dataclass(frozen=True, eq=False)
class Picture:
    """A value laid over the output. `steps` are the calls that make the picture of it."""

    steps: tuple[str, ...]
    cells: Cells
    is_grid: bool

    @property
    def is_plain_grid(self) -> bool:
        """Whether the value itself is the grid, and not a patch that spans it."""
        return self.is_grid and not self.steps

    def expression(self, value: ir.Node) -> ir.Node:
        """Return the expression for the picture, given that for the value."""
        for step in self.steps:
            value = ir.call(step, value, *[ir.INPUT] * (step == CROP))
        return value

    def footprint(self, grid: Grid) -> NDArray[np.bool_]:
        """Return its cells that matter: a patch's own, or those that stand out from the input."""
        before = np.array(grid)
        if not self.is_grid:
            blank: Any = CLEAR
        else:
            alike = before.shape == self.cells.shape
            blank = before if alike else np.bincount(self.cells.ravel()).argmax()
        return np.ravel(self.cells != blank)


def picture_of(value: Any, grid: Grid, cropping: bool) -> Picture | None:
    """Return a grid as it is, and patches where they lie or, if `cropping`, what they span."""
    if not isinstance(value, tuple | list | frozenset | set):
        return None
    try:
        return _picture(frozen(value), grid, cropping)
    except (TypeError, ValueError, OverflowError, IndexError):
        return None


def _picture(value: Any, grid: Grid, cropping: bool) -> Picture | None:
    steps: tuple[str, ...] = ()
    first = next(iter(value), None)
    if isinstance(value, tuple) and isinstance(first, tuple) and _is_grid(value, first):
        cells = np.frombuffer(b"".join(map(bytes, value)), np.int8).reshape(len(value), len(first))
        fits = max(cells.shape) <= MAX_SIDE and cells.view(np.uint8).max() < MARKED
        return Picture(steps, cells, True) if fits else None
    if isinstance(first, frozenset):
        steps, value = ("union_all",), union_all(value)
        first = next(iter(value), None)
    if value and not (is_cell(first) or is_location(first)):
        return None
    if cropping:
        part = np.array(smallest_subgrid_containing(frozenset(value), grid), np.int8)
        return Picture((*steps, CROP), part, True) if part.size else None
    height, width = len(grid), len(grid[0])
    canvas = bytearray(b"\xff" * (height * width))
    colored = is_cell(first)
    for color, (row, column) in value if colored else ((MARKED, at) for at in value):
        if 0 <= row < height and 0 <= column < width and 0 <= color <= MARKED:
            canvas[row * width + column] = color
    cells = np.frombuffer(canvas, np.int8).reshape(height, width)
    return Picture(steps, cells, False)


def _is_grid(value: tuple[Any, ...], row: tuple[Any, ...]) -> bool:
    return bool(row) and isinstance(row[-1], int)


class MdlScorer:
    """Measures how far a picture shortens the description of one pair's output.

    The output is coded cell by cell, given the input's color there and the picture's. So a picture
    scores for drawing the right thing in any colors, and not for repeating what the input shows.
    """

    def __init__(self, pair: Pair, aligned: bool) -> None:
        self._output = np.array(pair.output, np.int8)
        before = np.array(pair.input, np.intp) if aligned else np.full(self._output.shape, MARKED)
        # One number for each cell's input color, picture value (once added) and output color.
        self._codes = (before * 12 + 1) * 10 + self._output
        self._blind = self._length(np.full_like(self._output, CLEAR))
        self.stake = self._blind - self._length(self._output)
        """What a perfect picture saves, in nats."""

    def gain(self, cells: Cells) -> float:
        """Return the share of the stake that a picture saves: 1 for the output itself."""
        if cells.shape != self._output.shape:
            return 0.0
        return round((self._blind - self._length(cells) + 1e-3) / (self.stake + 1e-3), 6)

    def is_output(self, picture: Picture) -> bool:
        """Return whether a picture is the output itself."""
        return picture.is_grid and np.array_equal(picture.cells, self._output)

    def _length(self, cells: Cells) -> float:
        counts = np.bincount((self._codes + 10 * cells).ravel())
        codes = np.flatnonzero(counts)
        totals: dict[int, int] = {}
        length = 0.0
        for code, count in zip(codes.tolist(), counts[codes].tolist(), strict=True):
            context, after = divmod(code, 10)
            prior = STRAY + EXPECTED * (after in _EXPECTED_COLORS[context])
            length += lgamma(prior) - lgamma(prior + count)
            totals[context] = totals.get(context, 0) + count
        for context, total in totals.items():
            prior = 10 * STRAY + EXPECTED * len(_EXPECTED_COLORS[context])
            length += lgamma(prior + total) - lgamma(prior)
        return length
