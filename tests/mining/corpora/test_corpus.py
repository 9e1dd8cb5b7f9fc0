import json
import os
from dataclasses import replace

import numpy as np
import pyarrow.parquet
import pytest

from mining.corpora import CorpusError, load_corpus, load_task, open_corpus
from tests.support.tasks import document, flip_task, mirror_task, write_tasks

TASKS = [flip_task(), mirror_task()]


def test_bundled_splits_have_their_published_sizes():
    names = ["arc1/train", "arc1/eval", "arc2/train", "arc2/train-new", "arc2/eval"]
    assert [open_corpus(name).size for name in names] == [400, 400, 1000, 233, 120]


def test_a_bundled_task_is_named_by_corpus_and_id():
    task = load_task("arc1/train:007bbfb7")
    assert (task.id, len(task.train), len(task.test_outputs[0])) == ("007bbfb7", 5, 9)


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32", "cp1252"]
)
def test_any_encoding_and_line_ending_gives_the_same_task(tmp_path, encoding):
    text = json.dumps(document(mirror_task()) | {"by": "Zoë"}, indent=1, ensure_ascii=False)
    (tmp_path / "mirror.JSON").write_bytes(text.replace("\n", "\r\n").encode(encoding))
    assert load_task(tmp_path / "mirror.JSON") == mirror_task()


@pytest.mark.parametrize("name", ["my task: v1.2 [é].json", "no-extension", "task.txt"])
def test_a_task_file_may_have_any_name(tmp_path, name):
    (tmp_path / name).write_text(json.dumps(document(mirror_task())))
    assert load_task(tmp_path / name) == mirror_task(name.removesuffix(".json"))


def test_a_folder_is_searched_recursively_and_data_files_without_tasks_are_listed(tmp_path):
    write_tasks(tmp_path / "a" / "b", *TASKS)
    write_tasks(tmp_path / ".ipynb_checkpoints", mirror_task("copy"))
    (tmp_path / "notes.txt").write_text("hello")
    (tmp_path / "package.json").write_text('{"name": "x", "scripts": {"test": "jest"}}')
    (tmp_path / "splits.json").write_text('{"train": ["a", "b"], "test": ["c"]}')
    (tmp_path / "losses.json").write_text('{"train": [0.9, 0.5], "test": [0.7]}')
    (tmp_path / "mirror.json").write_text('{"notes": "on the task of the same name"}')
    pyarrow.parquet.write_table(pyarrow.table({"score": [1]}), tmp_path / "scores.parquet")
    (tmp_path / "log.jsonl").write_text('{"loss": 1}\n{"loss": 0}\n')
    corpus = open_corpus(tmp_path)
    assert list(corpus) == TASKS
    assert " ".join(bad.id for bad in corpus.bad) == "log losses mirror package splits scores"
    assert all("holds no ARC task" in bad.reason for bad in corpus.bad)


def test_equal_file_names_are_told_apart_by_their_folders(tmp_path):
    write_tasks(tmp_path / "a", mirror_task("1"))
    write_tasks(tmp_path / "b", flip_task("1"), flip_task("2", seed=5))
    assert [task.id for task in load_corpus(tmp_path)] == ["a/1", "b/1", "2"]
    assert load_task(f"{tmp_path}:b/1") == flip_task("b/1")


def test_a_bad_task_is_listed_and_the_rest_are_read(tmp_path):
    write_tasks(tmp_path, *TASKS)
    (tmp_path / "cut.json").write_text('{"train": [\n{"input": [[1,')
    corpus = open_corpus(tmp_path)
    assert list(corpus) == TASKS
    assert [str(bad) for bad in corpus.bad] == [
        f"{tmp_path / 'cut.json'}: broken JSON at line 2, column 15: Expecting value"
    ]


def test_kaggle_challenges_take_their_solutions_from_beside_them(tmp_path):
    unanswered = [replace(task, test_outputs=(None,)) for task in TASKS]
    challenges = tmp_path / "arc-agi_training_challenges.json"
    challenges.write_text(json.dumps({task.id: document(task) for task in unanswered}))
    assert load_corpus(challenges) == unanswered
    solutions = {task.id: task.test_outputs for task in TASKS}
    (tmp_path / "arc-agi_training_solutions.json").write_text(json.dumps(solutions))
    assert load_corpus(challenges) == load_corpus(tmp_path) == TASKS


def test_json_lines_are_named_by_their_ids_or_positions(tmp_path):
    lines = [document(flip_task()) | {"task_id": "flip"}, document(mirror_task())]
    path = tmp_path / "many.jsonl"
    path.write_text("\n\n".join(map(json.dumps, lines)) + "\n{oops\n")
    corpus = open_corpus(path)
    assert list(corpus) == [flip_task(), mirror_task("many-2")]
    assert corpus.bad[0].place == f"{path}, line 4"


def test_one_id_for_two_tasks_loses_neither():
    first, second = load_corpus([mirror_task("x"), flip_task("x"), mirror_task("x")])
    assert (first.id, second.id) == ("x", f"x~{second.fingerprint[:6]}")


