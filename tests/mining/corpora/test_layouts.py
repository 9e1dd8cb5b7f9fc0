"""The ways in which the field saves its tasks, and the accounting for what is no task."""

import gzip
import json
from dataclasses import replace

import pytest

from dsl.task import Pair, Task
from mining.corpora import CorpusError, load_corpus, load_task, open_corpus, records
from tests.support.tasks import document, flip_task, mirror_task, noise, write_tasks

MIRROR, FLIP = mirror_task(), flip_task()
PAIRS = [Pair(noise(seed), noise(seed)[::-1]) for seed in range(8)]


def objects(pairs):
    return [{"input": pair.input, "output": pair.output} for pair in pairs]


def row(task):
    return {"id": task.id, **document(task)}


def saved(path, *values):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(json.dumps(value) + "\n" for value in values))
    return path


def unanswered(task):
    return replace(task, test_outputs=(None,))


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("mirror.json", [objects(MIRROR.pairs)]),
        ("mirror.jsonl", objects(MIRROR.pairs)),
        ("x.json", [{"uid": "mirror", "examples": objects(MIRROR.pairs), "code": "pass"}]),
        ("x.jsonl", [{"id": "mirror", "examples": [[p.input, p.output] for p in MIRROR.pairs]}]),
        ("x.jsonl", [{"task_id": "mirror"} | pair for pair in objects(MIRROR.pairs)]),
        (
            "x.jsonl",
            [{k: json.dumps(v) for k, v in document(MIRROR).items()} | {"id": "mirror"}],
        ),
        ("x.jsonl", [{"id": "mirror", "task": document(MIRROR)}]),
        ("x.json", [{"train": {"mirror": document(MIRROR)}}]),
        ("x.json", [{"tasks": [row(MIRROR)]}]),
        (
            "x.jsonl",
            [
                {
                    "id": "mirror",
                    "train": objects(MIRROR.train),
                    "test_input": MIRROR.test_inputs[0],
                    "expected_output": MIRROR.test_outputs[0],
                }
            ],
        ),
    ],
)
def test_each_layout_gives_the_same_task(tmp_path, name, values):
    corpus = open_corpus(saved(tmp_path / name, *values))
    assert (list(corpus), corpus.bad) == ([MIRROR], [])


def test_a_compressed_file_is_read_and_a_cut_one_is_listed(tmp_path):
    packed = gzip.compress(json.dumps({"mirror": document(MIRROR)}).encode())
    (tmp_path / "a.json.gz").write_bytes(packed)
    (tmp_path / "b.json.gz").write_bytes(packed[:40])
    corpus = open_corpus(tmp_path)
    assert list(corpus) == [MIRROR]
    assert [bad.reason for bad in corpus.bad] == ["is not a whole gzip file"]


def test_many_examples_make_a_task_of_the_usual_size_and_the_rest_stay_reachable(tmp_path):
    saved(tmp_path / "a.json", objects(PAIRS))
    saved(tmp_path / "b.json", document(MIRROR) | {"arc-gen": [*objects(PAIRS), {"input": [[1]]}]})
    corpus = open_corpus(tmp_path)
    assert list(corpus.with_extra_pairs()) == [
        (Task("a", PAIRS[:4], [PAIRS[4].input], [PAIRS[4].output]), tuple(PAIRS[5:])),
        (mirror_task("b"), tuple(PAIRS)),
    ]
    assert [bad.reason for bad in corpus.bad] == ["extra pair 9: no 'output'"]


def test_kaggle_s_test_file_repeats_tasks_without_taking_their_ids(tmp_path):
    for split in ("test", "training"):
        saved(tmp_path / f"arc_{split}_challenges.json", {"flip": document(unanswered(FLIP))})
    saved(tmp_path / "arc_training_solutions.json", {"flip": FLIP.test_outputs})
    corpus = open_corpus(tmp_path)
    assert (list(corpus), corpus.bad, corpus.has_evaluation) == ([FLIP], [], False)


