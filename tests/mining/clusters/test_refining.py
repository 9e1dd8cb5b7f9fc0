import numpy as np

from mining.clusters.embedding import normalized
from mining.clusters.grouping import NOISE
from mining.clusters.refining import refined

TRUTH = np.arange(3).repeat(20)
VECTORS = normalized(np.eye(16)[TRUTH] + np.random.default_rng(0).normal(0, 0.08, (60, 16)))


def test_clusters_that_say_the_same_merge():
    labels = refined(np.arange(6).repeat(10), VECTORS)
    assert len(set(labels)) == len(set(zip(labels, TRUTH, strict=True))) == 3


def test_strays_and_noise_join_the_cluster_that_they_are_like():
    start = TRUTH.copy()
    start[:3], start[20:30] = 2, NOISE
    assert (refined(start, VECTORS) == refined(TRUTH, VECTORS)).all()
    assert NOISE not in refined(start, VECTORS)


def test_a_text_like_no_cluster_becomes_noise():
    vectors = np.vstack([VECTORS, np.eye(16, dtype=np.float32)[-1]])
    assert refined(np.append(TRUTH, 0), vectors)[-1] == NOISE
