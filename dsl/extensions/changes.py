"""Working with what differs between a grid and an edited copy of it."""

from collections.abc import Iterable

from dsl.extensions.places import grid_of
from dsl.geometry.box import Box
from dsl.types import Grid, Location

__all__ = ["changed_patch", "merge_changes"]


def changed_patch(before: Grid, after: Grid) -> Grid:
    """Return the smallest rectangle of `after` that holds every cell differing from `before`."""
    if not (changes := _changes(before, after)):
        raise ValueError("the two grids do not differ")
    return Box.of(changes).cut_from(after)


def merge_changes(grid: Grid, versions: Iterable[Grid]) -> Grid:
    """Return the grid with the changes that each edited version makes to it, the first on top."""
    changes: dict[Location, int] = {}
    for version in versions:
        changes = _changes(grid, version) | changes
    shape = len(grid), len(grid[0])
    return grid_of(shape, lambda r, c: changes.get((r, c), grid[r][c])) if changes else grid


def _changes(before: Grid, after: Grid) -> dict[Location, int]:
    return {
        (row, column): new
        for row, (old_row, new_row) in enumerate(zip(before, after, strict=True))
        for column, (old, new) in enumerate(zip(old_row, new_row, strict=True))
        if old != new
    }
