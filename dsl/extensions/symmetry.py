"""Restoring hidden or spoiled cells from a grid's own symmetries and periods."""

from collections.abc import Sequence
from itertools import islice

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from dsl.color import as_color
from dsl.geometry.orientations import SAME, TURNS, Matrix
from dsl.geometry.self_maps import UNKNOWN, Agreement, Cells, SelfMap, agreement
from dsl.types import Grid, Vector

__all__ = [
    "denoise_symmetry",
    "repair_symmetry",
    "repair_tiling",
]

EVERY_MATRIX = TURNS["any"]
WIDE = 0.25
"""The least part of a grid that a map must lay over itself to count as a symmetry of the whole."""
NEAR = 4
"""How many cells around a hole are compared when no symmetry of the whole reaches it."""
MOST_MAPS = 48
MOST_ROUNDS = 12


def repair_symmetry(grid: Grid, color: int | None = None) -> Grid:
    """Return the grid with the cells of `color` restored from its mirrors, turns and periods.

    Axes and centers may lie anywhere. A hole that no symmetry of the whole grid reaches is copied
    from the place whose surroundings match its own best. By default `color` is the one that most
    disturbs the symmetries.
    """
    color = occluding_color(grid) if color is None else color
    hidden = _hide(grid, color)
    cells = _fill_exactly(hidden, EVERY_MATRIX, WIDE)
    holes = hidden == UNKNOWN
    if (_in_blocks(holes, 2) != holes).any():
        # The color is part of the picture too. What is left of it stands, but for thick blocks
        # that adjoin a restored cell.
        holes = _connected(cells != hidden, _in_blocks(holes, 3))
        cells = _fill_exactly(
            np.where((cells == UNKNOWN) & ~holes, color, cells), EVERY_MATRIX, WIDE
        )
    for _ in range(MOST_ROUNDS):
        if not (holes := holes & (cells == UNKNOWN)).any() or (cells == UNKNOWN).all():
            break
        cells = _fill_locally(cells, holes)
    return _reveal(cells, color)


def repair_tiling(grid: Grid, color: int | None = None, dims: Vector | None = None) -> Grid:
    """Return the grid with the cells of `color` restored from its periods, and extended to `dims`.

    A period may be slanted. With `dims` and no `color`, nothing within the grid counts as hidden.
    """
    if color is None and dims is None:
        color = occluding_color(grid)
    height, width = dims or (len(grid), len(grid[0]))
    cells = _hide(grid, color)
    growth = ((0, max(height - cells.shape[0], 0)), (0, max(width - cells.shape[1], 0)))
    cells = _fill_exactly(np.pad(cells, growth, constant_values=UNKNOWN), (SAME,), WIDE)
    for _ in range(MOST_ROUNDS):
        if (cells != UNKNOWN).all():
            break
        cells = _fill_exactly(cells, (SAME,), 0, most=1)
    blank = int(np.bincount(np.ravel(grid)).argmax()) if color is None else color
    return _reveal(cells[:height, :width], blank)


def denoise_symmetry(grid: Grid, periods_only: bool = False) -> Grid:
    """Return the grid with each cell set to the commonest color among its symmetric places."""
    matrices = (SAME,) if periods_only else EVERY_MATRIX
    cells, palette = np.array(grid), np.arange(10)[:, None, None]
    for _ in range(2):
        views = np.array([cells, *(found.images(cells) for found in _rough_maps(cells, matrices))])
        # Doubled, so that a cell's own color wins a tie and nothing more.
        cells = (2 * (views[:, None] == palette).sum(axis=0) + (cells == palette)).argmax(axis=0)
    return _reveal(cells, 0)


def occluding_color(grid: Grid) -> int:
    """Return the color that most disturbs the grid's symmetries."""
    cells = np.array(grid)
    blame = np.zeros(10)
    for found in _rough_maps(cells, EVERY_MATRIX):
        images = found.images(cells)
        blame += np.bincount(cells[(images != cells) & (images != UNKNOWN)], minlength=10)
    counts = np.bincount(cells.ravel(), minlength=10)
    return as_color(int((blame**2 / np.maximum(counts, 1) + (counts > 0)).argmax()))


