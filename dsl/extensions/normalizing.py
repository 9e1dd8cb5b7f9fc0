"""Bringing grids that differ in color, heading or scale to a common form, and back."""

from collections.abc import Collection, Iterable, Sequence
from itertools import accumulate, pairwise

from dsl.color import COLORS
from dsl.extensions.colors import ranked_colors
from dsl.extensions.places import box_of
from dsl.types import Grid, Patch, Row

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


def turns_to_bottom(grid: Grid, patch: Patch) -> int:
    """Return the clockwise quarter turns that bring the grid's side nearest the patch to the bottom."""
    box = box_of(patch)
    rows, columns = box.top + box.bottom, box.left + box.right
    below, after = 2 * len(grid) - 2 - rows, 2 * len(grid[0]) - 2 - columns
    distances = [below, after, rows, columns]
    return distances.index(min(distances))


def unsqueeze(grid: Grid, like: Grid) -> Grid:
    """Return the grid with its rows and columns repeated as in `like`: undoes `squeeze_repeats`."""
    rows, columns = _run_numbers(like), _run_numbers(tuple(zip(*like, strict=True)))
    return tuple(tuple(grid[row][column] for column in columns) for row in rows)


def _run_numbers(lines: Sequence[Row]) -> list[int]:
    return list(accumulate((int(above != line) for above, line in pairwise(lines)), initial=0))
