"""What can be said of one grid."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence

import numpy as np

from dsl.scenes import Label, SceneObject
from mining.retrieval.features.arrays import many, share, trimmed
from reasoner.analysis.grids import Cells, GridAnalysis

BARS = (Label.HORIZONTAL_BAR, Label.VERTICAL_BAR)
BLOCKS = (Label.SQUARE, Label.RECTANGLE)
GLYPHS = (Label.PLUS, Label.L, Label.T, Label.U, Label.X, Label.TRIANGLE)

LONGEST_PERIOD = 12


def labelled(parts: Sequence[SceneObject], *labels: Label) -> float:
    """Return the share of the parts that bear one of the labels."""
    return share(part.label in labels for part in parts)


def mirror_symmetry(picture: GridAnalysis) -> float:
    """Return the share of the ink that meets its own color in the better mirror image."""
    window = trimmed(picture.ink)
    cells, ink = picture.cells[window], picture.ink[window]
    if min(cells.shape) < 2 or not ink.any():
        return 0.0
    return max(float((cells == image)[ink].mean()) for image in (cells[::-1], cells[:, ::-1]))


def periodicity(picture: GridAnalysis) -> float:
    """Return the best share of the ink that recurs some way off, beyond what does so next door."""
    return max(_recurrence(cells, picture.background) for cells in (picture.cells, picture.cells.T))


def _recurrence(cells: Cells, background: int) -> float:
    def at(step: int) -> float:
        ink = (cells[step:] != background) | (cells[:-step] != background)
        return np.count_nonzero((cells[step:] == cells[:-step]) & ink) / max(1, int(ink.sum()))

    steps = range(2, min(LONGEST_PERIOD, len(cells) // 2) + 1)
    best = max(map(at, steps), default=0.0)
    return best if best > 0.6 and best > at(1) else 0.0


def _has_full_line(picture: GridAnalysis) -> bool:
    sides = (picture.cells, picture.cells.T)
    lines = (line for side in sides for line in side.tolist() if len(line) > 2)
    return any(len(set(line)) == 1 and line[0] != picture.background for line in lines)


def _repeats(parts: Sequence[SceneObject]) -> float:
    shapes = Counter(part.canonical_shape for part in parts if part.size > 1)
    return share(shapes[part.canonical_shape] > 1 for part in parts if part.size > 1)


def _has_giant(picture: GridAnalysis) -> bool:
    sizes = sorted(obj.size for obj in picture.objects)
    return len(sizes) > 1 and sizes[-1] > 2 * sizes[-2]


def _at_edge(picture: GridAnalysis) -> float:
    height, width = picture.cells.shape
    boxes = (obj.box for obj in picture.objects)
    return share(0 in (b.top, b.left, height - 1 - b.bottom, width - 1 - b.right) for b in boxes)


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
    "has objects at the edge": _at_edge,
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
}
