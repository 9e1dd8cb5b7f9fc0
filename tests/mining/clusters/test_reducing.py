from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mining.clusters import PRESETS, reducing
from mining.clusters.embedding import normalized
from mining.clusters.grouping import dense_groups
from mining.clusters.reducing import nearest_neighbors, pooled_umap, principal_components


@given(st.sampled_from([5, 40, 600]), st.integers(1, 5), st.integers(0, 99))
def test_neighbors_are_those_that_sorting_all_distances_gives(size, count, seed):
    vectors = normalized(np.random.default_rng(seed).normal(size=(size, 8)))
    apart = 1 - vectors @ vectors.T
    positions, distances = nearest_neighbors(vectors, count)
    assert (positions[:, 0] == np.arange(size)).all()
    assert np.allclose(distances, np.sort(apart)[:, :count], atol=1e-5)
    assert np.allclose(distances, np.take_along_axis(apart, positions, axis=1), atol=1e-5)


def test_principal_components_keep_the_distances_along_a_line():
    points = np.array([[0, 0, 1], [3, 4, 1], [9, 12, 1]], dtype=np.float32)
    assert np.abs(np.diff(principal_components(points, 1)[:, 0])) == pytest.approx([5, 10])


def three_blobs():
    random = np.random.default_rng(0)
    return normalized(
        random.normal(size=(3, 64)).repeat(50, axis=0) + random.normal(size=(150, 64))
    )


def assert_three_blobs(points):
    labels = dense_groups(points, PRESETS["paper"]).reshape(3, 50)
    assert sorted(labels[:, 0]) == [0, 1, 2]
    assert (labels == labels[:, :1]).all()


@pytest.mark.slow
@pytest.mark.parametrize("preset", PRESETS)
def test_umap_keeps_blobs_apart_and_only_the_seed_moves_it(preset):
    first, again, other = (pooled_umap(three_blobs(), PRESETS[preset], seed) for seed in (0, 0, 1))
    assert_three_blobs(first)
    assert (first == again).all()
    assert (first != other).any()


@pytest.mark.slow
def test_beyond_the_limit_for_exact_neighbors_umap_finds_its_own(monkeypatch):
    monkeypatch.setattr(reducing, "MOST_FOR_EXACT_NEIGHBORS", 100)
    assert_three_blobs(pooled_umap(three_blobs(), replace(PRESETS["default"], runs=2), 0))
