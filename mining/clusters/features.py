"""What is clustered: a tactic's embedding, its words, its DSL functions, and its neighbors."""

from collections import Counter
from collections.abc import Collection, Sequence
from math import log
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mining.clusters.embedding import normalized
from mining.clusters.grouping import fitting_size
from mining.clusters.neighbors import FEWEST_FOR_NEIGHBORS, ROWS_AT_ONCE, nearest_neighbors
from mining.clusters.terms import stems
from mining.store.rows.clusters import Recipe
from mining.store.rows.programs import TacticRow
from mining.store.vectors import Matrix

COMMON_DIRECTIONS = 2
UBIQUITOUS = 0.12
"""Clusters would form around a word that more texts than this use, as they do `color`."""

MOST_TERMS = 1_500
DIMENSIONS = 160


def feature_vectors(
    by_text: Sequence[Sequence[TacticRow]],
    embedded: Matrix,
    sampled: NDArray[np.bool_],
    recipe: Recipe,
) -> Matrix:
    """Return a unit vector for each text, given its tactics. The `sampled` texts set the axes."""
    functions = [{name for one in same for name in one.dsl_functions} for same in by_text]
    if not recipe.word_weight or len(by_text) < FEWEST_FOR_NEIGHBORS:
        return joined(embedded, tf_idf(functions), recipe.function_weight)
    # An embedding's strongest directions hold what all advice on grids has in common.
    centered = embedded - embedded[sampled].mean(axis=0)
    common = _principal_axes(centered[sampled], COMMON_DIRECTIONS)
    words, calls = tf_idf(_words(by_text)), tf_idf(functions)

    def wide(rows: NDArray[np.intp]) -> Matrix:
        meanings = normalized(centered[rows] - centered[rows] @ common.T @ common)
        vectors = joined(meanings, words[rows], recipe.word_weight)
        return joined(vectors, calls[rows], recipe.function_weight)

    sample = wide(np.flatnonzero(sampled))
    mean = sample.mean(axis=0)
    axes = _principal_axes(sample - mean, DIMENSIONS)
    parts = np.array_split(np.arange(len(by_text)), 1 + len(by_text) // ROWS_AT_ONCE)
    return normalized(np.vstack([(wide(rows) - mean) @ axes.T for rows in parts]))


def tf_idf(terms: Sequence[Collection[str]]) -> Any:
    """Return a sparse row for each text: the counts of its terms, the rarer counting for more."""
    from scipy.sparse import csr_array

    column_of = {name: column for column, name in enumerate(sorted(set().union(*terms)))}
    users = Counter(name for names in terms for name in set(names))
    rows = [row for row, names in enumerate(terms) for _ in names]
    columns = [column_of[name] for names in terms for name in names]
    values = [log(len(terms) / users[name]) for names in terms for name in names]
    return csr_array((values, (rows, columns)), (len(terms), len(column_of)), np.float32)


def joined(vectors: Matrix, terms: Any, weight: float) -> Matrix:
    """Return each unit vector with its row of `tf_idf` appended, at some weight."""
    if not weight:
        return vectors
    return normalized(np.hstack([vectors, weight * normalized(terms.toarray())]))


def smoothed(vectors: Matrix, passes: int) -> Matrix:
    """Return unit vectors moved, in each pass, halfway to the mean of their nearest neighbors.

    This thins the ground between clusters, so that no seed gets to choose where their border runs.
    """
    # Each vector ends in a knot of about twice this many, which is enough for a cluster.
    count = fitting_size(len(vectors))
    for _ in range(passes if len(vectors) >= FEWEST_FOR_NEIGHBORS else 0):
        others = nearest_neighbors(vectors, count + 1).positions[:, 1:]
        vectors = normalized(vectors + sum(vectors[one] for one in others.T) / count)
    return vectors


def _words(by_text: Sequence[Sequence[TacticRow]]) -> list[list[str]]:
    """Return the telling stems of each text's heading, which counts twice, description and cue."""
    found = [
        [*stems(one.heading), *stems(one.heading), *stems(one.description), *stems(one.use_when)]
        for one, *_ in by_text
    ]
    counts = Counter(word for words in found for word in sorted(set(words))).most_common()
    usable = [word for word, count in counts if 2 < count <= UBIQUITOUS * len(found)]
    telling = set(usable[:MOST_TERMS])
    return [[word for word in words if word in telling] for words in found]


def _principal_axes(centered: Matrix, count: int) -> Matrix:
    from sklearn.utils.extmath import randomized_svd

    return np.asarray(randomized_svd(centered, count, n_iter=3, random_state=0)[2])
