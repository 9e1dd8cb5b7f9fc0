import json
import os
import threading
from dataclasses import replace
from types import SimpleNamespace

import pytest

import mining
from dsl.text import grid_text
from mining.common.textfiles import FileError
from mining.solving import searching
from mining.solving.answering import Answering
from mining.solving.clock import Clock
from mining.solving.predictions import Predictions
from mining.solving.results import TaskResult, stored_results
from mining.solving.searching import Searched
from mining.store import Store, StoreLocked
from mining.store.rows.programs import RejectionRow
from mining.store.rows.runs import RunRow, SolutionRow, StoredHint
from mining.workers import Threads
from reasoner.ensemble import ABLATIONS
from reasoner.hints import Hint, Hints
from reasoner.models import Cancelled, KeyProblem, Reply, Status
from reasoner.search import SearchResult
from reasoner.solution import Attempt, Candidate
from tests.support.models import question, scripted_models
from tests.support.stores import held_by_another_process
from tests.support.tasks import flip_task, lawless_task, mirror_task, noise, write_tasks

pytestmark = pytest.mark.usefixtures("hasty")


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


def test_hints_come_from_other_stored_tasks_and_their_state_is_recorded(db, mined):
    report = solve(mirror_task("renamed"), db=db)
    assert ([hint.source for hint in report.results[0].hints], report.withheld) == (["flip"], 1)
    assert Store(db).read(RunRow, id=report.run_id)[0].hint_state
    assert solve(mirror_task("renamed"), db=db, hints=False).results[0].hints == ()


def test_hints_may_come_from_another_store_which_stays_unchanged(db, mined, tmp_path):
    before = db.read_bytes()
    report = solve(mirror_task(), db=tmp_path / "runs.duckdb", hints_from=db)
    assert (report.hint_sources, db.read_bytes()) == (2, before)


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
    assert stored_results(Store(db), report.run_id) == list(report.results)


def test_time_is_shared_among_the_tasks_left(monkeypatch):
    monkeypatch.setattr("time.monotonic", lambda: 100.0)
    assert Clock(deadline=160.0).share(tasks_left=12, workers=2) == pytest.approx(10)
    assert Clock.allowing(None).share(12, 2) is Clock.allowing(float("inf")).share(12, 2) is None


def test_slow_models_cost_no_searched_answer_and_are_cancelled_at_the_time_limit(db, monkeypatch):
    # Time stands still until the models' turn, which then uses it all.
    now, over = [0.0], threading.Event()
    monkeypatch.setattr("mining.runs.run.TASKS_IN_FLIGHT", 1)
    monkeypatch.setattr("mining.workers.base.monotonic", lambda: now[0])
    monkeypatch.setattr("mining.solving.clock.time", SimpleNamespace(monotonic=lambda: now[0]))

    class Slow(Threads):
        def _submit(self, job):
            now[0] = 1e6
            return super()._submit(job)

    monkeypatch.setattr("mining.runs.run.Threads", Slow)
    monkeypatch.setattr("mining.solving.llm_solve.LlmSolver.begin", lambda *_: over.wait())
    tasks, (models, _) = [lawless_task(), mirror_task()], scripted_models([])
    report = solve(tasks, db=db, models=models, time_limit=1000)
    over.set()
    assert mining.score(report.submission, tasks).score == 50
    with pytest.raises(Cancelled):
        models.ask(question())


def test_a_timed_run_that_fails_hands_in_what_it_has(db, tmp_path):
    tasks, out = [mirror_task(), lawless_task()], tmp_path / "out.json"
    models, _ = scripted_models(lambda request: KeyProblem("SOME_KEY was rejected"))
    with pytest.raises(KeyProblem):
        solve(tasks, out, db=db, models=models, time_limit=1000)
    assert mining.score(out, tasks).score == 50


def test_a_timed_run_does_not_wait_out_a_lock_and_leaves_a_submission(mined, tmp_path, monkeypatch):
    monkeypatch.setenv("ARCMINE_LOCK_WAIT", "inf")
    with held_by_another_process(mined), pytest.raises(StoreLocked):
        solve(mirror_task(), tmp_path / "out.json", db=mined, time_limit=0)
    assert mining.score(tmp_path / "out.json", mirror_task()).missing == 0


def test_a_search_cut_short_never_displaces_a_verified_answer():
    task = mirror_task()
    predictions, nothing = Predictions([task]), TaskResult.unanswered(task)
    right = Attempt(task.test_outputs[0], "search", verified=True)
    verified = TaskResult(task, ((right, right),))
    assert [predictions.add(result) for result in (verified, nothing)] == [True, False]
    assert predictions.results == (verified,)


def test_a_task_with_no_test_input_is_listed_and_not_counted_as_answered(db):
    report = solve(replace(mirror_task(), test_inputs=(), test_outputs=()), db=db)
    assert (report.submission, report.results[0].verified) == ({"mirror": []}, False)
    assert [one.reason for one in report.skipped] == ["has no test input"]


