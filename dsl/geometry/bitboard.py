"""Sets of cells as the bits of one integer, so that a whole set moves or grows in one operation."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple, TypeAlias

from dsl.geometry.directions import (
    DOWN,
    DOWN_LEFT,
    DOWN_RIGHT,
    LEFT,
    RIGHT,
    UP,
    UP_LEFT,
    UP_RIGHT,
)
from dsl.types import Location, Vector

Region: TypeAlias = int
"""A set of cells. `|`, `&` and `& ~` are union, intersection and difference."""

# Not in the order of the DSL's `ORTHOGONALS` and `DIAGONALS`: here opposites stand together.
ORTHOGONAL = (LEFT, RIGHT, UP, DOWN)
DIAGONAL = (UP_LEFT, DOWN_RIGHT, UP_RIGHT, DOWN_LEFT)


class Bounds(NamedTuple):
    """The first and last row and column of a region."""

    top: int
    left: int
    bottom: int
    right: int

    def widened(self, margin: int) -> "Bounds":
        """Return the bounds moved outward on every side, or inward if the margin is negative."""
        top, left, bottom, right = self
        return Bounds(top - margin, left - margin, bottom + margin, right + margin)


def sign(number: float) -> int:
    """Return -1, 0 or 1."""
    return (number > 0) - (number < 0)


def scaled(vector: Vector, factor: int) -> Vector:
    """Return the vector multiplied by a number."""
    return vector[0] * factor, vector[1] * factor


def union(regions: Iterable[Region]) -> Region:
    """Return the cells that lie in any of the regions."""
    total = 0
    for region in regions:
        total |= region
    return total


class Space:
    """The geometry of regions in a grid of one shape.

    Each row takes twice its width in bits. A shift pushes cells into the unused half, where they
    are masked off, so nothing wraps round to the next row.
    """

    def __init__(self, height: int, width: int) -> None:
        self.height, self.width, self.stride = height, width, 2 * width
        self._first_column = ((1 << height * self.stride) - 1) // ((1 << self.stride) - 1)
        self.full: Region = self._first_column * ((1 << width) - 1)
        self.border: Region = self.full & ~self.rectangle(Bounds(1, 1, height - 2, width - 2))

    def cell(self, row: int, column: int) -> Region:
        """Return the region of one cell, which is empty off the grid."""
        inside = 0 <= row < self.height and 0 <= column < self.width
        return 1 << row * self.stride + column if inside else 0

    def region(self, locations: Iterable[Location]) -> Region:
        """Return the region of those locations that lie on the grid."""
        return union(self.cell(*location) for location in locations)

    def locations(self, region: Region) -> Iterator[Location]:
        """Yield a region's cells in reading order."""
        while region:
            first = region & -region
            yield divmod(first.bit_length() - 1, self.stride)
            region ^= first

    def rectangle(self, bounds: Bounds) -> Region:
        """Return the cells within the bounds, clipped to the grid."""
        top, left = max(bounds.top, 0), max(bounds.left, 0)
        bottom, right = min(bounds.bottom, self.height - 1), min(bounds.right, self.width - 1)
        if top > bottom or left > right:
            return 0
        column = self._first_column >> (self.height - 1 - bottom + top) * self.stride
        return column * ((1 << right - left + 1) - 1) << top * self.stride + left

    def bounds(self, region: Region) -> Bounds:
        """Return the bounds of a region that is not empty."""
        top = ((region & -region).bit_length() - 1) // self.stride
        bottom = (region.bit_length() - 1) // self.stride
        folded, rows = region >> top * self.stride, 1
        while rows <= bottom - top:
            folded |= folded >> rows * self.stride
            rows *= 2
        columns = folded & (1 << self.width) - 1
        return Bounds(top, (columns & -columns).bit_length() - 1, bottom, columns.bit_length() - 1)

    def shift(self, region: Region, offset: Vector) -> Region:
        """Return the region moved by an offset, less what leaves the grid."""
        rows, columns = offset
        if abs(columns) >= self.width or abs(rows) >= self.height:
            return 0
        bits = rows * self.stride + columns
        return (region << bits if bits >= 0 else region >> -bits) & self.full

    def adopt(self, other: "Space", region: Region, offset: Vector) -> Region:
        """Return another space's region moved by an offset, less what lies outside this one."""
        (top, left), adopted = offset, 0
        theirs, ours = (1 << other.width) - 1, (1 << self.width) - 1
        for row in range(max(0, -top), min(other.height, self.height - top)):
            if cells := region >> row * other.stride & theirs:
                moved = cells << left if left >= 0 else cells >> -left
                adopted |= (moved & ours) << (top + row) * self.stride
        return adopted

    def sweep(self, region: Region, step: Vector, passable: Region | None = None) -> Region:
        """Return the cells reached by repeating a step for as long as the way is passable."""
        bits = step[0] * self.stride + step[1]
        free, reached = self.full if passable is None else passable & self.full, 0
        while region := (region << bits if bits >= 0 else region >> -bits) & free & ~reached:
            reached |= region
        return reached

    def grow(self, region: Region, diagonal: bool = True) -> Region:
        """Return the region with its neighbors."""
        wide = (region | region << 1 | region >> 1) & self.full
        tall = wide if diagonal else region
        return (wide | tall << self.stride | tall >> self.stride) & self.full

    def interior(self, region: Region) -> Region:
        """Return the cells whose eight neighbors all belong to the region."""
        return region & ~self.border & ~self.grow(self.full & ~region)

    def flood(self, seed: Region, within: Region, diagonal: bool = False) -> Region:
        """Return the cells of `within` that are connected to the seed's cells in it."""
        reached = seed & within
        while (wider := self.grow(reached, diagonal) & within) != reached:
            reached = wider
        return reached

    def components(self, region: Region, diagonal: bool = True) -> Iterator[Region]:
        """Yield a region's connected parts, in reading order."""
        while region:
            part = self.flood(region & -region, region, diagonal)
            yield part
            region ^= part

    def enclosed(self, region: Region) -> Region:
        """Return the cells that a region cuts off from the outside."""
        bounds = self.bounds(region)
        inner = self.rectangle(bounds.widened(-1))
        if not inner & ~region:
            return 0
        others = self.rectangle(bounds) & ~region
        return others & ~self.flood(others & ~inner, others)

    def anchors(self, offsets: Iterable[Vector], region: Region) -> Region:
        """Return the cells from which every offset lands in the region."""
        found = self.full
        for rows, columns in offsets:
            if not (found := found & self.shift(region, (-rows, -columns))):
                break
        return found
