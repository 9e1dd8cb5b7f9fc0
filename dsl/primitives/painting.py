"""Painting on grids (whatever falls off the grid is ignored)."""

from collections.abc import Iterable
from itertools import repeat

from dsl.primitives.argument_types import AnyColor, plain
from dsl.primitives.colors import most_common_color
from dsl.primitives.ordering import ordered
from dsl.primitives.patches import shift_by_vector, to_indices
from dsl.types import Cell, Grid, Object, Patch, Vector

__all__ = [
    "create_grid",
    "erase_patch",
    "fill",
    "fill_background",
    "move_object",
    "paint_onto_grid",
    "paint_onto_grid_background",
]


def create_grid(color: AnyColor, dimensions: Vector) -> Grid:
    """Return a grid of one color, with dimensions = (height, width)."""
    return ((plain(color),) * dimensions[1],) * dimensions[0]


def fill(grid: Grid, color: AnyColor, patch: Patch) -> Grid:
    """Return the grid with the patch's locations set to a color."""
    return _paint(grid, zip(repeat(plain(color)), to_indices(patch)))


def fill_background(grid: Grid, color: AnyColor, patch: Patch) -> Grid:
    """Return the grid with the patch filled only where the most common color shows."""
    return _paint(grid, zip(repeat(plain(color)), to_indices(patch)), most_common_color(grid))


def paint_onto_grid(grid: Grid, obj: Object) -> Grid:
    """Return the grid with the object drawn on it in its own colors."""
    return _paint(grid, _in_order(obj))


def paint_onto_grid_background(grid: Grid, obj: Object) -> Grid:
    """Return the grid with the object drawn only where the most common color shows."""
    return _paint(grid, _in_order(obj), most_common_color(grid))


def erase_patch(grid: Grid, patch: Patch) -> Grid:
    """Return the grid with the patch filled with the most common color."""
    return fill(grid, most_common_color(grid), patch)


def move_object(grid: Grid, obj: Object, offset: Vector) -> Grid:
    """Return the grid with the object erased, then drawn (rows down, columns right) away."""
    return paint_onto_grid(erase_patch(grid, obj), shift_by_vector(obj, offset))


def _in_order(obj: Object) -> list[Cell]:
    """Return the cells in painting order, which decides between two on one location."""
    return [(plain(color), location) for color, location in ordered(obj)]


def _paint(grid: Grid, cells: Iterable[Cell], only_over: int | None = None) -> Grid:
    rows = [list(row) for row in grid]
    height, width = len(rows), len(rows[0])
    for color, (i, j) in cells:
        if 0 <= i < height and 0 <= j < width and (only_over is None or rows[i][j] == only_over):
            rows[i][j] = color
    return tuple(map(tuple, rows))
