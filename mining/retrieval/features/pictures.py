"""Grids and pairs, with the views of them that features are read from."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, reduce
from math import log
from operator import or_
from typing import Self

import numpy as np
from numpy.typing import NDArray

from dsl.geometry.box import Box
from dsl.geometry.components import background_of, enclosed_groups
from dsl.geometry.directions import ORTHOGONALS
from dsl.geometry.panels import find_separator, panel_boxes
from dsl.scenes import SceneObject, View
from dsl.scenes.views import segment
from dsl.task import Pair
from dsl.types import Grid

Cells = NDArray[np.int8]
Mask = NDArray[np.bool_]

OBJECTS_MEASURED = 40
"""Of more objects than this, a sample tells as much."""

OUTSIDE = -1


@dataclass(frozen=True)
class Picture:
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
        return self._measured(View.SINGLE_COLOR_8)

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
        height, width = self.cells.shape
        blank = [(row, column) for row, column in np.argwhere(~self.ink).tolist()]
        groups = enclosed_groups(blank, Box(0, 0, height - 1, width - 1))
        return self.mask_of(place for group in groups for place in group)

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
class Edit:
    """A pair, seen as a change from one picture to another."""

    before: Picture
    after: Picture

    @classmethod
    def of(cls, pair: Pair) -> Self:
        """Return the pair on its input's background: black if there is much, else the commonest."""
        cells = [color for row in pair.input for color in row]
        background = 0 if 4 * cells.count(0) >= len(cells) else int(background_of(pair.input))
        return cls(Picture(pair.input, background), Picture(pair.output, background))

    @cached_property
    def in_place(self) -> bool:
        """Whether the shape stays and some cell changes. The views below need this."""
        return self.before.cells.shape == self.after.cells.shape and self.before != self.after

    @cached_property
    def changed(self) -> Mask:
        """Where the two grids differ."""
        return np.not_equal(self.before.cells, self.after.cells)

    @cached_property
    def strokes(self) -> Picture:
        """The changed cells alone, in their new colors, renumbered to leave 0 free for the rest."""
        return Picture(tuple(map(tuple, (self.changed * (self.after.cells % 9 + 1)).tolist())), 0)

    def share_in(self, region: Mask) -> float:
        """Return the share of the changed cells that lie in a region."""
        return float(region[self.changed].mean())


def share(truths: Iterable[object]) -> float:
    """Return the share of things that are true, or 0 if there are none."""
    counted = [bool(truth) for truth in truths]
    return sum(counted) / len(counted) if counted else 0.0


def many(count: float, plenty: float) -> float:
    """Return how near a count is to `plenty`, on a logarithmic scale from 0 to 1."""
    return min(1.0, log(1 + count) / log(1 + plenty))


def shifted(cells: Cells, down: int, right: int) -> Cells:
    """Return, for each cell, the one that lies this far from it, or `OUTSIDE`."""
    height, width = cells.shape
    padded = np.full((height + 2, width + 2), OUTSIDE, np.int8)
    padded[1:-1, 1:-1] = cells
    return padded[1 + down : 1 + down + height, 1 + right : 1 + right + width]


def beside(mask: Mask, steps: Iterable[tuple[int, int]] = ORTHOGONALS) -> Mask:
    """Return the cells that are one step from the mask."""
    cells = mask.astype(np.int8)
    return reduce(or_, (np.equal(shifted(cells, *step), 1) for step in steps))


def trimmed(mask: Mask) -> tuple[slice, slice]:
    """Return the slices that cut out the mask's bounding box, or everything if it is empty."""
    rows, columns = np.nonzero(mask)
    if not len(rows):
        return slice(None), slice(None)
    return slice(rows.min(), rows.max() + 1), slice(columns.min(), columns.max() + 1)


def turns(cells: Cells) -> list[Cells]:
    """Return the seven other ways to turn or mirror an array."""
    sides = (cells, cells.T)
    return [side[::down, ::right] for side in sides for down in (1, -1) for right in (1, -1)][1:]


def holds(whole: Cells, part: Cells) -> bool:
    """Return whether one array appears somewhere in another."""
    (height, width), (rows, columns) = whole.shape, part.shape
    if rows > height or columns > width:
        return False
    lines, first, start = whole.tobytes(), part[0].tobytes(), -1
    while (start := lines.find(first, start + 1)) >= 0:
        top, left = divmod(start, width)
        if np.array_equal(whole[top : top + rows, left : left + columns], part):
            return True
    return False
