"""Refinement by centroids: clusters that say the same merge, and each text joins the nearest."""

import numpy as np

from mining.clusters.grouping import NOISE, Labels, centers_of
from mining.store.vectors import Matrix

SAME = 0.58
"""The mean cosine between clusters' centers above which they are one."""

PASSES = 3
LEAST_FIT = 0.66
"""A text is noise if its cosine to every center is below this share of the median text's."""


def refined(labels: Labels, vectors: Matrix) -> Labels:
    """Return better labels for unit vectors, after a few passes of spherical k-means.

    A layout bends distances, so a cluster found in one has strays, and misses texts that it should
    hold. Texts that start as noise have no say in the first centers.
    """
    if (labels < 0).all():
        return labels
    for _ in range(PASSES):
        cosines = vectors @ _merged(centers_of(labels, vectors)).T
        fit = cosines.max(axis=1)
        labels = np.where(fit >= LEAST_FIT * np.median(fit), cosines.argmax(axis=1), NOISE)
    return labels


def _merged(centers: Matrix) -> Matrix:
    from scipy.cluster.hierarchy import fcluster, linkage

    if len(centers) < 2:
        return centers
    tree = linkage(centers, "average")
    return centers_of(fcluster(tree, np.sqrt(2 - 2 * SAME), "distance"), centers)
