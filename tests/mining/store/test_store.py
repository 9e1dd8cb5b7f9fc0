import os
import random
import resource
import threading
from contextlib import contextmanager
from dataclasses import replace

import duckdb
import pytest

import mining
from dsl.errors import ArcmineError
from mining.store import TABLES, Change, Drop, Store, StoreError, StoreLocked, Writer
from mining.store.rows.tasks import StageRow, TaskRow
from tests.support.stores import held_by_another_process, in_another_process, read_only
from tests.support.tasks import flip_task, mirror_task

A, B = StageRow("a", "search", "1"), StageRow("b", "search", "1")


@pytest.fixture
def store(tmp_path):
    return Store(tmp_path / "store.duckdb", create=True)


def test_every_table_has_exactly_its_rows_columns(store):
    described = store.sql("SELECT table_name, column_name FROM duckdb_columns() WHERE NOT internal")
    declared = [(name, column) for name, row in TABLES.items() for column in row.columns()]
    assert sorted(one for one in described if one[0] != "meta") == sorted(declared)
    assert (sorted(store.counts()), next(iter(store.counts()))) == (sorted(TABLES), "tasks")


def test_tasks_come_back_as_they_went_in(store):
    tasks = [replace(flip_task("'; DROP TABLE tasks; --"), test_outputs=(None,)), mirror_task()]
    store.apply(Change(tuple(TaskRow.of(task, "corpus") for task in tasks)))
    assert [row.task for row in store.read(TaskRow)] == tasks
    assert store.select(TaskRow, "corpus", id=tasks[0].id) == [("corpus",)]


def test_a_row_replaces_the_one_with_its_key(store):
    store.apply(Change((A, B)), Change((replace(A, fingerprint="2"),)))
    assert store.read(StageRow) == [replace(A, fingerprint="2"), B]
    assert store.read(StageRow, task_id=["b", "c"]) == [B]


def test_a_failing_change_stores_nothing(store):
    with pytest.raises(StoreError, match="NOT NULL"):
        store.apply(Change((A,)), Change((TaskRow("t", None, (), (), True, ""),)))
    assert store.read(StageRow) == []


def test_a_later_drop_removes_an_earlier_row_however_they_are_batched(store):
    changes = [Change((A, B)), Change(drops=(Drop(StageRow, {"task_id": "a"}),))]
    assert (changes[0] + changes[1]).rows == (B,)
    with Writer(store) as writer:
        for change in changes:
            writer.write(change)
    assert store.read(StageRow) == [B]


@pytest.mark.parametrize(
    "content", [b"a,b\n1,2\n", b"SQLite format 3\0" + bytes(100), b"x" * 8 + b"DUCK"]
)
def test_a_file_that_is_not_a_store_is_refused_untouched(tmp_path, content):
    path = tmp_path / "data.csv"
    path.write_bytes(content)
    with pytest.raises(StoreError, match=r"data\.csv"):
        Store(path, create=True)
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (content, [path])


def test_someone_elses_database_is_refused_untouched(tmp_path):
    path = tmp_path / "other.duckdb"
    with duckdb.connect(path) as db:
        db.execute("CREATE TABLE meta (x INTEGER)")
    before = path.read_bytes()
    with pytest.raises(StoreError, match="not an arcmine store"):
        Store(path, create=True)
    assert path.read_bytes() == before


@pytest.mark.parametrize("kept", [0.01, 0.5, 0.9])
def test_a_store_that_was_cut_short_is_called_damaged(store, kept):
    noise = random.Random(0).randbytes(1_000_000).hex()
    store.apply(Change((replace(A, fingerprint=noise),)))
    os.truncate(store.path, int(store.path.stat().st_size * kept))
    with pytest.raises(StoreError, match="the store is damaged"):
        Store(store.path)


