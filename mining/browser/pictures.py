"""Pictures of traced values. Only a grid looks like a grid: any other lies on a blank."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from dsl.programs import TracedValue, type_name
from dsl.programs.values import cells_of
from dsl.types import Grid, Location

MAX_CELLS = 10_000
"""In one picture. A program may pass through grids far larger than any task's."""

BLANK, LOCATION, NO_COLOR = ".", "*", "?"


@dataclass(frozen=True)
class Picture:
    """Rows of digits for colors, and of `BLANK`, `LOCATION` and `NO_COLOR`."""

    rows: Sequence[str]
    frame: tuple[int, int, int, int] | None = None
    """Where the input lies, as top, left, height and width, if the value reaches beyond it."""


def pictures_of(traced: TracedValue, grid: Grid) -> list[Picture]:
    """Return a picture of each grid in a value, or one of its cells where they lie on `grid`."""
    if cells := cells_of(traced.value, traced.type_name):
        return list(_laid_out(cells, len(grid), len(grid[0])))
    return [
        Picture(["".join(map(_symbol, row)) for row in one])
        for one in _grids(traced.value)
        if len(one) * len(one[0]) <= MAX_CELLS
    ]


def _grids(value: Any, depth: int = 2) -> Iterator[Grid]:
    """Yield the value if it is a grid, or the grids in it, as in a table of panels."""
    if type_name(value) == "Grid":
        yield value
    elif depth and isinstance(value, list | tuple | set | frozenset):
        found = (grid for member in value for grid in _grids(member, depth - 1))
        yield from sorted(found) if isinstance(value, set | frozenset) else found


def _laid_out(cells: Mapping[Location, int | None], height: int, width: int) -> Iterator[Picture]:
    corners = [*cells, (0, 0), (height - 1, width - 1)]
    rows, columns = (range(min(axis), max(axis) + 1) for axis in zip(*corners, strict=True))
    if (rows.stop - rows.start) * (columns.stop - columns.start) <= MAX_CELLS:
        symbols = {location: _symbol(color) for location, color in cells.items()}
        drawn = ["".join(symbols.get((row, column), BLANK) for column in columns) for row in rows]
        inside = (len(rows), len(columns)) == (height, width)
        yield Picture(drawn, None if inside else (-rows.start, -columns.start, height, width))


def _symbol(color: int | None) -> str:
    if color is None or isinstance(color, bool):  # A mask is a set of locations.
        return BLANK if color is False else LOCATION
    return str(int(color)) if 0 <= color <= 9 else NO_COLOR
