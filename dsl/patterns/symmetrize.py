"""Objects are reflected or turned about an axis or a point."""

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import product
from typing import Literal, TypeAlias

from dsl.geometry.bitboard import union
from dsl.geometry.orientations import (
    FALLING,
    HALF_TURN,
    LEFT_RIGHT,
    QUARTER_TURNS,
    RISING,
    TURNS,
    UP_DOWN,
    Matrix,
    turned,
)
from dsl.patterns.support.board import Stroke
from dsl.patterns.support.declaration import pattern
from dsl.patterns.support.figure import Figure, Grouping
from dsl.patterns.support.heading import Heading, directions
from dsl.patterns.support.ink import Ink, ink_of
from dsl.patterns.support.stage import Choice, Link, Stage, stage_of
from dsl.types import Grid, Vector

__all__ = ["symmetrize"]

Symmetry: TypeAlias = Literal[
    "left-right",
    "up-down",
    "both",
    "facing",
    "falling",
    "rising",
    "half turn",
    "quarter turn",
    "full",
]
About: TypeAlias = Literal["grid", "self", "fit", "target", "side"]

GROUPS: Mapping[Symmetry, tuple[Matrix, ...]] = {
    "left-right": (LEFT_RIGHT,),
    "up-down": (UP_DOWN,),
    "both": (HALF_TURN, UP_DOWN, LEFT_RIGHT),
    "falling": (FALLING,),
    "rising": (RISING,),
    "half turn": (HALF_TURN,),
    "quarter turn": (HALF_TURN, *QUARTER_TURNS),
    "full": TURNS["any"][:0:-1],
}


@pattern("Symmetry-Based Pattern")
def symmetrize(
    grid: Grid,
    *,
    of: Choice = "all",
    but: Choice | None = None,
    symmetry: Symmetry = "left-right",
    about: About = "grid",
    target: Choice | None = None,
    link: Link = "nearest",
    direction: Heading = "toward",
    mode: Literal["add", "flip", "duplicate"] = "add",
    color: Ink | None = None,
    over: bool = False,
    view: Grouping = "multicolor-8",
    background: int | None = None,
) -> Grid:
    """Return the grid with the mirror images or rotations of objects drawn in.

    The axis or center is the middle of the `grid`, of the object's own bounds (`self`) or of the
    nearest `target`; the point about which the object is already most symmetric (`fit`); or the
    object's `side` in a `direction`. `facing` mirrors whichever way that direction points. `flip`
    erases the original, and `duplicate` puts an unturned copy where the image would be.
    """
    stage = stage_of(grid, of, but, view, background, target, link)
    board = stage.board
    strokes: list[Stroke] = []
    erased = 0
    for figure in stage.actors:
        ink = ink_of(stage, figure, color)
        for matrices, center in _axes(stage, figure, symmetry, about, direction):
            erased |= figure.region if mode == "flip" else 0
            for matrix in matrices:
                image = _image(figure, matrix, center)
                if mode == "duplicate" and (covered := union(region for region, _ in image)):
                    image = list(
                        board.copy(figure.region, figure.offset_to(Figure(board, covered)))
                    )
                strokes += ((region, own if ink is None else ink) for region, own in image)
    writable = board.full & ~stage.acting if over else board.empty
    return board.paint([(erased, board.background), *strokes], writable | erased)


def _axes(
    stage: Stage, figure: Figure, symmetry: Symmetry, about: About, direction: Heading
) -> Iterator[tuple[tuple[Matrix, ...], Vector]]:
    """Yield the transformations to apply, each group with its center in doubled coordinates."""
    board = stage.board
    aimed = symmetry == "facing" or about == "side"
    for rows, columns in directions(stage, figure, direction) if aimed else [(0, 0)]:
        facing = HALF_TURN if rows and columns else UP_DOWN if rows else LEFT_RIGHT
        matrices = GROUPS.get(symmetry, (facing,))
        match about:
            case "grid":
                yield matrices, (board.height - 1, board.width - 1)
            case "self":
                yield matrices, figure.center
            case "fit":
                yield matrices, _best_center(figure, matrices)
            case "side":
                row, column = figure.center
                yield matrices, (row + rows * figure.height, column + columns * figure.width)
            case "target" if partner := stage.partner(figure):
                yield matrices, partner.center


def _offset(matrix: Matrix, center: Vector) -> Vector | None:
    """Return the shift that follows the matrix to keep a center still, if it is whole."""
    row, column = turned(matrix, *center)
    rows, columns = center[0] - row, center[1] - column
    return None if rows % 2 or columns % 2 else (rows // 2, columns // 2)


@lru_cache(maxsize=1024)
def _image(figure: Figure, matrix: Matrix, center: Vector) -> list[Stroke]:
    if (offset := _offset(matrix, center)) is None:
        return []
    board, (a, b, c, d) = figure.board, matrix
    cells = [
        (board.grid[row][column], (a * row + b * column, c * row + d * column))
        for row, column in board.locations(figure.region)
    ]
    return board.stamp(cells, offset)


@lru_cache(maxsize=256)
def _best_center(figure: Figure, matrices: tuple[Matrix, ...]) -> Vector:
    """Return the center within the figure's bounds about which most cells already match."""
    board, (top, left, bottom, right) = figure.board, figure.bounds
    cells = board.cells(figure.region)
    layers = [[location for own, location in cells if own == color] for color in figure.colors]
    centers = list(product(range(2 * top, 2 * bottom + 1), range(2 * left, 2 * right + 1)))
    matches = dict.fromkeys(centers, 0)
    for matrix in matrices:
        shifts: Counter[Vector | None] = Counter()
        for places in layers:
            images = [turned(matrix, *location) for location in places]
            shifts.update([(r - y, c - x) for r, c in places for y, x in images])
        for center in centers:
            matches[center] += shifts.get(_offset(matrix, center), 0)

    def merit(center: Vector) -> tuple[int, int]:
        distance = abs(center[0] - figure.center[0]) + abs(center[1] - figure.center[1])
        return matches[center], -distance

    return max(centers, key=merit)
