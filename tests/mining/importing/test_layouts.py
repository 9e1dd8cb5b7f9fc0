"""Look-alikes of the public collections import whole."""

import zlib

import pyarrow as pa
import pyarrow.parquet
import pytest

import mining
from mining.common.textfiles import FileError
from mining.corpora.bundled import split_ids
from mining.store import Store
from mining.store.rows.programs import CommentaryRow, ProgramRow, RejectionRow, StepRow, TacticRow
from mining.store.rows.tasks import TaskRow
from tests.support import collections as c
from tests.support.collections import TASKS, write
from tests.support.programs import needs_confinement
from tests.support.tasks import document, flip_task, mirror_task

pytestmark = [pytest.mark.usefixtures("in_process"), needs_confinement]


@pytest.fixture
def take(db, tmp_path):
    def imported(files, within="", corpus=TASKS, **options):
        return mining.import_path(write(tmp_path / "set", files) / within, corpus, db=db, **options)

    return imported


def solved(db):
    return sorted(id for (id,) in Store(db).select(ProgramRow, "task_id"))


def tactics(db):
    return sorted(Store(db).select(TacticRow, "task_id", "heading", "description", "use_when"))


def test_files_named_after_their_tasks(take, db):
    report = take({"mirror.py": c.MIRROR, "flip_v2.py": c.FLIP, "turn.py": c.MIRROR})
    assert (solved(db), report.rejected_by_cause) == (["flip", "mirror"], {"wrong output": 1})
    assert Store(db).read(CommentaryRow) == []


def test_verifiers_stay_programs_over_the_dsl(take, db):
    verifiers = """
        from dsl import *
        from typing import cast

        def verify_mirror(I: Grid) -> Grid:
            x0 = vmirror(I)
            return cast(tuple, x0)

        def verify_flip(I: Grid) -> Grid:
            note = '''
        def unindented, and no code
        '''
            return hmirror(I)

        def verify_turn(I):
            return (
    """
    report = take({"verifiers.py": verifiers, "dsl.py": "def vmirror(piece): return piece"})
    assert sorted(Store(db).select(ProgramRow, "dsl_functions")) == [
        (["horizontal_mirror"],),
        (["vertical_mirror"],),
    ]
    assert [(one.task_id, one.reason) for one in report.rejected] == [
        ("turn", "line 16: '(' was never closed")
    ]


def test_barcs_seeds(take, db):
    files = {"seeds/common.py": c.BARC_COMMON, "seeds/mirror_Ann.py": c.BARC_SEED, "LICENSE": c.MIT}
    report = take(files, "seeds")
    assert (report.accepted, report.rejected, report.license) == (1, (), "MIT")
    assert [place.rpartition("/")[2] for place in report.passed_over] == ["common.py"]
    (program,) = Store(db).read(ProgramRow)
    assert "indexed [x, y]" in program.source
    assert "matplotlib" not in program.source
    description = "In the input you will see colored noise. "
    description += "To make the output, reflect it from left to right."
    assert tactics(db) == [("mirror", "Reflection, symmetry", description, "")]
    assert Store(db).select(StepRow, "text") == [("reverse the order of the columns",)]


def test_code_golf(db, tmp_path):
    number = split_ids("arc1/train").index("3c9b0459") + 1
    other = split_ids("arc1/train").index("6150a2bd") + 1
    packed = zlib.compress(b"p=lambda g:[r[::-1]for r in g[::-1]]#\xc3\xa9").decode("latin-1")
    unpacking = f"exec(zlib.decompress(bytes({packed!r},'L1')))"
    files = {
        f"task{number:03}.py": "p=lambda g,n=2:n and p([*zip(*g[::-1])],n-1)or g",
        f"task{other:03}.py": f"#coding:L1\nimport zlib\n{unpacking}".encode("latin-1"),
    }
    report = mining.import_path(write(tmp_path / "solutions", files), "arc1/train", db=db)
    assert (report.rejected, solved(db)) == ((), ["3c9b0459", "6150a2bd"])


