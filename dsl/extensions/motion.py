"""Moving things until they meet something."""

from collections.abc import Sequence

from dsl.extensions.lines import direction_to
from dsl.extensions.places import PatchT, Place, box_of, locations_of
from dsl.geometry.components import background_of
from dsl.primitives.argument_types import AnyColor
from dsl.primitives.patches import shift_by_vector
from dsl.types import Grid, Location, Vector

__all__ = ["settle", "slide_to"]


def slide_to(patch: PatchT, target: Place) -> PatchT:
    """Return the patch moved in a straight line, or else diagonally, until it touches `target`."""
    down, right = direction_to(patch, target)
    mine, theirs = box_of(patch), box_of(target)
    rows, columns = map(abs, mine.gap_to(theirs))
    beside = shift_by_vector(patch, (down * max(rows - 1, 0), right * max(columns - 1, 0)))
    # The boxes now meet, but shapes that interlock can come closer still.
    moving, obstacle = locations_of(beside), locations_of(target)
    for steps in range(mine.height + mine.width + theirs.height + theirs.width):
        if not obstacle.isdisjoint(
            shift_by_vector(moving, (down * (steps + 1), right * (steps + 1)))
        ):
            return shift_by_vector(beside, (down * steps, right * steps))
    return beside


def settle(
    grid: Grid,
    direction: Vector,
    background: AnyColor | None = None,
    fixed_color: AnyColor | None = None,
) -> Grid:
    """Return the grid after each cell falls in `direction` like sand; `fixed_color` stays put."""
    blank = background_of(grid, background)
    if not any(direction):
        return grid
    down, right = direction
    canvas = [list(row) for row in grid]
    loose = [
        (row, column)
        for row, colors in enumerate(grid)
        for column, color in enumerate(colors)
        if color not in (blank, fixed_color)
    ]
    for row, column in sorted(loose, key=lambda at: -(at[0] * down + at[1] * right)):
        steps = _free_steps(canvas, (row, column), direction, blank)
        canvas[row][column] = int(blank)
        canvas[row + steps * down][column + steps * right] = grid[row][column]
    return tuple(map(tuple, canvas))


def _free_steps(
    rows: Sequence[Sequence[int]], start: Location, direction: Vector, background: AnyColor
) -> int:
    """Return how many steps of background lie beyond `start`."""
    (row, column), (down, right) = start, direction
    height, width = len(rows), len(rows[0])
    steps = 0
    while True:
        row, column = row + down, column + right
        if not (0 <= row < height and 0 <= column < width) or rows[row][column] != background:
            return steps
        steps += 1
