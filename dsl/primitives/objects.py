"""Finding objects in a grid."""

from itertools import product

from dsl.geometry.components import connected_objects, objects_by_color
from dsl.geometry.directions import neighbor_steps
from dsl.primitives.colors import most_common_color
from dsl.primitives.patches import to_indices
from dsl.types import Grid, Indices, Object, Objects, Patch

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
    background = most_common_color(grid) if discard_background else None
    steps = neighbor_steps(include_diagonal_neighbors)
    return frozenset(connected_objects(grid, background, steps, not each_object_single_color))


def partition(grid: Grid) -> Objects:
    """Return one object per color, holding all cells of that color, connected or not."""
    return frozenset(objects_by_color(grid).values())


def partition_only_foreground(grid: Grid) -> Objects:
    """Return one object per color, except for the most common color."""
    return frozenset(objects_by_color(grid, int(most_common_color(grid))).values())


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
