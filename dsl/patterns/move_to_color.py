"""Objects move to where a color is."""

from typing import Literal, TypeAlias

from dsl.geometry.bitboard import union
from dsl.patterns.support.declaration import pattern
from dsl.patterns.support.figure import Figure, Grouping
from dsl.patterns.support.ink import Ink
from dsl.patterns.support.motion import Leave, moved
from dsl.patterns.support.stage import Choice, stage_of
from dsl.types import Grid, Vector

__all__ = ["move_to_color"]

Spot: TypeAlias = Literal["center", "rows", "columns", "top", "bottom", "left", "right"]


@pattern("Object Translation Based on Environment Colors")
def move_to_color(
    grid: Grid,
    *,
    of: Choice = "all",
    but: Choice | None = None,
    target: Choice | None = None,
    place: Spot = "center",
    steps: int | None = None,
    color: Ink | None = None,
    leave: Leave = "nothing",
    view: Grouping = "single-color-8",
    background: int | None = None,
) -> Grid:
    """Return the grid with objects moved to the middle of their environment.

    The environment is all the `target` objects taken together or, without a target, the cells of
    the object's own color in objects that stay. An object is centered on it, brought level with
    its `rows` or `columns`, or set against one of its sides. `steps` limits how far it goes.
    """
    stage = stage_of(grid, of, but, view, background, target)
    board = stage.board
    surroundings = union(other.region for other in stage.targets)
    moves: dict[Figure, Vector] = {}
    for figure in stage.actors:
        home = surroundings & ~figure.region
        if home := home & board.plane(figure.color) if target is None else home:
            rows, columns = _offset(figure, Figure(board, home), place)
            limit = board.height + board.width if steps is None else steps
            moves[figure] = max(-limit, min(rows, limit)), max(-limit, min(columns, limit))
    return moved(stage, moves, color, leave)


def _offset(figure: Figure, home: Figure, place: Spot) -> Vector:
    rows, columns = figure.offset_to(home)
    mine, theirs = figure.bounds, home.bounds
    return {
        "center": (rows, columns),
        "rows": (rows, 0),
        "columns": (0, columns),
        "top": (theirs.top - 1 - mine.bottom, columns),
        "bottom": (theirs.bottom + 1 - mine.top, columns),
        "left": (rows, theirs.left - 1 - mine.right),
        "right": (rows, theirs.right + 1 - mine.left),
    }[place]
