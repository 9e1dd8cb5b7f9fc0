"""Segmentation of a bitboard into objects, and their features."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from typing import Literal, TypeAlias

from dsl.geometry.bitboard import Region
from dsl.geometry.box import Box
from dsl.patterns.support.board import Board
from dsl.patterns.support.caching import grid_cache, is_large
from dsl.scenes.views import View, segment
from dsl.types import Vector

Grouping: TypeAlias = Literal[
    "single-color-8",
    "single-color-4",
    "multicolor-8",
    "multicolor-4",
    "by-color",
    "panels",
    "clusters",
    "foreground",
    "cells",
    "gaps",
]
"""What counts as one object: as in a scene's `View`; cells of one color at most two apart; all
that is not background; each cell; or each stretch of background."""


class _CachedRegion:
    """A `cached_property` for a region that lies within a figure's bounds.

    A region takes a bit for every cell before it, up to 4 KB. So on a large board it is kept
    shifted to the origin, where its size is that of the figure.
    """

    def __init__(self, compute: Callable[["Figure"], Region]) -> None:
        self._compute, self.__doc__ = compute, compute.__doc__
        self._name, self._shifted_name = compute.__name__, f"_shifted_{compute.__name__}"

    def __get__(self, figure: "Figure", owner: type) -> Region:
        cache: dict[str, Region] = figure.__dict__
        if not is_large(figure.board.grid):
            return cache.setdefault(self._name, self._compute(figure))
        if self._shifted_name not in cache:
            cache[self._shifted_name] = self._compute(figure) >> figure.origin
        return cache[self._shifted_name] << figure.origin


class Figure:
    """One object of a board."""

    def __init__(self, board: Board, region: Region) -> None:
        self.board, self.size = board, region.bit_count()
        self.bounds = top, left, bottom, right = board.bounds(region)
        self.height, self.width = bottom - top + 1, right - left + 1
        self.center: Vector = (top + bottom, left + right)
        """The middle of the bounds, doubled so that it is whole."""
        self.origin = top * board.stride + left
        """The bit of the upper left corner of the bounds."""
        self.shape: int = region >> self.origin
        """Equal for figures of one board that differ only in place and color."""

    @_CachedRegion
    def region(self) -> Region:
        """The figure's cells."""
        return self.shape << self.origin

    @cached_property
    def colors(self) -> list[int]:
        """The figure's colors, commonest first."""
        return self.board.colors(self.region)

    @cached_property
    def color(self) -> int:
        """The figure's commonest color."""
        return self.colors[0]

    @_CachedRegion
    def accent(self) -> Region:
        """The cells of the figure's rarest color."""
        return self.region & self.board.plane(self.colors[-1])

    @_CachedRegion
    def box(self) -> Region:
        """Every cell within the figure's bounds."""
        return self.board.rectangle(self.bounds)

    @_CachedRegion
    def holes(self) -> Region:
        """The cells that the figure encloses."""
        return self.board.enclosed(self.region) if self.size > 3 else 0

    @_CachedRegion
    def middle(self) -> Region:
        """The one, two or four cells in the middle of the bounds."""
        row, column = self.center
        return self.board.rectangle(Box(row // 2, column // 2, -(-row // 2), -(-column // 2)))

    def gap_to(self, other: "Figure") -> Vector:
        """Return the signed rows and columns from these bounds to another's; 0 if they overlap."""
        return self.bounds.gap_to(other.bounds)

    def offset_to(self, other: "Figure") -> Vector:
        """Return the move that puts this figure's middle on another's."""
        return self.bounds.offset_to(other.bounds)

    def nearest(self, others: Iterable["Figure"]) -> "Figure | None":
        """Return the other figure whose bounds are nearest; among equals, the smallest."""

        def distance(other: Figure) -> tuple[int, int]:
            rows, columns = self.bounds.gap_to(other.bounds)
            return abs(rows) + abs(columns), other.size

        return min((other for other in others if other is not self), key=distance, default=None)


@grid_cache(256, lambda board: board.grid)
def figures_of(board: Board, view: Grouping = "single-color-8") -> tuple[Figure, ...]:
    """Return a board's objects, in the reading order of their first cells."""
    planes = [plane for color, plane in board.planes.items() if color != board.background]
    diagonal = view.endswith("8")
    regions: Iterable[Region]
    match view:
        case "single-color-8" | "single-color-4":
            regions = (part for plane in planes for part in board.components(plane, diagonal))
        case "multicolor-8" | "multicolor-4":
            regions = board.components(board.solid, diagonal)
        case "by-color":
            regions = planes
        case "panels":
            panels = segment(board.grid, View.PANELS, board.background)
            regions = (board.region(location for _, location in panel) for panel in panels)
        case "clusters":
            regions = (part for plane in planes for part in _clusters(board, plane))
        case "foreground":
            regions = filter(None, [board.solid])
        case "cells":
            regions = (board.cell(*location) for location in board.locations(board.solid))
        case "gaps":
            regions = board.components(board.empty, diagonal=False)
    figures = (Figure(board, region) for region in regions)
    return tuple(sorted(figures, key=lambda f: f.origin + (f.shape & -f.shape).bit_length()))


def _clusters(board: Board, cells: Region) -> Iterator[Region]:
    # Cells widened to 2 by 2 touch exactly when they were at most two apart.
    wide = cells | board.shift(cells, (0, 1))
    return (part & cells for part in board.components(wide | board.shift(wide, (1, 0))))
