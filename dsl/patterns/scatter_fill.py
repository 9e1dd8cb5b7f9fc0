"""A widening cone of color, with staircase edges."""

from functools import lru_cache
from itertools import count

from dsl.geometry.bitboard import Region
from dsl.geometry.directions import scaled
from dsl.patterns.support.beams import Source, Stop, obstacles_of, start_of
from dsl.patterns.support.board import Board, PatternError, Stroke
from dsl.patterns.support.declaration import pattern
from dsl.patterns.support.figure import Grouping
from dsl.patterns.support.heading import Heading, directions
from dsl.patterns.support.ink import Ink, ink_of
from dsl.patterns.support.stage import Choice, stage_of
from dsl.types import Grid, Vector

__all__ = ["scatter_fill"]


@pattern("Scattering Pattern")
def scatter_fill(
    grid: Grid,
    *,
    of: Choice = "all",
    but: Choice | None = None,
    direction: Heading = "down",
    target: Choice | None = None,
    source: Source = "tip",
    color: Ink = "own",
    second_color: Ink | None = None,
    stair: Vector = (1, 1),
    stop: Stop = "edge",
    take_color: bool = False,
    border_color: Ink | None = None,
    thickness: int = 1,
    view: Grouping = "single-color-8",
    background: int | None = None,
) -> Grid:
    """Return the grid with a triangle of color spreading from each object.

    The cone widens by `stair[1]` cells on each side for every `stair[0]` cells it advances; a
    diagonal one fills a quadrant, and `direction="orthogonal"` radiates. `second_color` stripes it
    lengthwise, `border_color` draws its two edges, and with `take_color` whatever it meets
    colors the cells behind.
    """
    if min(stair) < 1:
        raise PatternError(f"a stair needs a height and a width of at least 1: not {stair}")
    stage = stage_of(grid, of, but, view, background, target)
    board = stage.board
    strokes: list[Stroke] = []
    for figure in stage.actors:
        passable = board.full & ~obstacles_of(board, stop) | figure.region
        for step in directions(stage, figure, direction):
            start = start_of(figure, source, step)
            cone = _cone(board, start, step, stair, passable)
            strokes.append((cone, ink_of(stage, figure, color)))
            if second_color is not None:
                stripes = _stripes(board, step)
                stripes ^= board.full if start & -start & stripes else 0
                strokes.append((cone & stripes, ink_of(stage, figure, second_color)))
            if border_color is not None:
                core = _cone(board, board.shift(start, scaled(step, thickness)), step, stair, cone)
                strokes.append((cone & ~core, ink_of(stage, figure, border_color)))
            if take_color:
                met = board.copy(cone & board.solid & ~figure.region)
                strokes += ((board.sweep(cells, step, cone), ink) for cells, ink in met)
    return board.paint(strokes, board.empty)


def _cone(board: Board, start: Region, step: Vector, stair: Vector, passable: Region) -> Region:
    if all(step):
        edge = start | board.sweep(start, (step[0], 0), passable)
        return edge | board.sweep(edge, (0, step[1]), passable)
    cone = front = start
    for advance in count(1):
        if not (front := board.shift(front, step) & passable):
            break
        for _ in range(0 if advance % stair[0] else stair[1]):
            sideways = board.shift(front, step[::-1]) | board.shift(front, scaled(step[::-1], -1))
            front |= sideways & passable
        cone |= front
    return cone


@lru_cache(maxsize=32)
def _stripes(board: Board, step: Vector) -> Region:
    """Return every other line parallel to the step."""
    cells = board.locations(board.full)
    return board.region((r, c) for r, c in cells if (r * step[1] - c * step[0]) % 2)
