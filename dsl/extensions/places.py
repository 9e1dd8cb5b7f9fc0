"""Helpers of the extensions: reading a location, a cell or a patch alike, and building grids."""

from collections.abc import Callable, Iterator
from typing import Any, TypeAlias, TypeVar

from dsl.geometry.box import Box
from dsl.types import Cell, Grid, Indices, Location, Object, Patch, Vector

Place: TypeAlias = Location | Cell | Patch
"""One location, one cell or a whole patch."""

SamePlace = TypeVar("SamePlace", bound=Place)
PatchT = TypeVar("PatchT", Object, Indices)
PieceT = TypeVar("PieceT", Grid, Object, Indices)


def location_of(member: Any) -> Location:
    """Return the location of a patch's member, be it a cell or already a location."""
    row, column = member if isinstance(member[1], int) else member[1]
    return row, column


def locations_of(place: Place) -> Indices:
    """Return the locations of a place. Any collection of cells or locations serves as a patch."""
    members: Any = place
    if isinstance(members, tuple | list) and members and isinstance(members[0], int):
        members = [tuple(members)]
    return frozenset(map(location_of, members))


def box_of(place: Place) -> Box:
    """Return the bounding box of a place."""
    return Box.of(locations_of(place))


def on_grid(grid: Grid, location: Location) -> bool:
    """Return whether the location lies on the grid."""
    return 0 <= location[0] < len(grid) and 0 <= location[1] < len(grid[0])


def grid_of(dims: Vector, color_at: Callable[[int, int], int]) -> Grid:
    """Return the grid of this size that holds `color_at(row, column)`."""
    height, width = dims
    return tuple(
        tuple(int(color_at(row, column)) for column in range(width)) for row in range(height)
    )


def walk(grid: Grid, start: Location, direction: Vector) -> Iterator[Location]:
    """Yield the locations beyond `start`, up to the grid's edge."""
    (row, column), (down, right) = start, direction
    while on_grid(grid, (row := row + down, column := column + right)):
        yield row, column
