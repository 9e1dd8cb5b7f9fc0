"""Color spreads from corners along diagonals."""

from typing import Literal, TypeAlias

from dsl.patterns.support.beams import Beam, Source, Stop
from dsl.patterns.support.declaration import pattern
from dsl.patterns.support.figure import Grouping
from dsl.patterns.support.ink import Ink
from dsl.patterns.support.stage import Choice, stage_of
from dsl.types import Grid

__all__ = ["diagonal_fill"]

Diagonal: TypeAlias = Literal[
    "diagonal",
    "rising",
    "falling",
    "up-left",
    "up-right",
    "down-left",
    "down-right",
    "opening",
    "tip",
]


@pattern("Diagonal Fill")
def diagonal_fill(
    grid: Grid,
    *,
    of: Choice = "all",
    but: Choice | None = None,
    direction: Diagonal = "diagonal",
    color: Ink = "own",
    stop: Stop = "edge",
    source: Source = "tip",
    bounce: bool = False,
    take_color: bool = False,
    view: Grouping = "single-color-8",
    background: int | None = None,
) -> Grid:
    """Return the grid with diagonals drawn from the corners of objects.

    An L shape points with its `tip` and away from its `opening`. A complementary color is read as
    `color="other"`, and a change on bouncing as taking the color of the object hit (`take_color`).
    """
    beam = Beam(color, source, stop, turn="bounce" if bounce else "none", take_color=take_color)
    return beam.cast(stage_of(grid, of, but, view, background), direction)
