"""Collision-aware translation of objects, and painting them where they stop."""

from collections.abc import Mapping
from typing import Literal, TypeAlias

from dsl.geometry.bitboard import Region, union
from dsl.geometry.directions import scaled, unit_step
from dsl.patterns.support.board import Board, Stroke
from dsl.patterns.support.figure import Figure
from dsl.patterns.support.ink import Ink, ink_of
from dsl.patterns.support.stage import Stage
from dsl.types import Grid, Vector

Moves: TypeAlias = Mapping[Figure, Vector]

Leave: TypeAlias = Literal["nothing", "copy", "trail"]
"""What a moved object leaves behind."""


def free_steps(board: Board, region: Region, step: Vector, obstacles: Region) -> int:
    """Return how many steps a region can take before it meets an obstacle or the edge."""
    size, steps = region.bit_count(), 0
    while (region := board.shift(region, step) & ~obstacles).bit_count() == size:
        steps += 1
    return steps


def settle(
    board: Board, steps: Moves, fixed: Region, limit: int | None = None
) -> dict[Figure, Vector]:
    """Return each figure's offset once all have slid as far as they can, or `limit` cells."""

    def lead(figure: Figure) -> int:
        return -(figure.center[0] * steps[figure][0] + figure.center[1] * steps[figure][1])

    taken = dict.fromkeys(sorted(steps, key=lead), 0)
    occupied, moving = fixed | union(figure.region for figure in steps), True
    while moving:
        moving = False
        for figure, done in taken.items():
            region = board.shift(figure.region, scaled(steps[figure], done))
            more = free_steps(board, region, steps[figure], occupied & ~region)
            if more := more if limit is None else min(more, max(limit - done, 0)):
                taken[figure], moving = done + more, True
                occupied = occupied & ~region | board.shift(region, scaled(steps[figure], more))
    return {figure: scaled(steps[figure], done) for figure, done in taken.items()}


def moved(
    stage: Stage,
    moves: Moves,
    color: Ink | None = None,
    leave: Leave = "nothing",
    erased: Region = 0,
) -> Grid:
    """Return the grid with the figures moved, and recolored if there is a color."""
    board = stage.board
    if leave == "nothing":
        erased |= union(figure.region for figure in moves)
    strokes: list[Stroke] = [(erased, board.background)]
    for figure, (rows, columns) in moves.items():
        ink = ink_of(stage, figure, color)
        span, (down, right) = max(abs(rows), abs(columns)), unit_step(rows, columns)
        for done in range(span + 1) if leave == "trail" else (span,):
            offset = down * min(done, abs(rows)), right * min(done, abs(columns))
            if ink is None:
                strokes += board.copy(figure.region, offset)
            else:
                strokes.append((board.shift(figure.region, offset), ink))
    return board.paint(strokes)
