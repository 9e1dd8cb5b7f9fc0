"""One object stands in for others."""

from collections.abc import Iterable
from fractions import Fraction
from math import floor
from typing import Literal, TypeAlias

from dsl.geometry.bitboard import union
from dsl.geometry.box import Box
from dsl.patterns.support.board import Stroke
from dsl.patterns.support.declaration import pattern
from dsl.patterns.support.figure import Figure, Grouping
from dsl.patterns.support.forms import Drawing, drawn, stretched
from dsl.patterns.support.ink import Ink, ink_of
from dsl.patterns.support.stage import Choice, Link, Stage, stage_of
from dsl.primitives.objects import as_object
from dsl.primitives.patches import shift_to_origin, to_indices
from dsl.types import Grid, Location, Object, Vector

__all__ = ["replace_objects"]

Anchor: TypeAlias = Literal["center", "corner", "color", "stretch", "centroid"]


@pattern("Add/Replace an Object")
def replace_objects(
    grid: Grid,
    *,
    of: Choice = "all",
    but: Choice | None = None,
    template: Choice | None = None,
    link: Link = "nearest",
    shape: Grid | Drawing | None = None,
    anchor: Anchor = "center",
    color: Ink | None = None,
    border_color: int | None = None,
    keep: Literal["template", "objects", "both", "neither"] = "template",
    over: bool = True,
    view: Grouping = "multicolor-8",
    background: int | None = None,
) -> Grid:
    """Return the grid with a copy of a template, or a given shape, put in each object's place.

    The copy is of the nearest linked `template`, by default any object that is not chosen. A
    `shape` is a small grid whose background cells are transparent, or the name of one, which is
    drawn in the object's color as large as its bounds allow; a triangle points up. The copy shares
    the object's `center`, `centroid` or top left `corner`, lies with its cells of the object's
    `color` on the object, or is stretched over its bounds. `keep` says what else remains: objects
    that are kept are added to. Without `over`, copies pass beneath the objects that are not chosen.
    """
    stage = stage_of(grid, of, but, view, background, template)
    board = stage.board
    templates = union(figure.region for figure in stage.targets) if shape is None else 0
    actors = [figure for figure in stage.actors if not figure.region & templates]
    erased = templates if keep in ("objects", "neither") else 0
    strokes: list[Stroke] = []
    for figure in actors:
        if not (sprite := _sprite(stage, figure, link, shape)):
            continue
        if anchor == "stretch":
            sprite = stretched(sprite, (figure.height, figure.width))
        opaque = (cell for cell in sprite if cell[0] != board.background)
        copy = board.stamp(opaque, _offset(figure, sprite, anchor))
        covered = union(region for region, _ in copy)
        strokes.append((board.grow(covered) & board.empty, border_color))
        strokes += copy if color is None else [(covered, ink_of(stage, figure, color))]
        if keep in ("objects", "both"):
            strokes += board.copy(figure.region)
        else:
            erased |= figure.region
    writable = board.full if over else board.empty | stage.acting | erased
    return board.paint([(erased, board.background), *strokes], writable)


def _sprite(stage: Stage, figure: Figure, link: Link, shape: Grid | Drawing | None) -> Object:
    """Return the cells to draw for a figure. A shape keeps its transparent rim, which aims it."""
    if isinstance(shape, str):
        return frozenset((figure.color, at) for at in drawn(shape, figure.height, figure.width))
    if shape is not None:
        return as_object(shape)
    partner = stage.partner(figure, link)
    return shift_to_origin(stage.board.cells(partner.region)) if partner else frozenset()


def _offset(figure: Figure, sprite: Object, anchor: Anchor) -> Vector:
    if anchor in ("corner", "stretch"):
        return figure.bounds.top, figure.bounds.left
    if anchor == "centroid":
        row, column = _centroid(figure.board.locations(figure.region))
        opaque = [at for color, at in sprite if color != figure.board.background]
        own_row, own_column = _centroid(opaque or [(0, 0)])
        return floor(row - own_row + 0.5), floor(column - own_column + 0.5)
    keyed = [at for color, at in sprite if anchor == "color" and color == figure.color]
    return Box.of(keyed or to_indices(sprite)).offset_to(figure.bounds)


def _centroid(locations: Iterable[Location]) -> tuple[Fraction, Fraction]:
    rows, columns = zip(*locations, strict=True)
    return Fraction(sum(rows), len(rows)), Fraction(sum(columns), len(columns))