def test_kaggle_s_test_folder_repeats_tasks_without_changing_their_ids(tmp_path):
    write_tasks(tmp_path / "test", unanswered(FLIP), unanswered(MIRROR))
    write_tasks(tmp_path / "evaluation", FLIP)
    write_tasks(tmp_path / "training", MIRROR)
    corpus = open_corpus(tmp_path)
    assert [(task, corpus.holds_out(task)) for task in corpus] == [(FLIP, True), (MIRROR, False)]
    one = open_corpus(tmp_path / "evaluation" / "flip.json")
    assert one.holds_out(load_task(one))


@pytest.mark.parametrize("first", [{"trian": []}, None, "text", {"id": "a", "train": "[oops"}])
def test_a_bad_first_row_or_member_is_listed(tmp_path, first):
    lines = open_corpus(saved(tmp_path / "t.jsonl", first, row(FLIP)))
    members = open_corpus(saved(tmp_path / "t.json", {"a": first, "flip": document(FLIP)}))
    for corpus, place in ((lines, "line 1"), (members, "task a")):
        assert list(corpus) == [FLIP]
        assert [bad.place for bad in corpus.bad] == [f"{corpus.name}, {place}"]


def test_a_repeated_id_in_one_object_loses_neither_task(tmp_path):
    first, second = (json.dumps(document(task)) for task in (MIRROR, FLIP))
    (tmp_path / "t.json").write_text(f'{{"a": {first}, "a": {second}}}')
    assert [task.train for task in load_corpus(tmp_path / "t.json")] == [MIRROR.train, FLIP.train]


def test_joined_files_with_byte_order_marks_give_every_row(tmp_path):
    files = (f"{json.dumps(row(task))}\n".encode("utf-8-sig") for task in (MIRROR, FLIP))
    (tmp_path / "t.jsonl").write_bytes(b"".join(files))
    assert load_corpus(tmp_path / "t.jsonl") == [MIRROR, FLIP]


def test_a_broken_link_is_listed(tmp_path):
    (write_tasks(tmp_path, FLIP) / "gone.json").symlink_to("nowhere")
    corpus = open_corpus(tmp_path)
    assert (list(corpus), [bad.id for bad in corpus.bad]) == ([FLIP], ["gone"])


def test_one_pair_alone_is_refused_with_the_reason(tmp_path):
    with pytest.raises(CorpusError, match="one pair makes no task"):
        load_task(saved(tmp_path / "t.json", objects(PAIRS[:1])))


def test_a_limit_bounds_the_reading_of_an_evaluation_file(tmp_path, monkeypatch):
    monkeypatch.setattr("mining.corpora.corpus.MIN_EVALUATION_READ", 3)
    write_tasks(tmp_path, mirror_task("a"))
    saved(tmp_path / "eval.jsonl", *(row(mirror_task(f"t{seed}", seed)) for seed in range(50)))
    read, read_entry = [], records.read_entry
    monkeypatch.setattr(records, "read_entry", lambda *a: read.append(a[1]) or read_entry(*a))
    corpus = open_corpus(tmp_path, limit=2)
    assert {task.id: corpus.holds_out(task) for task in corpus} == {"a": True, "t0": True}
    assert set(read) == {"a", "t0", "t1", "t2"}


def test_comments_fences_and_trailing_commas_change_neither_tasks_nor_ids(tmp_path):
    first, second = json.dumps(document(MIRROR)), json.dumps(row(flip_task("a // b,]")))
    text = f"```json\n// mine\n{first[:-1]},}},\n{second} # last\n```\n"
    (tmp_path / "t.jsonl").write_text(text)
    (tmp_path / "t.json").write_text(f"[\n{text}]")
    for name in ("t.jsonl", "t.json"):
        corpus = open_corpus(tmp_path / name)
        assert (list(corpus), corpus.bad) == ([mirror_task("t-1"), flip_task("a // b,]")], [])
