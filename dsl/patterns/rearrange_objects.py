"""Objects change places so that they stand in order."""

from typing import Literal

from dsl.geometry.bitboard import union
from dsl.patterns.support.board import Stroke
from dsl.patterns.support.declaration import pattern
from dsl.patterns.support.figure import Grouping
from dsl.patterns.support.kinds import ORDERS, Order
from dsl.patterns.support.stage import Choice, stage_of
from dsl.types import Grid

__all__ = ["rearrange_objects"]


@pattern("Rearrange the Objects in the Output in a Particular Sequence/Pattern")
def rearrange_objects(
    grid: Grid,
    *,
    of: Choice = "all",
    but: Choice | None = None,
    order: Order = "height",
    descending: bool = False,
    along: Literal["row", "column"] = "row",
    pack: Literal["in place", "start", "end"] = "in place",
    align: Literal["keep", "start", "end"] = "keep",
    spacing: int = 0,
    colors: Literal["own", "in place"] = "own",
    target: Choice | None = None,
    view: Grouping = "single-color-8",
    background: int | None = None,
) -> Grid:
    """Return the grid with objects sorted from left to right, or from top to bottom.

    They take each other's places, or are packed `spacing` apart against the start or end of a
    region: the bounds of the `target`, or else the grid. `align` pushes them to one side of that
    region too. With `colors="in place"` each takes the color of the object whose turn it took.
    """
    stage = stage_of(grid, of, but, view, background, target)
    board, axis = stage.board, int(along == "row")
    region = union(figure.region for figure in stage.targets) if target is not None else 0
    frame = board.bounds(region or board.full)
    places = sorted(stage.actors, key=lambda figure: figure.bounds[axis])
    figures = sorted(places, key=ORDERS[order], reverse=descending)
    lengths = [(figure.height, figure.width)[axis] + spacing for figure in figures]
    cursor = frame[axis] if pack == "start" else frame[axis + 2] + 1 + spacing - sum(lengths)
    strokes: list[Stroke] = [(stage.acting, board.background)]
    for figure, place, length in zip(figures, places, lengths, strict=True):
        forward = (place.bounds[axis] if pack == "in place" else cursor) - figure.bounds[axis]
        side = 1 - axis if align == "start" else 3 - axis
        sideways = 0 if align == "keep" else frame[side] - figure.bounds[side]
        offset = (sideways, forward) if axis else (forward, sideways)
        cursor += length
        if colors == "own":
            strokes += board.copy(figure.region, offset)
        else:
            strokes.append((board.shift(figure.region, offset), place.color))
    return board.paint(strokes)
