"""Directions, as unit steps of `(rows, columns)`."""

from collections.abc import Iterable

from dsl.types import Location, Vector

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


def unit_step(rows: int, columns: int) -> Vector:
    """Return the unit step with the signs of an offset; `(0, 0)` if there is no offset."""
    return (rows > 0) - (rows < 0), (columns > 0) - (columns < 0)


def furthest(locations: Iterable[Location], direction: Vector) -> list[Location]:
    """Return those of the locations that lie furthest in a direction."""
    down, right = direction
    reach = {at: at[0] * down + at[1] * right for at in locations}
    most = max(reach.values(), default=0)
    return [at for at in reach if reach[at] == most]


def scaled(vector: Vector, factor: int) -> Vector:
    """Return the vector multiplied by a number."""
    return vector[0] * factor, vector[1] * factor
