"""Bitboards: sets of cells as the bits of an integer, which move or grow in one operation."""

from collections.abc import Iterable, Iterator
from typing import TypeAlias

from dsl.geometry.box import Box
from dsl.types import Location, Vector

Region: TypeAlias = int
"""A set of cells. `|`, `&` and `& ~` are union, intersection and difference."""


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
        self.border: Region = self.full & ~self.rectangle(Box(1, 1, height - 2, width - 2))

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

    def rectangle(self, bounds: Box) -> Region:
        """Return the cells within the bounds, clipped to the grid."""
        top, left = max(bounds.top, 0), max(bounds.left, 0)
        bottom, right = min(bounds.bottom, self.height - 1), min(bounds.right, self.width - 1)
        if top > bottom or left > right:
            return 0
        column = self._first_column >> (self.height - 1 - bottom + top) * self.stride
        return column * ((1 << right - left + 1) - 1) << top * self.stride + left

    def bounds(self, region: Region) -> Box:
        """Return the bounds of a region that is not empty."""
        top = ((region & -region).bit_length() - 1) // self.stride
        bottom = (region.bit_length() - 1) // self.stride
        folded, rows = region >> top * self.stride, 1
        while rows <= bottom - top:
            folded |= folded >> rows * self.stride
            rows *= 2
        columns = folded & (1 << self.width) - 1
        return Box(top, (columns & -columns).bit_length() - 1, bottom, columns.bit_length() - 1)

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
        inner = self.rectangle(bounds.grown(-1))
        if not inner & ~region:
            return 0
        others = self.rectangle(bounds) & ~region
        return others & ~self.flood(others & ~inner, others)

    def largest_boxes(self, region: Region, least: Vector) -> list[Box]:
        """Return the solid boxes of greatest area with at least a given height and width.

        There is one for each shape, the first in reading order, and the flattest comes first.
        """
        found: list[Box] = []
        columns, height, most = region, 1, 0
        while columns:
            corners, width = columns, 1
            while wider := corners & corners >> 1:
                corners, width = wider, width + 1
            if height * width >= most and height >= least[0] and width >= least[1]:
                found.append(Box.at(next(self.locations(corners)), (height, width)))
                most = height * width
            columns, height = columns & columns >> self.stride, height + 1
        return [box for box in found if box.area == most]

    def anchors(self, offsets: Iterable[Vector], region: Region) -> Region:
        """Return the cells from which every offset lands in the region."""
        found = self.full
        for rows, columns in offsets:
            if not (found := found & self.shift(region, (-rows, -columns))):
                break
        return found
