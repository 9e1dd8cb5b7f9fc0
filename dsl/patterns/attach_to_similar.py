"""Objects join a larger one that is like them."""

from collections.abc import Sequence
from itertools import product
from typing import Literal

from dsl.extensions.orientation import orientations
from dsl.extensions.selection import silhouette
from dsl.geometry.bitboard import union
from dsl.geometry.directions import unit_step
from dsl.geometry.orientations import Turns
from dsl.patterns.support.board import Stroke
from dsl.patterns.support.declaration import pattern
from dsl.patterns.support.figure import Figure, Grouping
from dsl.patterns.support.motion import Leave, moved, settle
from dsl.patterns.support.stage import Choice, Stage, stage_of
from dsl.types import Grid, Vector

__all__ = ["attach_to_similar"]


@pattern("Get Attached to Similar Object")
def attach_to_similar(
    grid: Grid,
    *,
    of: Choice = "all",
    but: Choice | None = None,
    rule: Literal["head on", "overlap", "cavity"] = "head on",
    similar: Literal["same color", "same shape"] = "same color",
    turns: Turns = "none",
    steps: int | None = None,
    through: bool = False,
    strays: Literal["keep", "remove"] = "keep",
    leave: Leave = "nothing",
    view: Grouping = "single-color-8",
    background: int | None = None,
) -> Grid:
    """Return the grid with objects moved onto a larger one of their color, or into a hole they fit.

    `head on` goes straight until contact, or for `steps`, and with `through` passes objects that
    take no part; of equal objects the later goes to the first. `overlap` lays the object's rarest
    color on the matching cells of another object. `cavity` finds a hole or notch of exactly the
    object's shape, in one of its `turns`. Objects that are neither moved nor moved to are `strays`.
    With `leave="trail"` an object grows instead.
    """
    stage = stage_of(grid, of, but, view, background)
    if rule == "cavity":
        return _fit_cavities(stage, turns, strays == "remove", leave)
    board = stage.board
    figures = sorted(stage.figures, key=lambda figure: -figure.size)
    hosts: dict[Figure, Figure] = {}
    for figure in stage.actors:
        earlier = figures[: figures.index(figure)] if figure in figures else figures
        if host := _host(figure, earlier if rule == "head on" else stage.targets, rule, similar):
            hosts[figure] = host
    if rule == "overlap":
        moves = {figure: _overlap(figure, host) for figure, host in hosts.items()}
    else:
        gaps = {figure: figure.gap_to(host) for figure, host in hosts.items()}
        ways = {figure: unit_step(*gap) for figure, gap in gaps.items() if any(gap)}
        fixed = union(host.region for host in hosts.values()) if through else board.solid
        moves = settle(board, ways, fixed, steps)

    joined = union(figure.region for pair in hosts.items() for figure in pair)
    return moved(stage, moves, None, leave, stage.acting & ~joined if strays == "remove" else 0)


def _host(figure: Figure, others: Sequence[Figure], rule: str, similar: str) -> Figure | None:
    """Return the nearest of the largest figures that are like this one."""
    if rule == "overlap":
        alike = [other for other in others if figure.colors[-1] in other.colors]
    elif similar == "same color":
        alike = [other for other in others if figure.color in other.colors]
    else:
        alike = [other for other in others if other.shape == figure.shape]
    largest = max((other.size for other in alike), default=0)
    return figure.nearest(other for other in alike if other.size == largest)


def _overlap(figure: Figure, host: Figure) -> Vector:
    board = figure.board
    socket = Figure(board, host.region & board.plane(figure.colors[-1]))
    return Figure(board, figure.accent).offset_to(socket)


def _fit_cavities(stage: Stage, turns: Turns, remove_strays: bool, leave: Leave) -> Grid:
    board = stage.board
    hollows = [
        part
        for host in stage.targets
        for part in board.components(host.box & board.empty, diagonal=False)
    ]
    sockets = [(silhouette(board.cells(part)), board.bounds(part)[:2]) for part in hollows]
    erased = stage.acting if remove_strays else 0
    strokes: list[Stroke] = []
    for figure in stage.actors:
        for form, socket in product(orientations(board.cells(figure.region), turns), sockets):
            if len(form) == len(socket[0]) and silhouette(form) == socket[0]:
                sockets.remove(socket)
                erased |= figure.region if leave == "nothing" else 0
                strokes += board.stamp(form, socket[1])
                break
    return board.paint([(erased, board.background), *strokes])
