"""Kernels that label the pieces of a grid or object, in reading order of their first cells."""

import numpy as np

from reasoner.strategies.enumeration.kernels.colors import ALL, chosen
from reasoner.strategies.enumeration.kernels.sprite import (
    CLEAR,
    STEPS,
    Cells,
    Sprite,
    blank,
    compiled,
    kernel,
    undefined,
    within,
)

CHOICE_BITS = 7
DIAGONAL, MULTICOLOR, BRIDGING = 8, 16, 32
"""Added to one of `colors.choose`'s options, these say how the chosen cells connect."""

BY_COLOR, BY_ROW, BY_COLUMN = 0, 8, 16
MAX_LABELS = 127


@compiled
def components(cells: Cells, option: int) -> Sprite:
    """Return a label per connected part. `value` counts them, or exceeds `MAX_LABELS`."""
    height, width = cells.shape
    labels = blank(height, width)
    stack = np.empty((cells.size, 2), np.int16)
    steps = 25 if option & BRIDGING else 8 if option & DIAGONAL else 4
    count = 0
    for top in range(height):
        for left in range(width):
            if cells[top, left] == CLEAR or labels[top, left] != CLEAR:
                continue
            if count == MAX_LABELS:
                return Sprite(labels, 0, 0, count + 1)
            labels[top, left], stack[0, 0], stack[0, 1], size = count, top, left, 1
            while size:
                size -= 1
                here = stack[size, 0], stack[size, 1]
                for step in range(steps):
                    down, right = (step // 5 - 2, step % 5 - 2) if steps > 8 else STEPS[step]
                    row, column = here[0] + down, here[1] + right
                    if not (0 <= row < height and 0 <= column < width):
                        continue
                    color = cells[row, column]
                    joins = color != CLEAR if option & MULTICOLOR else color == cells[top, left]
                    if joins and labels[row, column] == CLEAR:
                        labels[row, column], stack[size, 0], stack[size, 1] = count, row, column
                        size += 1
            count += 1
    return Sprite(labels, 0, 0, count)


@kernel
def connected(piece: Sprite, color: Sprite, option: int) -> Sprite:
    """Label the connected parts of the chosen cells."""
    return components(chosen(piece, color.value, option & CHOICE_BITS), option)


@kernel
def grouped(piece: Sprite, color: Sprite, option: int) -> Sprite:
    """Label the chosen cells by color, row or column."""
    labels = chosen(piece, color.value, option & CHOICE_BITS)
    if max(labels.shape) > MAX_LABELS:
        return undefined(piece)
    numbers, count = np.zeros(MAX_LABELS, np.int8), 0
    for row in range(labels.shape[0]):
        for column in range(labels.shape[1]):
            if labels[row, column] != CLEAR:
                key = row if option & BY_ROW else labels[row, column]
                key = column if option & BY_COLUMN else key
                if not numbers[key]:
                    count += 1
                    numbers[key] = count
                labels[row, column] = numbers[key] - 1
    return Sprite(labels, 0, 0, count)


@kernel
def panels(grid: Sprite, color: Sprite, _: int) -> Sprite:
    """Label the panels between the full rows and columns of a color."""
    height, width = grid.cells.shape
    open_rows, open_columns = np.zeros(height, np.bool_), np.zeros(width, np.bool_)
    for row in range(height):
        for column in range(width):
            if grid.cells[row, column] != color.value:
                open_rows[row] = open_columns[column] = True
    cells = chosen(grid, 0, ALL)
    for row in range(height):
        for column in range(width):
            if not (open_rows[row] and open_columns[column]):
                cells[row, column] = CLEAR
    return components(cells, MULTICOLOR)


@compiled
def spread(passable: Cells, reached: Cells, color: int) -> None:
    """Give `color`, in `reached`, to each passable cell that straight steps lead to from it."""
    stack = np.empty((reached.size, 2), np.int16)
    size = 0
    for row in range(reached.shape[0]):
        for column in range(reached.shape[1]):
            if reached[row, column] != CLEAR:
                stack[size, 0], stack[size, 1] = row, column
                size += 1
    while size:
        size -= 1
        here = stack[size, 0], stack[size, 1]
        for step in range(4):
            row, column = here[0] + STEPS[step][0], here[1] + STEPS[step][1]
            if not within(reached, row, column):
                continue
            if passable[row, column] != CLEAR and reached[row, column] == CLEAR:
                reached[row, column], stack[size, 0], stack[size, 1] = color, row, column
                size += 1


@compiled
def hole_cells(patch: Sprite) -> Cells:
    """Return the cells that the patch walls in, in its color."""
    height, width = patch.cells.shape
    gaps, outside = blank(height, width), blank(height, width)
    if height > 2 and width > 2:
        for row in range(height):
            for column in range(width):
                if patch.cells[row, column] == CLEAR:
                    gaps[row, column] = patch.value
                    if row == 0 or column == 0 or row == height - 1 or column == width - 1:
                        outside[row, column] = 0
        spread(gaps, outside, 0)
        for row in range(height):
            for column in range(width):
                if outside[row, column] != CLEAR:
                    gaps[row, column] = CLEAR
    return gaps


@kernel
def holes(patch: Sprite, _: Sprite, __: int) -> Sprite:
    """Return what the patch walls in."""
    return Sprite(hole_cells(patch), patch.top, patch.left, 0)


@kernel
def flood(patch: Sprite, stage: Sprite, _: int) -> Sprite:
    """Return the background that a flood from the patch reaches, if it lies on the stage."""
    height, width = stage.cells.shape
    bottom, right = patch.top + patch.cells.shape[0], patch.left + patch.cells.shape[1]
    if min(patch.top, patch.left, height - bottom, width - right) < 0:
        return undefined(patch)
    passable, reached = blank(height, width), blank(height, width)
    for row in range(height):
        for column in range(width):
            if stage.cells[row, column] == stage.value:
                passable[row, column] = 0
    for row in range(patch.top, bottom):
        for column in range(patch.left, right):
            if patch.cells[row - patch.top, column - patch.left] != CLEAR:
                reached[row, column] = patch.value
    spread(passable, reached, patch.value)
    for row in range(height):
        for column in range(width):
            if passable[row, column] == CLEAR:
                reached[row, column] = CLEAR
    return Sprite(reached, 0, 0, 0)
