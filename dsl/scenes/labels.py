"""Names for shapes, computed from their cells alone."""

from enum import StrEnum
from functools import lru_cache
from itertools import groupby

from dsl.geometry.box import Box
from dsl.types import Indices


class Label(StrEnum):
    """The name of a shape. Only the two bars depend on which way the shape is turned."""

    CELL = "cell"
    HORIZONTAL_BAR = "horizontal bar"
    VERTICAL_BAR = "vertical bar"
    SQUARE = "square"
    RECTANGLE = "rectangle"
    FRAME = "frame"
    PLUS = "plus"
    L = "L"
    T = "T"
    U = "U"
    DIAGONAL = "diagonal"
    X = "X"
    TRIANGLE = "triangle"
    IRREGULAR = "irregular"


# With repeated rows and columns merged, these shapes look the same at every size and thickness.
_SKELETONS = {
    ("###", "#.#", "###"): Label.FRAME,
    (".#.", "###", ".#."): Label.PLUS,
    ("#.", "##"): Label.L,
    ("###", ".#."): Label.T,
    ("#.#", "###"): Label.U,
}

Picture = tuple[str, ...]
"""A shape drawn with `#` and `.`, row by row."""


@lru_cache(maxsize=1024)
def label_of(shape: Indices) -> Label:
    """Return the name of a shape whose bounding box starts at the origin."""
    box = Box.of(shape)
    if len(shape) == box.area:
        return _solid_label(box)
    picture = tuple(
        "".join("#" if (row, column) in shape else "." for column in range(box.width))
        for row in range(box.height)
    )
    fitting = set()
    for _ in range(4):
        fitting.add(_upright_label(picture))
        picture = _transposed(picture[::-1])
    # The smallest T is also a triangle, seen from another side: the earlier label wins.
    return next(label for label in Label if label in fitting)


def _solid_label(box: Box) -> Label:
    if box.height == 1:
        return Label.CELL if box.width == 1 else Label.HORIZONTAL_BAR
    if box.width == 1:
        return Label.VERTICAL_BAR
    return Label.SQUARE if box.height == box.width else Label.RECTANGLE


def _upright_label(picture: Picture) -> Label:
    skeleton = _transposed(_merged(_transposed(_merged(picture))))
    if skeleton in _SKELETONS:
        return _SKELETONS[skeleton]
    last = len(picture) - 1
    filled = [{column for column, mark in enumerate(row) if mark == "#"} for row in picture]
    if all(columns == {row} for row, columns in enumerate(filled)):
        return Label.DIAGONAL
    if all(columns == {row, last - row} for row, columns in enumerate(filled)):
        return Label.X
    staircase = all(columns == set(range(row + 1)) for row, columns in enumerate(filled))
    pyramid = all(
        columns == set(range(last - row, len(picture[0]) - last + row))
        for row, columns in enumerate(filled)
    )
    return Label.TRIANGLE if staircase or (pyramid and len(filled[0]) <= 2) else Label.IRREGULAR


def _transposed(picture: Picture) -> Picture:
    return tuple("".join(column) for column in zip(*picture, strict=True))


def _merged(picture: Picture) -> Picture:
    return tuple(row for row, _ in groupby(picture))
