"""Several sources in one store: merging, credit, resuming, and what they do for hints."""

import json
from dataclasses import replace

import duckdb
import pytest

import mining
from dsl.errors import ArcmineError
from mining.importing.checking import Checker
from mining.store import Store
from mining.store.rows.imports import ImportItemRow
from mining.store.rows.programs import CommentaryRow, ProgramRow, TacticRow
from mining.store.rows.runs import RunRow
from mining.store.rows.tasks import TaskRow
from reasoner.sandbox import confinement
from tests.support import collections as c
from tests.support.collections import TASKS, write
from tests.support.commands import run
from tests.support.programs import needs_confinement
from tests.support.stores import build, content, format_1_store
from tests.support.tasks import flip_task, mirror_task, task_by, write_tasks

pytestmark = [pytest.mark.usefixtures("in_process"), needs_confinement]

FIVE_WIDE = "def transform(grid):\n    return [row[4::-1] for row in grid]\n"
"""It mirrors the stored task's grids, and no wider ones."""
SHUFFLE = '''
def transform(grid):
    """Rotate each row to the left by its own first cell."""
    return [list(np.roll(row, -row[0])) for row in grid]
'''


def shuffle_task(id, seed):
    return task_by(lambda g: tuple(r[r[0] % 5 :] + r[: r[0] % 5] for r in g), id, seed)


@pytest.fixture
def take(db, tmp_path):
    def imported(name, files, corpus=TASKS, **options):
        return mining.import_path(write(tmp_path / name, files), corpus, db=db, **options)

    return imported


def test_two_files_of_one_name_are_two_runs_and_what_they_share_is_counted(db, tmp_path):
    first = "def solve_mirror(I):\n    return vmirror(I)\n"
    write(
        tmp_path,
        {"a/solvers.py": first, "b/solvers.py": f"{first}def solve_flip(I): return hmirror(I)"},
    )
    reports = [mining.import_path(tmp_path / one / "solvers.py", TASKS, db=db) for one in "ab"]
    assert [(one.accepted, one.duplicates) for one in reports] == [(1, 0), (1, 1)]
    assert len(Store(db).read(RunRow)) == len(Store(db).read(ProgramRow)) == 2


def test_an_import_resumes_where_it_stopped(take, db, monkeypatch):
    rows = [
        {"task_id": id, "code": code} for id in ("mirror", "flip") for code in (c.MIRROR, c.FLIP)
    ]
    take("table", {"rows.jsonl": rows}, limit=3)
    checked, check = [], Checker.check
    monkeypatch.setattr(
        Checker, "check", lambda *given: checked.append(given[1].place) or check(*given)
    )
    report = take("table", {"rows.jsonl": rows})
    assert [place[-6:] for place in checked] == ["line 4"]
    assert (report.accepted, report.rejected_by_cause) == (2, {"wrong output": 2})


def test_a_rejected_file_is_accepted_once_its_helper_is_there(take):
    assert take("seeds", {"mirror.py": c.BARC_SEED}).accepted == 0
    assert take("seeds", {"common.py": c.BARC_COMMON}).accepted == 1


def test_edited_comments_replace_those_imported_before(take, db):
    for words in ("Rows run backwards here.", "Columns swap their sides."):
        take("own", {"mirror.py": f"# {words}\n{c.MIRROR}"})
    assert Store(db).select(TacticRow, "description") == [("Columns swap their sides.",)]
    assert "Columns" in Store(db).read(ProgramRow)[0].source


def test_without_confinement_ordinary_python_is_refused_until_there_is_some(take, monkeypatch):
    files = {"rows.jsonl": [{"task_id": "flip", "code": c.FLIP}]}
    with monkeypatch.context() as patch:
        patch.setattr(confinement, "missing", lambda: "libseccomp is not installed")
        (rejected,) = take("table", files).rejected
    assert (rejected.cause, "libseccomp is not installed" in rejected.reason) == (
        "no confinement",
        True,
    )
    assert take("table", files).accepted == 1


