"""From hundreds of dimensions to a few, in which density means something."""

import warnings

import numpy as np

from mining.clusters.neighbors import FEWEST_FOR_NEIGHBORS, nearest_neighbors
from mining.clusters.umap_import import umap_class
from mining.store.rows.clusters import Recipe
from mining.store.vectors import Matrix


def pooled_umap(vectors: Matrix, recipe: Recipe, seed: int) -> Matrix:
    """Return a point for each unit vector, from `recipe.runs` UMAP layouts.

    Set side by side, the layouts put two texts at the root mean square of their distances in
    each. What every seed agrees on remains, and the accidents of one seed fade.
    """
    if len(vectors) < FEWEST_FOR_NEIGHBORS or (vectors == vectors[0]).all():
        return principal_components(vectors, recipe.dimensions)
    count = min(recipe.neighbors, len(vectors) - 1)
    neighbors = nearest_neighbors(vectors, count)
    with warnings.catch_warnings(action="ignore"):  # They are of features that we do not use.
        layouts = [
            umap_class()(
                n_neighbors=count,
                n_components=min(recipe.dimensions, vectors.shape[1]),
                min_dist=recipe.min_distance,
                metric="cosine",
                precomputed_knn=neighbors,
                # The new optimizer's own start is no steadier here, and far slower to compile.
                init="spectral" if recipe.classic_layout else "pca",
                random_state=int(state),
                compatibility_layout=recipe.classic_layout,
            ).fit_transform(vectors)
            for state in np.random.SeedSequence(seed).generate_state(recipe.runs)
        ]
    return principal_components(np.hstack(layouts), 2 * recipe.dimensions)


def principal_components(points: Matrix, most: int) -> Matrix:
    """Return the points along their directions of greatest spread, at most `most` of them."""
    from sklearn.decomposition import PCA

    analysis = PCA(min(most, *points.shape), svd_solver="full")
    with np.errstate(invalid="ignore"):  # Equal points have no variance to share out.
        return np.asarray(analysis.fit_transform(points), dtype=np.float32)
