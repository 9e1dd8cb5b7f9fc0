import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mining.clusters import neighbors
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


@pytest.mark.slow
def test_the_search_for_very_many_finds_nearly_the_same_and_is_seeded(monkeypatch):
    vectors = random_vectors(500)
    exact = nearest_neighbors(vectors, 15)
    monkeypatch.setattr(neighbors, "MOST_FOR_EXACT", 100)
    found, again = (nearest_neighbors(vectors, 15).positions for _ in range(2))
    assert (found == exact.positions).mean() > 0.95
    assert (found == again).all()
