"""One grid from many samples."""

from collections import Counter
from collections.abc import Sequence
from statistics import mode

from dsl.primitives.patches import get_shape
from dsl.types import Grid


def vote(samples: Sequence[Grid]) -> Grid:
    """Return the commonest color of each cell among the samples of the commonest shape.

    A tie goes to the sample that was drawn most often, and then to the one drawn first.
    """
    counts = Counter(samples)
    ordered = sorted(samples, key=lambda grid: -counts[grid])
    chosen = mode(map(get_shape, ordered))
    voters = [grid for grid in ordered if get_shape(grid) == chosen]
    return tuple(tuple(map(mode, zip(*rows, strict=True))) for rows in zip(*voters, strict=True))


def best_two(samples: Sequence[Grid]) -> list[Grid]:
    """Return the vote and then the commonest sample that differs from it, as far as they exist."""
    if not samples:
        return []
    winner = vote(samples)
    others = [grid for grid in samples if grid != winner]
    return [winner, mode(others)] if others else [winner]
