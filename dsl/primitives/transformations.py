"""Rotating, mirroring and scaling."""

from itertools import product
from typing import cast

from dsl.primitives.argument_types import SameElement, SamePiece, is_grid
from dsl.primitives.patches import bounds, relocated
from dsl.types import Grid, Object, Patch

__all__ = [
    "counterdiagonal_mirror",
    "diagonal_mirror",
    "downscale",
    "horizontal_mirror",
    "horizontal_upscale",
    "rot90",
    "rot180",
    "rot270",
    "upscale",
    "vertical_mirror",
    "vertical_upscale",
]


def rot90(grid: Grid) -> Grid:
    """Return the grid turned a quarter clockwise."""
    return _transpose(grid[::-1])


def rot180(grid: Grid) -> Grid:
    """Return the grid turned half a circle."""
    return tuple(tuple(row[::-1]) for row in grid[::-1])


def rot270(grid: Grid) -> Grid:
    """Return the grid turned a quarter counterclockwise."""
    return _transpose(grid)[::-1]


def horizontal_mirror(piece: SamePiece) -> SamePiece:
    """Return a grid or patch with top and bottom swapped; a patch stays in its box."""
    if is_grid(piece):
        return cast(SamePiece, tuple(piece[::-1]))
    top, _, bottom, _ = bounds(cast(Patch, piece))
    return relocated(piece, lambda i, j: (top + bottom - i, j))


def vertical_mirror(piece: SamePiece) -> SamePiece:
    """Return a grid or patch with left and right swapped; a patch stays in its box."""
    if is_grid(piece):
        return cast(SamePiece, tuple(tuple(row[::-1]) for row in piece))
    _, left, _, right = bounds(cast(Patch, piece))
    return relocated(piece, lambda i, j: (i, left + right - j))


def diagonal_mirror(piece: SamePiece) -> SamePiece:
    """Return a grid or patch transposed: mirrored in the diagonal through its top left corner."""
    if is_grid(piece):
        return cast(SamePiece, _transpose(piece))
    top, left, _, _ = bounds(cast(Patch, piece))
    return relocated(piece, lambda i, j: (top + j - left, left + i - top))


def counterdiagonal_mirror(piece: SamePiece) -> SamePiece:
    """Return a grid or patch mirrored in the rising diagonal; a patch keeps its top left corner."""
    return vertical_mirror(diagonal_mirror(vertical_mirror(piece)))


def horizontal_upscale(grid: Grid, factor: int) -> Grid:
    """Return the grid with each column repeated factor times."""
    return tuple(tuple(color for color in row for _ in range(factor)) for row in grid)


def vertical_upscale(grid: Grid, factor: int) -> Grid:
    """Return the grid with each row repeated factor times."""
    return tuple(tuple(row) for row in grid for _ in range(factor))


def upscale(element: SameElement, factor: int) -> SameElement:
    """Return a grid or object with each cell grown to a square; the top left corner stays put."""
    if is_grid(element):
        return cast(SameElement, vertical_upscale(horizontal_upscale(element, factor), factor))
    if not element:
        return element
    obj = cast(Object, element)
    top, left, _, _ = bounds(obj)
    grown = frozenset(
        (color, (top + (i - top) * factor + down, left + (j - left) * factor + right))
        for color, (i, j) in obj
        for down, right in product(range(factor), repeat=2)
    )
    return cast(SameElement, grown)


def downscale(grid: Grid, factor: int) -> Grid:
    """Return the grid shrunk by keeping the top left cell of each factor-by-factor block."""
    return tuple(tuple(row[::factor]) for row in grid[::factor])


def _transpose(grid: Grid) -> Grid:
    return tuple(zip(*grid, strict=False))
