"""A task gives no hints to itself, and none at all if any corpus has it as an evaluation task."""

from dataclasses import replace

import pytest

import mining
from mining.store import Store
from mining.store.rows.programs import ProgramRow
from reasoner.search import SearchResult
from reasoner.solution import Candidate
from tests.support.retrieval import program_for, solved, store_with, task_for, transformed
from tests.support.stores import build
from tests.support.tasks import MIRROR, flip_task, mirror_task, write_tasks

pytestmark = pytest.mark.usefixtures("hasty")

TASK = mirror_task()
COPIES = {
    "the same": TASK,
    "reordered": replace(TASK, train=TASK.train[::-1]),
    "shortened": replace(TASK, train=TASK.train[1:]),
    "renamed and recolored": transformed(TASK, colors=range(9, -1, -1)),
}


def sources(db):
    return mining.hints(flip_task(), db=db).sources


@pytest.mark.parametrize("order", [("train", "eval"), ("eval", "train")])
@pytest.mark.parametrize("copy", COPIES)
def test_a_task_that_two_splits_share_is_held_out_in_either_order(db, tmp_path, order, copy):
    write_tasks(tmp_path / "train", COPIES[copy], mirror_task("other", seed=7))
    write_tasks(tmp_path / "eval", TASK)
    for split in order:
        assert build(tmp_path / split, db).unsolved == 0
    assert sources(db) == ("other",)


def test_asking_for_hints_lasts_until_the_task_is_next_built(db, tmp_path):
    train, evaluation = (write_tasks(tmp_path / split, TASK) for split in ("train", "eval"))
    for later in (evaluation, train):
        build(evaluation, db, hints_from_eval=True)
        assert sources(db) == (TASK.id,)
        build(later, db)
        assert sources(db) == ()


def test_an_import_holds_tasks_out_too(db, tmp_path):
    build(write_tasks(tmp_path / "train", TASK), db)
    (solvers := tmp_path / "solvers.py").write_text(
        MIRROR.replace("solver_virtual", "solve_mirror")
    )
    mining.import_path(solvers, write_tasks(tmp_path / "eval", TASK), db=db)
    assert sources(db) == ()


def test_a_corpus_may_take_back_its_own_mark(db, tmp_path):
    write_tasks(tmp_path / "data" / "eval", TASK)
    build(tmp_path / "data", db)
    (tmp_path / "data" / "eval").rename(tmp_path / "data" / "train")
    build(tmp_path / "data", db)
    assert sources(db) == (TASK.id,)


def test_a_program_found_with_another_stores_hints_is_withheld_from_their_source(
    db, tmp_path, monkeypatch
):
    def search(puzzle, *_, **__):
        program = program_for("mirror")
        outputs = tuple(map(program.run, puzzle.test_inputs))
        return SearchResult((Candidate("replay", outputs, program, True, (lender.id,)),))

    lender = task_for("mirror")
    monkeypatch.setattr("mining.solving.searching.search", search)
    mining.solve(TASK, db=db, hints_from=store_with(tmp_path, solved(lender, "mirror")))
    build(TASK, db, search=False)
    assert Store(db).select(ProgramRow, "hints") == [([lender.id],)]
    assert (sources(db), mining.hints(lender, db=db).sources) == ((TASK.id,), ())
