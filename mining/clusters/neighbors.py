"""Each vector's nearest others, by cosine."""

import logging
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mining.store.vectors import Matrix

FEWEST_FOR_NEIGHBORS = 100
"""Among fewer texts than this, a text's nearest are mostly about something else."""

MOST_FOR_EXACT = 10_000
"""Up to here, comparing all pairs is about as quick as compiling and running a search."""

ROWS_AT_ONCE = 512

log = logging.getLogger(__name__)


class Neighbors(NamedTuple):
    """A row for each vector: itself, and then the others, nearest first."""

    positions: NDArray[np.intp]
    distances: Matrix


def nearest_neighbors(vectors: Matrix, count: int, seed: int = 0) -> Neighbors:
    """Return each unit vector's `count` nearest: exactly or, among very many, nearly."""
    if len(vectors) > MOST_FOR_EXACT:
        with umap_module() as umap:
            random = np.random.RandomState(seed)
            found = umap.umap_.nearest_neighbors(
                vectors, count, "cosine", {}, True, random, n_jobs=1
            )
        return Neighbors(*found[:2])
    positions, distances = [], []
    for start in range(0, len(vectors), ROWS_AT_ONCE):
        apart = 1 - vectors[start : start + ROWS_AT_ONCE] @ vectors.T
        np.fill_diagonal(apart[:, start:], -1)  # Ahead even of an equal vector.
        near = np.argpartition(apart, count - 1, axis=1)[:, :count]
        order = np.argsort(np.take_along_axis(apart, near, axis=1), axis=1, kind="stable")
        positions.append(np.take_along_axis(near, order, axis=1))
        distances.append(np.take_along_axis(apart, positions[-1], axis=1).clip(0))
    return Neighbors(np.vstack(positions), np.vstack(distances))


@contextmanager
def umap_module() -> Iterator[Any]:
    """Hold the `umap` package, less its warnings, which are of features that we do not use."""
    if "umap" not in sys.modules:
        log.info("Starting UMAP. Its first run after an install compiles for a minute or more.")
    with warnings.catch_warnings(action="ignore"):
        import umap

        yield umap
