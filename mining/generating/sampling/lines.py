"""Samplers that repeat, drop or reorder whole rows and columns: what lines up still does."""

from collections.abc import Sequence
from itertools import combinations, groupby
from random import Random

import numpy as np

from dsl.types import Vector
from mining.generating.sampling.examples import Cells, Example


def stretched(example: Example, rng: Random) -> Cells | None:
    """Give each run of equal lines a new length. Thin lines stay thin."""
    return stretch(example.cells, example.new_shape(rng), rng, example.background)


def respaced(example: Example, rng: Random) -> Cells | None:
    """Give the gaps between things new widths, and leave the things as they are."""
    return stretch(example.cells, example.new_shape(rng), rng, example.background, only_gaps=True)


def rescaled(example: Example, rng: Random) -> Cells | None:
    """Give runs of one length a new one alike, so that squares and lattices stay regular."""
    cells, lengths = example.cells, {1: 1}
    for _ in range(2):
        runs = _runs(cells)
        for run in runs:
            lengths.setdefault(len(run), max(2, len(run) + rng.randint(-2, 2)))
        cells = cells[[run[0] for run in runs for _ in range(lengths[len(run)])]].T
    return cells


def spliced(example: Example, rng: Random) -> Cells | None:
    """Cut out or repeat the band between two equal lines, and move another band."""
    cells = example.cells
    for _ in range(2):
        starts = [run[0] for run in _runs(cells)]
        bands = [(a, b) for a, b in combinations(starts, 2) if (cells[a] == cells[b]).all()]
        if bands:
            start, end = rng.choice(bands)
            later = [last for first, last in bands if first == end]
            if later and rng.random() < 0.6:
                last = rng.choice(later)
                parts = [cells[:start], cells[end:last], cells[start:end], cells[last:]]
            else:
                parts = [cells[:start], *[cells[start:end]] * rng.choice((0, 2)), cells[end:]]
            cells = np.concatenate(parts)
        cells = cells.T
    return cells


def reordered(example: Example, rng: Random) -> Cells | None:
    """Shuffle the rows or the columns, as of stripes and bars. Those that all inputs share stay."""
    turn = rng.choice((np.asarray, np.transpose))
    cells = turn(example.cells)
    alike = [turn(one.cells) for one in example.peers if one.cells.shape == example.cells.shape]
    shared = (np.array([cells, *alike]) == cells).all(axis=(0, 2)) & (len(alike) > 2)
    runs = _runs(cells)
    free = [run for run in runs if not shared[run[0]]]
    shuffled = iter(rng.sample(free, len(free)))
    return turn(cells[[at for run in runs for at in (next(shuffled) if run in free else run)]])


def stretch(cells: Cells, shape: Vector, rng: Random, blank: int, only_gaps: bool = False) -> Cells:
    """Return the cells with their runs of equal lines resized, to a shape if they can make it."""
    for side in shape:
        runs = _runs(cells)
        least: dict[int, int] = {}
        for at, run in enumerate(runs):
            if (cells[run[0]] == blank).all():
                least[at] = 1
            elif len(run) > 1 and not only_gaps:
                least[at] = min(len(run) - 1, 2)
        lengths = [least.get(at, len(run)) for at, run in enumerate(runs)]
        weights = [len(runs[at]) * rng.expovariate(1) + 0.2 for at in least]
        for at in rng.choices(list(least), weights, k=side - sum(lengths)) if least else ():
            lengths[at] += 1
        cells = np.repeat(cells[[run[0] for run in runs]], lengths, axis=0).T
    return cells


def _runs(cells: Cells) -> Sequence[list[int]]:
    """Return the positions of each run of equal rows."""
    return [list(run) for _, run in groupby(range(len(cells)), lambda at: cells[at].tobytes())]
