"""Objects come apart."""

from itertools import product
from typing import Literal, TypeAlias

from dsl.geometry.bitboard import Region, union
from dsl.geometry.box import Box
from dsl.geometry.directions import ORTHOGONALS, scaled, unit_step
from dsl.patterns.support.declaration import pattern
from dsl.patterns.support.figure import Figure, Grouping
from dsl.patterns.support.heading import Heading, directions
from dsl.patterns.support.motion import Leave, moved, settle
from dsl.patterns.support.stage import Choice, Stage, stage_of
from dsl.types import Grid, Vector

__all__ = ["dismantle_objects"]

Fragments: TypeAlias = Literal["cells", "colors", "quarters", "layers", "hit"]


@pattern("Object Dismantles")
def dismantle_objects(
    grid: Grid,
    *,
    of: Choice = "all",
    but: Choice | None = None,
    into: Fragments = "cells",
    direction: Heading = "down",
    target: Choice | None = None,
    steps: int | None = None,
    leave: Leave = "nothing",
    view: Grouping = "single-color-8",
    background: int | None = None,
) -> Grid:
    """Return the grid with objects broken into fragments, which then disperse.

    The fragments are single `cells`, the parts in the object's lesser `colors`, its `quarters`, or
    the cells in line with the nearest target (`hit`). They go `steps` cells, or until they meet
    something, in a direction that for `outward` and `inward` is taken from the object's middle; a
    struck part that keeps the momentum goes `away`. `layers` peels off `steps` outer layers.
    """
    stage = stage_of(grid, of, but, view, background, target)
    board = stage.board
    if into == "layers":
        core = stage.acting
        for _ in range(1 if steps is None else steps):
            core = board.interior(core)
        return board.paint([(stage.acting & ~core, board.background)])
    ways: dict[Figure, Vector] = {}
    for figure in stage.actors:
        for region in filter(None, _fragments(stage, figure, into)):
            fragment = Figure(board, region)
            if (step := _way(stage, figure, fragment, direction)) != (0, 0):
                ways[fragment] = step
    if steps is None:
        return moved(stage, settle(board, ways, board.solid), leave=leave)
    return moved(stage, {part: scaled(step, steps) for part, step in ways.items()}, leave=leave)


def _fragments(stage: Stage, figure: Figure, into: Fragments) -> list[Region]:
    board = stage.board
    if into == "colors":
        lesser = (figure.region & board.plane(color) for color in figure.colors[1:])
        return [part for layer in lesser for part in board.components(layer, diagonal=False)]
    if into == "quarters":
        top, left, bottom, right = figure.bounds
        tall, wide = (figure.height - 1) // 2, (figure.width - 1) // 2
        halves = product(
            {(top, top + tall), (bottom - tall, bottom)},
            {(left, left + wide), (right - wide, right)},
        )
        boxes = (Box(rows[0], columns[0], rows[1], columns[1]) for rows, columns in halves)
        return [figure.region & board.rectangle(box) for box in sorted(boxes)]
    region = figure.region
    if into == "hit":
        striker = stage.partner(figure, "in line")
        paths = (board.sweep(striker.region, step) for step in ORTHOGONALS) if striker else ()
        region &= union(paths)
    return [board.cell(*location) for location in board.locations(region)]


def _way(stage: Stage, whole: Figure, fragment: Figure, direction: Heading) -> Vector:
    if direction in ("outward", "inward"):
        step = unit_step(fragment.center[0] - whole.center[0], fragment.center[1] - whole.center[1])
        return step if direction == "outward" else scaled(step, -1)
    return next(iter(directions(stage, whole, direction)), (0, 0))
