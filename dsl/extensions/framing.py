"""Changing a grid's size: padding, cropping, squeezing, and new grids from objects or counts."""

from collections.abc import Callable, Iterable, Sequence
from itertools import groupby

from dsl.extensions.objects import foreground
from dsl.extensions.places import box_of, grid_of
from dsl.geometry.box import Box
from dsl.geometry.components import background_of
from dsl.primitives.argument_types import AnyColor
from dsl.primitives.painting import create_grid, paint_onto_grid
from dsl.primitives.patches import get_shape, shift_to_origin
from dsl.types import Grid, Object, Patch, Row, Vector

__all__ = [
    "crop_inside",
    "crop_to_content",
    "drop_blank_lines",
    "pad",
    "resize",
    "squeeze_repeats",
    "tally",
    "to_grid",
]


def pad(grid: Grid, color: AnyColor | None = None, margin: int = 1) -> Grid:
    """Return the grid in a border `margin` thick, of `color` or, if `None`, its own edge cells."""
    height, width = len(grid), len(grid[0])

    def color_at(row: int, column: int) -> int:
        wanted = (row - margin, column - margin)
        closest = (min(max(wanted[0], 0), height - 1), min(max(wanted[1], 0), width - 1))
        return grid[closest[0]][closest[1]] if color is None or closest == wanted else color

    return grid_of((height + 2 * margin, width + 2 * margin), color_at)


def crop_to_content(grid: Grid, background: AnyColor | None = None) -> Grid:
    """Return the smallest part of the grid that holds all that is not background."""
    content = foreground(grid, background)
    return box_of(content).cut_from(grid) if content else grid


def crop_inside(grid: Grid, patch: Patch) -> Grid:
    """Return the part of the grid strictly inside a frame or corner marks: their box less a rim."""
    return box_of(patch).grown(-1).cut_from(grid)


def to_grid(obj: Object, background: AnyColor) -> Grid:
    """Return the object drawn alone on a grid the size of its bounding box."""
    return paint_onto_grid(create_grid(background, get_shape(obj)), shift_to_origin(obj))


def squeeze_repeats(grid: Grid) -> Grid:
    """Return the grid with each run of equal neighboring rows, and of columns, cut to one."""
    return _on_both_axes(grid, lambda lines: (line for line, _ in groupby(lines)))


def drop_blank_lines(grid: Grid, background: AnyColor | None = None) -> Grid:
    """Return the grid without the rows and columns that hold only background."""
    blank = {background_of(grid, background)}
    return _on_both_axes(grid, lambda lines: (line for line in lines if set(line) != blank))


def resize(grid: Grid, dims: Vector) -> Grid:
    """Return the grid scaled to `dims`; in shrinking, each block gives its commonest color."""
    return resampled(grid, dims, background_of)


def tally(count: int, dims: Vector, color: AnyColor, background: AnyColor) -> Grid:
    """Return a grid of size `dims` whose first `count` cells in reading order have `color`."""
    return grid_of(dims, lambda row, col: color if row * dims[1] + col < count else background)


def resampled(grid: Grid, dims: Vector, color_of: Callable[[Grid], int]) -> Grid:
    """Return a grid of size `dims`, each cell colored from the block that it stands for."""

    def color_at(row: int, column: int) -> int:
        top, bottom = _source_span(row, len(grid), dims[0])
        left, right = _source_span(column, len(grid[0]), dims[1])
        return color_of(Box(top, left, bottom, right).cut_from(grid))

    return grid_of(dims, color_at)


def _source_span(position: int, old_size: int, new_size: int) -> tuple[int, int]:
    first = position * old_size // new_size
    return first, max(first, (position + 1) * old_size // new_size - 1)


def _on_both_axes(grid: Grid, select: Callable[[Sequence[Row]], Iterable[Row]]) -> Grid:
    for _ in range(2):
        grid = tuple(zip(*select(grid), strict=True))
    return grid
