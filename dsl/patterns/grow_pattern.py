"""A pattern grows from seed objects."""

from collections.abc import Iterator
from itertools import count
from typing import Literal, TypeAlias

from dsl.geometry.bitboard import Region
from dsl.geometry.directions import scaled
from dsl.patterns.support.beams import Stop, obstacles_of
from dsl.patterns.support.board import Stroke
from dsl.patterns.support.declaration import pattern
from dsl.patterns.support.figure import Figure, Grouping
from dsl.patterns.support.heading import Heading, directions
from dsl.patterns.support.ink import Ink, ink_of
from dsl.patterns.support.stage import Choice, Link, Stage, stage_of
from dsl.types import Grid, Vector

__all__ = ["grow_pattern"]

Layout: TypeAlias = Literal["copies", "rings", "diamonds", "flood", "period", "sequence"]


@pattern("Creating Patterns based on starting Objects")
def grow_pattern(
    grid: Grid,
    *,
    of: Choice = "all",
    but: Choice | None = None,
    layout: Layout = "copies",
    direction: Heading = "orthogonal",
    target: Choice | None = None,
    link: Link = "nearest",
    spacing: int | None = 0,
    repeat: int | None = None,
    color: Ink | None = None,
    stop: Stop = "edge",
    view: Grouping = "single-color-8",
    background: int | None = None,
) -> Grid:
    """Return the grid with seed objects repeated in a line, circled by rings, or flooded outward.

    Each copy or ring lies `spacing` cells from the last; `None` takes the spacing from the nearest
    target. Copies that go `toward` follow every target that lies where the first copy would, and
    can take its color. Growth ends after `repeat` times, at `stop`, or at the edge; a `flood`
    fills all the background that it can reach. `period` goes on with the repeat that the seed
    already shows, and `sequence` does so for each of its lines by itself.
    """
    stage = stage_of(grid, of, but, view, background, target, link)
    board = stage.board
    obstacles = obstacles_of(board, stop)
    limit = board.height + board.width if repeat is None else repeat
    strokes: list[Stroke] = []
    for seed in stage.actors:
        ink = ink_of(stage, seed, color)
        if layout == "copies":
            for stride, guide in _strides(stage, seed, direction, spacing):
                ink = guide.color if guide and color == "target" else ink
                strokes += _copies(seed, stride, limit, ink, obstacles & ~seed.region)
            continue
        if layout in ("period", "sequence"):
            for step in directions(stage, seed, direction):
                for part in _lines(seed, step) if layout == "sequence" else [seed]:
                    strokes += _copies(part, _period(part, step), limit, ink, 0)
            continue
        if layout == "flood":
            grown = board.flood(seed.region, board.empty | seed.region)
        else:
            grown = _rings(seed, layout, _pitch(stage, seed, spacing), limit, obstacles)
        strokes.append((grown, seed.color if ink is None else ink))
    return board.paint(strokes, board.empty)


def _strides(
    stage: Stage, seed: Figure, direction: Heading, spacing: int | None
) -> Iterator[tuple[Vector, Figure | None]]:
    """Yield each offset from one copy to the next, with the target that asks for it, if any."""
    if spacing is None:
        if guide := stage.partner(seed):
            rows, columns = seed.offset_to(guide)
            if direction in ("toward", "away"):
                yield scaled((rows, columns), 1 if direction == "toward" else -1), guide
            else:
                pitch = max(abs(rows), abs(columns))
                yield from ((scaled(s, pitch), None) for s in directions(stage, seed, direction))
        return
    for rows, columns in directions(stage, seed, "all" if direction == "toward" else direction):
        stride = rows * (seed.height + spacing), columns * (seed.width + spacing)
        if direction != "toward":
            yield stride, None
            continue
        first = stage.board.shift(seed.region, stride)
        if guide := next((other for other in stage.targets if other.region & first), None):
            yield stride, guide


def _copies(
    seed: Figure, stride: Vector, limit: int, ink: int | None, obstacles: Region
) -> Iterator[Stroke]:
    for number in range(1, limit + 1):
        offset = scaled(stride, number)
        region = seed.board.shift(seed.region, offset)
        if not region or region & obstacles:
            return
        yield from seed.board.copy(seed.region, offset) if ink is None else [(region, ink)]


def _lines(seed: Figure, step: Vector) -> Iterator[Figure]:
    """Yield the seed's cells on each line along the step, where there are several."""
    board, rest = seed.board, seed.region
    while rest:
        first = rest & -rest
        line = rest & (first | board.sweep(first, step) | board.sweep(first, scaled(step, -1)))
        rest ^= line
        if line != first:
            yield Figure(board, line)


def _period(seed: Figure, step: Vector) -> Vector:
    """Return the shortest shift along the step that agrees with the seed within its own bounds."""
    board, layers = seed.board, list(seed.board.copy(seed.region))
    for distance in count(1):
        offset = scaled(step, distance)
        shared = seed.box & board.shift(seed.box, offset)
        if not any((board.shift(cells, offset) ^ cells) & shared for cells, _ in layers):
            break
    return offset


def _pitch(stage: Stage, seed: Figure, spacing: int | None) -> int:
    if spacing is not None:
        return max(spacing + 1, 1)
    guide = stage.partner(seed)
    return max(1, *map(abs, seed.gap_to(guide))) if guide else 1


def _rings(seed: Figure, layout: Layout, pitch: int, limit: int, obstacles: Region) -> Region:
    board, reached, rings = seed.board, seed.region, 0
    for distance in range(1, limit * pitch + 1):
        ring = board.grow(reached, diagonal=layout == "rings") & ~reached & ~obstacles
        if not ring:
            break
        reached |= ring
        rings |= 0 if distance % pitch else ring
    return rings
