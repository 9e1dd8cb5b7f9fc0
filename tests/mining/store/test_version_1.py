"""Stores, journals and exports of format 1, which every release must open whole."""

import json

import duckdb
import pytest

import mining
from mining.store import FORMAT_VERSION, TABLES, Store
from mining.store.rows.programs import ProgramRow, TacticRow
from mining.store.rows.tasks import TaskRow
from tests.support.stores import build, content, format_1_store, read_only
from tests.support.tasks import flip_task, write_tasks

COUNTS = {
    "embeddings": 11,
    "clusters": 1,
    "tactic_clusters": 11,
    "clusterings": 1,
    "cluster_names": 1,
    "exclusions": 1,
    "programs": 3,
    "commentaries": 3,
    "chunks": 2,
    "tactics": 11,
    "steps": 4,
    "rejections": 1,
    "profiles": 4,
    "chunk_groups": 2,
    "tasks": 4,
    "stages": 9,
    "scenes": 40,
    "detections": 12,
    "searches": 2,
    "runs": 3,
    "run_tasks": 2,
    "solutions": 4,
    "calls": 1,
}


@pytest.fixture
def old(db):
    return Store(format_1_store(db))


def test_every_row_can_be_read(old):
    assert {name: len(old.read(TABLES[name])) for name in COUNTS} == COUNTS


def test_its_programs_still_solve_their_tasks(old):
    for row in old.read(ProgramRow):
        pairs = old.read(TaskRow, id=row.task_id)[0].task.pairs
        assert [row.program.run(pair.input) for pair in pairs] == [pair.output for pair in pairs]


def test_it_gives_hints_and_keeps_the_users_edits(old):
    assert set(mining.hints(flip_task(), db=old).sources) == {"007bbfb7", "00d62c1b", "mirror"}
    assert mining.tactics(db=old).clusters[0].name == "Named by the user"


def test_it_can_be_built_upon(old, in_process):
    assert build(flip_task(), old).counts["programs"] == 4


def edited(db, statements=""):
    with duckdb.connect(format_1_store(db)) as raw:
        raw.execute(statements)
    return db


def tables_of(db, like=None):
    """Return each table's rows by column name: those of format 1, or the columns of `like`."""
    with duckdb.connect(db, read_only=True) as raw:
        found = {name: raw.table(name).order("ALL").to_arrow_table() for name in COUNTS}
    return {
        name: table.select(like[name].column_names).cast(like[name].schema) if like else table
        for name, table in found.items()
    }


def test_migration_keeps_every_value_and_the_users_own_tables(db, tmp_path):
    before = tables_of(edited(db, "CREATE TABLE notes AS SELECT 'mine' AS note"))
    store, fresh = Store(db), Store(tmp_path / "fresh.duckdb", create=True)
    assert tables_of(db, like=before) == before
    assert store.sql("SELECT format_version, note FROM meta, notes") == [(FORMAT_VERSION, "mine")]
    schema = "SELECT sql FROM duckdb_tables() WHERE table_name != 'notes' ORDER BY table_name"
    assert store.sql(schema) == fresh.sql(schema)


def test_a_migration_that_fails_changes_nothing(db, monkeypatch):
    before = tables_of(format_1_store(db))
    monkeypatch.setattr("mining.store.migration.derive_columns", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        Store(db)
    assert tables_of(db) == before


def test_a_read_only_one_gives_hints_and_stays_as_it_is(db, tmp_path, monkeypatch, in_process):
    before = format_1_store(db).read_bytes()
    with read_only(monkeypatch):
        old = Store(db)
    report = mining.solve(flip_task(), db=tmp_path / "new.duckdb", hints_from=old, effort="quick")
    assert (report.hint_sources, db.read_bytes()) == (3, before)


@pytest.mark.parametrize("interrupted", [True, False])
def test_a_journal_is_taken_over_by_a_store_that_was_interrupted(db, interrupted):
    edited(db, "UPDATE runs SET ended = NULL" * interrupted)
    ids = dict.fromkeys(("id", "task_id", "commentary_id", "origin", "fingerprint"), "late")
    tactic = ids | {"position": 0, "heading": "Late", "description": "", "dsl_functions": []}
    (pending := db.with_name(f"{db.name}.pending")).mkdir()
    (pending / "1-abcd1234.jsonl").write_text(json.dumps([[], {"tactics": [tactic]}]) + "\n")
    assert Store(db).select(TacticRow, "heading", id="late") == [("Late",)] * interrupted
    assert pending.exists() != interrupted


def test_an_export_is_restored_as_its_store_is_migrated(db, tmp_path):
    export, copy = tmp_path / "export", tmp_path / "copy.duckdb"
    for name, table in tables_of(edited(db, LEAKED.format("m/eval"))).items():
        (export / name).mkdir(parents=True)
        duckdb.from_arrow(table).write_parquet(str(export / name / "train.parquet"))
    (export / "arcmine.json").write_text(json.dumps({"format_version": 1, "counts": COUNTS}))
    assert mining.import_path(export, db=copy).accepted == 3
    assert content(copy) == content(db)
    assert Store(copy).select(TaskRow, "id", gives_hints=False) == [("mirror",)]


LEAKED = "UPDATE tasks SET corpus = '{}' WHERE id = 'mirror';"
BUILT = """INSERT INTO runs VALUES (
    'r', 'build', 'm/eval', [{{name: 'hints_from_eval', value: '{}'}}], NULL,
    'finished', now(), now()
);"""


@pytest.mark.parametrize("first_built", ["m/eval", "m/train"])
@pytest.mark.parametrize("asked", [False, True])
def test_its_evaluation_tasks_give_hints_only_if_that_was_asked_for(db, first_built, asked):
    (row,) = Store(format_1_store(db)).read(TaskRow, id="mirror")
    write_tasks(db.parent / "m" / "eval", row.task)
    edited(db, LEAKED.format(first_built) + BUILT.format(asked))
    assert ("mirror" in mining.hints(flip_task(), db=db).sources) == asked
    assert Store(db).select(TaskRow, "evaluation_in", id="mirror") == [(["m/eval"],)]
