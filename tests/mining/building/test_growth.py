"""What a build redoes when a large store has grown a little, and when it has changed otherwise."""

import json

import pytest

import mining
from mining import learning
from mining.abstracting import updating as abstracting
from mining.chunks import merging, update_chunks
from mining.clusters import update_clusters
from mining.ingest.perception import perceive
from mining.store import Change, Drop, Store, refitting
from mining.store.rows.clusters import ClusterRow, TacticClusterRow, ThemeRow
from mining.store.rows.programs import CommentaryRow
from mining.store.rows.retrieval import ChunkGroupRow, DerivationRow, ProfileRow
from mining.store.rows.tasks import TaskRow
from tests.support.clusters import THEMES, store_of, tactic, themed, use_word_model
from tests.support.retrieval import solved, store_with, task_for
from tests.support.stores import build
from tests.support.tasks import MIRROR, document, flip_task, mirror_task


@pytest.fixture(autouse=True)
def every_store_is_large(monkeypatch):
    monkeypatch.setattr(refitting, "SMALL", 0)
    monkeypatch.setattr(refitting, "LARGE", 0)


def rows(*numbers, **options):
    return tuple(TaskRow.of(mirror_task(f"t{n}", n), "some", **options) for n in numbers)


@pytest.fixture
def fitted(tmp_path):
    """A store of 20 tasks that has been fitted, and a function that tells what a change calls."""
    store = store_of(tmp_path, *rows(*range(20)))

    def after(change, conditions=1, **options):
        calls = []
        store.apply(change)
        fit = lambda: calls.append("fit")  # noqa: E731
        refitting.keep_fitted(store, "test", lambda: conditions, fit, calls.append, **options)
        return calls

    assert after(Change()) == ["fit"]
    return after


def test_a_fit_is_extended_to_each_addition_once_until_they_come_to_a_tenth(fitted):
    assert fitted(Change()) == []
    assert fitted(Change(rows(20))) == [["t20"]]
    assert fitted(Change()) == []
    assert fitted(Change(rows(21))) == [["t21"]]
    assert fitted(Change(rows(22))) == ["fit"]
    assert fitted(Change(rows(23))) == [["t23"]]


@pytest.mark.parametrize(
    ("change", "options"),
    [
        (Change(rows(20), (Drop(TaskRow, {"id": "t3"}),)), {}),
        (Change((TaskRow.of(flip_task("t3"), "some"),)), {}),
        (Change(rows(20, gives_hints=False)), {}),
        (Change(), {"conditions": 2}),
        (Change(rows(20)), {"refit": True}),
    ],
    ids=["removed", "edited", "held out", "other settings", "asked"],
)
def test_any_other_change_is_fitted_anew(fitted, change, options):
    assert fitted(change, **options) == ["fit"]


def test_patterns_that_are_detected_late_count_as_growth(fitted, monkeypatch):
    tasks = [row.task for row in rows(*range(20))]
    assert fitted(sum((perceive(task, patterns=False) for task in tasks), Change())) == ["fit"]
    monkeypatch.setattr(refitting, "GROWTH", 0.5)
    assert fitted(perceive(tasks[3]) + Change(rows(20))) == [["t20", "t3"]]
    assert fitted(sum(map(perceive, tasks[4:]), Change())) == ["fit"]


def test_a_store_that_is_not_large_is_fitted_anew_for_one_more_task(fitted, monkeypatch):
    monkeypatch.setattr(refitting, "LARGE", 21)
    assert fitted(Change(rows(20))) == ["fit"]


def test_new_tactics_join_the_clusters_as_they_are(tmp_path, monkeypatch):
    model = use_word_model(monkeypatch)
    store = store_of(tmp_path, *themed(fill=12, mirror=10, count=8))
    update_clusters(store)
    before, model.seen = store.read(TacticClusterRow), []
    heading, description, _ = THEMES["mirror"]
    new = (
        tactic("same", heading, f"{description} mirror0"),
        tactic("alike", heading, description),
        tactic("odd", "Something else", "words that nothing has"),
    )
    store.apply(Change(new))
    update_clusters(store)
    homes = dict(store.select(TacticClusterRow, "tactic_id", "cluster_id"))
    assert [homes[row.id] for row in new] == [homes["mirror0"], homes["mirror0"], None]
    assert set(before) < set(store.read(TacticClusterRow))
    assert len(model.seen) == 2
    (cluster,) = store.read(ClusterRow, id=homes["mirror0"])
    assert (cluster.size, cluster.task_ids[-2:]) == (12, ("task-alike", "task-same"))
    assert sum(theme.size for theme in store.read(ThemeRow)) == 32


