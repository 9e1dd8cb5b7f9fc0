import json
from dataclasses import replace

import pytest

import mining
from dsl.errors import ArcmineError
from tests.support.tasks import flip_task, lawless_task, mirror_task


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
