"""Colored cells apart from any grid: turned, scaled and measured."""

from collections.abc import Iterable, Mapping
from typing import Literal, TypeAlias

from dsl.types import Cell, Location, Object, Vector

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


def turned(matrix: Matrix, location: Location) -> Location:
    """Return where a matrix sends a location."""
    a, b, c, d = matrix
    return a * location[0] + b * location[1], c * location[0] + d * location[1]


def at_origin(cells: Iterable[Cell]) -> Object:
    """Return the cells moved so that their bounds start at `(0, 0)`."""
    listed = list(cells)
    top = min(row for _, (row, _) in listed)
    left = min(column for _, (_, column) in listed)
    return frozenset((color, (row - top, column - left)) for color, (row, column) in listed)


def extent(sprite: Object) -> Vector:
    """Return the height and width of a sprite that starts at the origin."""
    return max(at[0] for _, at in sprite) + 1, max(at[1] for _, at in sprite) + 1


def variants(sprite: Object, turns: Turns) -> list[Object]:
    """Return the distinct turned forms of a sprite, each at the origin, the unturned one first."""
    forms = (at_origin((color, turned(m, at)) for color, at in sprite) for m in TURNS[turns])
    return list(dict.fromkeys(forms))


def stretched(sprite: Object, shape: Vector) -> Object:
    """Return a sprite that starts at the origin, resampled to another height and width."""
    (height, width), colors = extent(sprite), {at: color for color, at in sprite}
    return frozenset(
        (colors[source], (row, column))
        for row in range(shape[0])
        for column in range(shape[1])
        if (source := (row * height // shape[0], column * width // shape[1])) in colors
    )
