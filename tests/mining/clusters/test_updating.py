import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

from dsl.patterns.catalog import PATTERNS
from mining.clusters import (
    PRESETS,
    ClusterError,
    Stages,
    cluster,
    show_cluster,
    tactics,
    update_clusters,
)
from mining.store import Change, Drop, Store
from mining.store.rows.clusters import ClusterRow, TacticClusterRow
from mining.store.rows.programs import ProgramRow, TacticRow
from mining.store.rows.tasks import DetectionRow
from tests.support.clusters import WordModel, store_of, tactic, themed


def test_each_theme_becomes_a_cluster_and_the_largest_comes_first(store):
    catalog = tactics(db=store)
    assert [(row.id, row.name, row.size, row.dsl_functions) for row in catalog.clusters] == [
        (1, "Fill: enclosed holes", 8, ("fill",)),
        (2, "Mirror: grid, reflect", 6, ("hmirror",)),
        (3, "Count: objects, show", 5, ("size",)),
    ]
    assert sorted(catalog.clusters[2].task_ids) == [f"task-count{n}" for n in range(5)]
    assert (catalog.tactics, catalog.noise, catalog.unclustered) == (19, 0, 0)


def test_on_the_map_each_tactic_lies_nearest_its_own_cluster(store):
    centers = store.read(ClusterRow)
    for place in store.read(TacticClusterRow):
        nearest = min(centers, key=lambda row: np.hypot(row.x - place.x, row.y - place.y))
        assert nearest.id == place.cluster_id


def test_identical_texts_share_a_cluster_a_spot_and_a_vector(store, word_model):
    (first,) = store.read(TacticRow, id="count0")
    store.apply(Change(tuple(replace(first, id=f"{n}", commentary_id=f"{n}") for n in range(9))))
    update_clusters(store)
    places = store.read(TacticClusterRow, tactic_id=["count0", *"012345678"])
    assert len(places) == 10
    assert {(one.cluster_id, one.x, one.y) for one in places} == {(1, places[0].x, places[0].y)}
    assert word_model.seen == []


@pytest.mark.parametrize(("count", "sizes"), [(0, []), (1, [1]), (3, [3])])
def test_a_handful_of_tactics_is_no_error(tmp_path, word_model, count, sizes):
    catalog = cluster(db=store_of(tmp_path, *themed(fill=count)))
    assert [row.size for row in catalog.clusters] == sizes


def test_clusters_go_when_their_tactics_do(store):
    store.apply(Change(drops=(Drop(TacticRow),)))
    update_clusters(store)
    assert store.counts()["clusters"] == store.counts()["tactic_clusters"] == 0


def test_new_tactics_are_counted_as_unclustered_and_then_only_they_are_embedded(store, word_model):
    store.apply(Change(tuple(themed(count=7))))
    assert tactics(db=store).unclustered == 2
    update_clusters(store)
    assert tactics(db=store).unclustered == 0
    assert sorted(text.split()[-1] for text in word_model.seen) == ["count5", "count6"]


def test_with_nothing_changed_nothing_is_written_and_nothing_heavy_imported(store):
    before = store.path.read_bytes()
    script = (
        "import sys; from mining.clusters import update_clusters; from mining.store import Store;"
        "update_clusters(Store(sys.argv[1]));"
        "print({'umap', 'hdbscan', 'sklearn', 'torch', 'sentence_transformers'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script, store.path]).strip() == b"set()"
    assert store.path.read_bytes() == before


def test_settings_are_remembered_until_a_preset_replaces_them(store):
    cluster(db=store, preset="paper", seed=7, min_cluster_size=3)
    store.apply(Change(tuple(themed(count=7))))
    update_clusters(store)
    settings = tactics(db=store).settings
    assert (settings.seed, settings.recipe) == (7, replace(PRESETS["paper"], min_cluster_size=3))
    assert str(settings).endswith("seed 7, preset paper, min cluster size 3")
    assert cluster(db=store, preset="default").settings.recipe == PRESETS["default"]


def test_the_papers_minimum_size_leaves_a_small_store_in_one_cluster(store):
    assert [row.size for row in cluster(db=store, preset="paper").clusters] == [19]


def test_each_embedding_model_has_vectors_of_its_own(store, word_model):
    update_clusters(store, embedding_model="other")
    update_clusters(store, embedding_model="all-MiniLM-L6-v2")
    assert (len(word_model.seen), store.counts()["embeddings"]) == (19, 38)


@pytest.mark.parametrize(
    ("setting", "message"),
    [({"neighbors": 1}, "neighbors should be from 2"), ({"preset": "best"}, "no preset 'best'")],
)
def test_senseless_settings_are_refused(store, setting, message):
    with pytest.raises(ClusterError, match=message):
        cluster(db=store, **setting)


def test_every_stage_can_be_swapped_and_a_build_leaves_the_result_alone(store):
    stages = Stages(
        embed=WordModel(),
        reduce=lambda vectors, recipe, seed: np.arange(len(vectors) * 2.0).reshape(-1, 2),
        group=lambda points, recipe: (points[:, 0] > 7).astype(int),
        label=lambda clusters: [f"Group of {len(members)}" for members in clusters],
    )
    catalog = cluster(db=store, stages=stages)
    assert [row.name for row in catalog.clusters] == ["Group of 15", "Group of 4"]
    assert catalog.settings.embedding_model == "words"
    update_clusters(store)
    assert tactics(db=store) == catalog
    assert len(cluster(db=store).clusters) == 3


def test_noise_has_no_cluster_but_a_nearest_one(store):
    # Texts come in alphabetical order: counting, filling, mirroring.
    labels = np.array([-1, 0, 0, 0, 0] + [1] * 8 + [2] * 6)
    catalog = cluster(db=store, stages=Stages(group=lambda points, recipe: labels))
    view = show_cluster("count: objects, show", db=store)
    assert catalog.noise == 1
    assert [one.id for one in view.nearby] == ["count0"]
    assert len(view.members) == view.cluster.size == 4


def test_the_store_is_free_while_the_stages_work(store):
    def group(points, recipe):
        Store(store.path).apply(Change((tactic("late", "Late", "came late"),)), wait=0)
        return np.zeros(len(points), dtype=int)

    assert cluster(db=store, stages=Stages(group=group)).unclustered == 1


def test_typical_patterns_come_from_programs_and_from_detections_that_hold(store):
    called, detected, doubtful, *_ = PATTERNS

    def detection(position, pattern, holds):
        return DetectionRow(
            "task-count0", "search", position, 0, pattern, (), "", "", 1, holds, holds, ""
        )

    program = ProgramRow("p", "task-fill0", "library", "", 1, ("fill", called), True, (), "")
    store.apply(Change((program, detection(0, detected, True), detection(1, doubtful, False))))
    update_clusters(store)
    assert [row.patterns for row in store.read(ClusterRow)] == [(called,), (), (detected,)]


def test_an_unknown_cluster_is_met_with_the_closest_name(store):
    with pytest.raises(ClusterError, match="did you mean 'Mirror: grid, reflect'"):
        show_cluster("mirror grid", db=store)


def test_a_few_clusters_are_each_a_theme_that_goes_with_them(store):
    catalog = tactics(db=store)
    assert [(one.cluster_ids, one.size) for one in catalog.themes] == [
        ((1,), 8),
        ((2,), 6),
        ((3,), 5),
    ]
    assert [one.id for one in catalog.largest(2).themes] == [1, 2]
    store.apply(Change(drops=(Drop(TacticRow),)))
    assert cluster(db=store).themes == ()
