"""Finding objects in a grid."""

from collections import defaultdict
from itertools import product

from dsl.primitives.colors import most_common_color
from dsl.primitives.patches import to_indices
from dsl.types import Cell, Grid, Indices, Object, Objects, Patch

__all__ = [
    "as_indices",
    "as_object",
    "as_objects",
    "partition",
    "partition_only_foreground",
    "to_object",
]


def as_objects(
    grid: Grid,
    each_object_single_color: bool = True,
    include_diagonal_neighbors: bool = False,
    discard_background: bool = True,
) -> Objects:
    """Return the connected groups of cells; the background is the most common color."""
    background = int(most_common_color(grid)) if discard_background else None
    # Cells are keyed by one number. The spare column keeps the ends of rows from touching.
    stride = len(grid[0]) + 1
    unclaimed = {
        i * stride + j: (color, (i, j))
        for i, row in enumerate(grid)
        for j, color in enumerate(row)
        if color != background
    }
    steps = [-stride, -1, 1, stride]
    if include_diagonal_neighbors:
        steps += [-stride - 1, -stride + 1, stride - 1, stride + 1]
    found = []
    while unclaimed:
        found.append(_claim_object(unclaimed, steps, each_object_single_color))
    return frozenset(found)


def partition(grid: Grid) -> Objects:
    """Return one object per color, holding all cells of that color, connected or not."""
    return frozenset(_by_color(grid).values())


def partition_only_foreground(grid: Grid) -> Objects:
    """Return one object per color, except for the most common color."""
    background = most_common_color(grid)
    return frozenset(obj for color, obj in _by_color(grid).items() if color != background)


def as_object(grid: Grid) -> Object:
    """Return the whole grid as one object."""
    return frozenset((color, (i, j)) for i, row in enumerate(grid) for j, color in enumerate(row))


def as_indices(grid: Grid) -> Indices:
    """Return every location of the grid."""
    return frozenset(product(range(len(grid)), range(len(grid[0]))))


def to_object(patch: Patch, grid: Grid) -> Object:
    """Return the grid's cells under the patch, as an object."""
    height, width = len(grid), len(grid[0])
    return frozenset(
        (grid[i][j], (i, j)) for i, j in to_indices(patch) if 0 <= i < height and 0 <= j < width
    )


def _claim_object(unclaimed: dict[int, Cell], steps: list[int], single_color: bool) -> Object:
    """Remove one connected group from `unclaimed`, and return it."""
    start, seed = unclaimed.popitem()
    reached, cells, color = [start], [seed], seed[0]
    for here in reached:
        for step in steps:
            there = here + step
            if there in unclaimed and (not single_color or unclaimed[there][0] == color):
                reached.append(there)
                cells.append(unclaimed.pop(there))
    return frozenset(cells)


def _by_color(grid: Grid) -> dict[int, Object]:
    cells = defaultdict(list)
    for i, row in enumerate(grid):
        for j, color in enumerate(row):
            cells[color].append((color, (i, j)))
    return {color: frozenset(group) for color, group in cells.items()}
