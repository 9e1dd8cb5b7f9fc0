"""How alike tasks look: the cosine between the ways their features depart from the usual."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from mining.retrieval.features import FEATURE_NAMES, Features

Scores = NDArray[np.float64]
Positions = NDArray[np.intp]

ROUGH_POOL = 1_000
"""How many tasks a first rough pass hands on to be compared with care."""

POOL = 300
"""How many of the nearest make a puzzle's neighborhood."""

RIDGE = 0.7

STEADYING = 20.0
"""Added to each feature's spread, so that a very rare one does not outweigh all others."""

FEWEST_TASKS = 10
"""Fewer are filled up with tasks that have no feature. Or else all that a store's only task shares
with the puzzle would be usual, and the two would seem opposites."""

TRAITS_NAMED = 3


@dataclass(frozen=True, eq=False)
class Neighborhood:
    """Some stored tasks, in order of position, set beside a puzzle."""

    positions: Positions
    theirs: Scores
    ours: Scores
    """The tasks' features and the puzzle's, as departures from the usual."""

    @cached_property
    def similarity(self) -> Scores:
        """Each task's similarity to the puzzle, from -1 to 1."""
        lengths = np.linalg.norm(self.theirs, axis=1) * np.linalg.norm(self.ours)
        return np.asarray(self.theirs @ self.ours / np.maximum(lengths, 1e-9))

    def nearest(self, count: int) -> Positions:
        """Return the positions of the tasks most like the puzzle, nearest first."""
        return self.positions[_largest(self.similarity, count)]

    def regression_weights(self, usable: NDArray[np.bool_]) -> Scores:
        """Return each usable task's weight in a kernel ridge regression of anything at the puzzle.

        Unlike a vote, it counts several tasks that are alike for little more than one. The weights
        sum to 1: what the kernel leaves over is spread evenly, which shrinks toward the mean.
        """
        theirs, weights = self.theirs[usable], np.zeros(len(usable))
        units = theirs / np.maximum(np.linalg.norm(theirs, axis=1, keepdims=True), 1e-9)
        kernel = np.exp(units @ units.T - 1) + RIDGE * np.eye(len(units))
        solved = np.linalg.solve(kernel, np.exp(self.similarity[usable] - 1))
        weights[usable] = solved + (1 - solved.sum()) / max(len(solved), 1)
        return weights

    def shared_traits(self, position: int) -> tuple[str, ...]:
        """Return the most unusual things that hold of both the puzzle and one of the tasks."""
        both = np.minimum(self.theirs[self.positions.searchsorted(position)], self.ours)
        return tuple(FEATURE_NAMES[at] for at in _largest(both, TRAITS_NAMED) if both[at] > 0)


class FeatureIndex:
    """Many tasks' features, ready to be compared with a puzzle's.

    Of the tasks that share one of the `groups`, only the nearest can be a neighbor.
    """

    def __init__(self, features: Features, groups: Iterable[Hashable] = ()) -> None:
        self.rows = features
        numbers: dict[Hashable, int] = {}
        self._groups = np.array([numbers.setdefault(one, len(numbers)) for one in groups], np.intp)
        self._has_repeats = len(numbers) < len(self._groups)
        self._moments = _moments(features)

    def around(
        self, own: Features, absent: Positions, wanted: Sequence[int] = (), count: int = 0
    ) -> Neighborhood:
        """Return the `POOL` or `count` nearest and the `wanted`, as if the `absent` were gone."""
        present = np.delete(np.arange(len(self.rows)), absent)
        # The puzzle counts toward what is usual, so that there is always something to divide by.
        moments = self._moments - _moments(self.rows[absent]) + _moments(own[None])
        mean, square = moments / max(len(present) + 1, FEWEST_TASKS)
        scale = 1 / (np.sqrt(np.maximum(square - mean**2, 0)) + STEADYING)
        ours = (own - mean) * scale
        count = max(count, POOL)
        if len(present) > (pool := max(count, ROUGH_POOL)) or self._has_repeats:
            # In integers, which spares a copy of every task's features as floats.
            rough = np.einsum("ij,j->i", self.rows, (ours * scale * 2**13).astype(np.int32))
            present = present[_largest(rough[present], len(present))]
            if self._has_repeats:
                present = present[np.sort(np.unique(self._groups[present], return_index=True)[1])]
            present = np.sort(present[:pool])

        def neighborhood(positions: Positions) -> Neighborhood:
            return Neighborhood(positions, (self.rows[positions] - mean) * scale, ours)

        nearest = neighborhood(present).nearest(count)
        return neighborhood(np.union1d(nearest, np.setdiff1d(np.array(wanted, np.intp), absent)))


def _largest(values: Scores, count: int) -> Positions:
    # Rounded, so that machines that sum in different orders agree.
    return np.argsort(-values.round(6), kind="stable")[:count]


def _moments(features: Features) -> NDArray[np.int64]:
    squares = np.einsum("ij,ij->j", features, features, dtype=np.int64)
    return np.array([features.sum(axis=0, dtype=np.int64), squares])
