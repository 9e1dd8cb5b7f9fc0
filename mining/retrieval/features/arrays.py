"""Small measures of arrays and counts that the features share."""

from collections.abc import Iterable
from math import log

import numpy as np

from dsl.geometry.directions import ORTHOGONALS
from reasoner.analysis.grids import Cells, Mask

OUTSIDE = -1


def share(truths: Iterable[object]) -> float:
    """Return the share of things that are true, or 0 if there are none."""
    counted = list(map(bool, truths))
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
    height, width = mask.shape
    reached = np.zeros((height + 2, width + 2), np.bool_)
    for down, right in steps:
        reached[1 - down : 1 - down + height, 1 - right : 1 - right + width] |= mask
    return reached[1:-1, 1:-1]


def trimmed(mask: Mask) -> tuple[slice, slice]:
    """Return the slices that cut out the mask's bounding box, or everything if it is empty."""
    rows, columns = np.nonzero(mask)
    if not len(rows):
        return slice(None), slice(None)
    return slice(rows[0], rows[-1] + 1), slice(columns.min(), columns.max() + 1)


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
