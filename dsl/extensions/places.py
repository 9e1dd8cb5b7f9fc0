"""What the extensions share: reading a place in any of its forms, measuring it and moving it."""

from collections.abc import Callable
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


def grid_box(grid: Grid) -> Box:
    """Return the box that the whole grid fills."""
    return Box(0, 0, len(grid) - 1, len(grid[0]) - 1)


def doubled_center(place: Place) -> Vector:
    """Return twice the center of a place's box, which is whole even when it lies between cells."""
    box = box_of(place)
    return box.top + box.bottom, box.left + box.right


def on_grid(grid: Grid, location: Location) -> bool:
    """Return whether the location lies on the grid."""
    return 0 <= location[0] < len(grid) and 0 <= location[1] < len(grid[0])


def relocated(patch: PatchT, move: Callable[[int, int], Location]) -> PatchT:
    """Return the patch with each member at `move(row, column)`, keeping its color if it has one."""
    members: Any = patch
    moved: list[Any] = [
        move(*member) if isinstance(member[1], int) else (member[0], move(*member[1]))
        for member in members
    ]
    return frozenset(moved)


def grid_of(dims: Vector, color_at: Callable[[int, int], int]) -> Grid:
    """Return the grid of this size that holds `color_at(row, column)`."""
    height, width = dims
    return tuple(
        tuple(int(color_at(row, column)) for column in range(width)) for row in range(height)
    )