def test_a_newer_store_is_refused_untouched(store):
    with duckdb.connect(store.path) as db:
        db.execute("UPDATE meta SET format_version = 99")
    before = store.path.read_bytes()
    with pytest.raises(StoreError, match=r"format version 99.*upgrade"):
        Store(store.path, create=True)
    assert store.path.read_bytes() == before


def test_a_missing_store_says_how_to_make_one(tmp_path):
    with pytest.raises(StoreError, match="arcmine build"):
        Store(tmp_path / "none.duckdb")
    assert not list(tmp_path.iterdir())


def test_a_writer_waits_for_the_lock(store):
    with held_by_another_process(store.path) as holder:
        threading.Timer(0.2, holder.stdin.close).start()
        store.apply(Change((A,)))
    assert store.read(StageRow) == [A]


def test_a_locked_out_writer_names_the_holder_and_loses_nothing(store, monkeypatch):
    monkeypatch.setenv("ARCMINE_LOCK_WAIT", "0.1")
    with (
        held_by_another_process(store.path) as holder,
        pytest.raises(StoreLocked, match=f"PID {holder.pid}"),
        Writer(store) as writer,
    ):
        writer.write(Change((A, TaskRow.of(mirror_task(), "corpus"))))
    assert store.read(StageRow) == []
    with Writer(store):
        assert (store.read(StageRow), store.read(TaskRow)[0].task) == ([A], mirror_task())
    assert list(store.path.parent.iterdir()) == [store.path]


def test_work_goes_on_while_the_store_is_locked_and_is_stored_afterwards(
    store, monkeypatch, caplog
):
    monkeypatch.setattr("mining.store.writer.FLUSH_SECONDS", -1)
    monkeypatch.setattr("mining.store.writer.GRACE", 0)
    with Writer(store) as writer:
        with held_by_another_process(store.path) as holder:
            writer.write(Change((A,)))
            writer.write(Change((B,)))
        assert caplog.text.count(f"PID {holder.pid}") == 1
    assert store.read(StageRow) == [A, B]


def test_a_read_only_store_is_refused_before_any_work(store, monkeypatch):
    # Permissions do not bind root, as whom tests may run.
    monkeypatch.setattr("os.access", lambda path, mode: path != store.path.parent)
    with pytest.raises(StoreError, match=r"is read-only.*--hints-from"), Writer(store):
        pass


def test_a_path_that_duckdb_cannot_spell_is_refused(tmp_path):
    with pytest.raises(ArcmineError, match="not valid UTF-8"):
        Store(tmp_path / "caf\udce9", create=True)


def interrupt_after(store, change):
    try:
        with Writer(store) as writer:
            writer.write(change)
            raise KeyboardInterrupt
    except KeyboardInterrupt:
        return next(store.path.parent.glob("*.pending/*.jsonl"))


@pytest.mark.parametrize("damage", [b'[[],{"stages":[{"task_', b"\0\0\xff\n[[],{}]\n"])
def test_a_damaged_journal_gives_up_only_what_follows_the_damage(store, damage):
    with interrupt_after(store, Change((A,))).open("ab") as journal:
        journal.write(damage)
    with Writer(store):
        assert store.read(StageRow) == [A]


def test_another_stores_journal_is_named_and_left_for_that_store(store, caplog):
    interrupt_after(store, Change((A,)))
    aside = store.path.rename(store.path.with_name("aside"))
    with Writer(other := Store(store.path, create=True)):
        assert other.read(StageRow) == []
    assert "store.duckdb.pending holds unsaved work of another store" in caplog.text
    assert Store(aside.replace(store.path)).read(StageRow) == [A]


def test_readers_see_what_an_interrupted_command_finished(store):
    interrupt_after(store, Change((A,)))
    assert Store(store.path).read(StageRow) == [A]
    interrupt_after(store, Change((B,)))
    assert mining.status(store).counts["stages"] == 2
    assert list(store.path.parent.iterdir()) == [store.path]


