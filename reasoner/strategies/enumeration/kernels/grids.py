"""Kernels that turn, scale, cut and tile whole grids."""

import numpy as np
from numpy.typing import NDArray

from reasoner.strategies.enumeration.kernels.sprite import (
    MAX_AREA,
    Cells,
    Sprite,
    blank,
    compiled,
    kernel,
    undefined,
)

FLIP_ROWS, FLIP_COLUMNS, TRANSPOSE = 1, 2, 4
TOP_HALF, BOTTOM_HALF, LEFT_HALF, RIGHT_HALF, TRIMMED = range(5)
SOLID, REPEATED, BLANK = range(3)
PLAIN, MIRRORED, CONTINUED = range(3)


@compiled
def window(cells: Cells, top: int, left: int, height: int, width: int) -> Sprite:
    """Return a part of a rectangle as a grid."""
    part = np.empty((max(height, 0), max(width, 0)), np.int8)
    for row in range(height):
        for column in range(width):
            part[row, column] = cells[top + row, left + column]
    return Sprite(part, 0, 0, 0)


@compiled
def oriented(cells: Cells, option: int) -> Cells:
    """Return a rectangle flipped, and then transposed, as the option's bits say."""
    height, width = cells.shape
    turned = np.empty((width, height) if option & TRANSPOSE else (height, width), np.int8)
    for row in range(height):
        down = height - 1 - row if option & FLIP_ROWS else row
        for column in range(width):
            across = width - 1 - column if option & FLIP_COLUMNS else column
            turned[(across, down) if option & TRANSPOSE else (down, across)] = cells[row, column]
    return turned


@kernel
def orient(piece: Sprite, _: Sprite, option: int) -> Sprite:
    """Return a grid or object turned or mirrored, with its upper left corner where it was."""
    return Sprite(oriented(piece.cells, option), piece.top, piece.left, 0)


