"""Direction and distance parameters of patterns: fixed, or measured from an object."""

from collections.abc import Mapping
from typing import Literal, TypeAlias

from dsl.geometry.bitboard import Region
from dsl.geometry.directions import (
    DOWN,
    DOWN_LEFT,
    DOWN_RIGHT,
    LEFT,
    RIGHT,
    UP,
    UP_LEFT,
    UP_RIGHT,
    unit_step,
)
from dsl.patterns.support.figure import Figure
from dsl.patterns.support.kinds import ORDERS
from dsl.patterns.support.stage import Stage
from dsl.types import Vector

Compass: TypeAlias = Literal[
    "up",
    "down",
    "left",
    "right",
    "up-left",
    "up-right",
    "down-left",
    "down-right",
    "horizontal",
    "vertical",
    "rising",
    "falling",
    "orthogonal",
    "diagonal",
    "all",
]
Bearing: TypeAlias = Literal[
    "along", "across", "opening", "tip", "to accent", "from accent", "inward", "outward"
]
"""Along or across the object's length; toward its lighter or heavier side; toward or away from
its rarest color; away from or toward the nearest edge of the grid."""

Heading: TypeAlias = Compass | Bearing | Literal["toward", "away"]
"""`toward` and `away` are relative to the nearest target."""

Distance: TypeAlias = int | Literal["size", "height", "width"]
"""A number of cells, or a measure of the object itself."""

COMPASS: Mapping[Heading, tuple[Vector, ...]] = {
    "up": (UP,),
    "down": (DOWN,),
    "left": (LEFT,),
    "right": (RIGHT,),
    "up-left": (UP_LEFT,),
    "up-right": (UP_RIGHT,),
    "down-left": (DOWN_LEFT,),
    "down-right": (DOWN_RIGHT,),
    "horizontal": (LEFT, RIGHT),
    "vertical": (UP, DOWN),
    "rising": (UP_RIGHT, DOWN_LEFT),
    "falling": (UP_LEFT, DOWN_RIGHT),
    "orthogonal": (LEFT, RIGHT, UP, DOWN),
    "diagonal": (UP_LEFT, DOWN_RIGHT, UP_RIGHT, DOWN_LEFT),
    "all": (LEFT, RIGHT, UP, DOWN, UP_LEFT, DOWN_RIGHT, UP_RIGHT, DOWN_LEFT),
}
_OPPOSITES: Mapping[Heading, Heading] = {
    "tip": "opening",
    "from accent": "to accent",
    "inward": "outward",
    "away": "toward",
}


def directions(stage: Stage, figure: Figure, heading: Heading) -> tuple[Vector, ...]:
    """Return the unit steps that a heading means for a figure; none if it has no such side."""
    if heading in COMPASS:
        return COMPASS[heading]
    if heading in _OPPOSITES:
        return tuple((-r, -c) for r, c in directions(stage, figure, _OPPOSITES[heading]))
    match heading:
        case "along":
            found = _axis(figure)
        case "across":
            found = [(column, -row) for row, column in _axis(figure)]
        case "opening":
            found = [_side(figure, figure.box & ~figure.region & ~figure.holes)]
        case "to accent":
            found = [_side(figure, part) for part in _accents(figure)]
        case "outward":
            found = _nearest_edges(figure)
        case _:
            partner = stage.partner(figure)
            found = [unit_step(*figure.gap_to(partner))] if partner else []
    return tuple(dict.fromkeys(step for step in found if step != (0, 0)))


def distance_of(figure: Figure, distance: Distance) -> int:
    """Return the number of cells that a distance means for a figure."""
    return ORDERS[distance](figure) if isinstance(distance, str) else distance


def _axis(figure: Figure) -> list[Vector]:
    if figure.height != figure.width:
        return list(COMPASS["vertical" if figure.height > figure.width else "horizontal"])
    falling, rising = (
        (figure.board.shift(figure.region, step) & figure.region).bit_count()
        for step in (DOWN_RIGHT, DOWN_LEFT)
    )
    return [] if falling == rising else list(COMPASS["falling" if falling > rising else "rising"])


def _side(figure: Figure, part: Region) -> Vector:
    """Return the side of the figure's middle on which a part mostly lies."""
    cells = list(figure.board.locations(part))
    rows = sum(2 * row - figure.center[0] for row, _ in cells)
    columns = sum(2 * column - figure.center[1] for _, column in cells)
    slight = max(abs(rows), abs(columns)) / 2
    return unit_step(rows * (abs(rows) > slight), columns * (abs(columns) > slight))


def _accents(figure: Figure) -> list[Region]:
    if len(figure.colors) == 1:
        return []
    return list(figure.board.components(figure.accent, diagonal=False))


def _nearest_edges(figure: Figure) -> list[Vector]:
    """Return the way to the nearest edge; an edge that a bar runs up to does not count."""
    top, left, bottom, right = figure.bounds
    board = figure.board
    gaps: dict[Vector, int] = {}
    if figure.height < board.height:
        gaps |= {UP: top, DOWN: board.height - 1 - bottom}
    if figure.width < board.width:
        gaps |= {LEFT: left, RIGHT: board.width - 1 - right}
    return [step for step, gap in gaps.items() if gap == min(gaps.values())]
