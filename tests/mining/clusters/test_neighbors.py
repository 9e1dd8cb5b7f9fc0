import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from mining.clusters.embedding import normalized
from mining.clusters.neighbors import nearest_neighbors


def random_vectors(size, seed=0):
    return normalized(np.random.default_rng(seed).normal(size=(size, 8)))


@given(st.sampled_from([5, 40, 600]), st.integers(1, 5), st.integers(0, 99))
def test_neighbors_are_those_that_sorting_all_distances_gives(size, count, seed):
    vectors = random_vectors(size, seed)
    apart = 1 - vectors @ vectors.T
    positions, distances = nearest_neighbors(vectors, count)
    assert (positions[:, 0] == np.arange(size)).all()
    assert np.allclose(distances, np.sort(apart)[:, :count], atol=1e-5)
    assert np.allclose(distances, np.take_along_axis(apart, positions, axis=1), atol=1e-5)


def test_neighbors_can_be_sought_among_other_vectors():
    vectors, others = random_vectors(600), random_vectors(30, seed=1)
    positions = nearest_neighbors(vectors, 3, among=others).positions
    assert (positions == np.argsort(1 - vectors @ others.T)[:, :3]).all()
