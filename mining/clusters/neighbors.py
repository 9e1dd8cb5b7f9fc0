"""Each vector's nearest others, by cosine."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mining.store.vectors import Matrix

FEWEST_FOR_NEIGHBORS = 100
"""Among fewer texts than this, a text's nearest are mostly about something else."""

ROWS_AT_ONCE = 512


class Neighbors(NamedTuple):
    """A row for each vector, nearest first."""

    positions: NDArray[np.intp]
    distances: Matrix


def nearest_neighbors(vectors: Matrix, count: int, among: Matrix | None = None) -> Neighbors:
    """Return each unit vector's `count` nearest `among` others, or else its own, itself first."""
    positions, distances = [], []
    for start in range(0, len(vectors), ROWS_AT_ONCE):
        apart = 1 - vectors[start : start + ROWS_AT_ONCE] @ (vectors if among is None else among).T
        if among is None:
            np.fill_diagonal(apart[:, start:], -1)  # Ahead even of an equal vector.
        near = np.argpartition(apart, count - 1, axis=1)[:, :count]
        order = np.argsort(np.take_along_axis(apart, near, axis=1), axis=1, kind="stable")
        positions.append(np.take_along_axis(near, order, axis=1))
        distances.append(np.take_along_axis(apart, positions[-1], axis=1).clip(0))
    return Neighbors(np.vstack(positions), np.vstack(distances))
