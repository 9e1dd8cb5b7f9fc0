import pytest

import mining
from mining.exporting.provenance import run_arguments
from mining.store import Store
from mining.store.rows.runs import RunRow
from reasoner.ensemble import Recipe
from tests.support.models import scripted_models
from tests.support.tasks import MIRROR, flip_task, mirror_task, write_tasks

pytestmark = pytest.mark.usefixtures("hasty")


@pytest.fixture
def corpus(db):
    return write_tasks(db.parent / "mine", flip_task(), mirror_task())


def commands(db):
    return [" ".join(run_arguments(run)) for run in Store(db).read(RunRow)]


def test_a_solve_that_is_taken_further_stays_one_run_and_names_its_highest_limit(db, corpus):
    for limit, highest in ((1, 1), (2, 2), (1, 2), (None, None), (1, None)):
        mining.solve(corpus, db=db, limit=limit)
        assert commands(db) == [f"solve mine --limit {highest}" if highest else "solve mine"]


def test_a_run_on_one_task_names_it_with_the_models_options(db, corpus):
    models, _ = scripted_models([])
    mining.solve(f"{corpus}:flip", db=db, models=models, recipe=Recipe(samples=7))
    assert commands(db) == ["solve mine:flip --model scripted:model --samples 7"]


def test_an_import_names_its_limit(db, corpus, tmp_path):
    (path := tmp_path / "solvers.py").write_text(MIRROR.replace("solver_virtual", "solve_mirror"))
    mining.import_path(path, corpus, db=db, limit=1)
    assert commands(db) == ["import solvers.py --corpus mine --limit 1"]


def test_a_dry_run_is_named_as_one_unless_the_run_was_made_in_earnest(db, corpus):
    for dry_run, flag in ((True, " --dry-run"), (True, " --dry-run"), (False, ""), (True, "")):
        models, _ = scripted_models(lambda _: "No idea.", dry_run=dry_run)
        mining.solve(corpus, db=db, models=models, recipe=Recipe(samples=3))
        assert commands(db) == [f"solve mine --model scripted:model --samples 3{flag}"]