@kernel
def cut(grid: Sprite, _: Sprite, option: int) -> Sprite:
    """Return a half of the grid, or all but its border."""
    height, width = grid.cells.shape
    if option == TRIMMED:
        return window(grid.cells, 1, 1, height - 2, width - 2)
    top = (height + 1) // 2 if option == BOTTOM_HALF else 0
    left = (width + 1) // 2 if option == RIGHT_HALF else 0
    if option <= BOTTOM_HALF:
        return window(grid.cells, top, left, height // 2, width)
    return window(grid.cells, top, left, height, width // 2)


@kernel
def crop(patch: Sprite, grid: Sprite, margin: int) -> Sprite:
    """Return the part of the grid under the patch's bounding box, less a margin."""
    height, width = patch.cells.shape[0] - 2 * margin, patch.cells.shape[1] - 2 * margin
    top, left = patch.top + margin, patch.left + margin
    if min(top, left, grid.cells.shape[0] - top - height, grid.cells.shape[1] - left - width) < 0:
        return undefined(patch)
    return window(grid.cells, top, left, height, width)


@kernel
def panel_at(grid: Sprite, dims: Sprite, index: int) -> Sprite:
    """Return one of the evenly spread parts of this size."""
    height, width = grid.cells.shape
    rows, columns = height // dims.top, width // dims.left
    if rows * columns == 0:
        return undefined(grid)
    rows = max(rows, 1 + (height > dims.top))
    columns = max(columns, 1 + (width > dims.left))
    if (height + 1) % (dims.top + 1) == 0 and height % dims.top:
        rows = (height + 1) // (dims.top + 1)
    if (width + 1) % (dims.left + 1) == 0 and width % dims.left:
        columns = (width + 1) // (dims.left + 1)
    if index >= rows * columns:
        return undefined(grid)
    row, column = divmod(index % (rows * columns), columns)
    top = row * (height - dims.top) // max(rows - 1, 1)
    left = column * (width - dims.left) // max(columns - 1, 1)
    return window(grid.cells, top, left, dims.top, dims.left)


@compiled
def _without_rows(cells: Cells, judged: Cells, option: int, background: int) -> Cells:
    """Return `cells`, transposed, without the rows that in `judged` are of the option's sort."""
    kept = np.empty(cells.shape, np.int8)
    count = 0
    for row in range(len(cells)):
        drop = option != REPEATED or row > 0
        for column in range(judged.shape[1]):
            usual = judged[row - 1, column] if option == REPEATED else judged[row, 0]
            drop = drop and judged[row, column] == (background if option == BLANK else usual)
        if not drop:
            for column in range(cells.shape[1]):
                kept[count, column] = cells[row, column]
            count += 1
    return oriented(kept[:count], TRANSPOSE)


@kernel
def drop_lines(grid: Sprite, _: Sprite, option: int) -> Sprite:
    """Return the grid without its solid, repeated or blank rows and columns."""
    columns = _without_rows(grid.cells, grid.cells, option, grid.value)
    judged = oriented(grid.cells, TRANSPOSE)
    return Sprite(_without_rows(columns, judged, option, grid.value), 0, 0, 0)


@kernel
def upscale(piece: Sprite, factor: Sprite, _: int) -> Sprite:
    """Return a grid or object with each cell grown to a square."""
    scale = factor.value
    if scale < 1 or piece.cells.size * scale * scale > MAX_AREA // 8:
        return undefined(piece)
    cells = np.empty((piece.cells.shape[0] * scale, piece.cells.shape[1] * scale), np.int8)
    for row in range(cells.shape[0]):
        for column in range(piece.cells.shape[1]):
            for step in range(scale):
                cells[row, column * scale + step] = piece.cells[row // scale, column]
    return Sprite(cells, piece.top, piece.left, 0)


@kernel
def resize(grid: Sprite, dims: Sprite, skip_background: int) -> Sprite:
    """Return the grid scaled to a size, each cell the commonest color of the block it covers."""
    height, width = grid.cells.shape
    cells = np.empty((dims.top, dims.left), np.int8)
    counts = np.empty(10, np.int64)
    for row in range(dims.top):
        top = row * height // dims.top
        bottom = max(top + 1, (row + 1) * height // dims.top)
        for column in range(dims.left):
            left = column * width // dims.left
            right = max(left + 1, (column + 1) * width // dims.left)
            cells[row, column] = grid.cells[top, left]
            if bottom - top > 1 or right - left > 1:
                for color in range(10):
                    counts[color] = 0
                for down in range(top, bottom):
                    for across in range(left, right):
                        counts[grid.cells[down, across]] += 2
                if skip_background:
                    counts[grid.value] = 1
                cells[row, column] = counts.argmax()
    return Sprite(cells, 0, 0, 0)


@compiled
def _period(cells: Cells) -> int:
    for shift in range(1, len(cells)):
        repeats = True
        for row in range(shift, len(cells)):
            for column in range(cells.shape[1]):
                repeats = repeats and cells[row, column] == cells[row - shift, column]
            if not repeats:
                break
        if repeats:
            return shift
    return len(cells)


@compiled
def _wrapped(count: int, period: int, mirrored: bool) -> NDArray[np.int64]:
    """Return, for each of `count` positions, the position in a tile that it repeats."""
    positions = np.empty(count, np.int64)
    for position in range(count):
        lap, offset = divmod(position, period)
        positions[position] = period - 1 - offset if mirrored and lap % 2 else offset
    return positions


@kernel
def tile(grid: Sprite, dims: Sprite, option: int) -> Sprite:
    """Return a grid of this size, filled with copies, mirror images or periods of the grid."""
    height, width = grid.cells.shape
    if option == CONTINUED:
        height, width = _period(grid.cells), _period(oriented(grid.cells, TRANSPOSE))
    rows = _wrapped(dims.top, height, option == MIRRORED)
    columns = _wrapped(dims.left, width, option == MIRRORED)
    cells = np.empty((dims.top, dims.left), np.int8)
    for row in range(dims.top):
        for column in range(dims.left):
            cells[row, column] = grid.cells[rows[row], columns[column]]
    return Sprite(cells, 0, 0, 0)


@kernel
def extend(grid: Sprite, dims: Sprite, halves: int) -> Sprite:
    """Return the grid on a larger black one, with so many halves of the spare room before it."""
    spare_rows, spare_columns = dims.top - grid.cells.shape[0], dims.left - grid.cells.shape[1]
    if min(spare_rows, spare_columns) < 0:
        return undefined(grid)
    top, left = spare_rows * halves // 2, spare_columns * halves // 2
    cells = np.zeros((dims.top, dims.left), np.int8)
    for row in range(grid.cells.shape[0]):
        for column in range(grid.cells.shape[1]):
            cells[top + row, left + column] = grid.cells[row, column]
    return Sprite(cells, 0, 0, 0)


@kernel
def kronecker(mask: Sprite, motif: Sprite, _: int) -> Sprite:
    """Return the motif for each cell of the mask that is not black."""
    if mask.cells.size * motif.cells.size > MAX_AREA // 8:
        return undefined(mask)
    height, width = motif.cells.shape
    cells = np.zeros((mask.cells.shape[0] * height, mask.cells.shape[1] * width), np.int8)
    for row in range(cells.shape[0]):
        for block in range(mask.cells.shape[1]):
            if mask.cells[row // height, block]:
                for column in range(width):
                    cells[row, block * width + column] = motif.cells[row % height, column]
    return Sprite(cells, 0, 0, 0)


@kernel
def tally(number: Sprite, dims: Sprite, _: int) -> Sprite:
    """Return a black grid of this size whose first cells, so many of them, are blue."""
    cells = np.zeros((dims.top, dims.left), np.int8)
    for position in range(min(number.value, cells.size)):
        cells[divmod(position, dims.left)] = 1
    return Sprite(cells, 0, 0, 0)


@kernel
def canvas(color: Sprite, dims: Sprite, _: int) -> Sprite:
    """Return a grid of one color."""
    cells = blank(dims.top, dims.left)
    cells.fill(color.value)
    return Sprite(cells, 0, 0, 0)
