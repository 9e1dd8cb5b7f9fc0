"""Bringing grids that differ in color, heading or scale to a common form, and back."""

from collections.abc import Collection, Iterable, Sequence
from itertools import accumulate, pairwise

from dsl.color import COLORS
from dsl.extensions.colors import ranked_colors
from dsl.extensions.places import box_of
from dsl.geometry.box import Box
from dsl.types import Grid, Patch, Piece, Row

__all__ = ["color_roles", "reversed_pairs", "turns_to_bottom", "unsqueeze"]


def color_roles(grid: Grid, kept: Collection[int] = ()) -> tuple[tuple[int, int], ...]:
    """Return pairs for `map_colors` that rename colors by how common they are, but those `kept`."""
    present = [color for color in ranked_colors(grid) if color not in kept]
    roles = [color for color in COLORS if color not in kept]
    absent = [color for color in roles if color not in present]
    return tuple(zip([*present, *absent], roles, strict=True))


def reversed_pairs(pairs: Iterable[tuple[int, int]]) -> tuple[tuple[int, int], ...]:
    """Return each `(old, new)` pair as `(new, old)`, which undoes a `map_colors`."""
    return tuple((new, old) for old, new in pairs)


def turns_to_bottom(frame: Piece, patch: Patch) -> int:
    """Return the clockwise quarter turns that bring a patch to the bottom of a grid or patch."""
    outer = Box.around(frame) if isinstance(frame, tuple) else box_of(frame)
    rows, columns = box_of(patch).doubled_center
    gaps = (
        2 * outer.bottom - rows,
        2 * outer.right - columns,
        rows - 2 * outer.top,
        columns - 2 * outer.left,
    )
    return min(range(4), key=lambda side: (gaps[side], -gaps[side - 2], gaps[side - 3]))


def unsqueeze(grid: Grid, like: Grid) -> Grid:
    """Return the grid with its rows and columns repeated as in `like`: undoes `squeeze_repeats`."""
    rows, columns = _run_numbers(like), _run_numbers(tuple(zip(*like, strict=True)))
    return tuple(tuple(grid[row][column] for column in columns) for row in rows)


def _run_numbers(lines: Sequence[Row]) -> list[int]:
    return list(accumulate((int(above != line) for above, line in pairwise(lines)), initial=0))
