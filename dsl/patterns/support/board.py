"""A grid as one bitboard per color, and painting on it."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from struct import iter_unpack
from typing import TypeAlias

from dsl.errors import ArcmineError
from dsl.geometry.bitboard import Region, Space
from dsl.types import Cell, Grid, Object, Vector

Stroke: TypeAlias = tuple[Region, int | None]
"""Some cells and the color they get. A stroke without a color paints nothing."""

_PADDING = b"\xff"
_IS_COLOR = [bytes(b"01"[byte == color] for byte in range(256)) for color in range(10)]
_DIGIT_VALUES = bytes.maketrans(b"01", b"\x00\x01")


class PatternError(ArcmineError):
    """A pattern was given an argument that it does not take."""


class Board(Space):
    """A grid with a known background. Unless given, that is the commonest color."""

    def __init__(self, grid: Grid, background: int | None = None) -> None:
        if not grid or not grid[0]:
            raise PatternError("a pattern needs a grid with at least one cell")
        super().__init__(len(grid), len(grid[0]))
        data = (_PADDING * self.width).join(map(bytes, grid))[::-1]
        self.grid = grid
        self._bytes = int.from_bytes(data)
        self.planes: dict[int, Region] = {
            color: int(data.translate(_IS_COLOR[color]), 2) for color in range(10) if color in data
        }
        self.background = self.colors(self.full)[0] if background is None else background
        self.empty: Region = self.plane(self.background)
        self.solid: Region = self.full & ~self.empty

    def plane(self, color: int) -> Region:
        """Return the cells of one color."""
        return self.planes.get(color, 0)

    def colors(self, region: Region) -> list[int]:
        """Return the colors in a region, commonest first."""
        counts = {
            color: cells.bit_count()
            for color, plane in self.planes.items()
            if (cells := plane & region)
        }
        return sorted(counts, key=counts.__getitem__, reverse=True)

    def cells(self, region: Region) -> Object:
        """Return a region's cells with their colors."""
        return frozenset((self.grid[r][c], (r, c)) for r, c in self.locations(region))

    def copy(self, region: Region, offset: Vector = (0, 0)) -> Iterator[Stroke]:
        """Yield the strokes that draw a region's contents at an offset."""
        for color, plane in self.planes.items():
            if cells := plane & region:
                yield self.shift(cells, offset), color

    def stamp(self, cells: Iterable[Cell], offset: Vector = (0, 0)) -> list[Stroke]:
        """Return the strokes that draw colored cells at an offset."""
        planes: dict[int, Region] = {}
        for color, (row, column) in cells:
            planes[color] = planes.get(color, 0) | self.cell(row + offset[0], column + offset[1])
        return [(region, color) for color, region in planes.items()]

    def paint(self, strokes: Iterable[Stroke], within: Region | None = None) -> Grid:
        """Return the grid with the strokes drawn in order, on the cells `within` alone if given."""
        free = self.full if within is None else within & self.full
        planes: dict[int, Region] = {}
        for region, color in reversed(list(strokes)):
            if color is not None and (drawn := region & free):
                planes[color] = planes.get(color, 0) | drawn
                free ^= drawn
        if not planes:
            return self.grid
        packed = self._bytes
        for color, region in planes.items():
            if color not in range(10):
                raise PatternError(f"{color!r} is not a color that a grid can hold")
            ones = int.from_bytes(f"{region:b}".encode().translate(_DIGIT_VALUES))
            packed = packed & ~(ones * 255) | ones * color
        data = packed.to_bytes(self.height * self.stride, "little")
        return tuple(iter_unpack(f"{self.width}B{self.width}x", data))


@lru_cache(maxsize=128)
def board_of(grid: Grid, background: int | None = None) -> Board:
    """Return a grid's board, shared between calls."""
    return Board(grid, background)