def test_a_hugging_face_dataset_is_read_from_disk_or_parquet(tmp_path):
    import datasets

    dataset = datasets.Dataset.from_list([{"id": task.id} | document(task) for task in TASKS])
    dataset.save_to_disk(tmp_path / "saved")
    dataset.to_parquet(tmp_path / "repo" / "data" / "train-00000-of-00001.parquet")
    assert load_corpus(tmp_path / "saved") == TASKS
    assert load_corpus(tmp_path / "repo") == TASKS
    assert load_corpus(f"hf:{tmp_path / 'repo'}#train", limit=1) == TASKS[:1]
    with pytest.raises(CorpusError, match="no split 'dev', only train"):
        load_corpus(f"hf:{tmp_path / 'repo'}#dev")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "is empty"),
        (b"[1, 2]", "holds no ARC task"),
        (b"[" * 100_000, "nested too deeply"),
        (b"\x89PNG\x81\x8d", "broken JSON at line 1"),
        (b'{"train": [], "test": []}', "no training pairs"),
    ],
    ids=["empty", "other", "deep", "binary", "pairless"],
)
def test_a_file_without_a_task_is_an_error_naming_file_and_cause(tmp_path, content, message):
    (tmp_path / "t.json").write_bytes(content)
    with pytest.raises(CorpusError, match=rf"t\.json: .*{message}"):
        load_corpus(tmp_path / "t.json")


def test_an_unknown_corpus_or_task_is_named():
    with pytest.raises(CorpusError, match="arc3/train: no such file or folder, nor one of arc1"):
        open_corpus("arc3/train")
    with pytest.raises(CorpusError, match="arc1/train has no task 'nope'"):
        load_task("arc1/train:nope")
    with pytest.raises(CorpusError, match="holds several tasks"):
        load_task("arc1/train")


def test_evaluation_splits_are_known_by_name(tmp_path):
    assert open_corpus("arc2/eval").is_evaluation
    assert open_corpus(write_tasks(tmp_path / "evaluation", mirror_task())).is_evaluation
    assert not open_corpus(write_tasks(tmp_path / "medieval", mirror_task())).is_evaluation
    assert not open_corpus("arc2/train").is_evaluation


def test_an_evaluation_file_among_others_is_held_out(tmp_path):
    (folder := tmp_path / "kaggle").mkdir()
    for split, task in zip(("training", "evaluation"), TASKS, strict=True):
        challenges = folder / f"arc-agi_{split}_challenges.json"
        challenges.write_text(json.dumps({task.id: document(task)}))
    corpus = open_corpus(folder)
    assert {task.id: corpus.holds_out(task) for task in corpus} == {"flip": False, "mirror": True}


def test_an_evaluation_split_of_a_dataset_is_held_out(tmp_path):
    from datasets import Dataset, DatasetDict

    parts = (Dataset.from_list([{"id": task.id, **document(task)}]) for task in TASKS)
    DatasetDict(zip(("train", "evaluation"), parts, strict=True)).save_to_disk(tmp_path / "saved")
    corpus = open_corpus(tmp_path / "saved")
    assert {task.id: corpus.holds_out(task) for task in corpus} == {"flip": False, "mirror": True}


def test_a_json_list_is_read_under_either_extension(tmp_path):
    records = [document(task) | {"id": task.id} for task in TASKS]
    for name in ("list.json", "list.jsonl"):
        (tmp_path / name).write_text(json.dumps(records, indent=1))
        assert load_corpus(tmp_path / name) == TASKS


def test_an_id_is_always_valid_unicode(tmp_path):
    (tmp_path / "t.json").write_text(json.dumps({"a\ud800": document(mirror_task())}))
    assert load_task(tmp_path / "t.json").id == "a?"


def test_a_record_with_two_ids_costs_only_itself(tmp_path):
    records = [document(mirror_task()) | ids for ids in ({"id": "a", "ID": "b"}, {"id": "c"})]
    (path := tmp_path / "tasks.jsonl").write_text("\n".join(map(json.dumps, records)))
    corpus = open_corpus(path)
    assert [task.id for task in corpus] == ["c"]
    assert "line 1: the key 'id' is given twice" in str(corpus.bad[0])


def test_a_limit_of_no_tasks_is_refused():
    with pytest.raises(CorpusError, match="at least 1, not 0"):
        open_corpus([mirror_task()], limit=0)


def test_a_linked_folder_is_read_once(tmp_path):
    folder = write_tasks(tmp_path / "mine", flip_task())
    (folder / "more").symlink_to(write_tasks(tmp_path / "elsewhere", mirror_task()))
    (folder / "loop").symlink_to(folder)
    assert load_corpus(folder) == TASKS


def test_a_corpus_and_an_id_may_both_hold_a_colon(tmp_path):
    folder = write_tasks(tmp_path / "run:1", flip_task(), mirror_task("a:b"))
    assert load_task(f"{folder}:a:b") == mirror_task("a:b")


def test_a_pipe_is_refused_without_waiting_on_it(tmp_path):
    os.mkfifo(pipe := tmp_path / "tasks.json")
    with pytest.raises(CorpusError, match="is a pipe"):
        open_corpus(pipe)


@pytest.mark.parametrize(
    ("grid", "message"),
    [
        ([[1, 2], [3]], "row 2: 1 cells, where row 1 has 2"),
        ([[-1]], "row 1: -1 is not a color from 0 to 9"),
        ([[0] * 129], "row 1: 129 cells, over the limit of 128"),
    ],
)
def test_tasks_made_in_python_are_held_to_the_rules_for_files(grid, message):
    corpus = open_corpus([replace(mirror_task("bad"), test_inputs=[grid]), *TASKS])
    assert list(corpus) == TASKS
    assert list(map(str, corpus.bad)) == [f"task bad: test pair 1 input, {message}"]


def test_numpy_cells_in_tuples_become_plain_colors():
    task = load_task(replace(mirror_task(), test_inputs=[tuple(map(tuple, np.eye(2, dtype=int)))]))
    assert json.dumps(task.test_inputs) == "[[[1, 0], [0, 1]]]"
