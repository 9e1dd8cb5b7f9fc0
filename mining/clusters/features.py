"""What is clustered: a tactic's words, its DSL functions, and a share of its neighbors."""

from collections.abc import Collection, Sequence

import numpy as np

from mining.clusters.embedding import normalized
from mining.clusters.grouping import fitting_size
from mining.clusters.neighbors import FEWEST_FOR_NEIGHBORS, nearest_neighbors
from mining.store.vectors import Matrix


def with_functions(vectors: Matrix, functions: Sequence[Collection[str]], weight: float) -> Matrix:
    """Return each unit vector with its DSL functions appended, the rarer counting for more.

    A description mostly gives the cue in the grids. The functions say what is done about it.
    """
    if not weight:
        return vectors
    column_of = {name: column for column, name in enumerate(sorted(set().union(*functions)))}
    used = np.zeros((len(vectors), len(column_of)), dtype=np.float32)
    for row, names in enumerate(functions):
        used[row, [column_of[name] for name in names]] = 1
    rarity = np.log(len(used) / used.sum(axis=0))
    return normalized(np.hstack([vectors, weight * normalized(used * rarity)]))


def smoothed(vectors: Matrix, passes: int) -> Matrix:
    """Return unit vectors moved, in each pass, halfway to the mean of their nearest neighbors.

    This thins the ground between themes, so that no seed gets to choose where their border runs.
    """
    # Each vector ends in a knot of about twice this many, which must be enough for a cluster.
    count = 3 * fitting_size(len(vectors)) // 4
    for _ in range(passes if len(vectors) >= FEWEST_FOR_NEIGHBORS else 0):
        others = nearest_neighbors(vectors, count + 1).positions[:, 1:]
        vectors = normalized(vectors + sum(vectors[one] for one in others.T) / count)
    return vectors
