"""Themes: the clusters, grouped once more by Ward's method, into a map small enough to read."""

import numpy as np

from mining.store.vectors import Matrix

FEWEST, MOST = 12, 30


def themes_of(centers: Matrix) -> list[list[int]]:
    """Return the positions of each theme's clusters, given the clusters' unit centers."""
    from scipy.cluster.hierarchy import cut_tree, linkage

    if len(centers) <= FEWEST:
        return [[at] for at in range(len(centers))]
    count = int(np.clip(round(2.5 * len(centers) ** 0.5), FEWEST, MOST))
    labels = cut_tree(linkage(centers, "ward"), count).ravel()
    return [np.flatnonzero(labels == label).tolist() for label in range(count)]
