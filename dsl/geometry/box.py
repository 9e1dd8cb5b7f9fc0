"""Axis-aligned rectangles."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import product
from typing import Self

from dsl.types import Grid, Indices, Location


@dataclass(frozen=True, order=True)
class Box:
    """A rectangle of cells. All four edges belong to it."""

    top: int
    left: int
    bottom: int
    right: int

    @classmethod
    def of(cls, locations: Iterable[Location]) -> Self:
        """Return the smallest box that holds these locations."""
        axes = tuple(zip(*locations, strict=True))
        if not axes:
            raise ValueError("an empty patch has no bounding box")
        rows, columns = axes
        return cls(min(rows), min(columns), max(rows), max(columns))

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
    def indices(self) -> Indices:
        """Every location in the box."""
        return frozenset(
            product(range(self.top, self.bottom + 1), range(self.left, self.right + 1))
        )

    def grown(self, margin: int) -> Self:
        """Return the box with each edge moved outwards by `margin`, or inwards if negative."""
        return type(self)(
            self.top - margin, self.left - margin, self.bottom + margin, self.right + margin
        )

    def holds(self, location: Location) -> bool:
        """Return whether the location lies in the box."""
        return self.top <= location[0] <= self.bottom and self.left <= location[1] <= self.right

    def covers(self, other: "Box") -> bool:
        """Return whether every cell of `other` lies in this box."""
        rows = self.top <= other.top and other.bottom <= self.bottom
        return rows and self.left <= other.left and other.right <= self.right

    def cut_from(self, grid: Grid) -> Grid:
        """Return the part of the grid that lies in the box."""
        rows = grid[max(self.top, 0) : max(self.bottom + 1, 0)]
        return tuple(tuple(row[max(self.left, 0) : max(self.right + 1, 0)]) for row in rows)
