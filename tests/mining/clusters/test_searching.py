import duckdb
import pytest

from mining.clusters import ClusterError, TextIndex, tactics
from mining.common.records import Block
from mining.store import Change
from mining.store.rows.programs import ChunkRow, CommentaryRow
from tests.support.clusters import store_of, tactic


def commentary(task_id, scene, *goals):
    blocks = tuple(Block("", "", goal, "") for goal in goals)
    return CommentaryRow(task_id, task_id, "", "library", "", blocks, "", scene, "Tidy.", (), "")


def chunk(task_id, name, goal):
    return ChunkRow(name, task_id, task_id, 0, "library", name, "", goal, "")


def test_the_nearest_tactics_come_first_with_their_cluster(store):
    best, second = tactics("reflect mirror3", db=store, limit=2)
    assert (best.task_ids, best.cluster) == (("task-mirror3",), "Mirror: grid, reflect")
    assert 1 > best.score > second.score > 0


def test_a_text_that_many_tasks_share_is_one_match(tmp_path, word_model):
    store = store_of(tmp_path, tactic("a", "Crop", "cut it"), tactic("b", "Crop", "cut  it"))
    (match,) = tactics("Crop: cut it", db=store)
    assert (match.task_ids, match.cluster) == (("task-a", "task-b"), None)
    assert match.score == pytest.approx(1)


@pytest.mark.parametrize(
    ("kind", "query", "text"),
    [
        ("chunks", "draw rays", "draw rays: Shoot lines."),
        ("goals", "corner", "Find each corner."),
        ("descriptions", "dots", "Scattered dots. Tidy."),
    ],
)
def test_other_kinds_of_text_are_searched_too(tmp_path, word_model, kind, query, text):
    store = store_of(
        tmp_path,
        commentary("a", "A frame.", "Crop it."),
        commentary("b", "Scattered dots.", "Paint it.", "Find each corner."),
        chunk("a", "crop_box", "Cut out a box."),
        chunk("b", "draw_rays", "Shoot lines."),
    )
    best = tactics(query, db=store, kind=kind)[0]
    assert (best.text, best.task_ids) == (text, ("b",))


def test_stored_vectors_serve_so_that_only_the_query_is_embedded(store, word_model):
    index = TextIndex(store)
    index.search("holes")
    index.search("axis")
    assert word_model.seen == ["holes", "axis"]


def test_an_empty_store_has_no_matches_and_needs_no_model(tmp_path, word_model):
    assert tactics("anything", db=store_of(tmp_path)) == ()
    assert word_model.seen == []


def test_a_store_that_cannot_be_written_is_searched_all_the_same(store):
    store.apply(Change((chunk("a", "crop_box", "Cut out a box."),)))
    with duckdb.connect(store.path.resolve(), read_only=True):
        assert tactics("box", db=store, kind="chunks")[0].task_ids == ("a",)
    assert store.counts()["embeddings"] == 19


@pytest.mark.parametrize(
    ("query", "options", "message"),
    [(" ", {}, "empty"), ("x", {"kind": "grids"}, "cannot search"), ("x", {"limit": -1}, "limit")],
)
def test_senseless_searches_are_refused(store, query, options, message):
    with pytest.raises(ClusterError, match=message):
        tactics(query, db=store, **options)
