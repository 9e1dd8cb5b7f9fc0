"""Kernels that move, reflect and copy objects."""

import numpy as np

from reasoner.strategies.enumeration.kernels.colors import rarest_color
from reasoner.strategies.enumeration.kernels.grids import (
    FLIP_COLUMNS,
    FLIP_ROWS,
    TRANSPOSE,
    oriented,
)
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

STEP_BITS = 7
TWICE, BY_OWN_SIZE, MIRRORING, PINNING = 8, 16, 32, 64
"""Added to the position of a direction in `STEPS`, these say how to go that way."""

BY_MAIN_COLOR, BY_RARE_COLOR, ANY_ORIENTATION = 0, 1, 2


@kernel
def shift(piece: Sprite, _: Sprite, option: int) -> Sprite:
    """Return the piece moved by one or two cells or by its own size, or flipped over a side."""
    down, right = STEPS[option & STEP_BITS]
    height = width = 2 if option & TWICE else 1
    cells = piece.cells
    if option & (BY_OWN_SIZE | MIRRORING):
        height, width = cells.shape
    if option & MIRRORING:
        cells = oriented(cells, FLIP_ROWS * abs(down) + FLIP_COLUMNS * abs(right))
    return Sprite(cells, piece.top + down * height, piece.left + right * width, 0)


@kernel
def to_origin(piece: Sprite, _: Sprite, __: int) -> Sprite:
    """Return the piece with its upper left corner at the origin."""
    return Sprite(piece.cells, 0, 0, 0)


@compiled
def _doubled_center(piece: Sprite) -> tuple[int, int]:
    return 2 * piece.top + piece.cells.shape[0] - 1, 2 * piece.left + piece.cells.shape[1] - 1


@kernel
def copy_onto(target: Sprite, piece: Sprite, by_corner: int) -> Sprite:
    """Return the piece with its center, or upper left corner, on the target's."""
    if by_corner:
        return Sprite(piece.cells, target.top, target.left, 0)
    (row, column), (goal_row, goal_column) = _doubled_center(piece), _doubled_center(target)
    top, left = piece.top + (goal_row - row) // 2, piece.left + (goal_column - column) // 2
    return Sprite(piece.cells, top, left, 0) if piece.cells.size else undefined(piece)


@kernel
def align(piece: Sprite, target: Sprite, step: int) -> Sprite:
    """Return the piece moved until one of its sides is level with that side of the target."""
    if target.cells.size == 0:
        return undefined(piece)
    down, right = STEPS[step]
    top = target.top + (down > 0) * (target.cells.shape[0] - piece.cells.shape[0])
    left = target.left + (right > 0) * (target.cells.shape[1] - piece.cells.shape[1])
    return Sprite(piece.cells, top if down else piece.top, left if right else piece.left, 0)


@kernel
def slide(piece: Sprite, stage: Sprite, step: int) -> Sprite:
    """Return the piece moved in a direction for as long as it meets only background."""
    down, right = STEPS[step]
    free = max(stage.cells.shape)
    for row in range(piece.cells.shape[0]):
        for column in range(piece.cells.shape[1]):
            if (
                piece.cells[row, column] == CLEAR
                or at(piece.cells, row + down, column + right) >= 0
            ):
                continue
            for steps in range(free):
                ahead = row + (steps + 1) * down, column + (steps + 1) * right
                color = at(stage.cells, piece.top + ahead[0], piece.left + ahead[1])
                if color == CLEAR or (color != stage.value and at(piece.cells, *ahead) == CLEAR):
                    free = steps
                    break
    return Sprite(piece.cells, piece.top + free * down, piece.left + free * right, 0)


