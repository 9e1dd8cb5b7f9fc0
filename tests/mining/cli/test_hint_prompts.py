import json

import pytest

import mining
from mining.retrieval import RetrievalError
from tests.support.commands import run
from tests.support.tasks import flip_task, mirror_task, write_tasks


@pytest.fixture
def corpus(tmp_path):
    return write_tasks(tmp_path / "tasks", flip_task("new", 9), mirror_task("copy"))


def test_a_corpus_gives_a_line_for_each_task_and_none_hints_at_itself(capsys, mined, corpus):
    for _ in range(2):  # The second run replaces the first one's file.
        ran = run(capsys, "hints", corpus, "--format", "prompt", "--out", "p.jsonl", "--db", mined)
        assert ran.code == 0, ran.err
    with open("p.jsonl") as file:  # noqa: PTH123
        rows = {row["task_id"]: row for row in map(json.loads, file)}
    assert (rows["new"]["sources"][0], "mirror" in rows["copy"]["sources"]) == ("flip", False)
    assert rows["new"]["prompt"] == mining.hints(flip_task("new", 9), db=mined).text()


def test_one_tasks_prompt_is_printed_as_it_is(capsys, mined, corpus):
    ran = run(capsys, "hints", corpus / "new.json", "--format", "prompt", "--db", mined)
    assert ran.out.startswith("# Hints from solved puzzles\n")


def test_a_failure_on_every_task_is_not_passed_off_as_no_hints(mined, corpus, monkeypatch):
    monkeypatch.setattr("mining.retrieval.prompts.hint_text", lambda *_: 1 / 0)
    with pytest.raises(RetrievalError, match="every task"):
        mining.hint_prompts(corpus, db=mined)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (("--out", "p.jsonl"), "need --format prompt"),
        (("--format", "prompt", "--query", "flip"), "--query cannot"),
        (("--format", "prompt", "--out", "{db}"), "will not be overwritten"),
    ],
)
def test_options_that_make_no_sense_are_refused(capsys, mined, corpus, options, cause):
    ran = run(capsys, "hints", corpus, "--db", mined, *(one.format(db=mined) for one in options))
    assert (ran.code, cause in ran.err) == (1, True)
