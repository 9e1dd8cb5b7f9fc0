"""Moving a patch to where it fits: against an obstacle, or level with another."""

from itertools import count
from typing import cast

from dsl.extensions.places import box_of, locations_of, on_grid
from dsl.geometry.box import Box
from dsl.geometry.components import background_of
from dsl.primitives.argument_types import SamePatch, is_grid
from dsl.primitives.patches import shift_by_vector
from dsl.types import Grid, Patch, Piece, Vector

__all__ = ["align_with", "slide_until_blocked"]


def slide_until_blocked(
    grid: Grid, patch: SamePatch, direction: Vector, background: int | None = None
) -> SamePatch:
    """Return the patch moved in `direction` until the next step would hit something or the edge."""
    blank, own, (down, right) = background_of(grid, background), locations_of(patch), direction
    if not own or not any(direction):
        return patch
    front = [(row, column) for row, column in own if (row + down, column + right) not in own]

    def blocked(steps: int) -> bool:
        ahead = ((row + steps * down, column + steps * right) for row, column in front)
        return any(
            not on_grid(grid, at) or (grid[at[0]][at[1]] != blank and at not in own) for at in ahead
        )

    free = next(filter(blocked, count(1))) - 1
    return shift_by_vector(patch, (free * down, free * right))


def align_with(patch: SamePatch, target: Piece, side: Vector) -> SamePatch:
    """Return the patch moved until its `side`, such as UP, is level with a patch's or grid's."""
    mine = box_of(patch)
    theirs = Box.around(target) if is_grid(target) else box_of(cast(Patch, target))
    down = (0, theirs.bottom - mine.bottom, theirs.top - mine.top)[side[0]]
    right = (0, theirs.right - mine.right, theirs.left - mine.left)[side[1]]
    return shift_by_vector(patch, (down, right))
