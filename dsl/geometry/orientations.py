"""The eight rotations and reflections of a square grid, as matrices."""

from collections.abc import Mapping
from typing import Literal, TypeAlias

from dsl.types import Location

Matrix: TypeAlias = tuple[int, int, int, int]
"""`(a, b, c, d)` sends `(row, column)` to `(a * row + b * column, c * row + d * column)`."""

SAME, HALF_TURN = (1, 0, 0, 1), (-1, 0, 0, -1)
LEFT_RIGHT, UP_DOWN = (1, 0, 0, -1), (-1, 0, 0, 1)
FALLING, RISING = (0, 1, 1, 0), (0, -1, -1, 0)
QUARTER_TURNS = ((0, 1, -1, 0), (0, -1, 1, 0))

Turns: TypeAlias = Literal["none", "mirrors", "rotations", "any"]
"""The ways in which a copy may be turned."""

TURNS: Mapping[Turns, tuple[Matrix, ...]] = {
    "none": (SAME,),
    "mirrors": (SAME, LEFT_RIGHT, UP_DOWN, HALF_TURN),
    "rotations": (SAME, *QUARTER_TURNS, HALF_TURN),
    "any": (SAME, LEFT_RIGHT, UP_DOWN, HALF_TURN, *QUARTER_TURNS, FALLING, RISING),
}


def turned(matrix: Matrix, row: int, column: int) -> Location:
    """Return where a matrix sends a location."""
    a, b, c, d = matrix
    return a * row + b * column, c * row + d * column
