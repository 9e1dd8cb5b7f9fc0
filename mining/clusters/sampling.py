"""Among very many texts, a sample is clustered, and the rest follow their nearest in it."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from mining.clusters.grouping import NOISE, Labels
from mining.clusters.neighbors import nearest_neighbors
from mining.common.fingerprints import fingerprint
from mining.store.vectors import Matrix

SAMPLE_SIZE = 5_000
"""This bounds the cost. It also thins out rewordings, which would be all of a text's neighbors."""

PLACED_AMONG = 5
"""The sampled neighbors that decide where on the map a text lies."""


def draw_sample(texts: Sequence[str]) -> NDArray[np.bool_]:
    """Return for each text whether it is in the sample, which a few more texts barely change."""
    lots = [fingerprint(text) for text in texts]
    return np.argsort(np.argsort(lots)) < SAMPLE_SIZE


def extend(
    vectors: Matrix, sampled: NDArray[np.bool_], labels: Labels, spots: Matrix
) -> tuple[Labels, Matrix]:
    """Return a label and a spot on the map for every unit vector, given those of the sampled.

    A text takes the label of the nearest sampled one, noise included: a vote would outnumber the
    noise and hide it. It is also noise if it lies beyond the reach of that cluster.
    """
    if sampled.all():
        return labels, spots
    sample = vectors[sampled]
    near, apart = nearest_neighbors(vectors, min(PLACED_AMONG, len(sample)), among=sample)
    nearest = near[:, 0]
    all_labels = np.where(apart[:, 0] <= _reach(sample, labels)[nearest], labels[nearest], NOISE)
    pull = (labels[near] == labels[nearest, None]) / (apart + np.finfo(np.float32).eps)
    all_spots = np.einsum("tn,tnd->td", pull / pull.sum(axis=1, keepdims=True), spots[near])
    all_labels[sampled], all_spots[sampled] = labels, spots
    return all_labels, all_spots


def _reach(vectors: Matrix, labels: Labels) -> Matrix:
    """Return for each vector the farthest that any of its cluster is from its nearest other."""
    gaps = nearest_neighbors(vectors, min(2, len(vectors))).distances[:, -1]
    widest = {label: gaps[labels == label].max() for label in np.unique(labels)}
    return np.array([widest[label] for label in labels])
