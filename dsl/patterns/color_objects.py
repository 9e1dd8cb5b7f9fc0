"""Objects of a class get a new color."""

from collections.abc import Iterator
from typing import Literal

from dsl.patterns.support.board import Stroke
from dsl.patterns.support.declaration import pattern
from dsl.patterns.support.figure import Figure, Grouping
from dsl.patterns.support.ink import Ink, ink_of
from dsl.patterns.support.kinds import ORDERS, Order
from dsl.patterns.support.stage import Choice, Link, stage_of
from dsl.types import Grid

__all__ = ["color_objects"]


@pattern("Find Objects in the Input Image and Color Them")
def color_objects(
    grid: Grid,
    *,
    of: Choice = "all",
    but: Choice | None = None,
    color: Ink | Literal["reversed"] = "target",
    target: Choice | None = None,
    link: Link | None = None,
    colors: tuple[int, ...] = (),
    order: Order = "size",
    descending: bool = False,
    part: Literal["whole", "main", "accent"] = "whole",
    view: Grouping = "single-color-8",
    background: int | None = None,
) -> Grid:
    """Return the grid with the chosen objects recolored.

    With a `link`, only objects that stand so to a target are recolored: an exact match is
    `same shape`, a fuzzy one `same size`, and the others are matches by place. `colors` go round
    by the objects' rank in `order`, equals alike. The complement of an object's colors is read as
    their order `reversed`, from the outside in. `part` keeps to its commonest or rarest color.
    """
    stage = stage_of(grid, of, but, view, background, target)
    board = stage.board
    found = [figure for figure in stage.actors if link is None or stage.partner(figure, link)]
    ranks = sorted(set(map(ORDERS[order], found)), reverse=descending) if colors else []
    strokes: list[Stroke] = []
    for figure in found:
        main = figure.region & board.plane(figure.color)
        region = {"whole": figure.region, "main": main, "accent": figure.accent}[part]
        if colors:
            strokes.append((region, colors[ranks.index(ORDERS[order](figure)) % len(colors)]))
        elif color == "reversed":
            strokes += _reversed(figure)
        else:
            strokes.append((region, ink_of(stage, figure, color, link or "nearest")))
    return board.paint(strokes)


def _reversed(figure: Figure) -> Iterator[Stroke]:
    board = figure.board

    def spread(layer: Stroke) -> int:
        return board.rectangle(board.bounds(layer[0])).bit_count()

    layers = sorted(board.copy(figure.region), key=spread)
    return ((region, color) for (region, _), (_, color) in zip(layers, layers[::-1], strict=True))
