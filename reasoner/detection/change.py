"""What differs between the two grids of a pair, and how much of that a result gets right."""

from dataclasses import dataclass
from functools import cached_property

from dsl.geometry.bitboard import Region, union
from dsl.patterns.support.board import board_of
from dsl.patterns.support.figure import Figure
from dsl.primitives.patches import get_shape
from dsl.task import Pair
from dsl.types import Grid


class Change:
    """A pair of equally shaped grids, as regions."""

    def __init__(self, pair: Pair, background: int | None) -> None:
        self.before = board_of(pair.input, background)
        self.after = board_of(pair.output, self.before.background)
        kept = (plane & self.after.plane(color) for color, plane in self.before.planes.items())
        self.changed: Region = self.before.full & ~union(kept)
        self.added: Region = self.changed & self.before.empty
        self.erased: Region = self.changed & self.after.empty
        self.recolored: Region = self.changed & ~self.added & ~self.erased

    @cached_property
    def _near(self) -> Region:
        return self.before.grow(self.changed)

    def touches(self, figure: Figure) -> bool:
        """Return whether a figure holds or borders on a changed cell."""
        return bool(figure.region & self._near)

    def spreads(self, figure: Figure) -> bool:
        """Return whether a cell beside a figure took the figure's color."""
        return bool(self.before.grow(figure.region) & self.changed & self.after.plane(figure.color))

    def alters(self, figure: Figure) -> bool:
        """Return whether any of a figure's cells changed."""
        return bool(figure.region & self.changed)

    def covers(self, region: Region) -> bool:
        """Return whether a region has background cells, and all of them were drawn on."""
        blank = region & self.before.empty
        return bool(blank) and not blank & ~self.added


@dataclass(frozen=True, slots=True)
class Comparison:
    """How one result compares with a pair. The masks hold a byte per cell."""

    grid: Grid | None
    touched: int
    """The cells that differ from the input."""
    wrong: int
    """The cells that differ from the output."""
    spoiled: int
    """How many cells were right in the input and no longer are."""
    fixed: int
    """How many cells were wrong in the input and are now right."""
    merit: float
    """1 if exact. Changing the right cells to a wrong color counts for something."""

    @property
    def exact(self) -> bool:
        """Whether the result is the output."""
        return not self.wrong


FAILED = Comparison(None, 0, 1, 0, 0, -1.0)


class Comparer:
    """Compares results with one pair."""

    def __init__(self, pair: Pair) -> None:
        self.pair = pair
        self.shape = get_shape(pair.output)
        self.comparable = get_shape(pair.input) == self.shape
        self._ones = int.from_bytes(b"\x01" * (self.shape[0] * self.shape[1]))
        self._input, self._output = _packed(pair.input), _packed(pair.output)
        self.changed = self._differ(self._input, self._output) if self.comparable else self._ones
        self.size = self.changed.bit_count()
        self._untouched = Comparison(pair.input, 0, self.changed, 0, 0, float(not self.changed))

    def mark(self, grid: Grid) -> Comparison:
        """Return how a result compares."""
        if get_shape(grid) != self.shape:
            return FAILED
        if grid is self.pair.input:
            return self._untouched
        cells = _packed(grid)
        wrong = self._differ(cells, self._output)
        touched = self._differ(cells, self._input) if self.comparable else self._ones
        spoiled = (touched & ~self.changed).bit_count()
        fixed = (touched & ~wrong).bit_count()
        miscolored = touched.bit_count() - spoiled - fixed
        merit = (fixed + miscolored / 2 - spoiled) / max(self.size, 1) if wrong else 1.0
        return Comparison(grid, touched, wrong, spoiled, fixed, max(merit, -1.0))

    def explained(self, mark: Comparison) -> float:
        """Return the share of the changed cells that a result gets right, less those it spoils."""
        if mark.exact or not self.comparable:
            return float(mark.exact)
        return max(mark.fixed - mark.spoiled, 0) / max(self.size, 1)

    def _differ(self, first: int, second: int) -> int:
        bits = first ^ second
        bits |= bits >> 2
        return (bits | bits >> 1) & self._ones


def _packed(grid: Grid) -> int:
    return int.from_bytes(b"".join(map(bytes, grid)))
