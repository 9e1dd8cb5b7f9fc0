"""What can be said of one grid."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache

import numpy as np

from dsl.geometry.bitboard import union
from dsl.geometry.directions import DOWN, RIGHT, scaled
from dsl.patterns.support.board import Board, board_of
from dsl.scenes import Label, SceneObject
from dsl.types import Vector
from mining.retrieval.features.arrays import many, share, trimmed
from reasoner.analysis.grids import GridAnalysis

BARS = (Label.HORIZONTAL_BAR, Label.VERTICAL_BAR)
BLOCKS = (Label.SQUARE, Label.RECTANGLE)
GLYPHS = (Label.PLUS, Label.L, Label.T, Label.U, Label.X, Label.TRIANGLE)

LONGEST_PERIOD = 12


def labelled(parts: Sequence[SceneObject], *labels: Label) -> float:
    """Return the share of the parts that bear one of the labels."""
    return share([part.label in labels for part in parts])


@lru_cache(maxsize=4)
def mirror_symmetry(picture: GridAnalysis) -> float:
    """Return the share of the ink that meets its own color in the better mirror image."""
    window = trimmed(picture.ink)
    cells, ink = picture.cells[window], picture.ink[window]
    if min(cells.shape) < 2 or not ink.any():
        return 0.0
    return max(float((cells == image)[ink].mean()) for image in (cells[::-1], cells[:, ::-1]))


def periodicity(picture: GridAnalysis) -> float:
    """Return the best share of the ink that recurs some way off, beyond what does so next door."""
    board, (height, width) = board_of(picture.grid, picture.background), picture.cells.shape
    return max(_recurrence(board, DOWN, height), _recurrence(board, RIGHT, width))


def _recurrence(board: Board, direction: Vector, length: int) -> float:
    planes = [plane for color, plane in board.planes.items() if color != board.background]

    def at(step: int) -> float:
        offset = scaled(direction, step)
        ink = board.solid & board.shift(board.full, offset) | board.shift(board.solid, offset)
        same = union([plane & board.shift(plane, offset) for plane in planes])
        return same.bit_count() / max(1, ink.bit_count())

    best = max(map(at, range(2, min(LONGEST_PERIOD, length // 2) + 1)), default=0.0)
    return best if best > 0.6 and best > at(1) else 0.0


def _has_full_line(picture: GridAnalysis) -> bool:
    lines = (line for line in (*picture.grid, *zip(*picture.grid, strict=True)) if len(line) > 2)
    return any(len(set(line)) == 1 and line[0] != picture.background for line in lines)


def _repeats(parts: Sequence[SceneObject]) -> float:
    shapes = Counter(part.canonical_shape for part in parts if part.size > 1)
    return share(shapes[part.canonical_shape] > 1 for part in parts if part.size > 1)


def _has_giant(picture: GridAnalysis) -> bool:
    sizes = sorted(obj.size for obj in picture.objects)
    return len(sizes) > 1 and sizes[-1] > 2 * sizes[-2]


def at_edge(obj: SceneObject, picture: GridAnalysis) -> bool:
    """Return whether an object touches the edge of its grid."""
    (height, width), box = picture.cells.shape, obj.box
    return 0 in (box.top, box.left, height - 1 - box.bottom, width - 1 - box.right)


def thickness(picture: GridAnalysis) -> float:
    """Return how many 2x2 blocks of one color there are for each colored cell."""
    cells = picture.cells
    corner = cells[1:, 1:]
    solid = (corner == cells[:-1, 1:]) & (corner == cells[1:, :-1]) & (corner == cells[:-1, :-1])
    return np.count_nonzero(solid & picture.ink[1:, 1:]) / max(1, int(picture.ink.sum()))


def symmetric_objects(picture: GridAnalysis) -> float:
    """Return the share of the objects that are their own mirror images."""
    boxes = (obj.box for obj in picture.objects if min(obj.box.height, obj.box.width) > 1)
    crops = (picture.cells[b.top : b.bottom + 1, b.left : b.right + 1] for b in boxes)
    return share((one == one[::-1]).all() or (one == one[:, ::-1]).all() for one in crops)


def is_winding(part: SceneObject) -> bool:
    """Return whether a part is a long open line with bends."""
    is_sparse = part.size < 0.45 * part.box.height * part.box.width
    return part.size > 6 and is_sparse and not part.cavities and part.label != Label.DIAGONAL


def _has_nesting(picture: GridAnalysis) -> bool:
    boxes = [part.box for part in picture.parts]
    return any(
        a.top < b.top and a.left < b.left and a.bottom > b.bottom and a.right > b.right
        for a in boxes
        if min(a.height, a.width) > 2
        for b in boxes
    )


def _has_corner_object(picture: GridAnalysis) -> bool:
    height, width = picture.cells.shape
    boxes = [obj.box for obj in picture.objects if obj.size <= 12] if height * width > 80 else []
    gaps = ((min(b.top, height - 1 - b.bottom), min(b.left, width - 1 - b.right)) for b in boxes)
    return any(max(two) < 2 for two in gaps)


def _is_diagonally_symmetric(picture: GridAnalysis) -> bool:
    cells = picture.cells[trimmed(picture.ink)]
    return len(cells) == len(cells.T) > 2 and bool((cells == cells.T).mean() > 0.85)


def _blockiness(picture: GridAnalysis) -> float:
    """Return the share of the cells that cutting repeated rows and columns would remove."""
    sides = (picture.cells, picture.cells.T)
    rows, columns = (1 + np.diff(side, axis=0).any(axis=1).sum() for side in sides)
    return float(1 - rows * columns / picture.cells.size)


def _aligned(picture: GridAnalysis) -> float:
    centers = [part.centroid for part in picture.parts]
    rows, columns = Counter(row for row, _ in centers), Counter(column for _, column in centers)
    return share(rows[row] > 1 or columns[column] > 1 for row, column in centers)


def _halves_differ(picture: GridAnalysis) -> bool:
    """Return whether each half of the grid has its own ink, as layers to be compared do."""
    cells = max(picture.cells, picture.cells.T, key=len)
    half, blank = len(cells) // 2, {picture.background}
    first, second = (set(part.ravel().tolist()) - blank for part in (cells[:half], cells[-half:]))
    return bool(first and second and not first & second)


def _roughness(picture: GridAnalysis) -> float:
    cells = picture.cells
    edges = np.count_nonzero(cells[1:] != cells[:-1]) + np.count_nonzero(
        cells.T[1:] != cells.T[:-1]
    )
    return float(edges / (2 * cells.size))


SCENE_FEATURES: Mapping[str, Callable[[GridAnalysis], float]] = {
    "is large": lambda p: many(p.cells.size, 900),
    "is tiny": lambda p: p.cells.size <= 16,
    "is square": lambda p: len(set(p.cells.shape)) == 1,
    "is elongated": lambda p: max(p.cells.shape) >= 1.8 * min(p.cells.shape),
    "is a single line": lambda p: min(p.cells.shape) == 1,
    "is dense": lambda p: p.ink.mean(),
    "has no background": lambda p: bool(p.ink.all()),
    "has a colored background": lambda p: p.background != 0,
    "has many colors": lambda p: many(len(p.colors) - 1, 8),
    "is drawn in one color": lambda p: len(p.colors - {p.background}) == 1,
    "is drawn in two colors": lambda p: len(p.colors - {p.background}) == 2,
    "has a color that occurs once": lambda p: 1 in p.counts,
    "is noisy": _roughness,
    "is mirror-symmetric": lambda p: mirror_symmetry(p) == 1,
    "is nearly symmetric": lambda p: 0.75 < mirror_symmetry(p) < 1,
    "is periodic": periodicity,
    "has a line right across": _has_full_line,
    "is cut into a few panels": lambda p: 2 <= len(p.panels) <= 3,
    "is cut into a lattice of panels": lambda p: len(p.panels) > 3,
    "has halves in different colors": _halves_differ,
    "has enclosed spaces": lambda p: bool(p.enclosed.any()),
    "has many objects": lambda p: many(len(p.objects), 20),
    "has one object": lambda p: len(p.objects) == 1,
    "has two objects": lambda p: len(p.objects) == 2,
    "has many one-colored parts": lambda p: many(len(p.parts), 30),
    "has multicolored objects": lambda p: share(len(obj.colors) > 1 for obj in p.objects),
    "has one object far larger than the rest": _has_giant,
    "has objects at the edge": lambda p: share(at_edge(obj, p) for obj in p.objects),
    "has objects in line with each other": _aligned,
    "repeats a shape": lambda p: _repeats(p.parts),
    "has one part per color": lambda p: 1 < len(p.parts) == len(p.colors - {p.background}),
    "has single cells": lambda p: labelled(p.parts, Label.CELL),
    "has lone dots": lambda p: labelled(p.objects, Label.CELL),
    "has bars": lambda p: labelled(p.parts, *BARS),
    "has solid rectangles": lambda p: labelled(p.parts, *BLOCKS),
    "has rectangular objects": lambda p: labelled(p.objects, *BLOCKS),
    "has frames": lambda p: labelled(p.parts, Label.FRAME) > 0,
    "has diagonal lines": lambda p: labelled(p.parts, Label.DIAGONAL),
    "has letter-like shapes": lambda p: labelled(p.parts, *GLYPHS),
    "has irregular shapes": lambda p: labelled(p.parts, Label.IRREGULAR),
    "has thick shapes": thickness,
    "has long lines": lambda p: any(part.label in BARS and part.size > 5 for part in p.parts),
    "has winding lines": lambda p: any(map(is_winding, p.parts)),
    "has shapes with holes": lambda p: share(part.cavities for part in p.parts),
    "has objects inside others": _has_nesting,
    "has symmetric objects": symmetric_objects,
    "has a small object in a corner": _has_corner_object,
    "has parts of one size": lambda p: len(p.parts) > 1 == len({part.size for part in p.parts}),
    "has parts that all differ in size": lambda p: (
        2 < len(p.parts) == len({part.size for part in p.parts})
    ),
    "has one multicolored object among plain ones": lambda p: (
        len(p.objects) > 1 == sum(len(obj.colors) > 1 for obj in p.objects)
    ),
    "has objects with one odd cell": lambda p: share(
        obj.size > 3 and len(obj.colors) == 2 and 1 in obj.histogram for obj in p.objects
    ),
    "has markers beside larger shapes": lambda p: (
        len(p.objects) > 1 and p.objects[0].size > 4 and p.objects[-1].size == 1
    ),
    "has markers on the edge": lambda p: share(at_edge(one, p) for one in p.parts if one.size == 1),
    "has colors that come in pairs": lambda p: share(
        count == 2 for count in Counter(part.colors for part in p.parts).values()
    ),
    "has a wall along an edge": lambda p: (
        p.ink.mean() < 0.5
        and any(side.all() for side in (p.ink[0], p.ink[-1], p.ink[:, 0], p.ink[:, -1]))
    ),
    "is symmetric about a diagonal": _is_diagonally_symmetric,
    "is made of large blocks": _blockiness,
    "has a solid patch on a dense pattern": lambda p: (
        p.cells.size > 150
        and _roughness(p) > 0.4
        and any(part.label in BLOCKS and part.size > 5 for part in p.parts)
    ),
}
