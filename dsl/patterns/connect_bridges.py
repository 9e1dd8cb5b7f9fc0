"""Bridges join objects to each other."""

from itertools import pairwise
from operator import itemgetter
from typing import Literal, TypeAlias

from dsl.geometry.bitboard import Region, union
from dsl.geometry.directions import scaled
from dsl.patterns.support.beams import start_of
from dsl.patterns.support.board import Board, Stroke
from dsl.patterns.support.declaration import pattern
from dsl.patterns.support.figure import Figure, Grouping
from dsl.patterns.support.forms import carved
from dsl.patterns.support.heading import COMPASS
from dsl.patterns.support.ink import Ink, ink_of
from dsl.patterns.support.stage import Choice, Stage, stage_of
from dsl.types import Grid, Vector

__all__ = ["connect_bridges"]

Path: TypeAlias = Literal[
    "orthogonal", "horizontal", "vertical", "diagonal", "all", "row first", "column first", "box"
]
Span: TypeAlias = Literal["whole", "inset", "middle", "halves"]


@pattern("Connecting Bridges")
def connect_bridges(
    grid: Grid,
    *,
    of: Choice = "all",
    but: Choice | None = None,
    target: Choice | None = None,
    path: Path = "orthogonal",
    route_colors: tuple[int, ...] = (),
    span: Span = "whole",
    shape: Literal["band", "triangle", "circle"] = "band",
    width: Literal["overlap", "cavity"] = "overlap",
    color: Ink = "own",
    middle_color: int | None = None,
    blocked: bool = False,
    over: bool = False,
    reach: int | None = None,
    view: Grouping = "single-color-8",
    background: int | None = None,
) -> Grid:
    """Return the grid with bridges drawn between objects that face each other.

    Without a `target`, the objects join those of their own color, or of the next in `route_colors`.
    A straight bridge is as thick as the two objects overlap, or as the `cavity` that it leaves
    from. Its `shape` is that whole band, a `triangle` that narrows toward the far end (between
    peers, down or to the right), or the `circle` within the band. `span` makes it one cell thinner
    on each side (`inset`), keeps only its `middle`, or colors its `halves` after the two ends. It
    passes beneath other objects unless it is `blocked` by them or goes `over` them, and crosses at
    most `reach` cells. The paths that need no alignment go to the nearest partner: round a corner,
    or as the `box` that holds both.
    """
    stage = stage_of(grid, of, but, view, background, target)
    board = stage.board
    bridges: list[tuple[bool, Stroke]] = []
    # Peers bridge each other, and a triangle from either end would make a bow tie.
    one_way = shape == "triangle" and target is None and not route_colors
    for figure in stage.actors:
        if target is None:
            ends = _peers(stage, figure, route_colors)
        else:
            ends = [other for other in stage.targets if other is not figure]
        ink = ink_of(stage, figure, color)
        if path in ("row first", "column first", "box"):
            if partner := figure.nearest(ends):
                bridges.append((False, (_detour(figure, partner, path), ink)))
            continue
        end_cells = union(end.region for end in ends)
        passable = (board.empty if blocked else board.full) & ~end_cells & ~figure.region
        for step in COMPASS[path]:
            if one_way and step < (0, 0):
                continue
            start = start_of(figure, "mouth" if width == "cavity" else "whole", step)
            if bridge := _bridge(board, start, end_cells, step, passable, reach):
                ink = _far_color(board, bridge, step, end_cells) if color == "target" else ink
                strokes = _colored(board, bridge, step, span, ink, middle_color, end_cells)
                if shape != "band":
                    outline = _outline(board, bridge, step, shape)
                    strokes = [(region & outline, own) for region, own in strokes]
                bridges += ((bool(step[0]), stroke) for stroke in strokes)
    bridges.sort(key=itemgetter(0))
    ends_kept = board.full & ~stage.acting
    if target is not None:
        ends_kept &= ~union(end.region for end in stage.targets)
    return board.paint((stroke for _, stroke in bridges), ends_kept if over else board.empty)


def _peers(stage: Stage, figure: Figure, route_colors: tuple[int, ...]) -> list[Figure]:
    """Return the actors of the figure's color or, given a route, of a color that follows it."""
    following = [after for color, after in pairwise(route_colors) if color == figure.color]
    wanted = following if route_colors else [figure.color]
    return [other for other in stage.actors if other.color in wanted]


def _bridge(
    board: Board,
    start: Region,
    end_cells: Region,
    step: Vector,
    passable: Region,
    reach: int | None,
) -> Region:
    """Return the cells between the start and the end cells that lie straight ahead of it."""
    ahead = board.sweep(start, step, passable)
    if reach is not None:
        ahead &= union(board.shift(start, scaled(step, n + 1)) for n in range(reach))
    return board.sweep(end_cells, scaled(step, -1), ahead)


def _outline(board: Board, bridge: Region, step: Vector, shape: str) -> Region:
    """Return the shape carved out of each separate part of a bridge."""
    parts = (carved(board.locations(part), shape, step) for part in board.components(bridge))
    return union(map(board.region, parts))


def _far_color(board: Board, bridge: Region, step: Vector, end_cells: Region) -> int:
    return board.colors(board.shift(bridge, step) & end_cells)[0]


def _colored(
    board: Board,
    bridge: Region,
    step: Vector,
    span: Span,
    ink: int | None,
    middle_color: int | None,
    end_cells: Region,
) -> list[Stroke]:
    """Return the strokes that draw a bridge."""
    if span == "inset":
        across = (step[1], -step[0])
        bridge &= board.shift(bridge, across) & board.shift(bridge, scaled(across, -1))
    if not bridge or (span in ("whole", "inset") and middle_color is None):
        return [(bridge, ink)]
    near, middle = _halve(board, bridge, step)
    if span == "middle":
        return [(middle, ink if middle_color is None else middle_color)]
    far_ink = _far_color(board, bridge, step, end_cells) if span == "halves" else ink
    return [(bridge, far_ink), (near, ink), (middle, middle_color)]


def _halve(board: Board, bridge: Region, step: Vector) -> tuple[Region, Region]:
    """Return the nearer half of a bridge, and its middle cells where its length is odd."""
    near = middle = 0
    while bridge:
        first = bridge & ~board.shift(bridge, step)
        last = bridge & ~board.shift(bridge, scaled(step, -1))
        near, middle, bridge = near | first, middle | first & last, bridge & ~first & ~last
    return near, middle


def _detour(figure: Figure, partner: Figure, path: Path) -> Region:
    board = figure.board
    if path == "box":
        return board.rectangle(board.bounds(figure.region | partner.region))
    first, second = (figure, partner) if path == "row first" else (partner, figure)
    corner = board.cell(first.center[0] // 2, second.center[1] // 2)
    starts = (board.cell(end.center[0] // 2, end.center[1] // 2) for end in (first, second))
    return union(board.rectangle(board.bounds(start | corner)) for start in starts)
