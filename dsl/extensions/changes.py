"""Working with what differs between a grid and an edited copy of it."""

from collections.abc import Iterable

from dsl.geometry.box import Box
from dsl.primitives.painting import paint_onto_grid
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
    return paint_onto_grid(grid, frozenset((color, at) for at, color in changes.items()))


def _changes(before: Grid, after: Grid) -> dict[Location, int]:
    return {
        (row, column): new
        for row, (old_row, new_row) in enumerate(zip(before, after, strict=True))
        for column, (old, new) in enumerate(zip(old_row, new_row, strict=True))
        if old != new
    }
