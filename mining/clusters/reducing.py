"""From hundreds of dimensions to a few, in which density means something."""

import logging
import sys
import warnings

import numpy as np
from numpy.typing import NDArray

from mining.store.rows.clusters import Recipe
from mining.store.vectors import Matrix

FEWEST_FOR_UMAP = 100
"""Fewer texts than this trace no manifold, and are not worth UMAP's start-up."""

MOST_FOR_EXACT_NEIGHBORS = 50_000
"""Up to here, comparing all pairs is quicker than compiling and running UMAP's own search."""

log = logging.getLogger(__name__)


def pooled_umap(vectors: Matrix, recipe: Recipe, seed: int) -> Matrix:
    """Return a point for each unit vector, from `recipe.runs` UMAP layouts.

    Set side by side, the layouts put two texts at the root mean square of their distances in
    each. What every seed agrees on remains, and the accidents of one seed fade.
    """
    if len(vectors) < FEWEST_FOR_UMAP:
        return principal_components(vectors, recipe.dimensions)
    if "umap" not in sys.modules:
        log.info("Starting UMAP. Its first run after an install compiles for about a minute.")
    from umap import UMAP

    count = min(recipe.neighbors, len(vectors) - 1)
    exact = len(vectors) <= MOST_FOR_EXACT_NEIGHBORS
    neighbors = nearest_neighbors(vectors, count) if exact else (None, None, None)
    with warnings.catch_warnings(action="ignore"):  # Of features that we do not use.
        layouts = [
            UMAP(
                n_neighbors=count,
                n_components=recipe.dimensions,
                min_dist=recipe.min_distance,
                metric="cosine",
                precomputed_knn=neighbors,
                random_state=int(state),
                compatibility_layout=recipe.classic_layout,
            ).fit_transform(vectors)
            for state in np.random.SeedSequence(seed).generate_state(recipe.runs)
        ]
    return principal_components(np.hstack(layouts), 2 * recipe.dimensions)


def nearest_neighbors(vectors: Matrix, count: int) -> tuple[NDArray[np.intp], Matrix]:
    """Return each unit vector's `count` nearest, nearest first: positions and cosine distances."""
    positions, distances = [], []
    for start in range(0, len(vectors), 512):
        apart = 1 - vectors[start : start + 512] @ vectors.T
        np.fill_diagonal(apart[:, start:], -1)  # UMAP expects each to come first in its own list.
        near = np.argpartition(apart, count - 1, axis=1)[:, :count]
        order = np.argsort(np.take_along_axis(apart, near, axis=1), axis=1, kind="stable")
        positions.append(np.take_along_axis(near, order, axis=1))
        distances.append(np.take_along_axis(apart, positions[-1], axis=1).clip(0))
    return np.vstack(positions), np.vstack(distances)


def principal_components(points: Matrix, most: int) -> Matrix:
    """Return the points along their directions of greatest spread, at most `most` of them."""
    centered = points - points.mean(axis=0)
    directions = np.linalg.svd(centered, full_matrices=False).Vh[:most]
    return np.asarray(centered @ directions.T, dtype=np.float32)
