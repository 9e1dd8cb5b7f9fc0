"""Kernels that draw in, around and between objects, in the main color of their first operand."""

import numpy as np

from reasoner.strategies.enumeration.kernels.sprite import (
    CLEAR,
    STEPS,
    Cells,
    Sprite,
    at,
    blank,
    compiled,
    kernel,
    undefined,
    within,
)

SOLID, DELTA, BOX, INBOX, OUTBOX, GROWN, SHRUNK, CORNERS, CENTER = range(9)
STRAIGHT, SLANTED, BLOCKED, OWN_COLORS = 0x0F, 0xF0, 0x100, 0x200
"""A set of directions has a bit for each of `STEPS`. Rays take the two further flags."""

OUTLINE = 0x100


@kernel
def frame(patch: Sprite, _: Sprite, option: int) -> Sprite:
    """Return a figure made from the patch's bounding box."""
    margin = 1 if option in (OUTBOX, GROWN) else 0
    margin = -1 if option in (INBOX, SHRUNK) else margin
    height, width = patch.cells.shape[0] + 2 * margin, patch.cells.shape[1] + 2 * margin
    if min(height, width) < 1:
        return undefined(patch) if option == INBOX else Sprite(blank(0, 0), 0, 0, 0)
    cells = blank(height, width)
    for row in range(height):
        for column in range(width):
            edges = (row == 0 or row == height - 1) + (column == 0 or column == width - 1)
            if option == DELTA:
                drawn = patch.cells[row, column] == CLEAR
            elif option == CENTER:
                drawn = row == height // 2 and column == width // 2
            else:
                drawn = edges >= (2 if option == CORNERS else 1 if BOX <= option <= OUTBOX else 0)
            if drawn:
                cells[row, column] = patch.value
    return Sprite(cells, patch.top - margin, patch.left - margin, 0)


@kernel
def halo(patch: Sprite, _: Sprite, directions: int) -> Sprite:
    """Return the locations one step from the patch in any of the directions."""
    height, width = patch.cells.shape
    cells = blank(height + 2, width + 2)
    for step in range(8):
        if directions >> step & 1:
            down, right = STEPS[step][0] + 1, STEPS[step][1] + 1
            for row in range(height):
                for column in range(width):
                    if patch.cells[row, column] != CLEAR:
                        cells[np.uint64(row + down), np.uint64(column + right)] = patch.value
    for row in range(height):
        for column in range(width):
            if patch.cells[row, column] != CLEAR:
                cells[row + 1, column + 1] = CLEAR
    return Sprite(cells, patch.top - 1, patch.left - 1, 0)


@kernel
def interior(patch: Sprite, _: Sprite, option: int) -> Sprite:
    """Return the cells with a neighbor in each direction or, with `OUTLINE`, the others."""
    cells = blank(*patch.cells.shape)
    for row in range(cells.shape[0]):
        for column in range(cells.shape[1]):
            if patch.cells[row, column] != CLEAR:
                inner = True
                for step in range(8 if option & SLANTED else 4):
                    if at(patch.cells, row + STEPS[step][0], column + STEPS[step][1]) == CLEAR:
                        inner = False
                        break
                if inner != bool(option & OUTLINE):
                    cells[row, column] = patch.value
    return Sprite(cells, patch.top, patch.left, 0)


@compiled
def _draw_box(cells: Cells, bottom: int, right: int, height: int, width: int, color: int) -> None:
    for row in range(bottom - height + 1, bottom + 1):
        for column in range(right - width + 1, right + 1):
            cells[row, column] = color


@kernel
def wide_parts(patch: Sprite, _: Sprite, side: int) -> Sprite:
    """Return the cells that lie in some solid square of this side."""
    height, width = patch.cells.shape
    cells, sides = blank(height, width), np.zeros((height + 1, width + 1), np.int16)
    for row in range(height):
        for column in range(width):
            if patch.cells[row, column] != CLEAR:
                before = min(sides[row, column], sides[row + 1, column], sides[row, column + 1])
                sides[row + 1, column + 1] = before + 1
                if before + 1 >= side:
                    _draw_box(cells, row, column, side, side, patch.value)
    return Sprite(cells, patch.top, patch.left, 0)


@kernel
def long_parts(patch: Sprite, _: Sprite, upright: int) -> Sprite:
    """Return the cells that lie in a level, or an upright, run of three."""
    cells = blank(*patch.cells.shape)
    down, right = upright, 1 - upright
    for row in range(2 * down, cells.shape[0]):
        for column in range(2 * right, cells.shape[1]):
            behind = min(
                patch.cells[row - down, column - right],
                patch.cells[row - 2 * down, column - 2 * right],
            )
            if min(behind, patch.cells[row, column]) != CLEAR:
                _draw_box(cells, row, column, 1 + 2 * down, 1 + 2 * right, patch.value)
    return Sprite(cells, patch.top, patch.left, 0)


