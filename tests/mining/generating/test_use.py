"""A file of generated tasks in a store: its parents, its licenses, and what it teaches."""

from dataclasses import replace

import pytest

import mining
from mining.abstracting.updating import offered_programs
from mining.exporting import finetuning
from mining.retrieval import Retriever
from mining.store import Change
from mining.store.rows.programs import ProgramRow
from mining.store.rows.tasks import TaskRow
from tests.support.commands import run
from tests.support.parents import CROP, ELBOWS, GRAVITY, parent, records
from tests.support.stores import build

pytestmark = pytest.mark.usefixtures("in_process")


@pytest.fixture
def file(store, tmp_path):
    """Two tasks with new inputs, in a file that is named like their parent."""
    path = tmp_path / f"{CROP}.jsonl"
    mining.generate("inputs", 2, path, db=store, tasks=[CROP])
    return path


def sources_for(id, store):
    retriever = Retriever.over(store)
    withheld = retriever.withheld(parent(id).task.puzzle).tolist()
    return {one.task_id for at, one in enumerate(retriever.sources) if at not in withheld}


def test_a_task_never_hints_at_its_parent_even_in_a_store_without_it(file, store, tmp_path):
    ids = {record["id"] for record in records(file)}
    for db in (store, mining.Store(tmp_path / "other.duckdb", create=True)):
        assert mining.import_path(file, db=db).accepted == 2
        assert ids <= sources_for(GRAVITY, db)
        assert not ids & sources_for(CROP, db)


def test_the_tasks_of_one_rule_give_one_hint_between_them(file, store):
    mining.import_path(file, db=store)
    leads = {one.source for one in mining.hints(parent(GRAVITY).task, db=store).leads}
    assert len(leads - {ELBOWS}) == 1
    assert ELBOWS in leads


def test_a_task_and_its_descendants_count_once_toward_an_abstraction(store, tmp_path):
    file, other = tmp_path / "elbows.jsonl", mining.Store(tmp_path / "other.duckdb", create=True)
    mining.generate("variants", 4, file, db=store, tasks=[ELBOWS])
    for db, programs in ((store, 3), (other, 1)):
        mining.import_path(file, db=db)
        assert not mining.abstractions(db=db)
        assert len(offered_programs(db)) == programs


def test_build_records_parents_too(file, store):
    build(file, store, search=False)
    made = store.select(TaskRow, "parents", "license", id=[one["id"] for one in records(file)])
    assert made == [([CROP], "Apache-2.0 AND MIT")] * 2


def test_a_task_follows_its_parents_in_a_split_or_is_left_out(file, store, monkeypatch):
    mining.import_path(file, db=store)
    child, mixed = store.read(TaskRow, id=[record["id"] for record in records(file)])
    store.apply(Change((replace(mixed, parents=(CROP, ELBOWS)),)))
    seen, retriever = set(), Retriever.over(store)
    for tenths in range(11):
        monkeypatch.setattr(finetuning, "VALIDATION_SHARE", tenths / 10)
        split = finetuning.split_tasks(store, retriever)
        assert split[child.id] == split[CROP]
        assert split.get(mixed.id) == (split[CROP] if split[CROP] == split[ELBOWS] else None)
        seen.add(split.get(mixed.id))
    assert seen == {"train", "validation", None}


@pytest.mark.slow
def test_licenses_carry_into_the_export_and_generated_tasks_are_no_parents(file, store, tmp_path):
    imported = mining.import_path(file, db=store, license="CC0-1.0")
    licenses = store.select(ProgramRow, "license", import_id=imported.id)
    assert licenses == [("Apache-2.0 AND CC0-1.0 AND MIT",)] * 2
    mining.export(tmp_path / "dataset", db=store)
    assert "licence `Apache-2.0 AND MIT`: 2" in (tmp_path / "dataset/README.md").read_text()
    assert mining.generate("variants", 1, tmp_path / "more.jsonl", db=store).parents == 3


@pytest.mark.slow
def test_learn_from_a_file_adds_its_tasks_to_the_grammar(capsys, file, store):
    before = mining.learn(db=store)
    after = run(capsys, "learn", "--from", file, "--db", store.path, "--json").json
    assert (after["tasks"], after["derived"]) == (before.tasks + 2, 2)
    assert sum(after["productions"].values()) > sum(before.productions.values())


@pytest.mark.slow
def test_the_file_is_a_corpus_for_datasets_solve_and_score(file, store, tmp_path):
    import datasets

    rows = datasets.load_dataset("json", data_files=str(file), cache_dir=tmp_path)["train"]
    assert list(rows["parents"]) == [[CROP]] * 2
    mining.solve(file, tmp_path / "answers.json", db=store, effort="quick")
    assert mining.score(tmp_path / "answers.json", file).score == 100
