"""From points to clusters, and from noise to the nearest cluster."""

from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from mining.clusters.embedding import normalized
from mining.store.rows.clusters import Recipe
from mining.store.vectors import Matrix

Labels: TypeAlias = NDArray[np.intp]
"""A cluster's number for each point, or `NOISE`."""

NOISE = -1


@dataclass(frozen=True)
class Grouping:
    """For each text: its cluster's id or `NOISE`, its nearest cluster, and how like that it is."""

    own: Labels
    nearest: Labels
    similarity: Matrix
    centers: Matrix
    """Of the clusters, in order of id."""


def dense_groups(points: Matrix, recipe: Recipe) -> Labels:
    """Return HDBSCAN's cluster for each point."""
    smallest = recipe.min_cluster_size or fitting_size(len(points))
    if len(points) < 2 * smallest:
        return np.full(len(points), NOISE)
    from hdbscan import HDBSCAN

    samples = min(recipe.min_samples or smallest, smallest)
    finder = HDBSCAN(min_cluster_size=smallest, min_samples=samples, core_dist_n_jobs=1)
    return np.asarray(finder.fit_predict(points.astype(np.float64)), dtype=np.intp)


def fitting_size(texts: int) -> int:
    """Return a minimum cluster size under which the clusters grow in both number and size."""
    return max(3, round(0.25 * texts**0.5))


def centers_of(labels: Labels, vectors: Matrix) -> Matrix:
    """Return the direction of each cluster's mean, in order of label."""
    found = np.unique(labels[labels >= 0])
    return normalized(np.stack([vectors[labels == label].sum(axis=0) for label in found]))


def settle(labels: Labels, vectors: Matrix, weights: Labels) -> Grouping:
    """Return the clusters numbered from 1 by weight, with a nearest one for every text.

    Texts among which no cluster was found make a single cluster.
    """
    if (labels < 0).all():
        labels = np.zeros_like(labels)
    found = dict.fromkeys(labels[labels >= 0].tolist())
    members = sorted((labels == label for label in found), key=lambda one: -weights[one].sum())
    own = np.full_like(labels, NOISE)
    for id, chosen in enumerate(members, 1):
        own[chosen] = id
    centers = normalized(np.stack([weights[chosen] @ vectors[chosen] for chosen in members]))
    likeness = vectors @ centers.T
    nearest = np.where(own == NOISE, likeness.argmax(axis=1) + 1, own)
    return Grouping(own, nearest, likeness[np.arange(len(vectors)), nearest - 1], centers)
