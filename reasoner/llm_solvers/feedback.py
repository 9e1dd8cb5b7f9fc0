"""Comparing a result with a training output, for a score and as feedback for the model."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from dsl.primitives.patches import get_shape
from dsl.task import Pair
from dsl.types import Grid

_CELLS_LISTED = 30


@dataclass(frozen=True)
class PairResult:
    """What a program or a rule made of one pair's input: a grid, or else an error."""

    pair: Pair
    result: Grid | None
    error: str | None = None

    @property
    def exact(self) -> bool:
        """Whether the result is the pair's output."""
        return self.result == self.pair.output

    @property
    def score(self) -> float:
        """The share of cells that are right: zero without a result of the right shape."""
        height, width = get_shape(self.pair.output)
        if self.result is None or get_shape(self.result) != (height, width):
            return 0.0
        return 1 - len(_wrong_cells(self.result, self.pair.output)) / (height * width)

    @property
    def fault(self) -> str:
        """What is wrong, in one line. Empty if nothing is."""
        if self.result is None:
            return self.error or "there was no result"
        got, wanted = ("{}x{}".format(*get_shape(grid)) for grid in (self.result, self.pair.output))
        if got != wanted:
            return f"the result is {got} but should be {wanted}"
        wrong = _wrong_cells(self.result, self.pair.output)
        if not wrong:
            return ""
        more = f"; and {len(wrong) - _CELLS_LISTED} more" if len(wrong) > _CELLS_LISTED else ""
        return "; ".join(wrong[:_CELLS_LISTED]) + more


def rank_key(trials: Sequence[PairResult]) -> tuple[int, float]:
    """Return a key that ranks by pairs reproduced, and then by cells right."""
    return sum(trial.exact for trial in trials), fmean([trial.score for trial in trials] or [0])


def _wrong_cells(result: Grid, expected: Grid) -> list[str]:
    return [
        f"({row}, {column}) is {got:d} but should be {wanted:d}"
        for row, rows in enumerate(zip(result, expected, strict=True))
        for column, (got, wanted) in enumerate(zip(*rows, strict=True))
        if got != wanted
    ]