def test_ordinary_python_alone_gives_hints_and_solves_a_new_task(take, db):
    corpus = [*TASKS, shuffle_task("shuffle", 5)]
    take("mine", {"shuffle.py": SHUFFLE, "mirror.py": c.MIRROR, "flip.py": c.FLIP}, corpus)
    assert build(corpus, db, library=False, search=False).solved == {"import": 3}
    new = shuffle_task("new", 6)
    best = mining.hints(new, db=db).items[0]
    assert (best.source, best.reasons[0]) == (
        "shuffle",
        "its program reproduces the training pairs",
    )
    assert best.tactics[0].description == "Rotate each row to the left by its own first cell."
    report = mining.solve([new], db=db, effort="quick")
    assert mining.score(report.submission, [new]).score == 100
    assert report.results[0].attempts[0][0].hints == ("shuffle",)


def test_retrieval_chooses_the_program_that_suits_the_new_task(take, db):
    take(
        "a",
        {
            "mirror.py": FIVE_WIDE,
            "mirror_2.py": f"import numpy\nSTEP = -1\n{c.MIRROR.replace('-1', 'STEP')}",
        },
    )
    pairs = c.mirrored_pairs(4, width=7)
    wide = replace(
        mirror_task("wide"),
        train=tuple(pairs[:3]),
        test_inputs=(pairs[3].input,),
        test_outputs=(None,),
    )
    assert "row[4::-1]" in mining.hints(mirror_task("narrow", 9), db=db).items[0].program.source
    hints = mining.hints(wide, db=db)
    assert "STEP" in hints.items[0].program.source
    assert (hints.sources, len(hints.leads)) == (("mirror",), 2)


def test_extra_pairs_measure_programs_and_the_general_one_is_preferred(take, db):
    take(
        "a", {"mirror.py": FIVE_WIDE, "mirror_2.py": f"STEP = -1\n{c.MIRROR.replace('-1', 'STEP')}"}
    )
    pairs = [*c.mirrored_pairs(1, width=5), *c.mirrored_pairs(3, width=8)]
    take("more", {"mirror.json": [vars(pair) for pair in pairs]})
    assert sorted(Store(db).select(ProgramRow, "generalization", "extra_pairs")) == [
        (0.25, 4),
        (1, 4),
    ]
    assert "STEP" in mining.hints(mirror_task("narrow", 9), db=db).items[0].program.source
    mining.remove_import("more", db=db)
    assert set(Store(db).select(ProgramRow, "generalization")) == {(None,)}


def test_a_second_source_changes_the_hints_until_it_is_excluded_or_removed(take, db):
    build(TASKS[:2], db)
    new, before = mirror_task("new", 9), content(db)
    plain = mining.hints(new, db=db).items
    rows = [{"task_id": "mirror", "text": "Read each row from its far end."}]
    take("words", {"t.jsonl": rows}, source="Our notes", license="CC0-1.0", written_by="people")
    best = mining.hints(new, db=db).items[0]
    assert best.tactics[0].description == "Read each row from its far end."
    assert "Our notes, license CC0-1.0, written by people" in best.credits
    mining.exclude(sources="Our notes", db=db)
    assert mining.imports(db)[0].excluded
    assert mining.hints(new, db=db).items == plain
    mining.exclude(sources="Our notes", undo=True, db=db)
    mining.remove_import("Our notes", db=db)
    assert content(db) == before


def test_prose_teaches_where_its_task_has_no_program_and_outlasts_an_edit(take, db):
    take("words", {"t.json": {"flip": "Put the bottom row on top."}}, corpus=flip_task())
    (hint,) = mining.hints(flip_task("new", 9), db=db).items
    assert (hint.program, hint.tactics[0].description) == (None, "Put the bottom row on top.")
    before = Store(db).read(CommentaryRow)
    build(flip_task(seed=8), db, search=False)
    assert Store(db).read(CommentaryRow) == []
    build(flip_task(), db, search=False)
    assert Store(db).read(CommentaryRow) == before


def test_what_two_sources_share_passes_to_the_one_that_stays(take, db):
    take("a", {"mirror.py": f"# From the first source only.\n{c.MIRROR}", "flip.py": c.FLIP})
    take("b", {"mirror.py": c.MIRROR}, license="MIT")
    mining.remove_import("a", db=db)
    (row,) = Store(db).read(ProgramRow)
    assert (row.source_name, row.license, "first source" in row.source) == ("b", "MIT", False)
    assert Store(db).read(CommentaryRow) == []
    assert len(Store(db).read(ImportItemRow)) == len(mining.imports(db)) == 1


