"""Objects fall until something stops them."""

from dsl.patterns.support.declaration import pattern
from dsl.patterns.support.figure import Grouping
from dsl.patterns.support.heading import Heading, directions
from dsl.patterns.support.ink import Ink
from dsl.patterns.support.motion import Leave, moved, settle
from dsl.patterns.support.stage import Choice, stage_of
from dsl.types import Grid

__all__ = ["gravity_fall"]


@pattern("Falling Down (Gravity-Effect)")
def gravity_fall(
    grid: Grid,
    *,
    of: Choice = "all",
    but: Choice | None = None,
    direction: Heading = "down",
    target: Choice | None = None,
    through: bool = False,
    color: Ink | None = None,
    leave: Leave = "nothing",
    view: Grouping = "single-color-8",
    background: int | None = None,
) -> Grid:
    """Return the grid with objects dropped until they rest on another object or the edge.

    Objects keep their shape; with `view="cells"` they fall like sand. Tasks turn gravity every
    way, so any direction will do, `toward` a target included. With `through` they pass the objects
    that stay, and stop only at each other and the edge.
    """
    stage = stage_of(grid, of, but, view, background, target)
    ways = {figure: directions(stage, figure, direction) for figure in stage.actors}
    steps = {figure: found[0] for figure, found in ways.items() if found}
    fixed = 0 if through else stage.board.solid
    return moved(stage, settle(stage.board, steps, fixed), color, leave)
