"""Colors take turns across an area."""

from typing import Literal, TypeAlias

from dsl.geometry.bitboard import Region
from dsl.patterns.support.board import PatternError, Stroke
from dsl.patterns.support.declaration import pattern
from dsl.patterns.support.figure import Figure, Grouping
from dsl.patterns.support.ink import Ink, ink_of
from dsl.patterns.support.stage import Choice, stage_of
from dsl.types import Grid

__all__ = ["alternate_fill"]

Rhythm: TypeAlias = Literal["checkerboard", "rows", "columns", "rings"]


@pattern("Alternating Pattern Filling")
def alternate_fill(
    grid: Grid,
    *,
    of: Choice = "all",
    but: Choice | None = None,
    colors: tuple[Ink, ...] = ("own", "background"),
    rhythm: Rhythm = "checkerboard",
    area: Literal["object", "interior", "box", "gaps"] = "object",
    spacing: int = 0,
    from_end: bool = False,
    view: Grouping = "single-color-8",
    background: int | None = None,
) -> Grid:
    """Return the grid with an area of each object filled with colors in turn.

    `colors` may repeat one, as in A, A, B, and `spacing` leaves that many cells untouched after
    each. The count starts at the area's top left, or with `from_end` at its bottom right; `rings`
    count from the outside in. `gaps` is the background within the object's bounds.
    """
    if not colors or spacing < 0:
        raise PatternError("alternate_fill needs at least one color and a spacing of 0 or more")
    stage = stage_of(grid, of, but, view, background)
    board = stage.board
    strokes: list[Stroke] = []
    for figure in stage.actors:
        inks = [ink_of(stage, figure, color) for color in colors]
        for beat, region in beats(figure, rhythm, area, from_end).items():
            turn, rest = divmod(beat, spacing + 1)
            strokes.append((region, None if rest else inks[turn % len(inks)]))
    return board.paint(strokes)


def beats(figure: Figure, rhythm: Rhythm, area: str, from_end: bool) -> dict[int, Region]:
    """Return the cells of a figure's area by their place in the rhythm."""
    board = figure.board
    region = {
        "object": figure.region,
        "interior": board.interior(figure.region),
        "box": figure.box,
        "gaps": figure.box & board.empty,
    }[area]
    if not region:
        return {}
    top, left, bottom, right = board.bounds(region)
    found: dict[int, Region] = {}
    for row, column in board.locations(region):
        down, across = (bottom - row, right - column) if from_end else (row - top, column - left)
        if rhythm == "rings":
            beat = min(row - top, column - left, bottom - row, right - column)
        else:
            beat = down * (rhythm != "columns") + across * (rhythm != "rows")
        found[beat] = found.get(beat, 0) | board.cell(row, column)
    return found