def test_credit_can_be_corrected_and_reaches_show_and_the_export(take, db, tmp_path, capsys):
    files = {"mirror.py": c.BARC_SEED, "common.py": c.BARC_COMMON}
    assert take("seeds", files).license == "unknown"
    take("seeds", files, source="Seeds", license="MIT", written_by="people")
    task = write_tasks(tmp_path / "tasks", mirror_task()) / "mirror.json"
    shown = run(capsys, "show", task, "--db", db, "--trace").out
    assert shown.count("Seeds, license MIT, written by people") == 2
    assert "Seeds" in run(capsys, "imports", "--db", db).out
    mining.export(tmp_path / "ds", db=db, fine_tuning=True)
    assert "| `Seeds` | `MIT` | `people` | 1 | 1 |" in (tmp_path / "ds" / "README.md").read_text()
    (chat,) = (tmp_path / "ds").glob("fine-tuning/task-to-steps/*.jsonl")
    assert (
        json.loads(chat.read_text())["messages"][-1]["content"]
        == "1. reverse the order of the columns"
    )
    mining.import_path(tmp_path / "ds", db=tmp_path / "copy.duckdb")
    assert content(tmp_path / "copy.duckdb") == content(db)


def test_a_format_1_store_gains_credit_by_origin(db):
    with duckdb.connect(format_1_store(db)) as old:
        old.execute("UPDATE programs SET origin = 'import' WHERE origin = 'search'")
    assert set(Store(db).select(ProgramRow, "origin", "license", "written_by", "import_id")) == {
        ("library", "Apache-2.0", "model", ""),
        ("import", "unknown", "unknown", "format-1"),
    }
    mining.remove_import("format-1", db=db)
    assert set(Store(db).select(ProgramRow, "origin")) == {("library",)}


def mirrored(grid):
    return [row[::-1] for row in grid]


@pytest.mark.parametrize("program", [c.MIRROR, mirrored], ids=["text", "function"])
def test_add_stores_one_result_that_gives_hints_at_once(db, program):
    words = {"description": "Mirror the rows.", "tactics": ["Compare the two ends of a row."]}
    added = mining.add(mirror_task(), program, **words, origin="my-loop", db=db)
    assert (added.accepted, added.duplicate) == (True, False)
    assert mining.add(mirror_task(), program, **words, origin="my-loop", db=db).duplicate
    (hint,) = mining.hints(mirror_task("new", 9), db=db).items
    assert [one.description for one in hint.tactics] == [words["description"], *words["tactics"]]
    assert [(one.source_name, one.programs) for one in mining.imports(db)] == [("my-loop", 1)]


def test_add_reports_a_wrong_program_and_keeps_none_of_its_words(db):
    added = mining.add(flip_task(), c.MIRROR, description="Mirror the rows.", db=db)
    assert not added
    assert added.reason.startswith("pair 1: the result differs")
    assert Store(db).read(TacticRow) == []
    with pytest.raises(ArcmineError, match="cannot be an origin"):
        mining.add(flip_task(), c.FLIP, origin="library", db=db)


def test_add_keeps_an_evaluation_task_held_out(db, tmp_path):
    write_tasks(tmp_path / "eval", flip_task())
    assert mining.add(f"{tmp_path / 'eval'}:flip", c.FLIP, db=db)
    assert mining.add(mining.load_corpus("arc2/eval", limit=1)[0], description="Some words.", db=db)
    assert Store(db).select(TaskRow, "gives_hints") == [(False,), (False,)]


@pytest.mark.parametrize("calls", [pytest.param(500, marks=pytest.mark.slow), 1000])
def test_a_very_long_solver_is_mined(take, db, calls):
    lines = "".join(f"    x{n + 1} = rot180(x{n})\n" for n in range(calls - 2))
    source = f"def solve_flip(x0):\n{lines}    return hmirror(x{calls - 2})\n"
    assert take("long", {"solvers.py": source}).accepted == 1
    report = build(flip_task(), db, search=False)
    assert (report.solved, report.skipped) == ({"import": 1}, ())