@kernel
def alternate(patch: Sprite, stage: Sprite, axes: int) -> Sprite:
    """Return the cells on the stage in every other row (1), column (2), or both."""
    cells = blank(*patch.cells.shape)
    for row in range(0, cells.shape[0], 1 + axes % 2):
        for column in range(0, cells.shape[1], 1 + axes // 2):
            if within(stage.cells, patch.top + row, patch.left + column):
                cells[row, column] = patch.cells[row, column]
    return Sprite(cells, patch.top, patch.left, 0)


@kernel
def largest_rectangle(patch: Sprite, _: Sprite, side: int) -> Sprite:
    """Return the largest solid rectangle with sides this long. Gives up if several tie."""
    runs = np.zeros(patch.cells.shape[1], np.int64)
    best, tied = (0, 0, 0, 0), False
    for row in range(patch.cells.shape[0]):
        for column in range(patch.cells.shape[1]):
            runs[column] = 0 if patch.cells[row, column] == CLEAR else runs[column] + 1
            height = runs[column]
            for width in range(1, column + 2):
                height = min(height, runs[column - width + 1])
                if height < side or height * (column + 1) < best[2] * best[3]:
                    break
                if width >= side and height * width >= best[2] * best[3]:
                    tied = height * width == best[2] * best[3]
                    best = (row, column, height, width)
    cells = blank(*patch.cells.shape)
    _draw_box(cells, *best, patch.value)
    return undefined(patch) if tied else Sprite(cells, patch.top, patch.left, 0)


@kernel
def overlap(patch: Sprite, target: Sprite, wanted: int) -> Sprite:
    """Return the patch's own cells that are in the target, or those that are not."""
    cells = blank(*patch.cells.shape)
    down, right = patch.top - target.top, patch.left - target.left
    for row in range(cells.shape[0]):
        for column in range(cells.shape[1]):
            if (at(target.cells, down + row, right + column) != CLEAR) == wanted:
                cells[row, column] = patch.cells[row, column]
    return Sprite(cells, patch.top, patch.left, 0)


@kernel
def rays(patch: Sprite, stage: Sprite, option: int) -> Sprite:
    """Return rays from each cell to the stage's edge or, if `BLOCKED`, over its background."""
    cells = blank(*stage.cells.shape)
    for step in range(8):
        if not option >> step & 1:
            continue
        down, right = STEPS[step]
        for start_row in range(patch.cells.shape[0]):
            for start_column in range(patch.cells.shape[1]):
                if patch.cells[start_row, start_column] == CLEAR:
                    continue
                color = patch.cells[start_row, start_column] if option & OWN_COLORS else patch.value
                row, column = patch.top + start_row + down, patch.left + start_column + right
                while (
                    within(cells, row, column)
                    and at(patch.cells, row - patch.top, column - patch.left) == CLEAR
                    and (not option & BLOCKED or stage.cells[row, column] == stage.value)
                ):
                    cells[row, column] = max(color, cells[row, column])
                    row, column = row + down, column + right
    return Sprite(cells, 0, 0, 0)


@compiled
def _links(patch: Sprite, target: Sprite, directions: int) -> Sprite:
    top, left = min(patch.top, target.top), min(patch.left, target.left)
    bottom = max(patch.top + patch.cells.shape[0], target.top + target.cells.shape[0])
    right = max(patch.left + patch.cells.shape[1], target.left + target.cells.shape[1])
    cells = blank(bottom - top, right - left)
    for start_row in range(patch.top, patch.top + patch.cells.shape[0]):
        for start_column in range(patch.left, patch.left + patch.cells.shape[1]):
            if patch.cells[start_row - patch.top, start_column - patch.left] == CLEAR:
                continue
            for step in range(8):
                down, across = STEPS[step]
                row, column, length = start_row + down, start_column + across, 0
                while directions >> step & 1 and top <= row < bottom and left <= column < right:
                    if at(target.cells, row - target.top, column - target.left) != CLEAR:
                        for back in range(1, length + 1):
                            place = row - back * down - top, column - back * across - left
                            cells[place] = patch.value
                        break
                    if at(patch.cells, row - patch.top, column - patch.left) != CLEAR:
                        break
                    row, column, length = row + down, column + across, length + 1
    return Sprite(cells, top, left, 0)


@kernel
def links(patch: Sprite, _: Sprite, directions: int) -> Sprite:
    """Return the lines between the patch's cells that line up."""
    return _links(patch, patch, directions)


@kernel
def links_to(patch: Sprite, target: Sprite, directions: int) -> Sprite:
    """Return the lines from the patch's cells to the target's cells that line up with them."""
    return _links(patch, target, directions) if target.cells.size else target