@kernel
def turn_about(piece: Sprite, pivot: Sprite, option: int) -> Sprite:
    """Return the piece mirrored or turned about the center of an object or of the stage."""
    row, column = _doubled_center(pivot)
    if pivot.cells.size == 0 or (option & TRANSPOSE and (row + column) % 2):
        return undefined(piece)
    top, left = 2 * piece.top - row, 2 * piece.left - column
    if option & FLIP_ROWS:
        top = -top - 2 * (piece.cells.shape[0] - 1)
    if option & FLIP_COLUMNS:
        left = -left - 2 * (piece.cells.shape[1] - 1)
    if option & TRANSPOSE:
        top, left = left, top
    return Sprite(oriented(piece.cells, option), (top + row) // 2, (left + column) // 2, 0)


@compiled
def _collides(piece: Sprite, top: int, left: int, target: Sprite) -> bool:
    for row in range(piece.cells.shape[0]):
        for column in range(piece.cells.shape[1]):
            place = top + row - target.top, left + column - target.left
            if piece.cells[row, column] != CLEAR and at(target.cells, *place) != CLEAR:
                return True
    return False


@kernel
def slide_to(piece: Sprite, target: Sprite, _: int) -> Sprite:
    """Return the piece moved up against the target. Gives up if their boxes overlap."""
    below = target.top - piece.top - piece.cells.shape[0]
    above = piece.top - target.top - target.cells.shape[0]
    after = target.left - piece.left - piece.cells.shape[1]
    before = piece.left - target.left - target.cells.shape[1]
    down, right = (below >= 0) - (above >= 0), (after >= 0) - (before >= 0)
    if target.cells.size == 0 or not (down or right):
        return undefined(piece)
    top, left = piece.top + down * max(below, above), piece.left + right * max(after, before)
    reach = piece.cells.shape[0] + piece.cells.shape[1] + len(target.cells) + target.cells.shape[1]
    for steps in range(reach):
        if _collides(piece, top + down * (steps + 1), left + right * (steps + 1), target):
            return Sprite(piece.cells, top + down * steps, left + right * steps, 0)
    return Sprite(piece.cells, top, left, 0)


@kernel
def settle(grid: Sprite, fixed: Sprite, option: int) -> Sprite:
    """Return the grid after its cells fall in a straight direction. `PINNING` holds a color."""
    down, right = STEPS[option & STEP_BITS]
    height, width = grid.cells.shape
    pinned = fixed.value if option & PINNING else CLEAR
    cells = grid.cells.copy()
    for row in range(height - 1, -1, -1) if down > 0 else range(height):
        for column in range(width - 1, -1, -1) if right > 0 else range(width):
            color = cells[row, column]
            if color != grid.value and color != pinned:
                place = row, column
                while at(cells, place[0] + down, place[1] + right) == grid.value:
                    place = place[0] + down, place[1] + right
                cells[row, column] = grid.value
                cells[place] = color
    return Sprite(cells, 0, 0, 0)


@compiled
def _stamp(canvas: Cells, cells: Cells, top: int, left: int) -> None:
    """Draw on a canvas, where the highest color shows."""
    for row in range(max(0, -top), min(len(cells), len(canvas) - top)):
        for column in range(max(0, -left), min(cells.shape[1], canvas.shape[1] - left)):
            place = top + row, left + column
            canvas[place] = max(canvas[place], cells[row, column])


@compiled
def _repeats_every(cells: Cells, down: int, right: int) -> bool:
    """Return whether cells a multiple of this step apart never differ."""
    for row in range(len(cells)):
        for column in range(cells.shape[1]):
            if cells[row, column] != CLEAR:
                place = row + down, column + right
                while within(cells, *place) and cells[place] == CLEAR:
                    place = place[0] + down, place[1] + right
                if within(cells, *place) and cells[place] != cells[row, column]:
                    return False
    return True


@kernel
def repeat(obj: Sprite, stage: Sprite, axes: int) -> Sprite:
    """Return the object repeated over the stage at its period: down (1), across (2), or both."""
    height, width = stage.cells.shape
    down = right = 1
    while axes & 1 and not _repeats_every(obj.cells, down, 0):
        down += 1
    while axes & 2 and not _repeats_every(obj.cells, 0, right):
        right += 1
    unit = blank(down if axes & 1 else height, right if axes & 2 else width)
    for row in range(len(obj.cells)):
        for column in range(obj.cells.shape[1]):
            unit_row = (obj.top + row) % down if axes & 1 else obj.top + row
            unit_column = (obj.left + column) % right if axes & 2 else obj.left + column
            if within(unit, unit_row, unit_column):
                unit[unit_row, unit_column] = max(
                    unit[unit_row, unit_column], obj.cells[row, column]
                )
    cells = blank(height, width)
    for top in range(0, height, len(unit)):
        for left in range(0, width, unit.shape[1]):
            _stamp(cells, unit, top, left)
    return Sprite(cells, 0, 0, 0)


@kernel
def complete_copies(obj: Sprite, stage: Sprite, option: int) -> Sprite:
    """Return copies of the object wherever the stage shows its cells of one color."""
    if obj.cells.size > 100:
        return undefined(obj)
    key = rarest_color(obj.cells) if option & BY_RARE_COLOR else obj.value
    height, width = stage.cells.shape
    margin = max(obj.cells.shape)
    canvas = blank(height + 2 * margin, width + 2 * margin)
    keys = np.empty((obj.cells.size, 2), np.int64)
    for orientation in range(8 if option & ANY_ORIENTATION else 1):
        cells, count = oriented(obj.cells, orientation), 0
        for row in range(len(cells)):
            for column in range(cells.shape[1]):
                if cells[row, column] == key:
                    keys[count, 0], keys[count, 1] = row, column
                    count += 1
        for row in range(height):
            for column in range(width):
                top, left, matched = row - keys[0, 0], column - keys[0, 1], 0
                while (
                    matched < count
                    and at(stage.cells, top + keys[matched, 0], left + keys[matched, 1]) == key
                ):
                    matched += 1
                if matched == count:
                    _stamp(canvas, cells, top + margin, left + margin)
    return Sprite(canvas, -margin, -margin, 0)
