"""A bitboard over several grids, stacked so that one shift or intersection acts on all at once."""

from collections.abc import Iterable, Sequence
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from dsl.geometry.bitboard import union
from dsl.geometry.directions import ORTHOGONALS
from dsl.types import Grid, Location, Vector

NO_COLOR = 255


def packed(flags: NDArray[np.bool_]) -> int:
    """Return the integer whose bits are these flags, the first being the lowest."""
    return int.from_bytes(np.packbits(flags, bitorder="little").tobytes(), "little")


class GridStack:
    """Grids of these shapes, one below the other, with a bit for each cell."""

    def __init__(self, shapes: Sequence[Vector]) -> None:
        self.shapes = tuple(shapes)
        self.stride = max(width for _, width in shapes)
        *self._starts, self.size = accumulate((h * self.stride for h, _ in shapes), initial=0)
        self._staying: dict[Vector, int] = {}
        self.areas = tuple(self._kept(number, (0, 0)) for number in range(len(shapes)))
        self.everything = union(self.areas)
        self.border = self.everything & ~self.next_to(self.everything, ORTHOGONALS, at_least=4)

    def bits(self, number: int, locations: Iterable[Location]) -> int:
        """Return the set of those locations that lie on one grid."""
        (height, width), stride = self.shapes[number], self.stride
        found = 0
        for row, column in locations:
            if 0 <= row < height and 0 <= column < width:
                found |= 1 << row * stride + column
        return found << self._starts[number]

    def colors(self, grids: Sequence[Grid]) -> NDArray[np.uint8]:
        """Return the color at each bit of these, the leading grids, and `NO_COLOR` elsewhere."""
        filler = bytes([NO_COLOR])
        rows = b"".join(bytes(row).ljust(self.stride, filler) for grid in grids for row in grid)
        return np.frombuffer(rows.ljust(self.size, filler), np.uint8)

    def places(self, number: int) -> NDArray[np.intp]:
        """Return the number of the bit of each cell of one grid."""
        rows, columns = np.indices(self.shapes[number])
        return np.asarray(self._starts[number] + rows * self.stride + columns)

    def flags(self, cells: int) -> NDArray[np.bool_]:
        """Return a flag for each bit of the board, and a last one that is false."""
        raw = np.frombuffer(cells.to_bytes(self.size // 8 + 1, "little"), np.uint8)
        return np.unpackbits(raw, count=self.size + 1, bitorder="little").astype(np.bool_)

    def shift(self, cells: int, step: Vector) -> int:
        """Return the cells moved by a step, without those that leave their grid."""
        staying = self._staying.get(step)
        if staying is None:
            staying = union(self._kept(number, step) for number in range(len(self.shapes)))
            self._staying[step] = staying
        distance = step[0] * self.stride + step[1]
        return (cells & staying) << distance if distance >= 0 else (cells & staying) >> -distance

    def next_to(self, cells: int, steps: Sequence[Vector], at_least: int = 1) -> int:
        """Return the cells that lie one of the steps away from `at_least` of these."""
        reached = [0] * at_least
        for step in steps:
            moved = self.shift(cells, step)
            for times in range(at_least - 1, 0, -1):
                reached[times] |= reached[times - 1] & moved
            reached[0] |= moved
        return reached[-1]

    def rays(self, cells: int, steps: Sequence[Vector], through: int) -> int:
        """Return the cells of `through` that unbroken rays from these reach."""
        reached = 0
        for down, right in steps:
            # Each round doubles the distance covered; `clear` is where such a leap may land.
            ray, clear, leap = self.shift(cells, (down, right)) & through, through, (down, right)
            while fresh := self.shift(ray, leap) & clear & ~ray:
                ray |= fresh
                clear &= self.shift(clear, leap)
                leap = (2 * leap[0], 2 * leap[1])
            reached |= ray
        return reached

    def flood(self, cells: int, through: int) -> int:
        """Return the cells of `through` that are among these, or joined to them side by side."""
        reached, frontier = cells & through, cells
        while frontier := self.rays(frontier, ORTHOGONALS, through & ~reached):
            reached |= frontier
        return reached

    def _kept(self, number: int, step: Vector) -> int:
        """Return the cells of one grid that are still on it after a step."""
        (height, width), (down, right) = self.shapes[number], step
        rows, columns = height - abs(down), width - abs(right)
        if rows <= 0 or columns <= 0:
            return 0
        first_column = ((1 << rows * self.stride) - 1) // ((1 << self.stride) - 1)
        corner = self._starts[number] + max(-down, 0) * self.stride + max(-right, 0)
        return first_column * ((1 << columns) - 1) << corner
