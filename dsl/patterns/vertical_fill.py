"""Objects extend along their columns."""

from typing import Literal

from dsl.patterns.support.beams import Beam, Source, Stop
from dsl.patterns.support.declaration import pattern
from dsl.patterns.support.figure import Grouping
from dsl.patterns.support.heading import Distance
from dsl.patterns.support.ink import Ink
from dsl.patterns.support.stage import Choice, stage_of
from dsl.types import Grid

__all__ = ["vertical_fill"]


@pattern("Vertical Fill")
def vertical_fill(
    grid: Grid,
    *,
    of: Choice = "all",
    but: Choice | None = None,
    side: Literal["both", "up", "down"] = "both",
    color: Ink = "own",
    stop: Stop = "edge",
    length: Distance | None = None,
    source: Source = "whole",
    over: bool = False,
    view: Grouping = "single-color-8",
    background: int | None = None,
) -> Grid:
    """Return the grid with objects extended upward, downward or both.

    The options are those of `horizontal_fill`.
    """
    beam = Beam(color, source, stop, length, over)
    return beam.cast(
        stage_of(grid, of, but, view, background), "vertical" if side == "both" else side
    )
