"""Taking a part of a patch or a grid: by line, by region or by position."""

from collections import defaultdict
from typing import Any

from dsl.extensions.places import PatchT, locations_of
from dsl.scenes.box import Box
from dsl.types import Grid, Patch, Vector

__all__ = ["columns_of", "panel_at", "part_in", "part_outside", "rows_of"]


def rows_of(patch: PatchT) -> tuple[PatchT, ...]:
    """Return the patch cut into one piece per row, from the top."""
    return _lines(patch, 0)


def columns_of(patch: PatchT) -> tuple[PatchT, ...]:
    """Return the patch cut into one piece per column, in reading order of their first cells."""
    return _lines(patch, 1)


def part_in(patch: PatchT, region: Patch) -> PatchT:
    """Return the part of the patch that lies in the region, with its colors if it has any."""
    allowed = locations_of(region)
    members: Any = patch
    return frozenset(m for m in members if (m if isinstance(m[1], int) else m[1]) in allowed)


def part_outside(patch: PatchT, region: Patch) -> PatchT:
    """Return the part of the patch that lies outside the region, with its colors if it has any."""
    return patch - part_in(patch, region)


def panel_at(grid: Grid, dims: Vector, index: int) -> Grid:
    """Return one of the parts of size `dims` spread evenly over the grid, in reading order.

    The outer parts touch the grid's edges, so separator lines fall between parts, and where only
    one part would fit there are two that overlap. Index -1 is the lower right part.
    """
    height, width = dims
    if height > len(grid) or width > len(grid[0]):
        raise ValueError(f"the grid has no part of size {dims}")
    tops, lefts = _spread(len(grid), height), _spread(len(grid[0]), width)
    top, left = [(top, left) for top in tops for left in lefts][index]
    return Box(top, left, top + height - 1, left + width - 1).cut_from(grid)


def _spread(length: int, part: int) -> list[int]:
    if length == part:
        return [0]
    separated = length % part and (length + 1) % (part + 1) == 0
    count = (length + 1) // (part + 1) if separated else max(2, length // part)
    return [number * (length - part) // (count - 1) for number in range(count)]


def _lines(patch: PatchT, axis: int) -> tuple[PatchT, ...]:
    lines: dict[int, list[Any]] = defaultdict(list)
    for location, member in sorted((min(locations_of(member)), member) for member in patch):
        lines[location[axis]].append(member)
    return tuple(map(frozenset, lines.values()))
