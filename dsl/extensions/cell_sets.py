"""Sets of locations to intersect and subtract: beside a patch, in line with it, or in a rhythm."""

from collections import Counter
from collections.abc import Iterable
from itertools import product

from dsl.extensions.places import Place, locations_of
from dsl.geometry.directions import ALL_DIRECTIONS
from dsl.types import Grid, Indices, Location, Patch, Vector

__all__ = ["lattice", "matching_cells", "next_to", "solid_blocks"]


def next_to(
    place: Place, directions: Vector | Iterable[Vector] = ALL_DIRECTIONS, at_least: int = 1
) -> Indices:
    """Return the locations one step away from `at_least` cells of a patch; its own may qualify."""
    steps = product(locations_of(place), locations_of(tuple(directions)))  # type: ignore[arg-type]
    counts = Counter((row + down, column + right) for (row, column), (down, right) in steps)
    return frozenset(location for location, count in counts.items() if count >= at_least)


def solid_blocks(patch: Patch, side: int) -> Indices:
    """Return the patch's locations that lie in some solid square of it with this side."""
    steps = list(product(range(side), range(side)))
    own = locations_of(patch)
    corners = own.intersection(*(next_to(own, (-down, -right)) for down, right in steps))
    return next_to(corners, steps)


def lattice(grid: Grid, step: Vector, start: Location = (0, 0)) -> Indices:
    """Return every `step[0]`th row's every `step[1]`th location, in step with `start`."""
    rows = range(start[0] % step[0], len(grid), step[0])
    return frozenset(product(rows, range(start[1] % step[1], len(grid[0]), step[1])))


def matching_cells(a: Grid, b: Grid) -> Indices:
    """Return the locations where two grids have the same color."""
    return frozenset(
        (row, column)
        for row, rows in enumerate(zip(a, b, strict=False))
        for column, (first, second) in enumerate(zip(*rows, strict=False))
        if first == second
    )
