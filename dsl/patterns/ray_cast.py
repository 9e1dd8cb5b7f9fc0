"""Rays leave objects and mark their path."""

from dsl.patterns.support.beams import Beam, Source, Stop, Turn
from dsl.patterns.support.declaration import pattern
from dsl.patterns.support.figure import Grouping
from dsl.patterns.support.heading import Distance, Heading
from dsl.patterns.support.ink import Ink
from dsl.patterns.support.stage import Choice, Link, stage_of
from dsl.types import Grid

__all__ = ["ray_cast"]


@pattern("Ray-Cast / Ray-Trace Pattern")
def ray_cast(
    grid: Grid,
    *,
    of: Choice = "all",
    but: Choice | None = None,
    direction: Heading = "orthogonal",
    target: Choice | None = None,
    link: Link = "nearest",
    source: Source = "whole",
    color: Ink = "own",
    second_color: Ink | None = None,
    crossing_color: int | None = None,
    stop: Stop = "edge",
    length: Distance | None = None,
    turn: Turn = "none",
    take_color: bool = False,
    over: bool = False,
    view: Grouping = "single-color-8",
    background: int | None = None,
) -> Grid:
    """Return the grid with rays drawn from objects, straight or turning at what they hit.

    A ray from the `whole` object is a band as wide as it is, and one from its `center` or `tip` a
    line; the paper's triangle and circle are `scatter_fill` and the rings of `grow_pattern`. Cells
    alternate with `second_color`, and where rays of two colors meet they take `crossing_color`.
    With `take_color` a ray goes on in the color of the last object it met.
    """
    beam = Beam(color, source, stop, length, over, second_color, crossing_color, turn, take_color)
    return beam.cast(stage_of(grid, of, but, view, background, target, link), direction)