def test_readers_see_the_journal_of_a_store_that_cannot_be_written(store, monkeypatch):
    journal, before = interrupt_after(store, Change((A,))), store.path.read_bytes()
    with read_only(monkeypatch):
        reader = Store(store.path)
        assert reader.read(StageRow) == [A]
    assert (journal.exists(), store.path.read_bytes()) == (True, before)
    reader.apply(Change((B,)))
    assert (reader.read(StageRow), journal.exists()) == ([A, B], False)


@pytest.mark.parametrize(
    "held",
    [duckdb.connect, lambda path: duckdb.connect(path, True), lambda path: Store(path).snapshot()],
)
def test_opening_a_store_leaves_this_processs_own_connection_its_lock(store, held):
    with held(store.path):
        mining.status(store.path)
        other = in_another_process("import duckdb; duckdb.connect(path)", store.path)
    assert "Could not set lock" in other.stderr


def test_reading_and_writing_start_no_further_instance_of_duckdb(store, monkeypatch):
    monkeypatch.delattr(duckdb, "connect")
    store.apply(Change((A,)))
    assert Store(store.path).read(StageRow) == [A]


def test_a_new_store_has_the_storage_version_of_older_clients(store):
    ((tags,),) = store.sql("SELECT tags FROM duckdb_databases() WHERE path IS NOT NULL")
    assert tags["storage_version"].startswith("v1.4.0")


def test_the_file_alone_holds_every_change_even_while_another_connection_is_open(store, tmp_path):
    with duckdb.connect(store.path):
        store.apply(Change((A,)))
        in_another_process("import shutil; shutil.copy(path, path + '.copy')", store.path)
    assert Store(f"{store.path}.copy").read(StageRow) == [A]


def test_a_log_that_a_killed_process_left_is_moved_into_the_file(store):
    script = "db = duckdb.connect(path); db.sql(\"INSERT INTO stages VALUES ('a', 'search', '1')\")"
    in_another_process(f"import duckdb, os; {script}; os._exit(0)", store.path)
    assert len(list(store.path.parent.iterdir())) == 2
    assert Store(store.path).read(StageRow) == [A]
    assert list(store.path.parent.iterdir()) == [store.path]


@contextmanager
def files_no_larger_than(size):
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


def test_a_store_that_finds_no_room_is_not_half_made(db):
    with pytest.raises(StoreError, match="disk full"), files_no_larger_than(20_000):
        Store(db, create=True)
    assert Store(db, create=True).counts()["tasks"] == 0
    assert list(db.parent.iterdir()) == [db]


def test_rows_that_fit_in_the_log_but_not_the_file_are_an_error_and_are_kept(store):
    with (
        pytest.raises(StoreError, match="disk full"),
        files_no_larger_than(store.path.stat().st_size),
        Writer(store) as writer,
    ):
        writer.write(Change((A,)))
    assert Store(store.path).read(StageRow) == [A]
    assert list(store.path.parent.iterdir()) == [store.path]


def test_a_live_writers_journal_is_left_to_it(store):
    with Writer(store) as first:
        first.write(Change((A,)))
        with Writer(store) as second:
            second.write(Change((B,)))
        assert store.read(StageRow) == [B]
    assert store.read(StageRow) == [A, B]


def test_a_connection_in_the_same_process_does_not_keep_readers_out(store):
    with duckdb.connect(store.path):
        store.apply(Change((A,)))
        assert store.read(StageRow) == [A]


def test_a_pipe_or_device_is_refused_and_not_replaced(db):
    os.mkfifo(db)
    with pytest.raises(StoreError, match="is not an arcmine store"):
        Store(db, create=True)
    assert db.is_fifo()


def test_a_store_is_made_where_a_link_points(db, tmp_path):
    db.symlink_to(real := tmp_path / "other-disk" / "real.duckdb")
    Store(db, create=True)
    assert (db.is_symlink(), Store(real).counts()["tasks"]) == (True, 0)
