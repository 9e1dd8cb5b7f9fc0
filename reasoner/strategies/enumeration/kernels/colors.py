"""Kernels that read colors, choose cells by color, and pass between grids and objects."""

import numpy as np
from numpy.typing import NDArray

from reasoner.strategies.enumeration.kernels.sprite import (
    CLEAR,
    STEPS,
    Cells,
    Sprite,
    at,
    blank,
    compiled,
    kernel,
    scalar,
    undefined,
    within,
)

COMMONEST, RAREST, SURROUNDING = range(3)
ALL_BUT_MAIN, ALL_BUT_BLACK, ALL, ONLY_GIVEN, ALL_BUT_GIVEN = range(5)


@compiled
def histogram(cells: Cells) -> NDArray[np.int64]:
    """Return how many cells have each color."""
    counts = np.zeros(16, np.int64)
    for color in cells.reshape(cells.size):
        counts[color & 15] += 1
    return counts[:10]


@compiled
def rarest_color(cells: Cells) -> int:
    """Return the color that the fewest cells have; the lowest wins a tie."""
    counts, rarest = histogram(cells), -1
    for color in range(10):
        if counts[color] and (rarest < 0 or counts[color] < counts[rarest]):
            rarest = color
    return rarest


@kernel
def constant(stage: Sprite, _: Sprite, value: int) -> Sprite:
    """Return a fixed color or number."""
    return scalar(stage, value)


@kernel
def color_of(piece: Sprite, _: Sprite, option: int) -> Sprite:
    """Return the commonest or the rarest color of a grid or object."""
    return scalar(piece, piece.value if option == COMMONEST else rarest_color(piece.cells))


@compiled
def chosen(piece: Sprite, given: int, option: int) -> Cells:
    """Return the cells of a grid or object that an option chooses by their color."""
    key = piece.value if option == ALL_BUT_MAIN else 0 if option == ALL_BUT_BLACK else given
    key = CLEAR if option == ALL else key
    cells = np.empty(piece.cells.shape, np.int8)
    source, target = piece.cells.reshape(cells.size), cells.reshape(cells.size)
    for position in range(cells.size):
        color = source[position]
        target[position] = color if (color == key) == (option == ONLY_GIVEN) else CLEAR
    return cells


@kernel
def choose(piece: Sprite, color: Sprite, option: int) -> Sprite:
    """Return some colors' cells as an object."""
    return Sprite(chosen(piece, color.value, option), piece.top, piece.left, 0)


@kernel
def to_grid(obj: Sprite, stage: Sprite, on_black: int) -> Sprite:
    """Return the object alone, on black or on the stage's background."""
    cells = obj.cells.copy()
    flat = cells.reshape(cells.size)
    for position in range(cells.size):
        if flat[position] == CLEAR:
            flat[position] = 0 if on_black else stage.value
    return Sprite(cells, 0, 0, 0)


@kernel
def read_under(patch: Sprite, grid: Sprite, whole_box: int) -> Sprite:
    """Return the grid's cells under the patch, or under its bounding box."""
    cells = blank(*patch.cells.shape)
    for row in range(cells.shape[0]):
        for column in range(cells.shape[1]):
            if whole_box or patch.cells[row, column] != CLEAR:
                cells[row, column] = at(grid.cells, patch.top + row, patch.left + column)
    return Sprite(cells, patch.top, patch.left, 0)


@compiled
def _surrounding_color(patch: Sprite, stage: Sprite) -> int:
    """Return the commonest color around a patch, background aside, or `CLEAR` if several tie."""
    counts = np.zeros(11, np.int64)
    for row in range(-1, patch.cells.shape[0] + 1):
        for column in range(-1, patch.cells.shape[1] + 1):
            color = at(stage.cells, patch.top + row, patch.left + column)
            if color != CLEAR and color != stage.value and at(patch.cells, row, column) == CLEAR:
                beside = False
                for step in range(9):
                    beside |= at(patch.cells, row + step // 3 - 1, column + step % 3 - 1) != CLEAR
                counts[color] += beside
    best = int(counts.argmax())
    if counts[best] == 0:
        return stage.value
    return best if counts[best + 1 :].max() < counts[best] else CLEAR


@kernel
def recolor(obj: Sprite, stage: Sprite, option: int) -> Sprite:
    """Return the object all in its commonest or rarest color, or in the color around it."""
    color = obj.value
    if option != COMMONEST:
        color = rarest_color(obj.cells) if option == RAREST else _surrounding_color(obj, stage)
    if color == CLEAR:
        return undefined(obj)
    cells = obj.cells.copy()
    flat = cells.reshape(cells.size)
    for position in range(cells.size):
        flat[position] = CLEAR if flat[position] == CLEAR else color
    return Sprite(cells, obj.top, obj.left, 0)


@kernel
def nearest_colors(grid: Sprite, _: Sprite, __: int) -> Sprite:
    """Return the nearest color to each cell that is not background, or background on a tie."""
    cells = grid.cells.copy()
    distances = np.zeros(cells.shape, np.int16)
    queue, size = np.empty((cells.size, 2), np.int16), 0
    for row in range(cells.shape[0]):
        for column in range(cells.shape[1]):
            if cells[row, column] != grid.value:
                distances[row, column], queue[size, 0], queue[size, 1] = 1, row, column
                size += 1
    for head in range(cells.size if size else 0):
        here = queue[head, 0], queue[head, 1]
        for down, right in STEPS[:4]:
            there = here[0] + down, here[1] + right
            if not within(cells, *there):
                continue
            if distances[there] == 0:
                distances[there], cells[there] = distances[here] + 1, cells[here]
                queue[size, 0], queue[size, 1] = there
                size += 1
            elif distances[there] > distances[here] and cells[there] != cells[here]:
                cells[there] = grid.value
    return Sprite(cells, 0, 0, 0)


@kernel
def reverse_colors(piece: Sprite, _: Sprite, __: int) -> Sprite:
    """Return a grid or object with its colors, as they first appear, in the opposite order."""
    cells = piece.cells.copy()
    flat = cells.reshape(cells.size)
    ranks, colors, count = np.zeros(10, np.int64), np.zeros(10, np.int64), 0
    for color in flat:
        if color != CLEAR and not ranks[color]:
            colors[count] = color
            count += 1
            ranks[color] = count
    for position in range(cells.size):
        if flat[position] != CLEAR:
            flat[position] = colors[count - ranks[flat[position]]]
    return Sprite(cells, piece.top, piece.left, 0)
