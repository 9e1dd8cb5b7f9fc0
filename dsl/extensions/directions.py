"""Named unit steps, beyond those of arc-dsl."""

from dsl.types import Vector

UP_LEFT: Vector = (-1, -1)
DOWN_RIGHT: Vector = (1, 1)

ORTHOGONALS: tuple[Vector, ...] = ((-1, 0), (0, 1), (1, 0), (0, -1))
"""Up, right, down and left."""

DIAGONALS: tuple[Vector, ...] = (UP_LEFT, (-1, 1), DOWN_RIGHT, (1, -1))
ALL_DIRECTIONS: tuple[Vector, ...] = ORTHOGONALS + DIAGONALS


def neighbor_steps(diagonal: bool) -> tuple[Vector, ...]:
    """Return the steps to a cell's eight neighbors, or to the four that share a side with it."""
    return ALL_DIRECTIONS if diagonal else ORTHOGONALS
