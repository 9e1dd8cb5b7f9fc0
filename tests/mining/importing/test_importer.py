from dataclasses import replace

import pytest

import mining
from dsl.task import Pair
from mining.common.textfiles import FileError
from mining.corpora import load_task
from mining.library import library_text
from mining.store import Store
from mining.store.rows.programs import CommentaryRow, ProgramRow, RejectionRow, TacticRow
from tests.support.commentaries import PROGRAM, REPLY, TASK
from tests.support.stores import build, content
from tests.support.tasks import flip_task, lawless_task, mirror_task, write_tasks

pytestmark = pytest.mark.usefixtures("in_process")

TASKS = [mirror_task(), flip_task(), lawless_task()]
SOLVERS = """\
from dsl import *
from constants import *


def solve_mirror(I):
    O = vmirror(I)
    return O


def solve_flip(I):
    x1 = hmirror(I)
    O = first(ZERO)
    return O


def solve_lawless(I):
    return open(I)


def solve_stranger(I):
    return I
"""


@pytest.fixture
def solvers(tmp_path):
    (path := tmp_path / "solvers.py").write_text(
        SOLVERS.replace("\n", "\r\n"), "utf-16", newline=""
    )
    return path


def test_each_failure_is_reported_with_its_pair_and_line_and_the_rest_are_stored(db, solvers):
    report = mining.import_path(solvers, TASKS, db=db)
    reasons = {one.task_id: one.reason for one in report.rejected}
    assert report.accepted == 1
    assert reasons["flip"].startswith("pair 1: line 12")
    assert reasons["lawless"].startswith("pair 1: line 17")
    assert "has no task 'stranger'" in reasons["stranger"]
    assert Store(db).select(ProgramRow, "origin", "dsl_functions") == [
        ("import", ["vertical_mirror"])
    ]
    assert Store(db).select(RejectionRow, "task_id") == [("flip",), ("lawless",)]


def test_the_next_build_mines_what_was_imported(db, solvers):
    mining.import_path(solvers, TASKS, db=db)
    report = build(mirror_task(), db)
    assert (report.solved, report.counts["searches"]) == ({"import": 1}, 0)
    assert Store(db).select(CommentaryRow, "origin") == [("trace",)]


def test_importing_twice_changes_nothing(db, solvers):
    first, before = mining.import_path(solvers, TASKS, db=db), content(db)
    assert (mining.import_path(solvers, TASKS, db=db), content(db)) == (first, before)


def test_a_solver_is_checked_afresh_whenever_its_task_changes(db, solvers):
    mining.import_path(solvers, mirror_task(), db=db)
    build(flip_task("mirror"), db, search=False)
    assert Store(db).read(ProgramRow) == []
    assert mining.import_path(solvers, mirror_task(), db=db).accepted == 1
    assert Store(db).select(ProgramRow, "origin") == [("import",)]
    assert Store(db).read(RejectionRow) == []


def test_a_solver_whose_task_is_broken_is_told_why(db, solvers, tmp_path):
    corpus = write_tasks(tmp_path / "tasks", flip_task("other"))
    (corpus / "mirror.json").write_text('{"train": [')
    reasons = {
        one.task_id: one.reason for one in mining.import_path(solvers, corpus, db=db).rejected
    }
    assert "mirror.json: broken JSON" in reasons["mirror"]


def test_commentary_files_pass_through_the_same_checks(db, tmp_path):
    text = library_text(load_task("arc1/train:00d62c1b"))
    (folder := tmp_path / "logs").mkdir()
    (folder / "00d62c1b_0.md").write_text(text)
    (folder / "007bbfb7_0.md").write_text(text)
    (folder / "README.md").write_text("Some logs.")
    report = mining.import_path(folder, "arc1/train", db=db)
    assert (report.accepted, [one.task_id for one in report.rejected]) == (1, ["007bbfb7"])
    assert Store(db).select(CommentaryRow, "task_id", "origin") == [("00d62c1b", "import")]


@pytest.mark.parametrize("imported_again", [False, True])
def test_part_2_is_checked_afresh_when_its_task_changes(db, tmp_path, imported_again):
    # This Part 2 agrees with Part 1 on the task as it is, but not on a grid of one row.
    text = REPLY.replace("as_objects(grid)", "as_objects(grid if len(grid) > 1 else ((1,),))")
    (tmp_path / "biggest.md").write_text(text)
    (tmp_path / "solvers.py").write_text(PROGRAM.source.replace("solver_virtual", "solve_biggest"))
    assert mining.import_path(tmp_path / "biggest.md", TASK, db=db).accepted == 1
    before = Store(db).read(TacticRow)

    def edit(grid):
        task = replace(TASK, train=(*TASK.train, Pair(grid, PROGRAM.run(grid))))
        if imported_again:  # Which leaves the program fresh, and only its commentary stale.
            assert mining.import_path(tmp_path / "solvers.py", task, db=db).accepted == 1
        assert build(task, db, search=False).solved == {"import": 1}
        return Store(db).select(CommentaryRow, "origin")

    assert edit(((0, 0, 1), (0, 0, 0))) == [("import",)]
    assert [(one.id, one.heading) for one in Store(db).read(TacticRow)] == [
        (one.id, one.heading) for one in before
    ]
    assert edit(((0, 0, 1),)) == [("trace",)]
    assert Store(db).read(RejectionRow)[0].reason.startswith("Part 2 fails pair 2")


def test_a_file_with_nothing_to_import_is_an_error_and_makes_no_store(db, tmp_path):
    (tmp_path / "other.py").write_text("print('hello')\n")
    with pytest.raises(FileError, match=r"other\.py: holds no program"):
        mining.import_path(tmp_path / "other.py", TASKS, db=db)
    assert not db.exists()
