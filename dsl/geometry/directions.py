"""Named unit steps."""

from dsl.types import Vector

UP: Vector = (-1, 0)
RIGHT: Vector = (0, 1)
DOWN: Vector = (1, 0)
LEFT: Vector = (0, -1)
UP_LEFT: Vector = (-1, -1)
UP_RIGHT: Vector = (-1, 1)
DOWN_RIGHT: Vector = (1, 1)
DOWN_LEFT: Vector = (1, -1)

ORTHOGONALS: tuple[Vector, ...] = (UP, RIGHT, DOWN, LEFT)
DIAGONALS: tuple[Vector, ...] = (UP_LEFT, UP_RIGHT, DOWN_RIGHT, DOWN_LEFT)
ALL_DIRECTIONS: tuple[Vector, ...] = ORTHOGONALS + DIAGONALS


def neighbor_steps(diagonal: bool) -> tuple[Vector, ...]:
    """Return the steps to a cell's eight neighbors, or to the four that share a side with it."""
    return ALL_DIRECTIONS if diagonal else ORTHOGONALS