def test_a_crash_is_struck_out_once_a_rerun_has_worked(db, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(searching, "search", lambda *_, **__: 1 / 0)
        assert "ZeroDivisionError" in solve(mirror_task(), db=db).skipped[0].reason
    assert solve(mirror_task(), db=db).results[0].verified
    assert Store(db).read(RejectionRow) == []


def test_replies_that_were_cut_off_are_asked_for_again_with_more_room(db):
    task, recipe = lawless_task(), ABLATIONS["baseline"]
    short, _ = scripted_models([Reply("```", Status.TRUNCATED)], max_tokens=5)
    assert not solve(task, db=db, models=short, recipe=recipe).results[0].finished
    roomy, _ = scripted_models([f"```\n{grid_text(task.test_outputs[0])}\n```"])
    assert mining.score(solve(task, db=db, models=roomy, recipe=recipe).submission, task).solved


def test_a_models_answer_is_credited_to_it(db):
    task = lawless_task()
    models, _ = scripted_models(lambda request: f"```\n{grid_text(task.test_outputs[0])}\n```")
    report = solve(task, db=db, models=models)
    assert mining.score(report.submission, task).score == 100
    assert Store(db).select(SolutionRow, "origin", "verified", attempt=1) == [
        ("scripted:model", False)
    ]


def test_a_result_names_the_pattern_hints_that_a_model_detected(db):
    sighting = {"evidence": "a hole", "pattern": "cavity_fill", "arguments": []}
    models, _ = scripted_models(lambda _: json.dumps({"patterns": [sighting]}))
    [result] = solve(lawless_task(), db=db, models=models, recipe="paper").results
    assert "cavity_fill" in result.patterns


def test_a_verified_answer_costs_no_call(db, mined):
    models, provider = scripted_models([])
    assert solve(mirror_task(), db=db, models=models).results[0].verified
    assert provider.requests == []


def test_a_dry_run_counts_the_solvers_calls_as_well_as_the_question_about_hints(mined):
    def calls_counted(hints):
        models, provider = scripted_models([], dry_run=True)
        (result,) = solve(
            lawless_task(), db=mined, models=models, hints=hints, recipe="full"
        ).results
        assert (result.finished, provider.requests) == (False, [])
        return models.estimate.calls

    assert calls_counted(hints=True) == calls_counted(hints=False) + 1


def test_a_submission_never_overwrites_a_store_its_corpus_or_a_pipe(mined, tmp_path):
    corpus, new = write_tasks(tmp_path, mirror_task()) / "mirror.json", tmp_path / "new.duckdb"
    os.mkfifo(pipe := tmp_path / "pipe")
    causes = {
        mined: "not a sub",
        new: "the store",
        corpus: "the corpus",
        pipe: "not an ordinary",
    }
    for out, cause in causes.items():
        with pytest.raises(FileError, match=f"is {cause}"):
            solve(corpus, out, db=new)


def test_a_submission_never_overwrites_the_answers_beside_its_corpus(db, tmp_path):
    (solutions := tmp_path / "x_solutions.json").write_text(text := '{"mirror": [[[1]]]}')
    with pytest.raises(FileError, match="is not a submission"):
        solve(mirror_task(), solutions, db=db)
    assert (solutions.read_text(), db.exists()) == (text, False)


def test_a_timed_run_never_puts_placeholders_over_earlier_answers(db, tmp_path, caplog):
    tasks, out = [mirror_task(), flip_task()], tmp_path / "out.json"
    solve(tasks, out, db=tmp_path / "earlier.duckdb")
    solve(tasks, out, db=db, time_limit=0)
    assert mining.score(out, tasks).score == 100
    assert "keeps its earlier answers to 2 unfinished tasks" in caplog.text


def test_a_timed_run_has_each_answer_on_disk_as_soon_as_it_is_found(db, tmp_path, monkeypatch):
    tasks, out = [mirror_task(), flip_task()], tmp_path / "out.json"
    on_disk, keep = [], Answering._record

    def watched(self, result):
        keep(self, result)
        on_disk.append(mining.score(out, tasks).score)

    monkeypatch.setattr(Answering, "_record", watched)
    solve(tasks, out, db=db, time_limit=1000)
    assert on_disk == [50, 100]


def test_a_timed_run_replaces_another_corpus_s_submission_even_if_the_store_is_locked(
    mined, tmp_path
):
    solve(flip_task(), out := tmp_path / "out.json", db=mined)
    with held_by_another_process(mined), pytest.raises(StoreLocked):
        solve(mirror_task(), out, db=mined, time_limit=0)
    assert list(json.loads(out.read_text())) == ["mirror"]


def test_a_lead_that_led_to_an_attempt_is_recorded_with_its_score_and_its_task_s_content():
    task = mirror_task()
    first, used, idle = (
        Hint(id, 0.5, ("alike",), None, task.train[0], fingerprint=id * 2) for id in "abc"
    )
    found = SearchResult((Candidate("replay", task.test_outputs, hints=("b",)),))
    searched = Searched(Hints((first,), leads=(first, idle, used)), found, 0)
    assert TaskResult.of(task, searched, finished=True).hints == (
        StoredHint("a", 0.5, ("alike",), "aa"),
        StoredHint("b", 0.5, ("alike",), "bb"),
    )
