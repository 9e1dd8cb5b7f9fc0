"""Ray casting from objects, which the fill and ray patterns share."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import count, cycle
from typing import Literal, TypeAlias

from dsl.geometry.bitboard import Region, union
from dsl.geometry.directions import DOWN, DOWN_LEFT, DOWN_RIGHT, RIGHT, furthest, scaled
from dsl.patterns.support.board import Board, Stroke
from dsl.patterns.support.figure import Figure
from dsl.patterns.support.heading import Distance, Heading, directions, distance_of
from dsl.patterns.support.ink import Ink, ink_of
from dsl.patterns.support.stage import Stage
from dsl.types import Grid, Vector

Source: TypeAlias = Literal["whole", "center", "tip", "back", "accent", "gap", "mouth"]
"""Where a beam starts: at every cell of the object, at its middle, at its foremost or hindmost
cells, at its rarest color, at the empty cells within its bounds, or at those on the side it
leaves from."""

Stop: TypeAlias = int | Literal["edge", "object"]
"""What ends a beam: a color, the edge of the grid alone, or any object."""

Turn: TypeAlias = Literal["none", "bounce", "zigzag", "left", "right", "sidestep"]
"""What a beam does at an obstacle. `zigzag` also bounces off the grid's two longer sides."""


_AXES = (RIGHT, DOWN, DOWN_RIGHT, DOWN_LEFT)
"""The lines along which beams run, in painting order."""
_AXIS_OF = {step: axis for axis in _AXES for step in (axis, scaled(axis, -1))}


def start_of(figure: Figure, source: Source, step: Vector) -> Region:
    """Return the cells from which a figure's beam sets out in one direction."""
    match source:
        case "whole":
            return figure.region
        case "center":
            return figure.middle
        case "accent":
            return figure.accent
        case "gap":
            return figure.box & figure.board.empty
        case "mouth":
            side = figure.box & ~figure.board.shift(figure.box, scaled(step, -1))
            return side & figure.board.empty
        case "back":
            return _tip(figure, scaled(step, -1))
    return _tip(figure, step)


@lru_cache(maxsize=1024)
def _tip(figure: Figure, step: Vector) -> Region:
    if figure.size == 1:
        return figure.region
    front = figure.region & ~figure.board.shift(figure.region, scaled(step, -1))
    return figure.board.region(furthest(figure.board.locations(front), step))


def obstacles_of(board: Board, stop: Stop) -> Region:
    """Return the cells that a beam cannot enter."""
    if isinstance(stop, int):
        return board.plane(stop)
    return board.solid if stop == "object" else 0


@dataclass(frozen=True)
class Beam:
    """How beams look and behave. `ray_cast` explains each field."""

    color: Ink = "own"
    source: Source = "whole"
    stop: Stop = "edge"
    length: Distance | None = None
    over: bool = False
    second_color: Ink | None = None
    crossing_color: int | None = None
    turn: Turn = "none"
    take_color: bool = False

    def cast(self, stage: Stage, heading: Heading) -> Grid:
        """Return the grid with every actor's beams drawn; vertical ones cover horizontal ones."""
        board = stage.board
        axes: dict[Vector, list[Stroke]] = {axis: [] for axis in _AXES}
        stop = "object" if self.turn != "none" and self.stop == "edge" else self.stop
        clear = board.full & ~obstacles_of(board, stop)
        for figure in stage.actors:
            if steps := directions(stage, figure, heading):
                color, passable = ink_of(stage, figure, self.color), clear | figure.region
                for step in steps:
                    axes[_AXIS_OF[step]] += self._strokes(stage, figure, step, color, passable)
        strokes = [stroke for axis in axes.values() for stroke in axis]
        if self.crossing_color is not None:
            strokes.append((_crossings(strokes), self.crossing_color))
        return board.paint(strokes, board.full & ~stage.acting if self.over else board.empty)

    def _strokes(
        self, stage: Stage, figure: Figure, step: Vector, color: int | None, passable: Region
    ) -> list[Stroke]:
        board = stage.board
        start = start_of(figure, self.source, step)
        limit = None if self.length is None else distance_of(figure, self.length)
        if self.turn != "none" or self.take_color:
            starts = board.locations(start & ~board.shift(start, scaled(step, -1)))
            walks = (self._walk(board, at, step, passable, color, limit) for at in starts)
            return [stroke for walk in walks for stroke in walk]
        if limit is None and self.second_color is None:
            return [(start | board.sweep(start, step, passable), color)]
        second = color if self.second_color is None else ink_of(stage, figure, self.second_color)
        front, strokes = start & ~board.shift(start, scaled(step, -1)), [(start, color)]
        for _, ink in zip(count() if limit is None else range(limit), cycle((second, color))):
            if not (front := board.shift(front, step) & passable):
                break
            strokes.append((front, ink))
        return strokes

    def _walk(
        self,
        board: Board,
        at: Vector,
        step: Vector,
        passable: Region,
        color: int | None,
        limit: int | None,
    ) -> Iterator[Stroke]:
        """Yield the cells of one ray that may turn or change color on its way."""
        seen: set[tuple[Vector, Vector]] = set()
        while (at, step) not in seen and (limit is None or len(seen) < limit):
            seen.add((at, step))
            ahead = (at[0] + step[0], at[1] + step[1])
            cell = board.cell(*ahead)
            if self.take_color and cell & board.solid:
                color = board.grid[ahead[0]][ahead[1]]
            if not cell & passable:
                move = self._deflected(board, at, step, passable)
                step = step if self.turn == "sidestep" else move
                ahead = (at[0] + move[0], at[1] + move[1])
                if not (cell := board.cell(*ahead)) & passable:
                    return
            at = ahead
            yield cell, color

    def _deflected(self, board: Board, at: Vector, step: Vector, passable: Region) -> Vector:
        """Return the step that a blocked ray takes instead; the same one if it ends here."""
        (row, column), (down, right) = at, step
        if self.turn in ("left", "right"):
            return (-right, down) if self.turn == "left" else (right, -down)
        if not board.cell(row + down, column + right):
            upright = board.height >= board.width
            zigzag = (down, -right) if upright else (-down, right)
            return zigzag if self.turn == "zigzag" else step
        if self.turn == "sidestep":
            return right, -down
        if self.turn == "none":
            return step
        floor = not board.cell(row + down, column) & passable
        wall = not board.cell(row, column + right) & passable
        return (-down if floor or not wall else down), (-right if wall or not floor else right)


def _crossings(strokes: list[Stroke]) -> Region:
    """Return the cells that are drawn in more than one color."""
    colors = {color for _, color in strokes}
    once = twice = 0
    for color in colors:
        drawn = union(region for region, ink in strokes if ink == color)
        twice |= once & drawn
        once |= drawn
    return twice
