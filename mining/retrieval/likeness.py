"""How alike tasks look, judged by their features."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from mining.retrieval.features import FEATURE_NAMES, Features

Scores = NDArray[np.float64]
Positions = NDArray[np.intp]

POOL = 1_000
"""How many tasks a first rough pass hands on to be compared with care."""

STEADYING = 40.0
"""Added to each feature's spread, so that a very rare one does not outweigh all others."""

TRAITS_NAMED = 3


@dataclass(frozen=True, eq=False)
class Neighborhood:
    """The stored tasks that look most like a puzzle, the most alike first."""

    positions: Positions
    likeness: Scores
    """Cosines, from -1 to 1."""
    theirs: Scores
    ours: Scores
    """The tasks' features and the puzzle's, as deviations from the usual."""

    def shared_traits(self, index: int) -> list[str]:
        """Return the unusual things that hold most of both the puzzle and one of the tasks."""
        both = np.minimum(self.theirs[index], self.ours)
        best = np.argsort(-both.round(6), kind="stable")[:TRAITS_NAMED]
        return [FEATURE_NAMES[at] for at in best if both[at] > 0]


class FeatureIndex:
    """Many tasks' features, ready to be compared with a puzzle's."""

    def __init__(self, features: Features) -> None:
        self._features = features
        self._moments = _moments(features)

    def around(
        self, own: Features, absent: Positions, wanted: Positions | None = None
    ) -> Neighborhood:
        """Return the nearest tasks, and any `wanted` ones, as if the `absent` were not stored."""
        present = np.delete(np.arange(len(self._features)), absent)
        # The puzzle counts toward what is usual, so that even one stored task can be judged.
        moments = self._moments - _moments(self._features[absent]) + _moments(own[None])
        mean, square = moments / (len(present) + 1)
        scale = 1 / (np.sqrt(np.maximum(square - mean**2, 0)) + STEADYING)
        ours = (own - mean) * scale
        if len(present) > POOL:
            rough = np.einsum("ij,j->i", self._features, (ours * scale * 2**16).astype(np.int32))
            nearest = present[np.argsort(-rough[present], kind="stable")[:POOL]]
            present = np.union1d(
                nearest, np.setdiff1d(nearest if wanted is None else wanted, absent)
            )
        theirs = (self._features[present] - mean) * scale
        likeness = cosines(theirs, ours)
        order = best_first(likeness)
        return Neighborhood(present[order], likeness[order], theirs[order], ours)


def cosines(rows: Scores, vector: Scores) -> Scores:
    """Return the cosine between each row and a vector, or 0 where either has no length."""
    lengths = np.linalg.norm(rows, axis=1) * np.linalg.norm(vector)
    return np.asarray(rows @ vector / np.maximum(lengths, 1e-9))


def best_first(scores: Scores) -> Positions:
    """Return the order of the scores, rounded so that machines that sum differently agree."""
    return np.argsort(-scores.round(6), kind="stable")


def _moments(features: Features) -> NDArray[np.int64]:
    squares = np.einsum("ij,ij->j", features, features, dtype=np.int64)
    return np.array([features.sum(axis=0, dtype=np.int64), squares])
