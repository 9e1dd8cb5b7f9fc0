"""Repetition: tiles, fractals and periods."""

from itertools import count
from typing import Any

from dsl.extensions.places import PatchT, grid_of, location_of
from dsl.geometry.box import Box
from dsl.geometry.components import background_of
from dsl.primitives.argument_types import AnyColor
from dsl.primitives.patches import shift_by_vector
from dsl.primitives.transformations import diagonal_mirror
from dsl.types import Grid, Location, Vector

__all__ = [
    "continue_pattern",
    "kronecker",
    "mirror_tile",
    "repeat_along",
    "tile",
    "tile_to_shape",
]


def tile(grid: Grid, rows: int, columns: int) -> Grid:
    """Return the grid repeated `rows` times downwards and `columns` times across."""
    return tuple(tuple(row) * columns for row in grid) * rows


def mirror_tile(grid: Grid, rows: int, columns: int) -> Grid:
    """Return `rows` by `columns` copies, each mirroring its neighbors, the original at top left."""
    wide = [(*row, *row[::-1]) for row in grid]
    return tile_to_shape((*wide, *wide[::-1]), (len(grid) * rows, len(grid[0]) * columns))


def tile_to_shape(grid: Grid, dims: Vector, start: Location = (0, 0)) -> Grid:
    """Return the window of size `dims` at `start` on the grid, tiled in all directions."""
    top, left = start
    height, width = len(grid), len(grid[0])
    return grid_of(dims, lambda row, column: grid[(top + row) % height][(left + column) % width])


def kronecker(
    mask: Grid, motif: Grid, background: AnyColor | None = None, color: AnyColor | None = None
) -> Grid:
    """Return a fractal: `motif` for each non-background (or `color`) cell of `mask`, else blank."""
    blank = background_of(mask, background)
    height, width = len(motif), len(motif[0])

    def color_at(row: int, column: int) -> int:
        mark = mask[row // height][column // width]
        shown = mark != blank if color is None else mark == color
        return motif[row % height][column % width] if shown else blank

    return grid_of((len(mask) * height, len(mask[0]) * width), color_at)


def find_period(grid: Grid) -> Vector:
    """Return the (height, width) of the smallest tile that repeats, in part too, to the grid."""
    height, width = (
        next(shift for shift in count(1) if lines[shift:] == lines[:-shift])
        for lines in (grid, diagonal_mirror(grid))
    )
    return height, width


def continue_pattern(grid: Grid, dims: Vector) -> Grid:
    """Return a periodic grid continued down and to the right until it has the size `dims`."""
    height, width = find_period(grid)
    return tile_to_shape(tuple(row[:width] for row in grid[:height]), dims)


def repeat_along(grid: Grid, patch: PatchT, step: Vector) -> PatchT:
    """Return the patch with copies at each multiple of `step`, as far as they show on the grid."""
    if not any(step):
        raise ValueError("a patch cannot be repeated along the step (0, 0)")
    bounds = Box.around(grid)
    trail: dict[Location, Any] = {}
    for n in range(max(bounds.height, bounds.width)):
        copy = shift_by_vector(patch, (n * step[0], n * step[1]))
        shown = {location_of(m): m for m in copy if bounds.holds(location_of(m))}
        if not shown:
            break
        trail = shown | trail
    return frozenset(trail.values())