def symmetry_of(grid: Grid, color: int | None = None) -> float:
    """Return the agreement, from 0 to 1, of a grid's best symmetry when `color` is ignored."""
    cells = _hide(grid, color)
    if len(np.unique(cells[cells != UNKNOWN])) < 2:
        return 0.0
    scores = agreement(cells, EVERY_MATRIX, cells == UNKNOWN)
    return float(scores.share[_telling(scores)].max(initial=0))


def _hide(grid: Grid, color: int | None) -> Cells:
    cells = np.array(grid, dtype=np.int64)
    return np.where(cells == color, UNKNOWN, cells)


def _reveal(cells: Cells, color: int) -> Grid:
    return tuple(map(tuple, np.where(cells == UNKNOWN, color, cells).tolist()))


def _telling(scores: Agreement) -> NDArray[np.bool_]:
    """Return the wide maps, less shifts by one cell, which any picture of large shapes bears."""
    telling = scores.compared >= 2 * WIDE * scores.total
    telling[np.ix_([0], [-1, 0, 1], [-1, 0, 1])] = False
    return telling


def _rough_maps(cells: Cells, matrices: Sequence[Matrix]) -> list[SelfMap]:
    """Return the wide maps that agree nearly as well as the best does."""
    scores = agreement(cells, matrices, cells == UNKNOWN)
    share = scores.share * _telling(scores)
    allowed = (share > 0) & (share >= 0.75 * share.max())
    return list(islice(scores.ranked(allowed, 2 * scores.agreed - scores.compared), MOST_MAPS))


def _fill_exactly(
    cells: Cells, matrices: Sequence[Matrix], least: float, most: int = MOST_MAPS
) -> Cells:
    """Return the cells with unknown ones copied by faultless maps, the best attested first."""
    unknown = cells == UNKNOWN
    if unknown.all() or not unknown.any():
        return cells
    scores = agreement(cells, matrices, unknown)
    faultless = (scores.agreed == scores.compared) & (scores.agreed >= least * scores.total)
    maps = list(islice(scores.ranked(faultless & (scores.reached > 0), scores.agreed), most))
    position = 0
    while position < len(maps) and (cells == UNKNOWN).any():
        images = maps[position].images(cells)
        gained = (cells == UNKNOWN) & (images != UNKNOWN)
        clash = (cells != images) & (cells != UNKNOWN) & (images != UNKNOWN)
        if gained.any() and not clash.any():
            cells, position = np.where(gained, images, cells), 0
        else:
            position += 1
    return cells


def _fill_locally(cells: Cells, holes: NDArray[np.bool_]) -> Cells:
    """Return the cells with the first hole copied from the place most like its surroundings."""
    first = np.zeros_like(holes)
    first.flat[holes.argmax()] = True
    hole = around = _connected(first, holes)
    focus = np.zeros_like(cells)
    for _ in range(NEAR):
        around = _grown(around)
        focus += around
    scores = agreement(cells, EVERY_MATRIX, hole, focus)
    best = next(scores.ranked(scores.reached > 0, 3 * scores.agreed - 2 * scores.compared))
    return np.where(hole, best.images(cells), cells)


def _in_blocks(mask: NDArray[np.bool_], side: int) -> NDArray[np.bool_]:
    """Return the cells of a mask that lie in a solid square of it, which may run off the grid."""
    window, padded = (side, side), np.pad(mask, side - 1, constant_values=True)
    blocks = sliding_window_view(padded, window).all(axis=(2, 3))
    return np.asarray(sliding_window_view(blocks, window).any(axis=(2, 3)))


def _grown(mask: NDArray[np.bool_]) -> NDArray[np.bool_]:
    return np.asarray(sliding_window_view(np.pad(mask, 1), (3, 3)).any(axis=(2, 3)))


def _connected(seed: NDArray[np.bool_], within: NDArray[np.bool_]) -> NDArray[np.bool_]:
    while ((wider := _grown(seed) & within) != seed).any():
        seed = wider
    return seed
