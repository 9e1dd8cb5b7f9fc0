"""Color attaches to an object's boundary, or completes its bounding box."""

from typing import Literal, TypeAlias

from dsl.geometry.bitboard import Region, union
from dsl.patterns.support.declaration import pattern
from dsl.patterns.support.figure import Figure, Grouping
from dsl.patterns.support.heading import Distance, Heading, directions, distance_of
from dsl.patterns.support.ink import Ink, ink_of
from dsl.patterns.support.stage import Choice, Stage, stage_of
from dsl.types import Grid

__all__ = ["boundary_fill"]

Area: TypeAlias = Literal[
    "box", "frame", "outline", "margin", "corners", "interior", "rim", "center"
]


@pattern("Boundary Attachment Fill")
def boundary_fill(
    grid: Grid,
    *,
    of: Choice = "all",
    but: Choice | None = None,
    area: Area = "box",
    side: Heading = "all",
    color: Ink = "own",
    thickness: Distance = 1,
    over: bool = False,
    view: Grouping = "single-color-8",
    background: int | None = None,
) -> Grid:
    """Return the grid with an area in or around each object colored.

    Material that makes a rectangle fills the gaps in the object's `box`, or only in its `frame`.
    Material laid on the object follows its `outline` on the given `side`, surrounds its box as a
    `margin`, or marks the `corners` outside it. The `interior`, `rim` and `center` are parts of the
    object itself and are always painted; elsewhere only background is, unless `over` is set.
    """
    stage = stage_of(grid, of, but, view, background)
    board = stage.board
    strokes = [
        (area_of(stage, figure, area, side, thickness), ink_of(stage, figure, color))
        for figure in stage.actors
    ]
    if area in ("interior", "rim", "center"):
        return board.paint(strokes)
    return board.paint(strokes, board.full & ~stage.acting if over else board.empty)


def area_of(
    stage: Stage, figure: Figure, area: Area, side: Heading = "all", thickness: Distance = 1
) -> Region:
    """Return the cells of one of a figure's areas."""
    board, depth = stage.board, distance_of(figure, thickness)
    match area:
        case "box":
            return figure.box
        case "frame":
            return figure.box & ~board.rectangle(figure.bounds.grown(-depth))
        case "margin":
            return board.rectangle(figure.bounds.grown(depth)) & ~figure.box
        case "center":
            return figure.middle
        case "corners":
            top, left, bottom, right = figure.bounds.grown(depth)
            steps = directions(stage, figure, side)
            return board.region(
                (top if rows < 0 else bottom, left if columns < 0 else right)
                for rows, columns in steps
                if rows and columns
            )
        case "outline":
            steps, layer = directions(stage, figure, side), figure.region
            for _ in range(depth):
                layer |= union(board.shift(layer, step) for step in steps)
            return layer & ~figure.holes
    core = figure.region
    for _ in range(depth):
        core = board.interior(core)
    return core if area == "interior" else figure.region & ~core