def test_a_folder_a_task(take, db):
    files = {
        "tasks/mirror/solution.py": c.MIRROR.replace("transform", "solve_mirror"),
        "tasks/mirror/notes.md": "# Notes\n```python\nx = 1\n```",
        "tasks/mirror/abstractions.py": "def render(rows): return rows\ndef main(): pass",
        "tasks/flip/solution.py": c.FLIP,
    }
    report = take(files, limit=2)
    assert (report.rejected, solved(db)) == ((), ["flip", "mirror"])


def test_an_atlas_with_its_helper_above_its_solutions(take, db):
    note = {"title": "Mirror", "summary": "Rows read backwards.", "steps": ["Reverse each row."]}
    files = {
        "solutions/mirror.py": "from kit.rows import turn\ndef solve(g): return list(map(turn, g))",
        "kit/rows.py": "def turn(row): return row[::-1]",
        "notes/mirror.json": note | {"concepts": ["symmetry"]},
    }
    assert (take(files).accepted, solved(db)) == (2, ["mirror"])
    assert tactics(db) == [("mirror", "Mirror", "Rows read backwards. Concepts: symmetry.", "")]


def test_a_program_cannot_pull_in_a_file_from_outside_its_project(take, tmp_path):
    (tmp_path / "private.py").write_text("def turn(row): return row[::-1]")
    report = take({"mirror.py": "from private import turn\ndef solve(g): return map(turn, g)"})
    assert "No module named 'private'" in report.rejected[0].reason


def soar_rows():
    task = mirror_task()
    table = {pair.input: pair.output for pair in task.pairs}
    codes = [
        c.MIRROR,
        c.MIRROR.replace("row", "line") + "# the same again\n",
        "Here it is.\n```python\ndef transform(g):\n    return np.fliplr(g)\n```",
        c.FLIP,
        "def transform(grid): return grid[99]",
        "def transform(grid) return",
        "def transform(grid):\n    while True: pass",
        f"def transform(grid): return {table!r}[tuple(map(tuple, grid))]",
    ]
    row = {"task_id": "mirror", "model": "m", "correct_train_input": [True], "reasoning": None}
    return [
        *(row | {"code": code} for code in codes),
        row | {"code": c.FLIP, "correct_train_input": [True, False]},
        row | {"code": c.FLIP, "task_id": "nowhere"},
        row | {"code": c.FLIP, "task_id": "flip", "reasoning": "The rows come bottom first."},
    ]


@pytest.mark.parametrize("name", ["rows.jsonl", "rows.parquet"])
def test_a_table_of_samples(take, db, name):
    content = soar_rows()
    if name.endswith("parquet"):
        pyarrow.parquet.write_table(pa.Table.from_pylist(content), sink := pa.BufferOutputStream())
        content = sink.getvalue().to_pybytes()
    report = take({name: content}, name, time_limit=0.3)
    assert (report.accepted, report.duplicates) == (3, 1)
    assert report.rejected_by_cause == {
        "wrong output": 1,
        "error": 1,
        "unreadable": 1,
        "time or memory limit": 1,
        "memorizes its outputs": 1,
        "marked wrong by its source": 1,
        "no such task": 1,
    }
    assert set(Store(db).select(ProgramRow, "written_by")) == {("model",)}
    assert [one[2] for one in tactics(db)] == ["The rows come bottom first."]
    assert Store(db).read(RejectionRow) == []


@pytest.mark.parametrize(
    "deed",
    [
        "np.flipud = None",
        "setattr(np, 'flipud', None)",
        "vars(np).clear()",
        "np.__dict__['flipud'] = None",
        "import sys; sys.modules['numpy'] = None",
    ],
)
def test_a_row_cannot_spoil_the_next(take, deed):
    codes = (c.MIRROR, f"def transform(grid):\n    {deed}\n    return grid", c.FLIP)
    assert take({"t.jsonl": [{"task_id": "flip", "code": code} for code in codes]}).accepted == 1


