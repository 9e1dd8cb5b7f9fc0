"""Kernels that give a number for an object, to choose objects by."""

from reasoner.strategies.enumeration.kernels.pieces import components, hole_cells
from reasoner.strategies.enumeration.kernels.sprite import (
    CLEAR,
    STEPS,
    Sprite,
    at,
    compiled,
    kernel,
    scalar,
    undefined,
)

HEIGHT, WIDTH, AREA, TOP, BOTTOM, LEFT, RIGHT, BORDERING, INSIDE, AROUND = range(10)
SIZE, EVEN, RECTANGLE, SQUARE, COLORS, GIVEN_COLOR, HAS_COLOR, MAIN_COLOR = range(8)
SILHOUETTE, PICTURE, MIRRORED, HOLES = range(4)


@compiled
def _box_covers(outer: Sprite, inner: Sprite) -> bool:
    down, right = inner.top - outer.top, inner.left - outer.left
    spare_rows = outer.cells.shape[0] - inner.cells.shape[0]
    spare_columns = outer.cells.shape[1] - inner.cells.shape[1]
    return bool(0 <= down <= spare_rows and 0 <= right <= spare_columns)


@kernel
def of_box(patch: Sprite, other: Sprite, option: int) -> Sprite:
    """Return a measure of the patch's bounding box."""
    height, width = patch.cells.shape
    bottom, right = patch.top + height, patch.left + width
    if option == BORDERING:
        near = patch.top == 0 or patch.left == 0
        return scalar(patch, near or bottom == len(other.cells) or right == other.cells.shape[1])
    if option in (INSIDE, AROUND):
        inside, around = _box_covers(other, patch), _box_covers(patch, other)
        if other.cells.size == 0 or (inside and around):
            return undefined(patch)
        return scalar(patch, inside if option == INSIDE else around)
    measures = (height, width, height * width, patch.top, bottom - 1, patch.left, right - 1)
    return scalar(patch, measures[option])


@kernel
def of_cells(obj: Sprite, color: Sprite, option: int) -> Sprite:
    """Return a measure of how many cells there are, and of which colors."""
    size = given = present = 0
    for cell in obj.cells.reshape(obj.cells.size):
        size += cell != CLEAR
        given += cell == color.value
        present |= 1 << int(cell & 15)
    colors = 0
    for bit in range(10):
        colors += present >> bit & 1
    solid = size == obj.cells.size
    square = solid and obj.cells.shape[0] == obj.cells.shape[1]
    measures = (size, 1 - size % 2, 0 + solid, 0 + square, colors, given, min(given, 1), obj.value)
    return scalar(obj, measures[option])


@kernel
def of_form(obj: Sprite, _: Sprite, option: int) -> Sprite:
    """Return a digest of the object's look, whether it mirrors itself, or its number of holes."""
    if option == HOLES:
        return scalar(obj, components(hole_cells(obj), 0).value)
    height, width = obj.cells.shape
    digest, mirrored = width, True
    for row in range(height):
        for column in range(width):
            color = obj.cells[row, column]
            digest = digest * 1_000_003 + (color if option == PICTURE else min(color, 0)) + 2
            mirrored &= color == obj.cells[row, width - 1 - column]
    return scalar(obj, 0 + mirrored if option == MIRRORED else digest & (2**62 - 1))


@kernel
def same_shape(patch: Sprite, target: Sprite, _: int) -> Sprite:
    """Return whether two patches have the same silhouette."""
    same = patch.cells.shape == target.cells.shape
    for row in range(len(patch.cells) if same else 0):
        for column in range(patch.cells.shape[1]):
            same &= (patch.cells[row, column] == CLEAR) == (target.cells[row, column] == CLEAR)
    return scalar(patch, same)


@kernel
def touches(patch: Sprite, target: Sprite, steps: int) -> Sprite:
    """Return whether the patches overlap, or lie one of the first so many `STEPS` apart."""
    down, right = patch.top - target.top, patch.left - target.left
    for row in range(patch.cells.shape[0]):
        for column in range(patch.cells.shape[1]):
            if patch.cells[row, column] != CLEAR:
                if at(target.cells, down + row, right + column) != CLEAR:
                    return scalar(patch, 1)
                for step in range(steps):
                    place = down + row + STEPS[step][0], right + column + STEPS[step][1]
                    if at(target.cells, *place) != CLEAR:
                        return scalar(patch, 1)
    return scalar(patch, 0)
