"""Cutting grids apart and joining them."""

from dsl.primitives.argument_types import AnyColor, plain
from dsl.primitives.patches import get_shape, upper_left_corner
from dsl.types import Grid, Location, Patch, Vector

__all__ = [
    "bottom_half",
    "cellwise",
    "crop",
    "horizontal_concat",
    "horizontal_split",
    "left_half",
    "right_half",
    "smallest_subgrid_containing",
    "top_half",
    "trim_border",
    "vertical_concat",
    "vertical_split",
]


def crop(grid: Grid, start: Location, dims: Vector) -> Grid:
    """Return the part of the grid with top left corner start and size dims = (height, width)."""
    (top, left), (height, width) = start, dims
    return tuple(tuple(row[left : left + width]) for row in grid[top : top + height])


def smallest_subgrid_containing(patch: Patch, grid: Grid) -> Grid:
    """Return the part of the grid inside the patch's bounding box."""
    return crop(grid, upper_left_corner(patch), get_shape(patch))


def trim_border(grid: Grid) -> Grid:
    """Return the grid without its outermost rows and columns."""
    return tuple(tuple(row[1:-1]) for row in grid[1:-1])


def top_half(grid: Grid) -> Grid:
    """Return the upper half, without the middle row of an odd height."""
    return grid[: len(grid) // 2]


def bottom_half(grid: Grid) -> Grid:
    """Return the lower half, without the middle row of an odd height."""
    return grid[(len(grid) + 1) // 2 :]


def left_half(grid: Grid) -> Grid:
    """Return the left half, without the middle column of an odd width."""
    return tuple(tuple(row[: len(row) // 2]) for row in grid)


def right_half(grid: Grid) -> Grid:
    """Return the right half, without the middle column of an odd width."""
    return tuple(tuple(row[(len(row) + 1) // 2 :]) for row in grid)


def horizontal_split(grid: Grid, n: int) -> tuple[Grid, ...]:
    """Return n parts, left to right; if n does not divide the width, skip a column between them."""
    height, width = get_shape(grid)
    return tuple(crop(grid, (0, left), (height, width // n)) for left in _starts(width, n))


def vertical_split(grid: Grid, n: int) -> tuple[Grid, ...]:
    """Return n parts, top to bottom; if n does not divide the height, skip a row between them."""
    height, width = get_shape(grid)
    return tuple(crop(grid, (top, 0), (height // n, width)) for top in _starts(height, n))


def horizontal_concat(a: Grid, b: Grid) -> Grid:
    """Return grid a with grid b to its right."""
    return tuple((*left, *right) for left, right in zip(a, b, strict=False))


def vertical_concat(a: Grid, b: Grid) -> Grid:
    """Return grid a with grid b below it."""
    return (*a, *b)


def cellwise(a: Grid, b: Grid, fallback: AnyColor) -> Grid:
    """Return a grid with a's color where a and b agree, and fallback where they differ."""
    fallback = plain(fallback)
    return tuple(
        tuple(color if color == b[i][j] else fallback for j, color in enumerate(row))
        for i, row in enumerate(a)
    )


def _starts(length: int, parts: int) -> list[int]:
    gap = 1 if length % parts else 0
    return [part * (length // parts + gap) for part in range(parts)]
