import numpy as np
import pytest

from mining.clusters import Stages, cluster, sampling
from mining.clusters.grouping import NOISE, dense_groups
from mining.clusters.sampling import draw_sample, extend
from mining.store.rows.clusters import TacticClusterRow
from tests.support.clusters import store_of, themed


@pytest.fixture
def small_sample(monkeypatch):
    monkeypatch.setattr(sampling, "SAMPLE_SIZE", 30)


def test_a_sample_barely_changes_with_one_more_text(small_sample):
    texts = [f"text {n}" for n in range(200)]
    first = draw_sample(texts)
    assert first.sum() == 30
    assert (first & draw_sample(["another", *texts])[1:]).sum() >= 29
    assert draw_sample(texts[:30]).all()


def extended(angle):
    """The label and spot of a text on a circle that holds two clusters and one of noise."""
    degrees = np.array([0, 4, 8, 12, 90, 110, 130, angle])
    vectors = np.column_stack([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))])
    labels, spots = np.array([0, 0, 0, NOISE, 1, 1, 1]), degrees[:-1, None].repeat(2, axis=1)
    all_labels, all_spots = extend(vectors, np.arange(8) < 7, labels, spots)
    assert (all_labels[:-1] == labels).all()
    assert (all_spots[:-1] == spots).all()
    return all_labels[-1], all_spots[-1, 0]


def test_a_text_joins_its_nearest_and_lies_among_that_cluster_alone():
    assert extended(110) == (1, pytest.approx(110, abs=0.01))
    label, spot = extended(80)
    assert label == 1
    assert 90 < spot < 100


def test_a_text_nearest_to_noise_is_noise_however_many_members_are_close():
    assert extended(11)[0] == NOISE


def test_a_text_is_noise_beyond_the_widest_gap_of_its_nearest_cluster():
    assert [extended(angle)[0] for angle in (-3, -10, 140, 160)] == [0, NOISE, 1, NOISE]


def test_the_stages_see_only_the_sample_and_every_tactic_gets_a_place(
    tmp_path, word_model, small_sample
):
    def group(points, recipe):
        assert len(points) == 30
        return dense_groups(points, recipe)

    store = store_of(tmp_path, *themed(fill=40, mirror=30))
    catalog = cluster(db=store, min_cluster_size=8, stages=Stages(group=group))
    assert [row.name for row in catalog.clusters] == [
        "Fill: enclosed holes",
        "Mirror: grid, reflect",
    ]
    nearest = dict(store.select(TacticClusterRow, "tactic_id", "nearest_cluster_id"))
    assert nearest == {one.id: 1 if "fill" in one.id else 2 for one in themed(fill=40, mirror=30)}
