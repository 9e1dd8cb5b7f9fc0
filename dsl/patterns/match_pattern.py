"""A repeating subpattern is found, then completed or erased."""

from itertools import product
from typing import Literal, TypeAlias

from dsl.extensions.orientation import orientations
from dsl.geometry.bitboard import Region, union
from dsl.geometry.orientations import Turns
from dsl.patterns.support.board import Board, Stroke
from dsl.patterns.support.declaration import pattern
from dsl.patterns.support.figure import Figure, Grouping, figures_of
from dsl.patterns.support.ink import Ink, ink_of
from dsl.patterns.support.matching import completions, occurrences, panel_differences
from dsl.patterns.support.stage import Choice, Stage, stage_of
from dsl.types import Grid, Vector

__all__ = ["match_pattern"]

Template: TypeAlias = Literal["object", "shape", "block", "largest block", "panel", "mirror"]
Zone: TypeAlias = Literal["anywhere", "cavities", "outside"]


@pattern("Pattern Matching Fill / Remove")
def match_pattern(
    grid: Grid,
    *,
    of: Choice = "all",
    but: Choice | None = None,
    template: Template = "object",
    operation: Literal["fill", "remove", "move"] = "fill",
    turns: Turns = "none",
    scales: int = 1,
    size: Vector = (2, 2),
    overlap: bool = True,
    cut: bool = True,
    within: Zone = "anywhere",
    on_color: int | None = None,
    color: Ink | None = None,
    view: Grouping = "multicolor-8",
    background: int | None = None,
) -> Grid:
    """Return the grid with every match of a template filled in, or what does not match removed.

    `object`: partial copies of the chosen objects are completed, in any of `turns` and up to
    `scales` times larger; `move` also erases the originals, and `remove` the copies instead.
    `shape`, `block` (of `size`) and `largest block` are sought among the cells of `on_color`, by
    default the background to fill and the chosen objects to remove. `panel`: the panels between
    the chosen lines get what any of them has, or lose what most lack. `mirror`: each object gains
    or loses the cells that spoil its left-right symmetry. The grid's edge may `cut` a copy of an
    object short. `within` keeps the change to the objects' closed `cavities`, or `outside` them.
    """
    stage = stage_of(grid, of, but, view, background)
    board = stage.board
    if not stage.actors and template not in ("block", "largest block"):
        return grid
    ink = ink_of(stage, stage.actors[0] if stage.actors else Figure(board, board.full), color)
    blank = board.background if ink is None else ink
    zone = _zone(board, within)
    if template == "object":
        strokes = list(completions(stage, turns, scales, cut))
        if operation == "remove":
            return board.paint(
                [(union(region for region, _ in strokes), blank)], board.solid & zone
            )
        erased = stage.acting if operation == "move" else 0
        inked = [(region, own if ink is None else ink) for region, own in strokes]
        return board.paint([(erased, board.background), *inked], board.empty & zone | erased)
    if template in ("panel", "mirror"):
        added, odd = panel_differences(stage) if template == "panel" else _mirror_differences(stage)
        if operation == "remove":
            return board.paint([(odd, blank)], zone)
        inked = [(region, own if ink is None else ink) for region, own in added]
        return board.paint(inked, board.empty & zone)
    default = stage.acting if operation == "remove" else board.empty
    field = zone & (default if on_color is None else board.plane(on_color))
    if template == "largest block":
        found = union(map(board.rectangle, board.largest_boxes(field, size)[:1]))
    elif template == "block":
        block = list(product(range(size[0]), range(size[1])))
        found = occurrences(board, field, block, overlap or operation == "remove")
    else:
        forms = (
            f for actor in stage.actors for f in orientations(board.cells(actor.region), turns)
        )
        shapes = {tuple(sorted(at for _, at in form)) for form in forms}
        found = union(occurrences(board, field, shape, overlap) for shape in shapes)
        ink = stage.actors[0].color if ink is None else ink
    return board.paint([(field & ~found, blank) if operation == "remove" else (found, ink)])


def _zone(board: Board, within: Zone) -> Region:
    if within == "anywhere":
        return board.full
    cavities = union(figure.holes for figure in figures_of(board))
    return cavities if within == "cavities" else board.full & ~cavities


def _mirror_differences(stage: Stage) -> tuple[list[Stroke], Region]:
    board = stage.board
    images = [
        stroke
        for figure in stage.actors
        for stroke in board.stamp(
            (color, (row, figure.center[1] - column))
            for color, (row, column) in board.cells(figure.region)
        )
    ]
    return images, stage.acting & ~union(region for region, _ in images)
