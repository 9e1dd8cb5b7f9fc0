"""The hollows of objects are filled."""

from collections import Counter
from itertools import accumulate
from typing import Literal, TypeAlias

from dsl.geometry.bitboard import Region
from dsl.geometry.directions import ORTHOGONALS
from dsl.patterns.support.board import Stroke
from dsl.patterns.support.caching import grid_cache
from dsl.patterns.support.declaration import pattern
from dsl.patterns.support.figure import Figure, Grouping, figures_of
from dsl.patterns.support.ink import Ink, ink_of
from dsl.patterns.support.stage import Choice, Stage, pick, stage_of
from dsl.types import Grid

__all__ = ["cavity_fill"]

Outline: TypeAlias = Literal["closed", "cup", "edge"]


@pattern("Cavity Fill")
def cavity_fill(
    grid: Grid,
    *,
    of: Choice = "all",
    but: Choice | None = None,
    outline: Outline = "closed",
    cavities: Choice = "all",
    size: int | None = None,
    depth: int | Literal["material"] | None = None,
    color: Ink = "own",
    view: Grouping = "single-color-8",
    background: int | None = None,
) -> Grid:
    """Return the grid with the background inside objects filled.

    A cavity is `closed` all round, a `cup` walled on three sides as in a U or a V, or any stretch
    of background beside the object when the grid's `edge` counts as a wall. `cavities` and `size`
    choose among them, and `depth` fills only that many of the lowest rows, or as many as the
    `material` of the nearest object that is not chosen would fill. The color of material already
    present is `color="inner"`.
    """
    stage = stage_of(grid, of, but, view, background)
    board = stage.board
    owners = cavities_of(stage, outline)
    strokes: list[Stroke] = []
    for cavity in pick(board, list(owners), cavities):
        if size in (None, cavity.size):
            rows = (
                _rows_filled(cavity, stage.partner(owners[cavity]))
                if depth == "material"
                else depth
            )
            top = 0 if rows is None else cavity.bounds.bottom - rows + 1
            level = board.rectangle(cavity.bounds._replace(top=top))
            strokes.append((cavity.region & level, ink_of(stage, owners[cavity], color)))
    return board.paint(strokes)


@grid_cache(64, lambda stage: stage.board.grid)
def cavities_of(stage: Stage, outline: Outline) -> dict[Figure, Figure]:
    """Return each cavity with the smallest actor that holds it."""
    board = stage.board
    owners: dict[Region, Figure] = {}
    for figure in sorted(stage.actors, key=lambda actor: -actor.height * actor.width):
        if outline == "edge":
            beside = board.grow(figure.region, diagonal=False)
            parts = [gap.region for gap in figures_of(board, "gaps") if gap.region & beside]
        else:
            hollow = figure.holes if outline == "closed" else _cupped(figure)
            parts = list(board.components(hollow & board.empty, diagonal=False))
        owners |= dict.fromkeys(parts, figure)
    return {Figure(board, region): owner for region, owner in owners.items()}


def _rows_filled(cavity: Figure, material: Figure | None) -> int:
    """Return how many whole rows of a cavity, from the bottom, the material has cells for."""
    widths = Counter(row for row, _ in cavity.board.locations(cavity.region))
    needed = accumulate(reversed(widths.values()))
    return sum(cells <= material.size for cells in needed) if material else 0


def _cupped(figure: Figure) -> Region:
    gaps = figure.box & ~figure.region
    up, right, down, left = (figure.board.sweep(figure.region, step, gaps) for step in ORTHOGONALS)
    return left & right & (up | down) | up & down & (left | right)
