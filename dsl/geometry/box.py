"""Axis-aligned bounding boxes."""

from collections.abc import Iterable
from itertools import product
from typing import NamedTuple

from dsl.types import Grid, Indices, Location, Vector


class Box(NamedTuple):
    """A rectangle of cells. All four edges belong to it."""

    top: int
    left: int
    bottom: int
    right: int

    @classmethod
    def of(cls, locations: Iterable[Location]) -> "Box":
        """Return the smallest box that holds these locations."""
        return cls(*extremes(locations))

    @classmethod
    def at(cls, start: Location, dims: Vector) -> "Box":
        """Return the box with this upper left corner, height and width."""
        top, left = start
        return cls(top, left, top + dims[0] - 1, left + dims[1] - 1)

    @classmethod
    def around(cls, grid: Grid) -> "Box":
        """Return the box that a whole grid fills."""
        return cls(0, 0, len(grid) - 1, len(grid[0]) - 1)

    @property
    def height(self) -> int:
        return self.bottom - self.top + 1

    @property
    def width(self) -> int:
        return self.right - self.left + 1

    @property
    def area(self) -> int:
        return self.height * self.width

    @property
    def doubled_center(self) -> Vector:
        """Twice the center, which is whole even when the center lies between cells."""
        return self.top + self.bottom, self.left + self.right

    @property
    def indices(self) -> Indices:
        """Every location in the box."""
        top, left, bottom, right = self
        return frozenset(product(range(top, bottom + 1), range(left, right + 1)))

    def grown(self, margin: int) -> "Box":
        """Return the box with each edge moved outwards by `margin`, or inwards if negative."""
        top, left, bottom, right = self
        return Box(top - margin, left - margin, bottom + margin, right + margin)

    def overlap(self, other: "Box") -> "Box":
        """Return the part of this box that lies in another. If there is none, its edges cross."""
        return Box(*map(max, self[:2], other[:2]), *map(min, self[2:], other[2:]))

    def holds(self, location: Location) -> bool:
        """Return whether the location lies in the box."""
        return self.top <= location[0] <= self.bottom and self.left <= location[1] <= self.right

    def covers(self, other: "Box") -> bool:
        """Return whether every cell of `other` lies in this box."""
        rows = self.top <= other.top and other.bottom <= self.bottom
        return rows and self.left <= other.left and other.right <= self.right

    def gap_to(self, other: "Box") -> Vector:
        """Return the signed rows and columns from this box to another; 0 where they overlap."""
        return (
            max(other.top - self.bottom, 0) or min(other.bottom - self.top, 0),
            max(other.left - self.right, 0) or min(other.right - self.left, 0),
        )

    def offset_to(self, other: "Box") -> Vector:
        """Return the move that puts this box's center on another's, rounded up and to the left."""
        rows = other.top + other.bottom - self.top - self.bottom
        return rows // 2, (other.left + other.right - self.left - self.right) // 2

    def cut_from(self, grid: Grid) -> Grid:
        """Return the part of the grid that lies in the box."""
        rows = grid[max(self.top, 0) : max(self.bottom + 1, 0)]
        return tuple(tuple(row[max(self.left, 0) : max(self.right + 1, 0)]) for row in rows)


def extremes(locations: Iterable[Location]) -> tuple[int, int, int, int]:
    """Return the edges of `Box.of(locations)` as a bare tuple, which is quicker to make."""
    axes = tuple(zip(*locations))  # noqa: B905 (the keyword costs a tenth of a typical call)
    if not axes:
        raise ValueError("an empty patch has no bounding box")
    rows, columns = axes
    return min(rows), min(columns), max(rows), max(columns)
