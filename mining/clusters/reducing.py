"""From hundreds of dimensions to a few, in which density means something."""

import numpy as np

from mining.clusters.neighbors import FEWEST_FOR_NEIGHBORS, nearest_neighbors, umap_module
from mining.store.rows.clusters import Recipe
from mining.store.vectors import Matrix


def pooled_umap(vectors: Matrix, recipe: Recipe, seed: int) -> Matrix:
    """Return a point for each unit vector, from `recipe.runs` UMAP layouts.

    Set side by side, the layouts put two texts at the root mean square of their distances in
    each. What every seed agrees on remains, and the accidents of one seed fade.
    """
    if len(vectors) < FEWEST_FOR_NEIGHBORS:
        return principal_components(vectors, recipe.dimensions)
    count = min(recipe.neighbors, len(vectors) - 1)
    neighbors = nearest_neighbors(vectors, count, seed)
    with umap_module() as umap:
        layouts = [
            umap.UMAP(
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


def principal_components(points: Matrix, most: int) -> Matrix:
    """Return the points along their directions of greatest spread, at most `most` of them."""
    centered = points - points.mean(axis=0)
    directions = np.linalg.svd(centered, full_matrices=False).Vh[:most]
    return np.asarray(centered @ directions.T, dtype=np.float32)
