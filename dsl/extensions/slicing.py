"""Taking a part of a patch or a grid: by line, by region or by position."""

from collections import defaultdict
from collections.abc import Callable, Collection
from itertools import product
from typing import Any

from dsl.extensions.placement import paste
from dsl.extensions.places import PatchT, box_of, location_of, locations_of
from dsl.geometry.box import Box
from dsl.primitives.cutting import crop
from dsl.primitives.ordering import ordered
from dsl.primitives.painting import create_grid, paint_onto_grid
from dsl.types import Grid, Patch, Vector

__all__ = ["apply_within", "columns_of", "embed", "panel_at", "part_in", "part_outside", "rows_of"]


def rows_of(patch: PatchT) -> tuple[PatchT, ...]:
    """Return the patch cut into one piece per row, from the top."""
    return _lines(patch, 0)


def columns_of(patch: PatchT) -> tuple[PatchT, ...]:
    """Return the patch cut into one piece per column, in reading order of their first cells."""
    return _lines(patch, 1)


def part_in(patch: PatchT, region: Patch) -> PatchT:
    """Return the part of the patch that lies in the region, with its colors if it has any."""
    allowed = locations_of(region)
    return frozenset(member for member in patch if location_of(member) in allowed)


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
    return crop(grid, list(product(tops, lefts))[index], dims)


def embed(grid: Grid, dims: Vector, side: Vector) -> Grid:
    """Return a black grid of size `dims` with this one at a `side` (UP_LEFT...; ORIGIN: middle)."""
    top = (dims[0] - len(grid)) * (side[0] + 1) // 2
    left = (dims[1] - len(grid[0])) * (side[1] + 1) // 2
    return paste(create_grid(0, dims), grid, (top, left))


def apply_within(
    grid: Grid, patches: Collection[Patch], function: Callable[[Grid], Grid], margin: int = 0
) -> Grid:
    """Return the grid after `function` has redrawn the box around each patch, as a grid of its own.

    Each box is grown by `margin`. Only the cells that the function changes are written back.
    """
    changes = []
    for box in windows(grid, patches, margin):
        redrawn = function(box.cut_from(grid))
        for row, column in box.indices:
            if (color := redrawn[row - box.top][column - box.left]) != grid[row][column]:
                changes.append((color, (row, column)))
    return paint_onto_grid(grid, frozenset(changes))


def windows(grid: Grid, patches: Collection[Patch], margin: int) -> list[Box]:
    """Return the box around each patch, grown by a margin but kept on the grid."""
    whole = Box.around(grid)
    return [box_of(patch).grown(margin).overlap(whole) for patch in ordered(patches)]


def _spread(length: int, part: int) -> list[int]:
    if length == part:
        return [0]
    separated = length % part and (length + 1) % (part + 1) == 0
    count = (length + 1) // (part + 1) if separated else max(2, length // part)
    return [number * (length - part) // (count - 1) for number in range(count)]


def _lines(patch: PatchT, axis: int) -> tuple[PatchT, ...]:
    lines: dict[int, list[Any]] = defaultdict(list)
    for location, member in sorted((location_of(member), member) for member in patch):
        lines[location[axis]].append(member)
    return tuple(map(frozenset, lines.values()))
