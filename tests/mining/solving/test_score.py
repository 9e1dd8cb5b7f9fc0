import json
from dataclasses import replace

import pytest

import mining
from dsl.errors import ArcmineError
from tests.support.tasks import document, flip_task, lawless_task, mirror_task


def test_the_mean_runs_over_every_task_and_splits_a_task_among_its_test_inputs(tmp_path, caplog):
    one, two = ((1,),), ((2,),)
    double = replace(flip_task(), test_inputs=(one, two), test_outputs=(one, two))
    submission = {
        "mirror": [{"attempt_1": "no grid", "attempt_2": mirror_task().test_outputs[0]}],
        "flip": [{"attempt_1": one, "attempt_2": one}, {"attempt_1": one}],
        "stranger": [],
    }
    (tmp_path / "s.json").write_text(json.dumps(submission))
    report = mining.score(tmp_path / "s.json", [mirror_task(), double, lawless_task()])
    assert (report.score, report.tasks, report.solved, report.missing) == (50, 3, 1, 1)
    assert "count as wrong (1); task mirror, test 1, attempt_1" in caplog.text


@pytest.mark.parametrize("text", ["[]", '{"train": [{"input": [[1]]}]}', '{"t": 3}'])
def test_a_file_that_is_no_submission_is_refused(tmp_path, text):
    (tmp_path / "s.json").write_text(text)
    with pytest.raises(ArcmineError, match=r"s\.json: not a submission"):
        mining.score(tmp_path / "s.json", mirror_task())


def test_a_corpus_without_answers_cannot_be_scored():
    with pytest.raises(ArcmineError, match="no test outputs"):
        mining.score({}, replace(mirror_task(), test_outputs=(None,)))


def piped(grid):
    return "|" + "|".join("".join(map(str, row)) for row in grid) + "|"


@pytest.mark.parametrize("delimiter", ",;\t")
def test_kaggle_s_csv_of_2020_is_scored_on_its_first_two_attempts(tmp_path, delimiter, caplog):
    tasks = [mirror_task("a_b"), flip_task()]
    first, second = (piped(task.test_outputs[0]) for task in tasks)
    rows = [("output_id", "output"), ("a_b_0", f"|0| {first} "), ("flip_0", f"|0| |1| {second}")]
    (tmp_path / "s.csv").write_text("\n".join(map(delimiter.join, rows)))
    assert mining.score(tmp_path / "s.csv", tasks).score == 50
    assert "only the first two attempts" in caplog.text


def test_a_folder_of_the_benchmarking_tool_s_attempts_is_scored(tmp_path, caplog):
    attempt = {"answer": mirror_task().test_outputs[0], "metadata": {}}
    (tmp_path / "mirror.json").write_text(json.dumps([{"attempt_1": None, "attempt_2": attempt}]))
    (tmp_path / "flip.json").write_text('[{"attempt_1": null, "attempt_2": null}]')
    (tmp_path / "results.json").write_text('{"score": 1}')
    report = mining.score(tmp_path, [mirror_task(), flip_task()])
    assert (report.score, report.missing) == (50, 0)
    assert "'results' should hold a list" in caplog.text


def test_a_task_submitted_twice_with_different_attempts_is_ambiguous(tmp_path):
    text = '{"mirror": [{"attempt_1": [[1]]}], "mirror": [{"attempt_1": [[2]]}]}'
    (tmp_path / "s.json").write_text(text)
    with pytest.raises(ArcmineError, match="task mirror is given twice"):
        mining.score(tmp_path / "s.json", mirror_task())


def test_a_copy_without_outputs_that_comes_first_costs_no_score(tmp_path):
    task = mirror_task()
    rows = (document(one) | {"id": "m"} for one in (replace(task, test_outputs=(None,)), task))
    (tmp_path / "t.jsonl").write_text("\n".join(map(json.dumps, rows)))
    report = mining.score({"m": [task.test_outputs]}, tmp_path / "t.jsonl")
    assert (report.score, report.tasks, report.skipped) == (100, 1, ())


def test_a_score_says_which_copy_of_which_corpus_it_used():
    report = mining.score({}, "arc1/train:007bbfb7")
    assert (report.corpus, report.version) == ("arc1/train:007bbfb7", "ARC-AGI-1 at aa922be")
    one, renamed, edited = (
        mining.score({}, task).fingerprint
        for task in (mirror_task(), mirror_task("other"), mirror_task(seed=5))
    )
    assert one == renamed != edited


def test_a_lift_is_paired_over_another_submission():
    tasks = [mirror_task(f"t{seed}", seed) for seed in range(4)]
    right = {task.id: [[task.test_outputs[0]]] for task in tasks}
    report = mining.score(right, tasks, against={"t0": right["t0"]})
    assert (report.per_task, report.baseline, report.lift) == (dict.fromkeys(right, 1), 25, 75)
    assert 0 < report.lift_interval[0] < 75 < report.lift_interval[1]
    assert mining.score(right, tasks).lift is None
