"""Objects extend along their rows."""

from typing import Literal

from dsl.patterns.support.beams import Beam, Source, Stop
from dsl.patterns.support.declaration import pattern
from dsl.patterns.support.figure import Grouping
from dsl.patterns.support.heading import Distance
from dsl.patterns.support.ink import Ink
from dsl.patterns.support.stage import Choice, stage_of
from dsl.types import Grid

__all__ = ["horizontal_fill"]


@pattern("Horizontal Fill")
def horizontal_fill(
    grid: Grid,
    *,
    of: Choice = "all",
    but: Choice | None = None,
    side: Literal["both", "left", "right"] = "both",
    color: Ink = "own",
    stop: Stop = "edge",
    length: Distance | None = None,
    source: Source = "whole",
    over: bool = False,
    view: Grouping = "single-color-8",
    background: int | None = None,
) -> Grid:
    """Return the grid with objects extended to the left, the right or both.

    The fill passes beneath other objects unless `stop` ends it there or `over` lets it cover them.
    The paper's sequence is read as `length`: the object's own width or height. With
    `source="gap"` it is the object's cavity that extends.
    """
    beam = Beam(color, source, stop, length, over)
    return beam.cast(
        stage_of(grid, of, but, view, background), "horizontal" if side == "both" else side
    )