def test_programs_without_a_task_find_theirs(take, db):
    corpus = [*TASKS, mirror_task("mirror-too", seed=7)]
    files = {
        "library/a.py": c.MIRROR,
        "b.jsonl": [{"id": 7, "code": c.FLIP}, "def solve(g): return g"],
    }
    report = take(files, corpus=corpus)
    assert solved(db) == ["flip", "mirror", "mirror-too"]
    assert (report.accepted, report.rejected_by_cause) == (3, {"solves no task": 1})
    assert take(files, corpus=corpus) == report


def test_a_pickle_is_never_loaded(take):
    with pytest.raises(FileError, match="is a pickle, which is never loaded"):
        take({"library.pkl": b"\x80"}, "library.pkl")


def test_problems_that_bring_their_own_tasks(take, db):
    first, second = mirror_task("u1", seed=8), mirror_task(seed=9)
    heavy = {"source": c.BARC_SEED.replace("\n    ", "\n"), "seeds": ["x.py"]}
    files = {
        "common.py": c.BARC_COMMON,
        "u1.json": {"uid": "u1", "examples": c.examples(first), "code": c.MIRROR},
        "u1.py": c.MIRROR,
        "u1.md": "A picture.",
        "heavy.jsonl": [heavy | {"examples": [[p.input, p.output] for p in second.pairs]}],
    }
    report = take(files)
    assert (solved(db), report.duplicates, report.rejected) == (["heavy-1", "u1"], 1, ())


def test_larc(take, db):
    good, bad = ("flip it left to right", True, True), ("guess at it", False, False)
    report = take({"tasks_json/0.json": c.larc(mirror_task(), a=good, b=bad)}, corpus=flip_task())
    assert (report.accepted, [one.reason for one in report.rejected]) == (
        1,
        ["its author could not follow it"],
    )
    assert tactics(db) == [
        ("mirror", "Flip it left to right", "flip it left to right", "speckles of many colors")
    ]
    assert Store(db).select(CommentaryRow, "written_by", "output_description") == [
        ("people", "stays the same")
    ]


def test_lessons_by_task(take, db):
    lesson = {"situation": "If the output is as large as the input.", "suggestion": "Try a flip."}
    assert take({"lessons.json": {"flip": [lesson], "elsewhere": [lesson]}}).accepted == 1
    assert tactics(db) == [
        ("flip", "Try a flip", "Try a flip.", "the output is as large as the input")
    ]


@pytest.mark.parametrize(
    "files",
    [
        {"t.csv": 'Task ID;What I saw\nflip;"Turn it upside down"\n'},
        {"t.jsonl": [{"puzzle": "flip", "caption": "Turn it upside down", "score": 3}]},
        {"t.json": {"flip.json": "Turn it upside down"}},
    ],
    ids=["csv", "jsonl", "json"],
)
def test_any_table_of_task_id_and_text(take, db, files):
    report = take(files | {"flip.json": document(flip_task()), "scores.csv": "a,b\n1,2\n"})
    assert (report.accepted, report.rejected, len(report.passed_over)) == (1, (), 2)
    assert [(one[0], one[2]) for one in tactics(db)] == [("flip", "Turn it upside down")]


def test_work_on_an_evaluation_task_is_stored_but_held_out(db, tmp_path):
    ids = (split_ids("arc1/eval")[0], split_ids("arc1/train")[0])
    rows = [{"task_id": id, "text": "Words that stand in for a description."} for id in ids]
    report = mining.import_path(write(tmp_path, {"t.jsonl": rows}) / "t.jsonl", db=db)
    assert (report.accepted, report.held_out) == (2, 1)
    assert Store(db).select(TaskRow, "id", gives_hints=True) == [ids[1:]]
    assert mining.hints(mirror_task(), db=db, threshold=0).sources == ids[1:]
