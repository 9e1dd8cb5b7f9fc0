"""One object of a scene, with the features of the reasoner paper's section 2.1.3."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Self

from dsl.color import COLORS, Color
from dsl.geometry.box import Box
from dsl.geometry.components import enclosed_groups
from dsl.scenes.labels import Label, label_of
from dsl.types import Grid, Indices, Object


@dataclass(frozen=True)
class SceneObject:
    """A group of cells and what can be measured about it."""

    cells: Object
    box: Box
    centroid: tuple[float, float]
    canonical_shape: Indices
    """The object's locations, moved so that its box starts at the origin."""
    histogram: tuple[int, ...]
    """How many cells have each of the ten colors."""
    cavities: tuple[Indices, ...]
    """The 4-connected regions of background in the box that stay clear of its edge."""
    label: Label

    @classmethod
    def measure(cls, cells: Object, grid: Grid, background: int) -> Self:
        """Return the features of these cells of the grid."""
        box, centroid, shape, histogram = _measures(cells)
        cavities = _cavities(box, grid, background)
        return cls(cells, box, centroid, shape, histogram, cavities, label_of(shape))

    @property
    def size(self) -> int:
        """The number of cells."""
        return len(self.cells)

    @cached_property
    def indices(self) -> Indices:
        """The locations of the cells."""
        return frozenset(location for _, location in self.cells)

    @cached_property
    def colors(self) -> tuple[Color, ...]:
        """The colors present, most frequent first."""
        present = (color for color in COLORS if self.histogram[color])
        return tuple(sorted(present, key=lambda color: -self.histogram[color]))


@lru_cache(maxsize=512)
def _measures(cells: Object) -> tuple[Box, tuple[float, float], Indices, tuple[int, ...]]:
    """Return what the cells alone decide. Most objects recur in another view, or in the output."""
    colors, locations = zip(*cells, strict=True)
    rows, columns = zip(*locations, strict=True)
    box = top, left, _, _ = Box(min(rows), min(columns), max(rows), max(columns))
    shape = frozenset([(row - top, column - left) for row, column in locations])
    centroid = (sum(rows) / len(cells), sum(columns) / len(cells))
    return box, centroid, shape, tuple(map(colors.count, range(len(COLORS))))


def _cavities(box: Box, grid: Grid, background: int) -> tuple[Indices, ...]:
    top, left, bottom, right = box
    if not any(background in row[left + 1 : right] for row in grid[top + 1 : bottom]):
        return ()
    return _enclosed(box, box.cut_from(grid), int(background))


@lru_cache(maxsize=64)
def _enclosed(box: Box, inside: Grid, background: int) -> tuple[Indices, ...]:
    blank = [
        (row, column)
        for row, colors in enumerate(inside, box.top)
        for column, color in enumerate(colors, box.left)
        if color == background
    ]
    return enclosed_groups(blank, box)
