"""Repeats, periods and dividing lines."""

from collections import defaultdict
from functools import lru_cache

from dsl.primitives.patches import bounds, get_shape, shift_to_origin
from dsl.types import Grid, Indices, Object, Objects

__all__ = [
    "horizontal_periodicity",
    "occurrences",
    "remove_solid_color_strips_from_grid",
    "solid_color_strips_in_grid",
    "vertical_periodicity",
]


def occurrences(grid: Grid, obj: Object) -> Indices:
    """Return the top left corner of every place where the grid matches the object's cells."""
    top, left, bottom, right = bounds(obj) if obj else (0, 0, 0, 0)
    width = len(grid[0])
    rows, columns = len(grid) - (bottom - top), width - (right - left)
    if rows <= 0 or columns <= 0:
        return frozenset()
    # One bit per corner at which the object fits, so each cell tests all corners at once.
    corners = int(("1" * columns).zfill(width) * rows, 2)
    masks = _color_masks(tuple(map(tuple, grid)))
    for color, (i, j) in obj:
        corners &= masks.get(color, 0) >> ((i - top) * width + j - left)
        if not corners:
            return frozenset()
    bits = reversed(f"{corners:b}")
    return frozenset(divmod(place, width) for place, bit in enumerate(bits) if bit == "1")


def horizontal_periodicity(obj: Object) -> int:
    """Return the fewest columns after which the object repeats, or its width if it never does."""
    cells, width = shift_to_origin(obj), get_shape(frozenset(obj))[1]
    for period in range(1, width):
        if all((color, (i, j - period)) in cells for color, (i, j) in cells if j >= period):
            return period
    return width


def vertical_periodicity(obj: Object) -> int:
    """Return the fewest rows after which the object repeats, or its height if it never does."""
    return horizontal_periodicity(frozenset((color, (j, i)) for color, (i, j) in obj))


def solid_color_strips_in_grid(grid: Grid) -> Objects:
    """Return each whole row and whole column that has a single color, as an object."""
    rows, columns = _solid_rows_and_columns(grid)
    across = (frozenset((color, (i, j)) for j, color in enumerate(grid[i])) for i in rows)
    down = (frozenset((row[j], (i, j)) for i, row in enumerate(grid)) for j in columns)
    return frozenset((*across, *down))


def remove_solid_color_strips_from_grid(grid: Grid) -> Grid:
    """Return the grid without the rows and columns that have a single color."""
    rows, columns = _solid_rows_and_columns(grid)
    return tuple(
        tuple(color for j, color in enumerate(row) if j not in columns)
        for i, row in enumerate(grid)
        if i not in rows
    )


def _solid_rows_and_columns(grid: Grid) -> tuple[set[int], set[int]]:
    return (
        {i for i, row in enumerate(grid) if len(set(row)) == 1},
        {j for j, column in enumerate(zip(*grid, strict=False)) if len(set(column)) == 1},
    )


@lru_cache(maxsize=32)
def _color_masks(grid: Grid) -> dict[int, int]:
    """Return, per color, a number whose bit `row * width + column` is set where it stands.

    Grids that are equal but spelled differently (1, True, BLUE) may safely share an entry: only
    locations are ever read from it.
    """
    masks: dict[int, int] = defaultdict(int)
    width = len(grid[0])
    for i, row in enumerate(grid):
        for j, color in enumerate(row):
            masks[color] |= 1 << (i * width + j)
    return masks