def chunked(number, body):
    code = (
        f"def turn(g):\n    return {body}\n\n\ndef solver_virtual_chunked(I):\n    return turn(I)"
    )
    return solved(task_for("mirror", number), "mirror", code=code)


def groups_of(store):
    groups = dict(store.select(ChunkGroupRow, "task_id", "group_id"))
    in_order = [groups[id] for id in sorted(groups)]
    return list(map(list(dict.fromkeys(in_order)).index, in_order))


def test_a_new_chunk_joins_its_own_text_at_once_and_its_behavior_at_a_refit(tmp_path, monkeypatch):
    monkeypatch.setattr(refitting, "GROWTH", 1)
    store = store_with(tmp_path, chunked(0, "rot90(g)"), chunked(1, "horizontal_mirror(g)"))
    update_chunks(store)
    store_with(tmp_path, chunked(2, "rot90(g)"), chunked(3, "g[::-1]"))
    update_chunks(store)
    assert groups_of(store) == [0, 1, 0, 2]
    update_chunks(store, refit=True)
    assert groups_of(store) == [0, 1, 0, 1]


def test_of_very_many_chunks_the_shortest_are_compared(tmp_path, monkeypatch):
    monkeypatch.setattr(merging, "MOST_COMPARED", 2)
    bodies = ("g[::-1][:][:][:]", "g[::-1][:][:]", "g[::-1][:][:]", "g[::-1][:]", "g[::-1]")
    store = store_with(
        tmp_path, *(chunked(*one) for one in enumerate((*bodies, "rot90(rot90(g))")))
    )
    update_chunks(store)
    assert groups_of(store) == [0, 1, 1, 2, 2, 3]


def test_a_build_derives_what_is_new_and_mines_again_only_if_asked(db, hasty, monkeypatch):
    monkeypatch.setattr(refitting, "GROWTH", 2)  # The second task takes detections from 3 to 8.
    mined = []
    monkeypatch.setattr(abstracting, "mined_rows", lambda some, *_: mined.append(len(some)) or ())
    build([mirror_task()], db)
    build([flip_task()], db)
    assert (mined, Store(db).counts(DerivationRow)) == ([1], {"derivations": 2})
    build([flip_task()], db, refit=True)
    assert mined == [1, 2]


def test_a_build_derives_a_sample_and_learn_the_rest(db, hasty, monkeypatch):
    monkeypatch.setattr(learning, "SAMPLE_SIZE", 1)
    assert build([mirror_task(), flip_task()], db).counts["derivations"] == 1
    assert mining.learn(db=db).derived == 1
    assert build([flip_task()], db).counts["derivations"] == 2


def test_patterns_can_be_left_for_a_later_build_and_are_then_kept(db, in_process):
    options = {"search": False, "library": False}
    task = "arc1/train:00d62c1b"
    bare = build(task, db, patterns=False, **options).counts
    assert (bare["scenes"], bare["profiles"], bare["detections"]) == (12, 1, 0)
    before = Store(db).read(ProfileRow)
    detections = build(task, db, **options).counts["detections"]
    assert Store(db).read(ProfileRow) != before
    assert build(task, db, patterns=False, **options).counts["detections"] == detections > 0


@pytest.mark.usefixtures("in_process")
def test_imported_tasks_are_mined_by_a_build_of_any_corpus(db, tmp_path):
    record = {"id": "own", **document(mirror_task("own", 1)), "program": MIRROR}
    (file := tmp_path / "own.jsonl").write_text(json.dumps(record))
    assert mining.import_path(file, db=db).accepted == 1
    assert build([flip_task()], db, search=False).task_ids == (flip_task().id,)
    assert Store(db).read(ProfileRow, task_id="own")
    assert Store(db).select(CommentaryRow, "origin", task_id="own") == [("trace",)]
