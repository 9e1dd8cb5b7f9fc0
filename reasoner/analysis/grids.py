"""The analysis of one grid (objects, panels, enclosed areas) and of one pair (what changes)."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from dsl.geometry.box import Box
from dsl.geometry.panels import find_separator, panel_boxes
from dsl.patterns.support.board import board_of
from dsl.scenes import SceneObject, View
from dsl.scenes.views import segment
from dsl.types import Grid

Cells = NDArray[np.int8]
Mask = NDArray[np.bool_]

OBJECTS_MEASURED = 40
"""Of more objects than this, a sample tells as much."""


@dataclass(frozen=True)
class GridAnalysis:
    """A grid on a background."""

    grid: Grid
    background: int

    @cached_property
    def cells(self) -> Cells:
        """The grid as an array."""
        return np.array(self.grid, np.int8)

    @cached_property
    def ink(self) -> Mask:
        """Where the grid is not background."""
        return np.not_equal(self.cells, self.background)

    @cached_property
    def counts(self) -> list[int]:
        """How many cells have each color."""
        return [int(count) for count in np.bincount(self.cells.ravel(), minlength=10)]

    @cached_property
    def colors(self) -> frozenset[int]:
        """The colors present, the background included."""
        return frozenset(color for color, count in enumerate(self.counts) if count)

    @cached_property
    def objects(self) -> list[SceneObject]:
        """The connected figures, of any number of colors."""
        return self._measured(View.MULTICOLOR_8)

    @cached_property
    def parts(self) -> list[SceneObject]:
        """The connected figures of one color."""
        is_one_color = len(self.colors - {self.background}) < 2
        return self.objects if is_one_color else self._measured(View.SINGLE_COLOR_8)

    @cached_property
    def panels(self) -> list[Box]:
        """The boxes between separator lines, or none if there are no such lines."""
        color = find_separator(self.grid)
        if color in (None, self.background):
            return []
        return [box for row in panel_boxes(self.grid, color) for box in row]

    @cached_property
    def enclosed(self) -> Mask:
        """The background that cannot reach the edge."""
        board = board_of(self.grid, self.background)
        return self.mask_of(board.locations(board.empty & ~board.flood(board.border, board.empty)))

    @cached_property
    def boxed(self) -> Mask:
        """The cells within some object's bounding box."""
        mask = np.zeros_like(self.ink)
        for box in (obj.box for obj in self.objects):
            mask[box.top : box.bottom + 1, box.left : box.right + 1] = True
        return mask

    def mask_of(self, places: Iterable[tuple[int, int]]) -> Mask:
        """Return a mask of the grid's shape that holds these locations."""
        mask = np.zeros_like(self.ink)
        for place in places:
            mask[place] = True
        return mask

    def _measured(self, view: View) -> list[SceneObject]:
        groups = sorted(segment(self.grid, view, self.background), key=len, reverse=True)
        sample = groups[:: len(groups) // OBJECTS_MEASURED + 1]
        return [SceneObject.measure(cells, self.grid, self.background) for cells in sample]


@dataclass(frozen=True)
class PairAnalysis:
    """A pair, seen as a change from one grid to another."""

    before: GridAnalysis
    after: GridAnalysis

    @cached_property
    def in_place(self) -> bool:
        """Whether the shape stays and some cell changes. The views below need this."""
        return self.before.cells.shape == self.after.cells.shape and self.before != self.after

    @cached_property
    def changed(self) -> Mask:
        """Where the two grids differ."""
        return np.not_equal(self.before.cells, self.after.cells)

    @cached_property
    def strokes(self) -> GridAnalysis:
        """The changed cells alone, in their new colors, renumbered to leave 0 free for the rest."""
        return GridAnalysis(
            tuple(map(tuple, (self.changed * (self.after.cells % 9 + 1)).tolist())), 0
        )

    def share_in(self, region: Mask) -> float:
        """Return the share of the changed cells that lie in a region."""
        return np.count_nonzero(region & self.changed) / np.count_nonzero(self.changed)
