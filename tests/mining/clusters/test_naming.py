from dataclasses import replace

import numpy as np
import pytest

from mining.clusters import ClusterError, Stages, cluster, rename, update_clusters
from mining.store import Change, Drop
from mining.store.rows.clusters import ClusterRow
from mining.store.rows.programs import TacticRow
from mining.store.rows.runs import CallRow, RunRow
from reasoner.models import Reply, Status
from tests.support.clusters import themed
from tests.support.models import scripted_models


def names(store):
    return [name for (name,) in store.select(ClusterRow, "name")]


def by_theme(request):
    themes = {"enclosed": '"Seal pockets."', "reflect": "Well:\n**Flip it**", "tally": "Tally up"}
    return next(name for word, name in themes.items() if word in request.messages[0].text)


def test_a_name_follows_its_tactics_when_every_id_changes(store):
    assert rename(3, " My  counting ", db=store).named_by == "user"
    rebuilt = (replace(row, id=f"new-{row.id}") for row in themed(fill=8, mirror=6, count=12))
    store.apply(Change(tuple(rebuilt)))
    update_clusters(store, seed=5)
    assert names(store) == ["My counting", "Fill: enclosed holes", "Mirror: grid, reflect"]


def test_names_join_when_clusters_merge_and_part_when_they_do(store):
    rename(1, "Holes", db=store)
    rename("mirror: grid, reflect", "Flips", db=store)
    cluster(db=store, preset="paper")
    assert names(store) == ["Flips / Holes"]
    cluster(db=store, preset="default")
    assert names(store) == ["Holes", "Flips", "Count: objects, show"]


def test_a_name_waits_while_its_tactics_are_gone(store):
    rename(1, "Holes", db=store)
    store.apply(Change(tuple(themed(mirror=6, count=5)), (Drop(TacticRow),)))
    with pytest.raises(ClusterError, match="tactics of cluster 1 are gone"):
        rename(1, "Gaps", db=store)
    update_clusters(store)
    assert "Holes" not in names(store)
    store.apply(Change(tuple(themed(fill=8))))
    update_clusters(store)
    assert names(store)[0] == "Holes"


def test_a_second_name_replaces_the_first_and_none_takes_it_back(store):
    rename(1, "First", db=store)
    assert rename("first", "Second", db=store).name == "Second"
    assert rename(1, None, db=store).name == "Fill: enclosed holes"
    assert store.counts()["cluster_names"] == 0


@pytest.mark.parametrize(
    ("id", "name", "message"),
    [
        (9, "Fine", "no cluster 9"),
        (1, " ", "1 to 80 printable"),
        (1, "x" * 81, "1 to 80 printable"),
        (1, "\x1b[31m", "1 to 80 printable"),
        (1, "2", "taken for a cluster's id"),
        (1, "MIRROR: GRID, REFLECT", "cluster 2 is already named"),
    ],
)
def test_unusable_names_are_refused(store, id, name, message):
    with pytest.raises(ClusterError, match=message):
        rename(id, name, db=store)


def test_names_are_distinct_even_when_headings_are_not(store):
    labels = np.array([0] * 5 + [1] * 4 + [2] * 4 + [3] * 6)
    cluster(db=store, stages=Stages(group=lambda points, recipe: labels))
    assert names(store)[2:] == ["Fill: enclosed holes", "Fill: enclosed holes (2)"]


def test_a_model_names_all_but_the_users_clusters_and_is_asked_once(store):
    rename(3, "Mine", db=store)
    models, provider = scripted_models(by_theme)
    cluster(db=store, models=models)
    catalog = cluster(db=store, seed=1, models=models)
    assert [(row.name, row.named_by) for row in catalog.clusters] == [
        ("Seal pockets", "scripted:model"),
        ("Flip it", "scripted:model"),
        ("Mine", "user"),
    ]
    assert len(provider.requests) == 2
    assert store.select(CallRow, "purpose") == [("cluster name",)] * 2
    assert store.select(RunRow, "command", "corpus", "status") == [("cluster", "", "finished")]


def test_a_models_name_lapses_when_its_cluster_is_no_longer_the_same(store):
    cluster(db=store, models=scripted_models(by_theme)[0])
    assert cluster(db=store, preset="paper").clusters[0].named_by == "label"


@pytest.mark.parametrize("reply", [Reply("Seal", Status.TRUNCATED), "word " * 40, "7"])
def test_a_bad_reply_leaves_the_label(store, reply):
    before = names(store)
    cluster(db=store, models=scripted_models(lambda request: reply)[0])
    assert names(store) == before


def test_names_bought_before_the_budget_ran_out_are_kept(store):
    catalog = cluster(db=store, models=scripted_models(by_theme, max_calls=1)[0])
    assert sorted(row.named_by for row in catalog.clusters) == ["label", "label", "scripted:model"]


def test_a_model_names_the_clusters_again_when_its_settings_change(store):
    for temperature, name in ((0.1, "Fills"), (0.9, "Floods")):
        reply = f"<think>Call it Pours?</think>Name: {name}<|im_end|>"
        models, _ = scripted_models(lambda _, reply=reply: reply, temperature=temperature)
        assert cluster(db=store, models=models).clusters[0].name == name
