"""Turning and mirroring, in place or about something else."""

from functools import partial

from dsl.extensions.placement import place_at
from dsl.extensions.places import PatchT, PieceT, Place, box_of
from dsl.geometry.orientations import TURNS, Turns, turned
from dsl.primitives.patches import relocated, shift_to_origin
from dsl.primitives.transformations import rot90
from dsl.types import Location, Vector

__all__ = ["mirror_about", "mirror_beside", "rotate", "rotate_about"]


def rotate(piece: PieceT, turns: int = 1) -> PieceT:
    """Return a grid or patch after clockwise quarter turns; a patch keeps its upper left corner."""
    if not isinstance(piece, frozenset | set):
        for _ in range(turns % 4):
            piece = rot90(piece)
        return piece
    box = box_of(piece)
    return place_at(rotate_about(piece, (0, 0), turns), (box.top, box.left))


def rotate_about(patch: PatchT, pivot: Place, turns: int = 1) -> PatchT:
    """Return the patch after clockwise quarter turns about a location or a patch's center."""
    pivot_row, pivot_column = box_of(pivot).doubled_center

    def turn(row: int, column: int) -> Location:
        down, right = 2 * row - pivot_row, 2 * column - pivot_column
        for _ in range(turns % 4):
            down, right = right, -down
        return (pivot_row + down) // 2, (pivot_column + right) // 2

    return relocated(patch, turn)


def mirror_about(patch: PatchT, pivot: Place, direction: Vector) -> PatchT:
    """Return the patch reflected along `direction` (RIGHT: left-right) about `pivot`'s center."""
    pivot_row, pivot_column = box_of(pivot).doubled_center
    down, right = direction

    def reflect(row: int, column: int) -> Location:
        along = (2 * row - pivot_row) * down + (2 * column - pivot_column) * right
        steps = along // (down * down + right * right)
        return row - steps * down, column - steps * right

    return relocated(patch, reflect)


def mirror_beside(patch: PatchT, direction: Vector) -> PatchT:
    """Return the patch flipped over the side, or corner, of its box that lies in `direction`."""
    box = box_of(patch)

    def flip(position: int, step: int, low: int, high: int) -> int:
        return position if step == 0 else (2 * high + 1 if step > 0 else 2 * low - 1) - position

    return relocated(
        patch,
        lambda row, column: (
            flip(row, direction[0], box.top, box.bottom),
            flip(column, direction[1], box.left, box.right),
        ),
    )


def orientations(patch: PatchT, turns: Turns = "any") -> list[PatchT]:
    """Return the distinct turned forms of a patch, each at the origin, the unturned one first."""
    forms = (relocated(patch, partial(turned, matrix)) for matrix in TURNS[turns])
    return list(dict.fromkeys(map(shift_to_origin, forms)))
