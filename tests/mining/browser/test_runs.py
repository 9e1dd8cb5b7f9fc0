"""What the page says of runs: the totals of `score`, and the lift of `score --against`."""

from dataclasses import replace

import pytest

import mining
from dsl.task import Task
from mining.store.rows.retrieval import AncestorRow
from mining.store.rows.runs import StoredHint
from mining.store.rows.tasks import TaskRow
from tests.support import pages
from tests.support.commentaries import PROGRAM, TASK
from tests.support.tasks import flip_task, mirror_task, write_tasks

ONE, TWO = ((1,),), ((2,),)
HALF_KNOWN = Task("half", TASK.train, (ONE, TWO), (ONE, None))
TWICE = Task("twice", TASK.train, (ONE, TWO), (ONE, TWO))
TASKS = (HALF_KNOWN, TWICE, mirror_task(), flip_task())
ANSWERS = {
    "half": [[ONE], [ONE]],
    "twice": [[ONE], [ONE]],
    "mirror": [[ONE, *mirror_task().test_outputs]],
    "flip": [[ONE]],
}


def run_of(id, answers, **options):
    results = (pages.result(id, task, *answers[task.id]) for task in TASKS if task.id in answers)
    return [pages.run(id, **options), *(row for rows in results for row in rows)]


def totals(report):
    (run,) = pages.parts_of(report.path)["runs"]
    return [run["report"][name] for name in ("score", "interval", "solved", "tasks")], run


def totals_of_score(submission, corpus):
    report = mining.score(submission, corpus)
    return [report.score, list(report.interval), report.solved, report.tasks]


def test_a_half_known_task_is_scored_on_the_known_half(page_of):
    found, run = totals(page_of(run_of("r", ANSWERS)))
    assert found == totals_of_score(ANSWERS, list(TASKS))
    assert run["outcomes"] == {"right": 2, "partly right": 1, "wrong": 1}
    assert not run["corpus_at_hand"]


def test_a_task_that_left_the_corpus_no_longer_counts(page_of, tmp_path):
    folder = write_tasks(tmp_path / "tasks", *TASKS[1:])
    found, run = totals(page_of(run_of("r", ANSWERS, corpus="tasks")))
    assert found == totals_of_score(ANSWERS, folder)
    assert (found[0], run["outcomes"]["no longer in the corpus"]) == (50, 1)


def test_tasks_that_a_run_never_reached_count_against_it(page_of, tmp_path):
    folder, answers = write_tasks(tmp_path / "tasks", *TASKS[2:]), {"mirror": ANSWERS["mirror"]}
    found, run = totals(page_of(run_of("r", answers, corpus="tasks", status="unfinished")))
    assert found == totals_of_score(answers, folder)
    assert run["outcomes"] == {"right": 1, "not answered": 1}


def test_a_run_on_the_hub_is_scored_without_the_network(page_of, monkeypatch):
    monkeypatch.setattr("mining.browser.scores.load_corpus", lambda *_: pytest.fail("it was read"))
    assert totals(page_of(run_of("r", ANSWERS, corpus="hf:some/tasks")))[0][0] == 62.5


def test_the_lift_is_that_of_score_against_a_baseline(page_of):
    worse = ANSWERS | {"mirror": [[ONE]], "half": [[TWO], [TWO]], "twice": [[ONE], [TWO]]}
    parts = pages.parts_of(page_of([*run_of("a", ANSWERS), *run_of("b", worse)]).path)
    found, report = parts["comparison", "a", "b"], mining.score(ANSWERS, list(TASKS), against=worse)
    assert list(found["lift"].values()) == pytest.approx([report.lift, *report.lift_interval])
    assert [(a["id"], a["score"], b["score"]) for a, b in found["differences"]] == [
        ("half", 1, 0),
        ("mirror", 1, 0),
        ("twice", 0.5, 1),
    ]


def test_runs_are_compared_on_tasks_with_the_same_grids_whatever_their_ids(showcase):
    found = pages.parts_of(showcase.path)["comparison", "second", "first"]
    assert (found["tasks"], found["lift"]["value"]) == (2, 50)


def test_a_run_has_its_cost_its_failed_calls_and_its_recipe_in_words(showcase):
    second, first = pages.parts_of(showcase.path)["runs"]
    assert (first["calls"]["spending"]["a:b"]["cost"], first["cpu_seconds"]) == (0.75, 4.5)
    assert [(one["detail"], one["count"]) for one in first["calls"]["failed"]] == [
        ("it was overloaded", 1)
    ]
    settings = {one["name"]: one["value"] for one in second["settings"]}
    assert settings["recipe"] == "paper"
    assert settings["recipe skips"] == "search, retrieved hints, programs, conversation"
    assert settings["recipe amounts"].endswith("rounds 3, effort quick")


def test_a_hint_without_a_fingerprint_is_linked_only_if_its_id_has_one_meaning(page_of):
    hints = (StoredHint("mirror", 1, ()), StoredHint("flip", 1, ()))
    rows = [TaskRow.of(task, "mine") for task in (mirror_task(), flip_task())]
    rows += [AncestorRow("flip", "another store's", (), ()), pages.run("r")]
    report = page_of([*rows, *pages.result("r", TASK, (ONE,), hints=hints)])
    shown = pages.parts_of(report.path)["result", "r", TASK.id]["hints"]
    assert [one["digest"] for one in shown] == [mirror_task().fingerprint[:10], None]


@pytest.mark.parametrize(
    ("program", "called", "shared"),
    [
        (pages.CALLING, ["paint_biggest"], []),
        (PROGRAM.source, [], ["paint_biggest"]),
        ("def solver_virtual(I):\n    return fill(I, RED, ())\n", [], []),
    ],
)
def test_an_attempt_names_the_abstractions_that_have_a_part_in_it(page_of, program, called, shared):
    hints, other = (StoredHint(TASK.id, 1, ()),), replace(TASK, id="other")
    rows = [TaskRow.of(TASK, "mine"), *pages.abstraction(), pages.run("r")]
    report = page_of([*rows, *pages.result("r", other, (ONE,), hints=hints, program=program)])
    (attempt,) = pages.parts_of(report.path)["result", "r", "other"]["attempts"]
    assert (attempt["called"], attempt["shared"]) == (called, shared)
