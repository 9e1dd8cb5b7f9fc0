import json
from pathlib import Path

import pytest

from dsl.task import Pair
from tests.support.commands import run, start
from tests.support.retrieval import one_of_each, store_with, task_for, task_of
from tests.support.tasks import noise, write_tasks


@pytest.fixture
def db(tmp_path):
    return store_with(tmp_path, *one_of_each(0), *one_of_each(1)).path


@pytest.fixture
def task(tmp_path):
    return write_tasks(tmp_path / "tasks", task_for("fill")) / "fill0.json"


def test_hints_names_its_sources_and_counts_the_withheld(capsys, db, task):
    found = run(capsys, "hints", task, "--db", db, "-k", 1, "--json").json
    assert (found["sources"], found["withheld"]) == (["fill1"], 1)
    assert found["hints"][0]["tactics"][0]["heading"] == "Fill enclosed holes"
    shown = run(capsys, "hints", "fill0", "--db", db).out
    assert all(part in shown for part in ("1. fill1", "apply_fill", "derived from one: 1"))


def test_without_a_store_hints_says_how_to_get_them(capsys, task):
    ran = run(capsys, "hints", task, "--json")
    assert (ran.json["sources"], ran.json["withheld"]) == ([], 0)
    assert "arcmine build" in ran.err
    assert not list(Path.cwd().iterdir())


def test_with_every_source_excluded_hints_points_to_the_exclusions(capsys, db, task):
    run(capsys, "exclude", "--origin", "library", "--db", db)
    ran = run(capsys, "hints", task, "--db", db, "--json")
    assert ran.json["sources"] == []
    assert "arcmine exclude" in ran.err


def test_similar_prints_exactly_ids_to_ids(capsys, db, task):
    assert run(capsys, "similar", task, "-k", 1, "--db", db, "--json").json == {"fill0": ["fill1"]}


def test_chunks_lists_merged_chunks(capsys, db):
    (first,) = run(capsys, "chunks", "--db", db, "--limit", 1, "--json").json["chunks"]
    assert (first["name"], first["task_ids"]) == ("apply_crop", ["crop0", "crop1"])
    assert "def apply_fill" in run(capsys, "chunks", "--db", db, "--code").out


@pytest.mark.slow
def test_hints_imports_no_embedding_model(db, task, monkeypatch):
    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")
    out, imports = start("hints", task, "--db", db, "--json").communicate()
    assert json.loads(out)["sources"][0] == "fill1"
    assert "duckdb" in imports
    assert not any(f" {name}\n" in imports for name in ("sentence_transformers", "umap", "numba"))


def test_hints_says_when_none_is_good(capsys, tmp_path):
    db = store_with(tmp_path, *one_of_each(0)[1:], *one_of_each(1)[1:]).path
    pairs = [Pair(noise(n, 3, 9), noise(-n, 1, 2)) for n in range(1, 4)]
    task = write_tasks(tmp_path / "tasks", task_of(pairs)) / "made.json"
    assert "No good hint" in run(capsys, "hints", task, "--db", db, "--threshold", 0.99).out
    shown = run(capsys, "hints", task, "--db", db, "--threshold", 0, "--json").json["hints"]
    assert [0 < one["probability"] < 0.99 for one in shown] == [True] * 3
