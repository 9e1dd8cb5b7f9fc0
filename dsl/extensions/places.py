"""What the extensions share: reading a place in any of its forms, and moving or drawing it."""

from collections.abc import Callable, Iterable, Set
from typing import Any, TypeAlias, TypeGuard, TypeVar, cast

from dsl.scenes.box import Box
from dsl.types import Cell, Grid, Indices, Location, Object, Patch, Piece, Vector

Place: TypeAlias = Location | Cell | Patch
"""One location, one cell or a whole patch."""

T = TypeVar("T")
PatchT = TypeVar("PatchT", Object, Indices)
PieceT = TypeVar("PieceT", Grid, Object, Indices)


def is_grid(piece: Piece) -> TypeGuard[Grid]:
    """Return whether a piece is a grid, not a patch."""
    return not isinstance(piece, Set)


def locations_of(place: Place) -> Indices:
    """Return the locations of a place. Any collection of cells or locations serves as a patch."""
    members: Any = place
    if isinstance(members, tuple | list) and members and isinstance(members[0], int):
        members = [tuple(members)]
    return frozenset(member if isinstance(member[1], int) else member[1] for member in members)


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
    return frozenset(
        move(*member) if isinstance(member[1], int) else (member[0], move(*member[1]))
        for member in members
    )


def shifted(patch: PatchT, offset: Vector) -> PatchT:
    """Return the patch moved by the offset."""
    down, right = offset
    return relocated(patch, lambda row, column: (row + down, column + right))


def restricted(patch: PatchT, keep: Callable[[Location], bool]) -> PatchT:
    """Return the members of the patch whose locations pass the test."""
    members: Any = patch
    return frozenset(m for m in members if keep(m if isinstance(m[1], int) else m[1]))


def painted(grid: Grid, cells: Iterable[Cell]) -> Grid:
    """Return the grid with the cells that lie on it drawn in, later ones on top."""
    canvas = [list(row) for row in grid]
    for color, (row, column) in cells:
        if 0 <= row < len(canvas) and 0 <= column < len(canvas[0]):
            canvas[row][column] = int(color)
    return tuple(map(tuple, canvas))


def grid_of(dims: Vector, color_at: Callable[[int, int], int]) -> Grid:
    """Return the grid of this size that holds `color_at(row, column)`."""
    height, width = dims
    return tuple(
        tuple(int(color_at(row, column)) for column in range(width)) for row in range(height)
    )


def in_order(items: Iterable[T]) -> list[T]:
    """Return a sequence's items as they stand, and a set's in ascending order."""
    if not isinstance(items, Set):
        return list(items)
    return sorted(
        items, key=lambda item: cast(Any, sorted(item) if isinstance(item, Set) else item)
    )
