import json
from dataclasses import replace

import pytest

import mining
from dsl.text import grid_text
from mining.solving import searching
from mining.solving.clock import Clock
from mining.store import Store
from mining.store.rows.runs import RunRow, SolutionRow
from mining.textfiles import FileError
from tests.support.models import scripted_models
from tests.support.stores import build
from tests.support.tasks import flip_task, lawless_task, mirror_task, noise

pytestmark = pytest.mark.usefixtures("in_process")


def solve(corpus, out=None, **options):
    return mining.solve(corpus, out, effort="quick", **options)


def test_the_submission_has_two_attempts_for_every_test_input(db, tmp_path):
    tasks, out = [mirror_task(), lawless_task()], tmp_path / "new" / "submission.json"
    solve(tasks, out, db=db)
    written = json.loads(out.read_text())
    assert {id: [sorted(test) for test in tests] for id, tests in written.items()} == {
        "mirror": [["attempt_1", "attempt_2"]],
        "lawless": [["attempt_1", "attempt_2"]],
    }
    assert mining.score(out, tasks).score == 50


def test_each_attempt_is_recorded_with_a_program_that_gives_it(db):
    task = mirror_task()
    ((first, _),) = solve(task, db=db).results[0].attempts
    (row,) = Store(db).read(SolutionRow, attempt=1)
    assert (row.solver, row.origin, row.verified) == (first.solver, "search", True)
    assert row.program == first.program.source
    assert first.program.run(task.test_inputs[0]) == row.grid == task.test_outputs[0]


def test_answers_depend_on_neither_the_id_nor_the_test_output(db):
    disguised = replace(mirror_task("other"), test_outputs=(noise(99),))
    first, second = solve([mirror_task(), disguised], db=db).results
    assert first.attempts == second.attempts


def test_without_a_store_it_says_how_to_get_hints(db, caplog):
    assert solve(mirror_task(), db=db).hint_sources == 0
    assert "arcmine build" in caplog.text


def test_hints_come_from_other_stored_tasks_and_their_state_is_recorded(db):
    build([mirror_task(), flip_task()], db)
    report = solve(mirror_task("renamed"), db=db)
    assert ([hint.source for hint in report.results[0].hints], report.withheld) == (["flip"], 1)
    assert Store(db).read(RunRow, id=report.run_id)[0].hint_state
    assert solve(mirror_task("renamed"), db=db, hints=False).results[0].hints == ()


def test_hints_may_come_from_another_store_which_stays_unchanged(db, tmp_path):
    build(flip_task(), db)
    before = db.read_bytes()
    report = solve(mirror_task(), db=tmp_path / "runs.duckdb", hints_from=db)
    assert (report.hint_sources, db.read_bytes()) == (1, before)


def test_a_rerun_searches_only_what_is_new_or_changed(db, monkeypatch):
    first = solve([mirror_task(), flip_task("t")], db=db)
    seen, search = [], searching.search
    monkeypatch.setattr(
        searching, "search", lambda puzzle, *a, **k: seen.append(puzzle) or search(puzzle, *a, **k)
    )
    second = solve([mirror_task(), flip_task("t", seed=7)], db=db)
    assert seen == [flip_task(seed=7).puzzle]
    assert second.results[0] == first.results[0]


def test_a_time_limit_of_nothing_still_leaves_a_complete_submission(db, tmp_path):
    tasks = [lawless_task(f"t{seed}", seed) for seed in range(5)]
    report = solve(tasks, tmp_path / "out.json", db=db, time_limit=0)
    assert mining.score(tmp_path / "out.json", tasks).missing == 0
    assert not any(result.finished for result in report.results)


def test_time_is_shared_among_the_tasks_left(monkeypatch):
    monkeypatch.setattr("time.monotonic", lambda: 100.0)
    assert Clock(deadline=160.0).share(tasks_left=12, workers=2) == pytest.approx(10)
    assert Clock.allowing(None).share(12, 2) is None


def test_a_models_answer_is_credited_to_it(db):
    task = lawless_task()
    models, _ = scripted_models(lambda request: f"```\n{grid_text(task.test_outputs[0])}\n```")
    report = solve(task, db=db, models=models)
    assert mining.score(report.submission, task).score == 100
    assert Store(db).select(SolutionRow, "origin", "verified", attempt=1) == [
        ("scripted:model", False)
    ]


def test_a_verified_answer_costs_no_call(db):
    build(flip_task(), db)
    models, provider = scripted_models([])
    assert solve(mirror_task(), db=db, models=models).results[0].verified
    assert provider.requests == []


def test_the_store_is_never_overwritten_by_a_submission(db):
    build(flip_task(), db, search=False)
    with pytest.raises(FileError, match="is a database"):
        solve(mirror_task(), db, db=db)
