from dataclasses import replace

import numpy as np
import pytest

from mining.clusters import PRESETS
from mining.clusters.embedding import normalized
from mining.clusters.grouping import dense_groups
from mining.clusters.reducing import pooled_umap, principal_components


def test_principal_components_keep_the_distances_along_a_line():
    points = np.array([[0, 0, 1], [3, 4, 1], [9, 12, 1]], dtype=np.float32)
    assert np.abs(np.diff(principal_components(points, 1)[:, 0])) == pytest.approx([5, 10])


def test_vectors_that_are_all_the_same_lie_on_one_point():
    assert not pooled_umap(np.zeros((120, 8), dtype=np.float32), PRESETS["default"], 0).any()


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
def test_a_layout_has_no_more_dimensions_than_the_vectors():
    recipe = replace(PRESETS["default"], runs=1)
    assert pooled_umap(normalized(three_blobs()[:, :4]), recipe, 0).shape == (150, 4)
