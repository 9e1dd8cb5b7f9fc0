"""Grids as compact SVG in ARC's palette. The drawings hold no text, so they need no font."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import groupby
from typing import Protocol

from dsl.color import HEX
from dsl.primitives.patches import get_shape
from dsl.types import Grid

_NO_COLOR = "#FFFFFF"
_RULE = "#555555"
_LONGEST_SIDE = 480
"""The pixels that a drawing's longer side may take before its cells shrink."""


class PairOfGrids(Protocol):
    """An input and its output, such as a task's `Pair`."""

    @property
    def input(self) -> Grid: ...

    @property
    def output(self) -> Grid: ...


def grid_svg(grid: Grid, cell: float = 16) -> str:
    """Return a drawing of the grid, at most `cell` pixels to a cell."""
    height, width = get_shape(grid)
    return _svg(_cells(grid), height, width, min(cell, _LONGEST_SIDE / max(height, width, 1)))


def pairs_svg(pairs: Iterable[PairOfGrids], cell: float = 12) -> str:
    """Return one drawing of the pairs: a column each, with the input above the output."""
    pairs = tuple(pairs)
    upper = max((len(pair.input) for pair in pairs), default=0)
    lower = max((len(pair.output) for pair in pairs), default=0)
    parts, left = [], 0
    for pair in pairs:
        width = max(get_shape(pair.input)[1], get_shape(pair.output)[1], 2)
        middle = left + width / 2
        parts += [
            _centered(pair.input, middle, upper - len(pair.input)),
            f'<path d="M{middle - 0.7:g} {upper + 0.6:g}h1.4l-.7 .8z" fill="{HEX[5]}"/>',
            _centered(pair.output, middle, upper + 2),
        ]
        left += width + 2
    height, width = upper + 2 + lower, max(left - 2, 0)
    return _svg("".join(parts), height, width, min(cell, 2 * _LONGEST_SIDE / max(height, width)))


def _svg(body: str, height: int, width: int, cell: float) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" '
        f'width="{width * cell:.0f}" height="{height * cell:.0f}" role="img">{body}</svg>'
    )


def _centered(grid: Grid, middle: float, top: int) -> str:
    return f'<g transform="translate({middle - get_shape(grid)[1] / 2:g} {top})">{_cells(grid)}</g>'


def _cells(grid: Grid) -> str:
    """Return a sheet of the commonest color, one path per other color, and the rules."""
    height, width = get_shape(grid)
    if not width:
        return ""
    [(background, _)] = Counter(color for row in grid for color in row).most_common(1)
    sheet = f'<rect width="{width}" height="{height}" fill="{_hex(background)}"/>'
    paths = "".join(
        f'<path d="{runs}" stroke="{_hex(color)}"/>'
        for color, runs in _runs(grid).items()
        if color != background
    )
    # A stroke as wide as the grid, dashed once per cell, rules it in a constant number of bytes.
    rules = (
        f'<g stroke="{_RULE}" stroke-dasharray=".06 .94" stroke-dashoffset=".03">'
        f'<path d="M0 {height / 2:g}h{width}" stroke-width="{height}"/>'
        f'<path d="M{width / 2:g} 0v{height}" stroke-width="{width}"/></g>'
    )
    return sheet + paths + rules


def _runs(grid: Grid) -> dict[int, str]:
    """Return, for each color, path data with one stroke per horizontal run."""
    runs: dict[int, str] = defaultdict(str)
    for top, row in enumerate(grid):
        left = 0
        for color, run in groupby(row):
            length = len(list(run))
            runs[color] += f"M{left} {top}.5h{length}"
            left += length
    return runs


def _hex(color: int) -> str:
    return HEX[color] if 0 <= color < len(HEX) else _NO_COLOR
