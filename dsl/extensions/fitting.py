"""Moving a patch to where it fits: against an obstacle, level with another, over a fragment."""

from collections import Counter
from functools import lru_cache
from itertools import count
from typing import cast

from dsl.extensions.orientation import orientations
from dsl.extensions.places import box_of, grid_box, locations_of, on_grid
from dsl.primitives.geometry import upscale
from dsl.primitives.kinds import SamePatch, is_grid
from dsl.primitives.patches import shift_by_vector
from dsl.scenes.components import background_of
from dsl.types import Grid, Object, Patch, Piece, Vector

__all__ = ["align_with", "fit_over", "slide_until_blocked"]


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
    theirs = grid_box(target) if is_grid(target) else box_of(cast(Patch, target))
    down = (0, theirs.bottom - mine.bottom, theirs.top - mine.top)[side[0]]
    right = (0, theirs.right - mine.right, theirs.left - mine.left)[side[1]]
    return shift_by_vector(patch, (down, right))


def fit_over(template: Object, fragment: Object, max_scale: int = 1) -> Object:
    """Return `template` moved (if need be, turned or enlarged) to contain `fragment`, or empty."""
    have, need = (Counter(color for color, _ in part) for part in (template, fragment))
    anchor_color, (top, left) = min(fragment, key=lambda cell: (have[cell[0]], cell))
    for scale in range(1, max_scale + 1):
        # An enlarged copy must show whole blocks, or any big fragment would fit a bigger one.
        if any(n % scale**2 or n > have[color] * scale**2 for color, n in need.items()):
            continue
        for variant in _faces(template, scale):
            for row, column in sorted(at for color, at in variant if color == anchor_color):
                down, right = top - row, left - column
                if all((color, (r - down, c - right)) in variant for color, (r, c) in fragment):
                    return shift_by_vector(variant, (down, right))
    return frozenset()


@lru_cache(maxsize=32)
def _faces(template: Object, scale: int) -> tuple[Object, ...]:
    return tuple(upscale(face, scale) for face in dict.fromkeys(orientations(template)))
