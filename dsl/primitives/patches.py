"""Measuring and moving patches."""

from collections.abc import Callable, Iterable
from typing import Any, cast

from dsl.geometry.box import extremes
from dsl.primitives.argument_types import Function, SamePatch, SamePiece, is_grid, is_object
from dsl.types import Indices, Location, Patch, Piece, Vector

__all__ = [
    "center",
    "centerofmass",
    "get_height",
    "get_shape",
    "get_width",
    "is_horizontal_line",
    "is_portrait",
    "is_square",
    "is_vertical_line",
    "leftmost",
    "lower_left_corner",
    "lower_right_corner",
    "lowermost",
    "rightmost",
    "shift_by_vector",
    "shift_to_origin",
    "to_indices",
    "upper_left_corner",
    "upper_right_corner",
    "uppermost",
]


def to_indices(patch: Patch) -> Indices:
    """Return the locations of a patch, without colors."""
    if is_object(patch):
        return frozenset([location for _, location in patch])
    # A tuple of locations is handed back as it is: solvers rely on its order.
    return cast(Indices, patch) if patch else frozenset()


def shift_by_vector(patch: SamePatch, offset: Vector) -> SamePatch:
    """Return the patch moved by (rows down, columns right)."""
    if not patch:
        return patch
    down, right = offset
    members: Iterable[Any] = patch
    if is_object(members):
        moved: list[Any] = [(color, (i + down, j + right)) for color, (i, j) in members]
    else:
        moved = [(i + down, j + right) for i, j in members]
    return cast(SamePatch, frozenset(moved))


def shift_to_origin(patch: SamePatch) -> SamePatch:
    """Return the patch moved so that its bounding box starts at (0, 0)."""
    if not patch:
        return patch
    top, left, _, _ = bounds(patch)
    return shift_by_vector(patch, (-top, -left))


def uppermost(patch: Patch) -> int:
    """Return the patch's first row."""
    return bounds(patch)[0]


def leftmost(patch: Patch) -> int:
    """Return the patch's first column."""
    return bounds(patch)[1]


def lowermost(patch: Patch) -> int:
    """Return the patch's last row."""
    return bounds(patch)[2]


def rightmost(patch: Patch) -> int:
    """Return the patch's last column."""
    return bounds(patch)[3]


def upper_left_corner(patch: Patch) -> Location:
    """Return the top left corner of the patch's bounding box."""
    return _corner(patch, min, min)


def upper_right_corner(patch: Patch) -> Location:
    """Return the top right corner of the patch's bounding box."""
    return _corner(patch, min, max)


def lower_left_corner(patch: Patch) -> Location:
    """Return the bottom left corner of the patch's bounding box."""
    return _corner(patch, max, min)


def lower_right_corner(patch: Patch) -> Location:
    """Return the bottom right corner of the patch's bounding box."""
    return _corner(patch, max, max)


def center(patch: Patch) -> Location:
    """Return the middle of the patch's bounding box, rounded down and to the right."""
    top, left, bottom, right = bounds(patch)
    return ((top + bottom + 1) // 2, (left + right + 1) // 2)


def centerofmass(patch: Patch) -> Location:
    """Return the mean location of the patch's cells, rounded up and to the left."""
    rows, columns = zip(*to_indices(patch), strict=True)
    return (sum(rows) // len(patch), sum(columns) // len(patch))


def get_shape(piece: Piece) -> Vector:
    """Return (height, width) of a grid, or of a patch's bounding box."""
    if not piece:
        return (0, 0)
    if is_grid(piece):
        return (len(piece), len(piece[0]))
    top, left, bottom, right = bounds(cast(Patch, piece))
    return (bottom - top + 1, right - left + 1)


def get_height(piece: Piece) -> int:
    """Return the number of rows that a grid or patch spans."""
    return len(piece) if is_grid(piece) else get_shape(piece)[0]


def get_width(piece: Piece) -> int:
    """Return the number of columns that a grid or patch spans."""
    return get_shape(piece)[1]


def is_portrait(piece: Piece) -> bool:
    """Return whether a grid or patch is taller than it is wide."""
    height, width = get_shape(piece)
    return height > width


def is_square(piece: Piece) -> bool:
    """Return whether a grid is square, or a patch is a completely filled square."""
    height, width = get_shape(piece)
    return height == width and (is_grid(piece) or len(piece) == height * width)


def is_vertical_line(patch: Patch) -> bool:
    """Return whether the patch is an unbroken line in one column."""
    return get_shape(patch) == (len(patch), 1)


def is_horizontal_line(patch: Patch) -> bool:
    """Return whether the patch is an unbroken line in one row."""
    return get_shape(patch) == (1, len(patch))


def bounds(patch: Patch) -> tuple[int, int, int, int]:
    """Return the top, left, bottom and right of a patch, inclusive."""
    return extremes([at for _, at in patch] if is_object(patch) else cast(Indices, patch))


def relocated(patch: SamePiece, move: Callable[[int, int], Location]) -> SamePiece:
    """Return the patch with each member at `move(row, column)`, keeping its color if it has one."""
    members: Any = patch
    if is_object(members):
        return cast(SamePiece, frozenset((color, move(*place)) for color, place in members))
    return cast(SamePiece, frozenset(move(*place) for place in members))


def _corner(patch: Patch, pick_row: Function, pick_column: Function) -> Location:
    if not patch:
        return cast(Location, ())  # Solvers ask for it on a branch that they then discard.
    top, left, bottom, right = bounds(patch)
    return (pick_row(top, bottom), pick_column(left, right))
