"""A run with models: what one task verifies serves the others, and a rerun repeats no work."""

from pathlib import Path

import pytest

import mining
from dsl.programs import Program
from mining.solving import searching
from mining.solving.results import TaskResult
from mining.solving.run_library import RunLibrary
from reasoner.ensemble import Recipe
from reasoner.files import cache_dir
from reasoner.models import Models
from reasoner.search import SearchResult
from reasoner.solution import Attempt
from tests.support.models import scripted_models
from tests.support.prompting import call, shown, submit
from tests.support.tasks import MIRROR, flip_task, mirror_task, task_by

pytestmark = pytest.mark.usefixtures("in_process")

SHORT = Recipe(turns=1, drafts=2, grids=False, instructions=False)


@pytest.fixture(autouse=True)
def searches(monkeypatch):
    """The puzzles searched, by a search that finds nothing."""
    seen = []
    monkeypatch.setattr(
        searching, "search", lambda puzzle, *_, **__: seen.append(puzzle) or SearchResult()
    )
    return seen


def knows_only(task):
    return lambda request: submit(
        "I[::-1]" if shown(task.test_inputs[0]) in request.turns[0].text else "I[:1]"
    )


def solve(tasks, db, models, **options):
    return mining.solve(tasks, db=db, models=models, recipe=SHORT, **options)


def answer(prompt, text):
    Path(str(prompt).replace(".prompt.", ".reply.")).write_text(text)


@pytest.mark.parametrize(("hints", "score"), [(True, 100), (False, 50)])
def test_a_program_verified_for_one_task_solves_another_unless_hints_are_off(db, hints, score):
    tasks = [flip_task("hard", 5), flip_task("easy", 6)]
    report = solve(tasks, db, scripted_models(knows_only(tasks[1]))[0], hints=hints)
    assert mining.score(report.submission, tasks).score == score
    first = report.results[0].attempts[0][0]
    assert ((first.solver, first.hints) == ("reused program by scripted:model", ("easy",))) is hints


def test_a_program_that_comes_close_is_a_hint_in_the_later_conversation(db):
    def nearly_flipped(grid):
        return ((9 - grid[-1][0], *grid[-1][1:]), *grid[-2::-1])

    tasks = [task_by(nearly_flipped, "hard", 5), flip_task("easy", 6)]
    models, provider = scripted_models(knows_only(tasks[1]))
    report = solve(tasks, db, models)
    [later] = provider.prompts("conversation-2")
    assert "return I[::-1]" in later
    assert [hint.source for hint in report.results[0].hints] == ["easy"]


def test_a_task_is_helped_neither_by_its_copy_nor_by_what_its_own_entry_led_to():
    library, task = RunLibrary(), mirror_task()
    for id, seed, hints in (("copy", 1, ()), ("heir", 7, ("entry",)), ("other", 8, ())):
        attempt = Attempt(((0,),), "search", Program(MIRROR), True, hints)
        library.add(TaskResult(mirror_task(id, seed), ((attempt, attempt),), convincing=True))
    assert [one.task_id for one in library.nearest(task.puzzle, {"entry"})] == ["other"]


def test_a_folder_run_resumes_without_searching_and_stops_waiting_once_solved(
    db, tmp_path, searches
):
    tasks = [flip_task("one", 5), flip_task("two", 6)]

    def rerun():
        models = Models.open(f"folder:{tmp_path / 'post'}")
        return solve(tasks, db, models), models.waiting_prompts

    _, waiting = rerun()
    assert [path.name.split(".")[:2] for path in waiting] == [
        ["one", "conversation-1"],
        ["two", "conversation-1"],
    ]
    answer(waiting[0], submit("I[:1]"))
    assert rerun()[1] == waiting[1:]  # No task escalates before all have had a first conversation.
    answer(waiting[1], submit("I[::-1]"))
    report, waiting = rerun()
    assert (waiting, [one.finished for one in report.results]) == ([], [True, True])
    assert mining.score(report.submission, tasks).score == 100
    assert (len(searches), list((cache_dir() / "searches").iterdir())) == (2, [])


def test_a_prompt_that_another_tasks_program_makes_needless_is_not_awaited(db, tmp_path):
    tasks, folder = [flip_task("one", 5), flip_task("two", 6)], f"folder:{tmp_path / 'post'}"
    solve(tasks, db, models := Models.open(folder))
    answer(models.waiting_prompts[1], submit("I[::-1]"))
    report = solve(tasks, db, models := Models.open(folder))
    assert (models.awaiting, mining.score(report.submission, tasks).score) == (0, 100)


def test_a_damaged_saved_search_is_made_again(db, tmp_path, searches):
    folder = f"folder:{tmp_path / 'post'}"
    solve(flip_task(), db, Models.open(folder))
    [saved] = (cache_dir() / "searches").iterdir()
    saved.write_bytes(b"\x80broken")
    solve(flip_task(), db, Models.open(folder))
    assert len(searches) == 2


def test_ordinary_python_from_a_model_survives_a_rerun(db):
    program = call("submit_program", "import numpy as np\ndef f(g):\n    return np.flipud(g)")
    first = solve(flip_task(), db, scripted_models([program])[0]).results[0]
    again = solve(flip_task(), db, scripted_models([])[0]).results[0]
    assert again.attempts[0][0].program == first.attempts[0][0].program
    assert again.convincing
