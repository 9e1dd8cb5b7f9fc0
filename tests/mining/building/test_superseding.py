"""Imported and paid-for work outlives edits, reordering, deletion and new library versions."""

import json
from dataclasses import replace

import pytest

import mining
from dsl.task import Pair
from mining.commentary import parse_commentary
from mining.ingest.validation import store_commentary
from mining.store import Change, Store
from mining.store.rows.programs import CommentaryRow, ProgramRow, RejectionRow, SupersededRow
from mining.store.rows.tasks import DetectionRow
from tests.support.commentaries import REPLY, TASK
from tests.support.stores import build, content
from tests.support.tasks import document, flip_task, mirror_task, write_tasks

pytestmark = pytest.mark.usefixtures("in_process")

WORK = ("programs", "commentaries", "chunks", "tactics", "steps", "detections", "rejections")


def work_in(db):
    tables = content(db)
    return {name: tables[name] for name in (*WORK, "superseded")}


def import_commentary(corpus, id, db):
    (file := db.with_name(f"{id}.md")).write_text(REPLY)
    assert mining.import_path(file, corpus, db=db).accepted == 1
    build(corpus, db, search=False)


def mistyped(task):
    first, *rest = task.train
    wrong = ((9, *first.output[0][1:]), *first.output[1:])
    return replace(task, train=(Pair(first.input, wrong), *rest))


@pytest.fixture
def folder(db):
    """A corpus whose one task has an imported commentary, and a detection by a model."""
    import_commentary(folder := write_tasks(db.with_name("tasks"), TASK), TASK.id, db)
    seen = DetectionRow(TASK.id, "some:model", 0, 0, "fill", (), "fill(I)", "", 1, True, True, "")
    Store(db).apply(Change((seen,)))
    return folder


def test_a_typo_is_reported_and_undoing_it_brings_everything_back(db, folder, caplog):
    before = work_in(db)
    report = build(write_tasks(folder, mistyped(TASK)), db, search=False)
    assert (report.edited, report.solved) == ((TASK.id,), {})
    assert f"Changed since they were stored: {TASK.id}." in caplog.text
    assert Store(db).read(RejectionRow)[0].reason.startswith("pair 1")
    build(write_tasks(folder, TASK), db, search=False)
    assert work_in(db) == before


def test_work_returns_to_any_later_version_that_it_holds_on(db, folder):
    build(write_tasks(folder, mistyped(TASK)), db, search=False)
    build(write_tasks(folder, replace(TASK, train=TASK.train * 2)), db, search=False)
    assert Store(db).select(CommentaryRow, "origin") == [("import",)]


def test_work_follows_its_task_when_lines_without_ids_are_reordered(db, monkeypatch):
    def write(*tasks):
        lines.write_text("".join(json.dumps(document(task)) + "\n" for task in tasks))
        return [task.id for task in mining.load_corpus(lines)]

    monkeypatch.setattr("mining.building.syncing.batches", lambda items: ([x] for x in items))
    lines = db.with_name("tasks.jsonl")
    import_commentary(lines, write(flip_task(), TASK)[1], db)
    moved, _ = write(TASK, flip_task())
    build(lines, db, search=False)
    assert Store(db).select(CommentaryRow, "task_id", "origin") == [(moved, "import")]
    assert Store(db).read(RejectionRow) == []


def test_a_deleted_task_is_reported_can_be_pruned_and_comes_back_with_its_work(db, folder, caplog):
    build(write_tasks(folder, mirror_task()), db, search=False)
    before = work_in(db)
    (folder / f"{TASK.id}.json").unlink()
    assert build(folder, db, search=False, limit=1, prune=True).missing == ()
    assert build(folder, db, search=False).missing == (TASK.id,)
    assert "--prune" in caplog.text
    assert mining.hints(flip_task(), db=db).sources == (TASK.id,)
    assert build(folder, db, search=False, prune=True).counts["tasks"] == 1
    assert mining.hints(flip_task(), db=db).sources == ()
    build(write_tasks(folder, TASK), db, search=False)
    assert work_in(db) == before


def test_a_task_that_cannot_be_read_is_not_pruned(db, folder):
    (write_tasks(folder, mirror_task()) / f"{TASK.id}.json").write_text("{")
    assert build(folder, db, search=False, prune=True).counts["programs"] == 1


def test_a_models_commentary_outlives_a_new_version_of_the_library(db, monkeypatch, caplog):
    def build_with(text):
        monkeypatch.setattr("mining.building.build.library_text", lambda _: text)
        build(TASK, db, search=False)
        return sorted(origin for (origin,) in Store(db).select(CommentaryRow, "origin"))

    build_with(REPLY)
    (program,) = Store(db).read(ProgramRow)
    Store(db).apply(store_commentary(program, parse_commentary(REPLY), "some:model"))
    assert build_with(REPLY.replace("Repaint", "Paint over")) == ["library", "some:model"]
    assert build_with(REPLY.replace("x1", "shapes1").replace("RED)", "GREEN - 1)")) == ["library"]
    assert "The library has new programs" in caplog.text
    assert "Paint the chosen cells." in Store(db).read(SupersededRow)[0].content
    assert build_with(REPLY) == ["library", "some:model"]
    assert Store(db).read(SupersededRow) == []
