"""How patches lie relative to each other."""

from dsl.geometry.directions import LEFT, unit_step
from dsl.primitives.patches import bounds, center, shift_by_vector, to_indices
from dsl.types import Grid, Patch, Vector

__all__ = [
    "adjacent",
    "bordering",
    "horizontal_matching",
    "manhattan_distance",
    "move_until_touching",
    "position",
    "vertical_matching",
]

_MOST_STEPS = 42


def horizontal_matching(a: Patch, b: Patch) -> bool:
    """Return whether two patches have a row in common."""
    return not {i for i, _ in to_indices(a)}.isdisjoint(i for i, _ in to_indices(b))


def vertical_matching(a: Patch, b: Patch) -> bool:
    """Return whether two patches have a column in common."""
    return not {j for _, j in to_indices(a)}.isdisjoint(j for _, j in to_indices(b))


def manhattan_distance(a: Patch, b: Patch) -> int:
    """Return the fewest horizontal and vertical steps from a cell of a to a cell of b."""
    targets = to_indices(b)
    return min(abs(i - y) + abs(j - x) for i, j in to_indices(a) for y, x in targets)


def adjacent(a: Patch, b: Patch) -> bool:
    """Return whether two patches touch along an edge without overlapping."""
    few, many = sorted((frozenset(to_indices(a)), frozenset(to_indices(b))), key=len)
    return few.isdisjoint(many) and any(
        not many.isdisjoint(((i - 1, j), (i + 1, j), (i, j - 1), (i, j + 1))) for i, j in few
    )


def bordering(patch: Patch, grid: Grid) -> bool:
    """Return whether the patch reaches an edge of the grid."""
    top, left, bottom, right = bounds(patch)
    return top == 0 or left == 0 or bottom == len(grid) - 1 or right == len(grid[0]) - 1


def position(a: Patch, b: Patch) -> Vector:
    """Return the direction from a's center to b's, each component -1, 0 or 1; LEFT if equal."""
    (i, j), (y, x) = center(a), center(b)
    return LEFT if (i, j) == (y, x) else unit_step(y - i, x - j)


def move_until_touching(source: Patch, destination: Patch) -> Vector:
    """Return the offset (at most 42 steps) that slides source straight up against destination.

    It slides vertically if the two share a column, and horizontally otherwise.
    """
    (i, j), (y, x) = center(source), center(destination)
    if vertical_matching(source, destination):
        down, right = (1 if i < y else -1), 0
    else:
        down, right = 0, (1 if j < x else -1)
    moving, fixed = to_indices(source), to_indices(destination)
    steps = 0
    while steps < _MOST_STEPS and not adjacent(moving, fixed):
        moving = shift_by_vector(moving, (down, right))
        steps += 1
    return (steps * down, steps * right)
